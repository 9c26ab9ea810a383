import type { Outputs } from 'steelyard/model';
import type { Blow, Ending } from '../combat/fight';
import type { Fighter } from '../combat/fighter';
import { monsterNames, TIMED_OUT } from './words';

const GIVEN_A_WIN = { en: 'in fights won', ko: '승리한 전투 기준' };
const [KILLED, KILLER, STANDING] = [0, 1, 2];

export function totalHealth(fighters: readonly Fighter[]): number {
  let total = 0;
  for (let index = 0; index < fighters.length; index++) total += fighters[index]!.health;
  return total;
}

/** Returns a function that records a finished fight and scores it. */
export function fightMetrics(
  outputs: Outputs,
  fight: { lastBlow: Blow },
  hero: Fighter,
  monsters: readonly Fighter[],
) {
  const win = outputs.share('win', { label: { en: 'Win rate', ko: '승률' } });
  const timeout = outputs.share('timeout', TIMED_OUT);
  const clearSeconds = outputs.distribution('clearSeconds', {
    label: { en: 'Time to clear', ko: '클리어 시간' },
    unit: 'seconds',
    condition: GIVEN_A_WIN,
  });
  const hpLeft = outputs.distribution('hpLeft', {
    label: { en: 'HP + shield left', ko: '남은 체력 + 보호막' },
    condition: GIVEN_A_WIN,
  });
  const fates = outputs.matrix('fates', {
    label: { en: 'How it ends for each monster', ko: '몬스터별 결과' },
    rows: monsterNames(monsters),
    columns: [
      { en: 'Killed', ko: '처치됨' },
      { en: 'Kills the hero', ko: '영웅을 쓰러뜨림' },
      { en: 'Still standing', ko: '생존' },
    ],
  });
  const monstersFullHealth = totalHealth(monsters);

  return (ending: Ending): number => {
    win.record(ending === 'won');
    timeout.record(ending === 'timedOut');
    const killer = ending === 'lost' ? fight.lastBlow.attacker : null;
    for (let index = 0; index < monsters.length; index++) {
      const monster = monsters[index]!;
      fates.mark(index, monster.health === 0 ? KILLED : monster === killer ? KILLER : STANDING);
    }
    // A win is better with more of the hero left, and a loss with less of the monsters.
    if (ending !== 'won') return -totalHealth(monsters) / monstersFullHealth;
    clearSeconds.record(fight.lastBlow.time / 1000);
    hpLeft.record(hero.health);
    return hero.health / hero.fullHealth;
  };
}
