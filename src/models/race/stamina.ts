// Effort spends HP, and what has been spent sets the boost: it rises to a peak, and then falls to exhaustion.
import { effortOf } from './effort';
import type { Racer } from './racer';
import type { Rules } from './rules';

export function drain(racer: Racer, rules: Rules, lastFront: number): void {
  const { settings } = rules;
  const pace = Math.sqrt(Math.min(2, Math.max(0.1, racer.speed / racer.nominalSpeed))) * settings.dt;
  const rate = Math.max(effortOf(racer, rules, lastFront), settings.basicConsumptionRate);
  const effort = Math.min(
    racer.hp,
    rate * (1 + settings.boostHPDrainCoeff * Math.max(0, racer.boost)) * pace,
  );
  racer.spent += effort;
  racer.hp = Math.max(
    0,
    racer.hp - effort - (racer.rank <= settings.leadPaceTaxRank ? settings.leadPaceTaxRate * pace : 0),
  );
}

export function updateBoost(racer: Racer, { boostThreshold }: Rules['settings']): void {
  const spent = racer.spent / racer.fullHp;
  // A racer whom the lead tax empties before its peak keeps the boost that it had.
  if (spent <= boostThreshold) racer.boost = racer.peakBoost * racer.rise.at(spent / boostThreshold);
  else if (racer.hp > 0)
    racer.boost = racer.peakBoost * racer.fall.at(Math.max(0, 1 - spent) / (1 - boostThreshold));
  else racer.boost = racer.exhaustedBoost;
}
