import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { UNITS, unitsProject } from '../support/units';
import { loadWorkbook, workbookOf } from '../support/workbooks';

async function linked(files?) {
  const game = await unitsProject(files);
  const onDisk = () => String(game.space.read('Units.csv'));
  return {
    ...game,
    onDisk,
    outside: (from, to) => game.space.write('Units.csv', onDisk().replace(from, to)),
    pull: (request = {}) => game.api.pullFiles(request),
    write: (request = {}) => game.api.writeFiles({ sources: [1], ...request }),
  };
}

test('both directions are shown, and a pull is one step that keeps my edits, formulas and notes', async () => {
  const { api, set, outside, pull, rows, hash, write, onDisk, session } = await linked();
  await api.addColumn({ table: 1, name: 'twice', formula: 'hp * 2', helper: true });
  await api.noteCells({ table: 1, areas: [{ rows: [2], columns: [2] }], note: 'Check' });
  await set('[1].hp=11');
  outside('2,elf,20', '0,"bat",5\n2,elf,22');
  const before = hash();
  expect((await api.previewSync({})).files).toMatchObject([
    { incoming: [{ counts: { added: 1, changed: 1 } }], outgoing: [{ counts: { added: 0, changed: 1 } }] },
  ]);
  await pull();
  await api.undo();
  expect(hash()).toBe(before);
  await expect(write()).rejects.toThrow('sourceChanged');
  await api.redo();
  expect(await rows()).toEqual(['1,orc,11,22', '0,bat,5,10', '2,elf,22,44', '3,imp,30,60']);
  expect(session.project.working.table(1).rows[2].tags).toEqual({ 2: { note: 'Check' } });
  await write();
  expect(onDisk()).toBe('id,name,hp\n1,orc,11\n0,"bat",5\n2,elf,22\n3,imp,30\n');
});

test.each(['writeFiles', 'exportTables'])('after %s, a pull is against what was written', async (how) => {
  const { api, space, set, outside, pull, hp } = await linked();
  await set('[1].hp=11', '[2].hp=21');
  await api[how](how === 'writeFiles' ? { sources: [1] } : { folder: space.at() });
  await api.closeProject();
  await api.openProject({ target: space.at('game.steelyard') });
  await set('[1].hp=12');
  outside('21', '20');
  expect((await pull()).conflicts).toEqual([]);
  expect(await hp()).toBe('12,20,30');
});

test('a conflict stops the pull, and an answer is not taken for a file that has changed again', async () => {
  const { api, set, outside, pull, hp } = await linked();
  await set('[1].hp=11');
  outside('10', '12');
  expect(await pull()).toMatchObject({
    isDone: false,
    conflicts: [{ base: ['10'], mine: ['11'], theirs: ['12'] }],
  });
  const seen = { 'Units.csv': (await api.previewSync({})).files[0].hash };
  outside('12', '13');
  expect((await pull({ seen, prefer: 'theirs' })).files[0].problems).toMatchObject([
    { code: 'changedAgain' },
  ]);
  expect(await hp()).toBe('11,20,30');
  await pull({ prefer: 'theirs' });
  expect(await hp()).toBe('13,20,30');
});

test('an outside edit is overwritten only once that very edit has been seen', async () => {
  const { api, space, set, outside, write, onDisk } = await linked();
  await set('[1].hp=11');
  outside('20', '22');
  const seen = { 'Units.csv': (await api.previewSync({})).files[0].hash };
  await expect(write()).rejects.toThrow('sourceChanged');
  await expect(api.exportTables({ folder: space.at() })).rejects.toThrow('sourceChanged');
  outside('22', '23');
  await expect(write({ seen })).rejects.toThrow('changedAgain');
  expect(onDisk()).toBe(UNITS.replace('20', '23'));
  outside('23', '22');
  await write({ seen });
  expect(onDisk()).toBe(UNITS.replace('10', '11'));
});

test("nor does another table's export land on it", async () => {
  const { api, space, outside, onDisk } = await linked();
  await api.editTable({ table: 1, name: 'Troops' });
  await api.addTable({ name: 'Units', columns: [{ name: 'a' }] });
  outside('20', '22');
  await expect(api.exportTables({ folder: space.at(), tables: ['Units'] })).rejects.toThrow('sourceChanged');
  expect(onDisk()).toBe(UNITS.replace('20', '22'));
});

test('a file that is missing, unreadable, empty or locked says so, and the others are pulled', async () => {
  const other = 'id,cost\n1,5\n';
  const { api, space, outside, pull, hp, rows } = await linked({
    'Units.csv': UNITS,
    'Gone.csv': other,
    'Broken.json': '[{"id": 1}]',
    'Empty.csv': other,
    'Locked.csv': other,
  });
  await api.lockTable({ table: 5, lock: 'all' });
  await api.assign({ assignments: ['Empty[1].cost=6'] });
  fs.rmSync(space.at('Gone.csv'));
  space.write('Broken.json', '[{"id": ');
  space.write('Empty.csv', '');
  space.write('Locked.csv', other.replace('5', '7'));
  outside('10', '11');
  const { files, isDone } = await pull();
  expect([isDone, ...files.map(({ problems }) => problems.length)]).toEqual([true, 0, 1, 1, 1, 1]);
  expect([await hp(), await rows('Empty'), await rows('Locked')]).toEqual(['11,20,30', ['1,6'], ['1,5']]);
  await expect(api.writeFiles({ sources: [2] })).rejects.toThrow('sourceMissing');
});

test('a folder that was moved keeps working', async () => {
  const { api, space, hp } = await unitsProject(
    { 'old/data/Units.csv': UNITS },
    { name: 'old/game.steelyard' },
  );
  await api.closeProject();
  fs.renameSync(space.at('old'), space.at('new'));
  space.write('new/data/Units.csv', UNITS.replace('10', '11'));
  await api.openProject({ target: space.at('new/game.steelyard') });
  await api.pullFiles({});
  expect(await hp()).toBe('11,20,30');
});

test('the app notices an outside edit, and neither its own writing nor a pulled one', async () => {
  const { api, session, set, write, outside, pull } = await linked();
  const changed = async () => (await api.describeProject()).changedFiles.map(({ fileName }) => fileName);
  await set('[1].hp=11');
  await write();
  await session.opened.sources.look();
  expect(await changed()).toEqual([]);
  const events = [];
  session.listen(({ type }) => events.push(type));
  outside('20', '22');
  await expect.poll(() => events).toContain('changed');
  await expect.poll(changed).toEqual(['Units.csv']);
  await pull();
  expect(await changed()).toEqual([]);
  await api.undo();
  await expect.poll(changed).toEqual(['Units.csv']);
});

test('the app notices that a source file is gone, and that it has come back changed', async () => {
  const { api, session, space } = await linked();
  await session.opened.sources.look();
  fs.rmSync(space.at('Units.csv'));
  await expect.poll(async () => (await api.describeProject()).missingFiles).toEqual(['Units.csv']);
  space.write('Units.csv', UNITS.replace('20', '22'));
  await expect
    .poll(() => api.describeProject())
    .toMatchObject({ missingFiles: [], changedFiles: [{ fileName: 'Units.csv' }] });
});

describe('a workbook', () => {
  const sheet = (rows, factor = 2) => [
    ['id', 'hp', 'total'],
    ...rows.map(([id, hp], at) => [id, hp, { formula: `B${at + 2}*${factor}`, result: hp * factor }]),
  ];
  const ROWS = [
    [1, 10],
    [2, 20],
  ];
  const ITEMS = [
    ['id', 'cost'],
    [1, 5],
  ];
  async function inExcel(sheets) {
    const game = await linked({ 'Game.xlsx': await workbookOf(sheets) });
    return { ...game, outside: async (next) => game.space.write('Game.xlsx', await workbookOf(next)) };
  }

  test("Excel's new formulas and results come in, and stay formulas when written back", async () => {
    const { set, outside, pull, rows, write, space, tables } = await inExcel({ Units: sheet(ROWS) });
    await outside({ Units: sheet([[0, 5], ...ROWS], 3) });
    await pull();
    expect([await rows(), (await tables())[0].edited]).toEqual([['0,5,15', '1,10,30', '2,20,60'], false]);
    await set('[2].hp=21');
    await outside({ Units: sheet(ROWS, 4) });
    expect((await pull()).conflicts).toEqual([]);
    await write();
    const [written] = (await loadWorkbook(space.read('Game.xlsx'))).worksheets;
    expect(['C2', 'B3', 'C3'].map((name) => written.getCell(name).value)).toEqual([
      { formula: 'B2*4', result: 40 },
      21,
      { formula: 'B3*4', result: 84 },
    ]);
  });

  test('typing over a formula is a conflict if it was rewritten outside, and none if it only moved', async () => {
    const { api, outside, pull } = await inExcel({ Units: sheet(ROWS) });
    await api.editCells({ edits: [{ table: 1, row: 1, column: 2, text: '7' }], overwriteFormulas: true });
    await outside({ Units: sheet([[0, 5], ...ROWS]) });
    expect((await api.previewSync({})).conflicts).toEqual([]);
    await outside({ Units: sheet(ROWS, 3) });
    expect((await pull()).conflicts).toMatchObject([{ id: 'Units[1].total', mine: ['7'], theirs: ['30'] }]);
  });

  test('a new sheet comes in, one that is gone stays, and its return overwrites no edit', async () => {
    const { api, outside, pull, tables, rows } = await inExcel({ Units: sheet(ROWS), Items: ITEMS });
    await outside({
      Units: sheet(ROWS),
      Shops: [
        ['shop', 'rent'],
        ['inn', 3],
      ],
    });
    expect((await pull()).warnings).toMatchObject([{ code: 'leftBehind', details: { name: 'Items' } }]);
    const linksOf = async () =>
      Object.fromEntries((await tables()).map(({ name, fileName }) => [name, fileName]));
    expect(await linksOf()).toEqual({ Units: 'Game.xlsx', Items: undefined, Shops: 'Game.xlsx' });
    await api.assign({ assignments: ['Items[1].cost=6'] });
    await outside({ Units: sheet(ROWS), Items: ITEMS });
    expect((await pull({ prefer: 'mine' })).conflicts).toMatchObject([{ id: 'Items[1]' }]);
    expect([await rows('Items'), (await linksOf()).Items]).toEqual([['1,6'], 'Game.xlsx']);
  });
});
