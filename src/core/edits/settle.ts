import type { ModelInfo } from '../../sdk';
import { recalculate } from '../formulas/recalculate';
import { diffTables } from '../project/changed-rows';
import type { Draft } from '../project/draft';
import type { StaysWhole } from '../project/whole-columns';
import { foundUnder } from '../rules/waivers';
import { widenForResults } from './fit-column';
import { followRows } from './follow-rows';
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

/** A waiver from an earlier release knows only its cell's text. It learns what it covered before the tables change. */
function completeWaivers(draft: Draft): void {
  const { start, snapshot } = draft;
  if (!start.root.waivers || String(start.root.tables) === String(snapshot.root.tables)) return;
  for (const waiver of snapshot.all('waivers')) {
    const isUntouched = JSON.stringify(start.byId('waivers', waiver.id)) === JSON.stringify(waiver);
    const found = isUntouched && !waiver.found ? foundUnder(start, waiver) : undefined;
    if (found) draft.put('waivers', waiver.id, { ...waiver, found });
  }
}

export interface Settling {
  adopt?: boolean;
  ignoreLocks?: boolean;
  /** They say which parameters name rows. A change that may add, delete or move rows has to give them. */
  models?: readonly ModelInfo[];
  /** With it, a formula's fraction widens a column that was only guessed to be whole. */
  staysWhole?: StaysWhole;
}

/** What ends every change, however it came about: names follow their rows, formulas catch up, and locks have their say. */
export function settle(
  draft: Draft,
  { adopt = true, ignoreLocks = false, models = [], staysWhole }: Settling = {},
): void {
  dropOrphanedWaivers(draft);
  completeWaivers(draft);
  followRows(draft, models);
  let results = recalculate(draft.start, draft.snapshot, { adopt });
  draft.apply(results);
  // What reads a widened column is worked out again, and may give fractions in turn.
  for (
    let from = draft.snapshot;
    staysWhole && widenForResults(draft, results, staysWhole);
    from = draft.snapshot
  ) {
    results = recalculate(from, draft.snapshot, { adopt: false });
    draft.apply(results);
  }
  if (!ignoreLocks) checkLocks(draft.start, draft.snapshot);
}
