import type { Outcome } from '../../core/base/problems';
import type { NewValue } from '../../core/project/settings';
import { valuesOf, type KnobSpec } from '../../core/project/study';
import { figureOf } from '../../core/runner/result';
import type { Interval } from '../../core/stats/intervals';
import { exactDifference } from '../../core/studies/differences';
import { linesAt } from '../../core/studies/knobs';
import { SIDES, type Nudge } from '../../core/studies/rank-knobs';
import type { Difference } from '../../core/studies/results';
import { catchUserError, throttled } from '../runs/async-helpers';
import { PairedSample, Sample } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { prepareCellStudy } from './cell-study';
import {
  describeKnob,
  prepareKnobStudy,
  type KnobInfo,
  type KnobStudyInfo,
  type Subject,
} from './knob-study';

export interface Sensitivity extends KnobStudyInfo {
  base: Record<string, Interval>;
  /** A side is missing where the knob stands at that bound already. */
  knobs: (KnobInfo & { down?: Nudge; up?: Nudge })[];
  share: number;
}

type Request = Subject & { knobs: KnobSpec[] };
type TakeNudge = (position: number, differences: Outcome<Difference[]>) => void;

/** `measure` hands over what each set of values does to the figures, as soon as it knows. */
async function prepareSensitivity(runner: ScenarioRunner, state: RunState, request: Request) {
  if (request.cells !== undefined) {
    const { knobs, about, base, readEach } = await prepareCellStudy(runner, state, request);
    const compared = (figures: typeof base) =>
      about.metrics.map((metric) => exactDifference(metric, base[metric.name]!, figures[metric.name]!));
    const measure = (nudges: NewValue[][], take: TakeNudge) =>
      readEach(nudges, (at, read) => take(at, 'value' in read ? { value: compared(read.value) } : read));
    return { knobs, about, base, measure };
  }
  const { knobs, about, prepared, prepareWith } = await prepareKnobStudy(runner, state, request);
  const played = await new Sample(runner, prepared).grow(about.trials || 1);
  const base = Object.fromEntries(
    about.metrics.map(({ name: metric }) => [metric, figureOf(played, { metric, statistic: 'mean' })]),
  );
  async function play(values: NewValue[]) {
    const sample = new PairedSample(runner, prepared, await prepareWith(values));
    return (await sample.grow(about.trials || 1, { isOneOff: true })).differences;
  }
  const measure = (nudges: NewValue[][], take: TakeNudge) =>
    runner.map(nudges, async (values, at) => take(at, await catchUserError(() => play(values))));
  return { knobs, about, base, measure };
}

/** Moves each knob alone, and compares with the figures as they are. Nothing is changed, so locks are ignored. */
export async function sensitivity(
  runner: ScenarioRunner,
  given: RunState,
  request: Request,
  progress: (partial: Sensitivity) => void = () => {},
): Promise<Sensitivity> {
  const unlocked = { ...given, ignoreLocks: true };
  const { knobs, about, base, measure } = await prepareSensitivity(runner, unlocked, request);
  const found = knobs.map((knob) => ({
    info: describeKnob(knob) as Sensitivity['knobs'][number],
    waiting: 0,
  }));
  const nudges = knobs.flatMap((knob, at) =>
    SIDES.flatMap((side) => {
      const bound = side === 'down' ? 'min' : 'max';
      const values = valuesOf(linesAt([knob], [knob[bound]]), 'after');
      return values.length === 0
        ? []
        : { entry: found[at]!, side, values, value: knob[bound], scale: knob.toTenth[bound] };
    }),
  );
  for (const { entry } of nudges) entry.waiting++;
  const now = (): Sensitivity => {
    const done = found.flatMap(({ info, waiting }) => (waiting === 0 ? info : []));
    return { ...about, base, knobs: done, share: done.length / (knobs.length || 1) };
  };
  const report = throttled(() => progress(now()));
  await measure(
    nudges.map(({ values }) => values),
    (at, outcome) => {
      const { entry, side, value, scale } = nudges[at]!;
      const differences = 'value' in outcome ? outcome.value : [];
      const deltas = Object.fromEntries(
        differences.map(({ name, delta, isDetectable }) => [name, { ...delta, isDetectable }]),
      );
      entry.info[side] = { value, scale, deltas, problems: 'value' in outcome ? [] : outcome.problems };
      if (--entry.waiting === 0) report();
    },
  );
  return now();
}
