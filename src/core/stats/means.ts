// A mean's interval. Student's holds only for a sample that has met all that matters, so it is widened where one may not have.
import { RARE, type RareOutcome } from '../../sdk';
import { studentT, UNKNOWN, Z95, type Doubt, type Interval } from './intervals';
import type { Moments } from './moments';

/** Fewer values than this may all be alike by chance. */
export const FEWEST_ALIKE = 30;
/** Below this many values, even an ordinary skew makes Student's interval too short on one side. */
const FEW = 100;
/** An exponential sample has a skew of 2, and seldom reaches this. One with a heavy tail seldom stays below it, though a small one shows less. */
const heavySkew = (count: number) => (count < 500 ? 3.5 : 4);
/** A skew below this share of the root of the count has been averaged out. */
const HARMLESS_SKEW = 0.1;
/** What a heavy tail has yet to show is taken to be this many times as far out as all that it has shown. */
const BEYOND_SEEN = 4;
/** An outcome within this many deviations is no larger than what the sample has met. */
const ORDINARY_DEVIATIONS = 4;
/** Widening by less than this share of an interval is not worth a word. */
const NOTICEABLE = 0.1;

/** How far a mean may lie beyond Student's interval on one side, and why. */
export interface Allowance {
  /** Negative for the lower side. */
  amount: number;
  doubt: Doubt;
}

/** A sample is seldom short of more than z² outcomes beyond what its own spread allows for. They are taken to be the largest. */
export function allowForRare(
  rare: readonly RareOutcome[] = [],
  { count, deviation, min, max }: Moments,
  z = Z95,
): Allowance[] {
  // One that may be common has not been met if no value is as large as it is.
  const open = rare
    .filter(({ size, chance = 1 }) => chance < RARE || Math.abs(size) > Math.max(-min, max))
    .filter(({ size }) => Math.abs(size) > ORDINARY_DEVIATIONS * deviation)
    .sort((a, b) => Math.abs(b.size) - Math.abs(a.size));
  return [-1, 1].map((side) => {
    let [amount, unseen] = [0, (z * z) / count];
    for (const { size, chance = 1 } of open.filter(({ size }) => size * side > 0)) {
      amount += size * Math.min(chance, unseen);
      unseen = Math.max(0, unseen - chance);
    }
    return { amount, doubt: 'rareOutcomes' };
  });
}

/** A tail that shows in the sample counts as a rare outcome whose chance is not known. */
export function allowForTail({ count, mean, deviation, skew, min, max }: Moments, z = Z95): Allowance[] {
  const unseen = (z * z) / count;
  if (Math.abs(skew) > Math.max(heavySkew(count), HARMLESS_SKEW * Math.sqrt(count)))
    return [{ amount: unseen * BEYOND_SEEN * ((skew > 0 ? max : min) - mean), doubt: 'heavyTail' }];
  return count < FEW && Math.abs(skew) > 1 ? [{ amount: unseen * skew * deviation, doubt: 'fewValues' }] : [];
}

/** `value` give or take `reach`, and on each side the largest allowance beyond that. */
export function widenInterval(value: number, reach: number, allowances: readonly Allowance[]): Interval {
  const amounts = allowances.map(({ amount }) => amount);
  const [low = null, high = null] = [
    value - reach + Math.min(0, ...amounts),
    value + reach + Math.max(0, ...amounts),
  ].map((bound) => (Number.isFinite(bound) ? bound : null));
  const doubt = allowances.find(({ amount }) => Math.abs(amount) > reach * NOTICEABLE)?.doubt;
  return { value, low, high, ...(doubt && { doubt }) };
}

export interface Source {
  rare?: readonly RareOutcome[];
  /** No chance went into the values, so a few that are alike do say that all are. */
  isCertain?: boolean;
}

export const isTooFew = ({ count, min, max }: Moments, { isCertain }: Source): boolean =>
  count < 2 || (count < FEWEST_ALIKE && min === max && !isCertain);

export function meanInterval(moments: Moments, z = Z95, source: Source = {}): Interval {
  const { count, mean, deviation } = moments;
  if (count === 0) return UNKNOWN;
  if (isTooFew(moments, source)) return { ...UNKNOWN, value: mean, doubt: 'fewValues' };
  return widenInterval(mean, studentT(count - 1, z) * (deviation / Math.sqrt(count - 1)), [
    ...allowForRare(source.rare, moments, z),
    ...allowForTail(moments, z),
  ]);
}

/** For paired differences of a share. About two more flips each way, after Agresti and Coull, so that seeing none proves nothing. */
export function liftInterval({ count, mean, deviation }: Moments, z = Z95): Interval {
  if (count === 0) return UNKNOWN;
  const reach = (z * Math.sqrt(count * deviation ** 2 + z * z)) / count;
  return { value: mean, low: Math.max(-1, mean - reach), high: Math.min(1, mean + reach) };
}

/** An outcome with this chance or less is absent from at least one in twenty samples of this size. */
export const missableChance = (count: number): number => -Math.expm1(Math.log(0.05) / count);
