import { problem, type Problem } from '../base/problems';
import { niceStep } from '../stats/histogram';
import type { RunTargetResult } from './result';

const MOST_GROWTH = 1000;

type Judgement = Pick<
  RunTargetResult,
  'name' | 'verdict' | 'value' | 'low' | 'high' | 'doubt' | 'min' | 'max'
>;

/** Why a verdict is unsure. Where only chance is to blame, it says how many trials would settle it if the figure stayed where it is. */
export function explainUnsure(
  { name: place, verdict, value, low, high, doubt, min, max }: Judgement,
  trials: number,
): Problem[] {
  if (verdict !== 'unsure' || value === null) return [];
  if (doubt) return [problem(doubt, {}, { place })];
  if (low === null || high === null) return [];
  const room = Math.min(...[min, max].map((edge) => (edge === null ? Infinity : Math.abs(value - edge))));
  // An interval narrows with the root of the trials.
  const growth = (Math.max(high - value, value - low) / room) ** 2;
  return [
    growth < MOST_GROWTH
      ? problem('tooFewToJudge', { trials, needed: niceStep(trials * growth * 1.5) }, { place })
      : problem('onTheEdge', { trials }, { place }),
  ];
}
