import { describe, expect, test } from 'vitest';
import { refusalOf } from '../support/memory';
import { partsOf, withParts } from '../support/workbooks';
import { bookOf, contentOf, readingOf, written } from './region-edits';

const NEW = ['n', '5'];

/** A table whose third column has these cells, and whose second has 10, 20, 30 and 40. */
async function third(cells, change, below = []) {
  const rows = cells.map((cell, at) => [`r${at}`, 10 * (at + 1), cell]);
  const before = await bookOf({
    S: [['id', 'k', 'p'], ...rows, ...below],
    F: [[7], [1], [2], [3], [4], [5]],
  });
  const { bytes } = written(before, 'xlsx', readingOf('xlsx', { A: `A1:C${cells.length + 1}` }), {
    A: change,
  });
  return contentOf(bytes)
    .S.slice(1)
    .map((row) => row[2] ?? '')
    .join(' ');
}

describe('a new row', () => {
  const MIXED = ['=B2*F!$A$1', '=B3+F!A3', 9, '=B5/SUM(B$2:B$5)'];
  test.each([
    [[NEW, 0, 1, 2, 3], '=B2*F!$A$1 =B3*F!$A$1 =B4+F!A3 9 =B6/SUM(B$2:B$6)'],
    [[0, 1, NEW, 2, 3], '=B2*F!$A$1 =B3+F!A3 =B4+F!A4 9 =B6/SUM(B$2:B$6)'],
    [[0, 1, 2, NEW, 3, NEW], '=B2*F!$A$1 =B3+F!A3 9  =B6/SUM(B$2:B$7) =B7/SUM(B$2:B$7)'],
    [[1, 2, 3, { copy: 0 }], '=B2+F!A3 9 =B4/SUM(B$2:B$5) =B5*F!$A$1'],
    [[0, [...NEW, '8']], '=B2*F!$A$1 8'],
  ])('takes the formula of its original or its neighbour: %j', async (rows, formulas) => {
    expect(await third(MIXED, { rows })).toBe(formulas);
  });

  test('keeps reading a cell that all rows read without `$`', async () => {
    expect(await third(['=B2*F!A1', '=B3*F!A1'], { rows: [0, 1, NEW] })).toBe('=B2*F!A1 =B3*F!A1 =B4*F!A1');
  });

  test("takes an Excel table's column formula, and has no saved result", async () => {
    const columns = ['id', 'k', 'p'].map((name) => ({ name }));
    const plain = await bookOf({ S: [] }, (sheet) =>
      sheet.addTable({ name: 'U', ref: 'A1', columns, rows: [['a', 1, 99]] }),
    );
    const before = withParts(plain, {
      'xl/tables/table1.xml': (xml) =>
        xml.replace(
          /(name="p"[^>]*)\/>/,
          '$1><calculatedColumnFormula>U[[#This Row],[k]]+B2</calculatedColumnFormula></tableColumn>',
        ),
    });
    const { bytes } = written(before, 'xlsx', readingOf('xlsx', { A: 'A1:C2' }), {
      A: { rows: [0, NEW], names: { k: 'm' } },
    });
    expect(partsOf(bytes)['xl/worksheets/sheet1.xml']).toContain(
      '<c r="C3"><f>U[[#This Row],[m]]+B3</f></c>',
    );
  });

  test('joins the total, and the subtotal of its section', async () => {
    const rows = [['id', 'k'], ['a', 1], ['b', 2], [], ['c', 3], ['d', 4], ['Total', '=SUM(B2:B6)']];
    const before = await bookOf({ S: rows, F: [['=SUM(S!B2:B3)', '=SUM(S!B5:B6)', '=SUM(S!B3:B5)']] });
    const { bytes } = written(before, 'xlsx', readingOf('xlsx', { A: 'A1:B6' }), {
      A: { rows: [NEW, 0, 1, NEW, 2, 3, NEW] },
    });
    expect(contentOf(bytes).values).toEqual({ 'S!B10': 25, 'F!A1': 13, 'F!B1': 12, 'F!C1': 10 });
  });
});

test('a value that is typed over a formula replaces it, even if it equals the result', async () => {
  expect(await third(['=B2/10', '=B3/20'], { cells: [[0, 2, '1']] })).toBe('1 =B3/20');
});

describe('a chain', () => {
  const SUMS = ['=B2', '=C2+B3', '=C3+B4', '=C4+B5'];
  const RANGES = [2, 3, 4, 5].map((row) => `=SUM(B$2:B${row})`);
  const SERIES = [100, '=C2*2', '=C3*2', '=C4*2'];
  const ORDERS = [
    [[0, 1, 3]],
    [[1, 2, 3]],
    [[0, NEW, 1, 2]],
    [[NEW, 0, 1, 2]],
    [[3, 2, 1, 0]],
    [[2, { copy: 0 }, 0]],
  ];

  test.each(ORDERS)('that adds up its rows runs down the sheet: %j', async (rows) => {
    for (const cells of [SUMS, RANGES])
      expect(await third(cells, { rows })).toBe(cells.slice(0, rows.length).join(' '));
  });

  test.each([
    [[0, 1, 3], '100 =C2*2 =C3*2'],
    [[0, NEW, 1, 2], '100 =C2*2 =C3*2 =C4*2'],
    // The test's formulas are all saved with the result 1.
    [[1, 2, 3], '1 =C2*2 =C3*2'],
    [[3, 2, 1, 0], '=C3*2 =C4*2 =C5*2 100'],
    [[3, 1, 0], '=C3*2 =C4*2 100'],
  ])('that is a series keeps its order: %j', async (rows, formulas) => {
    expect(await third(SERIES, { rows })).toBe(formulas);
  });

  test('keeps the step that each row has, and its start', async () => {
    const cells = ['=F!A1', '=C2*2', '=C3*2', '=C4*3', '=C5*4', '=C6*4'];
    expect(await third(cells, { rows: [1, 2, 4, 5] })).toBe('=F!A1 =C2*2 =C3*4 =C4*4');
  });

  test('is not seen where every row reads the same one', async () => {
    expect(await third([5, '=C2*B3', '=C2*B4', '=C2*B5'], { rows: [0, 2, 3, NEW] })).toBe(
      '5 =C2*B3 =C2*B4 =C2*B5',
    );
  });
});

describe('a look-up', () => {
  const ITEMS = [
    ['id', 'cost', 'weight', 'rank'],
    ['axe', 100, 1, 7],
    ['bow', 200, 2, 8],
  ];
  async function after(formula, change) {
    const before = await bookOf({ S: ITEMS, F: [[`=${formula}`, 2]] }, (sheet, book) => {
      book.definedNames.add('S!$A$2:$C$3', 'Stock');
      sheet.addTable({
        name: 'U',
        ref: 'A1',
        columns: ITEMS[0].map((name) => ({ name })),
        rows: ITEMS.slice(1),
      });
    });
    return () => contentOf(written(before, 'xlsx', readingOf('xlsx', { A: 'A1:D3' }), { A: change }).bytes);
  }

  test.each([
    'VLOOKUP("axe",S!A2:C3,2,FALSE)',
    'IF("(,"="",0,VLOOKUP("axe",S!$A:$D,2,0))',
    'VLOOKUP(VLOOKUP("axe",Stock,1,0),Stock,2,0)',
    'VLOOKUP("axe",U,2,0)',
    'VLOOKUP("axe",U[[id]:[weight]],2,0)',
    'VLOOKUP("axe",S!A2:D3,MATCH("cost",S!A1:D1,0),0)',
    'HLOOKUP("cost",S!A1:D3,2,0)',
    'INDEX(S!A2:D3,MATCH("axe",S!A2:A3,0),2)',
    'SUM(INDEX(S!A2:D3,,2))-200',
    'INDEX(S!A2:D2,2)',
  ])('%s finds the same cell', async (formula) => {
    for (const change of [{ columns: [0, 2, 1, 3] }, { columns: [0, 'new', 1, 2], rows: [1, 0] }])
      expect((await after(formula, change))().values).toEqual({ 'F!A1': 100 });
  });

  test('reaches a column that has left its range', async () => {
    const { F } = (await after('VLOOKUP("axe",S!$A$2:$B$3,2,0)', { columns: [0, 2, 3, 1] }))();
    expect(F[0][0]).toBe('=VLOOKUP("axe",S!$A$2:$D$3,4,0)');
  });

  test.each([
    ['VLOOKUP("axe",S!A2:C3,2,0)', [1, 0, 2, 3]],
    ['VLOOKUP("axe",S!A2:C3,2,0)', [0, 2, 3]],
    ['VLOOKUP("axe",S!A2:C3,B1,0)', [0, 2, 1, 3]],
    ['VLOOKUP("axe",Stock,2,0)', [0, 2, 3, 1]],
  ])('%s refuses the columns %j', async (formula, columns) => {
    expect(refusalOf(await after(formula, { columns }))).toMatchObject([
      { code: 'lookUpWouldBreak', place: expect.stringContaining('F!A1') },
    ]);
  });
});
