// Effort spends HP, and what has been spent sets the boost: it rises to a peak, and then falls to exhaustion.
import type { Racer } from './racer';
import { positivePart, type Rules } from './rules';

export function spendHp(racers: readonly Racer[], racing: number, rules: Rules): void {
  const { dt, leastRate, boostDrain, taxedPlaces, taxRate } = rules;
  for (let at = 0; at < racing; at++) {
    const racer = racers[at]!;
    const { hp, effort } = racer;
    // Once HP is gone nothing more is spent, so the boost stays as it is.
    if (hp <= 0) continue;
    const relativeSpeed = racer.speed * racer.perNominalSpeed;
    const pace = Math.sqrt(relativeSpeed < 0.1 ? 0.1 : relativeSpeed > 2 ? 2 : relativeSpeed) * dt;
    const cost = (effort > leastRate ? effort : leastRate) * (1 + boostDrain * racer.boost) * pace;
    const tax = taxRate * pace * +(racer.rank <= taxedPlaces);
    racer.spent += cost < hp ? cost : hp;
    racer.hp = positivePart(hp - cost - tax);
    racer.boost = boostOf(racer);
  }
}

/** The boost is negative only when HP is gone. */
function boostOf(racer: Racer): number {
  const { spent } = racer;
  // A racer who runs out of HP before its peak, through the lead tax, keeps the boost that it had.
  if (spent <= racer.hpToPeak) return racer.peakBoost * racer.rise.at(spent * racer.perHpToPeak);
  if (racer.hp <= 0) return racer.exhaustedBoost;
  return racer.peakBoost * racer.fall.at(positivePart(racer.fullHp - spent) * racer.perHpAfterPeak);
}
