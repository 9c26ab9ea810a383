// Finds the cells that an address names: one cell, or a column's cell in each row that meets a condition.
import type { CellRef } from '../base/cell-ref';
import { refuse } from '../base/problems';
import type { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { computedTest } from '../project/computed';
import { parseKnobAddress, type TableAddress } from '../project/knob-address';
import type { Snapshot } from '../project/snapshot';
import { findRow } from '../tables/address';
import { joinLabel, labelOf } from '../tables/cell-label';
import { locateCell, locateInRow, VALUE_COLUMN, type LocatedCell } from '../tables/locate';
import { findColumnPath } from '../tables/nested';
import { isResult } from '../tables/table';

export interface PickedCell extends LocatedCell {
  /** The position of the row in the table that the address names. The cell itself may be in a child table. */
  position: number;
}

export function parseTableAddress(text: string): TableAddress {
  const address = parseKnobAddress(text);
  return 'table' in address ? address : refuse('badAddress', { text });
}

export function pickCells(book: Book, address: TableAddress): PickedCell[] {
  const { snapshot } = book;
  const table = snapshot.table(address.table);
  if ('row' in address) {
    const cell = locateCell(snapshot, table, address);
    return [{ ...cell, position: cell.table === table ? cell.index : findRow(table, address.row) }];
  }
  const cells = table.rows.map((_, index) => locateInRow(snapshot, table, index, address.column));
  // This only throws, with the nearest column's name.
  if (!cells.some(Boolean)) findColumnPath(table, address.column);
  const test = address.where && compileFormula(address.where, { book, sheet: book.sheet(table.id) });
  return cells.flatMap((cell, position) =>
    cell && (!test || test.evaluate(table.rows[position]!, position) === true) ? { ...cell, position } : [],
  );
}

export const refOf = ({ table, row, column }: LocatedCell): CellRef => ({
  table: table.id,
  row: row.id,
  column: column.id,
});

/** Returns a test of whether a formula, of Steelyard's or of a workbook's, gives a cell its value. */
export function workedOutTest(snapshot: Snapshot): (cell: LocatedCell) => boolean {
  const tests = new Map<number, ReturnType<typeof computedTest>>();
  return ({ table: { id }, row, column }) => {
    if (!tests.has(id)) tests.set(id, computedTest(snapshot.objects, snapshot.head(id)));
    return isResult(row, column) || tests.get(id)!(row, column);
  };
}

/** Whether the cell is in a column of named values, each of which is a thing of its own kind. */
export const isNamedValue = ({ table, column }: LocatedCell): boolean =>
  table.constants === column.id ||
  (column.name === VALUE_COLUMN && !table.parent && table.columns.length <= 3);

/** Names the cell or the column at an address. A condition on the rows stays as it is written. */
export function labelCells(snapshot: Snapshot, address: TableAddress): string {
  return 'row' in address
    ? labelOf(locateCell(snapshot, snapshot.table(address.table), address))
    : joinLabel(address.table, address.where ?? '', address.column);
}
