import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { openFile } from '../support/files';

const PINNED = { headerRow: 1, dataRow: 2, comment: '', decimal: 'point' };
const text = fc.string({ unit: fc.constantFrom(...'ab1 가,;\t"\n'), maxLength: 6 });

// In a column of any other type, an edit would take the column's style.
const types = ['a', 'b'].map((column) => ({ column, type: 'text' }));

const files = fc
  .record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    mark: fc.constantFrom('', '\ufeff'),
    ended: fc.boolean(),
    cells: fc.array(fc.array(fc.tuple(text, fc.boolean()), { minLength: 2, maxLength: 2 }), {
      minLength: 1,
      maxLength: 5,
    }),
  })
  .map(({ delimiter, lineEnd, mark, ended, cells }) => {
    const spell = (cell, quoted) =>
      quoted || /["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
    const raw = [
      ['id', 'a', 'b'],
      ...cells.map((row, at) => [`${at}`, ...row.map(([cell, quoted]) => spell(cell, quoted))]),
    ];
    const write = (lines) =>
      mark + lines.map((line) => line.join(delimiter)).join(lineEnd) + (ended ? lineEnd : '');
    const parse = (content) =>
      Papa.parse(content, { delimiter, newline: lineEnd, skipEmptyLines: true }).data;
    return { raw, write, parse, open: () => openFile('a.csv', write(raw), { ...PINNED, delimiter, types }) };
  });

test('any file reads as papaparse reads it, and an edit changes only the bytes of its cell', async () => {
  const property = fc.property(
    files,
    fc.nat(),
    fc.constantFrom(1, 2),
    text,
    ({ raw, write, parse, open }, pick, column, edit) => {
      const file = open();
      const expected = parse(write(raw));
      expect([file.names(), ...file.rows()]).toEqual(expected);
      expect(file.text()).toBe(write(raw));

      const row = pick % (raw.length - 1);
      const edited = file.setAt(row, column, edit).text();
      expected[row + 1][column] = edit;
      expect(parse(edited)).toEqual(expected);
      const [before, after] = write(raw.with(row + 1, raw[row + 1].with(column, '§'))).split('§');
      expect([edited.slice(0, before.length), edited.slice(edited.length - after.length)]).toEqual([
        before,
        after,
      ]);
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 300 });
});

test('after rows and columns come and go, the file says what the table says', async () => {
  const property = fc.property(
    files,
    fc.array(fc.tuple(fc.nat(3), fc.nat(), text), { maxLength: 5 }),
    ({ parse, open }, steps) => {
      const file = open();
      steps.forEach(([kind, pick, cell], step) => {
        const [rows, names] = [file.rows().length, file.names()];
        if (kind === 0) file.addRow([`new ${step}`], pick % (rows + 1));
        else if (kind === 1 && rows > 0) file.deleteRow(pick % rows);
        else if (kind === 2 && names.length > 2) file.deleteColumn(names[1 + (pick % (names.length - 1))]);
        else if (rows > 0) file.addColumn(`c${step}`, 'text', { after: 'id' }).setAt(pick % rows, 1, cell);
      });
      expect(parse(file.text())).toEqual([file.names(), ...file.rows()]);
    },
  );
  await fc.assert(property, { seed: 12, numRuns: 300 });
});

test("new rows follow the file's quoting and line ends, and comments stay where they are", () => {
  const file = openFile('a.csv', '"id","name",hp\r\n1,"Imp",10\r\n# bosses\r\n2,"Ogre",45');
  expect(file.addRow(['3', 'Elf', '7']).deleteRow(0).text()).toBe(
    '"id","name",hp\r\n# bosses\r\n2,"Ogre",45\r\n3,"Elf",7',
  );
});

test('a new column gets its type and its description, and titles and short rows are left alone', () => {
  const file = openFile('a.csv', 'Units\nid,hp,mp\nint,Int32,int\n번호,체력,마나\n1,10,2\n2,45\n');
  file.addColumn('rate', 'decimal', { description: '비율' }).set('T[1].rate=0.5');
  expect(file.text()).toBe(
    'Units\nid,hp,mp,rate\nint,Int32,int,float\n번호,체력,마나,비율\n1,10,2,0.5\n2,45\n',
  );
});

test("a source keeps its text as it is, but in a new file a user's text never becomes a formula", () => {
  const file = openFile('a.csv', 'id,note,delta\n1,=1+1,-5\n2,ok,3\n').set('T[2].note=@cmd');
  expect(file.text()).toBe('id,note,delta\n1,=1+1,-5\n2,@cmd,3\n');
  expect(String(file.convert('csv'))).toBe("\ufeffid,note,delta\r\n1,'=1+1,-5\r\n2,'@cmd,3\r\n");
});
