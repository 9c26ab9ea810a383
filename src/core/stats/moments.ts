// The moments that a mean's interval needs. They are kept scaled, so that huge values do not overflow.

export interface Moments {
  count: number;
  mean: number;
  /** The root of the mean squared distance from the mean. */
  deviation: number;
  /** The mean cubed distance, in deviations. It is large where a few values lie far above the rest. */
  skew: number;
  min: number;
  max: number;
}

/** Gives deviation and skew from the sums of squared and cubed distances from the mean, measured in `unit`. */
function shapeOf(count: number, squares: number, cubes: number, unit: number) {
  const deviation = squares > 0 ? Math.sqrt(squares / count) : 0;
  return { deviation: deviation * unit, skew: deviation > 0 ? cubes / count / deviation ** 3 : 0 };
}

/** Distances are kept within this factor of 1, which leaves room for their cubes. */
const ROOM = 2 ** 100;

export class MomentsBuilder {
  private count = 0;
  private min = 0;
  private max = 0;
  // Sums are of distances from the first value, which keeps them small and their digits significant.
  private origin = 0;
  private scale = 1;
  private sum = 0;
  private squares = 0;
  private cubes = 0;

  add(value: number): void {
    if (this.count++ === 0) this.origin = this.min = this.max = value;
    else if (value < this.min || value > this.max) this.widen(value);
    const distance = value * this.scale - this.origin * this.scale;
    this.sum += distance;
    this.squares += distance * distance;
    this.cubes += distance * distance * distance;
  }

  private widen(value: number): void {
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
    const range = Math.min(this.max - this.min, Number.MAX_VALUE);
    if (range * this.scale < ROOM && range * this.scale > 1 / ROOM) return;
    // The scale is a power of two, because multiplying by one loses no digits.
    const scale = 2 ** Math.min(1000, Math.max(-1000, -Math.round(Math.log2(range))));
    const factor = scale / this.scale;
    this.scale = scale;
    this.sum *= factor;
    this.squares = this.squares * factor * factor;
    this.cubes = this.cubes * factor * factor * factor;
  }

  /** Returns the moments of all that was added, and empties the builder. */
  take(): Moments {
    const { count, min, max, origin, scale, sum, squares, cubes } = this;
    this.count = this.min = this.max = this.origin = this.sum = this.squares = this.cubes = 0;
    this.scale = 1;
    const shift = count === 0 ? 0 : sum / count;
    const centred = cubes - 3 * shift * squares + 2 * shift * shift * sum;
    const mean = (origin * scale + shift) / scale;
    return { count, mean, ...shapeOf(count, squares - sum * shift, centred, 1 / scale), min, max };
  }
}

/** Merges by Chan's formula, and Pébay's for the cubes. Adding up raw sums would lose digits. */
export function mergeMoments(a: Moments, b: Moments): Moments {
  if (a.count === 0 || b.count === 0) return a.count === 0 ? b : a;
  const count = a.count + b.count;
  // The means are halved first, because the gap between two large doubles could overflow.
  const half = b.mean / 2 - a.mean / 2;
  const unit = Math.max(a.deviation, b.deviation, Math.abs(half)) || 1;
  const [gap, ofA, ofB] = [2 * (half / unit), a.deviation / unit, b.deviation / unit];
  const weight = (a.count * b.count) / count;
  const squares = a.count * ofA ** 2 + b.count * ofB ** 2 + weight * gap ** 2;
  const cubes =
    a.count * a.skew * ofA ** 3 +
    b.count * b.skew * ofB ** 3 +
    weight * gap * ((gap ** 2 * (a.count - b.count)) / count + 3 * (ofB ** 2 - ofA ** 2));
  return {
    count,
    mean: 2 * (a.mean / 2 + half * (b.count / count)),
    ...shapeOf(count, squares, cubes, unit),
    min: Math.min(a.min, b.min),
    max: Math.max(a.max, b.max),
  };
}
