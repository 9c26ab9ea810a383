// Which alike files become one table, and what importing them again does.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { unit, UNITS, unitsGame, without } from './units-game';

describe('which files form a set', () => {
  const tablesOf = async ({ api }) =>
    (await api.describeProject()).tables.flatMap(({ parent, path: file, rows }) =>
      parent ? [] : `${file} ${rows}`,
    );
  const SPELLS = { 'fire.json': '{"cost": 3, "power": 8}', 'ice.json': '{"cost": 2, "power": 6}' };

  test('those of one kind, across subfolders too', async () => {
    const game = await unitsGame({ ...UNITS, ...SPELLS, 'boss/lich.json': unit('lich', 90) });
    expect(await tablesOf(game)).toEqual(['game/units/**.json 4', 'game/units/*.json 2']);
  });

  test('those in one folder with a common core, however many more fields some have', async () => {
    const boss = (slug) =>
      JSON.stringify({
        slug,
        hp: 90,
        speed: 2,
        ...Object.fromEntries([...'abcdef'].map((at) => [slug + at, 1])),
      });
    const game = await unitsGame({ ...UNITS, ...SPELLS, 'ape.json': boss('ape'), 'lich.json': boss('lich') });
    expect(await tablesOf(game)).toEqual(['game/units/*.json 5', 'game/units/*2.json 2']);
    game.put('wyrm.json', boss('wyrm'));
    await game.importGame();
    expect(await tablesOf(game)).toEqual(['game/units/*.json 6', 'game/units/*2.json 2']);
  });

  test('none, if the user wants them apart', async () => {
    const game = await unitsGame(SPELLS, () => ({ separateFiles: true }));
    expect(await tablesOf(game)).toEqual(['game/units/fire.json 2', 'game/units/ice.json 2']);
  });

  test('two sets in one folder leave each other’s files alone, wherever they are exported', async () => {
    const { api, space, put, files } = await unitsGame({ ...UNITS, ...SPELLS });
    put('bolt.json', '{"cost": 1, "power": 4}');
    await api.pullFiles({});
    await api.exportTables({ folder: space.at('first') });
    fs.cpSync(space.at('first'), space.at('second'), { recursive: true });
    await api.exportTables({ folder: space.at('second') });
    expect((await api.describeProject()).tables.map(({ rows }) => rows)).toEqual([3, 3, 3]);
    expect(files('second/units')).toEqual(files());
  });

  test('a file that was left out stays out of a pull, and joins at an import that takes it', async () => {
    const { api, space, rows, importGame } = await unitsGame(UNITS, ({ at }) => ({
      exclude: [at('game/units/imp.json')],
    }));
    await api.pullFiles({});
    await importGame({ paths: [space.at('game/units/elf.json')] });
    expect(await rows()).toEqual(['elf elf 5', 'orc orc 9']);
    await importGame();
    expect(await rows()).toEqual(['elf elf 5', 'imp imp 7', 'orc orc 9']);
    expect((await api.describeProject()).tables).toHaveLength(2);
  });

  test('a file that is left out later leaves the table, and stays on disk', async () => {
    const { api, space, rows, importGame, write, files } = await unitsGame();
    await importGame({ exclude: [space.at('game/units/imp.json')] });
    await api.pullFiles({});
    await write();
    expect([await rows(), files()]).toEqual([['elf elf 5', 'orc orc 9'], UNITS]);
  });

  test('a new file that git ignores does not join', async () => {
    const { api, space, put, rows } = await unitsGame();
    space.write('game/.git/HEAD', '');
    space.write('game/.gitignore', '*.bak.json\n');
    put('orc.bak.json', unit('orc', 1));
    await api.pullFiles({});
    expect(await rows()).toHaveLength(3);
  });
});

describe('importing again', () => {
  test.each(['game', 'game/units', 'game/units/elf.json'])(
    'from %s merges, and makes no twin',
    async (given) => {
      const { api, space, put, set, rows } = await unitsGame();
      await set('units[orc].hp=10');
      put('elf.json', unit('elf', 6));
      put('bat.json', unit('bat', 2));
      await api.importFiles({ paths: [space.at(given)] });
      expect(await rows()).toEqual(['bat bat 2', 'elf elf 6', 'imp imp 7', 'orc orc 10']);
      expect((await api.describeProject()).tables).toHaveLength(2);
    },
  );

  test('with overwrite takes the files as they are, says what is lost, and can be undone', async () => {
    const { api, remove, set, rows, importGame, write, files } = await unitsGame();
    await set('units[orc].hp=10');
    remove('imp.json');
    const [{ remarks }] = await importGame({ overwrite: true });
    expect(remarks).toMatchObject([{ code: 'replacesEdits' }]);
    await write();
    expect([await rows(), files()]).toEqual([['elf elf 5', 'orc orc 9'], without('imp.json')]);
    await api.undo();
    expect(await rows()).toEqual(['elf elf 5', 'imp imp 7', 'orc orc 10']);
  });

  test('from where the folder has moved to keeps the edits, and follows it', async () => {
    const { api, space, set, write, files } = await unitsGame();
    await set('units[orc].hp=10');
    fs.renameSync(space.at('game'), space.at('moved'));
    await api.importFiles({ paths: [space.at('moved')] });
    await write();
    expect(files('moved/units')).toEqual({ ...UNITS, 'orc.json': unit('orc', 10) });
  });
});
