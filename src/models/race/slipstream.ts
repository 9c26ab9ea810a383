// Following closely gives speed and costs calm, and a racer with little calm gets less from it.
import type { Racer } from './racer';
import { positivePart, type Rules } from './rules';

/** Updates the rank and slipstream of the first `racing` racers of `order`, which is sorted from the front. */
export function rankAndDraft(order: readonly Racer[], racing: number, rules: Rules): void {
  const { perDraftRange, draftFade, calmDrain, draftCalmDrain } = rules;
  let rank = 1;
  let goal = 0;
  let ahead = order[0]!.x;
  for (let at = 0; at < racing; at++) {
    const racer = order[at]!;
    const { x } = racer;
    // Racers at the same position share a rank, and follow the same racer ahead.
    if (x < ahead) {
      rank = at + 1;
      goal = positivePart(1 - (ahead - x) * perDraftRange);
    }
    ahead = x;
    racer.rank = rank;
    racer.draft += clampAbs(goal - racer.draft, draftFade);
    racer.calm = positivePart(racer.calm - calmDrain - draftCalmDrain * racer.draft);
  }
}

/** Clamps a value to ±`limit` without a branch. */
const clampAbs = (value: number, limit: number) => (Math.abs(value + limit) - Math.abs(value - limit)) * 0.5;

export const composureOf = (racer: Racer): number => 1 - positivePart(1 - racer.calm * racer.perSteadyCalm);
