// Importing a file again merges it with the edits, as a pull does.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { UNITS, unitsProject } from '../support/units';
import { workbookOf } from '../support/workbooks';

const GAME = 'game.steelyard';

async function imported(files?) {
  const game = await unitsProject(files);
  const again = async (content, request = {}, name = 'Units.csv') =>
    (await game.api.importFiles({ paths: [game.space.write(name, content)], ...request }))[0];
  return { ...game, again };
}

test('my edits, new columns and descriptions stay, in one step of undo, and overwriting drops the edits', async () => {
  const { api, set, again, rows, hash, tables } = await imported();
  await set('[1].hp=11');
  await api.addColumn({ table: 1, name: 'twice', formula: 'hp * 2', helper: false });
  await api.editColumn({ table: 1, column: 2, description: '체력' });
  const [before, theirs] = [hash(), `${UNITS.replace('20', '22')}4,bat,5\n`];
  expect((await again(theirs)).tables[0].merges).toBe(true);
  expect(await rows()).toEqual(['1,orc,11,22', '2,elf,22,44', '3,imp,30,60', '4,bat,5,10']);
  expect((await tables())[0].columns[2].description).toBe('체력');
  await api.undo();
  expect(hash()).toBe(before);

  await again(theirs, { overwrite: true });
  expect(await rows()).toEqual(['1,orc,10', '2,elf,22', '3,imp,30', '4,bat,5']);
  expect((await tables())[0].columns[2].description).toBe('체력');
});

test('an unchanged file changes nothing, even after a filled formula was changed', async () => {
  const file = 'id,hp,exp\n1,10,20\n2,20,40\n';
  const { api, again, hash, rows } = await imported({ 'Units.csv': file });
  await api.editColumn({ table: 1, column: 2, formula: 'hp * 2' });
  await api.editColumn({ table: 1, column: 2, formula: 'hp * 3' });
  const before = hash();
  await again(file);
  expect(hash()).toBe(before);
  await again(file.replace('2,20', '2,21'));
  expect(await rows()).toEqual(['1,10,30', '2,21,63']);
});

test('a conflict stops the whole import until it has an answer', async () => {
  const { api, space, set, hp, tables } = await imported();
  await set('[1].hp=11', '[2].hp=21');
  space.write('Units.csv', UNITS.replace('10', '12'));
  space.write('Items.csv', 'id\n1\n');
  const stopped = space.cli('import', GAME, 'Units.csv', 'Items.csv', '--json');
  expect([stopped.status, JSON.parse(stopped.stdout).conflicts]).toMatchObject([
    1,
    [{ id: 'Units[1].hp', base: ['10'], mine: ['11'], theirs: ['12'] }],
  ]);
  expect([await hp(), (await tables()).length]).toEqual(['11,21,30', 1]);
  space.json('import', GAME, 'Units.csv', 'Items.csv', '--value', 'Units[1].hp= 1,３00');
  expect([await hp(), (await tables()).length]).toEqual(['1300,21,30', 2]);
  expect((await api.previewSync({})).files[0]).not.toHaveProperty('incoming');
});

test('a namesake from another folder is asked about, and my edits stay with their own file', async () => {
  const { api, space, set, again, hp, rows } = await imported();
  const theirs = UNITS.replace('20', '22');
  await set('[1].hp=11');
  await api.writeFiles({ sources: [1] });
  expect((await again(theirs, {}, 'hard/Units.csv')).conflicts).toMatchObject([{ id: 'table Units file' }]);
  await again(theirs, { prefer: 'mine' }, 'hard/Units.csv');
  expect([await hp(), (await rows('Units_2'))[1]]).toEqual(['11,20,30', '2,elf,22']);
  await api.undo();

  await again(theirs, { prefer: 'theirs' }, 'hard/Units.csv');
  await api.writeFiles({ sources: [1] });
  expect([String(space.read('Units.csv')), String(space.read('hard/Units.csv'))]).toEqual([
    theirs.replace('10', '11'),
    theirs,
  ]);
});

test('an export that comes back edited is merged, and the game’s file stays the linked one', async () => {
  const { api, space, set, again } = await imported();
  await set('[1].hp=11', '[3].hp=31');
  await api.exportTables({ folder: space.at('handoff') });
  await set('[3].hp=30');
  await api.closeProject();
  await api.openProject({ target: space.at(GAME) });
  const edited = UNITS.replace('10', '11').replace('20', '22');
  await again(edited.replace('30', '31'), {}, 'handoff/Units.csv');
  await api.writeFiles({ sources: [1] });
  expect(String(space.read('Units.csv'))).toBe(edited);
});

test('an unedited table follows a namesake, and says that its link has moved', async () => {
  const { again, hp } = await imported();
  const { remarks } = await again(UNITS.replace('20', '22'), {}, 'v2/Units.csv');
  expect([remarks, await hp()]).toMatchObject([
    [{ code: 'linkMoved', details: { old: 'Units.csv' } }],
    '10,22,30',
  ]);
});

test.each([
  ['has other columns', 'item,cost\naxe,5\n', {}, 'Units_2'],
  ['is given another name', UNITS.replace('10', '99'), { name: 'Server' }, 'Server'],
])('a file of the same name that %s becomes a table of its own', async (_, content, choices, name) => {
  const { api, again, hp, tables } = await imported();
  await again(content, { choices }, 'server/Units.csv');
  expect([await hp(), (await tables()).map((table) => table.name)]).toEqual(['10,20,30', ['Units', name]]);
  expect((await api.previewSync({})).files.map(({ path }) => path)).toEqual([
    'Units.csv',
    'server/Units.csv',
  ]);
});

test('a file that was moved is merged against what was last written to it', async () => {
  const { api, space, set, again, hp } = await imported();
  await set('[1].hp=11');
  await api.writeFiles({ sources: [1] });
  await set('[1].hp=12');
  fs.unlinkSync(space.at('Units.csv'));
  const { conflicts } = await again(UNITS.replace('10', '11').replace('20', '22'), {}, 'moved/Units.csv');
  expect([conflicts, await hp()]).toEqual([[], '12,22,30']);
  await api.writeFiles({ sources: [1] });
  expect(String(space.read('moved/Units.csv'))).toBe(UNITS.replace('10', '12').replace('20', '22'));
});

test('reading it in another way keeps the edits', async () => {
  const { api, space, set, again, rows, tables } = await imported();
  await set('[2].hp=21');
  await again(UNITS, {
    choices: { name: 'Troops', key: ['name'], types: [{ column: 'hp', type: 'decimal' }] },
  });
  expect(await tables()).toMatchObject([
    { name: 'Troops', key: [1], columns: [{}, {}, { type: 'decimal' }] },
  ]);
  expect(await rows('Troops')).toEqual(['1,orc,10', '2,elf,21', '3,imp,30']);
  await api.writeFiles({ sources: [1] });
  expect(String(space.read('Units.csv'))).toBe(UNITS.replace('20', '21'));
});

test('a file in another format replaces an edited table only when told to', async () => {
  const { set, again, rows, tables } = await imported();
  await set('[1].hp=11');
  const json = '[{"id": 1, "name": "orc", "hp": 10}, {"id": 2, "name": "elf", "hp": 20}]';
  expect((await again(json, {}, 'Units.json')).conflicts).toMatchObject([
    { id: 'table Units whole', headings: ['[1].hp', '[3]'], mine: ['11', '3, imp, 30'], theirs: ['10', ''] },
  ]);
  await again(json, { prefer: 'mine' }, 'Units.json');
  expect([await rows(), (await tables())[0].fileName]).toEqual([
    ['1,orc,11', '2,elf,20', '3,imp,30'],
    'Units.csv',
  ]);
  expect((await again(json, { prefer: 'theirs' }, 'Units.json')).tables[0].merges).toBeUndefined();
  expect([await rows(), (await tables())[0].fileName]).toEqual([['1,orc,10', '2,elf,20'], 'Units.json']);
});

test('a sheet whose table was deleted stays out, unless it is chosen again', async () => {
  const book = (hp) =>
    workbookOf({
      Units: [
        ['id', 'hp'],
        [1, hp],
      ],
      Items: [['item'], ['axe']],
    });
  const { api, again, tables } = await imported({ 'Game.xlsx': await book(10) });
  const names = async () => (await tables()).map(({ name }) => name);
  await api.deleteTable({ table: 2 });
  const later = await book(11);
  await again(later, {}, 'Game.xlsx');
  expect(await names()).toEqual(['Units']);
  await again(later, { choices: { parts: [{ part: 'Items', skip: false }] } }, 'Game.xlsx');
  expect(await names()).toEqual(['Units', 'Items']);
});

test('references that were renumbered in their own file already do not follow a second time', async () => {
  const items = (...names) =>
    `id,name,price\n${names.map((name, at) => `${at + 1},${name},${name.length}0\n`).join('')}`;
  const drops = (sword, bow) => `id,itemId\nd1,${sword}\nd2,${bow}\n`;
  const { api, space, rows } = await imported({
    'Items.csv': items('sword', 'bow', 'halberd'),
    'Drops.csv': drops(1, 2),
  });
  space.write('Drops.csv', drops(2, 3));
  await api.pullFiles({});
  space.write('Items.csv', items('club', 'sword', 'bow', 'halberd'));
  const conflict = { id: 'column Drops.itemId renumbered', mine: ['2', '3'], theirs: ['3', '4'] };
  expect(await api.pullFiles({})).toMatchObject({ isDone: false, conflicts: [conflict] });
  expect((await api.previewImport({ paths: [space.at('Items.csv')] }))[0].conflicts).toMatchObject([
    conflict,
  ]);
  expect((await api.pullFiles({ prefer: 'mine' })).warnings).toEqual([]);
  expect(await rows('Drops')).toEqual(['d1,2', 'd2,3']);
});
