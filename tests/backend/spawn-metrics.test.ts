import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';

/** Two stages of two waves. Each wave's bats come a second apart, and a pause of 20 s follows it. */
async function campaign() {
  const space = workspace();
  const { api } = await space.project();
  const paths = [
    space.write('Enemies.csv', 'id,hp,gold\nbat,10,2\nogre,200,30\n'),
    space.write('Waves.csv', 'id,stage,enemy,count\n1,1,bat,5\n2,1,ogre,3\n3,2,bat,50\n4,2,ogre,4\n'),
  ];
  await api.importFiles({ paths });
  const ofStage = { '@where': { formula: 'stage = @stage' } };
  const binding = {
    enemies: { table: 'Enemies', fields: { hp: 'hp', gold: 'gold' } },
    waves: { table: 'Waves', fields: { ...ofStage, pauseAfter: { constant: '20' } } },
    triggers: {
      table: 'Waves',
      fields: { ...ofStage, enemyType: 'enemy', density: 'count', interval: { constant: '1' } },
    },
  };
  await api.saveScenario({ scenario: { name: 'all', model: 'spawns', binding, params: { stage: '1' } } });
  return { api, space };
}

const exactIn = ({ metrics }) => Object.fromEntries(metrics.map(({ name, exact }) => [name, exact]));

test('a timeline is worked out once, with a metric for each figure that its tables give', async () => {
  const { api } = await campaign();
  const result = await api.runScenario({ scenario: 'all', params: { playerDamage: '10 + gold / 2' } });
  expect(result).toMatchObject({ isExact: true, trials: 1 });
  expect(exactIn(result)).toEqual({
    // By 0:27 the third ogre has made the need 60, and 100 gold make the player's damage 60.
    leastMargin: 0,
    spawned: 8,
    spawnedHp: 650,
    spawnedGold: 100,
    lengthSec: 26,
    peakEnemiesPerSec: 1,
    peakHpPerSec: 200,
    peakDamageNeeded: 60,
    'wave1.spawned': 5,
    'wave1.hp': 50,
    'wave1.damageNeeded': 5,
    'wave1.gold': 10,
    'wave1.start': 0,
    'wave2.spawned': 3,
    'wave2.hp': 600,
    'wave2.damageNeeded': 60,
    'wave2.gold': 100,
    'wave2.start': 24,
  });
  expect(result.series.map(({ name }) => name)).toEqual([
    'damageNeeded',
    'enemiesPerSec',
    'hpPerSec',
    'rewards',
  ]);
  expect(exactIn(await api.runScenario({ scenario: 'all' }))).not.toHaveProperty('leastMargin');
  const refused = (request) => expect(api.runScenario({ scenario: 'all', ...request })).rejects;
  await refused({ params: { playerDamage: 'exp' } }).toMatchObject({
    problems: [{ place: '@playerDamage' }],
  });
  await refused({ params: { lengthSec: 1e12 } }).toMatchObject({ problems: [{ place: '@lengthSec' }] });
});

test('the commands sweep its stages, list them, and tune a wave to its HP', async () => {
  const { json } = (await campaign()).space;
  const swept = json('sweep', 'game.steelyard', 'all', '--vary', '@stage=1:2');
  expect(swept.points.map(({ metrics }) => metrics.spawnedHp.mean)).toEqual([650, 1300]);
  expect(json('stages', 'game.steelyard', 'all').stages).toMatchObject([
    { name: '1', spawnedHp: 650, lengthSec: 26 },
    { name: '2', spawnedHp: 1300, lengthSec: 72 },
  ]);
  const tuned = json(
    'tune',
    'game.steelyard',
    '--vary',
    'Waves[2].count=1:9000',
    '--target',
    'all.wave2.hp=100000:100000',
  );
  expect(tuned).toMatchObject({ met: true, changes: [{ after: '500' }] });
});

test('a model that plays the timeline keeps its own headlines, and has the exact figures after them', async () => {
  const { api } = await workspace().project({ from: 'example:waves' });
  const { metrics, isExact } = await api.runScenario({ scenario: 'standard', trials: 4 });
  expect(isExact).toBe(false);
  expect(metrics.filter(({ table, alert }) => !table && !alert).map(({ name }) => name)).toEqual([
    'survive',
    'deathSeconds',
    'peakEnemies',
    'level',
    'reward',
  ]);
  const exact = exactIn({ metrics });
  const minutes = Array.from({ length: 15 }, (_, at) => exact[`minute${at + 1}.spawned`]);
  expect(exact.lengthSec).toBe(900);
  expect(minutes.reduce((sum, count) => sum + count)).toBe(exact.spawned);
});
