import fs from 'node:fs';
import { expect, test } from 'vitest';
import { workbookOf } from '../support/workbooks';
import { cellsOf, workspace } from '../support/workspace';

const GAME = 'game.steelyard';
const UNITS = 'id,hp,atk\nrat,5,1\norc,30,7\n';
const ITEMS = 'id,cost\naxe,9\nbow,12\n';

/** Set up through the API, which is quicker than a process for each step. */
async function game() {
  const space = workspace();
  const { api } = await space.project({ jobs: 1 });
  await api.importFiles({ paths: [space.write('Units.csv', UNITS), space.write('Items.csv', ITEMS)] });
  const set = (...assignments) => api.assign({ assignments });
  const units = async () => (await cellsOf(api, 'Units')).join(' ');
  return { ...space, api, set, units, text: (...names) => String(space.read(...names)) };
}

const refused = (pattern) => ({ status: 2, stdout: '', stderr: expect.stringMatching(pattern) });

test('save, log and diff tell what changed, and who changed it', async () => {
  const { json, cli, set, text } = await game();
  expect(json('log', GAME)).toEqual([]);
  const first = json('save', GAME, '-m', 'First', '--name', 'v1', '--author', 'Kim');
  await set('Units[orc].hp=33');
  const changed = [{ key: 'orc', column: 'hp', before: '30', after: '33' }];
  expect(json('diff', GAME)).toMatchObject({
    tables: [{ name: 'Units', added: [], removed: [], changed }],
    settings: [],
  });
  const second = json('save', GAME, '-m', 'Tougher');
  expect(json('log', GAME)).toMatchObject([
    {
      id: second.id,
      name: null,
      message: 'Tougher',
      parents: [first.id],
      variant: 'main',
      automatic: null,
      touched: ['Units'],
    },
    { id: first.id, name: 'v1', author: 'Kim', time: expect.stringMatching(/^\d{4}-/) },
  ]);
  await set('Units[orc].hp=40');
  expect(json('log', GAME, 'Units[orc].hp')).toMatchObject([
    { id: 'working', value: 40 },
    { message: 'Tougher', text: '33' },
    { text: '30' },
  ]);
  expect(cli('diff', GAME, 'v1', second.id, '--all').stdout).toMatch(
    /rat +5 +1\nChanged +orc +30 → 33, \+3 \(\+10%\) +7/,
  );
  expect(cli('diff', GAME, 'v1', '--out', 'out/changes.md').status).toBe(0);
  expect(text('out/changes.md')).toContain('| orc | hp | 30 | 40 | +10 (+33.3%) |');
  expect(cli('diff', GAME, 'v11')).toMatchObject(refused('Did you mean "v1"'));
});

test('reading commands take a version', async () => {
  const { json, cli, api, set, text } = await game();
  await api.saveVersion({ message: 'First', name: 'v1' });
  await set('Units[orc].hp=TBD');
  json('delete-table', GAME, 'Items');
  const old = (...args) => json(...args, '--version', 'v1');
  expect(old('tables', GAME).map(({ name }) => name)).toEqual(['Units', 'Items']);
  expect(old('show', GAME, 'Units').rows[1]).toEqual(['orc', '30', '7']);
  expect([json('lint', GAME).length, old('lint', GAME).length]).toEqual([1, 0]);
  old('export', GAME, '--out', 'out');
  old('bundle', GAME, '--out', 'bundle');
  expect([text('out/Units.csv'), text('out/Items.csv'), text('bundle/tables/Units.csv')]).toEqual([
    UNITS,
    ITEMS,
    UNITS,
  ]);
  expect(cli('lint', GAME, '--version', 'v2')).toMatchObject(refused('v2'));
});

test('diff compares two files, of any formats, with no project', async () => {
  const { json, cli, write } = workspace();
  write('a.csv', 'code,hp,rate,old\n1,10,1.0,x\n2,20,2.5,y\n3,30,3.5,z\n4,5,4.5,w\n5,6,5.5,v\n');
  const rows = [
    [4, 5, 4.5],
    [1, 11, 1],
    [2, 22, 2.5],
    [3, 33, 3.5],
    [6, 7, 6.5],
  ];
  write('b.xlsx', await workbookOf({ Units: [['code', 'hp', 'speed'], ...rows] }));
  expect(json('diff', 'a.csv', 'b.xlsx', '--key', 'code').tables).toMatchObject([
    {
      name: 'Units',
      added: ['6'],
      removed: ['5'],
      changed: ['1', '2', '3'].map((key) => ({ key, column: 'hp' })),
      respelled: [{ key: '1', column: 'speed', before: '1.0', after: '1' }],
      moved: ['4'],
      columns: { added: [], removed: ['old'], renamed: [{ before: 'rate', after: 'speed' }], retyped: [] },
      bulk: [{ text: 'hp ×1.1 on 3 rows' }],
    },
  ]);
  const bare = [write('one', UNITS), write('two', UNITS)];
  expect(cli('diff', ...bare, '--name', 'Tables/Units.csv')).toMatchObject({
    status: 0,
    stdout: 'No differences.\n',
  });
  expect(cli('diff', 'a.csv', 'b.xlsx', '--key', 'cod')).toMatchObject(refused('Did you mean "code"'));
  expect(cli('diff', 'a.csv')).toMatchObject(refused('two files'));
  expect(cli('diff', 'a.csv', 'b.xlsx', '--out', 'b.xlsx')).toMatchObject(refused('would replace'));
});

test('restore takes a cell, a row, a table or everything', async () => {
  const { json, api, set, units } = await game();
  await api.saveVersion({ message: 'First', name: 'v1' });
  await set('Units[orc].hp=1', 'Units[orc].atk=2', 'Units[rat].hp=3', 'Items[axe].cost=4');
  for (const [part, left] of [
    ['Units[orc].hp', 'rat,3,1 orc,30,2'],
    ['Units[orc]', 'rat,3,1 orc,30,7'],
    ['Units', 'rat,5,1 orc,30,7'],
  ])
    expect([json('restore', GAME, 'v1', part), await units()]).toEqual([
      { restored: part, changed: true },
      left,
    ]);
  expect((await cellsOf(api, 'Items'))[0]).toEqual(['axe', '4']);
  json('restore', GAME, 'v1');
  expect((await cellsOf(api, 'Items'))[0]).toEqual(['axe', '9']);
  expect(json('log', GAME)[0]).toMatchObject({ message: 'Before a restore', automatic: 'restore' });
});

test("a variant's conflicts change nothing until each has an answer", async () => {
  const { json, cli, set, units } = await game();
  json('variant', GAME, 'hard', '--from', 'working');
  await set('Units[orc].hp=60', 'Units[orc].atk=9', 'Units[rat].hp=8', 'Units[rat].atk=2');
  json('add-row', GAME, 'Units', 'id=elf', 'hp=1');
  expect(json('variant', GAME, 'main')).toMatchObject([
    { name: 'main', current: true },
    { name: 'hard', current: false },
  ]);
  await set('Units[orc].hp=40', 'Units[orc].atk=8', 'Units[rat].hp=6');
  json('add-row', GAME, 'Units', 'id=elf', 'hp=2');
  const mine = await units();

  const { status, stdout } = cli('merge', GAME, 'hard', '--json');
  expect([status, JSON.parse(stdout).conflicts.length]).toEqual([1, 4]);
  expect(JSON.parse(stdout).conflicts).toContainEqual(
    expect.objectContaining({ id: 'Units[orc].hp', base: ['30'], mine: ['40'], theirs: ['60'] }),
  );
  const merge = (...flags) => cli('merge', GAME, 'hard', '--prefer', 'theirs', ...flags);
  expect(merge('--answer', 'Units[ork].hp=mine')).toMatchObject(refused('Did you mean "Units\\[orc\\].hp"'));
  expect(merge('--answer', 'Units[orc].hp=both')).toMatchObject(refused('does not fit'));
  expect(merge('--preview')).toMatchObject({ status: 0, stdout: expect.stringMatching(/orc +hp +40 +60/) });
  expect(await units()).toBe(mine);

  merge('--value', 'Units[orc].hp=50', '--answer', 'Units[orc].atk=mine', '--answer', 'Units[elf]=both');
  expect(await units()).toBe('rat,8,2 orc,50,8 elf,2, elf,1,');
  expect(json('variant', GAME, 'hard', '--delete')).toMatchObject([{ name: 'main' }]);
});

test("merge takes a colleague's copy of the project", async () => {
  const { json, set, units } = await game();
  json('new', 'kim.steelyard', '--from', GAME);
  json('set', 'kim.steelyard', 'Units[orc].atk=8');
  await set('Units[orc].hp=35');
  expect(json('merge', GAME, 'kim.steelyard')).toMatchObject({
    merged: true,
    conflicts: [],
    tables: [{ changed: [{ after: '8' }] }],
  });
  expect(await units()).toBe('rat,5,1 orc,35,8');
});

test('sync pulls and then writes back, and goes on past a missing file', async () => {
  const { cli, json, set, write, text, units, at } = await game();
  await set('Units[orc].hp=35');
  const outside = UNITS.replace(',7', ',8');
  write('Units.csv', outside);
  fs.rmSync(at('Items.csv'));
  expect(json('sync', GAME, '--preview')).toMatchObject({
    synced: false,
    files: [
      {
        path: 'Units.csv',
        incoming: [{ changed: [{ column: 'atk' }] }],
        outgoing: [{ changed: [{ column: 'hp' }] }],
      },
      { path: 'Items.csv', problems: [expect.any(String)] },
    ],
  });
  expect([await units(), text('Units.csv')]).toEqual(['rat,5,1 orc,35,7', outside]);
  expect(cli('sync', GAME)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/From Units.csv:.*atk +7 +8.*To Units.csv:.*hp +30 +35/s),
    stderr: expect.stringMatching(/^warning: .*Items.csv/),
  });
  expect([await units(), text('Units.csv')]).toEqual(['rat,5,1 orc,35,8', outside.replace('30', '35')]);
});

test('sync never loses an outside edit unless it is told to', async () => {
  const { cli, json, set, write, text, units } = await game();
  await set('Units[orc].hp=35', 'Units[rat].hp=6', 'Items[axe].cost=10');
  const outside = UNITS.replace('30', '40');
  write('Units.csv', outside);
  expect(cli('sync', GAME)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('conflict: Units[orc].hp'),
  });
  expect(cli('sync', GAME, '--push')).toMatchObject(refused('changed outside.*--overwrite'));
  expect([await units(), text('Items.csv')]).toEqual(['rat,6,1 orc,35,7', ITEMS]);
  json('sync', GAME, '--pull', '--answer', 'Units[orc].hp=theirs');
  expect([await units(), text('Units.csv')]).toEqual(['rat,6,1 orc,40,7', outside]);

  write('Units.csv', outside.replace(',7', ',9'));
  expect(json('sync', GAME, '--overwrite').files[0].overwritten).toMatchObject([
    { changed: [{ after: '9' }] },
  ]);
  expect([text('Units.csv'), text('Items.csv')]).toEqual([
    outside.replace(',5', ',6'),
    ITEMS.replace('9', '10'),
  ]);
});
