// Works out the band that a figure must lie in, from a target's goal or bounds and its tolerance.
import { refuse } from '../base/problems';
import { parseAmount } from '../project/knob-address';
import type { SavedTarget, Target } from '../project/settings';
import { tidy } from '../tables/numbers';

export type Wanted = Pick<SavedTarget, 'min' | 'max' | 'goal' | 'tolerance'>;
export type Band = Pick<Target, 'min' | 'max'>;

/** With no tolerance, a goal is met by a figure that has the same first six digits, and the same three decimals. */
const usualTolerance = (goal: number) => Math.min(Math.abs(goal) / 2e6, 0.0005) || 1e-9;

/** `read` turns an amount or a formula into a number. A tolerance such as `5%` is a share of the goal or the bound. */
export function bandOf({ min, max, goal, tolerance }: Wanted, read: (text: string) => number): Band {
  const numberOf = (bound: SavedTarget['min']) => (typeof bound === 'string' ? read(bound) : bound);
  const aim = numberOf(goal ?? null);
  const slackAt = (bound: number) => {
    if (tolerance === undefined) return aim === null ? 0 : usualTolerance(bound);
    const amount = parseAmount(tolerance) ?? -1;
    if (amount < 0) refuse('badTolerance', { text: tolerance });
    return /[%％]$/.test(tolerance) ? Math.abs(bound) * amount : read(tolerance);
  };
  const widen = (bound: number | null, sign: number) =>
    bound === null || slackAt(bound) === 0 ? bound : tidy(bound + sign * slackAt(bound));
  return { min: widen(aim ?? numberOf(min), -1), max: widen(aim ?? numberOf(max), 1) };
}

/** The middle of a band that was made from a goal. */
export const goalIn = ({ min, max }: Band): number => Number(((min! + max!) / 2).toPrecision(14));

/** Reads `GOAL` or `MIN:MAX`, where each is an amount or a formula, and either bound may be empty. */
export function parseWanted(text: string): Omit<Wanted, 'tolerance'> {
  // A colon inside quotes or brackets belongs to a formula.
  const masked = text.replace(/"[^"]*"|\[[^\]]*\]|\(.*\)/g, (inner) => ' '.repeat(inner.length));
  const colon = masked.indexOf(':');
  const boundOf = (part: string) =>
    /^\s*-?\d+(?:\.\d+)?\s*$/.test(part) ? Number(part) : part.trim() || null;
  return colon < 0 || colon !== masked.lastIndexOf(':')
    ? { min: null, max: null, goal: boundOf(text) ?? undefined }
    : { min: boundOf(text.slice(0, colon)), max: boundOf(text.slice(colon + 1)) };
}
