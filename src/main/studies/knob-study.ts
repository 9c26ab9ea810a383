// The preparation that sweeps, sensitivity and the tuner share.
import { pickEntries } from '../../core/base/records';
import { parseKnobAddress } from '../../core/project/knob-address';
import type { NewValue, Target } from '../../core/project/settings';
import type { KnobSpec } from '../../core/project/study';
import { isAllExact } from '../../core/runner/recorders';
import { metricsOf } from '../../core/runner/result';
import { withValues } from '../../core/scenarios/request';
import type { Knob } from '../../core/studies/knobs';
import type { Case } from '../../core/targets/case';
import { catchUserError } from '../runs/async-helpers';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { stateForScenarios } from './cases';

/** Each point of a study gets this share of a full run, but at least `LEAST_TRIALS` if the run has as many. */
const SHARE_OF_RUN = 0.1;
const LEAST_TRIALS = 1000;

export const describeKnob = ({ address, label, start, min, max, parts, rounding }: Knob) => ({
  address,
  label,
  start,
  min,
  max,
  isFactor: rounding !== undefined,
  cell: parts[0]!.cell,
});
export type KnobInfo = ReturnType<typeof describeKnob>;

/** Drops the fixed value of each parameter that is also a knob, since it would override the knob's. */
export function withoutKnobParams<T extends Pick<Case, 'params'>>(holder: T, knobs: readonly KnobSpec[]): T {
  const turned = knobs
    .map(({ address }) => parseKnobAddress(address))
    .flatMap((address) => ('parameter' in address ? address.parameter : []));
  return { ...holder, params: pickEntries(holder.params ?? {}, (name) => !turned.includes(name)) };
}

/** What a study reads its figures from: a scenario, or else the cells at an address. */
export type Subject = { scenario: string; cells?: undefined } | { cells: string };

export interface KnobStudyInfo {
  /** The scenario's name, or the address of the cells. */
  scenario: string;
  segment?: string;
  seed: number;
  /** The trials that are played at each point. A study of cells, or of exact metrics alone, has none. */
  trials: number;
  metrics: ReturnType<typeof metricsOf>;
  targets: Target[];
}

/** Resolves the knobs of a study of one scenario. `prepareWith` prepares that scenario with other values. */
export async function prepareKnobStudy(
  runner: ScenarioRunner,
  given: RunState,
  { scenario, knobs: specs }: { scenario: string; knobs: KnobSpec[] },
) {
  const state = stateForScenarios(runner.snapshotOf(given), given, [scenario]);
  const run = runner.runRefOf(state, { scenario });
  const [prepared, detailed, knobs] = await Promise.all([
    runner.prepare(state, { scenario }),
    // The targets are only drawn, so one that is broken does not stop the study.
    catchUserError(() =>
      runner.task('prepareWithDetails', { ...run, request: { ...run.request, omitTargets: false } }),
    ),
    runner.task('resolveKnobs', { ...run, whatIf: state, requests: [run.request], knobs: specs }),
  ]);
  const usual =
    state.trials ??
    Math.min(prepared.trials, Math.max(LEAST_TRIALS, Math.round(prepared.trials * SHARE_OF_RUN)));
  const about: KnobStudyInfo = {
    scenario,
    segment: prepared.segment,
    seed: prepared.seed,
    trials: isAllExact(prepared.outline.declared) ? 0 : usual,
    metrics: metricsOf(prepared.outline.declared),
    targets: 'value' in detailed ? detailed.value.targets : [],
  };
  const prepareWith = (values: NewValue[]) =>
    runner.prepare(withValues(withoutKnobParams(state, values), values), { scenario });
  return { knobs, about, prepared, prepareWith };
}
