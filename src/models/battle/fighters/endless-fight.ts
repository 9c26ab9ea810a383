import { say } from 'steelyard/model';
import type { BattleSetup } from '../declaration';
import type { Fighter } from './fighter';
import { toSeconds } from './time';

/** The limit for one fight. More would take seconds per trial, and add more rounding error than `isLess` allows for. */
export const MAX_ATTACKS = 10_000_000;

export function refuseEndlessFight({ refuse }: BattleSetup, fighters: readonly Fighter[]): never {
  const { isHero, row, cooldown } = fighters.reduce((a, b) => (b.cooldown < a.cooldown ? b : a));
  const toughest = fighters.reduce((a, b) => (b.fullHealth > a.fullHealth ? b : a));
  const [most, health] = [MAX_ATTACKS, toughest.fullHealth].map((count) => count.toLocaleString('en'));
  return refuse(
    { input: isHero ? 'hero' : 'monster', key: row.key, field: 'cooldown' },
    say(
      `A fight had not ended after ${most} attacks: ${row.key} attacks every ${toSeconds(cooldown)} s, and ${toughest.row.key} has ${health} HP. Check these values, or lower the time limit.`,
      `공격이 ${most}번을 넘어도 전투가 끝나지 않았습니다. ${row.key}의 공격 간격은 ${toSeconds(cooldown)}초이고 ${toughest.row.key}의 체력은 ${health}입니다. 이 값을 확인하거나 제한 시간을 줄이세요.`,
    ),
  );
}
