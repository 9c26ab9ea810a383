/** A figure with its 95% interval. A bound is null where there are too few trials to give one. */
export interface Interval {
  value: number | null;
  low: number | null;
  high: number | null;
}

export const UNKNOWN: Interval = { value: null, low: null, high: null };
export const Z95 = 1.959963984540054;

/** Wilson's interval, which still gives "0 in n" an upper bound: a rare event is never called impossible. */
export function shareInterval(hits: number, count: number, z = Z95): Interval {
  if (count === 0) return UNKNOWN;
  const share = hits / count;
  const pull = (z * z) / count;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = (z * Math.sqrt((share * (1 - share) + pull / 4) / count)) / (1 + pull);
  return { value: share, low: hits === 0 ? 0 : centre - reach, high: hits === count ? 1 : centre + reach };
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

const T95 = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706];

/** Student's t for the normal's `z`, with `n` degrees of freedom. At 95%, Fisher's expansion is within 0.1% past the table. */
export function studentT(n: number, z = Z95): number {
  if (z === Z95 && n <= T95.length) return T95[n - 1]!;
  // The expansion is far too small here, where there are closed forms.
  if (n === 1) return Math.tan((Math.PI / 2) * coverageOf(z));
  if (n === 2) return Math.sqrt(2 / (coverageOf(z) ** -2 - 1));
  return (
    z +
    (z ** 3 + z) / (4 * n) +
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * n ** 2) +
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / (384 * n ** 3)
  );
}

/** `a` less `b`, for figures from independent samples: Newcombe's square-and-add, which keeps a Wilson interval's skew. */
export function gapInterval(a: Interval, b: Interval): Interval {
  if (a.value === null || b.value === null) return UNKNOWN;
  const value = a.value - b.value;
  if (a.low === null || a.high === null || b.low === null || b.high === null) return { ...UNKNOWN, value };
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

export interface Moments {
  count: number;
  mean: number;
  /** The sum of squared distances from the mean. */
  squares: number;
}

/** Chan's update, which loses no digits where raw sums of squares would. */
export function mergeMoments(a: Moments, b: Moments): Moments {
  if (a.count === 0 || b.count === 0) return a.count === 0 ? b : a;
  const count = a.count + b.count;
  const gap = b.mean - a.mean;
  return {
    count,
    mean: a.mean + (gap * b.count) / count,
    squares: a.squares + b.squares + (gap * gap * a.count * b.count) / count,
  };
}

export function meanInterval({ count, mean, squares }: Moments, z = Z95): Interval {
  if (count < 2) return count === 0 ? UNKNOWN : { ...UNKNOWN, value: mean };
  const reach = studentT(count - 1, z) * Math.sqrt(squares / (count - 1) / count);
  return { value: mean, low: mean - reach, high: mean + reach };
}

/** For paired differences of a share. About two more flips each way, after Agresti and Coull, so that seeing none proves nothing. */
export function liftInterval({ count, mean, squares }: Moments, z = Z95): Interval {
  if (count === 0) return UNKNOWN;
  const reach = (z * Math.sqrt(squares + z * z)) / count;
  return { value: mean, low: Math.max(-1, mean - reach), high: Math.min(1, mean + reach) };
}
