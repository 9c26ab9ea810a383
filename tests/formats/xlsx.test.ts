import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import * as fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { copyFormula } from '../../src/core/excel/addresses';
import { openFile } from '../support/files';
import { refusalOf } from '../support/memory';
import { loadWorkbook, partsOf, withParts, workbookOf } from '../support/workbooks';
import { workspace } from '../support/workspace';

const SHEET = 'xl/worksheets/sheet1.xml';
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const xlsx = (bytes) => openFile('a.xlsx', bytes);
const valuesOf = (sheet) =>
  sheet
    .getSheetValues()
    .slice(1)
    .map((row) => Array.from(row ?? []).slice(1));
const firstSheet = async (file) => (await loadWorkbook(file.bytes())).worksheets[0];

/** Units with a shared formula, totals on another sheet, and all the things that an edit must leave alone. */
async function studioWorkbook() {
  const bytes = await workbookOf(
    {
      'My units': [
        ['id', 'hp', 'shield', 'total'],
        [1, 10, 2],
        [2, 20, 0],
        [3, 30, 5],
      ],
      Totals: [
        ['name', 'value'],
        ['all', { formula: "SUM('My units'!D2:D4)", result: 67 }],
        ['last', { formula: 'LastHp*2', result: 60 }],
        ['zero', { formula: '1-1', result: 0 }],
      ],
    },
    (sheet, book) => {
      sheet.fillFormula('D2:D4', 'B2+C2', [12, 20, 35]);
      sheet.getCell('B4').name = 'LastHp';
      sheet.getCell('B3').font = { bold: true };
      sheet.getCell('B4').numFmt = '#,##0';
      sheet.getCell('C4').note = 'ask design';
      sheet.getCell('C4').dataValidation = { type: 'whole', operator: 'lessThan', formulae: [99] };
      sheet.addConditionalFormatting({
        ref: 'B2:B4',
        rules: [{ type: 'expression', formulae: ['$B$4>1'], style: {} }],
      });
      sheet.addImage(book.addImage({ base64: PIXEL, extension: 'png' }), 'F4:G6');
    },
  );
  return withParts(bytes, {
    'xl/charts/chart1.xml': () => "<c:chartSpace><c:f>'My units'!$B$2:$B$4</c:f></c:chartSpace>",
  });
}

describe('reading', () => {
  test('every sheet, with formulas by their cached values', async () => {
    const file = xlsx(await studioWorkbook());
    expect([file.parts, file.values()[2], file.values('T2')]).toEqual([
      ['My units', 'Totals'],
      [3, 30, 5, 35],
      [
        ['all', 67],
        ['last', 60],
        ['zero', 0],
      ],
    ]);
  });

  test.each([false, true])('dates, with days counted from 1904: %s', async (date1904) => {
    const moments = [new Date('2026-03-01Z'), new Date('2026-03-01T18:30:00Z')];
    const bytes = await workbookOf(
      {
        S: [
          ['id', 'day', 'moment', 'span', 'delay'],
          [1, ...moments, 1.5, 2.5],
        ],
      },
      (sheet, book) => {
        book.properties.date1904 = date1904;
        ['yyyy"년" m"월" d"일"', 'd/m/yy h:mm', '[h]:mm', '0.0"s"'].forEach(
          (format, at) => (sheet.getCell(2, at + 2).numFmt = format),
        );
      },
    );
    const file = xlsx(bytes);
    expect(file.rows()).toEqual([['1', '2026-03-01', '2026-03-01 18:30:00', '36:00:00', '2.5']]);
    expect((await firstSheet(file.set('T[1].day=2027-01-31'))).getCell('B2').value).toEqual(
      new Date('2027-01-31Z'),
    );
  });

  test('a time is read as Excel shows it, and goes back as a time', async () => {
    const bytes = await workbookOf(
      {
        S: [
          ['id', 'typed', 'formatted'],
          [1, 1.5 / 24, 90 / 86_400],
        ],
      },
      (sheet) => ['h:mm', 'mm:ss'].forEach((format, at) => (sheet.getCell(2, at + 2).numFmt = format)),
    );
    const file = xlsx(bytes);
    expect(file.rows()).toEqual([['1', '1:30', '00:01:30']]);
    const written = file.set('T[1].typed=99').set('T[1].formatted=1:39');
    expect(xlsx(written.bytes()).rows()).toEqual([['1', '1:39', '00:01:39']]);
    const sheet = await firstSheet(written);
    expect(['B2', 'C2'].map((name) => sheet.getCell(name).value.toISOString().slice(11, 19))).toEqual([
      '01:39:00',
      '00:01:39',
    ]);
    // A project that was stored before keeps the reading that its cells came from.
    const stored = { parts: [{ part: 'S', headerRow: 1, dataRow: 2, comment: '' }] };
    expect(openFile('a.xlsx', bytes, stored).rows()).toEqual([['1', '01:30:00', '00:01:30']]);
  });

  test("other programs' spellings: prefixes, inline and rich text, no cell names, 17 digits", async () => {
    const cells =
      '<x:c><x:v>2.2999999999999998</x:v></x:c><x:c t="inlineStr"><x:is><x:r><x:t>a&amp;</x:t></x:r><x:r><x:t>_x000D_b</x:t></x:r><x:rPh><x:t>aid</x:t></x:rPh></x:is></x:c><x:c t="e"><x:v>#N/A</x:v></x:c>';
    const header = ['n', 's', 'e'].map((name) => `<x:c t='str'><x:v>${name}</x:v></x:c>`).join('');
    const xml = `<x:worksheet xmlns:x="urn:x"><x:sheetData><x:row>${header}</x:row><x:row>${cells}</x:row></x:sheetData></x:worksheet>`;
    const file = xlsx(withParts(await workbookOf({ S: [] }), { [SHEET]: () => xml }));
    expect(file.rows()).toEqual([['2.3', 'a&\rb', '#N/A']]);
    expect(xlsx(file.setAt(0, 2, 'ok').bytes()).rows()).toEqual([['2.3', 'a&\rb', 'ok']]);
  });

  test('decimal commas typed as text are read, with a warning, and never change a real number', async () => {
    const bytes = await workbookOf({
      A: [
        ['id', 'rate'],
        [1, '1,25'],
      ],
      B: [
        ['id', 'rate'],
        [1, 1.125],
      ],
    });
    expect([xlsx(bytes).values(), xlsx(bytes).remarks]).toEqual([[[1, 1.25]], ['ambiguousNumber']]);
    expect(openFile('a.xlsx', bytes, { decimal: 'comma' }).values('T2')).toEqual([[1, 1.125]]);
  });

  test('what is no workbook, or unpacks to too much, is refused before it is unpacked', () => {
    const huge = Buffer.from(zipSync({ 'xl/workbook.xml': randomBytes(500_000) }));
    huge.writeUInt32LE(450 * 2 ** 20, huge.lastIndexOf('PK\x01\x02') + 24);
    const codes = [
      'id,hp',
      Buffer.from('d0cf11e0a1b11ae1', 'hex'),
      zipSync({ a: new Uint8Array(1) }),
      huge,
    ].map((bytes) => refusalOf(() => xlsx(bytes))[0].code);
    expect(codes).toEqual(['textAsWorkbook', 'damagedWorkbook', 'damagedWorkbook', 'workbookTooLarge']);
  });
});

describe('editing', () => {
  test('an untouched workbook comes back byte for byte, and an edit touches its cell and the results that follow', async () => {
    const bytes = await studioWorkbook();
    const file = xlsx(bytes);
    expect(file.bytes().equals(bytes)).toBe(true);
    const [before, after] = [partsOf(bytes), partsOf(file.set('T[2].hp=25').bytes())];
    expect(Object.keys(after)).toEqual(Object.keys(before));
    expect(
      Object.keys(after)
        .filter((name) => after[name] !== before[name])
        .sort(),
    ).toEqual(['xl/workbook.xml', SHEET, 'xl/worksheets/sheet2.xml']);
    expect(after['xl/workbook.xml']).toContain('fullCalcOnLoad="1"');
    const sheet = await firstSheet(file);
    expect([sheet.getCell('B3').value, sheet.getCell('B3').font.bold]).toEqual([25, true]);
    expect(
      ['D2', 'D3', 'D4'].map((name) => [sheet.getCell(name).formula, sheet.getCell(name).result]),
    ).toEqual([
      ['B2+C2', 12],
      ['B3+C3', 25],
      ['B4+C4', 35],
    ]);
  });

  test('typing over a formula has to be asked for, and leaves the formulas that shared it', async () => {
    const file = xlsx(await studioWorkbook());
    expect(refusalOf(() => file.set('T[1].total=5'))).toMatchObject([
      { code: 'computedCell', place: 'T[1].total' },
    ]);
    const sheet = await firstSheet(file.overwrite('T[1].total=5').set('T[1].total=6'));
    expect([file.computed(), sheet.getCell('D2').value, sheet.getCell('D4').value]).toEqual([
      ['2.total', '3.total'],
      6,
      { formula: 'B4+C4', result: 35 },
    ]);
  });

  test('when rows and columns come and go, whatever points at cells follows them', async () => {
    const file = xlsx(await studioWorkbook())
      .addRow(['9', '90'], 0)
      .addColumn('name', 'text', { after: 'id' })
      .addRow(['4', '40']);
    const book = await loadWorkbook(file.bytes());
    const [sheet, totals] = book.worksheets;
    expect(valuesOf(sheet).map((row) => row.slice(0, 3))).toEqual([
      ['id', 'name', 'hp'],
      [1, undefined, 10],
      [9, undefined, 90],
      [2, undefined, 20],
      [3, undefined, 30],
      [4, undefined, 40],
    ]);
    expect([sheet.getCell('E5').formula, totals.getCell('B2').formula]).toEqual([
      'C5+D5',
      "SUM('My units'!E2:E6)",
    ]);
    expect([
      sheet.getCell('C5').names,
      sheet.getCell('C6').numFmt,
      sheet.getCell('D5').note,
      sheet.getCell('D5').dataValidation.type,
    ]).toEqual([['LastHp'], '#,##0', 'ask design', 'whole']);
    expect(sheet.conditionalFormattings).toMatchObject([{ ref: 'C2:C6', rules: [{ formulae: ['$C$5>1'] }] }]);
    expect(sheet.getImages()[0].range.tl).toMatchObject({ nativeRow: 4, nativeCol: 6 });
    expect(partsOf(file.bytes())['xl/charts/chart1.xml']).toContain("'My units'!$C$2:$C$6");

    const [smaller, smallerTotals] = (
      await loadWorkbook(
        xlsx(await studioWorkbook())
          .deleteRow(0)
          .deleteColumn('shield')
          .bytes(),
      )
    ).worksheets;
    expect([smaller.getCell('C2').formula, smallerTotals.getCell('B2').formula]).toEqual([
      'B2+#REF!',
      "SUM('My units'!C2:C3)",
    ]);
  });

  test("an Excel table grows with its rows, and lists its header's names", async () => {
    const table = {
      name: 'Units',
      ref: 'A1',
      columns: [{ name: 'id' }, { name: 'hp' }],
      rows: [
        [1, 10],
        [2, 20],
      ],
    };
    const file = xlsx(await workbookOf({ S: [] }, (sheet) => sheet.addTable(table)))
      .addColumn('mp', 'integer', { after: 'id' })
      .addRow(['3']);
    const xml = partsOf(file.bytes())['xl/tables/table1.xml'];
    expect([xml.match(/ ref="[^"]+"/g), xml.match(/(?<=<tableColumn [^>]*name=")\w+/g)]).toEqual([
      [' ref="A1:C4"', ' ref="A1:C4"'],
      ['id', 'mp', 'hp'],
    ]);
  });

  test('a merged cell stays merged while its rows agree, and is split when they do not', async () => {
    const bytes = await workbookOf(
      {
        S: [
          ['group', 'n'],
          ['a', 1],
          [null, 2],
          [null, 3],
        ],
      },
      (sheet) => sheet.mergeCells('A2:A4'),
    );
    const outcome = async (file) => [
      (await firstSheet(file)).model.merges,
      xlsx(file.bytes())
        .rows()
        .map(([group]) => group)
        .join(''),
    ];
    expect(await outcome(xlsx(bytes).set('T[#1].group=b', 'T[#2].group=b', 'T[#3].group=b'))).toEqual([
      ['A2:A4'],
      'bbb',
    ]);
    expect(await outcome(xlsx(bytes).set('T[#1].group=b'))).toEqual([[], 'baa']);
    expect(await outcome(xlsx(bytes).deleteRow(0))).toEqual([['A2:A3'], 'aa']);
  });

  test('any edit reads back, here and in exceljs, and no text becomes a formula', async () => {
    const text = fc
      .string({ unit: fc.constantFrom(...'=+a가 <&"\n_x0'), minLength: 1, maxLength: 9 })
      .filter((cell) => /[=a가<]/.test(cell));
    const row = fc.tuple(
      text,
      fc.integer().map((value) => value / 8),
      fc.boolean(),
    );
    const spell = (value) => (typeof value === 'boolean' ? String(value).toUpperCase() : String(value));
    const property = fc.asyncProperty(
      fc.array(row, { minLength: 1, maxLength: 4 }),
      fc.nat(),
      fc.nat(2),
      row,
      async (cells, pick, column, other) => {
        const rows = [['s', 'n', 'b'], ...cells];
        const file = openFile('a.xlsx', await workbookOf({ S: rows }), { headerRow: 1, dataRow: 2 });
        const at = pick % cells.length;
        const expected = rows.with(at + 1, rows[at + 1].with(column, other[column]));
        file.setAt(at, column, spell(other[column]));
        for (const bytes of [file.bytes(), file.convert('xlsx')]) {
          expect(valuesOf((await loadWorkbook(bytes)).worksheets[0])).toEqual(expected);
          expect(openFile('b.xlsx', bytes, { headerRow: 1, dataRow: 2 }).rows()).toEqual(file.rows());
        }
      },
    );
    await fc.assert(property, { seed: 31, numRuns: 40 });
  });

  test.each([
    ['A1+$A1+A$1+$A$1', 'C2+$A2+C$1+$A$1'],
    ['LOG10(A1)&"A1"&\'A1 b\'!A1&Tax2024x', 'LOG10(C2)&"A1"&\'A1 b\'!C2&Tax2024x'],
    ['SUM(A:A,1:1,Units[A1],1E5)+[1]Other!A1', 'SUM(C:C,2:2,Units[A1],1E5)+[1]Other!C2'],
  ])('%s, copied one down and two across', (formula, copied) => {
    expect(copyFormula(formula, 1, 2)).toBe(copied);
  });
});

test('LibreOffice opens an edited workbook, and shows the new value and the recalculated formulas', async ({
  skip,
}) => {
  if (spawnSync('soffice', ['--version']).status !== 0) skip('LibreOffice is not installed.');
  const { write, at, read } = workspace();
  const edited = write(
    'edited.xlsx',
    xlsx(await studioWorkbook())
      .set('T[3].hp=100')
      .addRow(['9', '1', '1', '2'], 0)
      .bytes(),
  );
  const profile = `-env:UserInstallation=${pathToFileURL(at('profile'))}`;
  spawnSync('soffice', [profile, '--headless', '--convert-to', 'xlsx', '--outdir', at('out'), edited]);
  const reopened = xlsx(read('out/edited.xlsx'));
  expect(reopened.values()).toEqual([
    [1, 10, 2, 12],
    [9, 1, 1, 2],
    [2, 20, 0, 20],
    [3, 100, 5, 105],
  ]);
  expect(reopened.values('T2')).toEqual([
    ['all', 139],
    ['last', 200],
    ['zero', 0],
  ]);
});
