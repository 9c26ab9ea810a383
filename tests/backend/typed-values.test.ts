// What is typed, pasted or worked out reaches the game's files in a form that the game reads.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cellsOf, workspace } from '../support/workspace';

async function game(files, options = {}) {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1, ...options });
  const paths = Object.entries(files).map(([name, text]) => space.write(name, text));
  await api.importFiles({ paths });
  const working = () => session.project.working;
  return {
    space,
    api,
    paths,
    working,
    set: (...assignments) => api.assign({ assignments }),
    adjust: (column, formula, more = {}) =>
      api.adjustCells({ table: 1, areas: [{ rows: {}, columns: [column] }], formula, ...more }),
    column: async (at) => (await cellsOf(api, working().head(1).name)).map((cells) => cells[at]),
    typeOf: (at) => working().head(1).columns[at].type,
    async exported(name, request = {}) {
      fs.rmSync(space.at('out'), { recursive: true, force: true });
      await api.exportTables({ folder: space.at('out'), ...request });
      return String(space.read('out', name));
    },
  };
}

const UNITS = 'id,hp,rate,gold,boss\n1,10,0.5,"1,500",TRUE\n2,20,0.25,300,FALSE\n';

test('every way into a cell takes the style of its column', async () => {
  const { api, set, exported } = await game({ 'Units.csv': UNITS });
  const block = [
    ['1,200', '150%', '2500', 'no'],
    [' 15 ', '２０', '300', 'yes'],
  ];
  await api.pasteCells({ table: 1, areas: [{ rows: {}, columns: [1, 2, 3, 4] }], block });
  await api.addRows({ table: 1, cells: [' 3', '−4', '5%', '1 000', '0'] });
  await api.addRows({ table: 1, cells: ['4', '77', '1'] });
  await set('Units[4].gold=１２３４');
  await api.replaceText({ tables: [1], text: '77', by: '7,000' });
  // The gold of 1,000 is filled leftwards into the rate.
  await api.fillCells({
    table: 1,
    area: { rows: [3], columns: [2, 3] },
    direction: 'left',
    seeds: 1,
    mode: 'copy',
  });
  expect(await exported('Units.csv')).toBe(
    'id,hp,rate,gold,boss\n1,1200,1.5,"2,500",FALSE\n2,15,20,300,TRUE\n3,-4,1000,"1,000",FALSE\n4,7000,1,"1,234",\n',
  );
});

test('a replacement that asks for another style gets it, and a value that is put back is exact', async () => {
  const { api, set, column } = await game({ 'Units.csv': 'id,gold\n1,"1,500"\n2,2500\n' });
  const { id: version } = await api.saveVersion({ message: 'Start' });
  await set('Units[1].gold=7');
  await api.proposeChanges({ name: 'Cheaper' });
  await api.decideLines({ proposal: 1, status: 'rejected' });
  expect(await column(1)).toEqual(['1,500', '2500']);
  await set('Units[1].gold=8', 'Units[2].gold=9');
  await api.restoreVersion({ version, table: 'Units', row: '1' });
  expect(await column(1)).toEqual(['1,500', '9']);
  await api.replaceText({ tables: [1], text: ',', by: '' });
  expect(await column(1)).toEqual(['1500', '9']);
});

test("a formula's results take the style of the column that it fills", async () => {
  const { api, exported } = await game({
    'Units.csv': 'id,crit,gold,boss\n1,5%,"1,500",TRUE\n2,8%,30,FALSE\n',
  });
  for (const [column, formula] of ['id / 10', 'id * 2000', 'id > 1'].entries())
    await api.editColumn({ table: 1, column: column + 1, formula });
  expect(await exported('Units.csv')).toBe('id,crit,gold,boss\n1,10%,"2,000",FALSE\n2,20%,"4,000",TRUE\n');
});

test('a number inside a nested cell stays a number', async () => {
  const { set, exported } = await game({ 'Cards.json': '[{"id": 1, "cost": {"gold": 5, "free": true}}]' });
  await set('Cards[1].cost.gold=1,200', 'Cards[1].cost.free=No');
  expect(JSON.parse(await exported('Cards.json'))).toEqual([{ id: 1, cost: { gold: 1200, free: false } }]);
});

test('a percentage with a minus scales, on the command line too', async () => {
  const { space, adjust, column } = await game({ 'Units.csv': 'id,hp,crit\n1,200,15%\n2,50,30%\n' });
  await adjust(1, '−10％');
  await adjust(2, '-10%');
  expect([await column(1), await column(2)]).toEqual([
    ['180', '45'],
    ['5%', '20%'],
  ]);
  expect(space.json('adjust', 'game.steelyard', 'Units', 'hp', '-20%')).toEqual({ changed: 2 });
});

describe('a fraction in a column of whole numbers', () => {
  const PLAIN = { 'Units.csv': 'id,hp\n1,1\n2,2\n' };

  test('widens a type that was guessed, in the same step of undo', async () => {
    const { api, set, adjust, column, typeOf, working } = await game(PLAIN);
    await api.addColumn({ table: 1, name: 'Twice', formula: 'hp * 2' });
    const before = working().hash;
    expect((await adjust(1, '*1.1')).warnings).toMatchObject([{ code: 'columnWidened' }]);
    expect([await column(1), await column(2), typeOf(1)]).toEqual([
      ['1.1', '2.2'],
      ['2.2', '4.4'],
      'decimal',
    ]);
    await api.undo();
    expect(working().hash).toBe(before);
    await set('Units[1].hp=2.5');
    expect(await column(2)).toEqual(['5', '4']);
  });

  test("widens the guessed columns that a formula's fractions reach", async () => {
    const { api, set, column, typeOf } = await game({ 'Units.csv': 'id,hp,half,again\n1,4,2,2\n2,6,3,3\n' });
    await api.editColumn({ table: 1, column: 2, formula: 'hp / 2' });
    await api.editColumn({ table: 1, column: 3, formula: 'half' });
    await set('Units[1].hp=5');
    expect([await column(3), [1, 2, 3].map(typeOf)]).toEqual([
      ['2.5', '3'],
      ['integer', 'decimal', 'decimal'],
    ]);
  });

  test('stays widened through a pull, importing again and a bundle', async () => {
    const { api, space, paths, set, column, typeOf, working } = await game(PLAIN);
    await set('Units[1].hp=2.5');
    space.write('Units.csv', 'id,hp\n1,1\n2,7\n');
    expect(space.cli('sync', 'game.steelyard', '--pull').status).toBe(0);
    await api.openProject({ target: space.at('game.steelyard') });
    expect([await column(1), typeOf(1)]).toEqual([['2.5', '7'], 'decimal']);
    await api.importFiles({ paths });
    expect(typeOf(1)).toBe('decimal');
    await api.writeBundle({ folder: space.at('bundle') });
    await api.openProject({ target: space.at('bundle') });
    expect(working().head(1).columns[1].type).toBe('decimal');
  });

  test("takes its table's decimal mark, and leaves a key a key", async () => {
    const files = { 'Waves.csv': 'at;count;rate\n10;1;0,5\n20;9;1,5\n' };
    const { api, paths, set, adjust, exported, working } = await game(files);
    await adjust(1, '*1.125');
    await set('Waves[10].at=12.5');
    expect(await exported('Waves.csv')).toBe('at;count;rate\n12,5;1,125;0,5\n20;10,125;1,5\n');
    await api.importFiles({ paths });
    expect(working().head(1).key).toEqual([0]);
  });

  test('is not made by scaling weights to a total', async () => {
    const { adjust, column, typeOf } = await game(PLAIN);
    await adjust(1, '', { total: 100 });
    expect([await column(1), typeOf(1)]).toEqual([['33', '67'], 'integer']);
    await adjust(1, '', { total: 1 });
    expect(await column(1)).toEqual(['0.33', '0.67']);
  });

  test.each([
    ['a prefix', 'n_id,n_hp\n1,1\n2,2\n', () => {}],
    ['a type row', 'id,hp\nint,int\n1,1\n2,2\n', () => {}],
    ['a choice', PLAIN['Units.csv'], (api) => api.editColumn({ table: 1, column: 1, type: 'integer' })],
  ])('is refused where %s declares the type', async (_, text, declare) => {
    const { api, space, adjust, column, working } = await game({ 'Units.csv': text }, { origin: 'app' });
    await declare(api);
    const type = () => api.editCells({ edits: [{ table: 1, row: 1, column: 1, text: '2.5' }] });
    const before = working().hash;
    await expect(type()).rejects.toMatchObject({
      problems: [{ code: 'wholeNumbersOnly', cell: { table: 1, row: 1, column: 1 } }],
    });
    await expect(adjust(1, '*1.1')).rejects.toThrow('wholeNumbersOnly');
    expect(working().hash).toBe(before);
    expect((await adjust(1, '*1.6')).warnings).toMatchObject([{ code: 'roundedToWhole' }]);
    expect(await column(1)).toEqual(['2', '3']);
    await api.writeBundle({ folder: space.at('bundle') });
    await api.openProject({ target: space.at('bundle') });
    await api.createProject({ file: space.at('copy.steelyard'), copyOpen: true });
    await expect(type()).rejects.toThrow('wholeNumbersOnly');
  });

  test('widens under a row of descriptions, which declares nothing', async () => {
    const { set, typeOf } = await game({ 'Units.csv': 'id,hp\n번호,체력\n1,1\n2,2\n' });
    await set('Units[1].hp=2.5');
    expect(typeOf(1)).toBe('decimal');
  });
});

test.each([
  ['Units.csv', 'id\n1\n2\n3\n', { format: 'json' }],
  ['Units.json', '[{"id": 1}, {"id": 2}, {"id": 3}]', {}],
])('a new list column of %s is exported as a JSON array', async (name, text, request) => {
  const { api, set, exported } = await game({ [name]: text });
  await api.addColumn({ table: 1, name: 'drops', type: 'list' });
  await api.addColumn({ table: 1, name: 'tags', type: 'list' });
  await set('Units[1].drops=7', 'Units[1].tags=fire|ice');
  await set('Units[2].drops=101;102', 'Units[2].tags=a;b');
  await set('Units[3].drops=103,104', 'Units[3].tags=7');
  expect(JSON.parse(await exported('Units.json', request))).toEqual([
    { id: 1, drops: [7], tags: ['fire', 'ice'] },
    { id: 2, drops: [101, 102], tags: ['a', 'b'] },
    { id: 3, drops: [103, 104], tags: ['7'] },
  ]);
});

describe('keys', () => {
  test.each([
    [
      ['7', '3'],
      ['7', '3', '8', '9'],
    ],
    [
      ['T08', 'T09'],
      ['T08', 'T09', 'T10', 'T11'],
    ],
    [
      ['boss', 'wave'],
      ['boss', 'wave', 'wave_2', 'wave_3'],
    ],
  ])('triggers that are added after %j get the next keys', async (keys, expected) => {
    const rows = keys.map((key, at) => `${key},${10 + at},slime,5\n`).join('');
    const { api, column } = await game({ 'Spawns.csv': `id,at,enemy,count\n${rows}` });
    const triggers = { table: 'Spawns', fields: { triggerSec: 'at', enemyType: 'enemy', density: 'count' } };
    await api.addTimeline({ name: 'run', durationSec: 60, binding: { triggers } });
    const add = [30, 40].map((triggerSec) => ({
      part: 'triggers',
      values: { triggerSec, enemyType: 'slime' },
    }));
    await api.editTimeline({ scenario: 'run', add });
    expect(await column(0)).toEqual(expected);
  });

  test('a row without its key is an error, until it has one', async () => {
    const { api, set } = await game({ 'Units.csv': 'id,hp\n1,1\n2,2\n' });
    const blank = async () => (await api.checkRules({})).filter(({ kind }) => kind === 'blank-key');
    await api.addRows({ table: 1 });
    expect(await blank()).toEqual([]);
    await set('Units[#3].hp=5');
    expect(await blank()).toMatchObject([
      { severity: 'error', findings: [{ problem: { code: 'blankKey', place: 'Units[#3].id' } }] },
    ]);
    await set('Units[#3].id=3');
    expect(await blank()).toEqual([]);
  });
});

test('finding and replacing pass over the rows that a filter hides', async () => {
  const files = { 'A.csv': 'id,kind\n1,orc\n2,orc\n3,orc\n', 'B.csv': 'id,kind\n2,orc\n' };
  const { api, column } = await game(files);
  const rows = await api.viewRows({ table: 1, filters: [{ column: 0, values: ['1', '3'] }] });
  const search = { text: 'orc', tables: [1, 2], shown: [{ table: 1, rows }] };
  expect((await api.search(search)).count).toBe(3);
  await api.replaceText({ ...search, by: 'elf' });
  expect([await column(1), await cellsOf(api, 'B')]).toEqual([['elf', 'orc', 'elf'], [['2', 'elf']]]);
});
