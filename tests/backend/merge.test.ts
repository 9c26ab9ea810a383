import { describe, expect, test } from 'vitest';
import { UNITS, unitsProject } from '../support/units';

/** Does `theirs` on a variant and `mine` on the main line, and saves neither. */
async function diverged({ base = () => {}, mine = () => {}, theirs }) {
  const game = await unitsProject();
  await base(game);
  await game.api.addVariant({ name: 'side' });
  await theirs(game);
  await game.api.switchVariant({ name: 'main' });
  await mine(game);
  return { ...game, merge: (more = {}) => game.api.merge({ theirs: { version: 'side' }, ...more }) };
}

const setting =
  (...edits) =>
  ({ set }) =>
    set(...edits);
const withFormula = ({ api }) => api.addColumn({ table: 1, name: 'twice', formula: 'hp * 2', helper: false });
const deleteElf = ({ api }) => api.deleteRows({ table: 1, rows: [2] });
const cell = (row, column) => ({ table: 1, areas: [{ rows: [row], columns: [column] }] });

describe('conflicts', () => {
  test('one cell: nothing changes until it has an answer, which may be a new text', async () => {
    const game = await diverged({ mine: setting('[1].hp=11'), theirs: setting('[1].hp=12', '[2].hp=22') });
    const before = game.hash();
    expect(await game.merge()).toMatchObject({
      isDone: false,
      conflicts: [{ id: 'Units[1].hp', kind: 'bothChanged', base: ['10'], mine: ['11'], theirs: ['12'] }],
    });
    await game.merge({ prefer: 'theirs', preview: true });
    expect(game.hash()).toBe(before);
    await game.merge({ answers: { 'Units[1].hp': { text: '13' } } });
    expect(await game.hp()).toBe('13,22,30');
  });

  const deletions = {
    row: [deleteElf, ['1,orc,10', '3,imp,30']],
    column: [({ api }) => api.deleteColumns({ table: 1, columns: [2] }), ['1,orc', '2,elf', '3,imp']],
    table: [({ api }) => api.deleteTable({ table: 1 }), undefined],
  };
  test.each(Object.keys(deletions).flatMap((subject) => ['mine', 'theirs'].map((side) => [subject, side])))(
    'an edit against a %s deleted in %s',
    async (subject, deleter) => {
      const [deletion, without] = deletions[subject];
      const editor = deleter === 'mine' ? 'theirs' : 'mine';
      const game = await diverged({ [deleter]: deletion, [editor]: setting('[2].hp=21') });
      expect((await game.merge()).conflicts).toMatchObject([{ kind: 'deleted', subject }]);
      await game.merge({ prefer: editor });
      await game.api.exportTables({ folder: game.space.at('out') });
      expect(String(game.space.read('out/Units.csv'))).toBe(UNITS.replace('20', '21'));
      await game.api.undo();
      await game.merge({ prefer: deleter });
      expect((await game.tables())[0] && (await game.rows())).toEqual(without);
    },
  );

  test.each([
    ['mine', ['4,bat,1']],
    ['theirs', ['4,rat,2']],
    ['both', ['4,bat,1', '4,rat,2']],
  ])('two new rows with one key: %s', async (answer, added) => {
    const game = await diverged({
      mine: ({ add }) => add('4', 'bat', '1'),
      theirs: ({ add }) => add('4', 'rat', '2'),
    });
    expect((await game.merge()).conflicts).toMatchObject([{ id: 'Units[4]', kind: 'bothAdded' }]);
    await game.merge({ answers: { 'Units[4]': answer } });
    expect((await game.rows()).slice(3)).toEqual(added);
  });

  test('a change of spelling gives way to a change of value, and to a deletion', async () => {
    const game = await diverged({
      mine: setting('[1].hp=10.0', '[2].hp=20.0', '[3].hp=31'),
      theirs: async (hands) => (await hands.set('[1].hp=12', '[3].hp=31.0'), deleteElf(hands)),
    });
    expect((await game.merge()).conflicts).toEqual([]);
    expect(await game.hp()).toBe('12,31');
  });
});

test('new rows and columns that were given the same ids stay apart, also in the next merge', async () => {
  const adding =
    (key, name) =>
    async ({ api, add, set }) => {
      await add(key, name, '1');
      await api.addColumn({ table: 1, name });
      await set(`[${key}].${name}=yes`);
    };
  const game = await diverged({ mine: adding('4', 'bat'), theirs: adding('5', 'rat') });
  await game.merge();
  expect((await game.rows()).slice(3)).toEqual(['4,bat,1,yes,', '5,rat,1,,yes']);
  await game.api.switchVariant({ name: 'side' });
  await game.set('[5].rat=no');
  await game.api.switchVariant({ name: 'main' });
  await game.set('[5].hp=2');
  expect((await game.merge()).conflicts).toEqual([]);
  expect((await game.rows()).slice(3)).toEqual(['4,bat,1,yes,', '5,rat,2,,no']);
});

test('an edit follows a row whose key was edited, and two new keys are a conflict', async () => {
  const game = await diverged({
    mine: setting('[1].id=7', '[2].id=8'),
    theirs: setting('[1].hp=11', '[2].id=9'),
  });
  expect((await game.merge({ prefer: 'theirs' })).conflicts).toMatchObject([{ mine: ['8'], theirs: ['9'] }]);
  expect(await game.rows()).toEqual(['7,orc,11', '9,elf,20', '3,imp,30']);
});

describe('formulas', () => {
  test('results are worked out from both sides, and overrides stay', async () => {
    const game = await diverged({
      base: withFormula,
      mine: setting('[1].hp=11', '[2].twice=5'),
      theirs: async ({ api, set, add }) => {
        await api.editColumn({ table: 1, column: 3, formula: 'hp * 3' });
        await set('[3].twice=6');
        await add('4', 'bat', '1');
      },
    });
    expect((await game.merge()).conflicts).toEqual([]);
    await game.set('[2].hp=0', '[3].hp=0', '[4].hp=2');
    expect(await game.rows()).toEqual(['1,orc,11,33', '2,elf,0,5', '3,imp,0,6', '4,bat,2,6']);
  });

  test('a deleted row that is kept does not bring its old result back as an override', async () => {
    const game = await diverged({ base: withFormula, mine: deleteElf, theirs: setting('[2].hp=21') });
    await game.merge({ prefer: 'theirs' });
    expect((await game.rows())[1]).toBe('2,elf,21,42');
  });
});

test('notes and marks merge part by part, and count as edits against a deletion', async () => {
  const game = await diverged({
    mine: async (hands) => (await hands.api.noteCells({ ...cell(1, 2), note: 'Too low' }), deleteElf(hands)),
    theirs: async ({ api }) => {
      for (const row of [1, 2]) await api.noteCells({ ...cell(row, 2), mark: 'estimated' });
    },
  });
  expect((await game.merge({ prefer: 'mine' })).conflicts).toMatchObject([
    { id: 'Units[2]', kind: 'deleted' },
  ]);
  expect(game.session.project.working.table(1).rows[0].tags).toEqual({
    2: { note: 'Too low', mark: 'estimated' },
  });
});

test('waivers follow their rows through new ids and names, or say that they are left out', async () => {
  const waive = (api, row, reason) => api.waive({ rule: 'tbd', table: 1, row, column: 2, reason });
  const game = await diverged({
    base: ({ api }) => waive(api, 1, 'Withdrawn'),
    mine: async (hands) => {
      await hands.add('4', 'bat', 'TBD');
      await waive(hands.api, 4, 'Mine');
      await deleteElf(hands);
    },
    theirs: async ({ api, add }) => {
      await add('5', 'rat', 'TBD');
      await waive(api, 4, 'Theirs');
      await waive(api, 2, 'Moot');
      await api.unwaive({ id: 1 });
      await api.editTable({ table: 1, name: 'Troops' });
    },
  });
  expect((await game.merge()).warnings).toMatchObject([
    { code: 'waiverDropped', details: { reason: 'Moot' } },
  ]);
  const { working } = game.session.project;
  const nameOf = (id) => working.table('Troops').rows.find((row) => row.id === id).cells[1];
  expect(working.all('waivers').map(({ row, reason }) => [nameOf(row), reason])).toEqual([
    ['bat', 'Mine'],
    ['rat', 'Theirs'],
  ]);
});

test('their lock comes along with their edit, and my lock refuses it', async () => {
  const lock = (api, kind) => api.lockTable({ table: 1, lock: kind });
  const game = await diverged({
    mine: ({ api }) => lock(api, 'all'),
    theirs: async ({ api, set }) => (await set('[1].hp=11'), lock(api, 'rows')),
  });
  await expect(game.merge({ prefer: 'mine' })).rejects.toThrow('tableLocked');
  await lock(game.api, null);
  await game.merge();
  expect([await game.hp(), (await game.tables())[0].lock]).toEqual(['11,20,30', 'rows']);
});

test('settings merge field by field', async () => {
  const rule = (api, id, more) =>
    api.saveRule({
      id,
      rule: { name: 'Sane', kind: 'range', table: 'Units', value: 'hp', min: '1', max: '99', ...more },
    });
  const game = await diverged({
    base: ({ api }) => rule(api),
    mine: async ({ api }) => (
      await rule(api, 1, { min: '2', max: '50' }),
      rule(api, undefined, { name: 'Mine' })
    ),
    theirs: async ({ api }) => (
      await rule(api, 1, { severity: 'warning', max: '60' }),
      rule(api, undefined, { name: 'Theirs' })
    ),
  });
  expect((await game.merge({ prefer: 'theirs' })).conflicts).toMatchObject([
    { subject: 'rules', field: ['max'] },
  ]);
  expect((await game.api.describeProject()).rules).toMatchObject([
    { name: 'Sane', min: '2', max: '60', severity: 'warning' },
    { name: 'Mine', id: 2 },
    { name: 'Theirs', id: 3 },
  ]);
});

test.each(['mine', 'theirs'])(
  'a file imported again in %s is what the merged table is written into',
  async (side) => {
    const again = 'id;hp;name\r\n0;5;"bat"\r\n1;10;"orc"\r\n2;20;"elf"\r\n';
    const game = await diverged({
      [side]: ({ api, space }) => api.importFiles({ paths: [space.write('Units.csv', again)] }),
      [side === 'mine' ? 'theirs' : 'mine']: setting('[2].hp=21'),
    });
    expect((await game.merge()).conflicts).toEqual([]);
    await game.api.exportTables({ folder: game.space.at('out') });
    expect(String(game.space.read('out/Units.csv'))).toBe(again.replace('20', '21'));
  },
);

describe('undo', () => {
  const plain = () => diverged({ mine: setting('[1].hp=11'), theirs: setting('[2].hp=22') });

  test('a merge is done once, is one step, and can be done again after it was undone', async () => {
    const { api, merge, hp } = await plain();
    await merge();
    expect((await merge()).isUpToDate).toBe(true);
    await api.undo();
    expect(await hp()).toBe('11,20,30');
    await api.redo();
    expect([(await merge()).isUpToDate, await hp()]).toEqual([true, '11,22,30']);
    await api.undo();
    expect([(await merge()).isUpToDate, await hp()]).toEqual([false, '11,22,30']);
  });

  test('so it can with a version saved on top of it, which stays in the history', async () => {
    const { api, merge, hp, save } = await plain();
    await merge();
    const { id } = await save('later');
    await api.undo();
    await api.redo();
    expect((await api.describeProject()).baseline.id).toBe(id);
    await api.undo();
    await merge();
    expect(await hp()).toBe('11,22,30');
    expect((await api.listVersions()).map(({ name }) => name)).toContain('later');
  });
});

test('variants that have each merged the other still have one base', async () => {
  const { api, merge, set, hp } = await diverged({
    mine: async ({ set, save }) => (await set('[1].hp=11'), save('mine')),
    theirs: setting('[2].hp=22'),
  });
  await merge();
  await set('[2].hp=23');
  await api.switchVariant({ name: 'side' });
  await api.merge({ theirs: { version: 'mine' } });
  await set('[1].hp=12');
  await api.switchVariant({ name: 'main' });
  expect((await merge()).conflicts).toEqual([]);
  expect(await hp()).toBe('12,23,30');
});
