// What a pull or a merge keeps beside the cells: all that names a renamed thing, settings, and Excel's formulas.
import { describe, expect, test } from 'vitest';
import { saveSetting } from '../../src/core/edits/scenario-edits';
import { commitUnchecked } from '../support/commit';
import { UNITS, unitsProject } from '../support/units';
import { loadWorkbook, workbookOf } from '../support/workbooks';

const DROPS = 'id,unitId\ngem,2\naxe,3\n';
const RULE = { name: 'Sane', kind: 'range', table: 'Units', value: 'hp', min: '1' };
const line = (address, after = '1') => ({ address, before: '0', after });
const all = ({ session }, kind) => session.project.working.all(kind);
const formulasOf = ({ session }, table) =>
  session.project.working.head(table).columns.flatMap(({ formula }) => formula ?? []);

/** Names the table `Units`, its column `hp` and its row 2 in every way. */
async function nameThem({ api }) {
  await api.addColumn({ table: 2, name: 'elfHp', formula: 'Units[2].hp' });
  await api.saveRule({ rule: RULE });
  await api.saveProposal({ proposal: { name: 'Harder', lines: [line('Units[2].hp')] } });
  await api.addRows({ table: 2, cells: ['bow', '2'] });
}

async function whatNamesThem(game) {
  const [{ table, value }] = all(game, 'rules');
  return [
    ...formulasOf(game, 2),
    `${table}.${value}`,
    all(game, 'proposals')[0].lines[0].address,
    ...(await game.rows('Drops')),
  ];
}

async function diverged({ files, base = () => {}, mine, theirs }) {
  const game = await unitsProject(files);
  await base(game);
  await game.api.addVariant({ name: 'side' });
  await theirs(game);
  await game.api.switchVariant({ name: 'main' });
  await mine(game);
  return { ...game, merge: (more = {}) => game.api.merge({ theirs: { version: 'side' }, ...more }) };
}

describe('renames', () => {
  const files = { 'Units.csv': UNITS, 'Drops.csv': DROPS };

  test('all that names a column or a key follows when the file renames it', async () => {
    const game = await unitsProject(files);
    await nameThem(game);
    await game.set('[2].hp=21');
    game.space.write('Units.csv', 'id,name,life\n1,orc,10\n7,elf,20\n3,imp,30\n');
    expect((await game.api.pullFiles({})).conflicts).toEqual([]);
    expect(await whatNamesThem(game)).toEqual([
      'Units[7].life',
      'Units.life',
      'Units[7].life',
      'gem,7,21',
      'axe,3,21',
      'bow,7,21',
    ]);
  });

  test('a scenario plays on after its file has renamed a column that it reads', async () => {
    const fighters = 'id,hp,atk\nhero,100,9\nslime,30,2\nbat,20,4\n';
    const game = await unitsProject({ 'Units.csv': fighters });
    const { working } = game.session.project;
    const scenario = {
      name: 'Fight',
      model: 'duel',
      binding: { unit: { table: 'Units', fields: { hp: 'hp', attack: { formula: 'atk * 2' } } } },
      params: {},
      trials: 10,
      seed: 1,
    };
    commitUnchecked(game.session.project, saveSetting(working, 'scenarios', scenario));
    game.space.write('Units.csv', fighters.replace('hp,atk', 'life,power'));
    await game.api.pullFiles({});
    expect(all(game, 'scenarios')[0].binding.unit.fields).toEqual({
      hp: 'life',
      attack: { formula: 'power * 2' },
    });
  });

  test('a column that was renamed and doubled is followed', async () => {
    const game = await unitsProject();
    await game.api.addColumn({ table: 1, name: 'more', formula: 'hp + 1' });
    game.space.write('Units.csv', 'id,name,life\n1,orc,20\n2,elf,40\n3,imp,60\n');
    await game.api.pullFiles({});
    expect(await game.rows()).toEqual(['1,orc,20,21', '2,elf,40,41', '3,imp,60,61']);
  });

  test.each([
    ['Units.csv', 'Drops.csv'],
    ['Drops.csv', 'Units.csv'],
  ])('references that were renumbered with their keys move once (%s, then %s)', async (...names) => {
    const game = await unitsProject(Object.fromEntries(names.map((name) => [name, files[name]])));
    game.space.write('Units.csv', 'id,name,hp\n1,bat,5\n2,orc,10\n3,elf,20\n4,imp,30\n');
    game.space.write('Drops.csv', 'id,unitId\ngem,3\naxe,4\nbow,2\n');
    expect((await game.api.pullFiles({})).conflicts).toEqual([]);
    expect(await game.rows('Drops')).toEqual(['gem,3', 'axe,4', 'bow,2']);
  });

  test('a new row of another file follows a key that I have renamed', async () => {
    const game = await unitsProject(files);
    await game.set('[2].id=7');
    game.space.write('Drops.csv', `${DROPS}bow,2\n`);
    expect((await game.api.pullFiles({})).conflicts).toEqual([]);
    await game.api.writeFiles({ sources: [2] });
    expect(String(game.space.read('Drops.csv'))).toBe('id,unitId\ngem,7\naxe,3\nbow,7\n');
  });

  test('references in another sheet follow a key that either side renamed', async () => {
    const book = (elf, more = []) =>
      workbookOf({
        Units: [
          ['id', 'name', 'hp'],
          [1, 'orc', 10],
          [elf, 'elf', 20],
          [3, 'imp', 30],
        ],
        Drops: [['id', 'unitId'], ['gem', 2], ['axe', 3], ...more],
      });
    const game = await unitsProject({ 'Game.xlsx': await book(2) });
    await game.set('[3].id=8');
    game.space.write('Game.xlsx', await book(7, [['bow', 3]]));
    expect((await game.api.pullFiles({})).conflicts).toEqual([]);
    await game.api.writeFiles({ sources: [1] });
    const drops = (await loadWorkbook(game.space.read('Game.xlsx'))).getWorksheet('Drops');
    expect(['B2', 'B3', 'B4'].map((cell) => drops.getCell(cell).value)).toEqual([7, 8, 8]);
  });

  test.each(['mine', 'theirs'])(
    'what one side adds follows a table, column and key renamed in %s',
    async (side) => {
      async function rename({ api, set }) {
        await set('[2].id=7');
        await api.editColumn({ table: 1, column: 2, name: 'life' });
        await api.editTable({ table: 1, name: 'Troops' });
      }
      const game = await diverged({ files, [side]: rename, [side === 'mine' ? 'theirs' : 'mine']: nameThem });
      expect((await game.merge()).conflicts).toEqual([]);
      expect(await whatNamesThem(game)).toEqual([
        'Troops[7].life',
        'Troops.life',
        'Troops[7].life',
        'gem,7,20',
        'axe,3,20',
        'bow,7,20',
      ]);
    },
  );

  test('a formula that one side edited follows a rename without a conflict', async () => {
    const game = await diverged({
      base: ({ api }) => api.addColumn({ table: 1, name: 'more', formula: 'hp + id' }),
      mine: ({ api }) => api.editColumn({ table: 1, column: 3, formula: 'hp * 2 + id' }),
      theirs: ({ api }) => api.editColumn({ table: 1, column: 2, name: 'life' }),
    });
    expect((await game.merge()).conflicts).toEqual([]);
    expect(formulasOf(game, 1)).toEqual(['life * 2 + id']);
  });

  test.each([
    ['mine', 'Units[7].hp'],
    ['theirs', 'Units[8].hp'],
  ])('where both renamed a key, all follows the answer %s', async (prefer, address) => {
    const game = await diverged({
      files,
      mine: async (hands) => (await nameThem(hands), hands.set('[2].id=7')),
      theirs: ({ set }) => set('[2].id=8'),
    });
    expect((await game.merge({ prefer })).conflicts).toMatchObject([{ mine: ['7'], theirs: ['8'] }]);
    expect((await whatNamesThem(game))[0]).toBe(address);
  });
});

test.each(['mine', 'theirs'])(
  'a line that names a position follows rows that were inserted in %s',
  async (side) => {
    const game = await diverged({
      [side]: ({ api }) => api.addRows({ table: 1, before: 1, cells: ['0', 'bat', '5'] }),
      [side === 'mine' ? 'theirs' : 'mine']: ({ api }) =>
        api.saveProposal({ proposal: { name: 'Harder', lines: [line('Units[#2].hp')] } }),
    });
    await game.merge();
    expect(all(game, 'proposals')[0].lines[0].address).toBe('Units[#3].hp');
  },
);

describe('settings', () => {
  const propose =
    (after) =>
    ({ api }) =>
      api.saveProposal({ proposal: { name: 'Proposal', lines: [line('Units[1].hp', after)] } });
  const proposed = (game) =>
    all(game, 'proposals').map(({ name, lines }) => `${name}: ${lines.map(({ after }) => after)}`);

  test('two proposals of one name both stay, and each gets its own later edits', async () => {
    const game = await diverged({ mine: propose('11'), theirs: propose('12') });
    expect(await game.merge()).toMatchObject({ conflicts: [], warnings: [{ code: 'nameShared' }] });
    expect(proposed(game)).toEqual(['Proposal: 11', 'Proposal (merged): 12']);
    await game.api.switchVariant({ name: 'side' });
    await game.api.saveProposal({
      id: 1,
      proposal: { name: 'Proposal', lines: [line('Units[1].hp', '13')] },
    });
    await game.api.switchVariant({ name: 'main' });
    expect((await game.merge()).conflicts).toEqual([]);
    expect(proposed(game)).toEqual(['Proposal: 11', 'Proposal (merged): 13']);
  });

  test('two that are the same are one', async () => {
    const game = await diverged({
      mine: propose('11'),
      theirs: async (hands) => (await propose('11')(hands), hands.set('[3].hp=1')),
    });
    await game.merge();
    expect(proposed(game)).toEqual(['Proposal: 11']);
  });

  test('lines that each side added to one proposal all stay', async () => {
    const adding =
      (added) =>
      ({ api }) =>
        api.saveProposal({
          id: 1,
          proposal: { name: 'Proposal', lines: [line('Units[1].hp', '11'), added] },
        });
    const game = await diverged({
      base: propose('11'),
      mine: adding(line('Units[2].hp', '22')),
      theirs: adding(line('Units[3].hp', '33')),
    });
    expect((await game.merge()).conflicts).toEqual([]);
    expect(proposed(game)).toEqual(['Proposal: 11,22,33']);
  });

  test('their target stays with their scenario, and their waiver with their rule', async () => {
    const adding =
      (seed) =>
      async ({ api, session: { project } }) => {
        const settings = {
          scenarios: { name: 'Boss', model: 'duel', binding: {}, params: {}, trials: 10, seed },
          targets: { name: `Aim ${seed}`, scenario: 'Boss', metric: 'win' },
        };
        for (const [kind, item] of Object.entries(settings))
          commitUnchecked(project, saveSetting(project.working, kind, item));
        await api.saveRule({ rule: { ...RULE, min: `${seed}` } });
        await api.waive({ rule: 1, table: 1, reason: `Why ${seed}` });
      };
    const game = await diverged({ mine: adding(1), theirs: adding(2) });
    expect((await game.merge()).conflicts).toEqual([]);
    const seedOf = (name) => all(game, 'scenarios').find((scenario) => scenario.name === name).seed;
    expect(all(game, 'targets').map(({ name, scenario }) => [name, seedOf(scenario)])).toEqual([
      ['Aim 1', 1],
      ['Aim 2', 2],
    ]);
    const minOf = (id) => all(game, 'rules').find((rule) => rule.id === id).min;
    expect(all(game, 'waivers').map(({ rule, reason }) => [reason, minOf(rule)])).toEqual([
      ['Why 1', '1'],
      ['Why 2', '2'],
    ]);
  });
});

test.each([false, true])(
  'a pull keeps all that the project adds to a table (written back before: %s)',
  async (writesBack) => {
    const game = await unitsProject({
      'Units.csv': 'id,name,hp,max,code,gear\n1,orc,10,20,5,axe\n2,elf,20,40,6,bow\n3,imp,30,60,7,axe\n',
      'Items.csv': 'item,cost\naxe,1\nbow,2\n',
    });
    const { api, space, session } = game;
    await api.editColumn({ table: 1, column: 3, formula: 'hp * 2', helper: false });
    await api.addColumn({ table: 1, name: 'half', formula: 'hp / 2' });
    await api.editColumn({ table: 1, column: 2, description: 'Health' });
    await api.editColumn({ table: 1, column: 4, type: 'text' });
    await api.editColumn({ table: 1, column: 5, references: 'Items' });
    await api.editTable({ table: 1, key: [1] });
    await api.noteCells({ table: 1, areas: [{ rows: [2], columns: [2] }], note: 'Check' });
    await api.waive({ rule: 'tbd', table: 1, row: 3, column: 2, reason: 'Later' });
    if (writesBack) await api.writeFiles({ sources: [1] });
    await api.editColumn({ table: 1, column: 3, formula: 'hp * 3' });
    await api.lockColumns({ table: 1, columns: [0], locked: true });
    const before = session.project.working.table(1);

    space.write(
      'Units.csv',
      'id,title,hp,max,serial,item\n3,imp,30,60,7,axe\n1,orc,11,20,5,axe\n2,elf,20,40,6,bow\n',
    );
    expect(await api.pullFiles({})).toMatchObject({ conflicts: [], files: [{ problems: [] }, {}] });
    const { columns, key, rows } = session.project.working.table(1);
    const names = ['id', 'title', 'hp', 'max', 'serial', 'item', 'half'];
    expect([columns, key]).toEqual([
      before.columns.map((column, at) => ({ ...column, name: names[at] })),
      [1],
    ]);
    expect(await game.rows()).toEqual([
      '3,imp,30,90,7,axe,15',
      '1,orc,11,33,5,axe,5.5',
      '2,elf,20,60,6,bow,10',
    ]);
    expect(rows.map(({ tags }) => tags)).toEqual([undefined, undefined, { 2: { note: 'Check' } }]);
    expect(all(game, 'waivers')).toMatchObject([{ row: rows[0].id, column: 2 }]);

    // The chosen type holds under the column's new name.
    space.write('Units.csv', String(space.read('Units.csv')).replace(',7,', ',8,'));
    await api.pullFiles({});
    expect(session.project.working.table(1).columns[4].type).toBe('text');
  },
);

describe("Excel's formulas", () => {
  /** Orc's total is `formula`. `above` are rows that were inserted on top of both sheets. */
  const book = (formula, { above = 0, result = 20, hp = 30 } = {}) =>
    workbookOf({
      Units: [
        ['id', 'hp', 'atk', 'total'],
        ...(above ? [['bat', 1, 1, 1]] : []),
        ['orc', 10, 10, formula ? { formula, result } : result],
        ['elf', hp, 3, { formula: `B${3 + above}*2`, result: 60 }],
      ],
      Rates: [['name', 'rate'], ...(above ? [['none', 0]] : []), ['easy', 2], ['hard', 2]],
    });

  async function typedOver(base, text, theirs, more) {
    const game = await unitsProject({ 'Game.xlsx': await book(base) });
    await game.api.editCells({ edits: [{ table: 1, row: 1, column: 3, text }], overwriteFormulas: true });
    game.space.write('Game.xlsx', await book(theirs, more));
    return { ...game, conflicts: (await game.api.previewSync({})).conflicts };
  }

  test.each([
    ['pointed at another column', 'B2*2', '7', 'C2*2', {}],
    ['pointed at another row of another sheet', 'B2*Rates!B2', '7', 'B2*Rates!B3', {}],
    ['left where a new row now stands', 'B2*Rates!B2', '7', 'B3*Rates!B2', { above: 1 }],
    ['given a shorter range', 'SUM(B2:C3)', '7', 'SUM(B2:C2)', {}],
    ['rewritten to give the very value', 'B2*2', '30', 'B2*3', { result: 30 }],
    ['put in place of a value that it gives', undefined, '7', 'B2*2', {}],
  ])('typing over one that was %s is a conflict', async (_, base, text, theirs, more) => {
    const { conflicts, api, space } = await typedOver(base, text, theirs, more);
    expect(conflicts).toMatchObject([{ id: 'Units[orc].total', mine: [text], formulas: { theirs } }]);
    await api.pullFiles({ prefer: 'theirs' });
    await api.writeFiles({ sources: [1] });
    const [sheet] = (await loadWorkbook(space.read('Game.xlsx'))).worksheets;
    expect(sheet.getCell(`D${2 + (more.above ?? 0)}`).value.formula).toBe(theirs);
  });

  test.each([
    ['B2*Rates!$B$2', 'B3*Rates!$B$3'],
    ['SUM(B2:B3)', 'SUM(B3:B4)'],
    ['SUM(B1:B3)', 'SUM(B1:B4)'],
  ])('%s has only followed its cells if it is %s after rows were inserted', async (base, theirs) => {
    expect((await typedOver(base, '7', theirs, { above: 1 })).conflicts).toEqual([]);
  });

  test('where both took in a changed workbook, their formulas are not lost without a question', async () => {
    const importing =
      (name, ...content) =>
      async ({ api, space }) =>
        api.importFiles({
          paths: [space.write(`${name}/Game.xlsx`, await book(...content))],
          overwrite: true,
        });
    const files = { 'Game.xlsx': await book('B2*2') };
    const mine = importing('mine', 'B2*2', { hp: 31 });
    const game = await diverged({ files, mine, theirs: importing('theirs', 'C2*2') });
    expect((await game.merge()).conflicts).toMatchObject([
      { id: 'table Game.xlsx formulas', mine: [], theirs: ['Units!D2: =C2*2'] },
    ]);
    await game.merge({ prefer: 'theirs' });
    await game.api.exportTables({ folder: game.space.at('out') });
    const [sheet] = (await loadWorkbook(game.space.read('out/Game.xlsx'))).worksheets;
    expect([sheet.getCell('D2').value.formula, sheet.getCell('B3').value]).toEqual(['C2*2', 31]);

    const plain = await diverged({ files, mine, theirs: importing('theirs', 'B3*2', { above: 1 }) });
    expect((await plain.merge()).conflicts).toEqual([]);
  });
});
