// Finds a table, column or row of today in an earlier snapshot, as a diff would pair them, without making one.
import { matchTables, type ColumnPair } from '../diff/match';
import { isRekeyed } from '../diff/match-rows';
import type { Hash } from '../project/objects';
import { locateRow, pagesOf, rowsOf } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { keyColumns, textOf, type Column, type Row } from '../tables/table';

export const tableIn = (other: Snapshot, own: Snapshot, { id }: TableHead): TableHead | undefined =>
  matchTables(other.all('tables'), own.all('tables')).pairs.find(([, head]) => head.id === id)?.[0];

export const columnIn = (other: TableHead, own: TableHead, column: Column): Column | undefined =>
  other.columns.find(({ name }) => name === column.name) ??
  other.columns.find(({ id, name }) => id === column.id && !own.columns.some((kept) => kept.name === name));

/** Looks for one row in many snapshots, and reads each page at most once. */
export function rowFinder(
  { objects }: Snapshot,
  own: TableHead,
  row: Row,
): (other: TableHead) => Row | undefined {
  const key = keyColumns(own);
  const wanted = key.map((column) => textOf(row, column).trim());
  const searched = new Map<Hash, Row | undefined>();
  return (other) => {
    const columns = key.map((column) => columnIn(other, own, column));
    const twin = locateRow(objects, other.groups, row.id)?.row;
    if (!wanted.some(Boolean) || columns.includes(undefined)) return twin;
    const hasKey = (candidate: Row) =>
      columns.every((column, at) => textOf(candidate, column!).trim() === wanted[at]);
    if (twin && hasKey(twin)) return twin;
    for (const page of pagesOf(objects, other.groups)) {
      if (!searched.has(page.hash)) searched.set(page.hash, rowsOf(objects, page).find(hasKey));
      if (searched.get(page.hash)) return searched.get(page.hash);
    }
    const others = own.columns.flatMap((column): ColumnPair[] => {
      const old = !key.includes(column) && columnIn(other, own, column);
      return old ? [[old, column]] : [];
    });
    return twin && isRekeyed(twin, row, others) ? twin : undefined;
  };
}
