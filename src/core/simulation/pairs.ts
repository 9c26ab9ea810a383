// Two variants played on the same random numbers. What their trials share drops out of the difference.
import { mergeMoments, studentT, UNKNOWN, Z95, type Interval, type Moments } from './intervals';
import type { Declarations } from './recorders';
import { metricsOf, positionOf, sumOf } from './result';
import { mergeSummaries, type Summary } from './summary';

/** A chunk's summary, and for each metric in turn the value of each trial: NaN where it recorded none. */
export interface Observed {
  summary: Summary;
  values: Float64Array;
}

/** Of the trials that recorded a metric on both sides. */
interface Shared {
  before: Moments;
  after: Moments;
  gap: Moments;
}

export interface PairedSummary {
  before: Summary;
  after: Summary;
  /** By the name of the metric. */
  shared: Record<string, Shared>;
}

function momentsOf(values: Float64Array): Moments {
  let [sum, squares] = [0, 0];
  for (let at = 0; at < values.length; at++) sum += values[at]! - values[0]!;
  const mean = values.length > 0 ? values[0]! + sum / values.length : 0;
  for (let at = 0; at < values.length; at++) squares += (values[at]! - mean) ** 2;
  return { count: values.length, mean, squares };
}

export function pairUp(
  before: Observed,
  after: Observed,
  declared: Record<'before' | 'after', Declarations>,
): PairedSummary {
  const { trials } = after.summary;
  const [old, now, gaps] = [new Float64Array(trials), new Float64Array(trials), new Float64Array(trials)];
  const shared = metricsOf(declared.after).flatMap(({ name }, metric) => {
    const earlier = positionOf(declared.before, name);
    if (earlier === undefined) return [];
    const [from, to] = [earlier * trials, metric * trials];
    let count = 0;
    for (let trial = 0; trial < trials; trial++) {
      old[count] = before.values[from + trial]!;
      now[count] = after.values[to + trial]!;
      gaps[count] = now[count]! - old[count]!;
      if (!Number.isNaN(gaps[count])) count++;
    }
    const of = (values: Float64Array) => momentsOf(values.subarray(0, count));
    return [[name, { before: of(old), after: of(now), gap: of(gaps) }] as const];
  });
  return { before: before.summary, after: after.summary, shared: Object.fromEntries(shared) };
}

export function mergePaired(earlier: PairedSummary, later: PairedSummary): PairedSummary {
  const shared = Object.entries(earlier.shared).map(([name, { before, after, gap }]) => {
    const next = later.shared[name]!;
    return [
      name,
      {
        before: mergeMoments(before, next.before),
        after: mergeMoments(after, next.after),
        gap: mergeMoments(gap, next.gap),
      },
    ];
  });
  return {
    before: mergeSummaries(earlier.before, later.before),
    after: mergeSummaries(earlier.after, later.after),
    shared: Object.fromEntries(shared),
  };
}

/** A share is the mean of ones and zeros. */
function momentsIn(summary: Summary, declared: Declarations, metric: string): Moments {
  const tally = sumOf({ declared, summary }, metric);
  if ('moments' in tally) return tally.moments;
  const mean = tally.hits / (tally.count || 1);
  return { count: tally.count, mean, squares: tally.hits * (1 - mean) };
}

/** After minus before. A metric that only some trials record, such as the time of a win, is a ratio on each side. */
export function differenceOf(
  paired: PairedSummary,
  declared: Record<'before' | 'after', Declarations>,
  metric: string,
): Interval {
  const [old, now] = [
    momentsIn(paired.before, declared.before, metric),
    momentsIn(paired.after, declared.after, metric),
  ];
  const { before, after, gap } = paired.shared[metric]!;
  const least = Math.min(old.count, now.count);
  if (least === 0) return UNKNOWN;
  const isAllPaired = gap.count === old.count && gap.count === now.count;
  const value = isAllPaired ? gap.mean : now.mean - old.mean;
  const isShare = positionOf(declared.after, metric)! < declared.after.share.length;
  if (least < 2) return { ...UNKNOWN, value };
  const together =
    (before.squares + after.squares - gap.squares) / 2 +
    gap.count * (before.mean - old.mean) * (after.mean - now.mean);
  const spread = isAllPaired
    ? gap.squares / gap.count ** 2
    : old.squares / old.count ** 2 + now.squares / now.count ** 2 - (2 * together) / (old.count * now.count);
  // About two more flips each way, after Agresti and Coull, so that seeing few is not taken for proof that there are few.
  const unseen = isShare ? Z95 ** 2 / (old.count * now.count) : 0;
  const reach =
    (isShare ? Z95 : studentT(least - 1)) * Math.sqrt((Math.max(0, spread) * least) / (least - 1) + unseen);
  const most = isShare ? 1 : Infinity;
  return { value, low: Math.max(-most, value - reach), high: Math.min(most, value + reach) };
}

/** Below this share of its size, a difference is the rounding of sums. */
const ROUNDING = 1e-12;

export const isDetectable = ({ value, low, high }: Interval, size: number): boolean =>
  low !== null && high !== null && (low > 0 || high < 0) && Math.abs(value!) > Math.abs(size) * ROUNDING;
