// What sweeps, sensitivities and tunings do before they turn a knob.
import { parseKnobAddress } from '../../core/project/knob-address';
import type { NewValue, Target } from '../../core/project/settings';
import type { KnobSpec } from '../../core/project/study';
import { metricsOf } from '../../core/runner/result';
import { withValues } from '../../core/scenarios/request';
import type { Knob } from '../../core/studies/knobs';
import type { Case } from '../../core/targets/case';
import { stateForScenarios } from './judge-target';
import { catchUserError, type ScenarioRunner, type RunState } from '../runs/scenario-runner';
import { openRun } from '../runs/samples';

/** A study of many points plays each with this share of a full run, within these bounds. */
const SHARE_OF_RUN = 0.1;
const LEAST_TRIALS = 1000;

export const describeKnob = ({ address, start, min, max, parts, rounding }: Knob) => ({
  address,
  start,
  min,
  max,
  isFactor: rounding !== undefined,
  cell: parts[0]!.cell,
});
export type KnobInfo = ReturnType<typeof describeKnob>;

/** A parameter that is being turned is not also held fixed. */
export function withoutKnobParams<T extends Pick<Case, 'params'>>(holder: T, knobs: readonly KnobSpec[]): T {
  const turned = knobs
    .map(({ address }) => parseKnobAddress(address))
    .flatMap((address) => ('parameter' in address ? address.parameter : []));
  return {
    ...holder,
    params: Object.fromEntries(
      Object.entries(holder.params ?? {}).filter(([name]) => !turned.includes(name)),
    ),
  };
}

export interface KnobStudyInfo {
  scenario: string;
  segment?: string;
  seed: number;
  /** At each point. */
  trials: number;
  metrics: ReturnType<typeof metricsOf>;
  targets: Target[];
}

/** For one scenario. */
export async function prepareKnobStudy(
  runner: ScenarioRunner,
  given: RunState,
  { scenario, knobs: specs }: { scenario: string; knobs: KnobSpec[] },
) {
  const state = stateForScenarios(runner.snapshotOf(given), given, [scenario]);
  const run = runner.runRefOf(state, { scenario });
  const [opened, prepared, knobs] = await Promise.all([
    openRun(runner, run),
    // The targets are only drawn, so one that is broken does not stop the study.
    catchUserError(() => runner.task('prepare', { ...run, request: { ...run.request, omitTargets: false } })),
    runner.task('resolveKnobs', { ...run, requests: [run.request], knobs: specs }),
  ]);
  const trials =
    state.trials ?? Math.min(opened.trials, Math.max(LEAST_TRIALS, Math.round(opened.trials * SHARE_OF_RUN)));
  const about: KnobStudyInfo = {
    scenario,
    segment: opened.segment,
    seed: opened.seed,
    trials,
    metrics: metricsOf(opened.outline.declared),
    targets: 'value' in prepared ? prepared.value.targets : [],
  };
  const runAt = (values: NewValue[]) =>
    runner.runRefOf(withValues(withoutKnobParams(state, values), values), { scenario });
  return { knobs, about, opened, runAt };
}
