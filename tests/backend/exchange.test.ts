import fs from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { FIRST_FIGHTS } from '../support/first-fights';
import { workbookOf } from '../support/workbooks';
import { cellsOf, workspace } from '../support/workspace';

const tableNames = async (api) => (await api.describeProject()).tables.map(({ name }) => name);
const remarksOf = (files) => files.flatMap(({ remarks }) => remarks.map(({ code }) => code));

const pricedWorkbook = () =>
  workbookOf({
    Foes: [
      ['id', 'base', 'hp', 'atk'],
      [1, 5, { formula: 'B2*2', result: 10 }, 1],
      [2, 6, { formula: 'B3*2', result: 12 }, 1],
    ],
  });

describe('import', () => {
  test('a folder of 76 comes in as one step; a bad file is reported and stops nothing', async () => {
    const space = workspace();
    const { api } = await space.project();
    for (let number = 1; number <= 76; number++)
      space.write(`in/${number % 3}/T${number}.json`, `[{"id":${number}}]`);
    for (const name of ['in/broken.json', 'in/old.numbers', 'in/~$open.xlsx', 'in/readme.md'])
      space.write(name, '[{');
    const progress = [];
    const files = await api.importFiles(
      { paths: [space.at('in')] },
      { onProgress: ({ done, total }) => progress.push(done / total) },
    );
    expect(files.flatMap(({ problems }) => problems)).toMatchObject([
      { code: 'badJson', place: space.at('in', 'broken.json') },
    ]);
    expect((await api.scanPaths({ paths: [space.at('in')] })).leftOut).toEqual([
      { path: space.at('in', 'old.numbers'), reason: 'unsupported', count: 1 },
    ]);
    expect(await tableNames(api)).toHaveLength(76);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    await api.undo();
    expect(await tableNames(api)).toEqual([]);
  });

  test('a failed import and a preview leave the project as it was', async () => {
    const space = workspace();
    const { api } = await space.project({ from: FIRST_FIGHTS });
    const before = await api.describeProject();
    const good = space.write('good/PCList.csv', 'n_ID\n1\n');
    await expect(api.importFiles({ paths: [space.write('PCList.csv', 'a,b\n1,"x\n')] })).rejects.toThrow(
      'unclosedQuote',
    );
    await expect(api.importFiles({ paths: [good, space.at('missing.csv')] })).rejects.toThrow('notFound');
    await expect(api.importFiles({ paths: [good], choices: { key: ['id'] } })).rejects.toThrow(
      'unknownColumn',
    );
    expect(await api.previewImport({ paths: [good] })).toMatchObject([
      { tables: [{ name: 'PCList', updates: true, sample: [['1']] }] },
    ]);
    expect(await api.describeProject()).toEqual(before);
  });

  test('past a limit, a file is refused', async () => {
    const space = workspace();
    const { api } = await space.project();
    fs.truncateSync(space.write('large.csv', ''), 129 * 2 ** 20);
    space.write('wide.csv', ','.repeat(20_000));
    space.write('many.csv', `${'a,'.repeat(16_000)}\n${'1\n'.repeat(2000)}`);
    space.write('deep.json', `${'['.repeat(65)}${']'.repeat(65)}`);
    const codes = (await api.previewImport({ paths: [space.at()] })).map(({ problems }) => problems[0].code);
    expect(codes).toEqual(['nestedTooDeep', 'fileTooLarge', 'tooManyCells', 'tooManyColumns']);
  });

  test('importing again to overwrite: rows keep their ids, choices are remembered, and replaced edits are mentioned', async () => {
    const space = workspace();
    const { api } = await space.project();
    const write = (text) => space.write('Gear.csv', iconv.encode(text, 'windows-1250'));
    await api.importFiles({
      paths: [write('id,name,hp\n1,Meč,5\n2,Luk,6\n')],
      choices: { encoding: 'cp1250', key: ['name'] },
    });
    await api.assign({ assignments: ['Gear[Luk].hp=60'] });
    const files = await api.importFiles({ paths: [write('hp,name\n9,Kyj\n7,Meč\n')], overwrite: true });
    expect([remarksOf(files), await cellsOf(api, 'Gear')]).toEqual([
      ['replacesEdits', 'replacesColumns'],
      [
        ['9', 'Kyj'],
        ['7', 'Meč'],
      ],
    ]);
    expect((await api.readRows({ table: 1 })).map(({ id }) => id)).toEqual([3, 1]);

    await api.assign({ assignments: ['Gear[Meč].hp=8'] });
    await api.exportTables({ folder: space.at('out') });
    expect(iconv.decode(space.read('out/Gear.csv'), 'windows-1250')).toBe('hp,name\n9,Kyj\n8,Meč\n');
    expect(remarksOf(await api.previewImport({ paths: [space.at('Gear.csv')], forget: true }))).toContain(
      'guessedEncoding',
    );
  });

  test('files and sheets of one name do not overwrite each other, and each updates its own table', async () => {
    const space = workspace();
    const { api } = await space.project();
    for (const name of ['a', 'b']) {
      space.write(`in/${name}/Items.csv`, `id,from\n1,${name}\n`);
      space.write(
        `in/${name}.xlsx`,
        await workbookOf({
          Sheet1: [
            ['id', 'from'],
            [1, name],
          ],
        }),
      );
    }
    await api.importFiles({ paths: [space.at('in')] });
    await api.importFiles({ paths: [space.at('in', 'b'), space.at('in', 'b.xlsx')] });
    await api.importFiles({ paths: [space.at('in')] });
    const names = await tableNames(api);
    expect(await Promise.all(names.map(async (name) => [name, (await cellsOf(api, name))[0][1]]))).toEqual([
      ['Items', 'a'],
      ['Sheet1', 'a'],
      ['Items_2', 'b'],
      ['b_Sheet1', 'b'],
    ]);
  });

  test('a sheet can be left out, and a table whose sheet is gone stays in the project', async () => {
    const space = workspace();
    const { api } = await space.project();
    const sheet = [['id'], [1]];
    const paths = [space.write('Book.xlsx', await workbookOf({ A: sheet, B: sheet, Notes: [['to do']] }))];
    await api.importFiles({ paths, choices: { parts: [{ part: 'Notes', skip: true }] } });
    space.write('Book.xlsx', await workbookOf({ A: sheet, Notes: [['to do']] }));
    expect([remarksOf(await api.importFiles({ paths })), await tableNames(api)]).toEqual([
      ['leftBehind'],
      ['A', 'B'],
    ]);
    await api.exportTables({ folder: space.at('out') });
    expect(fs.readdirSync(space.at('out'))).toEqual(['B.csv', 'Book.xlsx']);
  });

  test('a column whose name and values point to another table is a reference', async () => {
    const space = workspace();
    const { api } = await space.project();
    space.write('in/Drops.csv', 'id,monsterId,count\n1,10,10\n2,11,11\n3,0,10\n');
    space.write('in/Monsters.csv', 'id\n10\n11\n');
    await api.importFiles({ paths: [space.at('in')] });
    expect((await api.describeProject()).tables[0].columns).toMatchObject([
      { type: 'integer' },
      { type: 'reference', references: 'Monsters' },
      { type: 'integer' },
    ]);
  });
});

describe('export', () => {
  test('a file that Excel has open gets a clear refusal, and then no file is replaced', async () => {
    const space = workspace();
    const { api } = await space.project({ from: FIRST_FIGHTS });
    for (const name of ['PCList.csv', 'MonsterList.csv', '~$MonsterList.csv'])
      space.write(`out/${name}`, 'old');
    await expect(api.exportTables({ folder: space.at('out'), overwrite: true })).rejects.toMatchObject({
      problems: [{ code: 'fileOpenElsewhere', place: space.at('out', 'MonsterList.csv') }],
    });
    expect([fs.readdirSync(space.at('out')).length, String(space.read('out/PCList.csv'))]).toEqual([
      3,
      'old',
    ]);
  });

  test("an export may replace its own earlier export, but not a colleague's edit, unless told to", async () => {
    const space = workspace();
    const { api } = await space.project();
    await api.importFiles({
      paths: ['client', 'server'].map((side) => space.write(`game/${side}/Foes.csv`, 'id,hp\n1,5\n')),
    });
    for (const hp of [6, 7]) {
      await api.assign({ assignments: [`Foes[1].hp=${hp}`] });
      await api.exportTables({ folder: space.at('game') });
    }
    expect(String(space.read('game/client/Foes.csv'))).toBe('id,hp\n1,7\n');
    space.write('game/server/Foes.csv', 'id,hp\n1,5\n2,9\n');
    await expect(api.exportTables({ folder: space.at('game') })).rejects.toThrow('sourceChanged');
    await api.exportTables({ folder: space.at('game'), overwrite: true });
    expect(String(space.read('game/server/Foes.csv'))).toBe('id,hp\n1,5\n');
  });

  test('an edited workbook goes through a bundle as text, and exports the same from there', async () => {
    const space = workspace();
    const { api } = await space.project();
    await api.importFiles({ paths: [space.write('Foes.xlsx', await pricedWorkbook())] });
    await api.deleteRows({ table: 1, rows: [1] });
    await api.addRows({ table: 1, cells: ['3', '7'] });
    await api.assign({ assignments: ['Foes[2].base=9'] });
    await api.exportTables({ folder: space.at('direct') });
    await api.writeBundle({ folder: space.at('bundle') });
    expect(String(space.read('bundle/tables/Foes.rows.json'))).toBe(
      '[\n[1,"2","9","12","1"],\n[null,"3","7","",""]\n]\n',
    );
    await api.openProject({ target: space.at('bundle') });
    await api.exportTables({ folder: space.at('bundled') });
    expect(space.read('bundled/Foes.xlsx')).toEqual(space.read('direct/Foes.xlsx'));
  });
});

test('the command line has a flag for each choice, and adds and deletes rows and columns', () => {
  const { cli, json, write, read } = workspace();
  json('new', 'game.steelyard');
  write('a.txt', 'draft\nid|rate|code\nskip|me|too\n!note\n1|1.250|12\n');
  const flags = [
    '--delimiter',
    '|',
    '--encoding',
    'utf-8',
    '--decimal',
    'comma',
    '--header-row',
    '2',
    '--data-row',
    '4',
    '--comment',
    '!',
    '--no-key',
    '--type',
    'code=text',
    '--name',
    'Rates',
  ];
  expect(cli('import', 'game.steelyard', 'a.txt', '--preview', ...flags).stdout).toMatch(
    /Rates \(1 rows?, new\)[^]*header row 2/,
  );
  expect(json('tables', 'game.steelyard')).toEqual([]);
  expect(cli('import', 'game.steelyard', 'a.txt', ...flags)).toMatchObject({ status: 0, stderr: '' });
  expect(json('show', 'game.steelyard', 'Rates').values).toEqual([[1, 1250, '12']]);

  json('add-column', 'game.steelyard', 'Rates', 'f_New', '--after', 'id');
  json('add-row', 'game.steelyard', 'Rates', 'id=2', 'f_New=0,5');
  json('delete-row', 'game.steelyard', 'Rates', '#1');
  json('delete-column', 'game.steelyard', 'Rates', 'code');
  json('export', 'game.steelyard', 'Rates', '--out', 'out');
  expect(String(read('out/a.txt'))).toBe('draft\nid|f_New|rate\nskip||me\n!note\n2|0,5|\n');
  expect(cli('export', 'game.steelyard', '--out', 'out', '--format', 'jsonl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('csv, tsv, json, xlsx'),
  });
  json('export', 'game.steelyard', '--out', 'out', '--format', 'json');
  expect(JSON.parse(read('out/Rates.json'))).toEqual([{ id: 2, f_New: 0.5, rate: null }]);
});
