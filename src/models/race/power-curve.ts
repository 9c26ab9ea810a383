// Looks up `share ** exponent` in a table, because computing it on every tick would be a third of a race's work.

const STEPS = 512;
/** The first steps are computed exactly, because a small exponent bends too sharply there to interpolate. */
const EXACT_STEPS = 8;

export class PowerCurve {
  private readonly exponent: number = NaN;
  private readonly values: Float64Array;

  constructor(exponent: number) {
    this.exponent = exponent;
    this.values = new Float64Array(STEPS + 2);
    for (let step = 0; step < this.values.length; step++) this.values[step] = (step / STEPS) ** exponent;
  }

  /** For a share from 0 to 1. */
  at(share: number): number {
    const position = share * STEPS;
    const step = position | 0;
    if (step < EXACT_STEPS) return share ** this.exponent;
    const below = this.values[step]!;
    return below + (this.values[step + 1]! - below) * (position - step);
  }
}

export function powerCurves(): (exponent: number) => PowerCurve {
  const made = new Map<number, PowerCurve>();
  return (exponent) => made.get(exponent) ?? made.set(exponent, new PowerCurve(exponent)).get(exponent)!;
}
