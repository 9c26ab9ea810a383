import { isDeepStrictEqual } from 'node:util';
import { refuse } from '../../../core/base/problems';
import type { Format, FoundTable, ReadChoices, Remark } from '../../common/format';
import { pictured } from '../layout/left-over';
import { placesOfRow } from '../layout/outside-tables';
import type { Grid } from '../layout/read-grid';
import { settledRegions } from '../layout/read-regions';
import { placeInSheet } from '../layout/region';
import { CONVERTED_EXTENSIONS } from '../../../core/sources/converted-formats';
import { isConverted, openArchive } from './convert';
import { createWorkbook } from './create';
import { workbookForm } from './form';
import { cellPlace, rowPlace } from './form/cells';
import { isAlike } from './form/describe-xml';
import { takeCells } from './form/take-cells';
import { outsideSheet, outsideSheets } from './outside';
import type { Sheet } from './parts/sheet';

import { fillsResults, gridsOf, open, sheetText } from './open';
import { Calculation } from '../../../core/excel/calculation';
import { hasStoredLayout } from '../layout/known-table';
import { placeOfCell } from '../layout/region';
import { storeResults } from './results';
import { takeFormulas } from './take-formulas';
import { remarksOnFormulas } from './unsaved-results';
import { workbookCells } from './workbook-cells';
import { withEdits, workbookFile } from './workbook-file';

/** Returns a test of whether a cell of a table has a formula, or is merged under one. */
function formulaTest({ formulas, merges }: Sheet, grid: Grid): FoundTable['isComputed'] {
  const columns: boolean[][] = [];
  for (const { row, column } of formulas) (columns[column] ??= [])[row] = true;
  for (const { top, bottom, left } of merges)
    for (let row = top; columns[left]?.[top] && row <= Math.min(bottom, top + grid.records.length); row++)
      columns[left][row] = true;
  return (row, column) => {
    const place = placeOfCell(grid, row, column);
    return place !== undefined && columns[place.column]?.[place.row] === true;
  };
}

function tableOf(sheet: Sheet, grid: Grid): FoundTable {
  const { table, frame, placement } = grid;
  const isExact = (at: number) =>
    placement.records.some((record, row) => {
      if (!table.rows[row]![at]!.includes('.')) return false;
      return sheet.decimalColumns.has(placeInSheet(frame, record, placement.firstColumn + at).column);
    });
  const exactColumns = new Set(
    frame
      ? [...table.columns.keys()].filter(isExact)
      : [...sheet.decimalColumns].map((column) => column - placement.firstColumn),
  );
  return { name: sheet.name, ...table, exactColumns };
}

/** A region that names no sheet is on the only one that is filled. */
function onSheets(choices: ReadChoices, sheets: Sheet[]): ReadChoices {
  const [only, ...others] = sheets.filter(({ records }) => records.length > 0);
  const regions = choices.regions?.map((region) => {
    if (region.sheet !== '') return region;
    return only && others.length === 0
      ? { ...region, sheet: only.name }
      : refuse('regionNeedsSheet', { range: region.range, sheet: sheets[0]!.name });
  });
  return regions ? { ...choices, regions } : choices;
}

const gridsIn = (sheet: Sheet, choices: ReadChoices) =>
  sheet.records.length > 0 ? gridsOf(sheet, choices) : [];

export const xlsx: Format = {
  extensions: ['xlsx', 'xlsm', ...CONVERTED_EXTENSIONS],
  creates: { xlsx: { en: 'Excel workbook', ko: 'Excel 통합 문서' } },
  isText: false,
  conversion: {
    from: CONVERTED_EXTENSIONS,
    isNeeded: isConverted,
    convert: (bytes) => (isConverted(bytes) ? openArchive(bytes).pack() : bytes),
  },

  read(bytes, _, given) {
    const { workbook, sheets } = open(bytes, given);
    const choices = onSheets(given, sheets);
    const remarks: Remark[] = [];
    const hasFormulas = sheets.some(({ formulas }) => formulas.length > 0);
    const grids = sheets.flatMap((sheet) => {
      const all = gridsIn(sheet, choices);
      const own = all.filter(({ table }) => table.columns.length > 0);
      remarks.push(...all.flatMap((grid) => grid.remarks));
      return own.map((grid) => ({
        ...grid,
        table: { ...tableOf(sheet, grid), ...(hasFormulas && { isComputed: formulaTest(sheet, grid) }) },
      }));
    });
    const tables = grids.map(({ table }) => table);
    if (tables.length === 0) refuse('noTable');
    // A remark on a sheet that gives no table is shown once, and not with every table.
    for (const remark of remarks) if (remark.code === 'sheetHasNoTable') remark.part = tables[0]!.part;
    // Checking every formula takes time, which is spent only where a user is choosing how to read the file.
    const partOn = (sheet: string) =>
      tables.find(({ part, region }) => (region?.sheet ?? part) === sheet)?.part;
    if (!choices.known && !choices.parts?.some(hasStoredLayout))
      remarks.push(...remarksOnFormulas(workbook, sheets, partOn));
    const lacksResults = sheets.some(({ formulas }) => formulas.some(({ hasValue }) => !hasValue));
    const settled = {
      ...(lacksResults && fillsResults(choices) && { fillsResults: true }),
      ...settledRegions(grids, choices),
      ...(workbook.dateKinds.includes('clock') && { shortTimes: true }),
      ...(workbook.shortNumbers && { shortNumbers: true }),
    };
    return { settled, tables, remarks, sheets: sheets.map((sheet) => pictured(sheetText(sheet))) };
  },

  patch(bytes, _, reading, edits, options) {
    const opened = open(bytes, reading);
    const edited = withEdits(opened, () => new Calculation(workbookCells(opened)), reading, edits, options);
    if (edited?.sheets.some(({ formulas }) => formulas.length > 0)) storeResults(edited, reading);
    return edited?.workbook.archive.pack() ?? bytes;
  },

  workbook: (bytes, reading) => workbookFile(open(bytes, reading), reading),

  outside(bytes, _, choices) {
    const { workbook, sheets } = open(bytes);
    const linesOf = (sheet: Sheet) => outsideSheet(workbook, sheet, gridsIn(sheet, choices));
    return [...outsideSheets(workbook), ...sheets.flatMap(linesOf)];
  },

  form(bytes) {
    const { workbook, sheets } = open(bytes);
    return workbookForm(workbook, sheets);
  },

  placesOf(bytes, choices, rows) {
    return open(bytes).sheets.flatMap((sheet) =>
      gridsIn(sheet, choices)
        .flatMap((grid) => (rows.get(grid.table.part) ?? []).flatMap((row) => placesOfRow(grid, row)))
        .flatMap(({ row, column }) => [rowPlace(sheet.name, row), cellPlace(sheet.name, row, column)]),
    );
  },

  isAlike,

  takeForm(bytes, donorBytes, places, _, choices) {
    const [own, donor] = [open(bytes), open(donorBytes)];
    const layoutOf = (sheet: Sheet) =>
      gridsIn(sheet, choices).map(({ frame, placement }) => [frame, placement]);
    const pairs = own.sheets.flatMap((sheet): [Sheet, Sheet][] => {
      const other = donor.sheets.find(({ name }) => name === sheet.name);
      return other && isDeepStrictEqual(layoutOf(sheet), layoutOf(other)) ? [[sheet, other]] : [];
    });
    return takeCells(own.workbook, donor.workbook, pairs, places);
  },

  takeFormulas,

  create: createWorkbook,
};
