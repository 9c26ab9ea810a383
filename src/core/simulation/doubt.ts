import { problem, type Problem } from '../problems';
import { niceStep } from './histogram';
import type { TargetResult } from './result';

const MOST_GROWTH = 1000;

/** Why a verdict is unsure, and how many trials would settle it if the figure stayed where it is. */
export function doubtAbout(
  { name: place, verdict, value, low, high, min, max }: TargetResult,
  trials: number,
): Problem[] {
  if (verdict !== 'unsure' || value === null || low === null || high === null) return [];
  const room = Math.min(...[min, max].map((edge) => (edge === null ? Infinity : Math.abs(value - edge))));
  // An interval narrows with the root of the trials.
  const growth = (Math.max(high - value, value - low) / room) ** 2;
  return [
    growth < MOST_GROWTH
      ? problem('tooFewToJudge', { trials, needed: niceStep(trials * growth * 1.5) }, { place })
      : problem('onTheEdge', { trials }, { place }),
  ];
}
