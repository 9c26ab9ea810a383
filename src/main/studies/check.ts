// Judges targets with no more trials than it takes.
import { fromOutcome, type Outcome } from '../../core/base/problems';
import type { SavedTarget } from '../../core/project/settings';
import { countOf } from '../../core/runner/result';
import { looksUpTo } from '../../core/stats/looks';
import type { TargetResult } from '../../core/studies/findings';
import type { Case } from '../../core/targets/case';
import { casesOf, forScenarios, goalOf, judge, keyOf, unjudged, type Goal } from './goals';
import { outcomeOf, type StudyRunner, type State } from './lab';
import { openRun, Sample } from './samples';

/** The most that a target is given, in full runs of its scenario. */
const USUAL_BUDGET = 10;
/** The times of a few wins may well be all alike, which is no reason to stop. */
const LEAST_RECORDED = 100;

export interface CheckOptions {
  /** All that are saved, where none is given. */
  targets?: SavedTarget[];
  /** The most trials for each scenario. The state's `trials` are played exactly, with one look at the end. */
  budget?: number;
  /** Half an interval's width that is enough, for targets with no precision of their own. */
  precision?: number;
}

export interface Checked {
  targets: (TargetResult & { isSettled: boolean })[];
  share: number;
}

export async function checkTargets(
  lab: StudyRunner,
  given: State,
  options: CheckOptions,
  progress: (checked: Checked) => void = () => {},
): Promise<Checked> {
  const snapshot = lab.snapshotOf(given);
  const targets = options.targets ?? snapshot.all('targets');
  const state = forScenarios(
    snapshot,
    given,
    snapshot.all('scenarios').map(({ name }) => name),
  );
  const goals = await Promise.all(targets.map((target) => outcomeOf(() => goalOf(snapshot, target, state))));
  const samples = new Map<string, Outcome<Sample>>();
  await lab.each(casesOf(goals.flatMap((goal) => ('value' in goal ? goal.value : []))), async (which) =>
    samples.set(
      keyOf(which),
      await outcomeOf(async () => new Sample(lab, await openRun(lab, lab.runOf(state, which)))),
    ),
  );
  const sampleOf = (which: Case) => fromOutcome(samples.get(keyOf(which))!);
  const looksOf = ({ opened }: Sample) =>
    state.trials ? [state.trials] : looksUpTo(options.budget ?? opened.trials * USUAL_BUDGET);

  async function look(goal: Goal, round: number): Promise<Checked['targets'][number]> {
    const own = goal.measures.map(({ which }) => sampleOf(which));
    const looks = Math.max(...own.map((sample) => looksOf(sample).length));
    for (const sample of own) await sample.grow(looksOf(sample)[round] ?? 0);
    const judged = await judge(lab, state, goal, sampleOf, looks);
    const isLast = round + 1 >= looks;
    if (judged.isExact) return { ...judged, isSettled: true };
    if (!isLast && goal.measures.some(({ metric }, at) => countOf(own[at]!, metric) < LEAST_RECORDED))
      return { ...judged, verdict: 'unsure', isSettled: false };
    const isPrecise =
      judged.low !== null &&
      judged.high !== null &&
      (judged.high - judged.low) / 2 <= (goal.target.precision ?? options.precision ?? 0);
    return { ...judged, isSettled: judged.verdict !== 'unsure' || isPrecise || isLast };
  }

  const results = targets.map((target) => ({ ...unjudged(target), isSettled: false }));
  const now = () => ({
    targets: [...results],
    share: results.filter(({ isSettled }) => isSettled).length / (results.length || 1),
  });
  for (let round = 0; results.some(({ isSettled }) => !isSettled); round++) {
    for (const [at, target] of targets.entries()) {
      if (results[at]!.isSettled) continue;
      const outcome = await outcomeOf(() => look(fromOutcome(goals[at]!), round));
      results[at] =
        'value' in outcome ? outcome.value : { ...unjudged(target, outcome.problems), isSettled: true };
      progress(now());
    }
  }
  return now();
}
