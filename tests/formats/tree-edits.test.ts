// An edit to the tables of a nested file gives the file that the same edit to the parsed data gives.
import vm from 'node:vm';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openFile } from '../support/files';

const amount = fc.integer({ min: -99, max: 999 });
const word = fc.constantFrom('orc', '오크', 'a "b"', "it's", 'x\\y', '// no', '');
const some = (item, maxLength = 3) => fc.array(item, { maxLength });
const record = (fields, optional = []) =>
  fc.record(fields, {
    requiredKeys: Object.keys(fields).filter((name) => !optional.includes(name)),
    noNullPrototype: true,
  });
const drop = record({ item: word, weight: amount });
const unit = record({ kind: word, count: amount, elite: amount, drops: some(drop, 2) }, ['elite']);
const wave = record(
  {
    delay: amount,
    boss: record({ hp: amount, name: word }),
    at: fc.tuple(amount, amount),
    units: some(unit),
    bonus: amount,
  },
  ['bonus'],
);
/** The first wave has every field, so that every file has the same tables. */
const FULL = {
  delay: 1,
  boss: { hp: 2, name: 'ogre' },
  at: [3, 4],
  units: [{ kind: 'imp', count: 5, elite: 6, drops: [{ item: 'ash', weight: 7 }] }],
  bonus: 8,
};
const games = some(wave).map((waves) => ({ version: 3, waves: [FULL, ...waves], limits: { lives: 20 } }));

const pretty = (data, indent = '  ') => JSON.stringify(data, null, indent);
/** The ways in which editors and tools save the same data. */
const STYLES = {
  'two spaces': (data) => `${pretty(data)}\n`,
  'tabs, CRLF and a byte order mark': (data) => `\uFEFF${pretty(data, '\t').replaceAll('\n', '\r\n')}`,
  minified: (data) => JSON.stringify(data),
  'one line with spaces': (data) => pretty(data).replace(/\n */g, ' '),
  'a record a line': (data) => JSON.stringify(data).replaceAll('{"delay"', '\n{"delay"'),
  'comments and trailing commas': (data) =>
    `// Waves\n${pretty(data)
      .replace(/([^[{,\n])\n/g, '$1,\n')
      .replace(/("count": -?\d+,)/g, '$1 // tuned')}`,
  JSON5: (data) =>
    pretty(data)
      .replace(/^( *)"(\w+)":/gm, '$1$2:')
      .replace(/: "(\w+)"/g, ": '$1'"),
};
const parse = (text) => JSON.parse(JSON.stringify(vm.runInNewContext(`(${text}\n)`)));
// The waves have no key, so that a copy of one is given no new value.
const open = (text) => openFile('waves.json', text, { nested: 'tables', key: [] });

/** For each table in turn: the lists that hold its rows, a new row, and the fields that can be set. */
const TABLES = [
  { listsOf: (data) => [data.waves], fields: ['delay', 'boss.hp', 'boss.name', 'at.0', 'at.1', 'bonus'] },
  { listsOf: (data) => data.waves.map(({ units }) => units), fields: ['kind', 'count', 'elite'] },
  {
    listsOf: (data) => data.waves.flatMap(({ units }) => units).map(({ drops }) => drops),
    fields: ['item', 'weight'],
  },
];
const isWord = (field) => /name|kind|item/.test(field);

const edits = fc.record({
  kind: fc.constantFrom('set', 'set', 'add', 'delete', 'duplicate', 'move'),
  table: fc.nat(2),
  row: fc.nat(99),
  other: fc.nat(99),
  number: amount,
  text: word.filter(Boolean),
});

/** Makes one edit to both the file's tables and the data. */
function edit(file, data, { kind, table: nth, row, other, number, text }) {
  const { listsOf, fields } = TABLES[nth];
  const places = listsOf(data).flatMap((list) => list.map((_, at) => ({ list, at })));
  if (places.length === 0) return;
  const { id: table, rows, columns } = file.table(nth === 0 ? 'T' : `T${nth + 1}`);
  const index = row % places.length;
  const [{ list, at }, { id }] = [places[index], rows[index]];
  const columnOf = (field) => columns.find(({ name }) => name === field).id;
  const valueFor = (field) => (isWord(field) ? text : number);
  const put = (item, field) => {
    const steps = field.split('.');
    steps.slice(0, -1).reduce((inner, step) => inner[step], item)[steps.at(-1)] = valueFor(field);
  };

  if (kind === 'set') {
    const field = fields[other % fields.length];
    file.change('editCells', {
      edits: [{ table, row: id, column: columnOf(field), text: `${valueFor(field)}` }],
    });
    put(list[at], field);
  } else if (kind === 'add') {
    const [item, cells] = [[{ boss: {}, at: [], units: [] }, { drops: [] }, {}][nth], []];
    for (const field of fields) {
      put(item, field);
      cells[columnOf(field)] = `${valueFor(field)}`;
    }
    file.change('addRows', { table, after: id, cells: Array.from(cells, (cell) => cell ?? '') });
    list.splice(at + 1, 0, item);
  } else if (kind === 'delete') {
    file.change('deleteRows', { table, rows: [id] });
    list.splice(at, 1);
  } else if (kind === 'duplicate') {
    file.change('duplicateRows', { table, rows: [id] });
    list.splice(at + 1, 0, structuredClone(list[at]));
  } else {
    const to = other % list.length;
    file.change('moveRows', { table, rows: [id], to: index - at + (to > at ? to + 1 : to) });
    list.splice(to, 0, ...list.splice(at, 1));
  }
}

function isSubsequence(short, long) {
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return at === short.length;
}

/** What is left of two texts without the start and the end that they share. */
function difference(before, after) {
  let [start, end] = [0, 0];
  const shared = Math.min(before.length, after.length);
  while (start < shared && before[start] === after[start]) start++;
  while (start + end < shared && before.at(-1 - end) === after.at(-1 - end)) end++;
  return [before, after].map((text) => text.slice(start, text.length - end));
}

describe.each(Object.entries(STYLES))('%s', (style, save) => {
  const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 40 });

  test('the file reads as any other copy does', () =>
    check(games, (data) => {
      const [file, plain] = [open(save(data)), open(JSON.stringify(data))];
      for (const name of ['T', 'T2', 'T3', 'T4'])
        expect(file.table(name)).toMatchObject({
          columns: plain.table(name).columns,
          rows: plain.table(name).rows,
        });
    }));

  test('any edits give the data that they give when made to the data', () =>
    check(games, fc.array(edits, { maxLength: 8 }), (original, list) => {
      const [file, data] = [open(save(original)), structuredClone(original)];
      for (const one of list) edit(file, data, one);
      expect(parse(file.text())).toEqual(data);
    }));

  test('one edit leaves all other bytes alone', () =>
    check(games, edits, (original, one) => {
      const before = save(original);
      const [file, data] = [open(before), structuredClone(original)];
      edit(file, data, one);
      const after = file.text();
      if (one.kind === 'delete') expect(isSubsequence(after, before), after).toBe(true);
      else if (one.kind === 'move') expect([...after].sort()).toEqual([...before].sort());
      else if (one.kind !== 'set') expect(isSubsequence(before, after), after).toBe(true);
      else if (!isSubsequence(before, after)) expect(difference(before, after)[0]).toMatch(/^[^\n,:{}[\]]*$/);
      // The tool that saved the file would have nothing to change.
      if (/two spaces|tabs|minified/.test(style)) expect(after).toBe(save(parse(after)));
    }));
});
