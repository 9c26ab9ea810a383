import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/core/base/problems';
import { openFile } from '../support/files';
import { withParts, workbookOf } from '../support/workbooks';

const mutations = (pieces) =>
  fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom('', ...pieces)), { minLength: 1, maxLength: 6 });

const mutate = (text, steps) =>
  steps.reduce((current, [at, removed, added]) => {
    const start = at % (current.length + 1);
    return current.slice(0, start) + added + current.slice(start + removed);
  }, text);

/** A damaged file is either refused, or read, edited and written: anything else thrown fails the test. */
function survives(name, bytes) {
  try {
    const file = openFile(name, bytes);
    expect(file.bytes().equals(Buffer.from(bytes))).toBe(true);
    file.values();
    if (file.rows().length > 0 && file.names().length > 0)
      file.setAt(0, file.names().length - 1, 'x,"y"').deleteRow(file.rows().length - 1);
    file.addRow(['1']).addColumn('added', 'integer').bytes();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

test.each([
  [
    'a.csv',
    'Units\nid,name,hp\nint,string,int\n1,"Imp, small",1.5\n#x\n2,Ogre,\n',
    [...'",;\t\r\n#\0\xb0\xff', '##var', '""', '1e999'],
  ],
  [
    'a.json',
    '{"a":[{"id":1,"l":[1,{"b":null}]},//c\n{"id":"2"}],"k":{"x":{"n":1},"y":{"n":2}}}',
    [...'{}[]",:\\\n\xff', '/*', 'null', '[]', '{}'],
  ],
  ['a.jsonl', '{"id":1,"l":[1]}\n{"id":2}\n', [...'{}[]",:\r\n', '//', 'null']],
])('damage to %s causes no crash and no hang', async (name, text, pieces) => {
  await fc.assert(
    fc.property(mutations(pieces), (steps) => survives(name, Buffer.from(mutate(text, steps), 'latin1'))),
    { seed: 41, numRuns: 1500 },
  );
});

test('damage to a workbook, inside or out, causes no crash and no hang', async () => {
  const bytes = await workbookOf(
    {
      S: [
        ['id', 'a', 'b'],
        [1, 'x', { formula: 'SUM(A2:A3)', result: 3 }],
        [2, null, new Date(0)],
      ],
    },
    (sheet) => sheet.mergeCells('B2:B3'),
  );
  const part = fc.constantFrom(
    'xl/worksheets/sheet1.xml',
    'xl/workbook.xml',
    'xl/sharedStrings.xml',
    'xl/styles.xml',
  );
  const pieces = [...'<>"/&:', '</c>', '<row>', ' r="XFD9"', ' r="0"', '99999999', ' t="s"', '&#xFFFFFF;'];
  const inside = fc.property(part, mutations(pieces), (name, steps) => {
    // Counted from the end, where the cells are: most of a part's beginning is namespaces.
    survives(
      'a.xlsx',
      withParts(bytes, { [name]: (xml) => xml.slice(0, -700) + mutate(xml.slice(-700), steps) }),
    );
  });
  await fc.assert(inside, { seed: 42, numRuns: 600 });
  const outside = fc.property(mutations(['\xff', '\0']), (steps) =>
    survives('a.xlsx', Buffer.from(mutate(bytes.toString('latin1'), steps), 'latin1')),
  );
  await fc.assert(outside, { seed: 43, numRuns: 200 });
});

test('any mixture of digits and marks is read without a crash', async () => {
  const cell = fc.constantFrom(
    '',
    '7',
    '1,5',
    '1.5',
    '1,250',
    '1.250',
    '1.234.567',
    '1,234,567',
    '1.234,5',
    '1,2,3',
    '5%',
    'x',
    'TBD',
  );
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 4 });
  const property = fc.property(rows, fc.constantFrom(',', ';', '\t'), (cells, delimiter) => {
    const lines = cells.map((pair, at) => [`r${at}`, ...pair.map((text) => `"${text}"`)].join(delimiter));
    survives('a.csv', [['id', 'a', 'b'].join(delimiter), ...lines].join('\n'));
  });
  await fc.assert(property, { seed: 44, numRuns: 1000 });
});
