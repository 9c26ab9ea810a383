import { describe, expect, test } from 'vitest';
import { refusalOf } from '../support/memory';
import { loadWorkbook, partsOf, withParts, workbookOf } from '../support/workbooks';
import { rearrange } from './rearrange';

const SHEET = 'xl/worksheets/sheet1.xml';
const TABLE = 'xl/tables/table1.xml';
const UNITS = [['id', 'hp', 'mp'], ...[1, 2, 3, 4, 5].map((id) => [id, id * 10, id * 100])];
/** Their saved results are wrong, so they are not calculated, and hold only while they read the same values. */
const formulaRows = (formulas) => formulas.map((formula) => [{ formula, result: 1 }]);

async function exported(bytes, change) {
  const file = rearrange('a.xlsx', await bytes, change);
  const [sheet, other] = (await loadWorkbook(file.bytes)).worksheets;
  return { ...file, sheet, other, parts: partsOf(file.bytes) };
}

describe('formulas', () => {
  const described = { describe: true, descriptions: { id: 'Number', hp: 'Life', mp: 'Mana' } };
  test.each([
    ['SUM(S!B2:B6)', { rows: [2, 4, 0, 1, 3] }, 'SUM(S!B2:B6)', true],
    ['SUM(S!B2:B99)', { rows: [4, ['9'], 0, 1, 2, 3] }, 'SUM(S!B2:B100)', true],
    ['SUM(S!B2:B3)', { rows: [2, 3, 4, 0, 1] }, 'SUM(S!B5:B6)', false],
    ['SUM(S!B2:B4)', { rows: [3, 4, 1, 0, 2] }, 'SUM(S!B4:B6)', true],
    ['SUM(S!B2:B4)', { rows: [0, 2, 3, 4, 1] }, 'SUM(S!B2:B3)', true],
    ['SUM(S!B2:B4)', { rows: [1, 2, 3, 4, 0] }, 'SUM(S!B2:B3)', true],
    ['SUM(S!B2:B4)', { rows: [0, 4, 1, 2, 3] }, 'SUM(S!B2:B5)', true],
    ['S!$B$2', { rows: [4, 3, 2, 1, 0], columns: [1, 0, 2] }, 'S!$A$6', false],
    ['SUM(S!A2:C2)', { columns: [1, 2, 0] }, 'SUM(S!A2:C2)', true],
    ['SUM(S!B2:C2)', { columns: [1, 2, 0], rows: [1, 0] }, 'SUM(S!A3:B3)', false],
    ['SUM(S!B2:C2)', { columns: [0, 1, 'new', 2] }, 'SUM(S!B2:D2)', true],
    ['ROW(S!B6)', { rows: [4, 0, 1, 2, 3] }, 'ROW(S!B2)', true],
    ['COLUMN(S!C2)', { columns: [2, 0, 1] }, 'COLUMN(S!A2)', true],
    ['MATCH("hp",S!A1:C1,0)', { names: { hp: 'life' } }, 'MATCH("hp",S!A1:C1,0)', true],
    ['S!C1', { names: { hp: 'life' } }, 'S!C1', false],
    ['SUM(S!B2:B6)', described, 'SUM(S!B3:B7)', false],
  ])('%s after %j is %s, and stale: %s', async (formula, change, moved, isStale) => {
    const { other } = await exported(workbookOf({ S: UNITS, F: formulaRows([formula]) }), change);
    expect([other.getCell('A1').formula, other.getCell('A1').result]).toEqual(
      isStale ? [moved, undefined] : [moved, 1],
    );
  });

  test('a result that a new row of descriptions outdates is cleared in the file that gets the row', async () => {
    const bytes = workbookOf({ S: UNITS, F: formulaRows(['COUNTA(S!B:B)']) });
    const result = async (describe) =>
      (await exported(bytes, { ...described, describe })).other.getCell('A1').result;
    expect([await result(true), await result(false)]).toEqual([undefined, 1]);
  });

  test('a formula follows its own row, and a running total still ends there', async () => {
    const bytes = workbookOf({ S: UNITS }, (sheet) => {
      sheet.getRow(1).values = [...UNITS[0], 'both', 'sofar'];
      sheet.fillFormula('D2:D6', 'SUM(B2:C2)', [110, 220, 330, 440, 550]);
      sheet.fillFormula('E2:E6', 'SUM(B$2:B2)', [10, 30, 60, 100, 150]);
    });
    const { sheet } = await exported(bytes, { rows: [0, 2, 3, 4, 1] });
    expect([sheet.getCell('D6').value, sheet.getCell('E6').value, sheet.getCell('E3').value]).toEqual([
      { formula: 'SUM(B6:C6)', result: 220 },
      { formula: 'SUM(B$2:B6)', result: 150 },
      { formula: 'SUM(B$2:B3)', result: 40 },
    ]);
  });

  test('an array formula moves as a whole, or not at all', async () => {
    const bytes = await workbookOf({ S: UNITS }, (sheet) => {
      sheet.getCell('C2').value = { formula: 'B2:B3*10', result: 100, shareType: 'array', ref: 'C2:C3' };
    });
    expect((await exported(bytes, { rows: [2, 3, 4, 0, 1] })).parts[SHEET]).toContain('ref="C5:C6">B5:B6*10');
    expect(refusalOf(() => rearrange('a.xlsx', bytes, { rows: [1, 0, 2] }))[0].code).toBe('partOfArray');
  });
});

describe("Excel's tables", () => {
  const withTable = (formulas) =>
    workbookOf({ S: [], F: formulaRows(formulas) }, (sheet) =>
      sheet.addTable({
        name: 'Units',
        ref: 'A1',
        columns: UNITS[0].map((name) => ({ name })),
        rows: UNITS.slice(1),
      }),
    );

  test("list their header's names in order, each column under its old id", async () => {
    const change = { rows: [4, 3, 2, 1, 0], columns: [2, 0, 1], names: { hp: '100', mp: 'a\nb' } };
    const { parts, sheet } = await exported(withTable([]), change);
    expect(parts[TABLE].match(/ ref="[^"]+"|id="\d" name="[^"]+"(?![^>]*displayName)/g)).toEqual([
      ' ref="A1:C6"',
      ' ref="A1:C6"',
      'id="3" name="a_x000a_b"',
      'id="1" name="id"',
      'id="2" name="100"',
    ]);
    expect(sheet.getRow(1).values.slice(1)).toEqual(['a\nb', 'id', '100']);
  });

  test('take in a column that is moved into them, under its name', async () => {
    const bytes = workbookOf({ S: [] }, (sheet) => {
      sheet.addTable({ name: 'U', ref: 'A1', columns: [{ name: 'id' }, { name: 'hp' }], rows: [[1, 2]] });
      sheet.getColumn(3).values = ['x', 3];
      sheet.getColumn(4).values = ['y', 4];
    });
    const { parts } = await exported(bytes, { columns: [0, 3, 1, 2] });
    expect(parts[TABLE].match(/(?<=<tableColumn [^>]*name=")\w+/g)).toEqual(['id', 'y', 'hp']);
  });

  test.each([
    [
      'SUM(Units[hp])&"Units[hp]"&Other[hp]',
      { names: { hp: 'life' } },
      'SUM(Units[life])&"Units[hp]"&Other[hp]',
    ],
    [
      'Units[[#This Row],[HP]]-Units[mp]',
      { names: { hp: 'mp', mp: 'hp' } },
      'Units[[#This Row],[mp]]-Units[hp]',
    ],
    ['Units[hp]&Units[#All]', { names: { hp: 'hp [#]' } }, "Units[[hp '['#']]]&Units[#All]"],
    ['SUM(Units[[id]:[mp]])', { columns: [1, 2, 0] }, 'SUM(Units[[hp]:[id]])'],
    ['SUM(Units[hp])', { columns: [0, 2] }, 'SUM(#REF!)'],
  ])('%s after %j', async (formula, change, moved) => {
    expect((await exported(withTable([formula]), change)).other.getCell('A1').formula).toBe(moved);
  });

  test("keep their columns' own formulas right", async () => {
    const bytes = withParts(await withTable([]), {
      [TABLE]: (xml) =>
        xml.replace(
          /(name="mp"[^>]*)\/>/,
          '$1><calculatedColumnFormula>A2*[hp]</calculatedColumnFormula></tableColumn>',
        ),
    });
    const { parts } = await exported(bytes, {
      rows: [4, 3, 2, 1, 0],
      columns: [1, 0, 2],
      names: { hp: 'life' },
    });
    expect(parts[TABLE]).toContain('>B2*[life]<');
  });
});

describe('what points at cells', () => {
  test('widths, validations, formats, notes, links and pictures follow', async () => {
    const plain = await workbookOf({ S: UNITS }, (sheet, book) => {
      [20, 20, 7].forEach((width, at) => (sheet.getColumn(at + 1).width = width));
      sheet.dataValidations.add('B2:B3', { type: 'custom', formulae: ['B2<C2'] });
      sheet.addConditionalFormatting({
        ref: 'A2:B6',
        rules: [{ type: 'expression', formulae: ['$C2>$C1+$B$2'], style: {} }],
      });
      sheet.getCell('B2').note = 'ask';
      sheet.addImage(book.addImage({ base64: 'AAAA', extension: 'png' }), 'E2:E2');
    });
    const bytes = withParts(plain, {
      [SHEET]: (xml) =>
        xml.replace('<pageMargins', '<hyperlinks><hyperlink ref="B3" location="S!C2"/></hyperlinks>$&'),
    });
    const { sheet, parts } = await exported(bytes, { rows: [1, 2, 3, 4, 0], columns: [1, 2, 0] });
    expect(parts[SHEET].match(/min="\d" max="\d" width="\d+"/g)).toEqual([
      'min="1" max="1" width="20"',
      'min="2" max="2" width="7"',
      'min="3" max="3" width="20"',
    ]);
    expect(parts[SHEET]).toContain('sqref="A2 A6"><formula1>A2&lt;B2<');
    expect(parts[SHEET]).toContain('<hyperlink ref="A2" location="S!B6"/>');
    expect(sheet.conditionalFormattings).toMatchObject([
      { ref: 'A2:A6 C2:C6', rules: [{ formulae: ['$B2>$B1+$A$6'] }] },
    ]);
    expect(sheet.getCell('A6').note).toBe('ask');
    expect(sheet.getImages()[0].range).toMatchObject({ tl: { nativeRow: 5 }, br: { nativeRow: 6 } });
  });

  const GROUPS = [
    ['group', 'n'],
    ['a', 1],
    [null, 2],
    [null, 3],
    ['b', 4],
    ['c', 5],
  ];
  test.each([
    [[2, 1, 0, 3, 4], ['A2:A4']],
    [[1, 2, 3, 4, 0], ['A2:A3']],
    [[0, 3, 1, 2, 4], ['A4:A5']],
  ])('merged rows stay merged where they are together: %j', async (rows, merges) => {
    const file = await exported(
      workbookOf({ S: GROUPS }, (sheet) => sheet.mergeCells('A2:A4')),
      { rows },
    );
    expect([file.sheet.model.merges, file.readBack()]).toEqual([merges, file.table]);
  });

  test('a merged value that a formula reads is not hidden', async () => {
    const bytes = workbookOf({ S: GROUPS, F: formulaRows(['S!A2']) }, (sheet) => sheet.mergeCells('A2:A4'));
    const { sheet, other } = await exported(bytes, { rows: [2, 1, 0, 3, 4] });
    expect([other.getCell('A1').formula, sheet.getCell('A4').value, sheet.model.merges]).toEqual([
      'S!A4',
      'a',
      [],
    ]);
  });

  test('a merged title and a comment stay at the left, and a merged value stays in its column', async () => {
    const bytes = workbookOf(
      { S: [['Units'], ...UNITS.slice(0, 3), ['# bosses'], [3, 30], UNITS[4]] },
      (sheet) => {
        sheet.mergeCells('A1:C1');
        sheet.mergeCells('B6:C6');
      },
    );
    const file = await exported(bytes, { columns: [2, 1, 0] });
    expect([file.sheet.model.merges, file.sheet.getCell('A1').value, file.sheet.getCell('A5').value]).toEqual(
      [['A1:C1'], 'Units', '# bosses'],
    );
    expect(file.readBack()).toEqual(file.table);
  });

  test.each([
    [{ columns: [0, 2, 1] }],
    [{ columns: [1, 2, 0], names: { id: 'no' } }],
    [{ columns: [1, 0, 2] }],
  ])('a merged header of two rows: %j', async (change) => {
    const bytes = workbookOf({ S: [['id', 'Base'], [null, 'hp', 'mp'], ...UNITS.slice(1)] }, (sheet) => {
      sheet.mergeCells('A1:A2');
      sheet.mergeCells('B1:C1');
    });
    const file = await exported(bytes, change);
    expect(file.readBack()).toEqual(file.table);
  });
});

test.each([
  [[2, 0, 1], '2'],
  [['new', 0, 1, 2], '2'],
  [[1, 2], '0'],
  [[0, 2], undefined],
])('a filter on hp follows it to the columns %j', async (columns, place) => {
  const condition = '<filterColumn colId="1"><filters><filter val="20"/></filters></filterColumn>';
  const bytes = await workbookOf({ S: UNITS });
  const withFilter = (xml) =>
    xml.replace('</sheetData>', `$&<autoFilter ref="A1:C6">${condition}</autoFilter>`);
  const { parts } = await exported(withParts(bytes, { [SHEET]: withFilter }), { columns });
  const [, left, id] = /<autoFilter ref="([A-Z])[^>]*>(?:<filterColumn colId="(\d)")?/.exec(parts[SHEET]);
  expect(id && String(Number(id) + 'ABCD'.indexOf(left))).toBe(place);
});
