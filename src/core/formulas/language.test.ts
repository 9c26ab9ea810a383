import { describe, expect, test } from 'vitest';
import { refusalOf } from '../../../tests/support/memory';
import { assigned, idsOf, projectOf, textsOf, withColumn } from '../../../tests/support/sheets';
import { withParentheses } from '../syntax/parse';
import { complete } from './complete';
import { FUNCTION_NAMES } from './functions';
import { traceCell } from './trace';
import { tryFormula } from './try';

const plain = projectOf({
  Units: `n_Id,s_Kind,n_HP,f_공격력,n_Item,n_Drops,hit rate [%],and
    1,orc,10,1.5,7,1|2|3,50,x
    2,elf,TBD(민수),2,0,4,60,y
    3,orc,,4,9,TBD|5,70,z
    4,orc,30,0,8,,80,w`,
  Items: 'n_Id,n_Price,s_Kind\n7,100,orc\n8,250,orc',
  Grid: 'n_X,n_Y,n_Z\n1,1,11\n1,2,12',
  Constants: 'name,f_Value\ncrit,1.5\n골드 배율,3\nopen,TBD',
});
const project = [
  ['Units.n_Item', { references: 'Items' }],
  ['Units.n_Drops', { type: 'list' }],
].reduce((snapshot, [place, edit]) => withColumn(snapshot, place, edit), plain);

const resultsOf = (formula, table?, snapshot = project) =>
  tryFormula(snapshot, { table, formula, rows: 9 })
    .map(({ text }) => text)
    .join(' ');

const VALUES = String.raw`
  1 + 2 * 3 ^ 2 → 19
  =(1 + 2) × 3 ÷ 2 − 1 → 3.5
  10 - 4 - 3 → 3
  -2 ^ 2 → -4
  2 ^ 3 ^ 2 → 512
  2 ^ -1 * 4 → 2
  200 * 15% + .5 → 30.5
  1 + 2 & 3 → 33
  0.1 + 0.2 = 0.3 → true
  0.3 - 0.1 - 0.2 → 0
  low(3) + high(4) → 7
  1:30 + 250ms + 1분 30초 → 180.25
  1.2K + 3만 → 31200
  9007199254740993 + 1 → 9007199254740994
  9007199254740991 + 2 → 9007199254740993
  9007199254740993 - 9007199254740992 → 1
  -9007199254740993 * 3 → -27021597764222979
  9007199254740993 / 2 → 4503599627370496.5
  round(9007199254740993 * 1.1) → 9907919180215092
  floor(-9007199254740993 / 2) → -4503599627370497
  mod(9007199254740993, 10) → 3
  3 ^ 40 → 12157665459056928801
  max(9007199254740993, 9007199254740992) → 9007199254740993
  sum(9007199254740993, 2) → 9007199254740995
  9007199254740993 > 9007199254740992 → true
  9007199254740993 = 9007199254740992 → false
  1 / 10000000000000000 → 0.0000000000000001
  1e21 → 1000000000000000000000
  not 1 > 2 and 2 >= 2 → true
  true or false and false → true
  (1 < 2) = true → true
  "." = "." AND 1 != 2 → true
  "say ""hi""" → say "hi"
  "b" > "a" → true
  and(1, 0) & or(0, 1) → falsetrue
  if(0, "a", 1, "b", "c") → b
  IF(1, 5, 1 / 0) → 5
  iferror(1 / 0, 7) → 7
  round(2.5) & round(-2.5) → 3-3
  round(1.005, 2) → 1.01
  round(1250, -2) → 1300
  roundup(-1.21, 1) → -1.3
  rounddown(-1.29, 1) → -1.2
  mround(17, 5) → 15
  floor(-1.5) → -2
  floor(0.3, 0.1) → 0.3
  ceiling(11, 5) → 15
  significant(123456, 2) → 120000
  clamp(0.92, 0, 0.8) → 0.8
  abs(-3) → 3
  mod(-1, 3) → 2
  power(2, 10) → 1024
  sqrt(2.25) → 1.5
  round(exp(1), 5) → 2.71828
  round(ln(2), 5) → 0.69315
  floor(log(1000)) & log(8, 2) → 33
  len("몬스터") → 3
  left("몬스터", 2) & right("abc", 1) & right("abc", 0) → 몬스c
  contains("Boss_Melee", "Boss") → true
  min(3, 1, 2) & max(3, 1, 2) → 13
  1 / 0 → #DIV/0!
  sqrt(-1) → #NUM!
  product(1e200, 1e200) → #NUM!
  "a" + 1 → #VALUE!
  Items[9].n_Price → #N/A
  Items[3 + 4].n_Price → 100
  crit * [골드 배율] → 4.5
  sum(Items.n_Price) → 350
  average(Units.f_공격력) → 1.875
  median(Units.f_공격력) → 1.75
  product(Items.n_Id) → 56
  count(Units where Units.s_Kind = "orc") → 3
  count(Units where Units.f_공격력 > average(Units.f_공격력)) → 2
  first(Units.n_Id where Units.f_공격력 > 1.5) & last(Units.n_Id where Units.f_공격력 > 1.5) → 23
  first(Units.n_Id where Units.s_Kind = "imp") → #N/A
  sum(Units.n_HP where Units.s_Kind = "imp") → 0
  average(Units.n_HP where Units.s_Kind = "orc") → 20
  sum(Units.n_HP) → TBD(민수)
  count(Units where Units.n_HP > 5) → TBD(민수)
  count(Units where Units.n_HP = 10) → TBD(민수)
  open * 0 → TBD
  iferror(open, 0) → TBD
  open > 1 and false → false`;

/** One result for each row of Units, with _ for an empty one. */
const COLUMNS = String.raw`
  n_HP * f_공격력 → 15 TBD(민수) _ 0
  max(n_HP, 20) → 20 TBD(민수) _ 30
  if(n_HP > 10, "big", "small") → small TBD(민수) _ big
  ifblank(n_HP, 0) → 10 TBD(민수) 0 30
  isblank(n_HP) → false false true false
  istbd(n_HP) → false true false false
  [hit rate [%]]] + 1 & [and] → 51x 61y 71z 81w
  n_Item.n_Price → 100 _ #N/A 250
  Items[n_Item].n_Price → 100 #N/A #N/A 250
  sum(Items.n_Price where Items.s_Kind = s_Kind) → 350 0 350 350
  sum(Items.n_Price * n_Id where Items.n_Price > 100) → 250 500 750 1000
  count(Units where Units.f_공격력 > f_공격력) + 1 → 3 2 1 4
  sum(n_Drops) → 6 4 TBD _
  n_Drops[0] + 0 → 1 4 TBD _
  row() → 1 2 3 4
  prev(f_공격력) → _ 1.5 2 4
  prev(prev(n_Id, -1), -2) → -2 -1 1 2
  running(f_공격력) → 1.5 3.5 7.5 7.5
  running(n_HP) → 10 TBD(민수) TBD(민수) TBD(민수)
  running(n_HP, s_Kind) → 10 TBD(민수) 10 40`;

const cases = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' → '));

test.each(cases(VALUES))('%s is %s', (formula, wanted) => expect(resultsOf(formula)).toBe(wanted));

test.each(cases(COLUMNS))('%s gives %s', (formula, wanted) =>
  expect(resultsOf(formula, 'Units')).toBe(wanted.replaceAll('_', '')),
);

test.each([
  ['-x^2', '-(x^2)'],
  ['2^3^2', '2^(3^2)'],
  ['-(a + b) ^ 2 * 3', '-((a + b) ^ 2) * 3'],
  ['-2^3^(2)', '-(2^(3^(2)))'],
  ['2^-x^2', '2^-(x^2)'],
  ['a - x^2 + (-x)^2 + -(x^2) & "-x^2"', 'a - x^2 + (-x)^2 + -(x^2) & "-x^2"'],
  ['-x^', '-x^'],
])('%s is stored as %s', (typed, stored) => {
  expect([withParentheses(typed), withParentheses(stored)]).toEqual([stored, stored]);
});

test('every function has a case above', () => {
  expect(FUNCTION_NAMES.filter((name) => !(VALUES + COLUMNS).includes(`${name}(`))).toEqual([]);
});

test('decomposed Hangul names the same column', () => {
  expect(resultsOf('f_공격력 * 2'.normalize('NFD'), 'Units')).toBe('3 4 8 0');
});

test.each([
  ['n_HP + «n_Hp»', 'formulaUnknownName', 'n_HP'],
  ['«rond»(1)', 'formulaUnknownFunction', 'round'],
  ['Items[7].«n_Prise»', 'unknownColumn', 'n_Price'],
  ['1 + «»', 'formulaUnfinished'],
  ['1 «2»', 'formulaUnexpected'],
  ['1 «$» 2', 'formulaUnexpected'],
  ['2 * «(»1 + 2', 'formulaUnclosed'],
  ['s_Kind = «"orc»', 'formulaUnclosed'],
  ['1 <= n_HP «<=» 9', 'formulaChained'],
  ['n_HP / sum(«n_HP»)', 'formulaOneCell'],
  ['«clamp(1, 2)»', 'formulaTooFew'],
  ['abs(1, «2»)', 'formulaTooMany'],
  ['abs(1 where «true»)', 'formulaWhere'],
  ['«Items.n_Price» + 1', 'formulaWhichRow'],
  ['«Items[7]» + 1', 'formulaWhichColumn'],
  ['«Grid»[1, 2].n_Z', 'formulaKeyParts'],
  ['n_HP.«n_Price»', 'formulaNoReference'],
  ['«constructor»(1)', 'formulaUnknownFunction'],
])('%s is refused as %s', (marked, code, suggestion?) => {
  const [found] = refusalOf(() => resultsOf(marked.replace(/[«»]/g, ''), 'Units'));
  const stretch = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  expect(found).toMatchObject({ code, stretch, ...(suggestion && { suggestion }) });
});

describe('formula columns', () => {
  const levels = projectOf({
    Levels: ['n_Level', ...Array.from({ length: 150 }, (_, at) => at + 1)].join('\n'),
  });

  test('the level curve, its running total and the closed form agree', () => {
    let curve = withColumn(levels, 'Levels.Cost', { formula: '0.5*n_Level^3 + 4.5*n_Level^2' });
    curve = withColumn(curve, 'Levels.Total', { formula: 'running(Cost)' });
    curve = withColumn(curve, 'Levels.Chain', { formula: 'prev(Chain, 0) + Cost' });
    const closed = (L) => 0.5 * ((L * (L + 1)) / 2) ** 2 + 0.75 * L * (L + 1) * (2 * L + 1);
    const totals = textsOf(levels, 'Levels.n_Level').map((level) => String(closed(Number(level))));
    expect([textsOf(curve, 'Levels.Cost')[59], totals[59]]).toEqual(['124200', '2006595']);
    expect(textsOf(curve, 'Levels.Total')).toEqual(totals);
    expect(textsOf(curve, 'Levels.Chain')).toEqual(totals);
  });

  test('two columns may feed each other through the row above', () => {
    let bank = withColumn(levels, 'Levels.Balance', { formula: '0' });
    bank = withColumn(bank, 'Levels.Interest', { formula: 'prev(Balance, 0) * 10%' });
    bank = withColumn(bank, 'Levels.Balance', { formula: 'prev(Balance, 100) + Interest' });
    expect(textsOf(bank, 'Levels.Balance').slice(0, 4)).toEqual(['100', '110', '121', '133.1']);
  });

  test('a circle is named, across tables too', () => {
    const first = withColumn(project, 'Units.A', { formula: '1' });
    const second = withColumn(first, 'Items.B', { formula: 'sum(Units.A)' });
    const pathOf = (formula) => refusalOf(() => withColumn(second, 'Units.A', { formula }))[0].details.path;
    expect(pathOf('n_Item.B')).toBe('Units.A → Items.B → Units.A');
    expect(pathOf('A + 1')).toBe('Units.A → Units.A');
    expect(pathOf('running(A)')).toBe('Units.A → Units.A');
  });

  test('an edit reaches other tables, and a trace leads back to it', () => {
    const priced = withColumn(project, 'Units.Worth', { formula: 'n_Item.n_Price * crit' });
    const edited = assigned(priced, 'Items[7].n_Price=10', 'Constants[crit].f_Value=2');
    expect(textsOf(edited, 'Units.Worth')).toEqual(['20', '', '#N/A', '500']);
    const { result, inputs } = traceCell(edited, { ...idsOf(edited, 'Units.Worth'), row: 1 });
    expect([result, ...inputs.map(({ address, text }) => `${address}=${text}`)]).toEqual([
      '20',
      'Units[1].n_Item=7',
      'Items[7].n_Price=10',
      'Constants[crit].f_Value=2',
    ]);
  });
});

test.each([
  ['1 + n_H', 4, 'n_HP'],
  ['공겨', 0, 'f_공격력'],
  ['[hit', 0, '[hit rate [%]]]'],
  ['Items[7].n_P', 9, 'n_Price'],
  ['n_Item.', 7, 'n_Id'],
  ['2 * cr', 4, 'crit'],
  ['ROUND', 0, 'round('],
  ['s_Kind = "n_', 10, undefined],
])('typing %s offers from %i: %s', (typed, start, insert) => {
  const tables = project.all('tables');
  const found = complete(typed, { table: tables[0], tables, names: [{ name: 'crit', text: '1.5' }] });
  expect([found.start, found.completions[0]?.insert]).toEqual([start, insert]);
});
