import { expect, test } from 'vitest';
import { scheduleOf, totalsOf } from '../../src/sdk';
import { workspace } from '../support/workspace';

async function game(files) {
  const space = workspace();
  const { api } = await space.project();
  const paths = Object.entries(files).map(([name, data]) =>
    space.write(name, typeof data === 'string' ? data : JSON.stringify(data, null, 2)),
  );
  await api.importFiles({ paths });
  const totalsFor = async (scenario) => {
    const { plan, problems } = await api.readTimeline({ scenario });
    const { count, hp } = totalsOf(scheduleOf(plan));
    return problems.length > 0 ? problems : [count, hp];
  };
  const add = async (name, table, more = {}) => {
    const { model, binding, params } = await api.proposeTimeline({ table, ...more });
    await api.addTimeline({ name, model, binding, params });
    return totalsFor(name);
  };
  const tables = async () => (await api.describeProject()).tables.map(({ name }) => name);
  return { ...space, api, add, totalsFor, tables };
}

const ENEMIES = 'id,hp,damage\nbat,10,1\nrat,30,2\nogre,500,9\n';
const WAVES = 'wave,enemy,count,interval\n1,bat,2,1\n2,rat,1,1\n';

test('nested waves are read alike from each of their tables, and add no table to the project', async () => {
  const group = (type, count) => ({ type, count });
  const levels = [
    {
      id: 'forest',
      waves: [
        { delay: 2, groups: [group('bat', 3), group('rat', 1)] },
        { delay: 1, groups: [group('ogre', 2)] },
      ],
    },
    { id: 'cave', waves: [{ delay: 1, groups: [group('rat', 50)] }] },
  ];
  const { api, add, tables } = await game({ 'levels.json': levels, 'enemies.csv': ENEMIES });
  const before = await tables();
  expect(await api.findSpawnTables({})).toEqual([{ table: 'levels.waves' }]);
  for (const table of ['levels', 'levels.waves', 'levels.waves.groups'])
    expect(await add(table, table)).toEqual([6, 1060]);
  const { groups } = scheduleOf((await api.readTimeline({ scenario: 'levels' })).plan);
  expect(groups.map(({ first }) => first)).toEqual([0, 6, 6]);
  expect(await add('cave', 'levels', { params: { stage: 'cave' } })).toEqual([50, 1500]);
  expect(await tables()).toEqual(before);
});

test('keyframes take their enemies from the stage’s roster, and a wave takes its mix from the table under it', async () => {
  const stage = (name) => ({
    name,
    duration: 100,
    enemies: ['bat', 'rat'],
    finalBoss: 'ogre',
    rateKeyframes: [0, 1].map((t) => ({ t, spawnRate: 2 * t })),
    mixKeyframes: [0, 1].map((t) => ({ t, chances: [0.5, 0.5] })),
    hpKeyframes: [0, 1].map((t) => ({ t, hpMultiplier: 2 })),
  });
  const pool = [
    { enemy: 'bat', weight: 3 },
    { enemy: 'rat', weight: 1 },
  ];
  const { add } = await game({
    'stages.json': [stage('one'), stage('two')],
    'rounds.json': [8, 4].map((count, at) => ({ round: at + 1, count, interval: 1, pool })),
    'enemies.csv': ENEMIES,
  });
  // The rate rises from 0 to 2 in 100 seconds. Each enemy has twice the mean of 10 and 30 HP, and the boss its own.
  expect(await add('keyframes', 'stages.hpKeyframes')).toEqual([101, 4500]);
  expect(await add('mixed', 'rounds.pool')).toEqual([12, 180]);
});

test('of a sheet and its generated copy, each goes with its own enemies', async () => {
  const { api } = await game({
    'json/Monsters.json': ['bat', 'rat'].map((id) => ({ id, hp: 1 })),
    'json/WaveList.json': [1, 2].map((wave) => ({ wave, enemy: 'bat', count: 2, interval: 1 })),
    'sheets/MonsterData.csv': ENEMIES,
    'sheets/Waves.csv': WAVES,
  });
  const enemiesOf = async (table) => (await api.proposeTimeline({ table })).binding.enemies.table;
  expect([await enemiesOf('Waves'), await enemiesOf('WaveList')]).toEqual(['MonsterData', 'Monsters']);
});

test('a timeline changes its model in one step, and keeps its waves and its enemies', async () => {
  const { api, add, totalsFor, tables } = await game({ 'Waves.csv': WAVES, 'Enemies.csv': ENEMIES });
  await add('run', 'Waves');
  const scenario = async () => (await api.describeProject()).scenarios[0];
  const [before, own] = [await scenario(), await tables()];

  await api.playTimelineWith({ scenario: 'run', model: 'waves' });
  expect(await scenario()).toMatchObject({ model: 'waves', segment: 'average', binding: before.binding });
  expect(await tables()).toEqual([...own, 'Players', 'Levels']);
  expect(await totalsFor('run')).toEqual([3, 50]);
  expect((await api.runScenario({ scenario: 'run', trials: 5 })).metrics.map(({ name }) => name)).toContain(
    'survive',
  );

  await api.playTimelineWith({ scenario: 'run', model: 'spawns' });
  expect([(await scenario()).binding, (await scenario()).segment]).toEqual([before.binding, undefined]);
  await api.undo();
  await api.undo();
  expect([await scenario(), await tables()]).toEqual([before, own]);
});

test('a model asks which of two tables is the player', async () => {
  const hero = 'id,hp,damage\nme,50,5\n';
  const { api, add } = await game({
    'Waves.csv': WAVES,
    'Enemies.csv': ENEMIES,
    'PlayerData.csv': hero,
    'PlayerTable.csv': hero,
  });
  await add('run', 'Waves');
  const play = (more) => api.playTimelineWith({ scenario: 'run', model: 'waves', ...more });
  await expect(play()).rejects.toMatchObject({ problems: [{ code: 'whichTable' }] });
  await play({ binding: { player: { table: 'PlayerTable', fields: {} } } });
  expect((await api.describeProject()).scenarios[0].binding.player.fields).toEqual({
    hp: 'hp',
    damage: 'damage',
  });
});

test('add-timeline needs no flag for a plain sheet, and takes corrections one at a time', async () => {
  const { cli, json } = await game({
    'Spawns.csv': 'time,enemy,count,interval\n0:10,bat,5,2\n1:30,rat,2,1\n',
    'Waves.csv': 'stage,wave,enemy,count,interval,hpBonus\n1,1,bat,2,1,0\n2,1,bat,4,1,1\n2,2,rat,1,1,0\n',
    'Enemies.csv': 'id,hp\nbat,10\nrat,30\n',
  });
  const add = (name, table, ...flags) => [
    'add-timeline',
    'game.steelyard',
    name,
    '--triggers',
    table,
    ...flags,
  ];
  expect(json(...add('plain', 'Spawns'))).toMatchObject({ spawned: 7, spawnedHp: 110, durationSec: 91 });

  const { stdout, stderr } = cli(...add('second', 'Waves', '--param', 'stage=2', '--json'));
  expect(JSON.parse(stdout)).toMatchObject({ spawned: 5, spawnedHp: 110, durationSec: 3 });
  expect(stderr).toMatch(/interval[^]*Waves\.hpBonus/);

  const corrections = ['enemies.hp=hp', 'waves.pauseAfter=10', 'triggers.interval='].flatMap((one) => [
    '--bind',
    one,
  ]);
  expect(json(...add('corrected', 'Waves', '--where', 'stage = 2', ...corrections))).toMatchObject({
    spawnedHp: 70,
    durationSec: 10,
  });
});
