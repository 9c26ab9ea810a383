// Keeps child rows with their parents: they move with them, take their new names, and are deleted with them.
import { refuse } from '../base/problems';
import { mayHaveNewPaths } from '../project/changed-rows';
import type { Draft } from '../project/draft';
import type { Snapshot, TableHead } from '../project/snapshot';
import {
  arrangeChildren,
  childrenOf,
  indexPaths,
  joinPath,
  parentPathReader,
  rowPaths,
  withAncestorTypes,
  withoutParent,
} from '../tables/family';
import type { Row, Table } from '../tables/table';

/** Replaces a table's rows with one operation, which covers only the stretch in which they differ. */
export function replaceRows(draft: Draft, { id: table, rows: old }: Table, rows: readonly Row[]): void {
  let [start, end] = [0, 0];
  const shared = Math.min(old.length, rows.length);
  while (start < shared && old[start] === rows[start]) start++;
  while (start + end < shared && old.at(-1 - end) === rows.at(-1 - end)) end++;
  const [before, after] = [old.slice(start, old.length - end), rows.slice(start, rows.length - end)];
  if (before.length + after.length > 0)
    draft.apply([{ kind: 'spliceRows', table, index: start, before, after }]);
}

/**
 * Finds each child row's parent. A row whose ancestor cells are as they were follows its parent's id. A row that is
 * new, or was typed into, is taken at its word, and so is every row if `trustsPaths` is set.
 */
function findParents(before: Snapshot, parent: Table, child: Table, trustsPaths: boolean): number[] {
  const parentPathOf = parentPathReader(child);
  const paths = rowPaths(parent);
  const byPath = indexPaths(paths);
  const byId = new Map(parent.rows.map(({ id }, at) => [id, at]));
  const [oldParent, oldChild] = [parent, child].map(
    ({ id }) => before.byId('tables', id) && before.table(id),
  );
  const oldByPath = indexPaths(oldParent ? rowPaths(oldParent) : []);
  const oldPathOf = parentPathReader(oldChild ?? child);
  const oldPaths = new Map(oldChild?.rows.map((row) => [row.id, oldPathOf(row)]));
  /** Where the row that had this path is now. It is -1 if that row is gone, and undefined if there was none. */
  const followed = (path: string[]) => {
    const at = oldByPath.get(joinPath(path));
    return at === undefined ? undefined : (byId.get(oldParent!.rows[at]!.id) ?? -1);
  };

  const parents = child.rows.map((row) => {
    const [path, oldPath] = [parentPathOf(row), oldPaths.get(row.id)];
    const stated = byPath.get(joinPath(path));
    if (trustsPaths) return stated ?? followed(path) ?? -1;
    const isKept = oldPath?.every((name, depth) => path[depth] === name || path[depth] === '');
    return isKept ? (followed(oldPath!) ?? stated) : (stated ?? followed(path));
  });
  // A new row that does not say where it belongs joins the row above it, or else the first that has a parent.
  let above = parents.find((at) => at !== undefined && at >= 0) ?? 0;
  return parents.map((found, at) => {
    if (found !== undefined) return found < 0 ? found : (above = found);
    const path = parentPathOf(child.rows[at]!).map((name, depth) => name || (paths[above]?.[depth] ?? ''));
    const details = { table: parent.name, name: path.join(' › ') };
    const code = parent.rows.length > 0 ? 'noSuchParent' : 'noParentRows';
    return (above = byPath.get(joinPath(path)) ?? refuse(code, details, { place: child.name }));
  });
}

/** Brings every child table up to date with what the draft has done since this was last called on it. */
export function followParents(draft: Draft): void {
  const { snapshot: before, operations: done } = draft.linked;
  const heads = draft.snapshot.all('tables');
  if (draft.operations.length > done && heads.some(({ parent }) => parent)) {
    const replaced = draft.replacedTables(done);
    for (const head of heads)
      if (head.parent && !draft.snapshot.byId('tables', head.parent.table))
        draft.put('tables', head.id, withoutParent(head));
    const isMoved = (head: TableHead) => mayHaveNewPaths(before, before.byId('tables', head.id), head);

    /** An import, a merge or a restore replaces a table whole, and its row ids then say nothing of who was who. */
    const visit = (parent: TableHead, isParentMoved: boolean, isReplaced: boolean) => {
      const isRekeyed = before.byId('tables', parent.id)?.key.join() !== parent.key.join();
      for (const child of childrenOf(draft.snapshot, parent)) {
        const isNew = !before.byId('tables', parent.id) && !before.byId('tables', child.id);
        const isDue = !isNew && (isParentMoved || isMoved(child));
        const trustsPaths = isReplaced && (replaced.has(child.id) || !isRekeyed);
        if (isDue) {
          const [above, table] = [draft.snapshot.table(parent.id), draft.snapshot.table(child.id)];
          const parents = findParents(before, above, table, trustsPaths);
          replaceRows(draft, table, arrangeChildren(table, rowPaths(above), parents));
          draft.changeHead(child.id, { columns: withAncestorTypes(above, table) });
        }
        visit(draft.head(child.id), isDue, trustsPaths || replaced.has(child.id));
      }
    };
    for (const head of draft.snapshot.all('tables'))
      if (!head.parent && childrenOf(draft.snapshot, head).length > 0)
        visit(head, before.byId('tables', head.id) !== undefined && isMoved(head), replaced.has(head.id));
  }
  draft.linked = { snapshot: draft.snapshot, operations: draft.operations.length };
}
