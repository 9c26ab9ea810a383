import fs from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { handsOn, UNITS, unitsProject } from '../support/units';
import { workbookOf } from '../support/workbooks';

describe('restoring', () => {
  test('a cell, a row, a table and everything are each one step, after an automatic version', async () => {
    const { api, set, save, add, rows, hash, tables } = await unitsProject();
    await save('v1');
    const saved = hash();
    await set('[1].hp=11', '[1].name=ork', '[3].hp=33');
    await api.deleteRows({ table: 1, rows: [2] });
    await add('4', 'bat', '1');
    await api.addTable({ name: 'Extra', columns: [{ name: 'a' }] });
    const edited = hash();
    const expectations = [
      [{ table: 'Units', row: '1', column: 'hp' }, ['1,ork,10', '3,imp,33', '4,bat,1']],
      [{ table: 'Units', row: 1 }, ['1,orc,10', '3,imp,33', '4,bat,1']],
      [{ table: 'Units', row: '2' }, ['1,ork,11', '2,elf,20', '3,imp,33', '4,bat,1']],
      [{ table: 'Units', row: '4' }, ['1,ork,11', '3,imp,33']],
      [{ table: 'Units' }, ['1,orc,10', '2,elf,20', '3,imp,30']],
    ];
    for (const [what, wanted] of expectations) {
      await api.restoreVersion({ version: 'v1', ...what });
      expect([await rows(), (await tables()).length]).toEqual([wanted, 2]);
      await api.undo();
      expect(hash()).toBe(edited);
    }
    await expect(
      api.restoreVersion({ version: 'v1', table: 'Units', row: '2', column: 'hp' }),
    ).rejects.toThrow('notOnBothSides');
    await api.restoreVersion({ version: 'v1' });
    await api.undo();
    await api.redo();
    expect(hash()).toBe(saved);
    expect((await api.listVersions()).slice(0, 2)).toMatchObject([
      { automatic: 'restore', snapshot: edited },
      { name: 'v1' },
    ]);
    expect((await api.describeProject()).baseline.name).toBe('v1');
  });

  test('a cell goes back to its formula', async () => {
    const { api, set, save, rows } = await unitsProject();
    await api.addColumn({ table: 1, name: 'twice', formula: 'hp * 2', helper: false });
    await save('v1');
    await set('[1].twice=5', '[1].hp=11');
    await api.restoreVersion({ version: 'v1', table: 'Units', row: '1', column: 'twice' });
    expect((await rows())[0]).toBe('1,orc,11,22');
  });

  test.each([[undefined], ['last']])(
    'a deleted table gets its own file back, not its namesake (%s)',
    async (which) => {
      const { api, save, tables, session } = await unitsProject({
        'client/Units.csv': UNITS,
        'server/Units.csv': 'id,cost\n1,5\n',
      });
      await save('v1');
      const { id, name } = (await tables())[1];
      await api.deleteTable({ table: id });
      await api.restoreVersion({ version: 'v1', table: which && name });
      expect(session.project.working.all('sources').map(({ path }) => path)).toEqual([
        'client/Units.csv',
        'server/Units.csv',
      ]);
    },
  );

  test('one sheet goes back, and the others of a workbook that was imported again stay', async () => {
    const book = (hp) =>
      workbookOf({
        Units: [
          ['id', 'hp'],
          [1, hp],
        ],
        Items: [
          ['id', 'cost'],
          [1, hp],
        ],
      });
    const { api, save, space } = await unitsProject({ 'Game.xlsx': await book(1) });
    await save('v1');
    await api.importFiles({ paths: [space.write('Game.xlsx', await book(2))] });
    await api.restoreVersion({ version: 'v1', table: 'Units' });
    const [{ outgoing }] = (await api.previewSync({})).files;
    expect(outgoing).toMatchObject([{ name: 'Units', rows: [{ after: { texts: ['1', '1'] } }] }]);
  });
});

test("a cell's history says who, when and why, through a new key and a new column name", async () => {
  const { api, set } = await unitsProject();
  const save = (message) => api.saveVersion({ message, author: 'Kim' });
  await set('[2].hp=21');
  await save('Tougher');
  await set('[1].hp=0');
  await save('Something else');
  await set('[2].id=8');
  await api.editColumn({ table: 1, column: 2, name: 'life' });
  await save('Renamed');
  await set('[8].life=22');
  expect(await api.cellHistory({ table: 1, row: 2, column: 2 })).toMatchObject([
    { value: 20, version: { automatic: 'start' } },
    { value: 21, version: { message: 'Tougher', author: 'Kim' } },
    { value: 22, version: undefined },
  ]);
});

test('changes since a version are counted and marked', async () => {
  const { api, set, save, add } = await unitsProject();
  const { snapshot: since } = await save('v1');
  await set('[2].hp=21');
  await add('4');
  await api.saveRule({ rule: { name: 'Sane', kind: 'range', table: 'Units', value: 'hp', min: '1' } });
  expect(await api.countChanges({ since })).toEqual({ count: 3, recalculated: 0, tables: [1] });
  expect(await api.markChanges({ since, table: 1, rows: [1, 2, 4] })).toEqual([
    { row: 2, isNew: false, earlier: [{ column: 'hp', text: '20' }] },
    { row: 4, isNew: true, earlier: [] },
  ]);
});

describe('variants', () => {
  test('each keeps its unsaved work and its own undo, through closing', async () => {
    const { api, set, hp, space } = await unitsProject();
    await set('[1].hp=11');
    await api.addVariant({ name: 'hard' });
    await set('[2].hp=99');
    await api.switchVariant({ name: 'main' });
    await api.closeProject();
    await api.openProject({ target: space.at('game.steelyard') });
    await api.undo();
    expect(await hp()).toBe('10,20,30');
    await api.switchVariant({ name: 'hard' });
    expect(await hp()).toBe('11,99,30');
    await expect(api.deleteVariant({ name: 'hard' })).rejects.toThrow('variantInUse');
    await expect(api.saveVersion({ message: 'Taken', name: 'main' })).rejects.toThrow('nameInUse');
  });

  test.each([false, true])(
    'the last state of a deleted one stays in the history (merged into: %s)',
    async (merges) => {
      const { api, set, hash } = await unitsProject();
      await api.addVariant({ name: 'hard' });
      await api.switchVariant({ name: 'main' });
      await set('[1].hp=11');
      await api.switchVariant({ name: 'hard' });
      await set('[2].hp=99');
      if (merges) await api.merge({ theirs: { version: 'main' } });
      const last = hash();
      await api.switchVariant({ name: 'main' });
      await api.deleteVariant({ name: 'hard' });
      expect((await api.listVersions())[0].snapshot).toBe(last);
    },
  );
});

test('a project of format 1 opens whole, and two copies of it share their start', async () => {
  const { api, set, space, hash } = await unitsProject();
  await set('[1].hp=11');
  const snapshot = hash();
  await api.closeProject();
  const db = new Sqlite(space.at('old.steelyard'));
  db.exec(fs.readFileSync(new URL('../../db/001-project.sql', import.meta.url), 'utf8'));
  db.prepare('ATTACH ? AS new').run(space.at('game.steelyard'));
  db.exec(`
    INSERT INTO objects SELECT * FROM new.objects;
    INSERT INTO working SELECT * FROM new.working;
    INSERT INTO steps SELECT id, origin, label, operations, undone, time FROM new.steps;
    DETACH new;
    PRAGMA application_id = 0x53545944; PRAGMA user_version = 1; PRAGMA journal_mode = WAL`);
  db.close();
  for (const name of ['kim', 'untouched'])
    fs.copyFileSync(space.at('old.steelyard'), space.at(`${name}.steelyard`));

  const kim = handsOn(space.session({ jobs: 1 }));
  await kim.api.openProject({ target: space.at('kim.steelyard') });
  await kim.api.deleteRows({ table: 1, rows: [3] });
  await api.openProject({ target: space.at('old.steelyard') });
  expect(await api.describeProject()).toMatchObject({ snapshot, variant: 'main', baseline: { snapshot } });
  await api.undo();
  await api.exportTables({ folder: space.at('out') });
  expect(String(space.read('out/Units.csv'))).toBe(UNITS);

  const bytes = space.read('untouched.steelyard');
  expect((await api.merge({ theirs: { file: space.at('untouched.steelyard') } })).isUpToDate).toBe(true);
  expect(space.read('untouched.steelyard').equals(bytes)).toBe(true);
  await api.merge({ theirs: { file: space.at('kim.steelyard') } });
  await api.writeFiles({ sources: [1] });
  expect(String(space.read('Units.csv'))).toBe('id,name,hp\n1,orc,10\n2,elf,20\n');
});
