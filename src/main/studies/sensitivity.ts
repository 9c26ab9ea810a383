import { valuesOf, type KnobSpec } from '../../core/project/study';
import { figureOf } from '../../core/runner/result';
import type { Interval } from '../../core/stats/intervals';
import { linesAt } from '../../core/studies/knobs';
import type { Nudge } from '../../core/studies/rank-knobs';
import { catchUserError, throttled } from '../runs/async-helpers';
import { PairedSample, Sample } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { describeKnob, prepareKnobStudy, type KnobInfo, type KnobStudyInfo } from './knob-study';

export interface Sensitivity extends KnobStudyInfo {
  base: Record<string, Interval>;
  /** A side is missing where the knob stands at that bound already. */
  knobs: (KnobInfo & { down?: Nudge; up?: Nudge })[];
  share: number;
}

/** Moves each knob alone, and compares with the scenario as it is. Nothing is changed, so locks are ignored. */
export async function sensitivity(
  runner: ScenarioRunner,
  given: RunState,
  request: { scenario: string; knobs: KnobSpec[] },
  progress: (partial: Sensitivity) => void = () => {},
): Promise<Sensitivity> {
  const unlocked = { ...given, ignoreLocks: true };
  const { knobs, about, prepared, prepareWith } = await prepareKnobStudy(runner, unlocked, request);
  const played = await new Sample(runner, prepared).grow(about.trials);
  const base = Object.fromEntries(
    about.metrics.map(({ name: metric }) => [metric, figureOf(played, { metric, statistic: 'mean' })]),
  );
  const done: Sensitivity['knobs'] = [];
  const now = (): Sensitivity => ({
    ...about,
    base,
    knobs: done.filter(Boolean),
    share: done.filter(Boolean).length / (knobs.length || 1),
  });
  const report = throttled(() => progress(now()));
  await runner.map(knobs, async (knob, position) => {
    const nudge = async (side: 'min' | 'max'): Promise<Nudge | undefined> => {
      const [value, scale] = [knob[side], knob.toTenth[side]];
      const lines = linesAt([knob], [value]);
      if (lines.length === 0) return undefined;
      const outcome = await catchUserError(async () => {
        const moved = await prepareWith(valuesOf(lines, 'after'));
        return new PairedSample(runner, prepared, moved).grow(about.trials, { isOneOff: true });
      });
      if ('problems' in outcome) return { value, scale, deltas: {}, ...outcome };
      const deltas = outcome.value.differences.map(({ name, delta, isDetectable }) => [
        name,
        { ...delta, isDetectable },
      ]);
      return { value, scale, deltas: Object.fromEntries(deltas), problems: [] };
    };
    done[position] = { ...describeKnob(knob), down: await nudge('min'), up: await nudge('max') };
    report();
  });
  return now();
}
