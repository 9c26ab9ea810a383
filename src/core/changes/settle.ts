import { recalculate } from '../formulas/recalculate';
import { diffTables } from '../project/diff';
import type { Draft } from '../project/draft';
import { checkLocks } from './locks';

/** Ids are given out again, so a waiver that outlived its rule, column or row would come to hide another's findings. */
function dropOrphanedWaivers(draft: Draft): void {
  const { start, snapshot } = draft;
  if (!snapshot.root.waivers) return;
  const diffs = diffTables(start, snapshot);
  draft.removeWhere('waivers', ({ rule, table, row, column }) => {
    const head = snapshot.byId('tables', table);
    return (
      !head ||
      (typeof rule === 'number' && !snapshot.byId('rules', rule)) ||
      (column !== undefined && !head.columns.some(({ id }) => id === column)) ||
      (row !== undefined && Boolean(diffs.get(table)?.removed.has(row)))
    );
  });
}

/** What ends every change, however it came about: formulas catch up, and locks have their say. */
export function settle(draft: Draft, { adopt = true, ignoreLocks = false } = {}): void {
  dropOrphanedWaivers(draft);
  draft.apply(recalculate(draft.start, draft.snapshot, { adopt }));
  if (!ignoreLocks) checkLocks(draft.start, draft.snapshot);
}
