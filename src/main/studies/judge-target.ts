// Works out which cases a target needs played, and gives its verdict from their trials.
import { uniqueBy } from '../../core/base/lists';
import type { Problem } from '../../core/base/problems';
import type { NewValue, SavedTarget } from '../../core/project/settings';
import type { Snapshot } from '../../core/project/snapshot';
import {
  checkBand,
  exactSpecOf,
  figureOf,
  findMetric,
  missableChanceOf,
  verdictOf,
  type PlayedTrials,
} from '../../core/runner/result';
import { withValues } from '../../core/scenarios/request';
import { UNKNOWN, zForAll } from '../../core/stats/intervals';
import type { TargetResult } from '../../core/studies/results';
import type { Case } from '../../core/targets/case';
import { compileTarget, type Measure } from '../../core/targets/measures';
import { Sample } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { caseKey, checkCaseApplies, resolveCase } from './cases';

export interface TargetPlan {
  target: SavedTarget;
  measures: (Measure & { which: Case })[];
}

/** Whether the target's figure or its band has to be worked out, which may read the tables. */
export const hasFormulas = ({ formula, min, max, goal, tolerance }: SavedTarget): boolean =>
  (goal ?? tolerance) !== undefined || [formula, min, max].some((part) => typeof part === 'string');

/** Whether the target reads only the tables, so that nothing is played for it. */
export const isExact = ({ measures }: TargetPlan): boolean => measures.length === 0;

export function planTarget(snapshot: Snapshot, target: SavedTarget, state: RunState): TargetPlan {
  const { measures } = compileTarget(snapshot, target);
  checkCaseApplies(snapshot, target, [...new Set(measures.map(({ scenario }) => scenario))]);
  const caseIn = ({ scenario }: Measure) => resolveCase(snapshot, scenario, state, target);
  return { target, measures: measures.map((measure) => ({ ...measure, which: caseIn(measure) })) };
}

export function casesOf(plans: readonly TargetPlan[]): Case[] {
  const cases = plans.flatMap(({ measures }) => measures.map(({ which }) => which));
  return uniqueBy(cases, caseKey);
}

const boundOf = (bound: SavedTarget['min']) => (typeof bound === 'number' ? bound : null);

export const unjudgedResult = (target: SavedTarget, problems: Problem[] = []): TargetResult => ({
  ...UNKNOWN,
  name: target.name,
  min: boundOf(target.min),
  max: boundOf(target.max),
  verdict: 'unsure',
  target,
  unit: target.unit,
  trials: 0,
  problems,
});

/** `checkpoints` is how often the target may be judged in all. Its interval is widened to allow for that. */
export async function judgeTarget(
  runner: ScenarioRunner,
  state: RunState,
  plan: TargetPlan,
  playedIn: (which: Case) => PlayedTrials,
  checkpoints = 1,
): Promise<TargetResult> {
  const { target, measures } = plan;
  if (isExact(plan)) {
    const judged = await runner.task('judgeExactly', { ...runner.refOf(state), whatIf: state, target });
    return { ...unjudgedResult(target), ...judged };
  }
  const played = measures.map(({ which }) => playedIn(which));
  const { label, unit } = measures.map((measure, at) =>
    findMetric(played[at]!.declared, measure, target.name),
  )[0]!;
  const z = zForAll(checkpoints * measures.length);
  const figures = measures.map((measure, at) => figureOf(played[at]!, measure, z));
  const reading = hasFormulas(target)
    ? await runner.task('evaluateTarget', { ...runner.refOf(state), whatIf: state, target, figures })
    : { ...figures[0]!, min: boundOf(target.min), max: boundOf(target.max) };
  checkBand({ ...reading, name: target.name });
  return {
    ...unjudgedResult(target),
    ...(target.formula === undefined && { label, unit }),
    ...reading,
    isExact: figures.every((figure) => figure.isExact) && reading.value !== null,
    doubt: figures.find(({ doubt }) => doubt)?.doubt,
    missable:
      Math.max(...measures.map((measure, at) => missableChanceOf(played[at]!, measure) ?? 0)) || undefined,
    verdict: verdictOf(reading, reading),
    trials: measures.every(({ metric }, at) => exactSpecOf(played[at]!.declared, metric))
      ? 0
      : Math.min(...played.map(({ summary }) => summary.trials)),
  };
}

/** Judges the targets with these values. `trialsOf` says how many trials a case gets, given its full run's. */
export async function judgeAt(
  runner: ScenarioRunner,
  state: RunState,
  plans: TargetPlan[],
  values: NewValue[],
  trialsOf: (full: number) => number,
): Promise<TargetResult[]> {
  const tried = withValues(state, values);
  const play = async (which: Case) => {
    const sample = new Sample(runner, await runner.prepare(tried, which));
    const needsTrials = plans
      .flatMap(({ measures }) => measures)
      .some(
        (measure) =>
          caseKey(measure.which) === caseKey(which) && !exactSpecOf(sample.declared, measure.metric),
      );
    await sample.grow(needsTrials ? trialsOf(state.trials ?? sample.prepared.trials) : 1, { isOneOff: true });
    return [caseKey(which), sample] as const;
  };
  const samples = new Map(await Promise.all(casesOf(plans).map(play)));
  return Promise.all(
    plans.map((plan) => judgeTarget(runner, tried, plan, (which) => samples.get(caseKey(which))!)),
  );
}
