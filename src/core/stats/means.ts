// Intervals for means. Student's interval is widened where the sample may have missed a large, rare outcome.
import { RARE, type RareOutcome } from '../../sdk';
import { studentT, UNKNOWN, Z95, type Doubt, type Interval } from './intervals';
import type { Moments } from './moments';

/** Fewer values than this may all be alike by chance. */
export const FEWEST_ALIKE = 30;
/** Below this many values, even an ordinary skew makes Student's interval too short on one side. */
const FEW = 100;
/** A tail is heavy above this skew, which exponential samples (2) seldom reach. Small samples show less. */
const heavySkew = (count: number) => (count < 500 ? 3.5 : 4);
/** A skew below this share of the count's square root is averaged out, and does no harm. */
const HARMLESS_SKEW = 0.1;
/** The unseen part of a heavy tail is assumed to lie this many times as far out as the furthest value seen. */
const BEYOND_SEEN = 4;
/** An outcome within this many deviations is no larger than what the sample has met. */
const ORDINARY_DEVIATIONS = 4;
/** An interval that is widened by less than this share is given no reason for doubt. */
const NOTICEABLE = 0.1;

/** How far a mean may lie beyond Student's interval on one side, and why. */
export interface Allowance {
  /** A negative amount widens the lower side, and a positive one the upper. */
  amount: number;
  doubt: Doubt;
}

/** Allows for z² rare outcomes that the sample may have missed, and assumes that they are the largest. */
export function allowForRare(
  rare: readonly RareOutcome[] = [],
  { count, deviation, min, max }: Moments,
  z = Z95,
): Allowance[] {
  // An outcome counts if it is rare, or if it may be common but no value as large has been seen.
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

/** Returns `value` give or take `reach`, widened on each side by the largest allowance for that side. */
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
  /** Whether no random number went into the values, so that a few equal ones prove that all are equal. */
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

/** For paired differences of a share. It adds about two changed outcomes each way (Agresti and Coull). */
export function liftInterval({ count, mean, deviation }: Moments, z = Z95): Interval {
  if (count === 0) return UNKNOWN;
  const reach = (z * Math.sqrt(count * deviation ** 2 + z * z)) / count;
  return { value: mean, low: Math.max(-1, mean - reach), high: Math.min(1, mean + reach) };
}

/** An outcome with this chance or less is absent from at least one in twenty samples of this size. */
export const missableChance = (count: number): number => -Math.expm1(Math.log(0.05) / count);
