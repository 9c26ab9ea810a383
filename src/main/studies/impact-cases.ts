// Which runs an impact holds against each other, and whether they read anything that differs.
import type { Problem } from '../../core/base/problems';
import type { Case } from '../../core/targets/case';
import { resolveCase, formerNames, caseKey } from './judge-target';
import { catchUserError, type ScenarioRunner, type RunState } from '../runs/scenario-runner';
import { openRun, PairedSample } from '../runs/samples';

export const SIDES = ['before', 'after'] as const;
export type Side = (typeof SIDES)[number];

export type CasePair = Record<Side, Case>;

export const casePairKey = ({ before, after }: CasePair): string => caseKey(before) + caseKey(after);

/** Each side has the names, the usual segment and the parameters of its own state. */
export function casePairer(runner: ScenarioRunner, states: Record<Side, RunState>) {
  const [old, now] = [runner.snapshotOf(states.before), runner.snapshotOf(states.after)];
  const [scenarioWas, segmentWas] = [formerNames(old, now, 'scenarios'), formerNames(old, now, 'segments')];
  return (scenario: string, { segment, params }: Omit<Case, 'scenario'> = {}): CasePair => {
    const after = resolveCase(now, scenario, states.after, { segment, params });
    const was = { scenario: scenarioWas(scenario), segment: segment && segmentWas(segment), params };
    const isNew =
      !old.all('scenarios').some(({ name }) => name === was.scenario) ||
      (after.segment === segment && segment && !old.all('segments').some(({ name }) => name === was.segment));
    return { before: isNew ? was : resolveCase(old, was.scenario, states.before, was), after };
  };
}

export interface PreparedPair {
  which: Case;
  sample?: PairedSample;
  /** Why it cannot be played, and on which side. What is new is unknown on the earlier one. */
  failure?: { side: Side; problems: Problem[] };
  isTouched: boolean;
}

/** Pairs that read the same values share one of the `samples`. */
export async function preparePair(
  runner: ScenarioRunner,
  states: Record<Side, RunState>,
  pair: CasePair,
  samples: Map<string, PairedSample>,
): Promise<PreparedPair> {
  const which = pair.after;
  const seed = states.after.seed ?? runner.snapshotOf(states.after).scenario(which.scenario).seed;
  const open = (side: Side) =>
    catchUserError(() => openRun(runner, runner.runRefOf({ ...states[side], seed }, pair[side])));
  const [before, after] = await Promise.all([open('before'), open('after')]);
  if ('problems' in after)
    return {
      which,
      failure: { side: 'after', ...after },
      isTouched: JSON.stringify(before) !== JSON.stringify(after),
    };
  // With nothing to hold it against, it can still be judged.
  const earlier = 'value' in before ? before.value : after.value;
  const key = `${earlier.inputKey} ${after.value.inputKey} ${after.value.trials}`;
  const sample =
    samples.get(key) ?? samples.set(key, new PairedSample(runner, earlier, after.value)).get(key)!;
  return 'value' in before
    ? { which, sample, isTouched: !sample.isSame }
    : { which, sample, failure: { side: 'before', ...before }, isTouched: true };
}
