import { compareSnapshots } from '../../core/diff/project';
import { Referee, type Answers } from '../../core/merge/conflicts';
import { mergeSnapshots, type MergeOptions } from '../../core/merge/project';
import { problem, Refusal } from '../../core/problems';
import { Draft } from '../../core/project/draft';
import { Snapshot } from '../../core/project/snapshot';
import { mergeBases, type Version } from '../../core/versions/graph';
import { models } from '../../models';
import { describeWaivers, restoreWaivers } from '../exchange/bundle-marks';
import { fingerprint, isEdited, keepUnedited } from '../exchange/store-table';
import { conclude } from '../jobs/planning';

/** Waivers hold ids, which differ between the sides, so they are merged as a bundle writes them: by name. */
function mergeWaivers(draft: Draft, { base, theirs }: MergeOptions): void {
  const [earlier, incoming] = [base, theirs].map((side) =>
    describeWaivers(side).map((waiver) => JSON.stringify(waiver)),
  );
  if (earlier!.join() === incoming!.join()) return;
  const own = describeWaivers(draft.start).map((waiver) => JSON.stringify(waiver));
  const merged = [...new Set([...own, ...incoming!])].filter(
    (waiver) => !earlier!.includes(waiver) || (own.includes(waiver) && incoming!.includes(waiver)),
  );
  draft.putAll('waivers', []);
  for (const waiver of merged.map((text) => JSON.parse(text))) {
    try {
      restoreWaivers(draft, [waiver]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      draft.warnings.push(problem('waiverDropped', { reason: waiver.reason }, { place: waiver.table }));
    }
  }
}

/** Formulas and locks are left to `conclude`. */
export function mergeInto(draft: Draft, options: MergeOptions): void {
  for (const { head, theirs } of mergeSnapshots(draft, options)) {
    if (!head.source) continue;
    const { original, renumbered } = theirs!;
    const source = { ...head.source, asRead: isEdited(original) ? '' : fingerprint(renumbered) };
    draft.changeHead(head.id, { source });
    keepUnedited(draft, { ...renumbered, id: head.id, source });
  }
  if (!options.read) mergeWaivers(draft, options);
}

/** Where two sides have each merged the other, their several bases are merged into one. */
function baseOf(working: Snapshot, versions: readonly Version[], mine: string[], theirs: string[]): Snapshot {
  const [first, ...others] = mergeBases(versions, mine, theirs);
  if (!first) return Snapshot.empty(working.objects);
  return others.reduce((merged, other, at) => {
    const draft = new Draft(merged);
    const base = baseOf(
      working,
      versions,
      [first, ...others.slice(0, at)].map(({ id }) => id),
      [other.id],
    );
    const referee = new Referee();
    mergeInto(draft, { base, theirs: working.at(other.snapshot), referee });
    // What they disagreed on is nobody's base. From further back it shows as changed on both sides, and is asked.
    return referee.isSettled ? draft.snapshot : base;
  }, working.at(first.snapshot));
}

export interface MergeRequest extends Answers {
  /** Every version that either side comes from. */
  versions: Version[];
  /** Ids: the last version under the working state, and the one to merge. */
  mine: string;
  theirs: string;
  limit?: number;
}

/** There are no operations while a conflict has no answer. */
export function planMerge(working: Snapshot, { versions, mine, theirs, limit, ...answers }: MergeRequest) {
  const tip = versions.find(({ id }) => id === theirs)!;
  const [draft, referee] = [new Draft(working), new Referee(answers)];
  mergeInto(draft, {
    base: baseOf(working, versions, [mine], [theirs]),
    theirs: working.at(tip.snapshot),
    referee,
  });
  const operations = referee.isSettled ? conclude(draft) : null;
  const changes = compareSnapshots(working, draft.snapshot, models, { limit });
  return { operations, changes, conflicts: referee.conflicts, warnings: draft.warnings };
}
