// Each racer eases toward the speed that it wants, and moves.
import type { Racer } from './racer';
import { lerp, positivePart, type Rules } from './rules';
import { composureOf } from './slipstream';

const LEAST_SPEED = 0.1;

export function move(tick: number, racers: readonly Racer[], racing: number, rules: Rules): void {
  const { leastDraftEfficiency, openingEnd, response, dt } = rules;
  for (let at = 0; at < racing; at++) {
    const racer = racers[at]!;
    const { x, cruisingSpeed } = racer;
    const draft = racer.draftBonus * racer.draft * lerp(leastDraftEfficiency, 1, composureOf(racer));
    let wanted = cruisingSpeed * (1 + racer.boost + draft) + racer.noise;
    if (x < openingEnd) {
      wanted += cruisingSpeed * racer.earlyBonus * positivePart(1 - x * rules.perEarlyLength);
      const behind = (racer.rank - 1) * rules.perPlace - racer.formationTarget;
      wanted *= 1 + rules.correctionStrength * behind * positivePart(1 - x * rules.perCorrectionLength);
    }
    if (tick <= racer.burstUntil) wanted *= rules.burstFactor;
    if (wanted < LEAST_SPEED) wanted = LEAST_SPEED;
    // Slow-downs and slingshots change too often for branch prediction, so their conditions are multiplied in.
    wanted *= 1 - racer.slowDown * +(tick <= racer.slowUntil);
    wanted *= 1 + racer.slingshotBoost * +(tick <= racer.slingshotUntil);
    const speed = lerp(racer.speed, wanted, response);
    racer.speed = speed;
    racer.x = x + speed * dt;
  }
}
