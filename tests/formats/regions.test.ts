// Which tables are found in a sheet or a delimited file.
import { describe, expect, test } from 'vitest';
import { readFile } from '../../src/formats/read-file';
import { workbookOf } from '../support/workbooks';

const csv = (...lines) => Buffer.from(`${lines.join('\n')}\n`);
const formula = (text, result) => ({ formula: text, result });

/** Also checks that the stored reading gives the same tables. */
function read(bytes, name = 'a.csv', choices = {}) {
  const file = readFile(bytes, name, choices);
  const contentOf = ({ tables }) => tables.map(({ part, columns, rows }) => [part, columns, rows]);
  expect(contentOf(readFile(bytes, name, file.reading))).toEqual(contentOf(file));
  return file;
}
const shapes = ({ tables }) =>
  tables.map(({ extent, rows }) => `${extent.range} ${extent.layout} ${rows.length}`);
const names = ({ columns }) => columns.map(({ name }) => name);

describe('a plain table stays whole', () => {
  test.each([
    ['a blank row', ['name,hp', 'Imp,10', '', 'Elf,20', 'Orc,30'], 3],
    ['blank rows and sparse cells', ['name,hp,mp,sp', 'Imp,10,1,2', '', '', 'Elf,20,,', 'Orc,30,,'], 3],
    ['a blank column', ['name,hp,,atk,def', 'Imp,10,,1,2', 'Elf,20,,3,4', 'Orc,30,,5,6'], 3],
    ['a blank column before few notes', ['name,hp,,note', 'Imp,10,,', 'Elf,20,,too weak', 'Orc,30,,'], 3],
    ['placeholders after a gap', ['name,hp,mp', 'Imp,10,1', '', 'Elf,TBD,-', 'Orc,30,2'], 3],
    ['a record that has only its name', ['name,hp,mp', 'Imp,10,1', 'Elf,,', 'Orc,30,2'], 3],
    ['a monster named Total', ['name,hp,atk', 'Imp,10,1', 'Elf,20,2', 'Total,500,40'], 3],
    ['stats as records', ['stat,base,growth', 'hp,100,10', 'attack,12,2', 'speed,5,0'], 3],
  ])('with %s', (_, lines, count) => {
    const { tables } = read(csv(...lines));
    expect(tables.map(({ part, region, rows }) => [part, region, rows.length])).toEqual([
      ['', undefined, count],
    ]);
  });
});

test.each([
  [
    'side by side',
    ['gun,dmg,,wave,foes', 'Colt,5,,1,10', 'Uzi,3,,2,14', ',,,3,20'],
    ['A1:B3 rows 2', 'D1:E4 rows 3'],
  ],
  [
    'side by side with no keys',
    ['from,xp,,from,xp', 'shop,2,,loot,1', 'shop,4,,loot,3'],
    ['A1:B3 rows 2', 'D1:E3 rows 2'],
  ],
  [
    'side by side with a blank row',
    ['gun,dmg,,wave,foes', 'Colt,5,,1,10', '', 'Uzi,3,,2,14', ',,,3,20'],
    ['A1:B4 rows 2', 'D1:E5 rows 3'],
  ],
  ['stacked', ['foe,hp', 'Rat,5', 'Bat,7', '', 'tower,dmg', 'Bow,3'], ['A1:B3 rows 2', 'A5:B6 rows 1']],
  [
    'stacked under titles',
    ['Foes,,', 'foe,hp,xp', 'Rat,5,1', 'Bat,7,2', 'Towers,,', 'tower,dmg,cost', 'Bow,3,9'],
    ['A2:C4 rows 2', 'A6:C7 rows 1'],
  ],
  ['on its side', ['stat,Imp,Elf', 'hp,10,20', 'attack,1,2', '', 'speed,3,4'], ['A1:C5 columns 2']],
  ['names beside values', ['startGold,100', 'maxLevel,30'], ['A1:B2 pairs 2']],
  [
    'settings over a table',
    ['tax,0.1', 'cap,99', '', 'name,hp,mp', 'Imp,1,2', 'Elf,3,4'],
    ['A1:B2 pairs 2', 'A4:C6 rows 2'],
  ],
  ['a header of numbers', [',1,2,3', 'Axe,15,20,25', 'Bow,10,12,14'], ['A1:D3 rows 2']],
  ['a total', ['name,hp,atk', 'Imp,10,1', 'Elf,20,2', 'Total,30,3'], ['A1:C3 rows 2']],
  ['sections', ['id,name,hp', 'Forest,,', '1,Imp,10', '2,Elf,20', 'Cave,,', '3,Bat,5'], ['A1:C6 rows 3']],
])('%s', (_, lines, expected) => expect(shapes(read(csv(...lines)))).toEqual(expected));

describe.each([5, 31, 200])('blocks of %i rows, one blank column apart', (height) => {
  const rowsOf = (header, cellsAt) => [
    header.split(','),
    ...Array.from({ length: height }, (_, at) => cellsAt(at + 1)),
  ];
  const foe = (n) => [`foe ${n}`, 90 - (n % 7), null];
  const item = (n) => [`item ${n}`, 3 + (n % 4)];
  const outcomeOf = ({ tables, remarks }) => [
    tables.map(({ rows }) => rows.length),
    remarks.map(({ code }) => code).filter((code) => code.startsWith('sides')),
  ];

  test.each([
    ['a count', 'foe,hp,,wave,size', (n) => [...foe(n), n, 4], 2, []],
    ['a repeated header', 'foe,gold,,item,gold', (n) => [...foe(n), ...item(n)], 2, []],
    ['names', 'foe,hp,,item,price', (n) => [...foe(n), ...item(n)], 2, ['sidesParted']],
    ['ids', 'foeId,hp,,아이템 번호,price', (n) => [1000 + n, 9, null, 2000 + n, 4], 2, ['sidesParted']],
    ['more numbers', 'foe,hp,,atk,def', (n) => [...foe(n), n % 3, 4], 1, []],
    ['more of a curve', 'level,hp,,xp,gold', (n) => [n, n * 9, null, n * 50, n * 4], 1, []],
    ['names made from the left', 'foe,hp,,skin,scale', (n) => [...foe(n), `Foe_${n}_red`, 2], 1, []],
    [
      'words after an id and a name',
      'id,foe,hp,,skill,power',
      (n) => [n, ...foe(n), ...item(n)],
      1,
      ['sidesJoined'],
    ],
    ['a field that is no key', 'foe,hp,,icon,scale', (n) => [...foe(n), ...item(n)], 1, ['sidesJoined']],
  ])('with %s on the right', async (_, header, cellsAt, count, warnings) => {
    const rows = rowsOf(header, cellsAt);
    const files = [
      read(csv(...rows.map((cells) => cells.join(',')))),
      read(await workbookOf({ S: rows }), 'a.xlsx'),
    ];
    for (const file of files) expect(outcomeOf(file)).toEqual([Array(count).fill(height), warnings]);
  });

  test('are one table if formulas read across each row', async () => {
    const rows = rowsOf('foe,hp,,drop,worth', (n) => [...foe(n), `item ${n}`, formula(`B${n + 1}*0`, 0)]);
    expect(outcomeOf(read(await workbookOf({ S: rows }), 'a.xlsx'))).toEqual([[height], []]);
  });

  test('are two tables if the right one is a row shorter', () => {
    const rows = rowsOf('foe,hp,,item,price', (n) => [...foe(n), ...(n < height ? item(n) : [])]);
    expect(outcomeOf(read(csv(...rows.map((cells) => cells.join(',')))))).toEqual([[height, height - 1], []]);
  });
});

test('headings stay among rows that only they tell apart', () => {
  const file = read(csv('name,hp,mp', '[Easy],,', 'Imp,10,1', '[Hard],,', 'Imp,20,2'));
  expect(file.tables[0].rows.map(([name]) => name)).toEqual(['[Easy]', 'Imp', '[Hard]', 'Imp']);
  expect(file.remarks.map(({ code }) => code)).toContain('headingsKept');
});

test('a header of three rows gives each column all its groups', () => {
  const lines = [
    'id,Easy,,,,Hard,,,',
    ',Hit,,Heal,,Hit,,Heal,',
    ',lo,hi,lo,hi,lo,hi,lo,hi',
    'rat,1,2,3,4,5,6,7,8',
    'bat,2,3,4,5,6,7,8,9',
  ];
  const [table] = read(csv(...lines)).tables;
  expect(names(table).filter((_, at) => at % 4 === 0)).toEqual(['id', 'Easy Heal hi', 'Hard Heal hi']);
  expect(table.rows).toHaveLength(2);
});

test('constants and results outside a table are loose cells, but its totals alone are not', async () => {
  const table = (top) => [
    ['name', 'hp'],
    ['Imp', 10],
    ['Elf', 20],
    ['All', formula(`SUM(B${top + 1}:B${top + 2})`, 30)],
  ];
  const bytes = await workbookOf({
    A: table(1),
    B: [['rate', 2, null, 'twice', formula('B1*2', 4)], [], ...table(3)],
  });
  const { tables } = read(bytes, 'a.xlsx');
  expect(tables.map(({ name }) => name)).toEqual(['A', 'B', 'B_cells']);
  expect(shapes({ tables }).slice(0, 2)).toEqual(['A1:B3 rows 2', 'A3:B5 rows 2']);
  expect(tables[2].rows).toEqual([
    ['B1', 'rate', '2'],
    ['E1', 'twice', '4'],
    ['B6', 'All', '30'],
  ]);
});

test('a column of formulas that work with each record belongs to its table', async () => {
  const rows = [10, 20, 30].map((hp, at) => [`unit ${at}`, hp, null, formula(`B${at + 2}*2`, hp * 2)]);
  expect(shapes(read(await workbookOf({ S: [['name', 'hp'], ...rows] }), 'a.xlsx'))).toEqual([
    'A1:D4 rows 3',
  ]);
});

test("Excel's tables give their ranges and names, without their totals", async () => {
  const bytes = await workbookOf({ S: [] }, (sheet) => {
    const columns = (...headers) => headers.map((name) => ({ name }));
    sheet.addTable({
      name: 'Guns',
      ref: 'A1',
      totalsRow: true,
      columns: columns('gun', 'dmg'),
      rows: [
        ['Colt', 5],
        ['Uzi', 3],
      ],
    });
    sheet.addTable({
      name: 'Waves',
      ref: 'C1',
      columns: columns('wave', 'foes'),
      rows: [
        [1, 10],
        [2, 14],
      ],
    });
  });
  const file = read(bytes, 'a.xlsx');
  expect([file.tables.map(({ name }) => name), shapes(file)]).toEqual([
    ['Guns', 'Waves'],
    ['A1:B3 rows 2', 'C1:D3 rows 2'],
  ]);
});

describe('choices', () => {
  const STACKED = csv('foe,hp', 'Rat,5', 'Bat,7', 'Total,12', '', 'tower,dmg', 'Bow,3');
  const region = (range, layout = 'rows') => ({ sheet: '', range, layout });

  test('a sheet can be one table, as it stays in a reading from before regions', () => {
    expect(shapes(read(STACKED, 'a.csv', { whole: true }))).toEqual(['A1:B7 rows 5']);
    const reading = {
      encoding: 'utf-8',
      delimiter: ',',
      parts: [{ part: '', headerRow: 1, dataRow: 2, comment: '' }],
    };
    const pulled = readFile(STACKED, 'a.csv', {
      known: { bytes: () => STACKED, reading, tables: new Map() },
    });
    for (const file of [read(STACKED, 'a.csv', reading), pulled])
      expect([shapes(file), file.reading.regions]).toEqual([['A1:B7 rows 5'], undefined]);
  });

  test('drawn regions are read as drawn, and the rest is named', () => {
    const file = read(STACKED, 'a.csv', { regions: [region('A2:B3', 'pairs')] });
    expect(file.tables[0].rows).toEqual([
      ['Rat', '5'],
      ['Bat', '7'],
    ]);
    expect(file.remarks.find(({ code }) => code === 'cellsLeftOut').details).toEqual({
      ranges: 'A1:B1, A4:B4, A6:B7',
    });
  });

  test.each([
    ['regionsOverlap', [region('A1:B3'), region('B3:B4')]],
    ['regionIsEmpty', [region('F1:G3')]],
  ])('%s', (code, regions) =>
    expect(() => read(STACKED, 'a.csv', { regions })).toThrow(
      expect.objectContaining({ problems: [expect.objectContaining({ code })] }),
    ),
  );
});
