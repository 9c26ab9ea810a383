// Pairs up the runs that an impact compares, and finds out whether the two read anything different.
import type { Problem } from '../../core/base/problems';
import { Book } from '../../core/formulas/book';
import type { Snapshot } from '../../core/project/snapshot';
import type { Case } from '../../core/targets/case';
import {
  indexOfStage,
  listStages,
  stageIdentity,
  type StageParams,
} from '../../core/timelines/view/stage-list';
import { isTimeline } from '../../core/timelines/view/timeline';
import { modelsOf } from '../own-models/trust';
import { catchUserError } from '../runs/async-helpers';
import { PairedSample, type Side } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { caseKey, formerNames, resolveCase } from './cases';

export type CasePair = Record<Side, Case>;

export const casePairKey = ({ before, after }: CasePair): string => caseKey(before) + caseKey(after);

/** If a timeline has been switched to another stage that was there before too, both sides play that stage. */
function switchedStage(
  old: Snapshot,
  now: Snapshot,
  formerName: string,
  name: string,
): StageParams | undefined {
  const [was, scenario] = [old.scenario(formerName), now.scenario(name)];
  if (!isTimeline(modelsOf(now), scenario) || JSON.stringify(was.params) === JSON.stringify(scenario.params))
    return undefined;
  const [earlier, stages] = [
    listStages(new Book(old), was.binding),
    listStages(new Book(now), scenario.binding),
  ];
  const shown = stages[indexOfStage(stages, scenario.params)];
  const same = shown && earlier.find((stage) => stageIdentity(stage) === stageIdentity(shown));
  return same === earlier[indexOfStage(earlier, was.params)] ? undefined : same;
}

/** Returns a function that gives a case on both sides, each with its state's names, segment and parameters. */
export function casePairer(runner: ScenarioRunner, states: Record<Side, RunState>) {
  const [old, now] = [runner.snapshotOf(states.before), runner.snapshotOf(states.after)];
  const [scenarioWas, segmentWas] = [formerNames(old, now, 'scenarios'), formerNames(old, now, 'segments')];
  return (
    scenario: string,
    { segment, params }: Omit<Case, 'scenario'> = {},
    earlierParams = params,
  ): CasePair => {
    const after = resolveCase(now, scenario, states.after, { segment, params });
    const was = {
      scenario: scenarioWas(scenario),
      segment: segment && segmentWas(segment),
      params: earlierParams,
    };
    const isNew =
      !old.all('scenarios').some(({ name }) => name === was.scenario) ||
      (after.segment === segment && segment && !old.all('segments').some(({ name }) => name === was.segment));
    if (isNew) return { before: was, after };
    const given = { ...switchedStage(old, now, was.scenario, scenario), ...earlierParams };
    return { before: resolveCase(old, was.scenario, states.before, { ...was, params: given }), after };
  };
}

export interface PreparedPair {
  which: Case;
  sample?: PairedSample;
  /** Why the case cannot be played, and on which side. A new scenario or segment fails on the earlier side. */
  failure?: { side: Side; problems: Problem[] };
  isTouched: boolean;
}

/** Pairs that read the same values share one entry of `samples`, so that they are played only once. */
export async function preparePair(
  runner: ScenarioRunner,
  states: Record<Side, RunState>,
  pair: CasePair,
  samples: Map<string, PairedSample>,
): Promise<PreparedPair> {
  const which = pair.after;
  const seed = states.after.seed ?? runner.snapshotOf(states.after).scenario(which.scenario).seed;
  const prepare = (side: Side) => catchUserError(() => runner.prepare({ ...states[side], seed }, pair[side]));
  const [before, after] = await Promise.all([prepare('before'), prepare('after')]);
  if ('problems' in after)
    return {
      which,
      failure: { side: 'after', ...after },
      isTouched: JSON.stringify(before) !== JSON.stringify(after),
    };
  // If the earlier side fails, the later is paired with itself, so that its targets can still be judged.
  const earlier = 'value' in before ? before.value : after.value;
  const key = `${earlier.inputKey} ${after.value.inputKey} ${after.value.trials}`;
  const sample =
    samples.get(key) ?? samples.set(key, new PairedSample(runner, earlier, after.value)).get(key)!;
  return 'value' in before
    ? { which, sample, isTouched: !sample.isSame }
    : { which, sample, failure: { side: 'before', ...before }, isTouched: true };
}
