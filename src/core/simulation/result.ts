// Turns sums into what people read: figures with intervals, histograms and verdicts.
import type { DistributionSpec, Flag, ShareSpec, Simulation } from '../model';
import { findNamed, refuse } from '../problems';
import { PERCENTILES, type Percentile, type Target } from '../project/settings';
import type { Bands } from './curves';
import { histogram, type Histogram } from './histogram';
import { liftInterval, meanInterval, shareInterval, type Interval } from './intervals';
import type { Declarations, Declared } from './recorders';
import { remainingSeries } from './remaining';
import { atRank, percentileInterval, type Sketch } from './sketch';
import type { Summary } from './summary';

/** What a compiled model says of itself before any trial. */
export interface Outline extends Pick<Simulation, 'assumptions' | 'estimate' | 'exact' | 'sheets'> {
  declared: Declarations;
}

export interface Metric extends ShareSpec, DistributionSpec {
  name: string;
  mean: Interval;
  /** How many trials recorded it. */
  count: number;
  /** A share's: in how many of them it happened. */
  hits?: number;
  /** The one of its flags that is raised. */
  flag?: Flag;
  distribution?: Histogram & { percentiles: Record<Percentile, Interval> };
  estimate?: number;
  exact?: number;
}

export const isHeadline = ({ alert, table }: Pick<Metric, 'alert' | 'table'>): boolean => !alert && !table;

export type Verdict = 'met' | 'missed' | 'unsure';
export type TargetResult = Target & Interval & { verdict: Verdict };

export interface Measurements {
  trials: number;
  metrics: Metric[];
  series: (Declared<'series'> & { bands: Bands })[];
  matrices: (Declared<'matrix'> & { cells: Interval[] })[];
  targets: TargetResult[];
  /** Trials worth replaying. Null where the model has nothing to show of one. */
  replays: { worst: number; median: number; best: number } | null;
}

export function verdictOf({ low, high }: Interval, { min, max }: Pick<Target, 'min' | 'max'>): Verdict {
  const [floor, ceiling] = [min ?? -Infinity, max ?? Infinity];
  const [least, most] = [low ?? -Infinity, high ?? Infinity];
  if (least >= floor && most <= ceiling) return 'met';
  return most < floor || least > ceiling ? 'missed' : 'unsure';
}

export const metricsOf = ({ share, distribution }: Declarations) => [
  ...share.map((spec) => ({ ...spec, unit: 'share' as const, isShare: true, hasPercentiles: false })),
  ...distribution.map((spec) => ({ ...spec, isShare: false, hasPercentiles: !spec.keeps })),
];

type Wanted = Pick<Target, 'metric' | 'statistic'>;

export function findMetric(declared: Declarations, { metric: name = '', statistic }: Wanted, target: string) {
  const metric = findNamed(metricsOf(declared), name, 'unknownMetric', { target });
  return statistic === 'mean' || metric.hasPercentiles ? metric : refuse('noPercentiles', { target });
}

export function checkBand({ name, min, max }: Pick<Target, 'name' | 'min' | 'max'>): void {
  if ((min ?? -Infinity) > (max ?? Infinity) || (min === null && max === null))
    refuse('badBand', { target: name });
}

export function checkTarget(target: Target, declared: Declarations): void {
  findMetric(declared, target, target.name);
  checkBand(target);
}

interface Sums {
  declared: Declarations;
  summary: Summary;
}

const positions = new WeakMap<Declarations, Map<string, number>>();

/** Among the shares and then the distributions. A model may have a thousand. */
export function positionOf(declared: Declarations, metric = ''): number | undefined {
  if (!positions.has(declared))
    positions.set(declared, new Map(metricsOf(declared).map(({ name }, at) => [name.normalize(), at])));
  return positions.get(declared)!.get(metric.normalize());
}

/** Of a metric that is declared. */
export function sumOf({ declared, summary }: Sums, metric?: string) {
  const at = positionOf(declared, metric)!;
  return summary.shares[at] ?? summary.distributions[at - summary.shares.length]!;
}

/** How many trials recorded it. */
export function countOf(sums: Sums, metric: string): number {
  const sum = sumOf(sums, metric);
  return 'hits' in sum ? sum.count : sum.moments.count;
}

export function figureOf(sums: Sums, { metric, statistic }: Wanted, z?: number): Interval {
  const sum = sumOf(sums, metric);
  if ('hits' in sum) return shareInterval(sum.hits, sum.count, z);
  if (statistic !== 'mean') return percentileInterval(sum, PERCENTILES[statistic], z);
  return meanOf(
    sums.declared.distribution[positionOf(sums.declared, metric)! - sums.declared.share.length]!,
    sum,
    z,
  );
}

const meanOf = ({ keeps }: DistributionSpec, { moments }: Sketch, z?: number) =>
  (keeps === 'lift' ? liftInterval : meanInterval)(moments, z);

const raisedFlag = ({ flags = [], mean: { value, low, high } }: Metric) =>
  flags.find(({ below = Infinity, above = -Infinity, mustBeSure }) =>
    (mustBeSure ? [low, high] : [value]).every((edge) => edge !== null && edge < below && edge > above),
  );

export function interpret(
  outline: Outline,
  summary: Summary,
  bands: Bands[],
  targets: Target[],
): Measurements {
  const { declared } = outline;
  const shares = declared.share.map((spec, at): Metric => {
    const { hits, count } = summary.shares[at]!;
    return {
      ...spec,
      unit: 'share',
      hits,
      count,
      mean: shareInterval(hits, count),
    };
  });
  const distributions = declared.distribution.map((spec, at): Metric => {
    const sketch = summary.distributions[at]!;
    const metric = { ...spec, count: sketch.moments.count, mean: meanOf(spec, sketch) };
    if (spec.keeps) return metric;
    const percentiles = Object.fromEntries(
      Object.entries(PERCENTILES).map(([name, share]) => [name, percentileInterval(sketch, share)]),
    ) as Record<Percentile, Interval>;
    return { ...metric, distribution: { ...histogram(sketch), percentiles } };
  });
  const metrics = [...shares, ...distributions].map((metric) => ({
    ...metric,
    flag: raisedFlag(metric),
    estimate: outline.estimate?.figures[metric.name],
    exact: outline.exact?.[metric.name],
  }));
  const trialAt = (rank: number) => atRank(summary.scores, rank)!.bucket.trial;
  const replayable = declared.tracks.length + declared.events.length > 0;
  return {
    trials: summary.trials,
    metrics,
    series: [
      ...declared.distribution.flatMap(({ label, unit, remaining }, at) =>
        remaining
          ? remainingSeries({ label, unit }, remaining, summary.distributions[at]!, summary.trials)
          : [],
      ),
      ...bands.map((found, at) => ({ ...declared.series[at]!, bands: found })),
    ],
    matrices: declared.matrix.map((spec, at) => ({
      ...spec,
      cells: summary.matrices[at]!.map((marks) => shareInterval(marks, summary.trials)),
    })),
    targets: targets.map((target) => {
      const figure = figureOf({ declared, summary }, target);
      return { ...target, ...figure, verdict: verdictOf(figure, target) };
    }),
    replays: replayable
      ? { worst: trialAt(1), median: trialAt(Math.ceil(summary.trials / 2)), best: summary.best.trial }
      : null,
  };
}
