// A distribution in bounded memory. Values that share their sign, exponent and first ten bits share a bucket,
// so a percentile is off by at most 0.1%, and is exact where the values in a bucket are all the same.
import { mergeMoments, UNKNOWN, Z95, type Interval, type Moments } from './intervals';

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

const asFloat = new Float32Array(1);
const asBits = new Int32Array(asFloat.buffer);

export class SketchBuilder {
  /** One for each sign and exponent in use, holding count, min, max and trial for each bucket. */
  private readonly pages: (Float64Array | null)[] = new Array(512).fill(null);
  /** The keys of the buckets in use. */
  private readonly keys: number[] = [];
  private count = 0;
  // Sums are of distances from the first value, which keeps them small and their digits significant.
  private origin = 0;
  private sum = 0;
  private squares = 0;

  /** To the moments alone. */
  tally(value: number, trial: number): void {
    if (!Number.isFinite(value)) throw new Error(`Trial ${trial} recorded ${value}, which is not a number.`);
    if (this.count++ === 0) this.origin = value;
    const distance = value - this.origin;
    this.sum += distance;
    this.squares += distance * distance;
  }

  add(value: number, trial: number): void {
    this.tally(value, trial);
    asFloat[0] = value + 0;
    const bits = asBits[0]!;
    const key = (bits ^ ((bits >> 31) | 0x80000000)) >>> (23 - SLOT_BITS);
    const page = (this.pages[key >> SLOT_BITS] ??= new Float64Array(SLOTS * FIELDS));
    const at = (key & (SLOTS - 1)) * FIELDS;
    const first = page[at]!++ === 0;
    if (first) this.keys.push(key);
    if (first || value < page[at + 1]!) {
      page[at + 1] = value;
      page[at + 3] = trial;
    }
    if (first || value > page[at + 2]!) page[at + 2] = value;
  }

  /** Hands over all that was added, and starts again. */
  take(): Sketch {
    const packed: number[] = [];
    for (const key of Int32Array.from(this.keys.splice(0)).sort()) {
      const page = this.pages[key >> SLOT_BITS]!;
      const at = (key & (SLOTS - 1)) * FIELDS;
      packed.push(key, page[at]!, page[at + 1]!, page[at + 2]!, page[at + 3]!);
      page[at] = 0;
    }
    const { count, origin, sum, squares } = this;
    const shift = count === 0 ? 0 : sum / count;
    this.count = this.origin = this.sum = this.squares = 0;
    return { moments: { count, mean: origin + shift, squares: Math.max(0, squares - sum * shift) }, packed };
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
  return {
    value: valueAt(Math.max(1, Math.ceil(count * share - 1e-9))),
    low: valueAt(Math.floor(count * share - reach)),
    high: valueAt(Math.ceil(count * share + reach) + 1),
  };
}
