// Merges a child table under its merged parent. Each side names parents in its own way, as when one has inserted a
// wave, so the sides' rows first get the paths that their parents have in the result.
import { storeRows } from '../project/pages';
import type { TableHead } from '../project/snapshot';
import {
  arrangeChildren,
  parentIndexes,
  rowPaths,
  sharedChildFields,
  withAncestorTypes,
  withChildSummaries,
} from '../tables/family';
import type { Table } from '../tables/table';
import { mapSides, SIDES, type Side, type Triple } from './conflicts';
import type { Snapshots } from './collections';

/** A merged table, and for each of its rows, the id that the row has on each side. */
export interface MergedRows {
  table: Table;
  origins: Triple<number>[];
}

/** The side's rows under the paths that their parents have in the result. Those whose parent is gone are left out. */
function underMergedParent<T extends Table>(
  snapshots: Snapshots,
  side: Side,
  child: T,
  parent: MergedRows,
): T {
  const own = snapshots[side].table(child.parent!.table);
  // If one side deleted a row and the user chose to keep it, its children are as the other side has them.
  const isKeptByOne = ({ mine, theirs }: Triple<number>) =>
    side === 'base' && (mine === undefined || theirs === undefined);
  const destinations = new Map(parent.origins.map((ids, at) => [ids[side], isKeptByOne(ids) ? -1 : at]));
  const parents = parentIndexes(own, child).map((at) =>
    at < 0 ? -1 : (destinations.get(own.rows[at]!.id) ?? -1),
  );
  return { ...child, rows: arrangeChildren(child, rowPaths(parent.table), parents) };
}

/** Makes the sides of a table comparable: with summaries of their children, and under their merged parent. */
export function prepareSides<T extends Table>(
  snapshots: Snapshots,
  sides: Triple<T>,
  parent?: MergedRows,
): Triple<T> {
  const fields = sharedChildFields(
    SIDES.flatMap((side) => (sides[side] ? [[snapshots[side], sides[side]]] : [])),
  );
  return mapSides(sides, (table, side) => {
    const summed = withChildSummaries(snapshots[side], table, fields);
    return parent && table.parent ? underMergedParent(snapshots, side, summed, parent) : summed;
  });
}

/** Sorts a merged child table by its parents, and numbers its rows afresh. */
export function finishChildren({ table, origins }: MergedRows, parent: Table): MergedRows {
  const rows = arrangeChildren(table, rowPaths(parent), parentIndexes(parent, table));
  const byId = new Map(table.rows.map(({ id }, at) => [id, origins[at]!]));
  return {
    table: { ...table, columns: withAncestorTypes(parent, table), rows },
    origins: rows.map(({ id }) => byId.get(id)!),
  };
}

/** For a child table that only I have: my rows, under their parents as those were merged. */
export function keptUnderParent(
  snapshots: Snapshots,
  head: TableHead,
  parent: MergedRows,
): { head: TableHead; rows: MergedRows } {
  const table = underMergedParent(snapshots, 'mine', snapshots.mine.table(head.id), parent);
  return {
    head: { ...head, groups: storeRows(snapshots.mine.objects, table.rows) },
    rows: { table, origins: table.rows.map(({ id }) => ({ mine: id })) },
  };
}
