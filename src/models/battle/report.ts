// What a fight tells the outside: its metrics, and for traced fights every blow.
import type { Outputs, Text } from 'steelyard/model';
import type { Blow, Ending, Fight } from './fight';
import type { Fighter } from './fighter';

const HERO = { en: 'Hero', ko: '영웅' };
const TIME = { label: { en: 'Time', ko: '시간' }, unit: 'seconds' } as const;
const HEALTH = { label: { en: 'HP + shield', ko: '체력 + 보호막' } };
const GIVEN_A_WIN = { en: 'in fights won', ko: '승리한 전투 기준' };
const [KILLED, KILLER, STANDING] = [0, 1, 2];

function monsterNames(monsters: readonly Fighter[]): string[] {
  const names = monsters.map(({ row }) => row.name || row.key);
  const ordinal = (name: string, at: number) =>
    names.slice(0, at + 1).filter((other) => other === name).length;
  return names.map((name, at) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${ordinal(name, at)})`,
  );
}

function describe({ attacker, roll, guarded }: Blow): Text {
  if (roll < attacker.dodgedBelow) return { en: 'dodged', ko: '회피' };
  const words = [
    roll < attacker.criticalBelow ? { en: 'critical', ko: '치명타' } : { en: 'hit', ko: '명중' },
    ...(guarded ? [{ en: 'guarded', ko: '방어' }] : []),
    ...(attacker.target.health === 0 ? [{ en: 'killed', ko: '처치' }] : []),
  ];
  return { en: words.map(({ en }) => en).join(', '), ko: words.map(({ ko }) => ko).join(', ') };
}

function totalHealth(fighters: readonly Fighter[]): number {
  let total = 0;
  for (let index = 0; index < fighters.length; index++) total += fighters[index]!.health;
  return total;
}

/** Returns a function that records a finished fight and scores it. */
export function metrics(outputs: Outputs, fight: Fight, hero: Fighter, monsters: readonly Fighter[]) {
  const win = outputs.share('win', { label: { en: 'Win rate', ko: '승률' } });
  const timeout = outputs.share('timeout', {
    label: { en: 'Timed out', ko: '시간 초과' },
    alert: {
      en: 'Some fights reached the time limit with both sides alive. They count as not won.',
      ko: '일부 전투가 양쪽 모두 살아 있는 채로 제한 시간에 도달했습니다. 승리로 세지 않습니다.',
    },
  });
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

/** Returns a function that starts the trace of a fight, and gives the listener for its blows. */
export function tracer(outputs: Outputs, hero: Fighter, monsters: readonly Fighter[]) {
  const cast = [hero, ...monsters];
  const names = [hero.row.name || HERO, ...monsterNames(monsters)];
  const sides = outputs.series('hp', {
    label: { en: 'HP over time', ko: '시간에 따른 체력' },
    x: TIME,
    y: HEALTH,
    lines: [HERO, { en: 'All monsters', ko: '몬스터 합계' }],
  });
  const each = outputs.tracks('fighters', {
    label: { en: 'HP in this fight', ko: '이 전투의 체력' },
    x: TIME,
    y: HEALTH,
    lines: names,
  });
  const blows = outputs.events('blows', {
    label: { en: 'Hit by hit', ko: '타격 기록' },
    x: TIME,
    columns: [
      { en: 'Attacker', ko: '공격자' },
      { en: 'Target', ko: '대상' },
      { en: 'Result', ko: '결과' },
      { en: 'Damage', ko: '피해' },
      { en: 'HP left', ko: '남은 체력' },
    ],
  });

  const onBlow = (blow: Blow) => {
    const { attacker, damage } = blow;
    const { target } = attacker;
    const seconds = blow.time / 1000;
    if (target === hero) sides.record(0, seconds, hero.health);
    else sides.record(1, seconds, totalHealth(monsters));
    each.record(target.index, seconds, target.health);
    blows.record(seconds, [
      names[attacker.index]!,
      names[target.index]!,
      describe(blow),
      damage,
      target.health,
    ]);
  };
  const monstersFullHealth = totalHealth(monsters);

  return () => {
    sides.record(0, 0, hero.fullHealth);
    sides.record(1, 0, monstersFullHealth);
    for (const fighter of cast) each.record(fighter.index, 0, fighter.fullHealth);
    return onBlow;
  };
}
