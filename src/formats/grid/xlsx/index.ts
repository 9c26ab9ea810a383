import { isDeepStrictEqual } from 'node:util';
import { problem, refuse } from '../../../core/base/problems';
import { toIdRanges } from '../../../core/project/source';
import { choicesFor } from '../../../core/sources/choices';
import { findOutdatedFormulas } from '../../../core/sources/excel-formulas';
import type { Format, ReadChoices, Remark } from '../../common/format';
import { checkSize } from '../../common/limits';
import { hasStoredLayout, knownTable } from '../layout/known-table';
import { planGrid, type GridPlan } from '../layout/plan-grid';
import { readGrid } from '../layout/read-grid';
import { withClearedMarked } from './cleared-results';
import { createWorkbook } from './create';
import { formulasOf } from './dependencies';
import { workbookForm } from './form';
import { cellPlace, rowPlace } from './form/cells';
import { isAlike } from './form/describe-xml';
import { takeCells } from './form/take-cells';
import { Moves } from './moves';
import { outsideSheet, outsideSheets } from './outside';
import { cellName } from './parts/references';
import { readSheet, type Sheet } from './parts/sheet';
import { openWorkbook } from './parts/workbook';
import { patchWorkbook } from './patch';
import type { SheetEdit } from './patch-cells';

/**
 * Whether an `h:mm` cell is read as `1:30`. A project that has stored it as `01:30:00` keeps that form, as otherwise
 * every time would appear changed.
 */
function readsShortTimes({ shortTimes, known, parts }: ReadChoices): boolean {
  if (shortTimes ?? known?.reading.shortTimes) return true;
  if (!known) return !parts?.some(hasStoredLayout);
  const isLongTime = (text: string) => /^\d\d:\d\d:00$/.test(text);
  return ![...known.tables.values()].some(({ rows }) => rows.some(({ cells }) => cells.some(isLongTime)));
}

function open(bytes: Buffer, choices: ReadChoices = {}) {
  const workbook = openWorkbook(bytes);
  if (workbook.dateKinds.includes('clock') && !readsShortTimes(choices))
    workbook.dateKinds = workbook.dateKinds.map((kind) => (kind === 'clock' ? 'date' : kind));
  let cells = 0;
  const sheets = workbook.sheets.map((entry) => {
    const sheet = readSheet(workbook, entry);
    checkSize((cells += sheet.records.reduce((sum, record) => sum + record.length + 1, 0)), 1);
    return sheet;
  });
  return { workbook, sheets };
}

const gridOf = ({ name, records, marks }: Sheet, { known, ...choices }: ReadChoices) =>
  readGrid(records, choicesFor(choices, name), {
    markOf: (record) => marks.get(record),
    known: knownTable(known, name),
  });

const changesNothing = ({ plan, moves }: SheetEdit) =>
  moves.isUnchanged && plan.records.every(({ changes, mark }) => changes.size === 0 && !mark);

/** The position, between two old rows, at which a new row of descriptions is inserted. */
const descriptionInsertions = ({ records }: GridPlan) =>
  records.flatMap(({ kind, origin }, place) => (kind === 'head' && origin === null ? place - 0.5 : []));

export const xlsx: Format = {
  extensions: ['xlsx', 'xlsm'],
  creates: { xlsx: { en: 'Excel workbook', ko: 'Excel 통합 문서' } },
  isText: false,

  read(bytes, _, choices) {
    const { workbook, sheets } = open(bytes, choices);
    const remarks: Remark[] = [];
    const tables = sheets.flatMap((sheet) => {
      if (sheet.records.length === 0) return [];
      const { table, placement, remarks: own } = gridOf(sheet, choices);
      const unsaved = sheet.formulas.find(({ hasValue }) => !hasValue);
      const place = unsaved && cellName(unsaved.row, unsaved.column);
      if (place) remarks.push({ ...problem('noSavedResult', {}, { place }), part: sheet.name });
      remarks.push(...own);
      const labels = {
        nameRow: placement.header,
        descriptionRow: placement.descriptionRow,
        columns: table.columns.map(({ name, description }) => ({ name, description })),
      };
      const origin = { records: toIdRanges(placement.records), firstColumn: placement.firstColumn, labels };
      const exactColumns = new Set([...sheet.decimalColumns].map((column) => column - placement.firstColumn));
      return table.columns.length > 0 ? [{ ...table, name: sheet.name, origin, exactColumns }] : [];
    });
    if (tables.length === 0) refuse('noTable');
    const settled = workbook.dateKinds.includes('clock') ? { shortTimes: true } : {};
    return { settled, tables, remarks, formulas: formulasOf(workbook, sheets) };
  },

  patch(bytes, _, reading, edits, stale, options) {
    const { workbook, sheets } = open(bytes, reading);
    const planned = edits.map((edit): [string, SheetEdit] => {
      const sheet = sheets.find(({ name }) => name === edit.part)!;
      const grid = gridOf(sheet, reading);
      const plan = planGrid(sheet.records, grid, edit, options);
      const notations = [...Array<undefined>(grid.placement.firstColumn), ...edit.table.columns];
      return [sheet.name, { plan, moves: new Moves(plan, sheet.records.length), notations }];
    });
    if (planned.every(([, edit]) => changesNothing(edit))) return bytes;
    const insertions = planned.map(([part, { plan }]) => ({
      part,
      rows: descriptionInsertions(plan),
      columns: [],
    }));
    const insertsRow = insertions.some(({ rows }) => rows.length > 0);
    const outdatedByInsertion = insertsRow
      ? findOutdatedFormulas(formulasOf(workbook, sheets), [], insertions)
      : [];
    const outdated = new Set([...stale, ...outdatedByInsertion]);
    const placementOf = (sheet: Sheet) => gridOf(sheet, reading).placement;
    const marked = sheets.map((sheet) => withClearedMarked(sheet, outdated, placementOf));
    return patchWorkbook(workbook, marked, new Map(planned), outdated);
  },

  outside(bytes, _, choices) {
    const { workbook, sheets } = open(bytes);
    const linesOf = (sheet: Sheet) =>
      outsideSheet(workbook, sheet, gridOf(sheet, sheet.records.length > 0 ? choices : {}).placement);
    return [...outsideSheets(workbook), ...sheets.flatMap(linesOf)];
  },

  form(bytes) {
    const { workbook, sheets } = open(bytes);
    return workbookForm(workbook, sheets);
  },

  placesOf(bytes, choices, rows) {
    return open(bytes).sheets.flatMap((sheet) => {
      if (!rows.get(sheet.name)?.length) return [];
      const { table, placement } = gridOf(sheet, choices);
      return rows.get(sheet.name)!.flatMap((row) => {
        const record = placement.records[row] ?? -1;
        const cells = table.columns.map((_, at) => cellPlace(sheet.name, record, placement.firstColumn + at));
        return [rowPlace(sheet.name, record), ...cells];
      });
    });
  },

  isAlike,

  takeForm(bytes, donorBytes, places, _, choices) {
    const [own, donor] = [open(bytes), open(donorBytes)];
    const layoutOf = (sheet: Sheet) => sheet.records.length > 0 && gridOf(sheet, choices).placement;
    const pairs = own.sheets.flatMap((sheet): [Sheet, Sheet][] => {
      const other = donor.sheets.find(({ name }) => name === sheet.name);
      return other && isDeepStrictEqual(layoutOf(sheet), layoutOf(other)) ? [[sheet, other]] : [];
    });
    return takeCells(own.workbook, donor.workbook, pairs, places);
  },

  create: createWorkbook,
};
