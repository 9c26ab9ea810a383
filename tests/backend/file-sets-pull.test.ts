// What comes back from a set's files, and from many files at once.
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cellsOf, cliBoundByModes, workspace } from '../support/workspace';
import { unit, UNITS, unitsGame, without } from './units-game';

describe('pulling', () => {
  test('files that came, went and changed, beside the project’s own edits', async () => {
    const { api, put, remove, set, write, files } = await unitsGame();
    await set('units[orc].hp=10', 'units.drops[elf,1].count=2');
    put('bat.json', unit('bat', 2));
    put('elf.json', unit('elf', 6));
    put('notes.json', '{"author": "Kim", "draft": true}');
    remove('imp.json');
    expect(await api.pullFiles({})).toMatchObject({ isDone: true, conflicts: [] });
    await write();
    expect(without('notes.json', files())).toEqual({
      'bat.json': unit('bat', 2),
      'elf.json': unit('elf', 6, 2),
      'orc.json': unit('orc', 10),
    });
  });

  const anonymous = (text) => text.replace(/"slug": "\w+"/, '"kind": "foe"');
  test.each([
    ['keeps its key', (text) => text, (text) => text],
    ['has a new key too', (text) => text, (text) => text.replace('"orc"', '"brute"')],
    ['is known only by its name', anonymous, (text) => text],
  ])('a renamed file that %s takes its row’s edits along', async (_, style, renamed) => {
    const styled = Object.fromEntries(Object.entries(UNITS).map(([name, text]) => [name, style(text)]));
    const { api, put, remove, set, write, files } = await unitsGame(styled);
    await set('units[orc].hp=10', 'units.drops[orc,1].count=3');
    remove('orc.json');
    put('brute.json', renamed(styled['orc.json']));
    expect(await api.pullFiles({})).toMatchObject({ isDone: true, conflicts: [] });
    await write();
    expect(files()).toEqual({
      ...without('orc.json', styled),
      'brute.json': renamed(style(unit('orc', 10, 3))),
    });
  });

  test.each([
    ['units[imp].hp=8', unit('imp', 8)],
    ['units.drops[imp,1].count=5', unit('imp', 7, 5)],
  ])('a file that went after %s is asked about, and can be kept', async (assignment, text) => {
    const { api, remove, set, write, files } = await unitsGame();
    await set(assignment);
    remove('imp.json');
    expect(await api.pullFiles({})).toMatchObject({ isDone: false, conflicts: [{ kind: 'deleted' }] });
    await api.pullFiles({ prefer: 'mine' });
    await write();
    expect(files()).toEqual({ ...UNITS, 'imp.json': text });
  });

  test('a file that changed after its row was deleted is asked about', async () => {
    const { api, put, change, write, files } = await unitsGame();
    await change('deleteRows', 'imp');
    put('imp.json', unit('imp', 7, 6));
    expect(await api.pullFiles({})).toMatchObject({ isDone: false, conflicts: [{ kind: 'deleted' }] });
    await api.pullFiles({ prefer: 'theirs' });
    await write();
    expect(files()).toEqual({ ...UNITS, 'imp.json': unit('imp', 7, 6) });
  });

  test('a file that came under the name of a new row is asked about', async () => {
    const { api, put, change } = await unitsGame();
    await change('duplicateRows', 'orc');
    put('orc_2.json', unit('orc_2', 44));
    expect(await api.pullFiles({})).toMatchObject({ isDone: false });
  });

  test('a broken file keeps its row, stops no other, and is not written over', async () => {
    const { api, put, set, rows, write, files } = await unitsGame();
    put('imp.json', '{"slug": ');
    put('elf.json', unit('elf', 6));
    const { warnings } = await api.pullFiles({});
    expect(warnings.at(-1)).toMatchObject({
      code: 'fileSkipped',
      place: expect.stringContaining('imp.json'),
    });
    expect(await rows()).toEqual(['elf elf 6', 'imp imp 7', 'orc orc 9']);
    await set('units[orc].hp=10');
    await write();
    await set('units[imp].hp=8');
    await expect(write()).rejects.toThrow('sourceChanged');
    expect(files()).toEqual({
      'elf.json': unit('elf', 6),
      'imp.json': '{"slug": ',
      'orc.json': unit('orc', 10),
    });
  });

  test.skipIf(process.platform === 'win32')('a subfolder that may not be opened has not gone', async () => {
    const { api, space } = await unitsGame({ ...UNITS, 'boss/lich.json': unit('lich', 90) });
    await api.closeProject();
    fs.chmodSync(space.at('game/units/boss'), 0);
    onTestFinished(() => fs.chmodSync(space.at('game/units/boss'), 0o700));
    expect(cliBoundByModes(space)('sync', 'game.steelyard').stderr).toContain('lich.json');
    expect(space.json('tables', 'game.steelyard')[0].rows).toBe(4);
  });

  test('an emptied folder is missing, and can be written again', async () => {
    const { api, remove, write, files } = await unitsGame();
    Object.keys(UNITS).forEach(remove);
    expect((await api.pullFiles({})).files[0].problems).toMatchObject([{ code: 'sourceMissing' }]);
    await write({ recreate: true });
    expect(files()).toEqual(UNITS);
  });
});

test.each([
  ['game', 'moved', 'moved/units'],
  ['game/units', 'game/foes', 'game/foes'],
])('after %s has become %s, relinking merges both sides', async (from, to, folder) => {
  const { api, space, set, write, files } = await unitsGame();
  await set('units[orc].hp=10');
  fs.renameSync(space.at(from), space.at(to));
  space.write(`${folder}/elf.json`, unit('elf', 6));
  await api.relink({ from: space.at(from), to: space.at(to) });
  await api.pullFiles({});
  await write();
  expect(files(folder)).toEqual({ ...UNITS, 'elf.json': unit('elf', 6), 'orc.json': unit('orc', 10) });
});

test('many separate files are pulled together, and a locked or broken one holds back no other', async () => {
  const table = (hp, atk = 1) => `id,hp,atk\n1,${hp},${atk}\n2,50,60\n`;
  const names = ['a', 'b', 'c', 'd'];
  const { api, put, set } = await unitsGame(
    Object.fromEntries(names.map((name) => [`${name}.csv`, table(10)])),
  );
  const firstRows = () => Promise.all(names.map(async (name) => (await cellsOf(api, name))[0].join()));
  await set('a[1].atk=2', 'b[1].hp=12');
  for (const name of names) put(`${name}.csv`, table(11));
  expect(await api.pullFiles({})).toMatchObject({ isDone: false, conflicts: [{ name: 'b[1].hp' }] });
  await api.pullFiles({ prefer: 'mine' });
  expect(await firstRows()).toEqual(['1,11,2', '1,12,1', '1,11,1', '1,11,1']);

  await api.lockTable({ table: 2, lock: 'all' });
  for (const name of names) put(`${name}.csv`, name === 'c' ? '\0' : table(11, 2));
  const { files } = await api.pullFiles({});
  expect(files.map(({ problems }) => problems.length)).toEqual([0, 1, 1, 0]);
  expect(await firstRows()).toEqual(['1,11,2', '1,12,1', '1,11,1', '1,11,2']);
});

test('the changes to a large set are listed as they are for a small one', async () => {
  const many = Array.from({ length: 100 }, (_, at) => [`u${at}.json`, unit(`u${at}`, at)]);
  const rare = (text) => text.replace('"speed"', '"rare": 1, "speed"');
  const { api, put } = await unitsGame({ ...Object.fromEntries(many), 'u10.json': rare(unit('u10', 10)) });
  const listed = async () =>
    (await api.previewSync({})).files[0].incoming.map(({ name, facts, rows }) => [
      name,
      facts,
      rows.map(({ key }) => key),
    ]);
  put('u50.json', unit('u50', 500, 2));
  expect(await listed()).toEqual([
    ['units', [], ['u50']],
    ['units.drops', [], ['u50,1']],
  ]);
  // The column is not new, though only one other file has it.
  put('u50.json', rare(unit('u50', 50)));
  expect(await listed()).toEqual([['units', [], ['u50']]]);
});

test.each(['pullFiles', 'importFiles'])(
  '%s follows a key that one of many changed files renames',
  async (call) => {
    const space = workspace();
    const { api } = await space.project();
    const save = (price, sword) => {
      space.write('game/armors.csv', `id,price\ncap,${price}\nmail,20\nrobe,30\n`);
      space.write('game/items.csv', `id,price,weight\n${sword},5,7\nbow,${price},8\naxe,9,9\n`);
      space.write('game/spells.csv', `id,cost\nfire,${price}\nice,2\n`);
    };
    save(1, 'sword');
    space.write('game/foes.csv', 'id,item_id,armor_id\nimp,sword,cap\norc,bow,mail\nelf,axe,robe\n');
    await api.importFiles({ paths: [space.at('game')] });
    save(3, 'blade');
    await api[call](call === 'pullFiles' ? {} : { paths: [space.at('game')] });
    const firstRows = ['armors', 'foes', 'items', 'spells'].map(async (name) =>
      (await cellsOf(api, name))[0].join(),
    );
    expect(await Promise.all(firstRows)).toEqual(['cap,3', 'imp,blade,cap', 'blade,5,7', 'fire,3']);
  },
);
