// Turns sums into what people read: figures with intervals, histograms and verdicts.
import type { DistributionSpec, ExactSpec, Flag, ShareSpec, Simulation, Axis } from '../../sdk';
import { findNamed, refuse } from '../base/problems';
import { PERCENTILES, type Percentile, type Target } from '../project/settings';
import { histogram, type Histogram } from '../stats/histogram';
import { acrossLinks, exactly, ROUNDING, shareInterval, UNKNOWN, type Interval } from '../stats/intervals';
import { liftInterval, meanInterval, missableChance } from '../stats/means';
import { atRank, percentileInterval, bucketsOf, type Sketch } from '../stats/sketch';
import { gridOf, type Bands } from './curves';
import type { Declarations, Declared } from './recorders';
import type { Summary } from './summary';
import { DELETED_WAVE, waveIn } from '../targets/measures';

/** What a compiled model declares before any trial is played. */
export interface Outline extends Pick<Simulation, 'assumptions' | 'estimate' | 'sheets'> {
  declared: Declarations;
}

export interface Metric extends ShareSpec, DistributionSpec, ExactSpec {
  name: string;
  /** The mean of the trials that were played, even if `exact` is known. */
  mean: Interval;
  /** How many trials recorded it. None records a metric that is declared as exact. */
  count: number;
  /** For a share: the number of trials in which it happened. */
  hits?: number;
  /** The first of the metric's flags whose condition holds. */
  flag?: Flag;
  distribution?: Histogram & { percentiles: Record<Percentile, Interval> };
  estimate?: number;
  exact?: number;
  /** The trials may have missed an outcome whose chance is below this. */
  missable?: number;
}

/** Returns the exact mean if the model knows it, and otherwise the mean of the trials. */
export const bestMeanOf = ({ exact, mean }: Pick<Metric, 'exact' | 'mean'>): Interval =>
  exact === undefined ? mean : exactly(exact);

export const isHeadline = ({ alert, table }: Pick<Metric, 'alert' | 'table'>): boolean => !alert && !table;

/** Whether a metric is only worked out, so that there is no simulated figure to show beside it. */
export const isUnplayed = ({ mean }: Pick<Metric, 'mean'>): boolean => mean.isExact === true;

export type Verdict = 'met' | 'missed' | 'unsure';
export type RunTargetResult = Target & Interval & { verdict: Verdict; missable?: number };

export interface Measurements {
  trials: number;
  metrics: Metric[];
  series: (Declared<'series'> & { bands: Bands })[];
  matrices: (Declared<'matrix'> & { cells: Interval[] })[];
  targets: RunTargetResult[];
  /** The numbers of three trials worth replaying. Null if the model has nothing to show in a replay. */
  replays: { worst: number; median: number; best: number } | null;
}

export function verdictOf({ low, high }: Interval, { min, max }: Pick<Target, 'min' | 'max'>): Verdict {
  // A figure of 0.1 + 0.2 meets a band that ends at 0.3.
  const floor = min === null ? -Infinity : min - Math.abs(min) * ROUNDING;
  const ceiling = max === null ? Infinity : max + Math.abs(max) * ROUNDING;
  const [least, most] = [low ?? -Infinity, high ?? Infinity];
  if (least >= floor && most <= ceiling) return 'met';
  return most < floor || least > ceiling ? 'missed' : 'unsure';
}

export const metricsOf = ({ share, distribution, exact }: Declarations) => [
  ...share.map((spec) => ({ ...spec, unit: 'share' as const, isShare: true, hasPercentiles: false })),
  ...distribution.map((spec) => ({ ...spec, isShare: false, hasPercentiles: !spec.keeps })),
  ...exact.map((spec) => ({ ...spec, isShare: false, hasPercentiles: false })),
];

type MetricStatistic = Pick<Target, 'metric' | 'statistic'>;

export function findMetric(
  declared: Declarations,
  { metric: name = '', statistic }: MetricStatistic,
  target: string,
) {
  const isKnown = () => metricsOf(declared).some((metric) => metric.name === name);
  if (waveIn(name) === DELETED_WAVE && !isKnown()) refuse('waveIsGone', { target });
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

/** What figures are read from: the sums of some trials, and the outputs that they are sums of. */
export interface PlayedTrials {
  declared: Declarations;
  summary: Summary;
}

const positions = new WeakMap<Declarations, Map<string, number>>();

/** A metric's index among the shares, the distributions and the exact ones. It is cached, as there may be a thousand. */
export function positionOf(declared: Declarations, metric = ''): number | undefined {
  if (!positions.has(declared))
    positions.set(declared, new Map(metricsOf(declared).map(({ name }, at) => [name.normalize(), at])));
  return positions.get(declared)!.get(metric.normalize());
}

/** Returns the declaration of a metric that no trial records, or undefined for any other. */
export const exactSpecOf = (declared: Declarations, metric?: string) =>
  declared.exact[(positionOf(declared, metric) ?? -1) - declared.share.length - declared.distribution.length];

/** Returns a share's tally or a distribution's sketch. The metric must be one that the model's trials record. */
export function sumOf({ declared, summary }: PlayedTrials, metric?: string) {
  const at = positionOf(declared, metric)!;
  return summary.shares[at] ?? summary.distributions[at - summary.shares.length]!;
}

/** How many trials a metric holds for. */
export function countOf(sums: PlayedTrials, metric: string): number {
  if (exactSpecOf(sums.declared, metric)) return sums.summary.trials;
  const sum = sumOf(sums, metric);
  return 'hits' in sum ? sum.count : sum.moments.count;
}

/** Returns the declaration of a distribution, or undefined if the metric is a share. */
export const distributionOf = (declared: Declarations, metric?: string) =>
  declared.distribution[positionOf(declared, metric)! - declared.share.length];

function sampledFigureOf(sums: PlayedTrials, { metric, statistic }: MetricStatistic, z?: number): Interval {
  const sum = sumOf(sums, metric);
  if ('hits' in sum) return shareInterval(sum.hits, sum.count, z);
  if (statistic !== 'mean') return percentileInterval(sum, PERCENTILES[statistic], z);
  const { keeps, rare } = distributionOf(sums.declared, metric)!;
  return keeps === 'lift'
    ? liftInterval(sum.moments, z)
    : meanInterval(sum.moments, z, { rare, isCertain: sums.summary.isCertain });
}

export function exactFigureOf(
  { declared, summary }: PlayedTrials,
  { metric, statistic }: MetricStatistic,
): Interval | undefined {
  const { name } =
    exactSpecOf(declared, metric) ??
    distributionOf(declared, metric) ??
    declared.share[positionOf(declared, metric)!]!;
  const value = summary.exact?.[statistic === 'mean' ? name : `${name}.${statistic}`];
  return Number.isFinite(value) ? exactly(value!) : undefined;
}

/** Reads a figure, and widens its interval to cover the same figure at the ends of the run's links. */
const withLinks = ({ declared, summary }: PlayedTrials, read: (sums: PlayedTrials) => Interval) =>
  acrossLinks(
    read({ declared, summary }),
    summary.atLinkEnds?.map((end) => (end ? read({ declared, summary: end }) : UNKNOWN)),
  );

/** Every verdict rests on this figure: the exact one if the model knows it, or else that of the trials. */
export const figureOf = (sums: PlayedTrials, wanted: MetricStatistic, z?: number): Interval =>
  withLinks(sums, (each) => exactFigureOf(each, wanted) ?? sampledFigureOf(each, wanted, z));

/** The trials may have missed an outcome whose chance is below this. Only a sampled mean has one. */
export function missableChanceOf(sums: PlayedTrials, wanted: MetricStatistic): number | undefined {
  if (exactSpecOf(sums.declared, wanted.metric)) return undefined;
  const sum = sumOf(sums, wanted.metric);
  if ('hits' in sum || wanted.statistic !== 'mean' || sum.moments.count === 0) return undefined;
  return sums.summary.isCertain || exactFigureOf(sums, wanted)
    ? undefined
    : missableChance(sum.moments.count);
}

const raisedFlag = ({ value, low, high }: Interval, flags: readonly Flag[] = []) =>
  flags.find(({ below = Infinity, above = -Infinity, mustBeSure }) =>
    (mustBeSure ? [low, high] : [value]).every((edge) => edge !== null && edge < below && edge > above),
  );

function metricOf(sums: PlayedTrials, spec: Declared<'share'> & Declared<'distribution'>): Metric {
  const { name: metric, flags, keeps } = spec;
  const sampled = (statistic: MetricStatistic['statistic']) =>
    withLinks(sums, (each) => sampledFigureOf(each, { metric, statistic }));
  const [sum, count] = [sumOf(sums, metric), countOf(sums, metric)];
  const best = figureOf(sums, { metric, statistic: 'mean' });
  const exact = best.isExact ? best.value! : undefined;
  const common = { ...spec, count, mean: sampled('mean'), exact, flag: raisedFlag(best, flags) };
  if ('hits' in sum) return { ...common, unit: 'share', hits: sum.hits };
  const missable = missableChanceOf(sums, { metric, statistic: 'mean' });
  if (keeps) return { ...common, missable };
  const percentiles = Object.fromEntries(
    (Object.keys(PERCENTILES) as Percentile[]).map((name) => [name, sampled(name)]),
  ) as Record<Percentile, Interval>;
  return { ...common, missable, distribution: { ...histogram(sum), percentiles } };
}

function exactMetricOf(sums: PlayedTrials, spec: Declared<'exact'>): Metric {
  const mean = figureOf(sums, { metric: spec.name, statistic: 'mean' });
  const exact = mean.isExact ? mean.value! : undefined;
  return { ...spec, count: 0, mean, exact, flag: raisedFlag(mean, spec.flags) };
}

export function toMeasurements(
  outline: Outline,
  summary: Summary,
  bands: Bands[],
  targets: Target[],
): Measurements {
  const { declared } = outline;
  const played = { declared, summary };
  const metrics = [...declared.share, ...declared.distribution].map((spec) => ({
    ...metricOf(played, spec),
    estimate: outline.estimate?.figures[spec.name],
  }));
  const trialAt = (rank: number) => atRank(summary.scores, rank)!.bucket.trial;
  const replayable = declared.tracks.length + declared.events.length > 0;
  return {
    trials: summary.trials,
    metrics: [...metrics, ...declared.exact.map((spec) => exactMetricOf(played, spec))],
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
      cells: summary.matrices[at]!.map((_, cell) =>
        withLinks(played, ({ summary: each }) => shareInterval(each.matrices[at]![cell]!, each.trials)),
      ),
    })),
    targets: targets.map((target) => {
      const figure = figureOf(played, target);
      const missable = missableChanceOf(played, target);
      return { ...target, ...figure, verdict: verdictOf(figure, target), missable };
    }),
    replays: replayable
      ? { worst: trialAt(1), median: trialAt(Math.ceil(summary.trials / 2)), best: summary.best.trial }
      : null,
  };
}

/** Charts the share of trials whose value lies beyond each moment, such as survivors, with its interval. */
function remainingSeries(
  x: Axis,
  { name, label, grid }: NonNullable<DistributionSpec['remaining']>,
  sketch: Sketch,
  trials: number,
): Declared<'series'> & { bands: Bands } {
  const [moments, buckets] = [gridOf(grid), bucketsOf(sketch)];
  let [next, gone] = [0, 0];
  const shares = moments.map((moment) => {
    while ((buckets[next]?.min ?? Infinity) <= moment) gone += buckets[next++]!.count;
    return shareInterval(trials - gone, trials);
  });
  const line = {
    p10: shares.map(({ low }) => low),
    p50: shares.map(({ value }) => value),
    p90: shares.map(({ high }) => high),
  };
  return {
    name,
    label,
    x,
    y: { label, unit: 'share' },
    lines: [label],
    bands: { trials, x: moments, lines: [line], isInterval: true },
  };
}
