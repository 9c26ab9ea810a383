import { say, type Outputs } from 'steelyard/model';
import type { Fighter } from '../fighters/fighter';
import { BlowLog } from './blow-log';
import { totalHealth } from './fight-metrics';
import { sumOf } from './rare-blows';
import { HEALTH, HERO, TIME } from './labels';

/** Returns a function that starts the trace of a fight. */
export function fightTracer(outputs: Outputs, heroes: readonly Fighter[], monsters: readonly Fighter[]) {
  const log = new BlowLog(outputs, heroes, (seconds, fighter) => {
    if (fighter.isHero) sides.record(0, seconds, totalHealth(heroes));
    else sides.record(1, seconds, totalHealth(monsters));
    each.record(fighter.index, seconds, fighter.health);
  });
  log.startFight(monsters);
  const axes = { x: TIME, y: HEALTH };
  const sides = outputs.series('hp', {
    ...axes,
    label: say('HP over time', '시간에 따른 체력'),
    lines: [heroes.length > 1 ? say('All heroes', '영웅 합계') : HERO, say('All monsters', '몬스터 합계')],
  });
  const each = outputs.tracks('fighters', {
    ...axes,
    label: say('HP in this fight', '이 전투의 체력'),
    lines: log.names,
  });
  const monstersFullHealth = totalHealth(monsters);

  return (startingHealth: (hero: Fighter) => number): BlowLog => {
    sides.record(0, 0, sumOf(heroes, startingHealth));
    sides.record(1, 0, monstersFullHealth);
    for (const hero of heroes) each.record(hero.index, 0, startingHealth(hero));
    for (const monster of monsters) each.record(monster.index, 0, monster.fullHealth);
    return log;
  };
}
