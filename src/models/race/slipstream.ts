// Following closely gives speed and costs calm, and a racer with little calm gets less from it.
import type { Racer } from './racer';
import { positivePart, type Rules } from './rules';

/** Gives each of the first `racing` of `order`, which runs from the front, its rank and its slipstream. */
export function rankAndDraft(order: readonly Racer[], racing: number, rules: Rules): void {
  const { perDraftRange, draftFade, calmDrain, draftCalmDrain } = rules;
  let rank = 1;
  let goal = 0;
  let ahead = order[0]!.x;
  for (let at = 0; at < racing; at++) {
    const racer = order[at]!;
    const { x } = racer;
    // Those who are level share a rank, and the racer ahead of them.
    if (x < ahead) {
      rank = at + 1;
      goal = positivePart(1 - (ahead - x) * perDraftRange);
    }
    ahead = x;
    racer.rank = rank;
    racer.draft += limited(goal - racer.draft, draftFade);
    racer.calm = positivePart(racer.calm - calmDrain - draftCalmDrain * racer.draft);
  }
}

/** Kept within `limit` either side of zero, with no branch. */
const limited = (value: number, limit: number) => (Math.abs(value + limit) - Math.abs(value - limit)) * 0.5;

export const composureOf = (racer: Racer): number => 1 - positivePart(1 - racer.calm * racer.perSteadyCalm);
