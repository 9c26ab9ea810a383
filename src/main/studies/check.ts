// Judges targets with no more trials than it takes.
import { fromOutcome, type Outcome } from '../../core/base/problems';
import type { SavedTarget } from '../../core/project/settings';
import { countOf } from '../../core/runner/result';
import { checkpointsUpTo } from '../../core/stats/checkpoints';
import type { TargetResult } from '../../core/studies/results';
import type { Case } from '../../core/targets/case';
import {
  casesOf,
  stateForScenarios,
  planTarget,
  judgeTarget,
  caseKey,
  unjudgedResult,
  type TargetPlan,
} from './judge-target';
import { catchUserError, type ScenarioRunner, type RunState } from '../runs/scenario-runner';
import { openRun, Sample } from '../runs/samples';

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

export interface CheckResult {
  targets: (TargetResult & { isSettled: boolean })[];
  share: number;
}

export async function checkTargets(
  runner: ScenarioRunner,
  given: RunState,
  options: CheckOptions,
  progress: (checked: CheckResult) => void = () => {},
): Promise<CheckResult> {
  const snapshot = runner.snapshotOf(given);
  const targets = options.targets ?? snapshot.all('targets');
  const state = stateForScenarios(
    snapshot,
    given,
    snapshot.all('scenarios').map(({ name }) => name),
  );
  const plans = await Promise.all(
    targets.map((target) => catchUserError(() => planTarget(snapshot, target, state))),
  );
  const samples = new Map<string, Outcome<Sample>>();
  await runner.map(casesOf(plans.flatMap((plan) => ('value' in plan ? plan.value : []))), async (which) =>
    samples.set(
      caseKey(which),
      await catchUserError(
        async () => new Sample(runner, await openRun(runner, runner.runRefOf(state, which))),
      ),
    ),
  );
  const sampleOf = (which: Case) => fromOutcome(samples.get(caseKey(which))!);
  const looksOf = ({ opened }: Sample) =>
    state.trials ? [state.trials] : checkpointsUpTo(options.budget ?? opened.trials * USUAL_BUDGET);

  async function look(plan: TargetPlan, round: number): Promise<CheckResult['targets'][number]> {
    const own = plan.measures.map(({ which }) => sampleOf(which));
    const looks = Math.max(...own.map((sample) => looksOf(sample).length));
    for (const sample of own) await sample.grow(looksOf(sample)[round] ?? 0);
    const judged = await judgeTarget(runner, state, plan, sampleOf, looks);
    const isLast = round + 1 >= looks;
    if (judged.isExact) return { ...judged, isSettled: true };
    if (!isLast && plan.measures.some(({ metric }, at) => countOf(own[at]!, metric) < LEAST_RECORDED))
      return { ...judged, verdict: 'unsure', isSettled: false };
    const isPrecise =
      judged.low !== null &&
      judged.high !== null &&
      (judged.high - judged.low) / 2 <= (plan.target.precision ?? options.precision ?? 0);
    return { ...judged, isSettled: judged.verdict !== 'unsure' || isPrecise || isLast };
  }

  const results = targets.map((target) => ({ ...unjudgedResult(target), isSettled: false }));
  const now = () => ({
    targets: [...results],
    share: results.filter(({ isSettled }) => isSettled).length / (results.length || 1),
  });
  for (let round = 0; results.some(({ isSettled }) => !isSettled); round++) {
    for (const [at, target] of targets.entries()) {
      if (results[at]!.isSettled) continue;
      const outcome = await catchUserError(() => look(fromOutcome(plans[at]!), round));
      results[at] =
        'value' in outcome ? outcome.value : { ...unjudgedResult(target, outcome.problems), isSettled: true };
      progress(now());
    }
  }
  return now();
}
