import { describe, expect, test } from 'vitest';
import {
  addressOf,
  at,
  calculationOf,
  cellsOf,
  type Entry,
  gridOf,
} from '../../../tests/support/excel-cells';
import { areaName } from './addresses';
import { STALE } from './calculation';
import type { SheetCell } from './cells';

const open = (...args: Parameters<typeof cellsOf>) => calculationOf(cellsOf(...args));

describe('typing', () => {
  test('gives the cells that changed, and undoing gives back the saved results exactly', () => {
    const cells = cellsOf({
      A1: 1,
      B1: ['=A1/3', 0.3333333333],
      C1: ['=A1>0', true],
      'Other!A1': ['=Main!B1*3', 1],
    });
    const before = structuredClone(cells);
    const { type, values, distrusted } = calculationOf(cells);
    expect(distrusted()).toEqual([]);
    expect(type('A1', 6)).toBe('A1 B1 Other!A1');
    expect(values('B1 Other!A1')).toEqual([2, 6]);
    type('A1', undefined);
    expect(values('A1 B1 Other!A1')).toEqual([1, 0.3333333333, 1]);
    expect(cells).toEqual(before);
  });

  test('a value typed over a formula holds until it is taken back', () => {
    const { calculation, type, values } = open({ A1: 1, B1: '=A1+1', C1: '=SUM(B:B)' });
    type('B1', 10);
    expect(type('A1', 5)).toBe('A1');
    expect(calculation.formulaAt(at('B1'))?.text).toBe('A1+1');
    type('B1', undefined);
    type('B900', 1);
    expect(values('B1 C1')).toEqual([6, 7]);
  });

  test('INDIRECT and OFFSET follow what they point at now', () => {
    const { type, values } = open({
      A1: 1,
      B1: 10,
      B2: 20,
      C1: '=INDIRECT("B"&A1)',
      C2: '=SUM(OFFSET(B1,0,0,A1))',
    });
    expect(type('B2', 21)).toBe('B2');
    type('A1', 2);
    expect(type('B2', 22)).toBe('B2 C1 C2');
    expect(values('C1 C2')).toEqual([22, 32]);
  });

  test('an array fills its area, and a dynamic one is stale while it would not fit', () => {
    const { type, values } = open({
      A1: 2,
      'B1:B2': ['=_xlfn.SEQUENCE(A1)', 1, 2],
      C1: ['=SUM(_xlfn.ANCHORARRAY(B1))', 3],
      'D1:D3': '={1;2}*A1',
    });
    type('A1', 3);
    expect(values('B1 B2 C1 D1 D2 D3')).toEqual([STALE, STALE, STALE, 3, 6, { error: '#N/A' }]);
    type('A1', 2);
    expect(values('B2 C1')).toEqual([2, 3]);
  });
});

describe('references', () => {
  test('names may belong to a sheet, be relative, or use each other', () => {
    const names = [
      { name: '배율', text: 'Main!$A$1' },
      { name: '배율', sheet: 'Other', text: '7' },
      { name: 'Above', text: 'Main!A1048576' },
      { name: 'Twice', text: 'above*2' },
      { name: 'Loop', text: 'Loop+1' },
    ];
    const { type, values } = open(
      {
        A1: 1,
        A2: '=Twice',
        A3: '=Twice',
        B1: '=배율+Other!배율',
        B2: '=INDIRECT("배율")',
        B3: '=Nothing',
        B4: '=Loop',
        'Other!A1': '=배율',
      },
      names,
    );
    type('A1', 3);
    expect(values('A2 A3 B1 B2 B3 B4 Other!A1')).toEqual([6, 12, 10, 3, { error: '#NAME?' }, STALE, 7]);
  });

  test('a reference may run through sheets, or be in small letters', () => {
    const { type, values } = open({
      'One!A1': 1,
      'Two!A1': 2,
      'Six!A1': 6,
      A1: '=SUM(One:Six!A1)',
      B1: '=a1',
      B2: '=a1',
    });
    type('Two!A1', 3);
    expect(values('A1 B1 B2')).toEqual([10, 10, 10]);
  });

  test('a table has rows, columns, a header and totals', () => {
    const own = '=Arms[[#This Row],[hit rate]]*[@Damage]';
    const cells = cellsOf(
      gridOf([
        ['Damage', 'hit rate', 'Mean', '=SUM(Arms[[Damage]:[hit rate]])'],
        [10, 0.5, own, '=COUNTA(Arms[#Headers])&ROWS(Arms)&ROWS(Arms[#All])'],
        [20, 0.25, own, '=SUM(INDIRECT("Arms[Damage]"))'],
        [null, null, '=SUBTOTAL(109,Arms[Mean])', '=Arms[[#Totals],[Mean]]'],
      ]),
    );
    const area = { top: 0, left: 0, bottom: 3, right: 2 };
    cells.sheets[0]!.tables.push({
      name: 'Arms',
      area,
      columns: ['Damage', 'hit rate', 'Mean'],
      hasHeader: true,
      hasTotals: true,
    });
    const { type, values } = calculationOf(cells);
    type('A3', 40);
    expect(values('C2 C3 D1 D2 D3 D4')).toEqual([5, 10, 50.75, '324', 50, 15]);
  });
});

describe('trust', () => {
  test.each([
    ['=A1*2', 'B1 differs'],
    ['=MYSTERY(A1)', 'B1 function MYSTERY'],
    ['=A1+RAND()', 'B1 volatile RAND'],
    ['=A1+[1]Sheet1!A1', 'B1 otherWorkbook'],
    ['=A1+B1', 'B1 circular'],
  ])('%s keeps its saved result only while what it reads is as it was', (formula, listed) => {
    const { calculation, type, values, distrusted } = open({
      A1: 1,
      A2: 1,
      B1: [formula, 5],
      C1: ['=IFERROR(B1+A2,0)', 6],
    });
    expect(distrusted()).toEqual([listed]);
    type('A2', 2);
    expect(values('B1 C1')).toEqual([5, 7]);
    expect(type('A1', 2)).toBe('A1 B1 C1');
    expect(values('B1 C1')).toEqual([STALE, STALE]);
    expect(calculation.causeOf(at('C1'))).toEqual(calculation.distrusted()[0]);
    type('A1', 1);
    expect(values('B1 C1')).toEqual([5, 7]);
  });

  test.each(['=', '=1+*', '=MYSTERY(INDIRECT("A"&2))'])('any change makes %s stale', (formula) => {
    const { type, values } = open({ A1: 1, B1: [formula, 5] });
    type('Z9', 1);
    expect(values('B1')).toEqual([STALE]);
    type('Z9', null);
    expect(values('B1')).toEqual([5]);
  });

  test('an unknown function matters only once its branch is taken', () => {
    const { calculation, type, values, distrusted } = open({
      A1: 1,
      B1: ['=IF(A1<5,A1,IFERROR(MYSTERY(),0))', 1],
      B2: '=MYSTERY()',
    });
    expect(distrusted()).toEqual(['B2 function MYSTERY']);
    type('A1', 2);
    expect(values('B1 B2')).toEqual([2, STALE]);
    type('A1', 9);
    expect(calculation.causeOf(at('B1'))).toEqual({ cell: at('B1'), reason: 'function', name: 'MYSTERY' });
  });

  test('a stale cell spoils only the results that use it', () => {
    const { type, values } = open(
      gridOf([
        ['a', 1, '=VLOOKUP("a",A1:B2,2,0)', '=SUMIF(A:A,"a",B:B)', '=MATCH(1,B1:B2,0)'],
        ['b', ['=MYSTERY(A3)', 2], '=VLOOKUP("b",A1:B2,2,0)', '=COUNT(B:B)', '=MATCH(9,B1:B2,0)'],
      ]),
    );
    type('A3', 1);
    expect(values('C1 D1 E1 C2 D2 E2')).toEqual([1, 1, 1, STALE, STALE, STALE]);
  });

  test('a circle is stale as a whole, whether it was saved or an edit closes it', () => {
    const saved = { A1: 0, B1: ['=A1+B2', 0], B2: ['=B1+B3', 0], B3: ['=B2', 0] } as Record<string, Entry>;
    const { type, values, distrusted } = open({ ...saved, C1: ['=IF(A1,C2,1)', 1], C2: ['=C1', 1] });
    expect(distrusted()).toEqual(['B1 circular', 'B2 circular', 'B3 circular']);
    expect(type('A1', 1)).toBe('A1 B1 B2 B3 C1 C2');
    type('A1', undefined);
    expect(values('B1 B2 B3 C1 C2')).toEqual([0, 0, 0, 1, 1]);
  });

  // Each has B1 and B2 in a circle once A1 is 1.
  test.each<[string, Record<string, Entry>]>([
    [
      'a range that is only searched',
      { B1: ['=MATCH(5,C1:C2,0)', 1], C1: 5, C2: ['=B2', 1], B2: ['=IF(A1,B1,1)', 1] },
    ],
    ['an untrusted formula', { B1: ['=MYSTERY(B2)', 1], B2: ['=IF(A1,B1,1)', 1] }],
  ])('a circle through %s is stale wherever it is entered', (_, entries) => {
    const saved = { A1: 0, ...entries };
    const { calculation, type, values } = open(saved);
    const afresh = calculationOf(calculation.rearranged(cellsOf({ ...saved, A1: 1 }), (cell) => cell));
    type('A1', 1);
    expect([values('B1 B2'), afresh.values('B1 B2')]).toEqual([
      [STALE, STALE],
      [STALE, STALE],
    ]);
    type('A1', undefined);
    expect(values('B1 B2')).toEqual([1, 1]);
  });

  test('a circle that an edit adds to a saved one is stale, even if every result would be the same', () => {
    const saved: Record<string, Entry> = {
      B4: ['=SUM(B4:D4)', 3],
      D4: ['=COUNTIF(B1:B2,C6)', 0],
      C6: ['=INDIRECT("B"&C1)', { error: '#REF!' }],
    };
    const { calculation, type, values } = open(saved);
    const afresh = calculationOf(calculation.rearranged(cellsOf({ ...saved, C1: 4 }), (cell) => cell));
    type('C1', 4);
    for (const results of [values('B4 D4 C6'), afresh.values('B4 D4 C6')])
      expect(results).toEqual([STALE, STALE, STALE]);
  });

  test('a circle through a searched range is stale from the start if it has no saved results', () =>
    expect(open({ A1: '=MATCH(5,B1:B2,0)', B1: 5, B2: '=A1' }).values('A1 B2')).toEqual([STALE, STALE]));
});

describe('a rearranged workbook', () => {
  const saved = () =>
    open(
      gridOf([
        [1, ['=A1*2', 2], ['=MYSTERY(A1)', 10], ['=A1*3', 4]],
        [2, ['=A2*2', 4], ['=MYSTERY(A2)', 20], ['=A2*3', 7]],
      ]),
    );
  const row = (number: number, value: number): Entry[] => [
    value,
    [`=A${number}*2`, -1],
    `=MYSTERY(A${number})`,
    `=A${number}*3`,
  ];
  const from = (rows: (number | undefined)[]) => (cell: SheetCell) =>
    rows[cell.row] === undefined ? undefined : { ...cell, row: rows[cell.row]! };

  test('takes trust and untrusted results from where each cell was saved', () => {
    const { calculation, type } = saved();
    type('A2', 99);
    const next = calculationOf(
      calculation.rearranged(cellsOf(gridOf([row(1, 2), row(2, 2), row(3, 5)])), from([1, undefined, 0])),
    );
    expect(next.values('B1 C1 D1')).toEqual([4, 20, 7]);
    expect(next.values('B2 C2 D2')).toEqual([4, STALE, STALE]);
    expect(next.values('B3 C3 D3')).toEqual([10, STALE, STALE]);
    next.type('A3', 1);
    expect(next.values('B3 C3 D3')).toEqual([2, 10, 4]);
    expect(calculation.valueAt(at('B2'))).toBe(198);
    const again = calculationOf(next.calculation.rearranged(cellsOf(gridOf([row(1, 1)])), from([2])));
    expect(again.values('C1')).toEqual([10]);
  });

  test('keeps a result of unknown origin only if nothing changed', () => {
    const { calculation } = open({ A1: 1, B1: ['=', 5] });
    const after = (value: number) =>
      calculation.rearranged(cellsOf({ A1: value, B1: '=' }), (cell) => cell).valueAt(at('B1'));
    expect([after(1), after(2)]).toEqual([5, STALE]);
  });
});

test('a result rests on the cell that was found, and on the branch that was taken', () => {
  const { calculation } = open({
    ...gridOf([
      ['a', 1, 'b', 5],
      ['b', '=D1*2', 0, 6],
    ]),
    E1: '=IF(C2,D2,VLOOKUP(C1,A1:B2,2,0))+SUMIF(A1:A2,"a",B1:B2)',
    E2: '=SUM(OFFSET(D1,0,0,2))',
  });
  expect(calculation.inputsBehind(at('E1')).map(addressOf).sort()).toEqual(['B1', 'C1', 'C2', 'D1']);
  expect(calculation.readsOf(at('E2')).map(areaName)).toEqual(['D1:D2']);
});

describe('large workbooks', () => {
  const columns = (count: number, make: (row: number) => Entry[]) =>
    open(gridOf(Array.from({ length: count }, (_, index) => make(index + 1))));

  test('a chain of 100,000 rows is calculated from its far end', () => {
    const { type, values } = columns(100_000, (row) => [`=A${row + 1}+1`]);
    type('A100001', 5);
    expect(values('A1')).toEqual([100_005]);
  });

  test('each of 10,000 rows can search and add up all the others', () => {
    const { type, values } = columns(10_000, (row) => [
      row,
      `=VLOOKUP(${10_001 - row},A:A,1,0)+SUMIF(A:A,A${row})+SUM(A$1:A${row})+COUNTIF(A:A,">"&A${row})`,
    ]);
    type('A2', 9999);
    expect(values('B3')).toEqual([9998 + 3 + 10_003 + 9998]);
  });

  test('endless work is refused', () => {
    const names = Array.from({ length: 50 }, (_, index) => ({
      name: `n_${index}`,
      text: index ? `n_${index - 1}+n_${index - 1}` : '1',
    }));
    const nested = `=${'('.repeat(8000)}1${')'.repeat(8000)}`;
    const { values } = open(
      { A1: '=n_49', A2: nested, A3: `=SEARCH("${'*a'.repeat(50)}b",REPT("a",9000))` },
      names,
    );
    expect(values('A1 A2 A3')).toEqual([STALE, STALE, { error: '#VALUE!' }]);
  });
});
