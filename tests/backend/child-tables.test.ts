// Pulls, merges, restores and bundles, where rows have children.
import { describe, expect, test } from 'vitest';
import { cellsOf, workspace } from '../support/workspace';

const wave = (delay, ...counts) => ({
  delay,
  units: counts.map((count, at) => ({ kind: ['orc', 'elf', 'imp'][at], count })),
});
const WAVES = [wave(1.5, 10, 20), wave(2.5, 30), wave(3.5, 40, 50, 60)];

async function game(choices?) {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1 });
  const save = (waves) => space.write('Waves.json', JSON.stringify(waves, null, 2));
  await api.importFiles({ paths: [save(WAVES)], choices });
  const rowOf = (name, index) => session.project.working.table(name).rows[index].id;
  return {
    api,
    space,
    session,
    save,
    set: (...assignments) => api.assign({ assignments }),
    deleteWave: (index) => api.deleteRows({ table: 1, rows: [rowOf('Waves', index)] }),
    moveWave: (index, to) => api.moveRows({ table: 1, rows: [rowOf('Waves', index)], to }),
    async written() {
      await api.writeFiles({ sources: [1] });
      return JSON.parse(String(space.read('Waves.json')));
    },
  };
}

test.each([
  ['inserts a wave above', [wave(0.5, 7), ...WAVES], [wave(0.5, 7), WAVES[0], wave(2.5, 31), WAVES[2]]],
  ['deletes the wave above', WAVES.slice(1), [wave(2.5, 31), WAVES[2]]],
  ['reverses the waves', WAVES.toReversed(), [WAVES[2], wave(2.5, 31), WAVES[0]]],
  ['adds a unit to that wave', WAVES.with(1, wave(2.5, 30, 8)), WAVES.with(1, wave(2.5, 31, 8))],
  ['changes that wave’s delay', WAVES.with(1, wave(9.5, 30)), WAVES.with(1, wave(9.5, 31))],
])('my edit to a child stays with its wave when the file %s', async (_, theirs, expected) => {
  const { api, set, save, written } = await game();
  await set('"Waves.units"[#3].count=31');
  save(theirs);
  expect((await api.pullFiles({})).conflicts).toEqual([]);
  expect(await written()).toEqual(expected);
});

describe('in a short list of rising numbers', () => {
  const speed = (...turns) => [{ delay: 1.5, turns: turns.map(([years, until]) => ({ years, until })) }];
  const TURNS = [
    [25, 140],
    [15, 230],
    [10, 270],
    [5, 360],
    [2, 430],
  ];
  async function opened(turns) {
    const hands = await game();
    await hands.api.importFiles({ paths: [hands.save(speed(...turns))], overwrite: true });
    return hands;
  }
  const pulledCounts = async (api) => (await api.previewSync({})).files[0].incoming.at(-1).counts;

  test('a row that was inserted is one change, and my edit stays on its row', async () => {
    const { api, set, save, written } = await opened(TURNS);
    save(speed([50, 20], ...TURNS.toSpliced(2, 1)));
    expect(await pulledCounts(api)).toMatchObject({ added: 1, removed: 1, changed: 0 });
    await set('Waves[#1].turns.1.until=235');
    expect((await api.pullFiles({})).conflicts).toEqual([]);
    expect(await written()).toEqual(speed([50, 20], [25, 140], [15, 235], [5, 360], [2, 430]));
  });

  test('my edit to a row that they deleted is asked about, and never lands on their new row', async () => {
    const { api, set, save } = await opened(TURNS);
    save(speed([50, 20], ...TURNS.toSpliced(2, 1)));
    await set('Waves[#1].turns.2.until=275');
    expect((await api.pullFiles({})).conflicts).toHaveLength(1);
  });

  test('doubling every number is not taken for a shift', async () => {
    const { api, save } = await opened([
      [1, 10],
      [2, 20],
      [4, 40],
      [8, 80],
    ]);
    save(speed([2, 20], [4, 40], [8, 80], [16, 160]));
    expect(await pulledCounts(api)).toMatchObject({ added: 0, removed: 0, changed: 8 });
  });
});

test('their edit to a child finds the wave that I moved', async () => {
  const { api, moveWave, save, written } = await game();
  await moveWave(2, 0);
  save(WAVES.with(2, wave(3.5, 40, 55, 60)));
  expect((await api.pullFiles({})).conflicts).toEqual([]);
  expect(await written()).toEqual([wave(3.5, 40, 55, 60), WAVES[0], WAVES[1]]);
});

test.each([
  ['mine', [WAVES[0], WAVES[2]]],
  ['theirs', WAVES.with(1, wave(2.5, 33))],
])('deleting a wave whose child they edited is one conflict, and %s settles it', async (prefer, expected) => {
  const { api, deleteWave, save, written } = await game();
  await deleteWave(1);
  save(WAVES.with(1, wave(2.5, 33)));
  expect((await api.pullFiles({})).conflicts).toHaveLength(1);
  await api.pullFiles({ prefer });
  expect(await written()).toEqual(expected);
});

test('a wave that they deleted keeps all its children if I keep my edit to one', async () => {
  const { api, set, save, written } = await game();
  await set('Waves[#3].units.1.count=51');
  save(WAVES.slice(0, 2));
  expect((await api.pullFiles({})).conflicts).toHaveLength(1);
  await api.pullFiles({ prefer: 'mine' });
  expect(await written()).toEqual(WAVES.with(2, wave(3.5, 40, 51, 60)));
});

test('a list that first appears in the file becomes a child table', async () => {
  const { api, set, save, written } = await game();
  await set('Waves[#1].delay=1.25');
  const prize = { prizes: [{ gold: 5 }] };
  save(WAVES.with(1, { ...WAVES[1], ...prize }));
  await api.pullFiles({});
  expect(await cellsOf(api, 'Waves.prizes')).toEqual([['2', '1', '5']]);
  expect(await written()).toEqual([wave(1.25, 10, 20), { ...WAVES[1], ...prize }, WAVES[2]]);
});

test('variants merge, and a note stays on its child', async () => {
  const { api, set, deleteWave, written, session } = await game();
  await api.saveVersion({ name: 'start', message: 'Start' });
  await api.addVariant({ name: 'other' });
  await set('Waves[#3].units.2.count=61');
  const { table, row, column } = await api.findCell({ address: 'Waves[#3].units.0.count' });
  await api.noteCells({ table, areas: [{ rows: [row], columns: [column] }], note: 'Too many' });
  await api.switchVariant({ name: 'main' });
  await deleteWave(0);
  expect((await api.merge({ theirs: { version: 'other' } })).conflicts).toEqual([]);
  expect(await written()).toEqual([WAVES[1], wave(3.5, 40, 50, 61)]);
  expect(session.project.working.table(table).rows.map(({ tags }) => tags?.[column].note)).toEqual([
    undefined,
    'Too many',
    undefined,
    undefined,
  ]);
});

test('a note stays on its child when the file replaces the tables, with a wave inserted', async () => {
  const { api, save, session } = await game();
  const { table, row, column } = await api.findCell({ address: 'Waves[#2].units.0.count' });
  await api.noteCells({ table, areas: [{ rows: [row], columns: [column] }], note: 'Too many' });
  await api.importFiles({ paths: [save([wave(0.5, 7), ...WAVES])], overwrite: true });
  const noted = session.project.working.table(table).rows.filter(({ tags }) => tags);
  expect(noted.map(({ cells }) => cells)).toEqual([['3', '1', 'orc', '30']]);
});

test('restoring a table brings its children back', async () => {
  const { api, set, deleteWave, written } = await game();
  await api.saveVersion({ name: 'start', message: 'Start' });
  await deleteWave(0);
  await set('Waves[#1].units.0.count=1');
  await api.restoreVersion({ version: 'start', table: 'Waves' });
  expect(await written()).toEqual(WAVES);
});

test('a bundle keeps child tables, their formulas and their edits', async () => {
  const { api, space, set } = await game();
  await api.addColumn({ table: 2, name: 'rate', formula: 'count / parent.delay', helper: true });
  await set('Waves[#2].units.0.count=5');
  await api.writeBundle({ folder: space.at('bundle') });
  const reader = space.session({ jobs: 1 });
  await reader.api.openProject({ target: space.at('bundle') });
  expect((await cellsOf(reader.api, 'Waves.units'))[2]).toEqual(['2', '1', 'orc', '5', '2']);
});

test('a source that is read as cells stays so, until it is imported as tables with its edits', async () => {
  const { api, set, save, written, session } = await game({ nested: 'cells' });
  const names = () => session.project.working.all('tables').map(({ name }) => name);
  await set('Waves[#2].units.0.count=31');
  const paths = [save(WAVES.with(0, wave(1.25, 10, 20)))];
  await api.importFiles({ paths });
  expect(names()).toEqual(['Waves']);
  await api.importFiles({ paths, choices: { nested: 'tables' } });
  expect(names()).toEqual(['Waves', 'Waves.units']);
  await set('"Waves.units"[#1].count=11');
  save(WAVES.with(0, wave(1.25, 10, 21)));
  await api.importFiles({ paths, choices: { shapes: { units: 'cell' } } });
  expect(names()).toEqual(['Waves']);
  expect(await written()).toEqual([wave(1.25, 11, 21), wave(2.5, 31), WAVES[2]]);
});

test('files that each hold a record under its id are one table', async () => {
  const space = workspace();
  const { api } = await space.project({ jobs: 1 });
  const fileOf = (id, hp, n) => `${JSON.stringify({ [id]: { hp, speed: 2, army: [{ n }] } }, null, '\t')}\n`;
  space.write('foes/a.json', fileOf('orc', 10, 1));
  space.write('foes/b.json', fileOf('elf', 20, 2));
  await api.importFiles({ paths: [space.at('foes')] });
  expect(await cellsOf(api, 'foes')).toEqual([
    ['a', 'orc', '10', '2'],
    ['b', 'elf', '20', '2'],
  ]);
  await api.duplicateRows({ table: 1, rows: [1] });
  await api.assign({ assignments: ['foes[orc_2].key=imp', 'foes[elf].army.0.n=3'] });
  await api.writeFiles({ sources: [1] });
  expect(['a', 'b', 'imp'].map((name) => String(space.read(`foes/${name}.json`)))).toEqual([
    fileOf('orc', 10, 1),
    fileOf('elf', 20, 3),
    fileOf('imp', 10, 1),
  ]);

  // A second record that somebody adds to a file stays in that file.
  space.write('foes/a.json', '{"orc":{"hp":10,"speed":2,"army":[]},"bat":{"hp":1,"speed":9,"army":[]}}');
  await api.pullFiles({});
  await api.assign({ assignments: ['foes[bat].hp=4'] });
  await api.writeFiles({ sources: [1] });
  expect(String(space.read('foes/a.json'))).toBe(
    '{"orc":{"hp":10,"speed":2,"army":[]},"bat":{"hp":4,"speed":9,"army":[]}}',
  );
});

test('a rule on a parent follows edits to its children', async () => {
  const { api, set } = await game();
  await api.saveRule({
    rule: { name: 'Few', kind: 'range', table: 'Waves', value: 'sum(units.count)', max: '100' },
  });
  const places = async () =>
    (await api.checkRules({})).flatMap(({ findings }) => findings.map(({ problem }) => problem.place));
  expect(await places()).toHaveLength(1);
  await set('Waves[#3].units.2.count=10');
  expect(await places()).toEqual([]);
});
