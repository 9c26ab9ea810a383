import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { loadWorkbook, workbookOf } from '../../../tests/support/workbooks';
import { workspace } from '../../../tests/support/workspace';
import { mergeFiles } from './merge-driver';

function merged(name, base, mine, theirs, more = {}) {
  const { write, read } = workspace();
  const files = { base: write('O', base), mine: write('A', mine), theirs: write('B', theirs) };
  const { isDone, conflicts, problems } = mergeFiles({ files, name, choices: {}, ...more });
  const bytes = read('A');
  if (!isDone) expect(bytes.equals(Buffer.from(mine))).toBe(true);
  const open = [
    ...conflicts.filter(({ answer }) => !answer).map(({ id }) => id),
    ...problems.map(({ code }) => code),
  ];
  return { open, bytes, text: isDone ? String(bytes) : undefined };
}

/** Each side as a replacement in the base. */
const edit = (text, ...edits) => edits.reduce((now, [from, to]) => now.replace(from, to), text);

function expectBoth(name, base, one, other) {
  const [first, second] = [edit(base, one), edit(base, other)];
  expect(new Set([base, first, second]).size).toBe(3);
  expect(merged(name, base, first, second).text).toBe(edit(base, one, other));
  expect(merged(name, base, second, first).text).toBe(edit(base, one, other));
}

describe('a delimited file', () => {
  const BASE =
    'Units of act one\r\nid,hp,atk\r\n# Small\r\nrat,5,1\r\nbat,6,"2"\r\n# Large\r\norc,30,7\r\nogre,60,9\r\n';
  const HP = ['orc,30', 'orc,35'];

  test.each([
    ['another cell of the row', [',7', ',8']],
    ['a comment', ['# Small', '# Vermin']],
    ['a new comment', ['ogre', '# Boss\r\nogre']],
    ['the title', ['act one', 'act two']],
    ['a row that starts a section', ['# Large\r\n', '# Large\r\ntroll,50,8\r\n']],
    ['a row that is commented out', ['bat,', '#bat,']],
    ['a deleted row', ['rat,5,1\r\n', '']],
    ['line ends', [/\r\n/g, '\n']],
  ])('keeps an edit and %s, whichever side is which', (_, other) => expectBoth('U.csv', BASE, HP, other));

  test('inferred types are no conflict', () =>
    expectBoth('U.csv', 'id,hp\na,1\nb,2\n', ['a,1', 'a,1.5'], ['b,2', 'b,many']));

  test('comments changed on both sides are a conflict, unless they were changed alike', () => {
    const [small, large] = [
      ['Small', 'Tiny'],
      ['Large', 'Huge'],
    ];
    const sides = ['U.csv', BASE, edit(BASE, small, HP), edit(BASE, large)];
    expect(merged(...sides).open).toEqual(['table U.csv outside']);
    expect(merged(...sides, { prefer: 'theirs' }).text).toBe(edit(BASE, large, HP));
    expect(merged('U.csv', BASE, edit(BASE, small, HP), edit(BASE, small)).text).toBe(edit(BASE, small, HP));
  });

  test('takes the encoding of the side that needs one', () => {
    const base = 'id,name,hp\n1,orc,5\n2,elf,6\n';
    const [name, hp] = [
      ['orc', '사나운 오크 전사입니다'],
      ['elf,6', 'elf,7'],
    ];
    const { bytes } = merged('U.csv', base, edit(base, hp), iconv.encode(edit(base, name), 'cp949'));
    expect(iconv.decode(bytes, 'cp949')).toBe(edit(base, name, hp));
  });

  test('reads every side of a short Korean file in the same encoding', () => {
    const file = (rows) => iconv.encode(`id,name,hp\n${rows}`, 'cp949');
    const added = '3,얼음 골렘,3\n4,붉은 늑대,4\n';
    const sides = ['1,검,1\n2,활,2\n', `1,검,1\n2,활,2\n${added}`, '1,검,5\n2,가,2\n'].map(file);
    expect(merged('U.csv', ...sides).bytes).toEqual(file(`1,검,5\n2,가,2\n${added}`));
  });

  test('that both sides added has the rows of both', () => {
    expect(merged('U.csv', '', 'id,hp\na,1\nb,2\n', 'id,hp\na,1\nc,3.5\n').text).toBe(
      'id,hp\na,1\nb,2\nc,3.5\n',
    );
  });
});

describe('a JSON file', () => {
  const BASE = `{
  "version": 3,
  "units": [
    // Vermin
    { "id": "rat", "hp": 5, "atk": 1, "boss": false },
    { "id": "orc", "hp": 30, "atk": 7, "boss": true }
  ]
}\n`;
  const HP = ['"hp": 30', '"hp": 35'];

  test.each([
    ['another cell of the row', ['"atk": 7', '"atk": 8']],
    ['a key beside the table', ['"version": 3', '"version": 4']],
    ['a comment', ['Vermin', 'Small']],
    ['a number that became a string', ['"atk": 1', '"atk": "1"']],
    ['a removed property', [', "boss": false', '']],
    ['a property in one record', ['"atk": 1', '"atk": 1, "flies": true']],
    ['a new record', ['// Vermin\n', '// Vermin\n    { "id": "bat", "hp": 2 },\n']],
  ])('keeps an edit and %s, whichever side is which', (_, other) => expectBoth('U.json', BASE, HP, other));

  test('of lines keeps the kind of a value', () => {
    expectBoth(
      'U.jsonl',
      '{"id":1,"a":NaN,"b":1}\n{"id":2,"a":2,"b":2}\n',
      ['"b":1', '"b":5'],
      ['"a":2', '"a":"2"'],
    );
  });

  test('of names and values merges by name', () => {
    expectBoth(
      'S.json',
      '{\n  "name": "x",\n  "speed": 2,\n  "tags": ["a"]\n}\n',
      ['2', '2.5'],
      ['"a"', '"a", "b"'],
    );
  });

  test('with other keys changed on both sides is a conflict', () => {
    const [mine, theirs] = ['4', '5'].map((version) => edit(BASE, ['3', version]));
    expect(merged('U.json', BASE, mine, theirs).open).toEqual(['table U.json outside']);
  });

  test.each([
    ['[1, 2, 3]', '[1, 20, 3]', '[1, 30, 3]', 'notRecords'],
    ['[[0, 0], [0, 0]]', '[[0, 1], [0, 0]]', '[[0, 0], [1, 0]]', 'notRecords'],
    ['1', '2', '3', 'noTable'],
    ['[{"a": 1}]', '[{"a": 2}]', '[{"a": ', 'badJson'],
  ])('that is no table, as %s, is left alone', (base, mine, theirs, code) => {
    expect(merged('X.json', base, mine, theirs, { prefer: 'theirs' }).open).toEqual([code]);
  });
});

describe('a workbook', () => {
  const power = (row, factor = 2) => ({ formula: `B${row}*${factor}` });
  /** Saves each result, as Excel would. */
  const calculate = (sheet) =>
    sheet.getColumn('D').eachCell((cell) => {
      const [input, factor] = cell.formula?.split('*') ?? [];
      if (input) cell.value = { formula: cell.formula, result: sheet.getCell(input).value * factor };
    });
  const book = (finish) =>
    workbookOf(
      {
        Units: [
          ['id', 'hp', 'atk', 'power'],
          ['rat', 5, 1, power(2)],
          ['orc', 30, 7, power(3)],
        ],
        Items: [
          ['id', 'cost'],
          ['axe', 9],
          ['bow', 12],
        ],
      },
      (sheet, all) => (finish?.(sheet, all), calculate(sheet)),
    );
  const set = (address, value) => (sheet) => void (sheet.getCell(address).value = value);
  const mergeBooks = async (mine, theirs, more) =>
    merged('U.xlsx', await book(), await book(mine), await book(theirs), more);
  const valueAt = (address) => (result) => result.getWorksheet('Units').getCell(address).value;
  const sheetNames = (result) => result.worksheets.map(({ name }) => name).join();
  const dropItems = (_, all) => all.removeWorksheet('Items');

  test.each([
    ['another cell', set('C3', 8), valueAt('C3'), 8],
    ['a formula', set('D2', power(2, 3)), valueAt('D2'), { formula: 'B2*3', result: 15 }],
    ['a value typed over a formula', set('D2', 1), valueAt('D2'), 1],
    [
      'a row with a formula',
      (sheet) => sheet.addRow(['elf', 9, 2, power(4)]),
      valueAt('D4'),
      { formula: 'B4*2', result: 18 },
    ],
    [
      'a note',
      (sheet) => (sheet.getCell('A2').note = 'Weak'),
      (result) => result.worksheets[0].getCell('A2').note,
      'Weak',
    ],
    [
      'a new sheet',
      (_, all) =>
        all.addWorksheet('Maps').addRows([
          ['id', 'size'],
          ['cave', 3],
        ]),
      sheetNames,
      'Units,Items,Maps',
    ],
    ['a deleted sheet', dropItems, sheetNames, 'Units'],
  ])('keeps an edit and %s, whichever side is which', async (_, other, probe, expected) => {
    for (const sides of [
      [set('B3', 35), other],
      [other, set('B3', 35)],
    ]) {
      const { open, bytes } = await mergeBooks(...sides);
      const result = await loadWorkbook(bytes);
      expect([open, valueAt('B3')(result), probe(result)]).toEqual([[], 35, expected]);
    }
  });

  test('has the results of one side’s formula and the other’s input, or stops if they cannot be calculated', async () => {
    const { bytes } = await mergeBooks(set('B3', 35), set('D3', power(3, 5)));
    expect(valueAt('D3')(await loadWorkbook(bytes))).toEqual({ formula: 'B3*5', result: 175 });
    const odd = set('E3', { formula: 'STUDIO_CURVE(B3)', result: 4 });
    const labelled = (sheet) => (set('E1', 'odd')(sheet), odd(sheet));
    expect((await mergeBooks(set('B3', 35), labelled)).open).toEqual(['mergeLosesResults']);
    const forced = await mergeBooks(set('B3', 35), labelled, { prefer: 'mine' });
    expect(valueAt('E3')(await loadWorkbook(forced.bytes))).toEqual({ formula: 'STUDIO_CURVE(B3)' });
  });

  test('formulas that only followed their rows are no change', async () => {
    const dropRat = (sheet) => (sheet.spliceRows(2, 1), set('D2', power(2))(sheet));
    const { open, bytes } = await mergeBooks(dropRat, set('D3', power(3, 5)));
    expect([open, valueAt('D2')(await loadWorkbook(bytes)).formula]).toEqual([[], 'B2*5']);
  });

  test.each([
    ['another formula', set('D2', power(2, 4))],
    ['a value typed over it', set('D3', 99)],
    ['the deletion of its row', (sheet) => sheet.spliceRows(3, 1), 'Units[orc]'],
  ])('a changed formula against %s is a conflict', async (_, other, conflict = 'table U.xlsx outside') => {
    const formula = set('D3', power(3, 5));
    expect((await mergeBooks(formula, other)).open).toContain(conflict);
    expect((await mergeBooks(other, formula)).open).toContain(conflict);
  });

  test('formulas that each side changed, and the other typed over, are a conflict', async () => {
    const side = (changed, typed) => (sheet) => (
      set(`D${changed}`, power(changed, 5))(sheet),
      set(`D${typed}`, 99)(sheet)
    );
    expect((await mergeBooks(side(2, 3), side(3, 2))).open).toContain('table U.xlsx outside');
  });

  test('an edit in a sheet that the other side deleted or renamed is a conflict', async () => {
    const cost = (_, all) => set('B2', 10)(all.getWorksheet('Items'));
    const rename = (_, all) => (all.getWorksheet('Items').name = 'Gear');
    expect((await mergeBooks(cost, dropItems)).open).toContain('table Items');
    expect((await mergeBooks(rename, cost)).open).toContain('table Items');
    const kept = await mergeBooks(cost, dropItems, { prefer: 'mine' });
    expect((await loadWorkbook(kept.bytes)).getWorksheet('Items').getCell('B2').value).toBe(10);
  });
});
