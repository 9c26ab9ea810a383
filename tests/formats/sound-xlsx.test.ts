// `rearrange` checks each workbook that it writes against the rules in `sound-workbook.ts`.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorkbook } from '../../src/formats/grid/xlsx/create';
import { refusalOf } from '../support/memory';
import { brokenRules } from '../support/sound-workbook';
import { loadWorkbook, partsOf, withParts, workbookOf } from '../support/workbooks';
import { rearrange } from './rearrange';

const SHEET = 'xl/worksheets/sheet1.xml';
const TABLE = 'xl/tables/table1.xml';
const NAMES = ['id', 'hp', 'mp'];
const ROWS = ['a', 'b', 'c'].map((id, at) => [id, (at + 1) * 10, (at + 1) * 100]);
const NEW = ['z', '7', '8'];
/** As a project that was stored before sheets had regions reads a sheet: all of it is one table. */
const WHOLE = { parts: [{ part: 'S', headerRow: 1, dataRow: 2, comment: '' }] };

const written = (bytes, change) => partsOf(rearrange('a.xlsx', bytes, change, WHOLE).bytes);
const rangesOf = (xml) => xml.match(/(?<= ref=")[^"]+/g);
const afterRows = async (xml, change = (sheet) => sheet) =>
  withParts(await workbookOf({ S: [NAMES, ...ROWS] }), {
    [SHEET]: (sheet) => change(sheet).replace(/<\/sheetData>.*/s, `</sheetData>${xml}</worksheet>`),
  });

const withTable = (totalsRow, finish = () => {}) =>
  workbookOf({ S: [], F: [[{ formula: 'ROWS(Units[#All])', result: 4 }]] }, (sheet) => {
    const columns = [
      { name: 'id', totalsRowLabel: 'All' },
      { name: 'hp', totalsRowFunction: 'sum', totalsRowResult: 60 },
      { name: 'mp' },
    ];
    sheet.addTable({ name: 'Units', ref: 'A1', totalsRow, columns, rows: ROWS });
    finish(sheet);
  });

describe('an Excel table', () => {
  test.each([
    ['a row is added below it', [0, 1, 2, 3, NEW], ['A1:C6', 'A1:C5'], 'id a b c z All'],
    ['a row is added above it', [0, 1, 2, NEW, 3], ['A1:C6', 'A1:C5'], 'id a b c z All'],
    ['it is sorted to the top', [3, 2, 1, 0], ['A1:C5', 'A1:C4'], 'id c b a All'],
    ['it is deleted', [0, 1, 2], ['A1:C4', 'A1:C4'], 'id a b c'],
    ['it alone is left', [3], ['A1:C3', 'A1:C2'], 'id  All'],
    ['no row is left', [], ['A1:C2', 'A1:C2'], 'id'],
  ])('whose totals row is a record, when %s', async (_, rows, ranges, ids) => {
    const { bytes } = rearrange('a.xlsx', await withTable(true), { rows }, WHOLE);
    const [sheet] = (await loadWorkbook(bytes)).worksheets;
    const xml = partsOf(bytes)[TABLE];
    expect([rangesOf(xml), sheet.getColumn(1).values.join(' ').trim()]).toEqual([ranges, ids]);
    expect(xml.includes('totalsRowCount="1"')).toBe(rows.includes(3));
  });

  test('takes what is typed into its totals row as a label', async () => {
    const xml = written(await withTable(true), {
      cells: [
        [3, 0, 'Sum'],
        [3, 1, 'none'],
      ],
    })[TABLE];
    expect(xml.match(/totalsRow(?:Label="\w+"|Function="sum")/g)).toEqual([
      'totalsRowLabel="Sum"',
      'totalsRowLabel="none"',
    ]);
  });

  test('goes with its last column', async () => {
    const bytes = await withTable(false, (sheet) => (sheet.getColumn(4).values = ['x', 1, 2, 3]));
    const parts = written(bytes, { columns: [3] });
    expect([parts[TABLE], parts['xl/worksheets/sheet2.xml']]).toEqual([
      undefined,
      expect.stringContaining('ROWS(#REF!)'),
    ]);
  });

  test('takes in a column that is added at its end', async () => {
    expect(rangesOf(written(await withTable(true), { columns: [0, 1, 2, 'new'] })[TABLE])).toEqual([
      'A1:D5',
      'A1:D4',
    ]);
  });

  test.each(['HP', 'x'.repeat(256)])('refuses a name that Excel would not take', async (mp) => {
    const bytes = await withTable(false);
    expect(refusalOf(() => written(bytes, { names: { mp } }))[0].code).toBe('excelColumnName');
  });

  test('is not left without its header', async () => {
    const bytes = await withTable(false, (sheet) =>
      sheet.addTable({ name: 'Bosses', ref: 'A5', columns: [{ name: 'boss' }], rows: [['x'], ['y']] }),
    );
    expect(refusalOf(() => written(bytes, { rows: [0, 1, 2, 4, 5] }))[0].code).toBe('excelTableCut');
  });

  test.each([true, false])('stays sound after any changes, with totals: %s', async (totals) => {
    const bytes = await withTable(totals, (sheet) => {
      sheet.getColumn(4).values = [2026, 'x'];
      sheet.mergeCells('D2:D3');
    });
    const changes = fc.record({
      rows: fc.shuffledSubarray([0, 1, 2, ...(totals ? [3] : []), NEW, ['y']]),
      columns: fc.shuffledSubarray([0, 1, 2, 3, 'new'], { minLength: 1 }),
    });
    await fc.assert(
      fc.property(changes, (change) => void written(bytes, change)),
      { seed: 61, numRuns: 100 },
    );
  });
});

describe('a filter', () => {
  const condition = '<filterColumn colId="1"><filters><filter val="20"/></filters></filterColumn>';
  const filtered = async () =>
    withParts(
      await afterRows(`<autoFilter ref="A1:C4">${condition}</autoFilter>`, (xml) =>
        xml.replace(/<row r="[24]"/g, '$& hidden="1"'),
      ),
      {
        'xl/workbook.xml': (xml) =>
          xml.replace(
            '</sheets>',
            () =>
              '</sheets><definedNames><definedName name="_xlnm._FilterDatabase" localSheetId="0">S!$A$1:$C$4</definedName></definedNames>',
          ),
      },
    );

  test('keeps its conditions, and takes in new rows and columns', async () => {
    const xml = written(await filtered(), { rows: [0, 1, 2, NEW], columns: [0, 1, 2, 'new'] })[SHEET];
    expect(xml).toContain(`<autoFilter ref="A1:D5">${condition}`);
    expect(xml.match(/hidden="1"/g)).toHaveLength(2);
  });

  test('shows its rows again when the column of its condition is deleted', async () => {
    expect(written(await filtered(), { columns: [0, 2] })[SHEET]).not.toMatch(/hidden|filterColumn/);
  });
});

test("what Excel's extensions put on a column goes with it", async () => {
  const on = (range) => `<xm:sqref>${range}</xm:sqref>`;
  const extensions = [
    `<x14:dataValidations count="2">${['B2:B4', 'C2:C4'].map((range) => `<x14:dataValidation>${on(range)}</x14:dataValidation>`).join('')}</x14:dataValidations>`,
    `<x14:conditionalFormattings><x14:conditionalFormatting><x14:cfRule/>${on('B2:B4')}</x14:conditionalFormatting></x14:conditionalFormattings>`,
    `<x14:sparklineGroups><x14:sparklineGroup><x14:sparklines><x14:sparkline><xm:f>S!C2:C4</xm:f>${on('B2')}</x14:sparkline></x14:sparklines></x14:sparklineGroup></x14:sparklineGroups>`,
  ];
  const bytes = await afterRows(`<extLst>${extensions.map((xml) => `<ext>${xml}</ext>`).join('')}</extLst>`);
  expect(written(bytes, { columns: [0, 2] })[SHEET]).toContain(
    `<extLst><ext><x14:dataValidations count="1"><x14:dataValidation>${on('B2:B4')}</x14:dataValidation></x14:dataValidations></ext></extLst>`,
  );
  expect(written(bytes, { columns: [0] })[SHEET]).not.toContain('extLst');
});

test("a data table's inputs, a scenario's cells and a page break follow their rows", async () => {
  const bytes = await afterRows(
    '<scenarios><scenario name="s"><inputCells r="B2" val="1"/></scenario></scenarios><rowBreaks count="1"><brk id="2" man="1"/></rowBreaks>',
    (xml) => xml.replace('<c r="C4">', '$&<f t="dataTable" ref="C4" dt2D="1" r1="B2" r2="B3"/>'),
  );
  const xml = written(bytes, { rows: [NEW, NEW, 0, 2] })[SHEET];
  expect(xml.match(/ref="C5".*?\/>|<inputCells r="\w+"|<brk id="\d"/g)).toEqual([
    'ref="C5" dt2D="1" r1="B4" r2="B3" del2="1"/>',
    '<inputCells r="B4"',
    '<brk id="4"',
  ]);
});

test("a note's box and a control's link follow their cells", async () => {
  const VML = 'xl/drawings/vmlDrawing1.vml';
  const noted = await workbookOf({ S: [NAMES, ...ROWS] }, (sheet) => (sheet.getCell('B2').note = 'ask'));
  const bytes = withParts(noted, {
    [VML]: (xml) =>
      xml.replace(
        /<x:Anchor>.*<\/x:Anchor>/,
        '<x:Anchor>2, 6, 0, 14, 4, 2, 4, 16</x:Anchor><x:FmlaLink>C2</x:FmlaLink>',
      ),
  });
  expect(written(bytes, { rows: [1, 2, 0], columns: [1, 2, 0] })[VML]).toContain(
    '<x:Anchor>1, 6, 2, 14, 3, 2, 6, 16</x:Anchor><x:FmlaLink>B4<',
  );
});

test('a pivot cache keeps a source when its cells are deleted', async () => {
  const CACHE = 'xl/pivotCache/pivotCacheDefinition1.xml';
  const source = '<cacheSource type="worksheet"><worksheetSource ref="B1:B4" sheet="S"/></cacheSource>';
  const bytes = withParts(await afterRows(''), { [CACHE]: () => source });
  expect(written(bytes, { columns: [0, 2] })[CACHE]).toBe(source);
});

test.each([
  ['2027-01-31T08:00:00.000Z', 't="d"><v>2027-01-31T08:00:00.000Z<'],
  ['2027-01-31 08:00', 't="d"><v>2027-01-31T08:00<'],
  ['2027-02-31', 't="inlineStr"'],
])('%s, typed over a date that is written out', async (text, cell) => {
  const bytes = await afterRows('', (xml) =>
    xml.replace('<c r="C2"><v>100', '<c r="C2" t="d"><v>2026-03-01T00:00:00Z'),
  );
  expect(written(bytes, { cells: [[0, 2, text]] })[SHEET]).toContain(`<c r="C2" ${cell}`);
});

test.each(['History', `${'x'.repeat(30)}'s`, 'a/b\u0001', '_x003a_'])(
  'a new workbook for the table %j',
  (name) => {
    const table = {
      name,
      columns: [{ id: 0, name: 'a\u0002', type: 'text', description: '' }],
      rows: [{ id: 1, cells: ['\u0000'] }],
    };
    expect(brokenRules(createWorkbook(table, 'xlsx'))).toEqual([]);
  },
);
