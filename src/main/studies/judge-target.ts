// Works out which cases a target needs played, and gives its verdict from their trials.
import { uniqueBy } from '../../core/base/lists';
import type { Problem } from '../../core/base/problems';
import type { SavedTarget } from '../../core/project/settings';
import type { Snapshot } from '../../core/project/snapshot';
import {
  checkBand,
  figureOf,
  findMetric,
  missableChanceOf,
  verdictOf,
  type PlayedTrials,
} from '../../core/runner/result';
import { UNKNOWN, zForAll } from '../../core/stats/intervals';
import type { TargetResult } from '../../core/studies/results';
import type { Case } from '../../core/targets/case';
import { compileTarget, type Measure } from '../../core/targets/measures';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { caseKey, checkCaseApplies, resolveCase } from './cases';

export interface TargetPlan {
  target: SavedTarget;
  measures: (Measure & { which: Case })[];
}

/** Whether the target's figure or one of its bounds is a formula, which may read the tables. */
export const hasFormulas = ({ formula, min, max }: SavedTarget): boolean =>
  [formula, min, max].some((part) => typeof part === 'string');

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
  { target, measures }: TargetPlan,
  playedIn: (which: Case) => PlayedTrials,
  checkpoints = 1,
): Promise<TargetResult> {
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
    isExact: figures.every(({ isExact }) => isExact) && reading.value !== null,
    doubt: figures.find(({ doubt }) => doubt)?.doubt,
    missable:
      Math.max(...measures.map((measure, at) => missableChanceOf(played[at]!, measure) ?? 0)) || undefined,
    verdict: verdictOf(reading, reading),
    trials: Math.min(...played.map(({ summary }) => summary.trials)),
  };
}
