import type { CellRef } from '../base/cell-ref';
import type { Book } from '../formulas/book';
import { refuseStale } from '../formulas/stale';

/** Runs `work`, and refuses its result if a formula read a cell of the book whose value is out of date. */
export function onFreshCells<T>(book: Book, work: () => T): T {
  const read = new Map<string, CellRef>();
  book.onRead = ({ head }, row, column) =>
    read.set(`${head.id} ${row.id} ${column.id}`, { table: head.id, row: row.id, column: column.id });
  const result = work();
  book.onRead = undefined;
  if (read.size > 0) refuseStale(book.snapshot, [...read.values()]);
  return result;
}
