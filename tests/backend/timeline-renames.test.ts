import { expect, test } from 'vitest';
import { scheduleFor } from '../../src/core/timelines/view/items';
import { totalsOf } from '../../src/sdk';
import { GAMES, waveGame } from '../support/wave-games';
import { cellsOf } from '../support/workspace';

async function figures({ read }) {
  const timeline = await read();
  return { ...totalsOf(scheduleFor(timeline)), problems: timeline.problems };
}

test.each(Object.keys(GAMES))('%s: the timeline is the same after every name has changed', async (shape) => {
  const game = await waveGame(shape);
  const { api, table, set } = game;
  if (shape === 'stages') await game.show('3').then(() => set('Waves[#9].bonus=1'));
  const before = await figures(game);
  expect(before.hp).toBeGreaterThan(0);

  await set('Enemies[bat].id=moth', 'Enemies[rat].id=mole', 'Enemies[ogre].id=giant');
  expect(await figures(game)).toEqual(before);
  expect((await game.read()).enemies.filter(({ isUsed }) => isUsed)[0].name).toBe('moth');
  for (const name of new Set(Object.values(GAMES[shape].binding).map((bound) => bound.table))) {
    const { id, columns } = table(name);
    for (const column of columns.filter(({ role }) => !role))
      await api.editColumn({ table: id, column: column.id, name: `new ${column.name}` });
  }
  for (const { id, name, parent } of (await api.describeProject()).tables)
    if (!parent) await api.editTable({ table: id, name: `New${name}` });
  expect(await figures(game)).toEqual(before);
});

test('a list keeps its separators and amounts, and a name that only holds the old one stays', async () => {
  const { api, set } = await waveGame('stages');
  await set('Enemies[ogre].id=bat king');
  await set('Waves[#1].enemy=bat x2, bat king : 1', 'Waves[#3].enemy=["bat","rat"]');
  await set('Enemies[bat].id=moth', 'Enemies[rat].id=mole');
  const rows = await cellsOf(api, 'Waves');
  expect([...rows.slice(0, 3).map((row) => row[4]), rows[11][5]]).toEqual([
    'moth x2, bat king : 1',
    'moth&mole',
    '["moth","mole"]',
    'bat king:2',
  ]);
});

test.each([
  ['stages', 1, 3],
  ['stages', 2, 1],
  ['keyed', 1, 2],
  ['keyframes', 1, 2],
  ['keyframes', 2, 2],
  ['columns', 1, 1],
])('%s: deleting enemy %i names its %i uses', async (shape, index, uses) => {
  const { api, table } = await waveGame(shape);
  const { id, rows } = table('Enemies');
  const { warnings } = await api.deleteRows({ table: id, rows: [rows[index].id] });
  expect(warnings.map(({ code }) => code)).toEqual(Array(uses).fill('stillUsed'));
});

test('where spawns name enemies by another column, that column is followed and the key is not', async () => {
  const game = await waveGame('stages');
  const { api, set, space, table } = game;
  await api.importFiles({ paths: [space.write('Foes.csv', 'id,code,hp\nrat,bat,1\nx,rat,2\ny,ogre,3\n')] });
  const binding = { ...GAMES.stages.binding, enemies: { table: 'Foes', fields: { id: 'code', hp: 'hp' } } };
  await api.saveScenario({
    id: 1,
    scenario: { name: 't', model: 'spawns', binding, params: { stage: '3' } },
  });
  await set('Foes[rat].id=z');
  await set('Foes[y].code=giant');
  // There are 17 bats, 5 that are bats or rats, and 2 ogres.
  expect(await figures(game)).toMatchObject({ hp: 17 + 7.5 + 6, problems: [] });
  const { id, rows } = table('Foes');
  expect((await api.deleteRows({ table: id, rows: [rows[2].id] })).warnings).toHaveLength(1);
});
