import tQuantile from '@stdlib/stats-base-dists-t-quantile';

/** Why an interval is missing, or wider than chance alone would make it. */
export type Doubt = 'fewValues' | 'rareOutcomes' | 'heavyTail' | 'linkedFigures';

/** A figure with its 95% interval. A bound is null where there are too few trials to give one. */
export interface Interval {
  value: number | null;
  low: number | null;
  high: number | null;
  /** Whether the figure is known without sampling. Both bounds then equal the value. */
  isExact?: boolean;
  doubt?: Doubt;
}

export const UNKNOWN: Interval = { value: null, low: null, high: null };
export const Z95 = 1.959963984540054;
/** A difference below this share of a figure's size is only floating-point rounding. */
export const ROUNDING = 1e-12;

export const exactly = (value: number): Interval => ({ value, low: value, high: value, isExact: true });

/** Widens a figure's interval to cover the intervals that it has at the ends of its links. */
export function acrossLinks(figure: Interval, atEnds: readonly Interval[] = []): Interval {
  const { value, low: ownLow, high: ownHigh, doubt: ownDoubt } = figure;
  const isSame = (other: Interval) => other.low === ownLow && other.high === ownHigh;
  if (value === null || atEnds.every(isSame)) return figure;
  const furthest = (side: 'low' | 'high', pick: typeof Math.min) => {
    const bounds = [figure, ...atEnds].map((each) => each[side]);
    return bounds.includes(null) ? null : pick(...(bounds as number[]));
  };
  const [low, high] = [furthest('low', Math.min), furthest('high', Math.max)];
  const widthOf = (from: number | null, to: number | null) => (to ?? Infinity) - (from ?? -Infinity);
  const doubt = widthOf(low, high) > 1.5 * widthOf(ownLow, ownHigh) ? 'linkedFigures' : ownDoubt;
  return { value, low, high, ...(doubt && { doubt }) };
}

const FACTORIALS = [1, 1, 2, 6];

/** A Poisson lower bound on the expected hits. It is used for up to three, where Wilson's is too tight. */
const leastExpectedHits = (hits: number, z: number) =>
  hits < FACTORIALS.length ? (FACTORIALS[hits]! * (1 - coverageOf(z))) ** (1 / hits) : Infinity;

/** Wilson's interval, which still gives "0 in n" an upper bound: a rare event is never called impossible. */
export function shareInterval(hits: number, count: number, z = Z95): Interval {
  if (count === 0) return UNKNOWN;
  const share = hits / count;
  const pull = (z * z) / count;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = (z * Math.sqrt((share * (1 - share) + pull / 4) / count)) / (1 + pull);
  return {
    value: share,
    low: hits === 0 ? 0 : Math.min(centre - reach, leastExpectedHits(hits, z) / count),
    high: hits === count ? 1 : Math.max(centre + reach, 1 - leastExpectedHits(count - hits, z) / count),
  };
}

/** The share of a normal distribution that lies within `z` deviations of its middle, by Marsaglia's series. */
function coverageOf(z: number): number {
  let sum = 0;
  for (let [term, odd] = [z, 3]; sum + term !== sum; term *= (z * z) / odd, odd += 2) sum += term;
  return sum * Math.sqrt(2 / Math.PI) * Math.exp((-z * z) / 2);
}

/** Bonferroni's `z`: this many intervals share the 5%, and so hold together at least 95% of the time. */
export function zForAll(intervals: number): number {
  if (intervals === 1) return Z95;
  let [low, high] = [Z95, 8];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (coverageOf(middle) < 1 - 0.05 / intervals) low = middle;
    else high = middle;
  }
  return high;
}

/** Student's t with `n` degrees of freedom, for an interval that covers as much as `z` does of a normal distribution. */
export const studentT = (n: number, z = Z95): number => tQuantile((1 + coverageOf(z)) / 2, n);

/** Returns `a` minus `b` for independent samples, by Newcombe's method, which keeps the intervals' skew. */
export function gapInterval(a: Interval, b: Interval): Interval {
  if (a.value === null || b.value === null) return UNKNOWN;
  const value = a.value - b.value;
  if (a.isExact && b.isExact) return exactly(value);
  const doubt = a.doubt ?? b.doubt;
  if (a.low === null || a.high === null || b.low === null || b.high === null)
    return { ...UNKNOWN, value, doubt };
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
    doubt,
  };
}
