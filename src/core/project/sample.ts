import { sampledRows, textOf, type Column, type Row } from '../tables/table';
import { countRows, readRows } from './pages';
import type { Snapshot, TableHead } from './snapshot';

/** Returns what gives some of a column's texts. The rows are read once, and only if they are needed. */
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
