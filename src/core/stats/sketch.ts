// A distribution in bounded memory. Values that share their sign, exponent and first ten bits share a bucket,
// so a percentile is off by at most 0.1%, and is exact where the values in a bucket are all the same.
import { UNKNOWN, Z95, type Interval } from './intervals';
import { mergeMoments, MomentsBuilder, type Moments } from './moments';

/** Is thrown when a trial records infinity or NaN. */
export class NotFinite extends Error {}

const SLOT_BITS = 10;
const SLOTS = 1 << SLOT_BITS;
const FIELDS = 4;
const [KEY, COUNT, MIN, MAX, TRIAL, PACKED] = [0, 1, 2, 3, 4, 5];

export interface Bucket {
  count: number;
  min: number;
  max: number;
  /** The first trial that gave `min`. */
  trial: number;
}

export interface Sketch {
  moments: Moments;
  /**
   * Each bucket's key, count, min, max and trial, in rising order. Every chunk sends its sketches to another process,
   * and one list of numbers travels several times as fast as objects do.
   */
  packed: number[];
}

const bucketAt = (packed: readonly number[], at: number): Bucket => ({
  count: packed[at + COUNT]!,
  min: packed[at + MIN]!,
  max: packed[at + MAX]!,
  trial: packed[at + TRIAL]!,
});

export const bucketsOf = ({ packed }: Sketch): Bucket[] =>
  Array.from({ length: packed.length / PACKED }, (_, index) => bucketAt(packed, index * PACKED));

const asDouble = new Float64Array(1);
const asWords = new Int32Array(asDouble.buffer);
/** Which of the two words has the sign and the exponent. */
const HIGH = new Int32Array(Float64Array.of(1).buffer).findIndex((word) => word !== 0);
/** Subnormal doubles, those nearest to zero, are scaled up by this many bits so that they get buckets too. */
const SUBNORMAL_BITS = 64;
const PAGES_PER_SIGN = 2048 + SUBNORMAL_BITS;
/** Values are multiplied by this, so that 2.9999999999999996 falls into the bucket of 3. */
const NUDGE = 1 + 2 ** -25;

/** Returns the key of a value's bucket. A greater value never has a smaller key. */
function keyOf(value: number): number {
  const size = Math.abs(value) * NUDGE;
  const isTiny = size < 2 ** -1022;
  asDouble[0] = isTiny ? size * 2 ** SUBNORMAL_BITS : size;
  const step = (asWords[HIGH]! >> (20 - SLOT_BITS)) + (isTiny ? 0 : SUBNORMAL_BITS * SLOTS);
  return PAGES_PER_SIGN * SLOTS + (value < 0 ? -1 - step : step);
}

export class SketchBuilder {
  /** There is a page for each sign and exponent in use. It holds each bucket's count, min, max and trial. */
  private pages: (Float64Array | null)[] | null = null;
  /** The keys of the buckets in use. */
  private readonly keys: number[] = [];
  private readonly moments = new MomentsBuilder();

  /** Adds a value to the moments but to no bucket, for a metric that has no percentiles. */
  tally(value: number, trial: number): void {
    if (!Number.isFinite(value))
      throw new NotFinite(`Trial ${trial} recorded ${value}, which is not a number.`);
    this.moments.add(value);
  }

  add(value: number, trial: number): void {
    this.tally(value, trial);
    const key = keyOf(value);
    const pages = (this.pages ??= new Array(2 * PAGES_PER_SIGN).fill(null));
    const page = (pages[key >> SLOT_BITS] ??= new Float64Array(SLOTS * FIELDS));
    const at = (key & (SLOTS - 1)) * FIELDS;
    const first = page[at]!++ === 0;
    if (first) this.keys.push(key);
    if (first || value < page[at + 1]!) {
      page[at + 1] = value;
      page[at + 3] = trial;
    }
    if (first || value > page[at + 2]!) page[at + 2] = value;
  }

  /** Returns the sketch of all that was added, and empties the builder. */
  take(): Sketch {
    const packed: number[] = [];
    for (const key of Int32Array.from(this.keys.splice(0)).sort()) {
      const page = this.pages![key >> SLOT_BITS]!;
      const at = (key & (SLOTS - 1)) * FIELDS;
      packed.push(key, page[at]!, page[at + 1]!, page[at + 2]!, page[at + 3]!);
      page[at] = 0;
    }
    return { moments: this.moments.take(), packed };
  }
}

/** `later` must hold the later trials. */
export function mergeSketches(earlier: Sketch, later: Sketch): Sketch {
  const [old, added, packed] = [earlier.packed, later.packed, [] as number[]];
  for (let at = 0, next = 0; at < old.length || next < added.length;) {
    const order = at === old.length ? 1 : next === added.length ? -1 : old[at + KEY]! - added[next + KEY]!;
    const isAddedLower = order > 0 || (order === 0 && added[next + MIN]! < old[at + MIN]!);
    const [lower, from] = isAddedLower ? [added, next] : [old, at];
    packed.push(
      lower[from + KEY]!,
      order === 0 ? old[at + COUNT]! + added[next + COUNT]! : lower[from + COUNT]!,
      lower[from + MIN]!,
      order === 0 ? Math.max(old[at + MAX]!, added[next + MAX]!) : lower[from + MAX]!,
      lower[from + TRIAL]!,
    );
    if (order <= 0) at += PACKED;
    if (order >= 0) next += PACKED;
  }
  return { moments: mergeMoments(earlier.moments, later.moments), packed };
}

/** The bucket of the `rank`th smallest value, from 1, and that value. */
export function atRank({ packed }: Sketch, rank: number): { bucket: Bucket; value: number } | null {
  for (let at = 0, before = 0; rank >= 1 && at < packed.length; before += packed[at + COUNT]!, at += PACKED) {
    if (before + packed[at + COUNT]! < rank) continue;
    const bucket = bucketAt(packed, at);
    const along = bucket.count > 1 ? (rank - before - 1) / (bucket.count - 1) : 0;
    return { bucket, value: bucket.min + (bucket.max - bucket.min) * along };
  }
  return null;
}

/** The smallest value that `share` of the trials do not exceed, bounded by order statistics. */
export function percentileInterval(sketch: Sketch, share: number, z = Z95): Interval {
  const { count } = sketch.moments;
  if (count === 0) return UNKNOWN;
  const valueAt = (rank: number) => atRank(sketch, rank)?.value ?? null;
  // The number of trials below the true percentile is binomial.
  const reach = z * Math.sqrt(count * share * (1 - share));
  const [low, high] = [
    valueAt(Math.floor(count * share - reach)),
    valueAt(Math.ceil(count * share + reach) + 1),
  ];
  return {
    value: valueAt(Math.max(1, Math.ceil(count * share - 1e-9))),
    low,
    high,
    ...((low === null || high === null) && { doubt: 'fewValues' }),
  };
}
