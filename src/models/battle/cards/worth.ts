// Estimates what a card adds, as shares of the base hero's DPS and effective HP. Other cards are ignored.
import { say } from 'steelyard/model';
import type { FighterRow, RowOf } from '../declaration';
import { critFactor, meanAttack } from '../fighters/fighter';

const [SECONDS, MONSTERS, HITS_TAKEN] = [30, 4, 30];
export { SECONDS as PAPER_SECONDS };

export const PAPER_FIGHT = say(
  `On paper, a card is a share of DPS and of effective HP, and the shares add up. They are calculated for the bare hero in a fight of ${SECONDS} s with ${MONSTERS} monsters and ${HITS_TAKEN} blows at the hero, in which a condition holds half of the time.`,
  `손계산은 카드를 DPS와 유효 체력의 비율로 바꿔 단순 합산합니다. 성장 없는 영웅이 ${SECONDS}초 동안 몬스터 ${MONSTERS}마리와 싸우며 ${HITS_TAKEN}번 공격받고, 조건은 절반의 시간 동안 성립한다고 봅니다.`,
);

type CardRow = RowOf<'card'>;

export function timesInFight({ trigger, every, chance, condition }: CardRow, hero: FighterRow): number {
  const [hits, dodge] = [SECONDS / hero.cooldown, (hero.dodgeMelee + hero.dodgeRanged) / 2];
  const times: Partial<Record<CardRow['trigger'], number>> = {
    hit: hits,
    critical: hits * hero.critChance,
    kill: MONSTERS,
    dodge: HITS_TAKEN * dodge,
    beingHit: HITS_TAKEN * (1 - dodge),
    timer: SECONDS / every,
    potion: 0.25,
    camp: 0.25,
  };
  return (times[trigger] ?? 1) * chance * (condition === 'none' ? 1 : 0.5);
}

function worthOfStat({ stat, value }: CardRow, hero: FighterRow) {
  const pool = hero.hp + hero.shield;
  const dps: Partial<Record<CardRow['stat'], number>> = {
    attack: 1 / (meanAttack(hero) || 1),
    attackRatio: 1,
    speed: 1,
    critChance: (hero.critMultiplier - 1) / (critFactor(hero) || 1),
    critDamage: hero.critChance / (critFactor(hero) || 1),
  };
  const ehp: typeof dps = {
    hp: 1 / pool,
    shield: 1 / pool,
    hpRatio: hero.hp / pool,
    defence: 1,
    dodgeMelee: 0.5,
    dodgeRanged: 0.5,
  };
  return { dps: value * (dps[stat] ?? 0), ehp: value * (ehp[stat] ?? 0) };
}

export function worthOf(card: CardRow, hero: FighterRow): { dps: number; ehp: number } {
  const { action, trigger, value, count } = card;
  if (action === 'unknown') return { dps: 0, ehp: 0 };
  const times = timesInFight(card, hero);
  if (action === 'stat') {
    // Stacks that build up during a fight count for half of it on average.
    const stacks =
      Math.min(times, count) * (['always', 'fightStart', 'firstHit', 'camp'].includes(trigger) ? 1 : 0.5);
    const { dps, ehp } = worthOfStat(card, hero);
    return { dps: dps * stacks, ehp: ehp * stacks };
  }
  const hurts = action === 'damage' || action === 'chain' || action === 'missile';
  const restores = action === 'shield' || action === 'heal';
  return {
    dps: hurts ? (times * value * count * hero.cooldown) / SECONDS / (critFactor(hero) || 1) : 0,
    ehp:
      times *
      value *
      (restores ? hero.hp / (hero.hp + hero.shield) : action === 'stun' ? count / SECONDS / MONSTERS : 0),
  };
}
