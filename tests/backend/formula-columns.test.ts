// What formulas, notes and locks do to files, imports and runs.
import { expect, test } from 'vitest';
import { FIRST_FIGHTS } from '../support/first-fights';
import { workbookOf } from '../support/workbooks';
import { cellsOf, workspace } from '../support/workspace';

const HEAD = 'n_Id,n_HP,n_Exp\r\n번호,체력,경험치\r\n';

async function imported(content, name = 'Units.csv') {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1 });
  const importAs = async (text) => (await api.importFiles({ paths: [space.write(name, text)] }))[0];
  await importAs(content);
  const exported = async (format?) => {
    const { files } = await api.exportTables({ folder: space.at('out'), format });
    return space.read('out', files[0].file.split(/[\\/]/).at(-1));
  };
  const table = async () => (await api.describeProject()).tables[0];
  return { space, api, session, importAs, exported, table };
}

const cell = (row, column) => ({ table: 1, areas: [{ rows: [row], columns: [column] }] });

test.each([
  ['Units.csv', async () => Buffer.from(`${HEAD}1,"10",20\r\n2,020,40.0`)],
  [
    'Units.xlsx',
    () =>
      workbookOf({
        Units: [
          ['n_Id', 'n_HP', 'n_Exp'],
          [1, 10, 20],
          [2, 20, 40],
        ],
      }),
  ],
])('%s is unedited by helpers, notes, locks and a formula that agrees with it', async (name, make) => {
  const bytes = await make();
  const { space, api, importAs, exported, table } = await imported(bytes, name);
  await api.addColumn({ table: 1, name: 'Secret', formula: 'n_HP * 3', after: 0 });
  await api.editColumn({ table: 1, column: 2, formula: 'n_HP * 2' });
  await api.noteCells({ ...cell(1, 1), note: 'From the playtest' });
  await api.lockTable({ table: 1, lock: 'all' });
  const reopen = async () => {
    await api.writeBundle({ folder: space.at('bundle') });
    await api.openProject({ target: space.at('bundle') });
  };
  for (const step of [() => {}, () => importAs(bytes), reopen]) {
    await step();
    expect((await table()).edited).toBe(false);
    expect(await exported()).toEqual(bytes);
    expect((await cellsOf(api, 'Units')).map((cells) => cells[1])).toEqual(['30', '60']);
  }
  expect(String(await exported('json'))).not.toContain('Secret');
});

test('a filled column is exported, and its formula, overrides and notes outlive a re-import', async () => {
  const { api, importAs, exported } = await imported(`${HEAD}1,10,\r\n2,20,\r\n3,30,\r\n`);
  await api.editColumn({ table: 1, column: 2, formula: 'n_HP * 2' });
  await api.addColumn({ table: 1, name: 'Next', formula: 'n_Exp + 1' });
  await api.assign({ assignments: ['Units[2].n_Exp=99', 'Units[3].n_Exp=77'] });
  await api.noteCells({ ...cell(2, 2), mark: 'confirmed' });
  expect(String(await exported())).toBe(`${HEAD}1,10,20\r\n2,20,99\r\n3,30,77\r\n`);

  const { remarks } = await importAs(`${HEAD}2,21,99\r\n1,11,20\r\n3,31,\r\n4,40,\r\n5,50,7\r\n`);
  expect((await cellsOf(api, 'Units')).map(String)).toEqual([
    '2,21,99,100',
    '1,11,22,23',
    '3,31,77,78',
    '4,40,80,81',
    '5,50,7,8',
  ]);
  expect(remarks).toContainEqual(
    expect.objectContaining({ code: 'keptAsOverrides', details: { name: 'Units', cells: 1 } }),
  );
  expect((await api.readRows({ table: 1 }))[0].tags).toEqual({ 2: { override: true, mark: 'confirmed' } });
});

test('chosen keys and types hold through a rename, an export and a re-import', async () => {
  const { api, importAs, exported, table } = await imported('id,code,hp\n1,5,10\n2,6,20\n');
  await api.editTable({ table: 1, key: [1] });
  await api.editColumn({ table: 1, column: 1, type: 'text' });
  await api.editColumn({ table: 1, column: 1, name: 'tag' });
  await api.addColumn({ table: 1, name: 'half', formula: 'hp / 2', helper: false });
  await importAs(await exported());
  expect(await table()).toMatchObject({ key: [1], columns: [{}, { type: 'text' }, {}, { type: 'decimal' }] });
});

test('without a key, an edited row keeps its note and its lock, and a lost column its waiver no longer', async () => {
  const { api, session, importAs } = await imported('a,b,c\n1,1,TBD\n1,1,TBD\n2,1,TBD\n');
  await api.editTable({ table: 1, key: [] });
  await api.noteCells({ ...cell(3, 0), note: 'Mine' });
  await api.lockColumns({ table: 1, columns: [0], locked: true });
  await api.waive({ rule: 'tbd', table: 1, column: 2, reason: 'Later' });
  await expect(importAs('a,b,c\n1,1,TBD\n1,1,TBD\n3,1,TBD\n')).rejects.toThrow('columnLocked');
  await importAs('a,b\n1,1\n1,1\n2,5\n');
  expect((await api.readRows({ table: 1 }))[2].tags).toEqual({ 0: { note: 'Mine' } });
  expect(session.project.working.all('waivers')).toEqual([]);
});

test('a lock refuses the file that breaks it, and the others are imported', async () => {
  const { space, api } = await imported(`${HEAD}1,10,1\r\n`);
  await api.lockColumns({ table: 1, columns: [1], locked: true });
  const paths = [space.write('Units.csv', `${HEAD}1,11,2\r\n`), space.write('Waves.csv', 'id\n1\n')];
  const files = await api.importFiles({ paths });
  expect(files.map(({ problems }) => problems[0]?.code)).toEqual(['columnLocked', undefined]);
  expect([await cellsOf(api, 'Units'), await cellsOf(api, 'Waves')]).toEqual([[['1', '10', '1']], [['1']]]);
  await api.lockColumns({ table: 1, columns: [1], locked: false });
  await api.importFiles({ paths });
  expect(await cellsOf(api, 'Units')).toEqual([['1', '11', '2']]);
});

test('a prefixed file warns for as long as it has no description row', async () => {
  const { api, space, importAs } = await imported('n_Id,n_HP\n1,10\n2,20\n');
  const kinds = async () => (await api.checkRules({})).map(({ kind }) => kind);
  expect(await kinds()).toEqual(['description-row']);
  for (const column of [0, 1]) await api.editColumn({ table: 1, column, description: `설명 ${column}` });
  expect(await kinds()).toEqual(['description-row']);
  await api.exportTables({ folder: space.at(), describe: true });
  expect([await kinds(), (await cellsOf(api, 'Units')).length]).toEqual([[], 2]);
  await importAs('n_Id,n_HP\n1,10\n2,20\n');
  expect(await kinds()).toEqual(['description-row']);
});

test('undo makes formulas catch up with what a script did meanwhile', async () => {
  const { space, api: script } = await imported(`${HEAD}1,10,1\r\n`);
  await script.addColumn({ table: 1, name: 'Twice', formula: 'n_HP * 2' });
  const { api } = space.session({ origin: 'app', jobs: 1 });
  await api.openProject({ target: space.at('game.steelyard') });
  await api.assign({ assignments: ['Units[1].n_HP=11'] });
  await script.addColumn({ table: 1, name: 'Thrice', formula: 'n_HP * 3' });
  await api.undo();
  expect(await cellsOf(api, 'Units')).toEqual([['1', '10', '1', '20', '30']]);
});

test("in the example, the nine normal monsters' mean DPS is 1.42", async () => {
  const { api } = await workspace().project({ from: FIRST_FIGHTS, jobs: 1 });
  const { id, columns } = (await api.describeProject()).tables[1];
  const areas = [{ rows: { start: 2 }, columns: [columns.find(({ name }) => name === 'DPS').id] }];
  const { filled, figures } = await api.summarise({ table: id, areas });
  expect([filled, figures.mean.toFixed(2)]).toEqual([9, '1.42']);
});

test('bindings and target bounds may be formulas, which a what-if reaches', async () => {
  const { api } = await workspace().project({ from: FIRST_FIGHTS, jobs: 1 });
  const { id, ...scenario } = structuredClone(await api.describeProject()).scenarios.find(
    ({ name }) => name === 'one-monster',
  );
  await api.addTable({
    name: 'Constants',
    columns: [{ name: 'name' }, { name: 'f_Value' }],
    rows: [['blows', '3']],
    constants: true,
  });
  // With 1,000 damage every 2.4 s, a monster of n × 1,000 HP takes n blows.
  Object.assign(scenario.binding.hero.fields, {
    attackMin: { constant: '1000' },
    attackMax: { constant: '1000' },
    critChance: { constant: '0' },
  });
  scenario.binding.monster.fields.hp = { formula: 'blows * 1000 + EffectiveHP - 6' };
  await api.saveScenario({ id, scenario });
  await api.saveTarget({
    target: { name: 'Quick', scenario: scenario.name, metric: 'clearSeconds', max: 'blows * 2.5' },
  });
  const run = (...assignments) => api.runScenario({ scenario: scenario.name, trials: 40, assignments });
  const verdictOf = ({ targets: [{ value, max, verdict }] }) => [value.toFixed(1), max, verdict];
  expect(verdictOf(await run())).toEqual(['7.2', 7.5, 'met']);
  expect(verdictOf(await run('Constants[blows].f_Value=2', 'MonsterList[11001].n_Shield=1'))).toEqual([
    '7.2',
    5,
    'missed',
  ]);
  await expect(run('MonsterList[11001].n_Shield=TBD')).rejects.toThrow();
});
