// Turns a point of the search into cell values, and keeps every sum that a rule fixes as it is.
import { sortedBy } from '../base/lists';
import { roundTo, tidy } from '../tables/numbers';
import type { Point } from '../tuning/problem';
import { sum } from '../tuning/vectors';
import type { KeptSum } from './find-sums';
import { decimalsOf, linesAt, linesOf, textWith, valueAt, type Knob } from './knobs';
import type { Limit } from './results';

export interface KnobsAndSums {
  knobs: Knob[];
  sums: KeptSum[];
}

/** How much room a constraint, a rule or a bound has left. A negative slack means that it is broken. */
export interface Slack {
  limit: Limit;
  slack: number;
}

/** The knobs that the search turns. The others follow from them. */
export const freeKnobs = ({ knobs, sums }: KnobsAndSums): Knob[] =>
  knobs.filter((_, at) => !sums.some(({ follower }) => follower === at));

/** Shares out a whole number by the largest remainders, so that the shares add up to it exactly. */
function shareOut(count: number, weights: number[]): number[] {
  const total = sum(weights);
  const exact = weights.map((weight) => Math.abs(count) * (total > 0 ? weight / total : 1 / weights.length));
  const shares = exact.map((share) => Math.floor(tidy(share)));
  const neediest = sortedBy([...shares.keys()], (at) => shares[at]! - exact[at]!);
  for (const at of neediest.slice(0, Math.abs(count) - sum(shares))) shares[at]!++;
  return shares.map((share) => share * Math.sign(count));
}

/** `point` has a value for each free knob, and `settings` one for every knob. */
export function keepSums(tunable: KnobsAndSums, point: Point) {
  const { knobs, sums } = tunable;
  const free = freeKnobs(tunable);
  const settings = knobs.map((knob) => point[free.indexOf(knob)] ?? knob.start);
  const lines = linesAt(free, point);
  const slacks: Slack[] = [];
  for (const { rule, turned, givers, follower, isWhole, decimals } of sums) {
    if (givers.length === 0) continue;
    const moved = turned.map(({ knob, value }) => valueAt(knobs[knob]!, value, settings[knob]!));
    const unit = isWhole
      ? 1
      : Number(`1e-${moved.map(decimalsOf).reduce((a, b) => Math.max(a, b), decimals)}`);
    const owed = Math.round((sum(turned.map(({ value }) => value)) - sum(moved)) / unit);
    const had = givers.map(({ value }) => value);
    const values = shareOut(owed, had.map(Math.abs)).map((share, at) =>
      roundTo(had[at]! + share * unit, unit),
    );
    lines.push(...givers.flatMap((part, at) => linesOf(part, textWith(part, values[at]!))));
    const left = tidy(sum(values));
    if (follower === undefined) {
      // Weights that were not negative must not become so.
      slacks.push({ limit: { rule }, slack: sum(had) < 0 ? NaN : left });
      continue;
    }
    const { address, min, max, rounding } = knobs[follower]!;
    const setting = (settings[follower] = rounding === undefined ? left : left / sum(had));
    slacks.push(
      { limit: { address, side: 'min', bound: min }, slack: setting - min },
      { limit: { address, side: 'max', bound: max }, slack: max - setting },
    );
  }
  return { settings, lines, slacks };
}
