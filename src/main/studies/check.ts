// Judges targets, and stops playing each as soon as its verdict is sure.
import { fromOutcome, type Outcome } from '../../core/base/problems';
import type { SavedTarget } from '../../core/project/settings';
import { countOf } from '../../core/runner/result';
import { checkpointsUpTo } from '../../core/stats/checkpoints';
import type { TargetResult } from '../../core/studies/results';
import type { Case } from '../../core/targets/case';
import { catchUserError } from '../runs/async-helpers';
import { Sample } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { caseKey, stateForScenarios } from './cases';
import { casesOf, judgeTarget, planTarget, unjudgedResult, type TargetPlan } from './judge-target';

/** Unless a budget is given, a target gets at most this many full runs of its scenario. */
const USUAL_BUDGET = 10;
/** A verdict waits until this many trials recorded the metric, since a few values may be alike by chance. */
const LEAST_RECORDED = 100;

export interface CheckOptions {
  /** Without this, all saved targets are judged. */
  targets?: SavedTarget[];
  /** The most trials for each scenario. If the state has `trials`, just those are played, and judged once. */
  budget?: number;
  /** A target with no precision of its own is settled once its interval's half-width is this small. */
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
  progress: (result: CheckResult) => void = () => {},
): Promise<CheckResult> {
  const snapshot = runner.snapshotOf(given);
  const targets = options.targets ?? snapshot.all('targets');
  const state = stateForScenarios(snapshot, given);
  const plans = await Promise.all(
    targets.map((target) => catchUserError(() => planTarget(snapshot, target, state))),
  );
  const samples = new Map<string, Outcome<Sample>>();
  await runner.map(casesOf(plans.flatMap((plan) => ('value' in plan ? plan.value : []))), async (which) =>
    samples.set(
      caseKey(which),
      await catchUserError(async () => new Sample(runner, await runner.prepare(state, which))),
    ),
  );
  const sampleOf = (which: Case) => fromOutcome(samples.get(caseKey(which))!);
  const checkpointsOf = ({ prepared }: Sample) =>
    state.trials ? [state.trials] : checkpointsUpTo(options.budget ?? prepared.trials * USUAL_BUDGET);

  async function playAndJudge(plan: TargetPlan, round: number): Promise<CheckResult['targets'][number]> {
    const own = plan.measures.map(({ which }) => sampleOf(which));
    const checkpoints = Math.max(...own.map((sample) => checkpointsOf(sample).length));
    for (const sample of own) await sample.grow(checkpointsOf(sample)[round] ?? 0);
    const judged = await judgeTarget(runner, state, plan, sampleOf, checkpoints);
    const isLast = round + 1 >= checkpoints;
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
      const outcome = await catchUserError(() => playAndJudge(fromOutcome(plans[at]!), round));
      results[at] =
        'value' in outcome ? outcome.value : { ...unjudgedResult(target, outcome.problems), isSettled: true };
      progress(now());
    }
  }
  return now();
}
