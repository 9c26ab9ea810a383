import { describe, expect, test } from 'vitest';
import { openFile } from '../support/files';
import { refusalOf } from '../support/memory';
import { brokenRules } from '../support/sound-workbook';
import { loadWorkbook, partsOf } from '../support/workbooks';
import { bookOf, contentOf, readingOf, tablesIn, written } from './region-edits';

const csv = (lines, regions, changes) =>
  String(written(Buffer.from(lines.join('\n')), 'csv', readingOf('csv', regions), changes).bytes).split('\n');
const codeOf = (work) => refusalOf(work)[0].code;

describe('a table among others', () => {
  const WIDE_UNDER_TWO = [
    'id,hp,,wave,n',
    'a,1,,w1,5',
    'b,2,,w2,6',
    ',,,w3,7',
    ',,,,',
    'k,p,q,r,s',
    'x,1,2,3,"4"',
  ];
  const THREE = { A: 'A1:B3', B: 'D1:E4', W: 'A6:E7' };

  test('grows without moving the one beside it, and pushes the one below in one piece', () => {
    expect(csv(WIDE_UNDER_TWO, THREE, { A: { rows: [['c', '3'], 0, 1, ['d', '4']] } })).toEqual([
      'id,hp,,wave,n',
      'c,3,,w1,5',
      'a,1,,w2,6',
      'b,2,,w3,7',
      'd,4,,,',
      ',,,,',
      ',,,,',
      'k,p,q,r,s',
      'x,1,2,3,"4"',
    ]);
  });

  test('widens without cutting the one below', () => {
    expect(csv(WIDE_UNDER_TWO, THREE, { A: { columns: [0, 'mp', 1] }, B: { rows: [2, 0] } })).toEqual([
      'id,mp,hp,,wave,n',
      'a,,1,,w3,7',
      'b,,2,,w1,5',
      ',,,,,',
      'k,p,q,r,s,',
      'x,1,2,3,"4",',
    ]);
  });

  test('takes its remarks along, and keeps that of a deleted record', () => {
    const lines = ['Units', 'id,hp', 'a,1,,weak', 'b,2', 'c,3,,strong', 'Total,6'];
    expect(csv(lines, { A: 'A2:B5' }, { A: { rows: [2, 1] } })).toEqual([
      'Units',
      'id,hp',
      'c,3,,strong',
      'b,2',
      'Total,6',
      ',,,weak',
    ]);
  });

  test("keeps its total's label when that column is deleted, or refuses", () => {
    const lines = (total) => ['id,kind,hp', 'a,x,1', 'b,y,2', total];
    const withoutIds = (total) => csv(lines(total), { A: 'A1:C3' }, { A: { columns: [2, 1] } });
    expect(withoutIds('Total,,3')).toEqual(['hp,kind', '1,x', '2,y', '3,Total']);
    expect(codeOf(() => withoutIds('Total,2,3'))).toBe('labelHasNoCell');
  });

  test('does not take the totals of another', () => {
    const lines = [',,,gold,5', '', 'id,a,b,Total', 'hp,1,2,3'];
    const regions = { P: 'D1:E1 pairs', A: 'A3:C4 columns' };
    expect(csv(lines, regions, { P: { rows: [0, ['lives', '3']] } }).slice(-2)).toEqual(lines.slice(-2));
  });

  test('keeps a blank new row', () => {
    const file = openFile('a.csv', WIDE_UNDER_TWO.join('\n'), readingOf('csv', THREE)).addRow([], 0);
    const again = openFile('a.csv', file.bytes(), readingOf('csv', { ...THREE, A: 'A1:B4', W: 'A7:E8' }));
    expect(again.rows()).toEqual(file.rows());
  });
});

describe('in a workbook', () => {
  const BESIDE = [
    ['id', 'hp', null, 'wave', 'n'],
    ['a', 1, null, 'w1', 5],
    ['b', 2, null, 'w2', 6],
    ['c', 3, null, 'w3', 7],
  ];
  const TWO = readingOf('xlsx', { A: 'A1:B4', B: 'D1:E4' });

  test('notes, validations, merges and Excel tables go with their own table', async () => {
    const before = await bookOf({ S: [...BESIDE, [], ['More']] }, (sheet) => {
      sheet.addTable({
        name: 'U',
        ref: 'A1',
        columns: [{ name: 'id' }, { name: 'hp' }],
        rows: BESIDE.slice(1).map((row) => row.slice(0, 2)),
      });
      for (const cell of ['B2', 'E2']) sheet.getCell(cell).note = cell;
      for (const range of ['B2:B4', 'E2:E4'])
        sheet.dataValidations.add(range, { type: 'custom', formulae: [`${range.slice(0, 2)}>0`] });
      sheet.mergeCells('A6:E6');
    });
    const { bytes } = written(before, 'xlsx', TWO, { A: { rows: [['z', '9'], 0, 1, 2] } });
    const [sheet] = (await loadWorkbook(bytes)).worksheets;
    const parts = partsOf(bytes);
    expect([sheet.getCell('B3').note, sheet.getCell('E2').note, sheet.model.merges]).toEqual([
      'B2',
      'E2',
      ['A7:E7'],
    ]);
    expect(parts['xl/worksheets/sheet1.xml'].match(/sqref="[^"]+"><formula1>\w+/g)).toEqual([
      'sqref="B2:B5"><formula1>B2',
      'sqref="E2:E4"><formula1>E2',
    ]);
    expect([/ ref="(.*?)"/.exec(parts['xl/tables/table1.xml'])[1], brokenRules(bytes)]).toEqual([
      'A1:B5',
      brokenRules(before),
    ]);
  });

  test("a new record in a column has its neighbour's look, width and formulas", async () => {
    const rows = [
      ['name', 'imp', 'orc'],
      ['hp', 1, 2],
      ['twice', '=B2*2', '=C2*2'],
    ];
    const before = await bookOf({ S: rows }, (sheet) => {
      sheet.getColumn(3).width = 21;
      sheet.getCell('C2').numFmt = '0.00';
    });
    const { bytes } = written(before, 'xlsx', readingOf('xlsx', { A: 'A1:C3 columns' }), {
      A: { rows: [0, 1, ['elf', '3']] },
    });
    const [sheet] = (await loadWorkbook(bytes)).worksheets;
    expect([
      sheet.getColumn(4).width,
      sheet.getCell('D2').numFmt,
      sheet.getColumn(4).values.slice(1),
    ]).toEqual([21, '0.00', ['elf', 3, { formula: 'D2*2' }]]);
  });

  test.each([
    [{ names: { 'Base hp': 'Base life' } }, ['id', 'Base life', 'Base mp']],
    [{ columns: [0, 1, 'Base def', 2, 'cost'] }, ['id', 'Base hp', 'Base def', 'Base mp', 'cost']],
  ])('a merged header of two rows survives beside a neighbour: %j', async (change, names) => {
    const rows = [
      ['id', 'Base', null, null, 'wave', 'n'],
      [null, 'hp', 'mp', null, 'w1', 5],
      ['a', 1, 2],
      ['b', 3, 4],
    ];
    const before = await bookOf({ S: rows }, (sheet) =>
      ['A1:A2', 'B1:C1'].forEach((range) => sheet.mergeCells(range)),
    );
    const reading = (regions) => ({
      ...readingOf('xlsx', regions),
      parts: [{ part: 'A', headerRow: 1, dataRow: 3 }],
    });
    const { bytes } = written(before, 'xlsx', reading({ A: 'A1:C4', B: 'E1:F2' }), { A: change });
    const { A, B } = tablesIn(
      bytes,
      'xlsx',
      reading(names.length > 3 ? { A: 'A1:E4', B: 'G1:H2' } : { A: 'A1:C4', B: 'E1:F2' }),
    );
    expect([A.columns.map(({ name }) => name), A.rows.length, B.rows]).toEqual([names, 2, [['w1', '5']]]);
  });

  test('a merge or a range that an edit would cut apart is refused', async () => {
    const merged = await bookOf({ S: BESIDE }, (sheet) => sheet.mergeCells('B3:C3'));
    const across = await bookOf({ S: BESIDE, F: [['=SUM(S!B2:E2)']] });
    const sort = (bytes) => refusalOf(() => written(bytes, 'xlsx', TWO, { A: { rows: [1, 2, 0] } }))[0];
    expect([sort(merged), sort(across)]).toMatchObject([
      { code: 'mergeWouldTear', place: expect.stringContaining('S!B3:C3') },
      { code: 'rangeWouldTear', place: expect.stringContaining('F!A1') },
    ]);
  });

  test('a loose cell is written where a growing table has pushed it', async () => {
    const before = await bookOf({ S: [...BESIDE, [], ['gold', 100]], F: [['=S!B6']] });
    const reading = readingOf('xlsx', { A: 'A1:B4', B: 'D1:E4', L: 'A6:B6 cells' });
    const { bytes } = written(before, 'xlsx', reading, {
      L: { cells: [[0, 2, '250']] },
      A: { rows: [0, 1, 2, ['d']] },
    });
    const { S, values } = contentOf(bytes);
    expect([S[6], values]).toEqual([['gold', '250'], { 'F!A1': 250 }]);
  });
});

describe('what a region cannot show is refused', () => {
  const PAIRS = 'gold,100\nlives,3\n';

  test.each([
    ['pairs', (file) => file.addColumn('note', 'text'), 'pairsHaveNoHeader'],
    ['pairs', (file) => file.deleteColumn('value'), 'pairsHaveNoHeader'],
    ['cells', (file) => file.addColumn('note', 'text'), 'regionIsFixed'],
    ['cells', (file) => file.addRow(['B9']), 'regionIsFixed'],
    ['cells', (file) => file.deleteRow(0), 'regionIsFixed'],
    ['cells', (file) => file.setAt(0, 1, 'silver'), 'regionIsFixed'],
  ])('at the edit, in %s: %s', (layout, edit, code) => {
    const file = openFile('a.csv', PAIRS, readingOf('csv', { A: `A1:B2 ${layout}` }));
    expect(codeOf(() => edit(file))).toBe(code);
    expect(file.setAt(1, file.names().length - 1, '4').text()).toBe('gold,100\nlives,4\n');
  });

  test.each([
    ['pairs', { names: { value: 'amount' } }, 'pairsHaveNoHeader'],
    ['cells', { rows: [1, 0] }, 'regionIsFixed'],
  ])('and at the write, in %s: %j', (layout, change, code) => {
    expect(codeOf(() => csv([PAIRS], { A: `A1:B2 ${layout}` }, { A: change }))).toBe(code);
  });
});
