import type { ModelInfo } from '../../sdk';
import { recalculate } from '../formulas/recalculate';
import { diffTables } from '../project/changed-rows';
import type { Draft } from '../project/draft';
import type { StaysWhole } from '../project/whole-columns';
import { valuesToWaive } from '../rules/waivers';
import { followFileRules } from './file-rules';
import { widenForResults } from './fit-column';
import { followParents } from './follow-parents';
import { followRows } from './follow-rows';
import type { Snapshot } from '../project/snapshot';
import { inherit } from './inherit';
import { checkLocks } from './locks';
import { calculateWorkbooks, freezeResults } from './workbook-results';

/** Removes the waivers whose rule, column or row is gone. Ids are reused, so they could hide another's findings. */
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

/** A waiver stored by an earlier release lacks the values that it waived, so they are added before the tables change. */
function completeWaivers(draft: Draft): void {
  const { start, snapshot } = draft;
  if (!start.root.waivers || String(start.root.tables) === String(snapshot.root.tables)) return;
  for (const waiver of snapshot.all('waivers')) {
    const isUntouched = JSON.stringify(start.byId('waivers', waiver.id)) === JSON.stringify(waiver);
    const found = isUntouched && !waiver.found ? valuesToWaive(start, waiver) : undefined;
    if (found) draft.put('waivers', waiver.id, { ...waiver, found });
  }
}

/** Formulas and heirs that keep changing each other are left as they are after this many rounds. */
const MAX_ROUNDS = 10;

/** A parent's value or a workbook's input may be a formula's result, and what follows from it may be read by another formula. */
function passOnResults(
  draft: Draft,
  uncalculated: Snapshot,
  calculateSince: (since: Snapshot) => void,
): void {
  for (let [from, round] = [uncalculated, 0]; draft.snapshot !== from && round < MAX_ROUNDS; round++) {
    const calculated = draft.snapshot;
    inherit(draft, from, { adopt: false });
    calculateSince(from);
    from = draft.snapshot;
    if (from !== calculated) draft.apply(recalculate(calculated, from, { adopt: false }));
  }
}

export interface SettleOptions {
  adopt?: boolean;
  ignoreLocks?: boolean;
  /** The models say which parameters name rows, so a change that may add, delete or move rows has to pass them. */
  models?: readonly ModelInfo[];
  /** If given, a formula's fractional result widens a column that was only guessed to hold whole numbers. */
  staysWhole?: StaysWhole;
  /** Leaves the results of workbooks' formulas as they are, which makes the outdated ones stale. */
  skipsWorkbooks?: boolean;
}

/** The last step of every change: it keeps children with their parents, updates stored row names, passes on inherited values, recalculates formulas, and enforces the locks. */
export function settle(
  draft: Draft,
  { adopt = true, ignoreLocks = false, models = [], staysWhole, skipsWorkbooks }: SettleOptions = {},
): void {
  const calculateSince = (since: Snapshot) =>
    void (skipsWorkbooks || calculateWorkbooks(draft, since, staysWhole));
  followParents(draft);
  followFileRules(draft);
  followParents(draft);
  dropOrphanedWaivers(draft);
  completeWaivers(draft);
  followRows(draft, models);
  inherit(draft, draft.start, { adopt });
  freezeResults(draft);
  calculateSince(draft.start);
  const inherited = draft.snapshot;
  let results = recalculate(draft.start, draft.snapshot, { adopt });
  draft.apply(results);
  passOnResults(draft, inherited, calculateSince);
  // A parent's key may be a formula's result.
  const calculated = draft.snapshot;
  followParents(draft);
  if (draft.snapshot !== calculated) draft.apply(recalculate(calculated, draft.snapshot, { adopt: false }));
  // Formulas that read a widened column are recalculated, which may widen further columns.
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
