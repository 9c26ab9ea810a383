// Tables that touch are told apart, and a plain table with gaps or words in it is not.
import { expect, test } from 'vitest';
import { parseArea, areaName } from '../../src/core/excel/addresses';
import { formatFor } from '../../src/formats';
import { readFile } from '../../src/formats/read-file';
import { workbookOf } from '../support/workbooks';

const cellOf = (text) =>
  text.startsWith('=') ? { formula: text.slice(1), result: 1 } : text === '' ? null : Number(text) || text;
const rowsOf = (lines) => lines.map((line) => line.split(',').map(cellOf));
const bytesOf = async (kind, lines) =>
  kind === 'csv' ? Buffer.from(lines.join('\n')) : workbookOf({ S: rowsOf(lines) });
const shapes = ({ tables }) => tables.map(({ extent }) => `${extent.range} ${extent.layout}`);
const count = (length, line) => Array.from({ length }, (_, at) => line(at + 1));

const tier = (name) => [`${name},Bow,Axe,Orb`, 'cost,5,6,7', 'damage,2,3,4', 'range,8,1,5'];
const LOOT = ['Rat,2,5', 'Bat,3,9'];
const curve = (gold) => [
  'day,rats,gold,foe,drop,most',
  ...count(
    8,
    (day) => `${day},${day + 3},${gold(day + 1)},${day === 5 ? 'bonus,10' : (LOOT[day - 1] ?? '')}`,
  ),
];
const SKILLS = [
  'name,hp,skill,power,cost',
  ...count(9, (at) => `unit ${at},${at}5,${['Fire,3,4', 'Ice,5,6'][at - 1] ?? ',,'}`),
];

test.each([
  [
    'a header with another corner',
    'csv',
    [...tier('Tier 1'), ...tier('Tier 2')],
    'A1:D4 columns,A5:D8 columns',
  ],
  ['the same after a gap', 'csv', [...tier('Tier 1'), '', ...tier('Tier 2')], 'A1:D4 columns,A6:D9 columns'],
  ['the same header and names', 'csv', [...tier('stat'), ...tier('stat')], 'A1:D4 columns,A5:D8 columns'],
  ['a new header', 'xlsx', ['foe,hp,xp', ...LOOT, 'gun,damage,cost', 'Colt,3,9'], 'A1:C3 rows,A4:C5 rows'],
  [
    'a short table that is read',
    'xlsx',
    curve((row) => `=B${row}*$E$2+$E$6`),
    'A1:C9 rows,D1:F3 rows,E6 cells',
  ],
  [
    'a short table on the left',
    'xlsx',
    ['foe,drop,most,day,gold', ...count(8, (day) => `${LOOT[day - 1] ?? ',,'},${day},=D${day + 1}*$B$2`)],
    'A1:C3 rows,D1:E9 rows',
  ],
  [
    'names and a count',
    'csv',
    ['gun,dmg,,wave,foes', 'Colt,5,,1,10', 'Uzi,3,,2,14'],
    'A1:B3 rows,D1:E3 rows',
  ],
  [
    'a count and names',
    'csv',
    ['wave,foes,,gun,dmg', '1,10,,Colt,5', '2,14,,Uzi,3'],
    'A1:B3 rows,D1:E3 rows',
  ],
  [
    'a labelled result under a table',
    'xlsx',
    ['foe,hp,xp', ...LOOT, 'Orc,4,4', ',Factor', ',=B2*C3'],
    'A1:C4 rows,B6 cells',
  ],
])('parted: %s', async (_, kind, lines, expected) =>
  expect(shapes(readFile(await bytesOf(kind, lines), `a.${kind}`, {})).join()).toBe(expected),
);

test.each([
  ['optional columns that the first records fill', SKILLS],
  ['optional columns that each record works with', curve((row) => `=B${row}+E${row}`)],
  ['words among numbers', ['foe,hp,xp', ...LOOT, 'Ghost,high,low', 'Orc,4,4']],
  ['a header that is repeated over new records', ['foe,hp,xp', ...LOOT, 'foe,hp,xp', 'Orc,4,4']],
  ['a field that counts by chance', ['name,hp,,atk,def', 'Imp,10,,1,2', 'Elf,20,,2,4', 'Orc,30,,3,6']],
  ['words after an id and a name', ['id,name,hp,,skill,power', '1,Imp,10,,Fire,2', '2,Elf,20,,Ice,4']],
])('one table: %s', async (_, lines) => {
  for (const kind of ['csv', 'xlsx'])
    expect(readFile(await bytesOf(kind, lines), `a.${kind}`, {}).tables).toHaveLength(1);
});

test.each([
  ['a table below', [...tier('Tier 1'), ...tier('Tier 2')], 'A1:D8', 'A1:D4', ['A5:D8']],
  [
    'tables on both sides',
    ['1', '2', '3'].flatMap((at) => tier(`Tier ${at}`)),
    'A1:D12',
    'A5:D8',
    ['A1:D4', 'A9:D12'],
  ],
  ['a longer table beside it', curve(String), 'A1:F9', 'D1:F3', ['A1:C9']],
  ['records that were trimmed off', ['foe,hp', 'Rat,1', 'Bat,2', 'Orc,3', 'Elf,4'], 'A1:B5', 'A1:B3', []],
  ['a column that was trimmed off', ['foe,hp,xp', ...LOOT, 'Orc,4,4'], 'A1:C4', 'A1:B4', []],
])('left over from a redrawn region: %s', async (_, lines, old, drawn, expected) => {
  const [sheet] = formatFor('csv').read(await bytesOf('csv', lines), 'csv', {}).sheets;
  const found = sheet.findLeftOver(parseArea(old), { ...parseArea(drawn), layout: 'rows' });
  expect(found.map(areaName)).toEqual(expected);
});

test('a sheet of merged captions gives no table, unless it is asked for or was imported', async () => {
  const sheets = {
    Chart: [['How it fits'], [], [], ['Big circles matter most']],
    S: rowsOf(['foe,hp,xp', ...LOOT]),
  };
  const bytes = await workbookOf(sheets, (sheet) =>
    ['A1:F2', 'A4:F6'].forEach((area) => sheet.mergeCells(area)),
  );
  const parts = (choices) => readFile(bytes, 'a.xlsx', choices).tables.map(({ part }) => part);
  const { reading, remarks } = readFile(bytes, 'a.xlsx', {});
  expect(remarks).toMatchObject([{ code: 'sheetHasNoTable', details: { sheet: 'Chart' } }]);
  expect([parts({}), parts(reading)]).toEqual([['S'], ['S']]);
  const asked = readFile(bytes, 'a.xlsx', { parts: [{ part: 'Chart', whole: true }] });
  expect(parts(asked.reading)).toEqual(['Chart', 'S']);
});
