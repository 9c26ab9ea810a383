// A distribution in bounded memory. Values that share their sign, exponent and first ten bits share a bucket,
// so a percentile is off by at most 0.1%, and is exact where the values in a bucket are all the same.
import { mergeMoments, UNKNOWN, Z95, type Interval, type Moments } from './intervals';

const SLOT_BITS = 10;
const SLOTS = 1 << SLOT_BITS;
const FIELDS = 4;

export interface Bucket {
  /** Rises with the values. */
  key: number;
  count: number;
  min: number;
  max: number;
  /** The first trial that gave `min`. */
  trial: number;
}

export interface Sketch {
  moments: Moments;
  /** In rising order. */
  buckets: Bucket[];
}

const asFloat = new Float32Array(1);
const asBits = new Int32Array(asFloat.buffer);

export class SketchBuilder {
  /** One for each sign and exponent in use, holding count, min, max and trial for each bucket. */
  private readonly pages: (Float64Array | null)[] = new Array(512).fill(null);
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
    if (first || value < page[at + 1]!) {
      page[at + 1] = value;
      page[at + 3] = trial;
    }
    if (first || value > page[at + 2]!) page[at + 2] = value;
  }

  /** Hands over all that was added, and starts again. */
  take(): Sketch {
    const buckets: Bucket[] = [];
    this.pages.forEach((page, index) => {
      for (let at = 0; page && at < page.length; at += FIELDS) {
        if (page[at] === 0) continue;
        const key = index * SLOTS + at / FIELDS;
        buckets.push({ key, count: page[at]!, min: page[at + 1]!, max: page[at + 2]!, trial: page[at + 3]! });
        page[at] = 0;
      }
    });
    const { count, origin, sum, squares } = this;
    const shift = count === 0 ? 0 : sum / count;
    this.count = this.origin = this.sum = this.squares = 0;
    return { moments: { count, mean: origin + shift, squares: Math.max(0, squares - sum * shift) }, buckets };
  }
}

/** `later` must hold the later trials. */
export function mergeSketches(earlier: Sketch, later: Sketch): Sketch {
  const buckets: Bucket[] = [];
  let next = 0;
  for (const bucket of earlier.buckets) {
    while ((later.buckets[next]?.key ?? Infinity) < bucket.key) buckets.push(later.buckets[next++]!);
    const twin = later.buckets[next]?.key === bucket.key ? later.buckets[next++]! : null;
    if (!twin) buckets.push(bucket);
    else {
      const { key, min, trial } = twin.min < bucket.min ? twin : bucket;
      buckets.push({
        key,
        count: bucket.count + twin.count,
        min,
        max: Math.max(bucket.max, twin.max),
        trial,
      });
    }
  }
  return {
    moments: mergeMoments(earlier.moments, later.moments),
    buckets: buckets.concat(later.buckets.slice(next)),
  };
}

/** The bucket of the `rank`th smallest value, from 1, and that value. */
export function atRank({ buckets }: Sketch, rank: number): { bucket: Bucket; value: number } | null {
  let before = 0;
  for (const bucket of rank >= 1 ? buckets : []) {
    if (before + bucket.count >= rank) {
      const along = bucket.count > 1 ? (rank - before - 1) / (bucket.count - 1) : 0;
      return { bucket, value: bucket.min + (bucket.max - bucket.min) * along };
    }
    before += bucket.count;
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
