// Writing removes outdated formula results. A row that has only such formulas must not be read back as blank.
import { cellKey } from '../../../core/sources/excel-formulas';
import type { Placement } from '../layout/placement';
import { marksNeeded } from '../layout/plan-marks';
import type { Sheet } from './parts/sheet';

/** The sheet with a mark on each record that would be misread once its `stale` results are gone. */
export function withClearedMarked(
  sheet: Sheet,
  stale: Set<string>,
  placementOf: (sheet: Sheet) => Placement,
): Sheet {
  const cleared = sheet.formulas.filter(
    ({ row, column }) => sheet.records[row]?.[column] && stale.has(cellKey(sheet.name, row, column)),
  );
  if (cleared.length === 0) return sheet;
  const records = [...sheet.records];
  for (const [row, cells] of Map.groupBy(cleared, (formula) => formula.row)) {
    records[row] = [...records[row]!];
    for (const { column } of cells) records[row][column] = '';
  }
  const { records: rows, descriptionRow, firstColumn } = placementOf(sheet);
  const needed = [...marksNeeded(records, { rows, descriptionRow, firstColumn })];
  const own = needed.filter(([record]) => records[record] !== sheet.records[record]);
  return { ...sheet, marks: new Map([...own, ...sheet.marks]) };
}
