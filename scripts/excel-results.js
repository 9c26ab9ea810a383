// Writes tests/fixtures/excel-results.json: random formulas over a small grid, with the results that LibreOffice gives.
// Run it with `node scripts/excel-results.js`. It needs `soffice` on the path.
//
// Where LibreOffice departs from Excel, it is given a longer formula that spells out Excel's rule. Each such kind of
// difference is named here, and src/core/excel/functions.test.ts checks it against the value that Excel documents.
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ExcelJS from 'exceljs';

const COUNT = 4000;

/** Column A rises, B has every kind of number, C is text, and D and E are mixed. */
const GRID = [
  [-4.5, 2.675, 'axe', null, 3],
  [-1, -2.5, 'Bow', '12', true],
  [0, 0.125, 'bow', true, 'axe'],
  [2, 1234.5678, 'fire axe', 7, { error: '#N/A' }],
  [2.5, 3, '검', 'x', null],
  [7, -0.35, ' a  b ', false, { error: '#DIV/0!' }],
  [100, 3, 'Zed', -2, '1.5'],
];

/**
 * Each is a result's kind, a formula, and what LibreOffice gets if that differs. An argument is a number (n), a small
 * one (i), text (t), a truth (b), a cell or value of any kind (v), a column (r), or a criterion (c). `$1` is the first,
 * and `$b1` says whether it is a truth. The longer forms are for illegal arguments, truths as numbers, and 15 digits.
 */
const RULES = `
n | {n}+{n}
n | {n}-{n}
n | {n}*{n}
n | {n}/{n}
n | -{n}
n | -{n}^2
n | {n}%
n | {n}^{i} | IF(1*$1=0,IF($2=0,#NUM!,IF($2<0,#DIV/0!,0)),$1^$2)
n | ROUND({n},{i})
n | ROUNDUP({n},{i})
n | ROUNDDOWN({n},{i})
n | TRUNC({n})
n | INT({n})
n | ABS({n})
n | SIGN({n})
n | EVEN({n})
n | ODD({n})
n | MOD({n},{i})
n | CEILING({n},0.5)
n | FLOOR({n},2)
n | SQRT({n}) | IF(1*$1<0,#NUM!,SQRT($1))
n | LN({n}) | IF(1*$1<=0,#NUM!,LN($1))
n | SUM({r})
n | SUM({r},1*{n})
n | AVERAGE({r})
n | MIN({r},1*{n})
n | MAX({r})
n | PRODUCT({r})
n | COUNT({r})
n | COUNTA({r})
n | COUNTBLANK({r})
n | MEDIAN(A1:B7,1*{n})
n | STDEV(B1:B7,1*{n})
n | LARGE(A1:B7,4+{i})
n | PERCENTILE(A1:B7,0.3+{i}/10)
n | SUMPRODUCT((A1:A7>{n})*B1:B7) | IF(ISNUMBER($1)+ISBLANK($1)>$b1,SUMPRODUCT((A1:A7>$1)*B1:B7),IF(ISERROR($1),$1,0))
n | COUNTIF({r},{c})
n | SUMIF({r},{c},B1:B7)
n | AVERAGEIF({r},{c},A1:A7)
n | SUMIFS(A1:A7,{r},{c},{r},{c})
n | VLOOKUP(1*{n},A1:B7,2)
n | MATCH(1*{n},B1:B7,0)
n | MATCH(""&{t},C1:C7,0)
n | INDEX(B1:B7,3+{i})
n | LEN({t})
n | FIND("e",{t})
n | SEARCH("A?",{t})
n | IF({b},1*{n},1*{n})
n | IFERROR(1*{n},1*{n})
n | CHOOSE(1+({i}>1),1*{n},1*{n})
t | {t}&{t}
t | LEFT({t},{i})
t | RIGHT({t},{i})
t | MID({t},{i},2)
t | UPPER({t})
t | TRIM({t})
t | SUBSTITUTE({t},"a",{t})
t | TEXT(1*{n},"#,##0.00") | TEXT(1*TEXT(1*$1,"0.00000000000000E+000"),"#,##0.00")
t | LOOKUP(1*{n},A1:A7,C1:C7)
b | {v}={v}
b | {v}<>{v}
b | {v}<{v}
b | {v}>={v}
b | NOT({b})
b | AND(NOT({b}),NOT({b}))
b | OR(NOT({b}),NOT({b}))
b | ISNUMBER({v}) | AND(ISNUMBER($1),NOT($b1))
b | ISTEXT({v})
b | ISBLANK({v})
b | ISERROR({v})
b | ISNA({v})
b | EXACT({t},{t})`
  .trim()
  .split('\n')
  .map((line) => line.split(' | '));

const CRITERIA = ['3', '">2"', '"<=0"', '"<>3"', '"bow"', '"*axe"', '"?o?"', '"<>axe"', '"<>"', 'A6', 'C1'];
const LITERALS = {
  n: ['0', '1', '2', '0.5', '10', '2.5'],
  t: ['""', '"a"', '"3"', '"AXE"'],
  b: ['TRUE', 'FALSE'],
};

let seed = 1;
/** @param {number} count */
const below = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
/** @type {<T>(list: T[]) => T} */
const pick = (list) => /** @type {never} */ (list[below(list.length)]);

/** @typedef {{ kind: string, excel: string, libre: string }} Term */
/** @type {(kind: string, excel: string, libre?: string) => Term} */
const term = (kind, excel, libre = excel) => ({ kind, excel, libre });

/** @type {(wanted: string) => Term} */
function leaf(wanted) {
  // Too much text where a number is wanted would make most results errors.
  if (wanted === 'n' && below(2)) return term('n', `${pick(['A', 'B'])}${below(7) + 1}`);
  const [kind, literals] = pick(Object.entries(LITERALS));
  if (!below(4)) return term(kind, pick(literals));
  const [row, column] = [below(7), below(5)];
  const value = GRID[row]?.[column];
  const kinds = { number: 'n', string: 't', boolean: 'b' };
  return term(kinds[/** @type {'number'} */ (typeof value)] ?? '', `${'ABCDE'[column]}${row + 1}`);
}

/** @type {(wanted: string, depth: number) => Term} */
function argument(wanted, depth) {
  if (wanted === 'i') return term('n', pick(['0', '1', '2', '3', '(-1)']));
  if (wanted === 'c') return term('', pick(CRITERIA));
  if (wanted === 'r') {
    // Truths in ranges: LibreOffice takes them for numbers, so it gets a copy of the grid that has text for them.
    const column = below(5);
    return term('', `${'ABCDE'[column]}1:${'ABCDE'[column]}7`, `${'GHIJK'[column]}1:${'GHIJK'[column]}7`);
  }
  const inner = depth && below(2) ? formula(depth - 1) : undefined;
  const { kind, excel, libre } = inner
    ? term(inner.kind, `(${inner.excel})`, `(${inner.libre})`)
    : leaf(wanted);
  // Truths as text: LibreOffice writes 1 and 0.
  if (wanted === 't' && kind === 'b') return term('t', excel, `IF(${libre},"TRUE","FALSE")`);
  // The words TRUE and FALSE as numbers: Excel refuses them.
  if (wanted === 'n' && kind === 't' && inner)
    return term('t', excel, `IF(OR(${libre}="TRUE",${libre}="FALSE"),"x",${libre})`);
  // Text as a truth: Excel takes only the words TRUE and FALSE.
  if (wanted === 'b' && kind === 't')
    return term('b', excel, `IF(UPPER(${libre})="TRUE",1,IF(UPPER(${libre})="FALSE",0,#VALUE!))`);
  return term(kind, excel, libre);
}

/** @type {(depth: number) => Term} */
function formula(depth) {
  const [kind = '', pattern = '', spelled] = pick(RULES);
  const wanted = [...pattern.matchAll(/\{(.)\}/g)].map(([, letter = '']) => letter);
  const args = wanted.map((letter) => argument(letter, depth));
  /** @param {string[]} texts */
  const fill = (texts) => pattern.replace(/\{.\}/g, () => texts.shift() ?? '');
  // Truths in comparisons: Excel puts them after all numbers and text.
  const isMixed =
    wanted.join('') === 'vv' &&
    args.every((arg) => arg.kind) &&
    args.filter((arg) => arg.kind === 'b').length === 1;
  let libre =
    spelled?.replace(/\$(b?)(\d)/g, (_, asksKind, place) =>
      asksKind ? String(+(args[place - 1]?.kind === 'b')) : (args[place - 1]?.libre ?? ''),
    ) ?? fill(args.map((arg) => (isMixed ? String(+(arg.kind === 'b')) : arg.libre)));
  // Several errors: Excel gives the first, and LibreOffice often the last. A column's first is in its top four rows.
  if (!/^(IF|IS|CHOOSE|SUMPRODUCT)/.test(pattern))
    for (const [index, arg] of [...args.entries()].reverse()) {
      const used =
        {
          n: `1*${arg.libre}`,
          r: /^SUM\(|^MIN/.test(pattern) && `SUM(${arg.libre.replace(/7$/, '4')})`,
          i: '',
          c: '',
        }[wanted[index] ?? ''] ?? arg.libre;
      if (used) libre = `IF(ISERROR(${used}),${used},${libre})`;
    }
  return term(kind, fill(args.map((arg) => arg.excel)), libre);
}

/** @type {Map<string, Term>} */
const terms = new Map();
while (terms.size < COUNT) {
  const made = formula(2);
  if (made.libre.length < 3000) terms.set(made.excel, made);
}

const written = new ExcelJS.Workbook();
const sheet = written.addWorksheet('Sheet');
for (const row of GRID) {
  const cells = row.map((value) => (value && typeof value === 'object' ? { formula: value.error } : value));
  sheet.addRow([...cells, null, ...cells.map((value) => (typeof value === 'boolean' ? 'truth' : value))]);
}
// The results are read as text, since a file's cell would lose the difference between empty text and nothing.
for (const { libre } of terms.values()) {
  const own = `A${sheet.rowCount + 1}`;
  const shown = `IF(ISTEXT(${own}),"t"&${own},"n"&TEXT(${own},"0.00000000000000E+000"))`;
  sheet.addRow([{ formula: libre }, { formula: shown }]);
}

const folder = await mkdtemp(join(tmpdir(), 'excel-results-'));
await written.xlsx.writeFile(join(folder, 'book.xlsx'));
const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
execFileSync('soffice', [profile, '--headless', '--convert-to', 'xlsx', '--outdir', 'out', 'book.xlsx'], {
  cwd: folder,
});
const calculated = await new ExcelJS.Workbook().xlsx.readFile(join(folder, 'out', 'book.xlsx'));
await rm(folder, { recursive: true });

const lines = [...terms.values()].map(({ kind, excel }, index) => {
  const shown = calculated.worksheets[0]?.getCell(GRID.length + index + 1, 2).result;
  if (typeof shown !== 'string') return JSON.stringify([excel, shown]);
  const number = Number(shown.slice(1));
  return JSON.stringify([excel, shown.startsWith('t') ? shown.slice(1) : kind === 'b' ? !!number : number]);
});
const text = `{"grid":${JSON.stringify(GRID)},"results":[\n${lines.join(',\n')}\n]}\n`;
await writeFile(new URL('../tests/fixtures/excel-results.json', import.meta.url), text);
