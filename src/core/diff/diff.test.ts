import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { memoryObjects, tableOf } from '../../../tests/support/memory';
import { storeRows } from '../project/pages';
import { Snapshot } from '../project/snapshot';
import { compareHeads } from './heads';
import { compareTables } from './table';

const TEXTS = ['', '', '1', '1.0', '2', '3', ' 3', 'orc', 'TBD'];
const KEYS = {
  unique: (id) => `${id}`,
  repeated: (id) => `${id % 7}`,
  sometimesEmpty: (id) => (id % 3 ? `${id}` : ''),
};

const gridOf = ({ columns, rows }) => [
  columns.map(({ name }) => name),
  ...rows.map(({ cells }) => columns.map(({ id }) => cells[id] ?? '')),
];

const starts = (sizes) =>
  fc
    .record({ size: sizes, keys: fc.constantFrom(...Object.keys(KEYS)), keyed: fc.boolean() })
    .map((shape) => {
      const rows = Array.from({ length: shape.size }, (_, at) => [
        KEYS[shape.keys](at + 1),
        ...[2, 5, 9].map((period) => TEXTS[(at * 4) % period]),
      ]);
      const table = tableOf('T', [['id', 'a', 'b', 'c'], ...rows], shape.keyed ? [0] : []);
      table.columns[1].type = 'decimal';
      return table;
    });

const ROW_EDITS = {
  set: ({ rows, columns }, [a, b, c]) => {
    if (rows.length > 0)
      rows[a % rows.length].cells[columns[b % columns.length].id] = TEXTS[c % TEXTS.length];
  },
  add: ({ rows }, [a, b], id) => rows.splice(a % (rows.length + 1), 0, { id, cells: [`${b % 400}`] }),
  remove: ({ rows }, [a, b]) => rows.splice(a % (rows.length + 1), b % 3),
  move: ({ rows }, [a, b, c]) => {
    const block = rows.splice(a % (rows.length + 1), [1, 2, 70, 200][c % 4]);
    rows.splice(b % (rows.length + 1), 0, ...block);
  },
};
const EDITS = {
  ...ROW_EDITS,
  addColumn: ({ columns }, [a], id) =>
    columns.splice(a % 5, 0, { id: id - 990, name: `new${id}`, type: 'text', description: '' }),
  removeColumn: (table, [a]) => {
    const [gone] = table.columns.length > 1 ? table.columns.splice(a % table.columns.length, 1) : [];
    table.key = table.key.filter((id) => id !== gone?.id);
  },
  renameColumn: ({ columns }, [a], id) => (columns[a % columns.length].name = `renamed${id}`),
  moveColumn: ({ columns }, [a, b]) => columns.splice(b % 5, 0, ...columns.splice(a % columns.length, 1)),
};

const edits = (kinds) =>
  fc.array(
    fc.tuple(fc.constantFrom(...Object.values(kinds)), fc.tuple(fc.nat(999), fc.nat(999), fc.nat(999))),
    {
      maxLength: 6,
    },
  );

function edited(table, steps) {
  const copy = structuredClone(table);
  steps.forEach(([edit, numbers], nth) => edit(copy, numbers, 1000 + nth));
  return copy;
}

/** Only from what the diff says: a row or cell that it does not name is carried over as it was. */
function patched([names, ...rows], { columns, facts, rows: changes }) {
  const formerName = (name) =>
    facts.find((fact) => fact.subject === 'column' && fact.field?.[0] === 'name' && fact.after === name)
      ?.before ?? name;
  const widen = (row) =>
    columns.map(({ name, state }) => (state === 'added' ? '' : row[names.indexOf(formerName(name))]));
  const staying = rows.map(widen);
  const placed = [];
  for (const { before, after, cells, isMoved } of changes) {
    const texts = before ? staying[before.index] : after.texts;
    for (const { column } of cells) texts[column] = after.texts[column];
    columns.forEach(({ state }, at) => after && state === 'added' && (texts[at] = after.texts[at]));
    if (before && (!after || isMoved)) staying[before.index] = null;
    if (after && (!before || isMoved)) placed.push([after.index, texts]);
  }
  const result = staying.filter(Boolean);
  for (const [index, texts] of placed.sort(([a], [b]) => a - b)) result.splice(index, 0, texts);
  return [columns.map(({ name }) => name), ...result].map((row) =>
    row.filter((_, at) => columns[at].state !== 'removed'),
  );
}

function storedDiff(before, after) {
  const objects = memoryObjects();
  const [old, now] = [before, after].map(({ rows, ...shape }) => ({
    ...shape,
    groups: storeRows(objects, rows),
  }));
  const snapshot = Snapshot.empty(objects);
  return compareHeads([snapshot, snapshot], old, now);
}

test.each(['related', 'unrelated'])('applying a diff of %s tables gives the other side', async (relation) => {
  const property = fc.property(starts(fc.nat(14)), edits(EDITS), (before, steps) => {
    const after = edited(before, steps);
    for (const [from, to] of [
      [before, after],
      [after, before],
    ]) {
      const changes = compareTables(from, to, { relation });
      expect(patched(gridOf(from), changes)).toEqual(gridOf(to));
      if (steps.length === 0) expect(changes.state).toBe('same');
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
});

test('skipping the pages that both sides have changes no result', async () => {
  const property = fc.property(
    starts(fc.integer({ min: 130, max: 400 })),
    edits(ROW_EDITS),
    (before, steps) => {
      const after = edited(before, steps);
      const changes = storedDiff(before, after);
      expect(patched(gridOf(before), changes)).toEqual(gridOf(after));
      expect(changes.counts).toEqual(compareTables(before, after, { relation: 'related' }).counts);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('an untouched page that jumps over many edited rows is what has moved', () => {
  const before = tableOf('T', [['id', 'a'], ...Array.from({ length: 256 }, (_, at) => [at, 'old'])]);
  const [page, others] = [before.rows.slice(0, 64), before.rows.slice(64)];
  const rows = [...others.map(({ id, cells }) => ({ id, cells: [cells[0], 'new'] })), ...page];
  expect(storedDiff(before, { ...before, rows }).counts).toMatchObject({ moved: 64, changed: 192 });
});

describe('one column', () => {
  function diffOf(before, after, type = 'decimal') {
    const [old, now] = [before, after].map((texts) => {
      const table = tableOf('T', [['id', 'hp'], ...texts.map((text, at) => [at, text])]);
      table.columns[1].type = type;
      return table;
    });
    return compareTables(old, now, { relation: 'unrelated' });
  }
  const HP = [13, 27, 44, 108, 251];

  test('1.0 against 1 is a change of spelling in numbers, and a change in text', () => {
    expect(diffOf(['1.0'], ['1']).counts).toMatchObject({ changed: 0, respelled: 1 });
    expect(diffOf(['1.0'], ['1'], 'text').counts).toMatchObject({ changed: 1, respelled: 0 });
  });

  test.each([
    ['×2', HP.map((hp) => hp * 2), { kind: 'scale', amount: 2, isRounded: false }],
    ['×1.1, rounded', HP.map((hp) => Math.round(hp * 1.1)), { kind: 'scale', amount: 1.1, isRounded: true }],
    ['+5', HP.map((hp) => hp + 5), { kind: 'shift', amount: 5 }],
    ['set', HP.map(() => 9), { kind: 'set', from: undefined, to: '9' }],
  ])('%s is one line', (_, after, bulk) => {
    expect(diffOf(HP, after).bulk).toMatchObject([{ column: 'hp', rows: 5, ...bulk }]);
  });

  test('a replacement is one line, and unrelated edits are none', () => {
    expect(diffOf(['a', 'a', 'c', 'a'], ['b', 'b', 'c', 'b'], 'text').bulk).toEqual([
      { column: 'hp', kind: 'set', from: 'a', to: 'b', rows: 3 },
    ]);
    expect(diffOf(HP, [90, 3, 45, 700, 1]).bulk).toEqual([]);
  });
});

test('an edited key is an edit within a project, and a new row between two files', () => {
  const [before, after] = ['1', '9'].map((key) =>
    tableOf('T', [
      ['id', 'name'],
      [key, 'orc'],
    ]),
  );
  expect(compareTables(before, after, { relation: 'related' }).counts).toMatchObject({
    changed: 1,
    added: 0,
  });
  expect(compareTables(before, after, { relation: 'unrelated' }).counts).toMatchObject({
    removed: 1,
    added: 1,
  });
});
