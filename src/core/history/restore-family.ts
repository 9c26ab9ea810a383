// Child rows that are restored from an earlier version name their parents as those were called then.
import { storeRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { matchFamilyRows } from '../row-matching/match-family';
import { ancestorColumns, joinPath, parentPathReader, rowPaths } from '../tables/family';
import { putText, type Row } from '../tables/table';

/** Maps the earlier path of each row of a table that is still there to its path today. */
export function pathsToday(
  snapshots: [Snapshot, Snapshot],
  oldTable: number,
  table: number,
): Map<string, string[]> {
  const [old, now] = [snapshots[0].table(oldTable), snapshots[1].table(table)];
  const [oldPaths, paths] = [rowPaths(old), rowPaths(now)];
  const origins = [...matchFamilyRows(snapshots, [old, now], 'related')];
  return new Map(origins.flatMap((from, to) => (from < 0 ? [] : [[joinPath(oldPaths[from]!), paths[to]!]])));
}

/** The row with the first `depth` names of its path as they are today, or undefined if that ancestor is gone. */
function withPathToday(
  head: TableHead,
  row: Row,
  paths: Map<string, string[]>,
  depth: number,
): Row | undefined {
  const path = paths.get(joinPath(parentPathReader(head)(row).slice(0, depth)));
  const [copy, columns] = [{ ...row, cells: [...row.cells] }, ancestorColumns(head)];
  path?.forEach((name, at) => putText(copy, columns[at]!.id, name));
  return path && copy;
}

export function withPathsToday(
  earlier: Snapshot,
  head: TableHead,
  paths: Map<string, string[]>,
  depth: number,
): TableHead {
  const rows = earlier.table(head.id).rows.flatMap((row) => withPathToday(head, row, paths, depth) ?? []);
  return { ...head, groups: storeRows(earlier.objects, rows) };
}
