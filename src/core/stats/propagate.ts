// Works out a formula's interval from the intervals of the figures that it reads.
import { UNKNOWN, type Interval } from './intervals';

/** With up to this many figures, every combination of their intervals' ends is tried. */
const MOST_FOR_CORNERS = 10;
const HALVINGS = 30;
/** An extreme this many times further out than any corner is a pole, as when a divisor may be zero. */
const POLE = 1e6;

type Evaluate = (values: number[]) => number | null;
type Box = (readonly [low: number, high: number])[];

const cornersOf = (box: Box): number[][] =>
  box.length > MOST_FOR_CORNERS
    ? [box.map(([low]) => low), box.map(([, high]) => high)]
    : box.reduce<number[][]>(
        (corners, ends) => ends.flatMap((end) => corners.map((at) => [...at, end])),
        [[]],
      );

/** Goes uphill in ever smaller steps, since `abs(a - b)` and the like have an extreme inside the box. */
function climb(height: (values: number[]) => number, box: Box, start: number[]): number {
  let [point, best] = [start, height(start)];
  for (let halving = 0; halving < HALVINGS; halving++)
    for (const [at, [low, high]] of box.entries())
      for (const step of [low - high, high - low]) {
        const next = point.with(at, Math.min(high, Math.max(low, point[at]! + step / 2 ** halving)));
        const reached = height(next);
        if (reached > best) [point, best] = [next, reached];
      }
  return best;
}

/**
 * The range of a formula while each figure stays in its interval. Scenarios share their seeds, so their errors may go
 * together in any way, and this holds for all of those.
 */
export function propagate(evaluate: Evaluate, figures: readonly Interval[]): Interval {
  const centre = figures.map(({ value }) => value!);
  const value = figures.some((figure) => figure.value === null) ? null : evaluate(centre);
  if (value === null) return UNKNOWN;
  if (figures.some(({ low, high }) => low === null || high === null)) return { ...UNKNOWN, value };
  const box = figures.map(({ low, high }) => [low!, high!] as const);
  const corners = cornersOf(box);
  const size = Math.max(Math.abs(value), ...corners.map((corner) => Math.abs(evaluate(corner) ?? 0)));
  const [low = null, high = null] = [-1, 1].map((sign) => {
    // Where the formula has no value, it may be anything.
    const height = (values: number[]) => sign * (evaluate(values) ?? sign * Infinity);
    const highest = corners.reduce((best, corner) => (height(corner) > height(best) ? corner : best));
    const extreme = Math.max(climb(height, box, centre), climb(height, box, highest));
    return Math.abs(extreme) > (size || 1) * POLE ? null : sign * extreme;
  });
  return { value, low, high };
}
