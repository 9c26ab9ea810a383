// Finds today's table, column or row in an earlier snapshot, without the cost of a whole diff.
import { matchTables } from '../diff/match';
import { rowComparer, sharedKey, type ColumnPair } from '../row-matching/compare';
import { matchRows } from '../row-matching/match-rows';
import { typedColumns } from '../row-matching/typed-cells';
import type { Hash } from '../project/objects';
import { locateRow, pagesOf, rowsOf } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import type { Column, Row } from '../tables/table';

export const tableIn = (other: Snapshot, own: Snapshot, { id }: TableHead): TableHead | undefined =>
  matchTables(other.all('tables'), own.all('tables')).pairs.find(([, head]) => head.id === id)?.[0];

export const columnIn = (other: TableHead, own: TableHead, column: Column): Column | undefined =>
  other.columns.find(({ name }) => name === column.name) ??
  other.columns.find(({ id, name }) => id === column.id && !own.columns.some((kept) => kept.name === name));

/** Looks for one row in many snapshots. Only the rows with its id or its key are matched, and no page is read twice. */
export function rowFinder(
  { objects }: Snapshot,
  own: TableHead,
  row: Row,
): (other: TableHead) => Row | undefined {
  const searched = new Map<Hash, Row | undefined>();
  return (other) => {
    const columns = own.columns.flatMap((column): ColumnPair[] => {
      const old = columnIn(other, own, column);
      return old ? [[old, column]] : [];
    });
    const shared = typedColumns([], [row], { columns, key: sharedKey({ ...other, key: [] }, own, columns) });
    const { keyOf } = rowComparer(shared);
    const wanted = keyOf(row, 'after');
    const hasKey = (candidate: Row) => keyOf(candidate, 'before') === wanted;
    const sameId = locateRow(objects, other.groups, row.id)?.row;
    if (wanted === undefined || (sameId && hasKey(sameId))) return sameId;
    let sameKey: Row | undefined;
    for (const page of pagesOf(objects, other.groups)) {
      if (!searched.has(page.hash)) searched.set(page.hash, rowsOf(objects, page).find(hasKey));
      sameKey = searched.get(page.hash);
      if (sameKey) break;
    }
    const candidates = [sameKey, sameId].filter((candidate) => candidate !== undefined);
    return matchRows(candidates, [row], shared, { relation: 'related', mode: 'keysDecide' }).pairing
      .pairs[0]?.[0];
  };
}
