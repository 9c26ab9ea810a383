import { say, type Outputs } from 'steelyard/model';
import type { Fighter } from '../combat/fighter';
import { BlowLog } from './blow-log';
import { totalHealth } from './fight-metrics';
import { HEALTH, HERO, TIME } from './words';

/** Returns a function that starts the trace of a fight, for a hero with this much health. */
export function fightTracer(outputs: Outputs, hero: Fighter, monsters: readonly Fighter[]) {
  const log = new BlowLog(outputs, hero, (seconds, fighter) => {
    if (fighter === hero) sides.record(0, seconds, hero.health);
    else sides.record(1, seconds, totalHealth(monsters));
    each.record(fighter.index, seconds, fighter.health);
  });
  log.meet(monsters);
  const axes = { x: TIME, y: HEALTH };
  const sides = outputs.series('hp', {
    ...axes,
    label: say('HP over time', '시간에 따른 체력'),
    lines: [HERO, say('All monsters', '몬스터 합계')],
  });
  const each = outputs.tracks('fighters', {
    ...axes,
    label: say('HP in this fight', '이 전투의 체력'),
    lines: log.names,
  });
  const monstersFullHealth = totalHealth(monsters);

  return (heroHealth: number): BlowLog => {
    sides.record(0, 0, heroHealth);
    sides.record(1, 0, monstersFullHealth);
    each.record(0, 0, heroHealth);
    for (const monster of monsters) each.record(monster.index, 0, monster.fullHealth);
    return log;
  };
}
