// What diffs say of Excel's formulas, and what merges do with those that only one side has.
import { describe, expect, test } from 'vitest';
import { describeFact } from '../../src/core/diff/describe';
import { translator } from '../../src/core/i18n/translator';
import { mergeBytes } from '../../src/main/git/merge-bytes';
import { compareFiles } from '../../src/main/sources/compare-files';
import { unitsProject } from '../support/units';
import { loadWorkbook, workbookOf } from '../support/workbooks';

const BASES = { rat: 2, orc: 5, elf: 3, imp: 7 };
/** A column gives a cell from its row's number, its `base`, and the sum of those so far. */
const times = (factor) => (row, base) => ({ formula: `B${row}*${factor}`, result: base * factor });
const running = (row, _, sum) => ({ formula: row === 2 ? 'B2' : `D${row - 1}+B${row}`, result: sum });
const xp = (row, base) => ({ formula: `C${row}*2`, result: base * 6 });

function book(changed = {}, bases = BASES, name = 'Units') {
  const columns = Object.entries({ hp: times(3), sum: running, ...changed }).filter(([, cell]) => cell);
  let sum = 0;
  const rows = Object.entries(bases).map(([id, base], at) => {
    sum += base;
    return [id, base, ...columns.map(([, cell]) => cell(at + 2, base, sum))];
  });
  return workbookOf({ [name]: [['id', 'base', ...columns.map(([column]) => column)], ...rows] });
}

const linesOf = (tables) =>
  tables.flatMap(({ facts }) =>
    facts
      .filter(({ field, count }) => count ?? field?.[0] === 'excelFormula')
      .map((fact) => describeFact(fact, translator('en'))),
  );
async function between(...files) {
  const [before, after] = (await Promise.all(files)).map((bytes) => ({ name: 'G.xlsx', bytes }));
  return linesOf(compareFiles(before, after, {}).tables);
}

describe('a diff', () => {
  test('lists an edited formula whose result is the same, and a column that was changed alike as one line', async () => {
    const hp = (row, base) => (row === 3 ? { formula: 'B3+10', result: 15 } : times(3)(row, base));
    expect(await between(book(), book({ hp }))).toEqual(['Units!C3 (hp), Excel formula: =B3*3 → =B3+10']);
    expect(await between(book(), book({ hp: times(4) }))).toEqual([
      'Units!C2:C5 (hp), Excel formula: =B2*3 → =B2*4',
    ]);
  });

  test('lists formulas that are new, and those that were replaced with values', async () => {
    expect(await between(book(), book({ hp: (_, base) => base * 3, xp }))).toEqual([
      expect.stringMatching(/^Units!E2:E5 \(xp\), .* → =C2\*2$/),
      expect.stringMatching(/^Units!C2:C5 \(hp\), Excel formula: =B2\*3 → [^=]+$/),
    ]);
  });

  test.each([
    ['inserted', { rat: 2, bat: 9, orc: 5, elf: 3, imp: 7, ape: 1 }],
    ['put first', { bat: 9, ...BASES }],
    ['deleted', { orc: 5, imp: 7 }],
    ['sorted', { elf: 3, imp: 7, orc: 5, rat: 2 }],
  ])('lists no formula where rows were only %s, but an edit beside that', async (_, bases) => {
    expect(await between(book(), book({}, bases))).toEqual([]);
    expect(await between(book(), book({ hp: times(4) }, bases))).toContainEqual(
      expect.stringMatching(/=B\d\*3 → =B\d\*4/),
    );
  });

  test('lists no formula for a renamed sheet', async () => {
    expect(await between(book(), book({}, BASES, 'Foes'))).toEqual([]);
  });

  test('only counts the formulas past the first twenty', async () => {
    const bases = Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`u${at}`, at + 1]));
    const hp = (row, base) => times(row + 10)(row, base);
    const lines = await between(book({}, bases), book({ hp }, bases));
    expect([lines.length, lines.at(-1)]).toEqual([21, '5 more Excel formulas changed']);
  });

  test('shows a pulled formula, and none for what Steelyard wrote itself', async () => {
    const { api, space, save, set, add } = await unitsProject({ 'G.xlsx': await book() });
    await save('start');
    await add('bat', '9');
    await api.deleteRows({ table: 1, rows: [1] });
    await set('[orc].base=6');
    await api.assign({ assignments: ['Units[elf].hp=1'], overwriteFormulas: true });
    await save('edited');
    expect(linesOf((await api.previewSync({})).files[0].outgoing)).toEqual([]);
    await api.writeFiles({ sources: [1] });
    const edited = await loadWorkbook(space.read('G.xlsx'));
    edited.worksheets[0].getCell('C2').value = { formula: 'B2+12', result: 18 };
    space.write('G.xlsx', Buffer.from(await edited.xlsx.writeBuffer()));
    const expected = ['Units!C2 (hp), Excel formula: =B2*3 → =B2+12'];
    expect(linesOf((await api.previewSync({})).files[0].incoming)).toEqual(expected);
    await api.pullFiles({});
    expect(linesOf((await api.diff({ sides: { before: 'edited' } })).tables)).toEqual(expected);
  });
});

describe('a formula that only the other side has', () => {
  async function merged(theirs, prefer, mine = book({ hp: times(4) })) {
    const files = { base: await book(), mine: await mine, theirs: await theirs };
    return mergeBytes(files, { name: 'G.xlsx', choices: {}, prefer });
  }
  const frozenIn = ({ warnings }) =>
    warnings.flatMap(({ code, details }) => (code === 'formulasFrozen' ? details.cells : []));

  test('is carried into a merged file, and calculated there', async () => {
    const result = await merged(book({ xp }), 'mine', book({ hp: times(4) }, { bat: 9, ...BASES }));
    const sheet = (await loadWorkbook(result.bytes)).worksheets[0];
    expect([sheet.getCell('C4').value, sheet.getCell('E4').value, frozenIn(result)]).toEqual([
      { formula: 'B4*4', result: 20 },
      { formula: 'C4*2', result: 40 },
      [],
    ]);
  });

  test.each([
    ['cannot be calculated', (row) => ({ formula: `STUDIO_CURVE(A${row})`, result: 1 })],
    ['reads what the file lacks', (row) => ({ formula: `B${row}*Rates!A1`, result: 0 })],
  ])('is named before and after if it %s', async (_, odd) => {
    const theirs = await loadWorkbook(await book({ xp: odd }));
    theirs.addWorksheet('Rates');
    const bytes = Buffer.from(await theirs.xlsx.writeBuffer());
    expect((await merged(bytes)).conflicts).toMatchObject([{ frozen: { mine: 'Units!E2:E5', theirs: '' } }]);
    expect(frozenIn(await merged(bytes, 'mine'))).toEqual(['Units!E2:E5']);
  });

  test('is named before and after a merge of variants', async () => {
    const { api, space } = await unitsProject({ 'G.xlsx': await book() });
    const take = async (folder, bytes) =>
      api.importFiles({ paths: [space.write(`${folder}/G.xlsx`, await bytes)], overwrite: true });
    await api.addVariant({ name: 'side' });
    await take('theirs', book({ xp }));
    await api.switchVariant({ name: 'main' });
    await take('mine', book({ hp: times(4) }));
    const merge = (more) => api.merge({ theirs: { version: 'side' }, ...more });
    expect((await merge()).conflicts.map(({ frozen }) => frozen)).toEqual([{ mine: 'Units!E2:E5' }]);
    expect(frozenIn(await merge({ prefer: 'mine' }))).toEqual(['Units!E2:E5']);
  });

  test('is named before and after a pull that keeps a column which the file has deleted', async () => {
    const { api, space } = await unitsProject({ 'G.xlsx': await book({ xp }) });
    await api.assign({ assignments: ['Units[rat].xp=1'], overwriteFormulas: true });
    space.write('G.xlsx', await book());
    const cells = 'Units[orc].xp, Units[elf].xp, Units[imp].xp';
    expect((await api.pullFiles({})).conflicts).toMatchObject([{ frozen: { mine: cells } }]);
    expect(frozenIn(await api.pullFiles({ prefer: 'mine' }))).toEqual([cells]);
  });
});
