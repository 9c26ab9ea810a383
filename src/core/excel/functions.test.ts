import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { at, cellsOf, gridOf } from '../../../tests/support/excel-cells';
import { BRANCHES } from './branches';
import { Calculation, type CellResult, STALE } from './calculation';
import type { ExcelValue } from './cells';
import { FUNCTIONS } from './functions';

const read = (path: string) => fs.readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

const GRID = gridOf([
  [10, 'axe', 3, true, 'Fire', { error: '#N/A' }],
  [20, 'Bow', '3', null, 'Ice', { error: '#DIV/0!' }],
  [30, '1~5', 4, 'x', 'fire'],
  [40, 'bow', 8, false, 'Ice'],
]);

const resultOf = (formula: string, address = 'Z9') =>
  new Calculation(cellsOf({ ...GRID, [address]: `=${formula}` })).valueAt(at(address));

const isClose = (a: CellResult, b: CellResult, within: number) =>
  typeof a === 'number' && typeof b === 'number'
    ? Math.abs(a - b) <= within
    : JSON.stringify(a) === JSON.stringify(b);

/** Each line is a formula, an arrow, and its result as JSON, an error, or the word "stale". */
function expectResults(lines: string, address?: string) {
  for (const line of lines.trim().split('\n')) {
    const [formula = '', shown = ''] = line.trim().split(' → ');
    const expected: CellResult =
      shown === 'stale' ? STALE : shown.startsWith('#') ? { error: shown } : JSON.parse(shown);
    const result = resultOf(formula, address);
    expect
      .soft(isClose(result, expected, Math.abs(Number(shown)) * 1e-9) ? expected : result, formula)
      .toEqual(expected);
  }
}

test('random formulas give what LibreOffice gave', () => {
  const { grid, results } = JSON.parse(read('tests/fixtures/excel-results.json')) as {
    grid: ExcelValue[][];
    results: [string, ExcelValue][];
  };
  const formulas = Object.fromEntries(results.map(([text], index) => [`Z${index + 1}`, `=${text}`]));
  const calculation = new Calculation(cellsOf({ ...gridOf(grid), ...formulas }));
  const wrong = results
    .map(([text, expected], index) => ({ text, expected, result: calculation.valueAt(at(`Z${index + 1}`)) }))
    .filter(
      ({ expected, result }) => !isClose(result, expected, Math.max(Math.abs(Number(expected)), 1) * 1e-12),
    );
  expect(results).toHaveLength(4000);
  expect(wrong).toEqual([]);
});

describe('where LibreOffice differs, the result is the one that Excel documents', () => {
  test.each(
    Object.entries({
      'truths in ranges': `SUM(C1:D4) → 15
        COUNT(D1:D4) → 0
        COUNTIF(D1:D4,1) → 0
        SUM(TRUE,"2") → 3`,
      'truths as text': 'D1&D4 → "TRUEFALSE"',
      'truths as numbers': 'ISNUMBER(D1) → false',
      'truths in comparisons': `TRUE=1 → false
        FALSE>"z" → true
        "1">99 → true`,
      'text as a truth': `IF("true",1,2) → 1
        IF("1",1,2) → #VALUE!`,
      'the words TRUE and FALSE as numbers': '"TRUE"+1 → #VALUE!',
      'several errors': `F1+F2 → #N/A
        SUM(F1:F2) → #N/A
        "x"*F2 → #VALUE!`,
      'illegal arguments': `SQRT(-1) → #NUM!
        LN(0) → #NUM!
        0^0 → #NUM!
        0^-1 → #DIV/0!`,
      '15 digits': `TEXT(MOD(2.675,2),"0.00") → "0.68"
        0.1+0.2=0.3 → true
        1/3&"" → "0.333333333333333"
        10^21&"" → "1E+21"
        0.5-0.4-0.1 → 0
        1*(0.5-0.4-0.1) → -2.77555756156289e-17`,
    }),
  )('%s', (_kind, lines) => expectResults(lines));
});

test('operators and rounding', () =>
  expectResults(`
    -C1^2 → 9
    2^3^2 → 64
    "1,200"+"50%" → 1200.5
    "1/2"+0 → stale
    ROUND(-4.5,0) → -5
    ROUND(2.675,2) → 2.68
    ROUND(1.005,2) → 1.01
    ROUND(1250,-2) → 1300
    ROUNDUP(0.1*3,1) → 0.3
    ROUNDDOWN(4.35*100,0) → 435
    INT(-8.9) → -9
    MOD(-3,2) → 1
    CEILING(-2.5,2) → -2
    FLOOR.MATH(-5.5,2,1) → -4
    MROUND(1.3,0.2) → 1.4
    COMBIN(52,5) → 2598960
    FACT(171) → #NUM!
    LCM(4,6,"10") → 60
    SUM({1,-2;3,4}*2) → 12
    SUM((A1:A2,A4),A1:C1 C1:C4) → 73
    Main!#REF!+1 → #REF!
    _xlfn.LET(_xlpm.x,A1+1,_xlpm.y,_xlpm.x*2,_xlpm.x+_xlpm.y) → 33
    _xlfn.IFS(A1>10,1,A1>5,2) → 2
    _xlfn.SWITCH(B1,"bow",1,"AXE",2,3) → 2`));

test('look-ups', () =>
  expectResults(`
    VLOOKUP(25,A:C,2) → "Bow"
    VLOOKUP(5,A1:C4,2) → #N/A
    VLOOKUP("BOW",B1:C4,2,) → "3"
    VLOOKUP("?x*",B1:C4,2,FALSE) → 3
    VLOOKUP("1~5",B1:C4,2,0) → #N/A
    VLOOKUP("1~~5",B1:C4,2,0) → 4
    VLOOKUP(10,A1:C4,4,0) → #REF!
    VLOOKUP(8,IF({1,0},C1:C4,A1:A4),2,0) → 40
    HLOOKUP("axe",A1:C4,2,0) → "Bow"
    LOOKUP(2,1/(B1:B4="bow"),A1:A4) → 40
    MATCH(1E+99,C:C) → 4
    MATCH(25,{40,30,20},-1) → 2
    MATCH(2,{1,2,2,2,3}) → 4
    SUM(A2:INDEX(A1:A4,3)) → 50
    SUM(INDEX(A1:C4,0,3)) → 15
    _xlfn.XLOOKUP("bow",B1:B4,A1:A4,,0,-1) → 40
    _xlfn.XLOOKUP(25,A1:A4,C1:C4,,1,2) → 4
    _xlfn.XLOOKUP(25,A1:A4,C1:C4,"none") → "none"
    _xlfn.XMATCH(5,C1:C4,-1) → 3
    SUM(OFFSET(A1,1,0,2)) → 50
    OFFSET(A1,-1,0) → #REF!
    INDIRECT("'Main'!a"&2) → 20
    INDIRECT("R[-6]C1",FALSE) → 30
    INDIRECT("Gone!A1") → #REF!
    INDIRECT(ADDRESS(4,3)) → 8`));

test('criteria', () =>
  expectResults(`
    COUNTIF(C1:C4,3) → 2
    COUNTIF(C1:C4,">=3") → 3
    COUNTIF(B:B,"<>bow") → 1048574
    COUNTIF(A1:A4,">1/2/2024") → stale
    COUNTBLANK(D1:D4) → 1
    SUMIF(E1:E4,"f*",A1) → 40
    SUMIFS(A:A,E:E,"ice",C:C,">5") → 40
    SUMIFS(A1:A4,E1:E3,"ice") → #VALUE!
    _xlfn.MAXIFS(A1:A4,E1:E4,"fire") → 30
    AVERAGEIF(E1:E4,"none",A1:A4) → #DIV/0!
    SUM(COUNTIF(E1:E4,{"fire","ice"})) → 4
    SUM(COUNTIF(A1:A4,">"&{0,5,10,15,20,25,30,35,40,30})) → 21`));

test('a range is one cell in an ordinary formula, and all of them in an array', () => {
  expectResults(
    `A1:A4*2 → 60
    SUM(A1:A4*2) → 60
    SUMPRODUCT(A1:A4*2) → 200
    SUMPRODUCT(--(A:A="")) → 1048572
    SUMPRODUCT(ROW(A1:A4)) → 10`,
    'Z3',
  );
  expectResults('A1:A4*2 → #VALUE!');
  expectResults(
    `SUM(IF(E1:E4="ice",A1:A4)) → 60
    INDEX(A1:A4,MATCH(1,(B1:B4="bow")*(A1:A4>20),0)) → 40
    SUM(MMULT({1,2},{3;4})) → 11
    _xlfn.TEXTJOIN("/",TRUE,_xlfn._xlws.SORT(_xlfn.UNIQUE(E1:E4),1,-1)) → "Ice/Fire"
    SUM(_xlfn._xlws.FILTER(A:A,E:E="fire")) → 40
    SUM(_xlfn.SEQUENCE(4,1,2,2)) → 20
    SUM(_xlfn.SEQUENCE(100000,100000)) → stale`,
    'Z9:Z9',
  );
});

test('statistics', () =>
  expectResults(`
    MEDIAN(A1:A4) → 25
    VARP(A1:A4) → 125
    _xlfn.STDEV.S(2,4,6) → 2
    GEOMEAN(2,8) → 4
    MODE(1,2,2,3,3) → 2
    RANK(30,A1:A4) → 2
    QUARTILE(A1:A4,1) → 17.5
    FORECAST(5,A1:A4,{1;2;3;4}) → 50
    INDEX(FREQUENCY(A1:A4,{15,35}),2) → 2
    _xlfn.AGGREGATE(14,6,A1:A4/(E1:E4="fire"),1) → 30
    BINOMDIST(1,3,0.5,TRUE) → 0.5
    _xlfn.HYPGEOM.DIST(1,2,2,4,FALSE) → 0.6666666666667
    _xlfn.NEGBINOM.DIST(2,1,0.5,FALSE) → 0.125
    POISSON(0,1,FALSE) → 0.36787944117144
    NORMSDIST(1) → 0.84134474606854
    NORMINV(0.975,0,1) → 1.95996398454005
    NORMINV(2,0,1) → #NUM!`));

test('text and dates', () =>
  expectResults(`
    TEXT(0.256,"0.0%") → "25.6%"
    TEXT(90/86400,"m:ss") → "1:30"
    TEXT(1234.5,"#,##0원") → "1,235원"
    FIXED(1234.567,1) → "1,234.6"
    SUBSTITUTE("a-b-c","-","+",2) → "a-b+c"
    SEARCH("b?w","Longbow") → 5
    PROPER("fire axe") → "Fire Axe"
    REPT("ab",20000) → #VALUE!
    DATE(2024,2,30) → 45352
    DATE(1900,2,29) → 60
    "2024-03-01"+1 → 45353
    WEEKDAY(45352) → 6
    EOMONTH(45322,1) → 45351
    DATEDIF(45292,45352,"m") → 2
    MINUTE(TIME(1,75,0)) → 15`));

test('SUBTOTAL leaves out other subtotals, and hidden rows where asked or filtered', () => {
  const cells = cellsOf({ ...GRID, A5: '=SUBTOTAL(9,A1:A4)', A6: '=SUBTOTAL(109,A1:A5)' });
  const totals = () => ['A5', 'A6'].map((address) => new Calculation(cells).valueAt(at(address)));
  cells.sheets[0]!.hiddenRows.add(1);
  expect(totals()).toEqual([100, 80]);
  cells.sheets[0]!.isFiltered = true;
  expect(totals()).toEqual([80, 80]);
});

test('the 1904 calendar has its own day numbers', () => {
  const cells = {
    ...cellsOf({ A1: '=DATE(1904,1,2)', A2: '=TEXT(A1,"yyyy-mm-dd")&YEAR(366)' }),
    from1904: true,
  };
  expect(['A1', 'A2'].map((address) => new Calculation(cells).valueAt(at(address)))).toEqual([
    1,
    '1904-01-021905',
  ]);
});

test('the manual lists just the functions that are calculated', () => {
  const section = read('docs/reference/excel-functions.md')
    .split('\n## ')
    .find((part) => part.startsWith('Functions'))!;
  const listed = [...section.matchAll(/`([A-Z\d.]+)`/g)].map(([, name]) => name);
  // A file spells the operators @ and # as these two.
  const { SINGLE, ANCHORARRAY, ...functions } = FUNCTIONS;
  expect(listed.sort()).toEqual([...Object.keys({ ...functions, ...BRANCHES }), 'LET', 'INDIRECT'].sort());
});
