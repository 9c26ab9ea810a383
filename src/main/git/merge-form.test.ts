import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { loadWorkbook, partsOf, withParts, workbookOf } from '../../../tests/support/workbooks';
import { workspace } from '../../../tests/support/workspace';
import { mergeBytes } from './merge-bytes';

function merged(name, ...files) {
  const [base, mine, theirs] = files.map((content) => Buffer.from(content));
  const { bytes, conflicts, problems } = mergeBytes({ base, mine, theirs }, { name, choices: {} });
  return { bytes, conflicts, open: [...conflicts.map(({ id }) => id), ...problems.map(({ code }) => code)] };
}

describe('the form of a text file', () => {
  const edit = (text, ...edits) => edits.reduce((now, [from, to]) => now.replace(from, to), text);
  const CSV = 'id,hp,atk\r\n# Small\r\nrat,5,1\r\nbat,6,2\r\norc,30,7\r\nogre,60,9\r\n';
  const JSON_TEXT =
    '[\n  // Vermin\n  {"id": "rat", "hp": 5},\n  {"id": "bat", "hp": 6},\n  {"id": "orc", "hp": 30}\n]\n';
  /** Each with an edit to a cell, and a change of form. */
  const MINE = { 'U.csv': ['ogre,60', '"ogre",65'], 'U.json': ['"hp": 30}', '"hp":35 }'] };

  test.each([
    ['U.csv', 'quoting', ['bat,', '"bat",']],
    ['U.csv', 'a blank row', ['orc,', '\r\norc,']],
    ['U.csv', "a comment's place", ['# Small\r\nrat,5,1\r\n', 'rat,5,1\r\n# Small\r\n']],
    ['U.csv', 'line ends', [/\r\n/g, '\n']],
    ['U.csv', 'a byte order mark', [/^/, '\ufeff']],
    ['U.csv', 'no last line end', [/\r\n$/, '']],
    ['U.json', 'spacing', ['{"id": "rat"', '{ "id" : "rat"']],
    ['U.json', 'a blank line', ['6},\n', '6},\n\n']],
    [
      'U.json',
      "a comment's place",
      ['// Vermin\n  {"id": "rat", "hp": 5},\n', '{"id": "rat", "hp": 5},\n  // Vermin\n'],
    ],
    ['U.json', 'an escape', ['"bat"', '"b\\u0061t"']],
    ['U.json', 'the order of properties', ['"id": "bat", "hp": 6', '"hp": 6, "id": "bat"']],
  ])('in %s keeps %s beside a change of form by the other side', (name, _, change) => {
    const base = name === 'U.csv' ? CSV : JSON_TEXT;
    const sides = [edit(base, MINE[name]), edit(base, change)];
    for (const [mine, theirs] of [sides, sides.toReversed()])
      expect(String(merged(name, base, mine, theirs).bytes)).toBe(edit(base, MINE[name], change));
  });

  test('is a conflict where both changed one place, which it names', () => {
    const { open, conflicts } = merged(
      'U.csv',
      CSV,
      edit(CSV, ['bat,', '"bat",']),
      edit(CSV, [',6,', ',"6",']),
    );
    expect(open).toEqual(['table U.csv outside']);
    expect(conflicts[0].theirs).toEqual([String.raw`Row 2 of the data: "bat,\"6\",2"`]);
  });

  test('is no conflict where a spreadsheet has rewritten both sides alike', () => {
    const [mine, theirs] = ['1,Imp,6\r\n2,Orc,7', '1,Imp,5\r\n2,Orc,8'].map(
      (rows) => `id,name,hp\r\n${rows}\r\n`,
    );
    const { bytes } = merged('U.csv', 'id,name,hp\n1,"Imp",5\n2,"Orc",7', mine, theirs);
    expect(String(bytes)).toBe('id,name,hp\r\n1,Imp,6\r\n2,Orc,8\r\n');
  });
});

describe("a workbook's formatting", () => {
  const ROWS = [
    ['id', 'hp', 'atk'],
    ['rat', 5, 1],
    ['bat', 6, 2],
    ['orc', 30, 7],
  ];
  const solid = (argb) => ({ type: 'pattern', pattern: 'solid', fgColor: { argb } });
  const book = (...changes) =>
    workbookOf({ Units: ROWS }, (sheet) => {
      sheet.getRow(1).font = { name: 'Calibri', size: 11, bold: true };
      for (const change of changes) change(sheet);
    });
  const set = (address, part, value) => (sheet) => void (sheet.getCell(address)[part] = value);
  const get = (address, part) => (sheet) => sheet.getCell(address)[part];
  const sheetOf = async (bytes) => (await loadWorkbook(bytes)).worksheets[0];
  const HP = set('B4', 'value', 35);
  const RED = set('A2', 'fill', solid('FFFF0000'));
  const LIST = { type: 'list', formulae: ['"1,2,7"'] };
  const LINK = { text: 'bat', hyperlink: 'https://example.org/bat' };
  const RULE = { type: 'cellIs', operator: 'greaterThan', formulae: ['9'], style: { font: { bold: true } } };

  test.each([
    ['a fill', set('C3', 'fill', solid('FF00FF00')), get('C3', 'fill'), solid('FF00FF00')],
    ['a number format', set('C3', 'numFmt', '0.0"x"'), get('C3', 'numFmt'), '0.0"x"'],
    ['a number stored as text', set('C3', 'value', '2'), get('C3', 'value'), '2'],
    ['a validation', set('C3', 'dataValidation', LIST), get('C3', 'dataValidation'), LIST],
    ['a link', set('A3', 'value', LINK), get('A3', 'value'), LINK],
    ['a width', (sheet) => (sheet.getColumn(2).width = 30), (sheet) => sheet.getColumn(2).width, 30],
    ['a height', (sheet) => (sheet.getRow(3).height = 40), (sheet) => sheet.getRow(3).height, 40],
    [
      'frozen rows',
      (sheet) => (sheet.views = [{ state: 'frozen', ySplit: 1 }]),
      (sheet) => sheet.views[0].ySplit,
      1,
    ],
    [
      'a conditional format',
      (sheet) => sheet.addConditionalFormatting({ ref: 'B2:B4', rules: [RULE] }),
      (sheet) => sheet.conditionalFormattings[0].ref,
      'B2:B4',
    ],
  ])('keeps %s beside an edit and a fill by the other side', async (_, change, probe, expected) => {
    const sides = [await book(HP, RED), await book(change)];
    for (const [mine, theirs] of [sides, sides.toReversed()]) {
      const { open, bytes } = merged('U.xlsx', await book(), mine, theirs);
      expect(open).toEqual([]);
      const sheet = await sheetOf(bytes);
      expect([sheet.getCell('B4').value, sheet.getCell('A2').fill, probe(sheet)]).toEqual([
        35,
        solid('FFFF0000'),
        expected,
      ]);
    }
  });

  test('follows its row where the other side has put one above it', async () => {
    const inserted = await book((sheet) => sheet.insertRow(2, ['imp', 1, 1]), set('C2', 'numFmt', '0.0'));
    const sheet = await sheetOf(merged('U.xlsx', await book(), inserted, await book(RED)).bytes);
    expect([sheet.getCell('A3').value, sheet.getCell('A3').fill, sheet.getCell('C2').numFmt]).toEqual([
      'rat',
      solid('FFFF0000'),
      '0.0',
    ]);
    expect(sheet.getCell('A2').fill?.fgColor).toBeUndefined();
  });

  test('is a conflict where both changed one cell, and where both changed what cannot be carried over', async () => {
    const { conflicts } = merged(
      'U.xlsx',
      await book(),
      await book(RED),
      await book(set('A2', 'fill', solid('FF0000FF'))),
    );
    expect(conflicts).toMatchObject([
      { id: 'table U.xlsx outside', mine: ['Units!A2: fill #FF0000'], theirs: ['Units!A2: fill #0000FF'] },
    ]);
    const sides = [
      await book(set('B2', 'dataValidation', LIST)),
      await book(set('C2', 'dataValidation', LIST)),
    ];
    expect(merged('U.xlsx', await book(), ...sides).open).toEqual(['table U.xlsx outside']);
  });

  test("keeps an edit to a chart, and takes the values that a chart remembers for nobody's edit", async () => {
    const link = (kind, target) => () =>
      `<Relationships><Relationship Id="a" Type="x/${kind}" Target="${target}"/></Relationships>`;
    const charted = async (colour, shown, ...changes) =>
      withParts(await book(...changes), {
        'xl/worksheets/sheet1.xml': (xml) => xml.replace('</worksheet>', '<drawing r:id="a"/>$&'),
        'xl/worksheets/_rels/sheet1.xml.rels': link('drawing', '../drawings/drawing1.xml'),
        'xl/drawings/drawing1.xml': () => '<wsDr><absoluteAnchor><chart r:id="a"/></absoluteAnchor></wsDr>',
        'xl/drawings/_rels/drawing1.xml.rels': link('chart', '../charts/chart1.xml'),
        'xl/charts/chart1.xml': () =>
          `<chartSpace><srgbClr val="${colour}"/><f>Units!B4</f><numCache><v>${shown}</v></numCache></chartSpace>`,
      });
    const [base, theirs] = [await charted('000000', 30), await charted('FF0000', 30)];
    const { bytes } = merged('U.xlsx', base, await charted('000000', 35, HP), theirs);
    expect(partsOf(bytes)['xl/charts/chart1.xml']).toContain('FF0000');
    expect(partsOf(bytes)['xl/worksheets/sheet1.xml']).toContain('<v>35</v>');
    expect(merged('U.xlsx', base, await charted('0000FF', 35, HP), theirs).open).toEqual([
      'table U.xlsx outside',
    ]);
  });

  test.skipIf(spawnSync('soffice', ['--version']).status !== 0)(
    'is not changed by saving in LibreOffice, on either side',
    async () => {
      const { write, read, at } = workspace();
      const dressed = (...changes) =>
        book(
          RED,
          set('C2', 'dataValidation', LIST),
          set('C4', 'numFmt', '0.0%'),
          (sheet) => (sheet.getColumn(1).width = 20),
          ...changes,
        );
      const files = {
        mine: await dressed(HP),
        theirs: await dressed(set('C3', 'value', 3), set('C3', 'fill', solid('FF00FF00'))),
      };
      const profile = `-env:UserInstallation=${pathToFileURL(at('profile'))}`;
      const paths = Object.entries(files).map(([side, bytes]) => write(`${side}.xlsx`, bytes));
      spawnSync('soffice', [
        profile,
        '--headless',
        '--convert-to',
        'xlsx',
        '--outdir',
        at('saved'),
        ...paths,
      ]);
      for (const mine of [files.mine, read('saved/mine.xlsx')])
        for (const theirs of [files.theirs, read('saved/theirs.xlsx')]) {
          const { conflicts, bytes } = merged('U.xlsx', await dressed(), mine, theirs);
          expect(conflicts).toEqual([]);
          const sheet = await sheetOf(bytes);
          expect([
            sheet.getCell('B4').value,
            sheet.getCell('C3').value,
            sheet.getCell('C3').fill.fgColor,
          ]).toEqual([35, 3, { argb: 'FF00FF00' }]);
        }
    },
  );
});
