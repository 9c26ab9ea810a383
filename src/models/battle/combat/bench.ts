import type { BattleParams } from '../declaration';
import { noBonuses } from '../growth/stats';
import type { Formation } from './formation';
import type { Hero } from './hero';

/**
 * The DPS that a gain is measured against: what a hero without growth or cards deals, on average, to monsters that are
 * replaced as they die. Their armour and dodge count, as they do in the DPS that is played.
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
