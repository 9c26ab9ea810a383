import { textOf, type Column, type Row } from '../tables/table';
import { countRows, readRows } from './pages';
import type { Snapshot, TableHead } from './snapshot';

/** Rows from each end of a table that show a column's style. The largest numbers are often at the bottom. */
const SAMPLED_ROWS = 200;

/** Returns what gives some of a column's texts. The rows are read once, and only if they are needed. */
export function sampler({ objects }: Snapshot, { groups }: TableHead): (column: Column) => string[] {
  let rows: Row[] | undefined;
  return (column) => {
    rows ??= [
      ...readRows(objects, groups, 0, SAMPLED_ROWS),
      ...readRows(objects, groups, Math.max(SAMPLED_ROWS, countRows(groups) - SAMPLED_ROWS)),
    ];
    return rows.map((row) => textOf(row, column));
  };
}
