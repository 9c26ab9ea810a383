import { say } from 'steelyard/model';
import type { Blow, Ending } from '../combat/fight';
import type { BattleSetup } from '../declaration';
import type { Fighter } from '../fighters/fighter';
import { toSeconds } from '../fighters/time';
import { rareCriticals } from './rare-blows';
import { namesOf, TIMED_OUT } from './labels';

const GIVEN_A_WIN = {
  condition: say('in fights won', '승리한 전투 기준'),
  given: { share: 'win', happened: true },
};
const [KILLED, KILLER, STANDING] = [0, 1, 2];

export function totalHealth(fighters: readonly Fighter[]): number {
  let total = 0;
  for (let index = 0; index < fighters.length; index++) total += fighters[index]!.health;
  return total;
}

/** Returns a function that records a finished fight and scores it. */
export function fightMetrics(
  { outputs, params }: BattleSetup,
  fight: { lastBlow: Blow },
  heroes: readonly Fighter[],
  monsters: readonly Fighter[],
) {
  const rare = rareCriticals(heroes, monsters, params);
  const win = outputs.share('win', {
    label: say('Win rate', '승률'),
    outcomes: [say('Won', '승리'), say('Not won', '승리하지 못함')],
  });
  const timeout = outputs.share('timeout', TIMED_OUT);
  const clearSeconds = outputs.distribution('clearSeconds', {
    label: say('Time to clear', '클리어 시간'),
    unit: 'seconds',
    rare: rare.clearSeconds,
    ...GIVEN_A_WIN,
  });
  const hpLeft = outputs.distribution('hpLeft', {
    label: say('HP + shield left', '남은 체력 + 보호막'),
    rare: rare.hpLeft,
    ...GIVEN_A_WIN,
  });
  const fates = outputs.matrix('fates', {
    label: say('How it ends for each monster', '몬스터별 결과'),
    rows: namesOf(monsters),
    columns: [
      say('Killed', '처치됨'),
      heroes.length > 1
        ? say('Kills the last hero', '마지막 영웅을 쓰러뜨림')
        : say('Kills the hero', '영웅을 쓰러뜨림'),
      say('Still standing', '생존'),
    ],
  });
  const party =
    heroes.length > 1
      ? outputs.matrix('party', {
          label: say('How it ends for each hero', '영웅별 결과'),
          rows: namesOf(heroes),
          columns: [say('Falls', '쓰러짐'), say('Still standing', '생존')],
        })
      : null;
  const [heroesFullHealth, monstersFullHealth] = [totalHealth(heroes), totalHealth(monsters)];

  return (ending: Ending): number => {
    win.record(ending === 'won');
    timeout.record(ending === 'timedOut');
    const killer = ending === 'lost' ? fight.lastBlow.attacker : null;
    for (let index = 0; index < monsters.length; index++) {
      const monster = monsters[index]!;
      fates.mark(index, monster.health === 0 ? KILLED : monster === killer ? KILLER : STANDING);
    }
    for (let index = 0; party !== null && index < heroes.length; index++)
      party.mark(index, Number(heroes[index]!.health > 0));
    // A win is better with more of the heroes left, and a loss with less of the monsters.
    if (ending !== 'won') return -totalHealth(monsters) / monstersFullHealth;
    clearSeconds.record(toSeconds(fight.lastBlow.time));
    const left = totalHealth(heroes);
    hpLeft.record(left);
    return left / heroesFullHealth;
  };
}
