// Estimates the rare criticals and cards that could move the mean of a fight's metric or of a DPS gain.
import { outcome, RARE, type RareOutcome } from 'steelyard/model';
import type { Card } from '../cards/card';
import { PAPER_SECONDS, timesInFight } from '../cards/worth';
import type { Hero } from '../combat/hero';
import type { BattleParams } from '../declaration';
import { critFactor, type Fighter } from '../fighters/fighter';
import type { Bonuses } from '../growth/stats';

export const sumOf = <Item>(items: readonly Item[], valueOf: (item: Item, at: number) => number): number =>
  items.reduce((sum, item, at) => sum + valueOf(item, at), 0);

/** Drops common outcomes. An estimated size can far exceed any real one, so they would look as if they never occurred. */
export const onlyRare = (outcomes: readonly Required<RareOutcome>[]) =>
  outcomes.filter(({ size, chance }) => size !== 0 && chance > 0 && chance < RARE);

/** How long a fight takes without a critical or a card. */
export function plainSeconds(
  heroes: readonly Fighter[],
  monsters: readonly Fighter[],
  { timeLimit }: BattleParams,
): number {
  const dpsOn = (monster: Fighter) =>
    sumOf(heroes, (hero) => hero.damagePerSecondOn(monster) / critFactor(hero.row) || 0);
  const seconds = sumOf(monsters, (monster) => monster.fullHealth / dpsOn(monster));
  return Math.min(timeLimit, seconds);
}

/** A hero's critical saves time, and the damage taken in that time. A monster's critical costs HP. */
export function rareCriticals(
  heroes: readonly Fighter[],
  monsters: readonly Fighter[],
  params: BattleParams,
) {
  const seconds = plainSeconds(heroes, monsters, params);
  const critical = ({ row }: Fighter, size: number) =>
    outcome(size, row.critChance * Math.ceil(seconds / row.cooldown));
  const spared = ({ row }: Fighter) => Math.min(seconds, Math.ceil(row.critMultiplier - 1) * row.cooldown);
  const blowsIn = (time: number) =>
    sumOf(monsters, ({ row, power }) => Math.ceil(time / row.cooldown) * row.attackMax * power);
  const health = sumOf(heroes, ({ fullHealth }) => fullHealth);
  const lost = ({ row, power }: Fighter) =>
    Math.min(health, row.attackMax * power * (row.critMultiplier - 1));

  return {
    clearSeconds: onlyRare(heroes.map((hero) => critical(hero, -spared(hero)))),
    hpLeft: onlyRare([
      ...heroes.map((hero) => critical(hero, blowsIn(spared(hero)))),
      ...monsters.map((monster) => critical(monster, -lost(monster))),
    ]),
  };
}

/** The rare additions to the DPS gain of a hero with this growth: a critical, or a card `held` with some chance. */
export function rareGains(
  hero: Hero,
  growth: Bonuses,
  held: readonly (readonly [card: Card, chance: number])[],
  bareDps: number,
  { benchSeconds }: BattleParams,
): Required<RareOutcome>[] {
  hero.start(growth);
  const { row, critChance, critMultiplier, cooldown } = hero.fighter;
  const plainDps = hero.paperDps / critFactor({ ...row, critChance, critMultiplier });
  const attacks = (benchSeconds * 1000) / cooldown;
  return onlyRare([
    outcome((plainDps * (critMultiplier - 1)) / attacks / bareDps, critChance * attacks),
    ...held.map(([card, chance]) => {
      // A card that seldom fires delivers its whole average worth in the few trials in which it does.
      const fireChance =
        card.chance < 1 ? Math.min(1, (timesInFight(card.row, row) * benchSeconds) / PAPER_SECONDS) : 1;
      return outcome(
        (card.paperDps / fireChance) * Math.max(1, hero.paperDps / bareDps),
        chance * fireChance,
      );
    }),
  ]);
}
