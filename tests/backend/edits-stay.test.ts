// An edit stays on its row through a sync, a merge and git's driver. Where that row is in doubt, it is a conflict.
import { describe, expect, test } from 'vitest';
import { mergeFiles } from '../../src/main/git/merge-driver';
import { diceFor } from '../support/true-rows';
import { UNITS, unitsProject } from '../support/units';
import { workspace } from '../support/workspace';

const csvOf = (rows, header = 'enemy,lane,hp') => [header, ...rows, ''].join('\n');
const linesOf = (text) => String(text).trim().split('\n').slice(1);

/** Each takes three texts of a file, and gives the merged rows, or the conflicts. */
const WAYS = {
  'merge-file'({ base, mine, theirs }, answers = {}) {
    const { write, read } = workspace();
    const files = { base: write('O', base), mine: write('A', mine), theirs: write('B', theirs) };
    const { isDone, ...outcome } = mergeFiles({ files, name: 'Units.csv', choices: { key: [] }, ...answers });
    return { ...outcome, rows: isDone ? linesOf(read('A')) : undefined };
  },
  async sync({ base, mine, theirs }, answers = {}) {
    const game = await keyless(base);
    await typeIn(game, base, mine);
    game.space.write('Units.csv', theirs);
    const { isDone, ...outcome } = await game.api.pullFiles(answers);
    return { ...outcome, rows: isDone ? await game.rows() : undefined };
  },
  async merge({ base, mine, theirs }, answers = {}) {
    const game = await keyless(base);
    await game.api.addVariant({ name: 'side' });
    game.space.write('Units.csv', theirs);
    await game.api.pullFiles({});
    await game.api.switchVariant({ name: 'main' });
    await typeIn(game, base, mine);
    const { isDone, ...outcome } = await game.api.merge({ theirs: { version: 'side' }, ...answers });
    return { ...outcome, rows: isDone ? await game.rows() : undefined };
  },
};

async function keyless(text) {
  const game = await unitsProject({ 'Units.csv': text });
  await game.api.editTable({ table: 1, key: [] });
  return game;
}

function typeIn({ api }, base, mine) {
  const old = linesOf(base).map((line) => line.split(','));
  const edits = linesOf(mine).flatMap((line, at) =>
    line
      .split(',')
      .flatMap((text, column) => (text === old[at][column] ? [] : { table: 1, row: at + 1, column, text })),
  );
  return api.editCells({ edits });
}

describe.each(Object.keys(WAYS))('%s', (way) => {
  test('600 rows with no key: they add 30 on top and double a column, and I edit a cell', async () => {
    const roll = diceFor(7);
    const spawn = () => [roll.pick(['orc', 'elf', 'imp', 'bat']), 1 + roll(3), 10 * (1 + roll(8))];
    const [base, added] = [600, 30].map((length) => Array.from({ length }, spawn));
    const theirs = [...added, ...base].map(([enemy, lane, hp]) => [enemy, lane, hp * 2]);
    const edited = (rows, at) => rows.with(at, rows[at].with(1, 9));
    const { rows } = await WAYS[way]({
      base: csvOf(base),
      mine: csvOf(edited(base, 299)),
      theirs: csvOf(theirs),
    });
    expect(rows).toEqual(edited(theirs, 329).map(String));
  });

  test('an edit that makes a row look like another does not swap them', async () => {
    const sides = {
      base: ['orc,1,10', 'orc,1,20', 'elf,2,30', 'imp,3,5'],
      mine: ['orc,1,10', 'orc,7,20', 'elf,2,30', 'imp,3,5'],
      theirs: ['orc,1,20', 'orc,1,40', 'elf,2,30', 'imp,3,5'],
    };
    const texts = Object.fromEntries(Object.entries(sides).map(([side, rows]) => [side, csvOf(rows)]));
    const { conflicts, rows } = await WAYS[way](texts);
    // Their two edits may also be one row deleted and one added, so it is right to ask.
    const answered = rows ?? (await WAYS[way](texts, { answers: { [conflicts[0].id]: { row: 2 } } })).rows;
    expect(answered).toEqual(['orc,1,20', 'orc,7,40', 'elf,2,30', 'imp,3,5']);
  });
});

describe.each(['merge-file', 'sync'])('in %s, one of two equal rows that they have sorted', (way) => {
  const BASE = [
    'orc,1,10',
    'elf,2,20',
    'bat,4,70',
    'orc,1,10',
    'imp,3,30',
    'rat,5,60',
    'ant,6,50',
    'yak,7,40',
  ];
  const THEIRS = BASE.toSorted();
  const sides = (mine) => ({ base: csvOf(BASE), mine: csvOf(mine), theirs: csvOf(THEIRS) });
  const edited = sides(BASE.with(3, 'orc,1,99'));

  test('is a conflict that offers both, and takes the one that is named', async () => {
    const { conflicts, rows } = await WAYS[way](edited);
    expect([rows, conflicts]).toMatchObject([
      undefined,
      [{ id: 'Units[#4]', kind: 'unsureRow', unsure: 'theirs', mine: ['orc', '1', '99'] }],
    ]);
    expect(conflicts[0].candidates.map(({ row }) => row).sort()).toEqual([5, 6]);
    for (const row of [5, 6])
      expect((await WAYS[way](edited, { answers: { 'Units[#4]': { row } } })).rows).toEqual(
        THEIRS.with(row - 1, 'orc,1,99'),
      );
    expect((await WAYS[way](edited, { answers: { 'Units[#4]': { row: 1 } } })).rows).toBeUndefined();
  });

  test('is changed by neither side as an answer', async () => {
    expect((await WAYS[way](edited, { prefer: 'theirs' })).rows).toEqual(THEIRS);
    const { rows } = await WAYS[way](edited, { prefer: 'mine' });
    expect(rows.toSorted()).toEqual([...THEIRS, 'orc,1,99'].sort());
  });

  test('asks nothing if it carries no edit, or if both carry the same', async () => {
    expect((await WAYS[way](sides(BASE.with(1, 'elf,2,21')))).rows).toEqual(THEIRS.with(2, 'elf,2,21'));
    const tougher = (rows) => rows.map((row) => row.replace('1,10', '1,11'));
    expect((await WAYS[way](sides(tougher(BASE)))).rows).toEqual(tougher(THEIRS));
  });
});

test('a deletion whose row is in doubt deletes only the row that is named', async () => {
  const base = ['elf,2,20', 'orc,1,10', 'orc,1,10', 'imp,3,30'];
  const sides = {
    base: csvOf(base),
    mine: csvOf(base.toSpliced(1, 2)),
    theirs: csvOf(base.toSpliced(1, 1, 'orc,1,11', 'orc,1,12')),
  };
  const { conflicts, rows } = await WAYS['merge-file'](sides, { prefer: 'mine' });
  expect(conflicts.map(({ kind }) => kind)).toContain('unsureRow');
  expect(rows).toEqual(expect.arrayContaining(['orc,1,11', 'orc,1,12']));
});

test('equal rows that each side added in another place both stay', async () => {
  const base = ['orc,1,10', 'elf,2,20', 'imp,3,30', 'bat,4,40'];
  const adding = (at) => csvOf(base.toSpliced(at, 0, 'elf,1,30'));
  const merged = (mine, theirs) => WAYS['merge-file']({ base: csvOf(base), mine, theirs }).rows;
  expect(merged(adding(1), adding(4))).toEqual([
    'orc,1,10',
    'elf,1,30',
    'elf,2,20',
    'imp,3,30',
    'bat,4,40',
    'elf,1,30',
  ]);
  expect(merged(adding(1), adding(1).replace('40', '41'))).toEqual(linesOf(adding(1).replace('40', '41')));
});

describe('with a key', () => {
  const HEADER = 'id,name,hp';
  async function pulled(base, edits, theirs, { writesBack = false } = {}) {
    const game = await unitsProject({ 'Units.csv': csvOf(base, HEADER) });
    if (writesBack) await game.set('[3].name=ape').then(() => game.api.writeFiles({ sources: [1] }));
    for (const edit of edits) await game.set(edit);
    game.space.write('Units.csv', csvOf(theirs, HEADER));
    const { conflicts } = await game.api.pullFiles({});
    return conflicts.length > 0 ? conflicts.map(({ kind }) => kind) : game.rows();
  }
  const BASE = ['1,orc,10', '2,elf,50', '3,imp,30'];

  test('a running number that was renumbered does not take the edit to another row', async () => {
    const theirs = ['1,bat,5', '2,orc,10', '3,elf,50', '4,imp,30'];
    expect(await pulled(BASE, ['[2].hp=51'], theirs)).toEqual(theirs.with(2, '3,elf,51'));
  });

  test('a row that was rewritten under its key is still that row', async () => {
    expect(await pulled(BASE, ['[2].hp=51'], BASE.with(1, '2,ent,50'))).toEqual(BASE.with(1, '2,ent,51'));
  });

  test.each([false, true])(
    'a key that I renamed gets their edit (written back before: %s)',
    async (writesBack) => {
      const theirs = ['1,orc,10', '2,elf,55', '3,ape,30'];
      expect(await pulled(BASE, ['[2].id=7'], theirs, { writesBack })).toEqual(theirs.with(1, '7,elf,55'));
    },
  );

  test('a key that they renamed gets my edit, also after sorting', async () => {
    expect(await pulled(BASE, ['[2].hp=51'], ['1,orc,10', '3,imp,30', '7,elf,50'])).toEqual([
      '1,orc,10',
      '3,imp,30',
      '7,elf,51',
    ]);
  });

  test('keys that they swapped take the edit with the record', async () => {
    const base = ['a,orc,10', 'b,elf,50', 'c,imp,30'];
    expect(await pulled(base, ['[a].hp=11'], ['b,orc,10', 'a,elf,50', 'c,imp,30'])).toEqual([
      'b,orc,11',
      'a,elf,50',
      'c,imp,30',
    ]);
  });

  test('another record in the place of a deleted one is not taken for it', async () => {
    expect(await pulled(BASE, ['[2].hp=51'], BASE.with(1, '9,bat,8'))).toEqual(['deleted']);
    expect(await pulled(BASE, ['[2].hp=51'], BASE.with(1, '9,bat,50'))).toEqual(['unsureRow']);
  });
});

describe('a slot that they filled with another record', () => {
  const ITEMS = [
    '1,herb,10,5,100',
    '2,horn,90,7,100',
    '3,bomb,40,9,80',
    '4,star,55,3,100',
    '5,rope,20,1,100',
  ];
  async function pull(row, answers, prefix = '') {
    const withHeader = (rows) =>
      csvOf(
        rows.map((line) => prefix + line),
        'id,name,price,icon,rate',
      );
    const game = await unitsProject({ 'Units.csv': withHeader(ITEMS) });
    await game.set(`[${prefix}2].rate=66`);
    game.space.write('Units.csv', withHeader(ITEMS.with(1, row)));
    const { conflicts } = await game.api.pullFiles(answers ?? {});
    return [conflicts.map(({ kind }) => kind), (await game.rows())[1]];
  }

  test('does not get my edit unasked, though the key and the edited cell are the same', async () => {
    expect(await pull('2,dart,55,3,100')).toEqual([['unsureRow'], '2,horn,90,7,66']);
    expect(await pull('2,dart,55,3,100', { prefer: 'theirs' })).toEqual([['unsureRow'], '2,dart,55,3,100']);
  });

  test('is asked about under a serial code too', async () => {
    expect(await pull('2,dart,55,3,100', {}, 'ITEM_00')).toEqual([['unsureRow'], 'ITEM_002,horn,90,7,66']);
  });

  test.each([
    ['2,bugle,90,7,100', '2,bugle,90,7,66'],
    ['2,horn,15,2,100', '2,horn,15,2,66'],
  ])('is not a record that only got a new name, or only new numbers: %s', async (row, merged) => {
    expect(await pull(row)).toEqual([[], merged]);
  });
});

describe('an older copy of the file that is saved over what I wrote back', () => {
  const stale = UNITS.replace('30', '33');
  async function overwritten(edit, theirs = stale) {
    const game = await unitsProject();
    await edit(game);
    await game.api.writeFiles({ sources: [1] });
    game.space.write('Units.csv', theirs);
    return game;
  }
  const raise = ({ set }) => set('[1].hp=11');

  test.each([
    ['a cell', raise, '11,20,33'],
    ['a new row', ({ add }) => add('4', 'bat', '40'), '10,20,33,40'],
    ['a deletion', ({ api }) => api.deleteRows({ table: 1, rows: [2] }), '10,33'],
  ])('does not take back %s unasked', async (_, edit, both) => {
    const { api, hp } = await overwritten(edit);
    expect(await api.pullFiles({})).toMatchObject({
      isDone: false,
      conflicts: [{ id: 'table Units takenBack' }],
    });
    await api.pullFiles({ prefer: 'mine' });
    expect(await hp()).toBe(both);
  });

  test('is taken as it is where that was meant, also when it is imported', async () => {
    const { api, space, hp } = await overwritten(raise);
    const paths = [space.at('Units.csv')];
    expect((await api.importFiles({ paths }))[0].conflicts).toMatchObject([
      { headings: ['[1].hp'], mine: ['11'], theirs: ['10'] },
    ]);
    await api.importFiles({ paths, prefer: 'theirs' });
    expect(await hp()).toBe('10,20,33');
  });

  test.each([
    ['another cell', '[2].hp=21', '11,21,33'],
    ['the same cell', '[1].hp=12', '12,20,33'],
    ['the cell back', '[1].hp=10', '10,20,33'],
  ])('is known though it has my first write, where the second changed %s', async (_, second, both) => {
    const { api, space, hp } = await overwritten(
      async (game) => {
        await raise(game);
        await game.api.writeFiles({ sources: [1] });
        await game.set(second);
      },
      stale.replace('10', '11'),
    );
    await api.closeProject();
    await api.openProject({ target: space.at('game.steelyard') });
    expect((await api.pullFiles({})).conflicts).toMatchObject([{ id: 'table Units takenBack' }]);
    await api.pullFiles({ prefer: 'mine' });
    expect(await hp()).toBe(both);
  });

  test('is known though they changed one of my cells in it, which is then a conflict', async () => {
    const { api } = await overwritten(({ set }) => set('[1].hp=11', '[2].hp=21'), UNITS.replace('10', '15'));
    expect((await api.pullFiles({ prefer: 'mine' })).conflicts).toMatchObject([
      { headings: ['[2].hp'], mine: ['21'], theirs: ['20'] },
      { id: 'Units[1].hp', base: ['10'], mine: ['11'], theirs: ['15'] },
    ]);
  });

  test('is known after I have pulled somebody else’s edit, which stays too', async () => {
    const { api, space, hp } = await overwritten(raise, UNITS.replace('10', '11').replace('20', '22'));
    expect((await api.pullFiles({})).conflicts).toEqual([]);
    space.write('Units.csv', stale);
    expect((await api.pullFiles({ prefer: 'mine' })).conflicts).toMatchObject([
      { headings: ['[1].hp', '[2].hp'], mine: ['11', '22'], theirs: ['10', '20'] },
    ]);
    expect(await hp()).toBe('11,22,33');
  });

  test('is not asked about again once I have let my edit go', async () => {
    const { api, space, hp } = await overwritten(raise);
    await api.pullFiles({ prefer: 'theirs' });
    space.write('Units.csv', UNITS);
    expect([(await api.pullFiles({})).conflicts, await hp()]).toEqual([[], '10,20,30']);
  });

  test('is not a file in which they went on from my value', async () => {
    const { api, hp } = await overwritten(raise, UNITS.replace('10', '12'));
    expect([(await api.pullFiles({})).conflicts, await hp()]).toEqual([[], '12,20,30']);
  });
});

test('another column in the place of a deleted one is not taken for it', async () => {
  const flags = (name, on) =>
    csvOf(
      [...'abcdefgh'].map((id) => `${id},${Number(id === on)}`),
      `id,${name}`,
    );
  const { api, set, space } = await unitsProject({ 'Units.csv': flags('isBoss', 'h') });
  await set('[b].isBoss=1');
  space.write('Units.csv', flags('flies', 'd'));
  expect((await api.pullFiles({})).conflicts).toMatchObject([{ kind: 'deleted', subject: 'column' }]);
});

test('the command line lists the rows that one in doubt may be, and takes one as the answer', () => {
  const { write, read, cli } = workspace();
  const base = ['elf,2,20', 'orc,1,10', 'imp,3,30'];
  write('O', csvOf(base));
  write('A.csv', csvOf(base.with(1, 'orc,1,99')));
  write('B', csvOf(base.toSpliced(1, 0, 'orc,1,10')));
  const merge = (...more) => cli('merge-file', 'O', 'A.csv', 'B', '--key', '', ...more);
  const { status, stdout } = merge();
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/Theirs #3 +orc +1 +10[^]*--answer 'A\[#2\]=mine'/),
  ]);
  expect(merge('--answer', 'A[#2]=#3').status).toBe(0);
  expect(linesOf(read('A.csv'))).toEqual(['elf,2,20', 'orc,1,10', 'orc,1,99', 'imp,3,30']);
});

test('a row that both moved to other places is a conflict', () => {
  const [base, mine, theirs] = ['abcdef', 'bcadef', 'bcdefa'].map((order) =>
    csvOf([...order].map((id) => `${id},1,1`)),
  );
  const merged = (answers) => WAYS['merge-file']({ base, mine, theirs }, answers);
  expect(merged({}).conflicts).toMatchObject([
    { id: 'table Units order', base: ['#1'], mine: ['#3'], theirs: ['#6'] },
  ]);
  expect([merged({ prefer: 'mine' }).rows, merged({ prefer: 'theirs' }).rows]).toEqual(
    [mine, theirs].map(linesOf),
  );
});
