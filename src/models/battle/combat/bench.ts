import type { BattleParams } from '../declaration';
import { noBonuses } from '../growth/stats';
import type { Formation } from './formation';
import type { Hero } from './hero';

/**
 * The baseline for DPS gains: the mean DPS of a hero without growth or cards, against monsters that are replaced as
 * they die. Their armour and dodge count, as they do in the simulated DPS.
 */
export function bareDpsOn(formation: Formation, hero: Hero, { targeting }: BattleParams): number {
  hero.start(noBonuses());
  formation.start(hero.fighter, 'cooldown');
  const targets =
    targeting === 'random'
      ? formation.monsters.filter(({ isInReach }) => isInReach)
      : [formation.nextTarget()!];
  const total = targets.reduce((sum, target) => sum + hero.fighter.meanDamageOn(target), 0);
  return total / targets.length / hero.fighter.row.cooldown;
}
