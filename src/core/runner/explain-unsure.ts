import { problem, type Problem } from '../base/problems';
import { niceStep } from '../stats/histogram';
import type { RunTargetResult } from './result';

/** If a verdict needs this many times the trials, the figure is said to lie on the band's edge. */
const MOST_GROWTH = 1000;

type Judgement = Pick<
  RunTargetResult,
  'name' | 'verdict' | 'value' | 'low' | 'high' | 'doubt' | 'min' | 'max'
>;

/** Says why a verdict is unsure and, if only chance is to blame, about how many trials would settle it. */
export function explainUnsure(
  { name: place, verdict, value, low, high, doubt, min, max }: Judgement,
  trials: number,
): Problem[] {
  if (verdict !== 'unsure' || value === null) return [];
  if (doubt) return [problem(doubt, {}, { place })];
  if (low === null || high === null) return [];
  const room = Math.min(...[min, max].map((edge) => (edge === null ? Infinity : Math.abs(value - edge))));
  // An interval narrows with the square root of the number of trials.
  const growth = (Math.max(high - value, value - low) / room) ** 2;
  return [
    growth < MOST_GROWTH
      ? problem('tooFewToJudge', { trials, needed: niceStep(trials * growth * 1.5) }, { place })
      : problem('onTheEdge', { trials }, { place }),
  ];
}
