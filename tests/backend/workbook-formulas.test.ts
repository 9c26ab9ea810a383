import { describe, expect, test } from 'vitest';
import { loadWorkbook, workbookOf } from '../support/workbooks';
import { cellsOf, workspace } from '../support/workspace';

/** Illustrative foes, whose `hp` is three times their `base`. */
const foes = (bases = [4, 1], formula = (row) => `B${row}*3`) =>
  workbookOf({
    Foes: [
      ['id', 'base', 'atk', 'hp'],
      ...bases.map((base, at) => [at + 1, base, 2, { formula: formula(at + 2), result: base * 3 }]),
    ],
  });

async function project(bytes = foes()) {
  const space = workspace();
  const { api } = await space.project();
  await api.importFiles({ paths: [space.write('Foes.xlsx', await bytes)] });
  const set = (...assignments) => api.assign({ assignments });
  const hp = async () => (await cellsOf(api, 'Foes')).map((row) => Number(row[3]));
  const saved = async (file = 'Foes.xlsx') =>
    (await loadWorkbook(space.read(file))).worksheets[0].getColumn(4).values.slice(2);
  const cli = (command, ...args) => space.cli(command, 'game.steelyard', ...args);
  return { space, api, set, hp, saved, cli };
}

/** The first foe fights the second, and wins unless that has more HP. */
function addDuel(cli, ...more) {
  const bound = ['--bind', 'hero=Foes', '--bind', 'monster=Foes', '--param', 'monsters=2', '--trials', '20'];
  expect(cli('scenario', 'duel', '--model', 'battle', ...bound, ...more).stderr).toBe('');
  expect(cli('add-target', 'duel.win=0.5:').stderr).toBe('');
}

describe('a verdict', () => {
  test('follows an input through Excel’s formulas, in a what-if and after an edit', async () => {
    const { cli, set } = await project();
    addDuel(cli);
    expect(cli('check', '--strict').status).toBe(0);
    const tried = JSON.parse(cli('run', 'duel', '--set', 'Foes[2].base=1000', '--json').stdout);
    expect(tried.metrics.win.mean).toBe(0);
    await set('Foes[2].base=1000');
    expect(cli('check', '--strict').status).toBe(1);
  });

  test('is refused where it would rest on a stale cell, also through a formula of Steelyard’s', async () => {
    const { cli, set, api } = await project(foes([4, 1], (row) => `STUDIO_CURVE(B${row})`));
    await api.addColumn({ table: 1, name: 'life', formula: 'hp + 1' });
    addDuel(cli, '--bind', 'monster.hp=Foes.life');
    const stale = {
      status: 2,
      stderr: expect.stringMatching(/Foes\[2\]\.hp: .*stale.*Foes!D3.*STUDIO_CURVE/),
    };
    expect([cli('run', 'duel').status, cli('run', 'duel', '--set', 'Foes[2].base=7')]).toMatchObject([
      0,
      stale,
    ]);
    await set('Foes[2].base=7');
    expect([cli('run', 'duel'), cli('show', 'Foes').stderr]).toMatchObject([stale, stale.stderr]);
    expect(cli('check').status).not.toBe(0);
  });
});

test('a write that would leave a result empty or outdated has to be forced', async () => {
  const { cli, set, saved, space } = await project(foes([4, 1], (row) => `STUDIO_CURVE(B${row})`));
  const before = space.read('Foes.xlsx');
  await set('Foes[2].base=7');
  expect(cli('sync')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Foes!D3: .*empty.*--force/s),
  });
  expect(cli('export', '--out', 'out', '--format', 'csv').status).toBe(2);
  expect(space.read('Foes.xlsx').equals(before)).toBe(true);
  expect(cli('sync', '--force').stderr).toContain('Open and save the workbook in Excel');
  expect((await saved()).map(({ result }) => result)).toEqual([12, undefined]);
});

test('an error from Excel’s formula stops a write, unless its column had one already', async () => {
  const shares = (...bases) =>
    workbookOf({
      Foes: [
        ['id', 'base', 'share'],
        ...bases.map((base, at) => [
          at + 1,
          base,
          { formula: `6/B${at + 2}`, result: base ? 6 / base : { error: '#DIV/0!' } },
        ]),
      ],
    });
  const [clean, used] = [await project(shares(1, 2, 3, 6, 1)), await project(shares(1, 2, 3, 6, 0))];
  for (const { set } of [clean, used]) await set('Foes[1].base=0');
  await expect(clean.api.writeFiles({ sources: [1] })).rejects.toThrow('errorNotWritten');
  await used.api.writeFiles({ sources: [1] });
  expect((await loadWorkbook(used.space.read('Foes.xlsx'))).worksheets[0].getCell('C2').result).toEqual({
    error: '#DIV/0!',
  });
});

test('a rename that changes a result says so, and so does a copy that freezes results', async () => {
  const rows = [
    ['id', 'base', 'atk', 'hp'],
    ['imp', 4, 2, { formula: 'SUMIF(A:A,"imp",B:B)', result: 4 }],
    ['orc', 5, 2, { formula: 'B3*3', result: 15 }],
  ];
  const { api, set } = await project(workbookOf({ Foes: rows }));
  const codes = async (change) => (await change).warnings.map(({ code }) => code);
  expect([await codes(set('Foes[imp].base=6')), await codes(set('Foes[orc].id=ogre'))]).toEqual([[], []]);
  expect((await set('Foes[imp].id=elf')).warnings).toMatchObject([
    { code: 'resultsShifted', place: 'Foes[elf].hp', details: { before: '6', after: '0' } },
  ]);
  expect(await codes(api.duplicateColumn({ table: 1, column: 3 }))).toEqual(['resultsCopied']);
  expect(await codes(api.duplicateTable({ table: 1 }))).toEqual(['resultsCopied']);
});

test('a proposal types over a formula only with leave, and gives it back when it is rejected', async () => {
  const { cli, hp, set } = await project();
  cli('save', '--name', 'a', '-m', 'Start');
  cli('set', 'Foes[1].hp=31', 'Foes[2].base=2', '--overwrite-formulas');
  cli('save', '--name', 'b', '-m', 'Typed');
  expect(cli('restore', 'a', 'Foes[2].hp').stderr).toContain('Restore its inputs');
  cli('restore', 'a');
  cli('propose', 'P', 'a', 'b');
  expect(cli('proposal', 'P', '--accept', 'rest').status).toBe(2);
  cli('proposal', 'P', '--accept', 'rest', '--overwrite-formulas');
  expect(await hp()).toEqual([31, 6]);
  cli('proposal', 'P', '--reject', 'Foes[1].hp');
  await set('Foes[1].base=5');
  expect(await hp()).toEqual([15, 6]);
});

test('a column whose heading is a formula keeps its name and that formula, through writes, pulls and moves', async () => {
  const f = (formula, result) => ({ formula, result });
  const rows = [1, 2].map((level) => [level, f(`A${level + 1}*Rules!$B$2`, level * 2), 'new']);
  const Foes = [['level', f('"hp x"&Rules!B2', 'hp x2'), 'note'], ...rows];
  const { api, set, space, cli } = await project(
    workbookOf({
      Foes,
      Rules: [
        ['name', 'value'],
        ['times', 2],
      ],
    }),
  );
  await set('Rules[times].value=3');
  await api.writeFiles({ sources: [1] });
  const book = await loadWorkbook(space.read('Foes.xlsx'));
  book.worksheets[0].getCell('C2').value = 'old';
  space.write('Foes.xlsx', Buffer.from(await book.xlsx.writeBuffer()));
  expect((await api.pullFiles({})).conflicts).toEqual([]);
  const { stdout, stderr } = cli('show', 'Foes', '--json');
  expect([JSON.parse(stdout), stderr]).toMatchObject([
    {
      columns: ['level', 'hp x2', 'note'],
      rows: [
        ['1', '3', 'old'],
        ['2', '6', 'new'],
      ],
    },
    expect.stringContaining('hp x3'),
  ]);
  await set('Rules[times].value=4');
  await api.moveColumns({ table: 1, columns: [2], before: 1 });
  await api.writeFiles({ sources: [1] });
  expect((await loadWorkbook(space.read('Foes.xlsx'))).worksheets[0].getCell('C1').value).toEqual(
    f('"hp x"&Rules!B2', 'hp x4'),
  );
});

test('deleting what a formula reads says which formulas that breaks', async () => {
  const { api } = await project();
  expect((await api.deleteColumns({ table: 1, columns: [2] })).warnings).toEqual([]);
  expect((await api.deleteColumns({ table: 1, columns: [1] })).warnings).toMatchObject([
    { code: 'formulasBroken', place: 'Foes!B2', details: { cells: 2, formula: '#REF!*3' } },
  ]);
});

test('a result that loses its formula is named', async () => {
  const { api, hp } = await project(
    workbookOf({
      Foes: [
        ['id', 'base', 'atk', 'hp'],
        [1, 4, 2, 5],
        ...[2, 3, 4].map((id) => [id, 4, 2, { formula: `D${id}*2`, result: 5 * 2 ** (id - 1) }]),
      ],
    }),
  );
  const { warnings } = await api.deleteRows({ table: 1, rows: [1] });
  expect([warnings, await hp()]).toMatchObject([
    [{ code: 'resultsFrozen', place: 'Foes[2].hp' }],
    [10, 20, 40],
  ]);
});

describe('results are nobody’s edit', () => {
  test('in a pull, where each side changed another input of the same row', async () => {
    const made = (base, atk) =>
      workbookOf({
        Foes: [
          ['id', 'base', 'atk', 'hp'],
          [1, base, atk, { formula: 'B2*C2', result: base * atk }],
        ],
      });
    const { api, set, hp, saved, space } = await project(made(4, 2));
    await set('Foes[1].base=5');
    space.write('Foes.xlsx', await made(4, 10));
    expect([(await api.pullFiles({})).conflicts, await hp()]).toEqual([[], [50]]);
    await api.writeFiles({ sources: [1] });
    expect(await saved()).toEqual([{ formula: 'B2*C2', result: 50 }]);
  });

  test('in a pull of a new formula, which also reaches a row that only I have', async () => {
    const { api, set, hp, space } = await project(foes([4, 2]));
    await api.addRows({ table: 1, cells: ['3', '6', '2'] });
    await set('Foes[1].base=8');
    const rows = [
      [1, 4, 2, { formula: 'B2/2', result: 2 }],
      [2, 2, 2, { formula: 'B3/2', result: 1 }],
    ];
    space.write('Foes.xlsx', await workbookOf({ Foes: [['id', 'base', 'atk', 'hp'], ...rows] }));
    expect([(await api.pullFiles({})).conflicts, await hp()]).toEqual([[], [4, 1, 3]]);
  });

  test('after my own write has come back with an outside edit', async () => {
    const { api, set, hp, saved, space } = await project();
    await api.duplicateRows({ table: 1, rows: [2] });
    await api.assign({ assignments: ['Foes[1].hp=7', 'Foes[3].base=5'], overwriteFormulas: true });
    await api.writeFiles({ sources: [1] });
    const book = await loadWorkbook(space.read('Foes.xlsx'));
    book.worksheets[0].getCell('C2').value = 9;
    space.write('Foes.xlsx', Buffer.from(await book.xlsx.writeBuffer()));
    expect((await api.pullFiles({})).conflicts).toEqual([]);
    await set('Foes[3].base=6', 'Foes[1].base=1');
    await api.writeFiles({ sources: [1] });
    expect([await hp(), await saved()]).toEqual([
      [7, 3, 18],
      [7, { formula: 'B3*3', result: 3 }, { formula: 'B4*3', result: 18 }],
    ]);
  });

  test('in a merge of variants, in a bundle, and when a cell is restored', async () => {
    const { cli, space } = await project();
    const run = (...args) => expect(cli(...args)).toMatchObject({ status: 0, stderr: '' });
    const hpIn = (target) => space.json('show', target, 'Foes').values.map((row) => row[3]);
    run('save', '--name', 'start', '-m', 'Start');
    run('variant', 'other', '--from', 'working');
    run('set', 'Foes[1].base=10');
    run('duplicate-row', 'Foes', '2');
    run('save', '-m', 'Other');
    run('variant', 'main');
    run('set', 'Foes[2].hp=50', '--overwrite-formulas');
    run('save', '-m', 'Mine');
    run('merge', 'other');
    expect(hpIn('game.steelyard')).toEqual([30, 50, 3]);
    run('bundle', '--out', 'copy');
    expect(hpIn('copy')).toEqual([30, 50, 3]);
    run('restore', 'start', 'Foes[2].hp');
    run('set', 'Foes[2].base=2', 'Foes[3].base=7');
    expect(hpIn('game.steelyard')).toEqual([30, 6, 21]);
  });
});
