// Compares two runs on the same random numbers, so that the luck which they share cancels out.
import { acrossLinks, exactly, ROUNDING, studentT, UNKNOWN, Z95, type Interval } from '../stats/intervals';
import { allowForRare, allowForTail, isTooFew, widenInterval, type Allowance } from '../stats/means';
import { mergeMoments, MomentsBuilder, type Moments } from '../stats/moments';
import type { Declarations } from './recorders';
import { distributionOf, exactFigureOf, exactSpecOf, metricsOf, positionOf, sumOf } from './result';
import { mergeSummaries, type Summary } from './summary';

/** A chunk's summary, and for each metric in turn the value of each trial: NaN where it recorded none. */
export interface ChunkValues {
  summary: Summary;
  values: Float64Array;
  atLinkEnds?: (ChunkValues | null)[];
}

/** The moments of one metric, over those trials that recorded it on both sides. */
interface PairedMoments {
  before: Moments;
  after: Moments;
  gap: Moments;
}

export interface PairedSummary {
  before: Summary;
  after: Summary;
  /** The paired moments of each metric that both sides have, by the metric's name. */
  shared: Record<string, PairedMoments>;
  atLinkEnds?: (PairedSummary | null)[];
}

export function pairChunks(
  before: ChunkValues,
  after: ChunkValues,
  declared: Record<'before' | 'after', Declarations>,
): PairedSummary {
  const { trials } = after.summary;
  const [old, now, gaps] = [new MomentsBuilder(), new MomentsBuilder(), new MomentsBuilder()];
  const shared = metricsOf({ ...declared.after, exact: [] }).flatMap(({ name }, metric) => {
    const earlier = positionOf(declared.before, name);
    if (earlier === undefined || exactSpecOf(declared.before, name)) return [];
    const [from, to] = [earlier * trials, metric * trials];
    for (let trial = 0; trial < trials; trial++) {
      const was = before.values[from + trial]!;
      const is = after.values[to + trial]!;
      if (Number.isNaN(is - was)) continue;
      old.add(was);
      now.add(is);
      gaps.add(is - was);
    }
    return [[name, { before: old.take(), after: now.take(), gap: gaps.take() }] as const];
  });
  // If the sides have different numbers of link ends, the side with fewer repeats its own.
  const ends = Math.max(before.atLinkEnds?.length ?? 0, after.atLinkEnds?.length ?? 0);
  const atLinkEnds = Array.from({ length: ends }, (_, at) => {
    const [earlier, later] = [before, after].map((side) =>
      side.atLinkEnds ? side.atLinkEnds[at % side.atLinkEnds.length] : side,
    );
    return earlier && later ? pairChunks(earlier, later, declared) : null;
  });
  return { before: before.summary, after: after.summary, shared: Object.fromEntries(shared), atLinkEnds };
}

export function mergePaired(earlier: PairedSummary, later: PairedSummary): PairedSummary {
  const shared = Object.entries(earlier.shared).map(([name, own]) => {
    const merged = (part: keyof PairedMoments) => mergeMoments(own[part], later.shared[name]![part]);
    return [name, { before: merged('before'), after: merged('after'), gap: merged('gap') }];
  });
  return {
    before: mergeSummaries(earlier.before, later.before),
    after: mergeSummaries(earlier.after, later.after),
    shared: Object.fromEntries(shared),
    atLinkEnds: earlier.atLinkEnds?.map((end, at) => end && mergePaired(end, later.atLinkEnds![at]!)),
  };
}

/** A share is the mean of ones and zeros. */
function momentsIn(summary: Summary, declared: Declarations, metric: string): Moments {
  const tally = sumOf({ declared, summary }, metric);
  if ('moments' in tally) return tally.moments;
  const mean = tally.hits / (tally.count || 1);
  return { count: tally.count, mean, deviation: Math.sqrt(mean * (1 - mean)), skew: 0, min: 0, max: 1 };
}

type Sides<Each> = Record<'before' | 'after', Each>;

/** The standard error of the difference of two means, of which only some trials are paired. */
function errorOfRatios(old: Moments, now: Moments, { before, after, gap }: PairedMoments): number {
  // Squares are taken in this unit, so that they do not overflow.
  const unit = Math.max(old.deviation, now.deviation) || 1;
  const varianceOf = ({ deviation }: Moments) => (deviation / unit) ** 2;
  const together =
    (varianceOf(before) + varianceOf(after) - varianceOf(gap)) / 2 +
    ((before.mean - old.mean) / unit) * ((after.mean - now.mean) / unit);
  const variance =
    varianceOf(old) / old.count +
    varianceOf(now) / now.count -
    (2 * gap.count * together) / (old.count * now.count);
  return unit * Math.sqrt(Math.max(0, variance));
}

/** An allowance on the earlier side counts with the opposite sign, since that side is subtracted. */
const allowancesOfDifference = ({ before, after }: Sides<Allowance[]>): Allowance[] => [
  ...before.map(({ amount, doubt }) => ({ amount: -amount, doubt })),
  ...after,
];

function differenceIn(paired: PairedSummary, declared: Sides<Declarations>, metric: string): Interval {
  const [was, is] = (['before', 'after'] as const).map((side) =>
    exactFigureOf({ declared: declared[side], summary: paired[side] }, { metric, statistic: 'mean' }),
  );
  if (was && is) return exactly(is.value! - was.value!);
  const old = momentsIn(paired.before, declared.before, metric);
  const now = momentsIn(paired.after, declared.after, metric);
  const shared = paired.shared[metric]!;
  const { gap } = shared;
  const least = Math.min(old.count, now.count);
  if (least === 0) return UNKNOWN;
  const isAllPaired = gap.count === old.count && gap.count === now.count;
  const value = isAllPaired ? gap.mean : now.mean - old.mean;
  const tooFew: Interval = { ...UNKNOWN, value, doubt: 'fewValues' };
  if (least < 2) return tooFew;
  const error =
    (isAllPaired ? gap.deviation / Math.sqrt(gap.count) : errorOfRatios(old, now, shared)) *
    Math.sqrt(least / (least - 1));
  const spec = distributionOf(declared.after, metric);
  if (!spec) {
    // Adds about two changed outcomes each way (Agresti and Coull), since seeing few does not prove few.
    const reach = Z95 * Math.hypot(error, Z95 / Math.sqrt(old.count * now.count));
    return { value, low: Math.max(-1, value - reach), high: Math.min(1, value + reach) };
  }
  const isCertain = paired.before.isCertain && paired.after.isCertain;
  if ((isAllPaired ? [gap] : [old, now]).some((moments) => isTooFew(moments, { isCertain }))) return tooFew;
  const earlier = distributionOf(declared.before, metric)?.rare;
  // Rare outcomes that are the same on both sides add nothing to the difference.
  const hasSameRare = JSON.stringify(earlier) === JSON.stringify(spec.rare);
  return widenInterval(value, studentT(least - 1) * error, [
    ...(hasSameRare
      ? []
      : allowancesOfDifference({ before: allowForRare(earlier, old), after: allowForRare(spec.rare, now) })),
    ...(isAllPaired
      ? allowForTail(gap)
      : allowancesOfDifference({ before: allowForTail(old), after: allowForTail(now) })),
  ]);
}

/** Returns after minus before. It allows for metrics that only some trials record, such as a win's time. */
export const differenceOf = (
  paired: PairedSummary,
  declared: Sides<Declarations>,
  metric: string,
): Interval =>
  acrossLinks(
    differenceIn(paired, declared, metric),
    paired.atLinkEnds?.map((end) => (end ? differenceIn(end, declared, metric) : UNKNOWN)),
  );

/** Whether a difference's interval leaves out zero by more than rounding, for a figure of this `size`. */
export const isDetectable = ({ value, low, high }: Interval, size: number): boolean =>
  low !== null && high !== null && (low > 0 || high < 0) && Math.abs(value!) > Math.abs(size) * ROUNDING;
