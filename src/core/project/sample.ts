import { sampledRows, textOf, type Column, type Row } from '../tables/table';
import { countRows, readRows } from './pages';
import type { Snapshot, TableHead } from './snapshot';

/** Returns a function that gives a sample of any column's texts. The rows are read once, on its first call. */
export function sampler(
  { objects }: Pick<Snapshot, 'objects'>,
  { groups }: TableHead,
): (column: Column) => string[] {
  let rows: Row[] | undefined;
  return (column) => {
    rows ??= sampledRows(countRows(groups), (from, to) => readRows(objects, groups, from, to));
    return rows.map((row) => textOf(row, column));
  };
}
