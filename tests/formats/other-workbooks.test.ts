// The fixtures `units.xls` and `units.ods` hold the same two sheets, and were saved by LibreOffice.
import fs from 'node:fs';
import * as sheetJs from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { countedFromFirstCell, excelFormula } from '../../src/formats/grid/xlsx/convert/open-formula';
import { openFile } from '../support/files';
import { refusalOf } from '../support/memory';
import { flatDocument, rowOf } from '../support/open-document';
import { brokenRules } from '../support/sound-workbook';
import { loadWorkbook, workbookOf } from '../support/workbooks';

const fixture = (name) => fs.readFileSync(new URL(`../fixtures/workbooks/${name}`, import.meta.url));
const codeOf = (name, bytes) => refusalOf(() => openFile(name, bytes))[0].code;

describe.each(['units.xls', 'units.ods'])('%s', (name) => {
  test.each([name, 'renamed.xlsx'])(
    'is read under the name %s, with a word that it is not written',
    (fileName) => {
      const file = openFile(fileName, fixture(name));
      expect([file.parts, file.remarks[0]]).toEqual([['유닛 표', '2026'], 'readOnlyFormat']);
      expect(file.rows()).toEqual([
        ['고블린', '10', '25', '0.05', '2026-03-01', '1:30', 'FALSE', '#DIV/0!'],
        ['오크', '20', '45', '0.125', '2026-03-02', '1:31', 'FALSE', '6'],
        ['용', '30', '65', '1', '2026-03-03', '1:32', 'TRUE', '3'],
      ]);
    },
  );

  test('becomes an xlsx with its edits, formulas and names', async () => {
    const bytes = openFile(name, fixture(name)).set('T[오크].hp=21').bytes();
    const [units, settings] = (await loadWorkbook(bytes)).worksheets;
    expect([brokenRules(bytes), units.getCell('B3').value, units.getCell('D3').numFmt]).toEqual([
      [],
      21,
      '0.0%',
    ]);
    expect([
      units.getCell('C3').formula,
      settings.getCell('B4').formula,
      settings.getCell('B2').names,
    ]).toEqual(["B3*Bonus+'2026'!$B$3", `SUM('유닛 표'!B:B)+LEN("a;b")`, ['Bonus']]);
  });
});

test.each(['xlsb', 'xlml'])("Excel's format %s", (bookType) => {
  const rows = [
    ['id', 'hp'],
    ['용', 1.5],
  ];
  const bytes = sheetJs.write(sheetJs.utils.book_new(sheetJs.utils.aoa_to_sheet(rows), 'S'), {
    type: 'buffer',
    bookType,
  });
  expect(openFile('a.xls', bytes).values()).toEqual(rows.slice(1));
});

test('a Korean file of Excel 95 has its texts in a code page, and its dates in a built-in format', () => {
  const words = (...numbers) => Buffer.from(new Uint16Array(numbers).buffer);
  const record = (type, ...data) => Buffer.concat([words(type, Buffer.concat(data).length), ...data]);
  const korean = (text) => iconv.encode(text, 'cp949');
  const label = (row, column, text) =>
    record(0x204, words(row, column, 0, korean(text).length), korean(text));
  const style = (format) => record(0xe0, words(0, format, 0, 0, 0, 0, 0, 0));
  const globals = (sheetStart) =>
    Buffer.concat([
      record(0x809, words(0x500, 5, 0, 0)),
      record(0x42, words(949)),
      style(0),
      style(31),
      record(0x85, words(sheetStart, 0, 0), Buffer.of(4), korean('유닛')),
      record(0x0a),
    ]);
  const bytes = Buffer.concat([
    globals(globals(0).length),
    record(0x809, words(0x500, 0x10, 0, 0)),
    label(0, 0, '이름'),
    label(0, 1, 'day'),
    label(1, 0, '똠방 a'),
    record(0x203, words(1, 1, 1), Buffer.from(new Float64Array([46_082]).buffer)),
    record(0x0a),
  ]);
  const file = openFile('a.xls', bytes);
  expect([file.parts, file.names(), file.rows()]).toEqual([
    ['유닛'],
    ['이름', 'day'],
    [['똠방 a', '2026-03-01']],
  ]);
});

describe('OpenDocument', () => {
  const repeated = (count, attributes = {}) => ({ 'table:number-columns-repeated': count, ...attributes });
  const seven = { 'office:value-type': 'float', 'office:value': 7 };

  test('repeats are filled in, and blank ones cost nothing', () => {
    const rows = [
      ['a', 'b', 'c'],
      rowOf([1, repeated(2, seven), repeated(16_000)], 2),
      rowOf([repeated(16_384)], 1_048_000),
    ];
    expect(openFile('a.fods', flatDocument({ S: rows })).values()).toEqual([
      [1, 7, 7],
      [1, 7, 7],
    ]);
  });

  test.each([
    [rowOf([repeated(1024, seven)], 1_000_000), 'tooManyCells'],
    [rowOf([repeated(1e9, seven)]), 'tooManyColumns'],
    [rowOf([repeated(9)], 1e9) + rowOf([1]), 'tooManyRows'],
  ])('too many repeats are refused before they are filled in', (row, code) => {
    expect(codeOf('a.fods', flatDocument({ S: [row] }))).toBe(code);
  });

  test("spaces, errors, merges, and times in their column's style", () => {
    const styles =
      '<number:time-style style:name="N"><number:hours/><number:minutes/></number:time-style><style:style style:name="c" style:data-style-name="N"/>';
    const time = (value) => ({ 'office:value-type': 'time', 'office:time-value': value });
    const rows = [
      '<table:table-column table:default-cell-style-name="c"/>',
      ['time', 'text', 'group'],
      [
        time('PT01H30M00S'),
        'a<text:s text:c="2"/><text:span>&amp;b</text:span>c',
        { ...seven, 'table:number-rows-spanned': 2 },
      ],
      [time('PT36H00M00S'), { 'calcext:value-type': 'error', text: 'Err:502' }],
    ];
    expect(openFile('a.fods', flatDocument({ S: rows }, styles)).rows()).toEqual([
      ['1:30', 'a  &bc', '7'],
      ['36:00:00', '#VALUE!', '7'],
    ]);
  });

  test.each([
    ['of:=IF([.$A1]="x;[.A1]";[$Units.B2:.C3];{1;2|3;4})', 'IF($A1="x;[.A1]",Units!B2:C3,{1,2;3,4})'],
    ["of:=[$'1.0'.A1]+['It''s'.A:.A]+[$Old.A1:$B.A2]", "'1.0'!A1+'It''s'!A:A+New:B!A1:A2"],
    [
      'of:=COM.MICROSOFT.IFS(IFNA($$Rate;0);LEGACY.NORMSDIST(1))',
      '_xlfn.IFS(_xlfn.IFNA(Rate,0),NORMSDIST(1))',
    ],
    ["of:=[$#REF!.A1]+['file:///b.ods'#$S.A1]+#DIV/0!", '#REF!+#REF!+#DIV/0!'],
    ['msoxl:=SUM(S!A1,2)', 'SUM(S!A1,2)'],
  ])('%s', (formula, converted) => {
    expect(excelFormula(formula, new Map([['Old', 'New']]))).toBe(converted);
  });

  test('a name for the cell above still means that', () => {
    expect(countedFromFirstCell('S!C4+S!$A$1', '$S.$C$5')).toBe('S!A1048576+S!$A$1');
  });

  test('sheets get names that Excel allows, and formulas follow them', async () => {
    const [one, two] = ['1', '2'].map((end) => 'x'.repeat(31) + end);
    const rows = [
      ['id', 'n'],
      ['a', { ...seven, 'table:formula': `of:=[$${two}.A1]` }],
    ];
    const bytes = openFile('a.fods', flatDocument({ [one]: rows, [two]: rows }))
      .setAt(0, 0, 'b')
      .bytes();
    const [first, second] = (await loadWorkbook(bytes)).worksheets;
    expect([brokenRules(bytes), first.getCell('B2').formula]).toEqual([[], `${second.name}!A1`]);
  });
});

test('a password, damage and text under the name of a workbook are each refused as what they are', () => {
  const container = sheetJs.CFB.utils.cfb_new();
  sheetJs.CFB.utils.cfb_add(container, 'EncryptedPackage', Buffer.alloc(16));
  expect([
    codeOf('a.xlsx', sheetJs.CFB.write(container, { type: 'buffer' })),
    codeOf('a.ods', zipSync({ 'META-INF/manifest.xml': strToU8('<manifest:encryption-data/>') })),
    codeOf('a.xls', fixture('units.xls').subarray(0, 1500)),
    codeOf('a.ods', fixture('units.ods').subarray(0, 1500)),
    codeOf('a.xls', 'id\thp\n1\t2\n'),
  ]).toEqual(['lockedWorkbook', 'lockedWorkbook', 'damagedWorkbook', 'damagedWorkbook', 'textAsWorkbook']);
});

test('an xlsx is read under the name of an .xls', async () => {
  expect(
    openFile(
      'a.xls',
      await workbookOf({
        S: [
          ['id', 'hp'],
          [1, 2],
        ],
      }),
    ).values(),
  ).toEqual([[1, 2]]);
});
