import { UserError, refuse, type Problem } from '../../core/base/problems';
import { STATISTICS, type Statistic } from '../../core/project/settings';
import { valuesOf, type KnobSpec } from '../../core/project/study';
import { figureOf, metricsOf } from '../../core/runner/result';
import type { Interval } from '../../core/stats/intervals';
import { linesAt, settingsOf } from '../../core/studies/knobs';
import { throttled } from '../runs/async-helpers';
import { catchUserError, type ScenarioRunner, type RunState } from '../runs/scenario-runner';
import { openRun, Sample } from '../runs/samples';
import { describeKnob, prepareKnobStudy, type KnobInfo, type KnobStudyInfo } from './knob-study';

/** For one knob and for two: about how many values each gets, and the most where it has steps. */
const POINTS = [
  { usual: 21, most: 201 },
  { usual: 11, most: 41 },
];

interface SweepPoint {
  /** A value for each knob. */
  at: number[];
  /** By metric. Empty where the point cannot be played. */
  figures: Record<string, Partial<Record<Statistic, Interval>>>;
  problems: Problem[];
}

export interface Sweep extends KnobStudyInfo {
  knobs: (KnobInfo & { settings: number[] })[];
  /** The first knob turns fastest. Those that are still to come are missing. */
  points: SweepPoint[];
  share: number;
}

function figuresOf(sample: Sample): SweepPoint['figures'] {
  const figures = metricsOf(sample.declared).map(({ name: metric, hasPercentiles }) => {
    const statistics = hasPercentiles ? STATISTICS : (['mean'] as const);
    return [
      metric,
      Object.fromEntries(statistics.map((statistic) => [statistic, figureOf(sample, { metric, statistic })])),
    ];
  });
  return Object.fromEntries(figures);
}

/** Every point is played on the same seed, so the line between them is smoother than their intervals suggest. */
export async function sweep(
  runner: ScenarioRunner,
  given: RunState,
  request: { scenario: string; knobs: KnobSpec[] },
  progress: (partial: Sweep) => void = () => {},
): Promise<Sweep> {
  const { usual, most } = POINTS[request.knobs.length - 1] ?? refuse('sweepKnobs');
  const { knobs, about, runAt } = await prepareKnobStudy(runner, given, request);
  const axes = knobs.map((knob) => settingsOf(knob, usual, most));
  const grid = axes.reduce<number[][]>(
    (points, axis) => axis.flatMap((value) => points.map((point) => [...point, value])),
    [[]],
  );
  const points: SweepPoint[] = [];
  const now = (): Sweep => {
    const done = points.filter(Boolean);
    return {
      ...about,
      knobs: knobs.map((knob, at) => ({ ...describeKnob(knob), settings: axes[at]! })),
      points: done,
      share: done.length / grid.length,
    };
  };
  const report = throttled(() => progress(now()));
  await runner.map(grid, async (at, position) => {
    const run = runAt(valuesOf(linesAt(knobs, at), 'after'));
    const outcome = await catchUserError(async () =>
      new Sample(runner, await openRun(runner, run)).grow(about.trials, { isPassing: true }),
    );
    points[position] =
      'value' in outcome
        ? { at, figures: figuresOf(outcome.value), problems: [] }
        : { at, figures: {}, ...outcome };
    report();
  });
  if (points.every(({ problems }) => problems.length > 0)) throw new UserError(points[0]!.problems);
  return now();
}
