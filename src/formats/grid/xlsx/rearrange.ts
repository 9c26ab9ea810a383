// Puts edited tables into a workbook's sheets. The results of its formulas are left for `results.ts`.
import { withPlace } from '../../../core/base/problems';
import type { SheetCell } from '../../../core/excel/cells';
import type { Choices } from '../../../core/sources/choices';
import type { TableEdit, WriteOptions } from '../../common/format';
import { isInSheet, SheetPlan } from '../layout/plan-sheet';
import { placeInSheet } from '../layout/region';
import { gridsOf, type OpenWorkbook } from './open';
import { tablePartsOf } from './parts/tables';
import { patchWorkbook } from './patch';
import { heedResults } from './plan-formulas';
import { fitPlanToTables } from './plan-tables';

export interface Rearranged {
  /** Where a cell stood before the edits. A new one has no origin, even if it is a copy. */
  originOf(cell: SheetCell): SheetCell | undefined;
  /** Where a cell of a table is now, by its positions in its edit, or in the file if its table has no edit. */
  placeOf(part: string, row: number, column: number): SheetCell | undefined;
}

const changesNothing = ({ moves, changes, marks }: SheetPlan) =>
  moves.isUnchanged && changes.rows.size === 0 && marks.rows.size === 0;

/** Changes the workbook's archive, after which `opened` is out of date. Returns null if the edits change nothing. */
export function rearrange(
  { workbook, sheets }: OpenWorkbook,
  reading: Choices,
  edits: TableEdit[],
  options?: WriteOptions,
): Rearranged | null {
  const grids = new Map(
    sheets.map((sheet) => [sheet, sheet.records.length > 0 ? gridsOf(sheet, reading) : []]),
  );
  const parts = new Map(
    [...grids].flatMap(([sheet, own]) => own.map((grid) => [grid.table.part, { sheet, grid }])),
  );
  const plans = new Map<string, SheetPlan>();
  for (const [sheet, own] of Map.groupBy(edits, ({ part }) => parts.get(part)!.sheet)) {
    const tables = tablePartsOf(workbook.archive, sheet.part);
    const text = { ...sheet, tables: tables.map((table) => ({ ...table, area: table })) };
    const plan = withPlace(
      sheet.name,
      () => new SheetPlan(text, grids.get(sheet)!, own, { ...options, fit: fitPlanToTables(tables) }),
    );
    heedResults(plan);
    plans.set(sheet.name, plan);
  }
  if ([...plans.values()].every(changesNothing)) return null;
  patchWorkbook(workbook, sheets, plans);
  return {
    originOf(cell) {
      const origin = plans.has(cell.sheet) ? plans.get(cell.sheet)!.moves.from(cell) : cell;
      return origin ? { sheet: cell.sheet, row: origin.row, column: origin.column } : undefined;
    },
    placeOf(part, row, column) {
      const { sheet, grid } = parts.get(part)!;
      const plan = plans.get(sheet.name);
      const record = (plan?.edits.get(grid)?.rows ?? grid.placement.records)[row];
      const at = grid.placement.firstColumn + column;
      if (record === undefined || !isInSheet(grid, at)) return undefined;
      const place = plan ? plan.placeOf(grid, record, at) : placeInSheet(grid.frame, record, at);
      return place ? { sheet: sheet.name, row: place.row, column: place.column } : undefined;
    },
  };
}
