// Tells what happened to child rows themselves from what only follows from a change to their parents.
import { matchFamilyRows } from '../row-matching/match-family';
import type { Relation } from '../row-matching/compare';
import { findMoved } from '../row-matching/pairing';
import { parentIndexes, type TableSet } from '../tables/family';
import type { Table } from '../tables/table';

/** For each row on each side: the position of its parent in the later table. It is -1 if only that side has the parent. */
export type Parents = [before: number[], after: number[]];

export function parentsOf(
  sets: [TableSet, TableSet],
  [old, now]: [Table, Table],
  relation: Relation,
): Parents {
  const parents: [Table, Table] = [sets[0].table(old.parent!.table), sets[1].table(now.parent!.table)];
  const origins = matchFamilyRows(sets, parents, relation);
  const destinations = new Map([...origins].map((from, to) => [from, to]));
  return [
    parentIndexes(parents[0], old).map((at) => (at < 0 ? -1 : (destinations.get(at) ?? -1))),
    parentIndexes(parents[1], now).map((at) => (origins[at]! >= 0 ? at : -1)),
  ];
}

/** A row under another parent is another row, as its whole name is different. */
export const underSameParent = (origins: Int32Array, [before, after]: Parents): Int32Array =>
  origins.map((from, to) => (after[to]! >= 0 && before[from] === after[to] ? from : -1));

/** The rows that changed places with their siblings. A row that went along with its parent has not moved. */
export function movedAmongSiblings(origins: Int32Array, [, after]: Parents): Set<number> {
  const families = Map.groupBy(after.keys(), (to) => after[to]);
  return new Set(
    [...families.values()].flatMap((rows) =>
      [...findMoved(Int32Array.from(rows, (to) => origins[to]!))].map((nth) => rows[nth]!),
    ),
  );
}
