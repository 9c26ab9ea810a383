// Matches the rows of tables that have a parent or children. A row's children help to recognise it, and a child is
// looked for only under the row that its parent has become.
import {
  arrangeChildren,
  childrenOf,
  parentIndexes,
  rowPaths,
  sharedChildFields,
  withChildSummaries,
  type TableSet,
} from '../tables/family';
import type { Table } from '../tables/table';
import { sharedKey, type Relation } from './compare';
import { matchColumns } from './match-columns';
import { matchRows } from './match-rows';

export const isInFamily = (set: TableSet, table: Pick<Table, 'id' | 'parent'>): boolean =>
  table.parent !== undefined || childrenOf(set, table).length > 0;

/** For each row of the later table: the position of the row that it was, or -1. */
export function matchFamilyRows(
  sets: [TableSet, TableSet],
  [old, now]: [Table, Table],
  relation: Relation,
): Int32Array {
  const fields = sharedChildFields([
    [sets[0], old],
    [sets[1], now],
  ]);
  let before = withChildSummaries(sets[0], old, fields);
  const after = withChildSummaries(sets[1], now, fields);
  if (old.parent && now.parent) {
    const parents: [Table, Table] = [sets[0].table(old.parent.table), sets[1].table(now.parent.table)];
    const destinations = new Map([...matchFamilyRows(sets, parents, relation)].map((from, to) => [from, to]));
    const moved = parentIndexes(parents[0], old).map((at) => (at < 0 ? -1 : (destinations.get(at) ?? -1)));
    before = { ...before, rows: arrangeChildren(before, rowPaths(parents[1]), moved) };
  }
  const { pairs } = matchColumns(before, after, relation);
  const shared = { columns: pairs, key: sharedKey(before, after, pairs) };
  const { pairing } = matchRows(before.rows, after.rows, shared, { relation, mode: 'keysDecide' });
  const positions = new Map(old.rows.map(({ id }, at) => [id, at]));
  return pairing.origins.map((from) => (from < 0 ? -1 : positions.get(before.rows[from]!.id)!));
}
