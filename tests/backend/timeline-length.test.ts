import { expect, test } from 'vitest';
import * as gestures from '../../src/core/timelines/gestures';
import { waveNumberOf } from '../../src/core/timelines/view/item-names';
import { cutOffIn, itemsOfKind } from '../../src/core/timelines/view/items';
import { scheduleOf, totalsOf } from '../../src/sdk';
import { workspace } from '../support/workspace';

const ENEMIES = { 'Enemies.csv': 'id,hp,damage\nbat,10,1\nrat,30,2\nogre,500,9\n' };
const TIMED = 'time,enemy,count,interval\n0:00,bat,10,1\n1:00,ogre,3,2\n';
const scenario = 'T';

async function timelineOf(waves, { others = ENEMIES, durationSec = undefined } = {}) {
  const space = workspace();
  const { api } = await space.project();
  const own = typeof waves === 'string' ? { 'Waves.csv': waves } : { 'Waves.json': JSON.stringify(waves) };
  await api.importFiles({
    paths: Object.entries({ ...own, ...others }).map(([name, text]) => space.write(name, text)),
  });
  const { model, binding, params } = await api.proposeTimeline({ table: 'Waves' });
  await api.addTimeline({ name: scenario, model, binding, params, durationSec });
  const read = () => api.readTimeline({ scenario });
  const figures = async () => {
    const { plan, problems } = await read();
    expect(problems).toEqual([]);
    const schedule = scheduleOf(plan);
    const { count, hp } = totalsOf(schedule);
    return { length: schedule.lengthSec, count, hp, cutOff: cutOffIn(schedule) };
  };
  const edit = async (make) => api.editTimeline({ scenario, ...make(await read()) });
  return { ...space, api, read, figures, edit };
}

const lastGroup = (timeline) => itemsOfKind(timeline, 'group').slice(-1);

test('a length that nobody gave goes on fitting the spawns, with time to fight the last', async () => {
  const { read, figures, edit } = await timelineOf(TIMED);
  expect(await read()).toMatchObject({ model: 'waves', illustrative: [] });
  expect((await read()).tables.stage).toBeUndefined();
  expect(await figures()).toEqual({ length: 94, count: 13, hp: 1600, cutOff: 0 });
  await edit((timeline) => gestures.moveItems(timeline, lastGroup(timeline), 240));
  expect(await figures()).toEqual({ length: 334, count: 13, hp: 1600, cutOff: 0 });
});

test('a length that was given says how many enemies it cuts off', async () => {
  const { api, figures, cli } = await timelineOf(TIMED, { durationSec: 61 });
  expect(await figures()).toEqual({ length: 61, count: 11, hp: 600, cutOff: 2 });
  expect((await api.readStages({ scenario })).stages[0].cutOff).toBe(2);
  expect(cli('timeline', 'game.steelyard', scenario).stdout).toContain('Not counted: 2 more');
});

test('totals from made-up enemies say so', async () => {
  const { api, json } = await timelineOf(TIMED, { others: {} });
  expect(json('timeline', 'game.steelyard', scenario).illustrative).toBe(true);
  expect((await api.readStages({ scenario })).stages[0].illustrative).toMatchObject([
    { code: 'restsOnIllustrative' },
  ]);
});

test.each([
  ['start,end,enemy,interval\n0:00,1:00,bat,2.5\n0:30,1:30,rat,5\n1:30,2:00,ogre,10\n', 24 + 12 + 3],
  ['time,enemy,rate,duration\n0:00,bat,2,30\n0:30,rat,0.5,60\n1:30,ogre,0.1,20\n', 60 + 30 + 2],
  ['time,enemy,count,interval\n0:00,bat,10,1.5\n1:00,ogre,3,2\n', 13],
])('a stretch gives the length that was asked for, and the same enemies: %#', async (waves, count) => {
  const { api, figures } = await timelineOf(waves);
  for (const durationSec of [220, 137, 61]) {
    const { warnings } = await api.stretchTimeline({ scenario, durationSec });
    expect(warnings.filter(({ code }) => code !== 'columnWidened')).toEqual([]);
    const after = await figures();
    expect(after.count).toBe(count);
    expect(Math.abs(after.length - durationSec)).toBeLessThan(0.1);
  }
});

test('a stretch slows keyframed rates, and says so if a fixed pace changes the count', async () => {
  const keyed = await timelineOf('time,spawnRate\n0,2\n60,4\n', { durationSec: 120 });
  await keyed.api.stretchTimeline({ scenario, durationSec: 240 });
  expect(await keyed.figures()).toMatchObject({ length: 240, count: 360 });

  const { api } = await timelineOf('start,end,enemy,interval\n0,60,bat,2\n', { durationSec: 60 });
  const fields = { triggerSec: 'start', endSec: 'end', enemyType: 'enemy', interval: { constant: '2' } };
  const binding = { triggers: { table: 'Waves', fields } };
  await api.addTimeline({ name: 'fixed', model: 'spawns', binding, durationSec: 60 });
  expect((await api.stretchTimeline({ scenario: 'fixed', durationSec: 120 })).warnings).toMatchObject([
    { code: 'stretchChangedCount', details: { before: 30, after: 60 } },
  ]);
});

test('waves go by the numbers in their names, and a copy takes its place among them', async () => {
  const { read, edit } = await timelineOf(
    'Wave,Enemy,Count,Interval\nWave 10,ogre,2,2\nWave 1,bat,10,1\nWave 2,rat,5,2\n',
  );
  const order = async () =>
    scheduleOf((await read()).plan).waves.map(
      (wave) => `${waveNumberOf(wave)} ${wave.groups[0].mix[0].name}`,
    );
  expect(await order()).toEqual(['1 bat', '2 rat', '10 ogre']);
  await edit((timeline) => gestures.duplicateItems(timeline, itemsOfKind(timeline, 'wave').slice(0, 1), 0));
  expect(await order()).toEqual(['1 bat', '2 bat', '3 rat', '10 ogre']);
});

test('a plain list of enemies is a queue with one of each', async () => {
  const lists = [['bat', 'bat', 'rat'], ['ogre']];
  const bare = await timelineOf(lists.map((enemies) => ({ enemies })));
  expect(await bare.figures()).toMatchObject({ count: 4, hp: 550 });
  const paced = await timelineOf(lists.map((enemies) => ({ enemies, spawnInterval: 2 })));
  const { groups } = scheduleOf((await paced.read()).plan);
  expect(groups.slice(0, 3).map(({ first }) => first)).toEqual([0, 2, 4]);
  expect(await paced.figures()).toMatchObject({ count: 4, hp: 550 });
});

test('a dash, an x or 없음 is no count and no enemy', async () => {
  const wide = await timelineOf('wave,bat,rat,ogre\n1,10,-,—\n2,x,5,없음\n3,20,10,1\n');
  expect(await wide.figures()).toMatchObject({ count: 46, hp: 1250 });
  const long = await timelineOf('wave,enemy,count\n1,bat,2\n2,-,-\n3,없음,\n4,rat,1\n');
  expect(await long.figures()).toMatchObject({ count: 3, hp: 50 });
});

test('a count may stand before its enemy, and gestures keep it there', async () => {
  const { read, figures, edit } = await timelineOf('time,enemies\n0:00,20 bat\n0:30,"2 rat, 3x bat"\n');
  expect(await figures()).toMatchObject({ count: 25, hp: 290 });
  await edit((timeline) => gestures.changeCounts(timeline, lastGroup(timeline), 1));
  await edit((timeline) => gestures.changeEnemy(timeline, lastGroup(timeline), 'ogre'));
  expect(Object.values((await read()).texts).map(({ enemyType }) => enemyType)).toContain('2 rat, 4x ogre');
});
