// A workbook as the project calculates it: as it was read, or as it would be written with some edits.
import { Calculation } from '../../../core/excel/calculation';
import type { ExcelValue, SheetCell } from '../../../core/excel/cells';
import type { Choices } from '../../../core/sources/choices';
import { cellKey, type HeadingPart, type WorkbookFile } from '../../../core/sources/workbook-file';
import type { TableEdit, WriteOptions } from '../../common/format';
import type { Grid } from '../layout/read-grid';
import { placeInSheet, placeOfCell } from '../layout/region';
import { gridsOf, type OpenWorkbook } from './open';
import { valueToWrite } from './parts/cells';
import { cellsOfRow, readSheet, resultText, type Sheet } from './parts/sheet';
import { openWorkbook } from './parts/workbook';
import type { Element } from './parts/xml';
import { describePrevious } from './patch-cells';
import { rearrange, type Rearranged } from './rearrange';
import { workbookCells } from './workbook-cells';

export interface EditedWorkbook extends OpenWorkbook, Rearranged {
  calculate(): Calculation;
}

/** A copy of the workbook with the edits in it, read again. Returns null if they change nothing. */
export function withEdits(
  opened: OpenWorkbook,
  saved: () => Calculation,
  ...edit: [reading: Choices, edits: TableEdit[], options?: WriteOptions]
): EditedWorkbook | null {
  const archive = opened.workbook.archive.copy();
  const rearranged = rearrange({ ...opened, workbook: { ...opened.workbook, archive } }, ...edit);
  if (!rearranged) return null;
  const { strings, definedNames } = openWorkbook(archive);
  const workbook = { ...opened.workbook, archive, strings, definedNames };
  // Only a calculation needs the sheets as they are now.
  const hasFormulas = opened.sheets.some(({ formulas }) => formulas.length > 0);
  const sheets = opened.sheets.map((sheet) =>
    !hasFormulas || archive.read(sheet.part) === sheet.xml ? sheet : readSheet(workbook, sheet),
  );
  const calculate = () => saved().rearranged(workbookCells({ workbook, sheets }), rearranged.originOf);
  return { ...opened, ...rearranged, workbook, sheets, calculate };
}

function verticalMerges(sheets: Sheet[]): Map<string, SheetCell> {
  const tops = new Map<string, SheetCell>();
  for (const { name: sheet, merges, records } of sheets)
    for (const { top, bottom, left: column } of merges.filter((area) => area.bottom > area.top))
      for (let row = top; row <= Math.min(bottom, records.length); row++)
        tops.set(cellKey({ sheet, row, column }), { sheet, row: top, column });
  return tops;
}

/** What a file says of its cells, whatever tables they are in. */
function describeCells({ workbook, sheets }: OpenWorkbook) {
  const byName = new Map(sheets.map((sheet) => [sheet.name, { sheet, rows: [] as Map<number, Element>[] }]));
  const elementAt = ({ sheet: name, row, column }: SheetCell) => {
    const { sheet, rows } = byName.get(name)!;
    return (rows[row] ??= cellsOfRow(sheet.rows.get(row))).get(column);
  };
  const merges = verticalMerges(sheets);
  const hasDates = workbook.dateKinds.some(Boolean);
  return {
    formulas: sheets.flatMap(({ name, formulas }) =>
      formulas.map((formula) => ({ ...formula, sheet: name })),
    ),
    mergedInto: (cell: SheetCell) => (merges.size > 0 ? merges.get(cellKey(cell)) : undefined),
    textOf: (cell: SheetCell, value: ExcelValue) =>
      resultText(workbook, hasDates ? elementAt(cell) : undefined, value),
    valueOf: ((cell, text, notation) => {
      const before = byName.get(cell.sheet)!.sheet.records[cell.row]?.[cell.column] ?? '';
      return valueToWrite(text, notation, describePrevious(workbook, elementAt(cell), before));
    }) satisfies WorkbookFile['valueOf'],
  };
}

/** `formulas` has the present place of each formula, by the place that it was read at. */
function headingsIn(sheet: string, grid: Grid, formulas: Map<string, SheetCell>): HeadingPart[][] {
  const { header, nameRows, firstColumn } = grid.placement;
  return (header < 0 ? [] : grid.table.columns).map((_, column) =>
    Array.from({ length: nameRows }, (_, down) => {
      const cells = grid.records[header + down] ?? [];
      let at = firstColumn + column;
      // A group's name stands only over its first member.
      while (down < nameRows - 1 && at > firstColumn && !cells[at]) at--;
      const place = { sheet, ...placeInSheet(grid.frame, header + down, at) };
      return { text: (cells[at] ?? '').trim(), formula: formulas.get(cellKey(place)) };
    }),
  );
}

export function workbookFile(opened: OpenWorkbook, reading: Choices): WorkbookFile {
  const grids = new Map(
    opened.sheets.flatMap((sheet) =>
      (sheet.records.length > 0 ? gridsOf(sheet, reading) : []).map((grid) => [
        grid.table.part,
        { sheet: sheet.name, grid },
      ]),
    ),
  );
  const cells = describeCells(opened);
  const unsaved = new Set(cells.formulas.filter(({ hasValue }) => !hasValue).map(cellKey));
  const calculate = () => new Calculation(workbookCells(opened));
  let saved: Calculation | undefined;
  const headingsAmong = (formulas: SheetCell[], originOf: Rearranged['originOf']) => {
    let byOrigin: Map<string, SheetCell> | undefined;
    return (part: string) => {
      byOrigin ??= new Map(
        formulas.flatMap((cell) => {
          const origin = originOf(cell);
          return origin ? [[cellKey(origin), cell]] : [];
        }),
      );
      const { sheet, grid } = grids.get(part)!;
      return headingsIn(sheet, grid, byOrigin);
    };
  };
  const file: WorkbookFile = {
    ...cells,
    calculate,
    placeOf(part, row, column) {
      const { sheet, grid } = grids.get(part)!;
      const place = placeOfCell(grid, row, column);
      return place && { sheet, row: place.row, column: place.column };
    },
    headingsOf: headingsAmong(cells.formulas, (cell) => cell),
    wasUnsaved: ({ hasValue }) => !hasValue,
    rearranged(edits) {
      const edited = withEdits(opened, () => (saved ??= calculate()), reading, edits);
      if (!edited) return file;
      const wasUnsaved = (cell: SheetCell) => {
        const origin = edited.originOf(cell);
        return origin !== undefined && unsaved.has(cellKey(origin));
      };
      const moved = describeCells(edited);
      return {
        ...file,
        ...moved,
        headingsOf: headingsAmong(moved.formulas, edited.originOf),
        calculate: edited.calculate,
        placeOf: edited.placeOf,
        wasUnsaved,
      };
    },
  };
  return file;
}
