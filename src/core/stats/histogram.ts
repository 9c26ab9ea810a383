import { bucketsOf, type Bucket, type Sketch } from './sketch';

const MAX_BARS = 40;
const NARROWEST = 1e-300;

export interface Bar {
  from: number;
  to: number;
  /** The bar's share of the trials that recorded a value. */
  share: number;
  /** One trial whose value lies in the bar, for replaying. */
  trial: number | null;
}

export interface Histogram {
  /** Whether each bar is centred on a single value, such as whole hits times a cooldown. */
  discrete: boolean;
  bars: Bar[];
}

/** The smallest of 1, 2 and 5 times a power of ten that is at least `rough`. */
export function niceStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough * (1 - 1e-9)) ?? 10);
}

const tidy = (value: number) => Number(value.toPrecision(12));

/** Returns the values' spacing if they lie on a short, even grid. Bars of another width would show gaps. */
function gridStep(buckets: Bucket[]): number | null {
  if (buckets.length > MAX_BARS || buckets.some(({ min, max }) => tidy(min) !== tidy(max))) return null;
  if (buckets.length === 1) return 1;
  const step = Math.min(...buckets.slice(1).map(({ min }, index) => min - buckets[index]!.min));
  const places = buckets.map(({ min }) => (min - buckets[0]!.min) / step);
  return places.every((place) => place < MAX_BARS && Math.abs(place - Math.round(place)) < 1e-6)
    ? step
    : null;
}

export function histogram(sketch: Sketch): Histogram {
  const buckets = bucketsOf(sketch);
  if (buckets.length === 0) return { discrete: false, bars: [] };
  const [least, most] = [buckets[0]!.min, buckets.at(-1)!.max];
  const grid = gridStep(buckets);
  // Bars narrower than a bucket would claim a precision that the sketch does not have.
  const finest = Math.max(...buckets.map(({ min, max }) => max - min));
  const width = grid ?? niceStep(Math.max(most / MAX_BARS - least / MAX_BARS, finest, NARROWEST));
  // Edges are counted in bar widths, because an edge near the largest double could overflow.
  const first = grid ? -0.5 : Math.floor(least / width);
  const origin = grid ? least : 0;
  const barOf = (value: number) => Math.floor((value - origin) / width - first + 1e-9);
  const edgeOf = (index: number) => tidy(origin + (first + index) * width);
  const bars = Array.from({ length: barOf(most) + 1 }, (_, index): Bar => ({
    from: edgeOf(index),
    to: edgeOf(index + 1),
    share: 0,
    trial: null,
  }));
  for (const { min, count, trial } of buckets) {
    const bar = bars[barOf(min)]!;
    bar.share += count / sketch.moments.count;
    bar.trial ??= trial;
  }
  return { discrete: grid !== null, bars };
}
