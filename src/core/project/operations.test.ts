import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalOf, snapshotOf, tableOf } from '../../../tests/support/memory';
import { applyOperations, invert } from './operations';
import { locateRow, readRows, storeRows } from './pages';
import { reachable } from './reachable';

const numbered = (count) =>
  tableOf('T', [['id', 'value'], ...Array.from({ length: count }, (_, at) => [at + 1, 'x'])]);
const setCell = (row, before, after) => ({ kind: 'setCell', table: 1, row, column: 1, before, after });

test('edits give what a plain array gives, hash by content alone, and invert', async () => {
  const edit = fc.record({
    at: fc.nat(),
    remove: fc.nat(150),
    add: fc.nat(150),
    text: fc.option(fc.string({ minLength: 1 })),
  });
  const property = fc.property(
    fc.constantFrom(0, 5, 200, 2100),
    fc.array(edit, { maxLength: 6 }),
    (size, edits) => {
      const table = numbered(size);
      const start = snapshotOf(table);
      const rows = structuredClone(table.rows);
      let lastId = size;
      const operations = edits.map(({ at, remove, add, text }) => {
        const index = at % (rows.length + 1);
        if (text !== null && rows[index]) {
          const { id, cells } = rows[index];
          rows[index] = { id, cells: [cells[0], text] };
          return setCell(id, cells[1], text);
        }
        const after = Array.from({ length: add }, () => ({ id: ++lastId, cells: ['new', 'y'] }));
        return { kind: 'spliceRows', table: 1, index, before: rows.splice(index, remove, ...after), after };
      });

      const end = applyOperations(start, operations);
      const { groups } = end.head('T');
      expect(end.table('T').rows).toEqual(rows);
      expect(groups).toEqual(storeRows(end.objects, rows));
      expect(readRows(end.objects, groups, 60, 70)).toEqual(rows.slice(60, 70));
      if (rows.length > 0) expect(locateRow(end.objects, groups, rows.at(-1).id).index).toBe(rows.length - 1);
      expect(applyOperations(end, invert(operations)).hash).toBe(start.hash);
      expect(start.table('T').rows).toEqual(table.rows);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test('an operation that finds something else than it expects is refused', () => {
  const snapshot = snapshotOf(numbered(3));
  for (const operation of [
    setCell(2, 'other', 'y'),
    setCell(9, '', 'y'),
    { ...setCell(2, '', 'y'), column: 5 },
  ]) {
    expect(refusalOf(() => applyOperations(snapshot, [operation]))[0].code).toBe('changedSince');
  }
});

test('one edit to a large table adds a page, a group, a head and a root', () => {
  const before = snapshotOf(numbered(20_000));
  const after = applyOperations(before, [setCell(12_345, 'x', 'y')]);
  const old = reachable([before]);
  expect([...reachable([after])].filter((hash) => !old.has(hash))).toHaveLength(4);
});
