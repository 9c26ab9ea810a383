// What goes into the game's files, and what the user is told of it beforehand.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { UNITS, unitsProject } from '../support/units';
import { workbookOf } from '../support/workbooks';
import { EDITED, GAME, ITEMS, refusedFor, text } from '../support/writes';

test('edited means different from the file', async () => {
  const { api, space, set, tables } = await unitsProject();
  const states = async () => [
    (await tables())[0].edited,
    (await api.previewExport({ folder: space.at() })).files[0].state,
  ];
  await set('[1].hp=11');
  expect(await states()).toEqual([true, 'changed']);
  await api.exportTables({ folder: space.at() });
  expect(await states()).toEqual([false, 'same']);
  await api.undo();
  expect(await states()).toEqual([true, 'changed']);
});

test('an edited cell of several lines keeps its line ends', async () => {
  const file = (text) => `id,story\r\n1,"${text}"\r\n2,short\r\n`;
  const { api, space, set } = await unitsProject({ 'Units.csv': file('one\r\ntwo') });
  await set('[1].story=one\ntwo\nthree');
  await api.writeFiles({ sources: [1] });
  expect(String(space.read('Units.csv'))).toBe(file('one\r\ntwo\r\nthree'));
});

test('a sheet whose table was deleted is named before its workbook is written', async () => {
  const sheet = [
    ['id', 'name', 'hp'],
    [1, 'orc', 10],
  ];
  const { api, space, set } = await unitsProject({
    'Game.xlsx': await workbookOf({ Units: sheet, Secret: sheet }),
  });
  await api.deleteTable({ table: 2 });
  await set('[1].hp=11');
  const named = [{ foreseen: [{ code: 'partStays', details: { name: 'Secret' } }] }];
  expect((await api.previewExport({ folder: space.at('out') })).files).toMatchObject(named);
  expect((await api.previewSync({})).files).toMatchObject(named);
  expect(space.cli('export', GAME, '--out', 'out').stderr).toContain('"Secret" is no longer a table');
});

describe('a cell that the game could not read', () => {
  test('stops every way of writing, leads to the cell, and is written only by force', async () => {
    const { api, space, set } = await unitsProject({ 'Units.csv': UNITS, 'Items.csv': ITEMS });
    await set('[2].hp=3O');
    await api.assign({ assignments: ['Items[1].cost=6'] });
    const problems = [
      { code: 'misfitNotWritten', place: 'Units[2].hp', cell: { table: 1, row: 2, column: 2 } },
    ];
    await expect(api.writeFiles({ sources: [1, 2] })).rejects.toMatchObject({ problems });
    for (const format of [undefined, 'json'])
      await expect(api.exportTables({ folder: space.at('out'), format })).rejects.toMatchObject({ problems });
    expect(space.cli('sync', GAME)).toMatchObject(refusedFor('Units[2].hp'));
    expect([text(space, 'Units.csv'), text(space, 'Items.csv'), fs.existsSync(space.at('out'))]).toEqual([
      UNITS,
      ITEMS,
      false,
    ]);

    space.json('sync', GAME, '--force');
    await set('[1].hp=11');
    await api.writeFiles({ sources: [1] });
    expect(text(space, 'Units.csv')).toBe(EDITED.replace('20', '3O'));
  });

  test('may be a formula’s error', async () => {
    const { api } = await unitsProject();
    await api.addColumn({ table: 1, name: 'share', formula: '100 / (hp - 20)', helper: false });
    await expect(api.writeFiles({ sources: [1] })).rejects.toMatchObject({
      problems: [{ code: 'errorNotWritten', place: 'Units[2].share', details: { text: '#DIV/0!' } }],
    });
  });

  test('may lie inside a nested value, or have taken the place of one', async () => {
    const foes = '[{"id": "orc", "stats": {"hp": 10, "tag": "big"}}, {"id": "elf", "stats": {"hp": 20}}]';
    const { api, space } = await unitsProject({ 'Foes.json': foes }, { nested: 'cells' });
    const write = async (edit) => {
      await api.assign({ assignments: [edit] });
      return api.writeFiles({ sources: [1] });
    };
    for (const edit of ['Foes[orc].stats.hp=3O', 'Foes[orc].stats=50']) {
      await expect(write(edit)).rejects.toMatchObject({ problems: [{ place: 'Foes[orc].stats' }] });
      await api.undo();
    }
    await expect(write('Foes[orc].stats.hp=3O')).rejects.toThrow('misfitNotWritten');
    await write('Foes[orc].stats.hp=30');
    expect(text(space, 'Foes.json')).toBe(foes.replace('10', '30'));
    await write('Foes[elf].stats={"hp": 2.5, "new": [1]}');
    expect(JSON.parse(text(space, 'Foes.json'))[1].stats).toEqual({ hp: 2.5, new: [1] });
  });

  test.each([
    ['Foes.json', '[{"id": 1, "stats": [90, 25]}, {"id": 2, "stats": [80, 20]}]', '[90,2S]', '[90,26]'],
    ['Foes.json', '[{"id": 1, "stats": [{"n": 1}]}, {"id": 2, "stats": []}]', '[{"n":"x"}]', '[{"n":2}]'],
    ['Foes.csv', 'id,stats\n1,90;25\n2,80;20\n', '90;2S', '90;26'],
    ['Foes.json', '[{"id": 1, "stats": "4.5e5"}, {"id": 2, "stats": "15"}]', '15OO', '1500'],
  ])('may be an item of a list, or a number in quotes: %s %s', async (name, foes, typo, meant) => {
    const { api, space } = await unitsProject({ [name]: foes }, { nested: 'cells' });
    await api.assign({ assignments: [`Foes[1].stats=${typo}`] });
    await expect(api.writeFiles({ sources: [1] })).rejects.toThrow('misfitNotWritten');
    await api.assign({ assignments: [`Foes[1].stats=${meant}`] });
    await api.writeFiles({ sources: [1] });
    expect(text(space, name).replaceAll(' ', '')).toContain(meant);
  });

  test.each([
    ['[{"id": 1, "stats": {"hp": 10}}, {"id": 2, "stats": {"hp": 20}}]', 'Foes[1].stats.hp'],
    ['[{"id": 1, "loot": [{"n": 10}]}, {"id": 2, "loot": []}]', 'Foes[1].loot.0.n'],
    ['{"name": "orc", "title": "chief", "isBoss": true, "hp": 10}', 'Foes[hp].value'],
  ])('may be in a group of columns, a child table or a setting: %s', async (foes, address) => {
    const { api, space } = await unitsProject({ 'Foes.json': foes });
    await api.assign({ assignments: [`${address}=3O`] });
    await expect(api.writeFiles({ sources: [1] })).rejects.toThrow('misfitNotWritten');
    await api.assign({ assignments: [`${address}=30`] });
    await api.writeFiles({ sources: [1] });
    expect(text(space, 'Foes.json')).toBe(foes.replace('10', '30'));
  });

  test('is not TBD, nor what the file held already', async () => {
    const held = 'id,name,hp\nint,string,int\n1,orc,1O\n2,elf,-\n3,imp,30\n4,bat,40\n';
    const { api, space, set } = await unitsProject({ 'Units.csv': held });
    await set('[3].hp=TBD', '[4].hp=-');
    await api.writeFiles({ sources: [1] });
    expect(text(space, 'Units.csv')).toBe(held.replace('30', 'TBD').replace('40', '-'));
    await set('[3].hp=1O');
    await expect(api.writeFiles({ sources: [1] })).rejects.toThrow('misfitNotWritten');
  });
});

test('a row of descriptions is written only when asked, and then stays', async () => {
  const { api, space, set } = await unitsProject();
  for (const [column, description] of ['번호', '이름', '체력'].entries())
    await api.editColumn({ table: 1, column, description });
  await api.exportTables({ folder: space.at() });
  expect(text(space, 'Units.csv')).toBe(UNITS);
  await api.exportTables({ folder: space.at(), describe: true });
  await set('[1].hp=11');
  await api.writeFiles({ sources: [1] });
  expect(text(space, 'Units.csv')).toBe(EDITED.replace('hp\n', 'hp\n번호,이름,체력\n'));
});
