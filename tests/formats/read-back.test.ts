// What is written must read back as it was typed: in a new project, and in the project that wrote it.
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { countApostrophes, formatFor } from '../../src/formats';
import { readFile } from '../../src/formats/read-file';
import { openFile } from '../support/files';
import { loadWorkbook, partsOf, workbookOf } from '../support/workbooks';
import { rearrange } from './rearrange';

const tableOf = (names, rows, descriptions = []) => ({
  name: 'T',
  key: [],
  columns: names.map((name, id) => ({ id, name, type: 'text', description: descriptions[id] ?? '' })),
  rows: rows.map((cells, at) => ({ id: at + 1, cells })),
});
const create = (extension, table, options) => formatFor(extension).create(table, extension, options);
const rowsIn = (name, content, choices = {}) => readFile(Buffer.from(content), name, choices).tables[0].rows;

/** As the first release stored it for a file with a header and then its rows. */
const releasedReading = (comment) => ({
  encoding: 'utf-8',
  delimiter: ',',
  parts: [{ part: '', headerRow: 1, dataRow: 2, comment }],
});

describe('apostrophes', () => {
  const rows = [
    ['1', '+10% 공격력'],
    ['2', "'=typed"],
    ['3', "'Tis"],
    ['4', '-5'],
  ];
  const table = tableOf(['id', 'effect'], rows);
  const GUARDED = "\ufeffid,effect\r\n1,'+10% 공격력\r\n2,''=typed\r\n3,'Tis\r\n4,-5\r\n";

  test('are counted, written and taken off again', () => {
    expect(['csv', 'tsv', 'xlsx', 'json'].map((format) => countApostrophes(table, format))).toEqual([
      2, 2, 0, 0,
    ]);
    expect(String(create('csv', table))).toBe(GUARDED);
    const file = openFile('a.csv', GUARDED);
    expect([file.rows(), file.remarks]).toEqual([rows, ['apostrophesTakenOff']]);
    expect(file.set('T[3].effect=@all').text()).toBe(GUARDED.replace("'Tis", "'@all"));
    expect(rowsIn('a.csv', GUARDED, { apostrophes: false })[0]).toEqual(['1', "'+10% 공격력"]);
  });

  test("can be left out for a game's file", () => {
    const bytes = create('csv', table, { apostrophes: false });
    expect(String(bytes)).toBe("\ufeffid,effect\r\n1,+10% 공격력\r\n2,'=typed\r\n3,'Tis\r\n4,-5\r\n");
    expect([rowsIn('a.csv', bytes), countApostrophes(table, 'csv', { apostrophes: false })]).toEqual([
      rows,
      0,
    ]);
  });

  test("in a game's own file are its text", () => {
    const file = openFile('a.csv', "id,effect\n1,'+ATK\n2,none\n");
    expect(file.rows()[0]).toEqual(['1', "'+ATK"]);
    expect(file.set('T[2].effect=+DEF').text()).toBe("id,effect\n1,'+ATK\n2,+DEF\n");
  });

  test('stay in a project that has read them as text, or in which one was typed', () => {
    expect(rowsIn('a.csv', GUARDED, releasedReading(''))[0]).toEqual(['1', "'+10% 공격력"]);
    const file = rearrange('a.csv', '\ufeffid,effect\n1,none\n', { cells: [[0, 1, "'+ATK"]] });
    expect([file.text, file.readAgain()]).toEqual(["\ufeffid,effect\n1,'+ATK\n", file.table]);
  });
});

describe('descriptions in a new file', () => {
  const table = tableOf(['name', 'say'], [['Imp', 'Hi']], ['', 'Line']);

  test.each(['csv', 'tsv', 'xlsx'])('of %s are written only when asked, and read back', (format) => {
    const read = (options) => openFile(`a.${format}`, create(format, table, options));
    const descriptionsOf = (file) => file.table().columns.map(({ description }) => description);
    expect([read().rows(), descriptionsOf(read())]).toEqual([[['Imp', 'Hi']], ['', '']]);
    const described = read({ describe: true });
    expect([described.rows(), descriptionsOf(described)]).toEqual([[['Imp', 'Hi']], ['', 'Line']]);
  });

  test('leave a workbook as it is until they are asked for', async () => {
    const bytes = await workbookOf({
      S: [
        ['id', 'hp'],
        [1, 5],
      ],
    });
    expect(rearrange('a.xlsx', bytes, { descriptions: { id: 'No', hp: 'Life' } }).bytes.equals(bytes)).toBe(
      true,
    );
  });
});

describe('a row that comes to look like something else', () => {
  const TEXT = 'name,hp,mp\nImp,10,1\n# bosses\nOgre,45,2\n';

  test.each([
    ['a comment', [[1, 0, '#2 Fan']], 'Ogre,', '"#2 Fan",'],
    ['another comment', [[0, 0, '//x']], 'Imp,', '"//x",'],
    [
      'descriptions',
      [
        [0, 1, '많음'],
        [0, 2, '적음'],
      ],
      'Imp,10,1',
      'Imp,"많음",적음',
    ],
    ['a blank row', [0, 1, 2].map((column) => [1, column, '']), 'Ogre,45,2', '"",,'],
  ])('such as %s is quoted, and nothing else differs', (_, cells, from, to) => {
    const file = rearrange('a.csv', TEXT, { cells });
    expect(file.text).toBe(TEXT.replace(from, to));
    expect([file.readBack(), file.readAgain()]).toEqual([file.table, file.table]);
  });

  test('is still a row after a column of such cells is moved first', () => {
    const file = rearrange('a.csv', 'hp,tag\n10,#a\n# bosses\n45,#b\n', { columns: [1, 0] });
    expect([file.text, file.readBack()]).toEqual(['tag,hp\n"#a",10\n# bosses\n"#b",45\n', file.table]);
  });

  test('is still a row in its project after Excel has dropped the quotes, and new comments are comments', () => {
    const file = rearrange('a.csv', TEXT, { cells: [[0, 0, '#2 Fan']] });
    expect(file.readAgain('Units\nname,hp,mp\n#2 Fan,11,1\n# bosses,,\n#Ogre,45,2\nElf,5,5\n').rows).toEqual([
      ['#2 Fan', '11', '1'],
      ['Elf', '5', '5'],
    ]);
  });

  test('in a workbook is a row there too, and an ordinary cell to other programs', async () => {
    const bytes = await workbookOf({ S: [['name', 'hp'], ['Imp', 10], ['# bosses'], ['Ogre', 45]] });
    const file = rearrange('a.xlsx', bytes, { cells: [[1, 0, '#2 Fan']] });
    const book = await loadWorkbook(file.bytes);
    expect(book.worksheets[0].getRow(4).values.slice(1)).toEqual(['#2 Fan', 45]);
    expect(partsOf(file.bytes)['xl/styles.xml']).toBe(partsOf(bytes)['xl/styles.xml']);
    expect([file.readBack(), file.readAgain(await book.xlsx.writeBuffer())]).toEqual([
      file.table,
      file.table,
    ]);
  });

  test.each(['STUDIO_CURVE(A2)', 'IF(A2>10,"",30)'])(
    'is still a row where it holds only %s, whose result an edit has emptied',
    async (formula) => {
      const bytes = await workbookOf({
        S: [['hp', 'mp'], [10, 1], [20, 2], [{ formula, result: 30 }]],
      });
      const file = rearrange('a.xlsx', bytes, { cells: [[0, 0, '15']] });
      expect(file.readBack().rows).toEqual([
        ['15', '1'],
        ['20', '2'],
        ['', ''],
      ]);
    },
  );

  test.each([
    ['all text', '"name","hp"\n"# bosses",""\n"Ogre",45\n"Imp",9\n'],
    ['text with a space', 'name,hp\n"# big ones",\n"Big ogre",45\n"Big imp",9\n'],
    ['what needs it', 'name,hp\n"# big, slow",\nOgre,45\nImp,9\n'],
  ])('is not confused with a comment from a writer that quotes %s', (_, text) => {
    expect(rowsIn('a.csv', text)).toHaveLength(2);
  });

  test('is not found in a file that a project has stored as having a comment there', () => {
    expect(rowsIn('a.csv', 'name,hp\n"#old",1\nOgre,45\n', releasedReading('#'))).toEqual([['Ogre', '45']]);
  });

  test('does not hide a row that somebody puts in place of the descriptions', () => {
    const file = rearrange('a.csv', 'id,hp\n번호,체력\n1,10\n2,20\n', {});
    expect(file.readAgain('id,hp\n0,5\n1,10\n2,20\n').rows).toHaveLength(3);
  });
});

test('a file keeps its encoding where an edit leaves too few words to tell it by', () => {
  const bytes = iconv.encode('id,name\n1,사나운 오크 전사입니다\n', 'cp949');
  const file = rearrange('a.csv', bytes, { cells: [[0, 1, '火']] });
  expect(file.readAgain().rows).toEqual([['1', '火']]);
});

test('a null character, with which a file is no longer text, is refused', () => {
  expect(() => create('csv', tableOf(['id'], [['a\0b']]))).toThrow(/null/);
});

describe('any awkward texts', () => {
  const PLAIN = [
    '',
    ' ',
    '7',
    '1.5',
    'TBD',
    'Imp',
    'id',
    'hp',
    'max_hp',
    'int',
    'string',
    '체력',
    'a big old ogre',
  ];
  const MISLEADING = ['#', '#2 Fan', '#7', '##var', '// x', ' #x', '#FF0000', 'sep=;', 'a;b', 'a|b', 'n_hp'];
  const RISKY = ['+10% 공격력', '=1+1', "'=1", "'", '@x', '-', '-x'];
  /** These need their quotes, which therefore say nothing. */
  const QUOTED = ['a,b', '#a, b', 'say "hi"', 'two\nlines', 'a\tb', ' "x"'];
  const SAYABLE = fc.constantFrom(...PLAIN, ...MISLEADING, ...RISKY);
  const ANY = fc.constantFrom(...PLAIN, ...MISLEADING, ...RISKY, ...QUOTED);
  const NAMES = ['id', 'name', 'hp'];

  const grids = (text) =>
    fc
      .integer({ min: 1, max: 3 })
      .chain((width) =>
        fc.array(fc.array(text, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 4 }),
      );

  test.each([
    ['csv', SAYABLE],
    ['tsv', SAYABLE],
    ['xlsx', ANY],
  ])('read back from a new %s file', async (format, text) => {
    const property = fc.property(grids(text), (rows) => {
      const names = NAMES.slice(0, rows[0].length);
      const file = openFile(`a.${format}`, create(format, tableOf(names, rows)));
      expect([file.names(), file.rows()]).toEqual([names, rows]);
    });
    await fc.assert(property, { seed: 61, numRuns: 150 });
  });

  const BODY = [
    [1, 'Imp', 10],
    [2, 'Elf', 20],
    [3, 'Ogre', 45],
  ];
  const lines = (rows) => rows.map((cells) => cells.join(',')).join('\n');
  const changes = (text) =>
    fc.record({
      rows: fc.shuffledSubarray([0, 1, 2, ['', '', '']], { minLength: 3 }),
      columns: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
      cells: fc.array(fc.tuple(fc.nat(2), fc.nat(2), text), { maxLength: 8 }),
    });
  const FILES = {
    plain: [NAMES, ...BODY],
    commented: [NAMES, BODY[0], ['# bosses'], BODY[1], [], BODY[2]],
    described: [['Units'], NAMES, ['int', 'string', 'int'], ['번호', '이름', '체력'], ...BODY],
  };

  describe.each(Object.entries(FILES))('in a %s file', (_, grid) => {
    test.each([
      ['a.csv', SAYABLE, () => lines(grid)],
      ['a.xlsx', ANY, () => workbookOf({ S: grid })],
    ])('%s read back in a new project', async (name, text, make) => {
      const content = await make();
      const property = fc.property(changes(text), (change) => {
        const file = rearrange(name, content, change);
        // A comment that comes to stand right under the header may be read as a description.
        expect(file.readBack()).toMatchObject({ names: file.table.names, rows: file.table.rows });
      });
      await fc.assert(property, { seed: 62, numRuns: 80 });
    });
  });

  test.each([
    ...Object.entries(FILES).map(([kind, grid]) => [kind, lines(grid)]),
    ['headless', lines(BODY)],
    ['quoted', Papa.unparse(FILES.commented, { quotes: true })],
  ])('in a %s file read back in the project that wrote them', async (_, content) => {
    const property = fc.property(changes(ANY), (change) => {
      const file = rearrange('a.csv', content, change);
      const isFilled = (cells) => cells.join('').trim() !== '';
      expect(file.readAgain().rows.filter(isFilled)).toEqual(file.table.rows.filter(isFilled));
    });
    await fc.assert(property, { seed: 63, numRuns: 80 });
  });
});
