import { refuse, UserError, type Outcome, type Problem } from '../../core/base/problems';
import { STATISTICS, type NewValue, type Statistic } from '../../core/project/settings';
import { valuesOf, type KnobSpec } from '../../core/project/study';
import { figureOf, metricsOf } from '../../core/runner/result';
import type { Interval } from '../../core/stats/intervals';
import { linesAt, settingsOf } from '../../core/studies/knobs';
import { catchUserError, throttled } from '../runs/async-helpers';
import { Sample } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { prepareCellStudy } from './cell-study';
import {
  describeKnob,
  prepareKnobStudy,
  type KnobInfo,
  type KnobStudyInfo,
  type Subject,
} from './knob-study';

/** How many values a knob gets in a sweep of one knob, and of two: usually, and at most if it has steps. */
const POINTS = [
  { usual: 21, most: 201 },
  { usual: 11, most: 41 },
];

interface SweepPoint {
  /** A value for each knob. */
  at: number[];
  /** The figures by the metric's name. There are none if the point cannot be played. */
  figures: Record<string, Partial<Record<Statistic, Interval>>>;
  problems: Problem[];
}

export interface Sweep extends KnobStudyInfo {
  knobs: (KnobInfo & { settings: number[] })[];
  /** The points that have been played so far, in an order in which the first knob changes fastest. */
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

type Request = Subject & { knobs: KnobSpec[] };
type TakePoint = (position: number, figures: Outcome<SweepPoint['figures']>) => void;

/** `measure` hands over each point's figures as soon as it has them. */
async function prepareSweep(runner: ScenarioRunner, given: RunState, request: Request) {
  if (request.cells !== undefined) {
    const { knobs, about, readEach } = await prepareCellStudy(runner, given, request);
    const asMeans = (figures: Record<string, Interval>) =>
      Object.fromEntries(Object.entries(figures).map(([name, mean]) => [name, { mean }]));
    const measure = (points: NewValue[][], take: TakePoint) =>
      readEach(points, (at, read) => take(at, 'value' in read ? { value: asMeans(read.value) } : read));
    return { knobs, about, measure };
  }
  const { knobs, about, prepareWith } = await prepareKnobStudy(runner, given, request);
  const play = async (values: NewValue[]) =>
    figuresOf(
      await new Sample(runner, await prepareWith(values)).grow(about.trials || 1, { isOneOff: true }),
    );
  const measure = (points: NewValue[][], take: TakePoint) =>
    runner.map(points, async (values, at) => take(at, await catchUserError(() => play(values))));
  return { knobs, about, measure };
}

/** Every point is played on the same seed, so the line between them is smoother than their intervals suggest. */
export async function sweep(
  runner: ScenarioRunner,
  given: RunState,
  request: Request,
  progress: (partial: Sweep) => void = () => {},
): Promise<Sweep> {
  const { usual, most } = POINTS[request.knobs.length - 1] ?? refuse('sweepKnobs');
  const { knobs, about, measure } = await prepareSweep(runner, given, request);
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
  const values = grid.map((at) => valuesOf(linesAt(knobs, at), 'after'));
  await measure(values, (position, outcome) => {
    const at = grid[position]!;
    points[position] =
      'value' in outcome ? { at, figures: outcome.value, problems: [] } : { at, figures: {}, ...outcome };
    report();
  });
  if (points.every(({ problems }) => problems.length > 0)) throw new UserError(points[0]!.problems);
  return now();
}
