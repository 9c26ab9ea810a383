// Faults that other table tools have had.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { openFile } from '../support/files';
import { loadWorkbook, workbookOf } from '../support/workbooks';
import { PROGRAM, workspace } from '../support/workspace';

test('a blank row does not make a merged range slip', async () => {
  const bytes = await workbookOf(
    { Rules: [['rule', 'amount'], ['lives', 3], [], ['drop', 4], [null, 8]] },
    (sheet) => sheet.mergeCells('A4:A5'),
  );
  const file = openFile('a.xlsx', bytes);
  expect(file.rows()).toEqual([
    ['lives', '3'],
    ['drop', '4'],
    ['drop', '8'],
  ]);
  const [sheet] = (await loadWorkbook(file.set('T[#3].amount=9').bytes())).worksheets;
  expect([sheet.model.merges, sheet.getRow(3).hasValues, sheet.getCell('B5').value]).toEqual([
    ['A4:A5'],
    false,
    9,
  ]);
});

test('empty does not become zero, in JSON either', () => {
  const file = openFile('a.csv', 'id,tag,block\n1,,0\n2,elite,');
  expect(file.values()).toEqual([
    [1, null, 0],
    [2, 'elite', null],
  ]);
  expect(JSON.parse(file.convert('json'))).toEqual([
    { id: 1, tag: null, block: 0 },
    { id: 2, tag: 'elite', block: null },
  ]);
});

test('a list of one stays a list', () => {
  expect(
    JSON.parse(openFile('a.csv', 'id,perks\n1,4;5\n2,6').convert('json')).map(({ perks }) => perks),
  ).toEqual([[4, 5], [6]]);
});

test('long ids do not pass through a double', () => {
  const file = openFile('a.json', '[{"id":18014398509481985,"mp":1},{"id":18014398509481984,"mp":2}]');
  expect([file.key(), file.types()]).toEqual([['id'], ['long', 'integer']]);
  expect(file.set('T[18014398509481984].mp=3').text()).toBe(
    '[{"id":18014398509481985,"mp":1},{"id":18014398509481984,"mp":3}]',
  );
  expect(String(file.convert('json'))).toContain('"id": 18014398509481985,');
  expect(openFile('b.xlsx', file.convert('xlsx')).rows()).toEqual(file.rows());
});

test('a line break in a cell is kept', () => {
  const file = openFile('a.csv', 'id,hint\n1,"Freezes.\nLasts a turn."\n2,Heals');
  expect(file.rows()).toEqual([
    ['1', 'Freezes.\nLasts a turn.'],
    ['2', 'Heals'],
  ]);
  for (const format of ['csv', 'json', 'xlsx'])
    expect(openFile(`b.${format}`, file.convert(format)).rows()).toEqual(file.rows());
});

test('the byte order mark does not join the first header, and is written back', () => {
  const file = openFile('a.csv', '\ufeffid,mp\n1,4');
  expect([file.names(), file.set('T[1].mp=5').text()]).toEqual([['id', 'mp'], '\ufeffid,mp\n1,5']);
});

test("the machine's locale does not change a number", () => {
  const { write, read, at } = workspace();
  const env = { ...process.env, LANG: 'de_DE.UTF-8', LC_ALL: 'de_DE.UTF-8' };
  const german = (...args) =>
    JSON.parse(spawnSync(process.execPath, [PROGRAM, ...args, '--json'], { cwd: at(), env }).stdout);
  german('new', 'game.steelyard');
  german('import', 'game.steelyard', write('Arms.csv', 'id,delay\nbow,1.750'));
  const [[, delay]] = german('show', 'game.steelyard', 'Arms').values;
  german('set', 'game.steelyard', `Arms[bow].delay=${delay * 2}`);
  german('export', 'game.steelyard', '--out', 'out');
  expect(String(read('out/Arms.csv'))).toBe('id,delay\nbow,3.5');
});

test('deleting a nested column leaves valid JSON, and names what used the column', () => {
  const { cli, json, write, read } = workspace();
  json('new', 'game.steelyard');
  json(
    'import',
    'game.steelyard',
    write('Foes.json', '[{"id":"imp","drops":[{"item":"ash"}],"hp":4,"atk":1}]'),
    '--nested',
    'cells',
  );
  json(
    'scenario',
    'game.steelyard',
    'brawl',
    '--model',
    'battle',
    '--bind',
    'hero=Foes',
    '--bind',
    'monster.name=Foes.drops',
  );
  expect(cli('delete-column', 'game.steelyard', 'Foes', 'drops').stderr).toContain(
    'brawl: This uses Foes.drops',
  );
  json('export', 'game.steelyard', '--out', 'out');
  expect(String(read('out/Foes.json'))).toBe('[{"id":"imp","hp":4,"atk":1}]');
});

test("Unreal's row-name column stays first and is the key, and its structs are untouched", () => {
  const file = openFile('a.csv', '---,Mana,Offset\nImp,4,"(X=0.250000,Y=1.000000)"');
  expect([file.key(), file.types()]).toEqual([['---'], ['text', 'integer', 'nested']]);
  expect(file.set('T[Imp].Mana=5').text()).toBe('---,Mana,Offset\nImp,5,"(X=0.250000,Y=1.000000)"');
});
