// The oracle knows each row and column by a name that no edit changes, which the merge is not told.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { tableOf } from '../../../tests/support/memory';
import { ConflictResolver } from './conflicts';
import { mergeTable } from './table';

// The keys are names. Under a numbered key, a row that was rewritten whole is rightly asked about.
const [ROWS, COLUMNS] = [
  ['ant', 'bat', 'cat', 'dog', 'eel', 'fox'],
  ['a', 'b', 'c'],
];
const subset = (items) => fc.uniqueArray(fc.constantFrom(...items), { maxLength: 2 });

const plans = fc.record({
  sets: fc.array(
    fc.tuple(fc.constantFrom(...ROWS), fc.constantFrom(...COLUMNS), fc.constantFrom('x', 'y', '')),
    { maxLength: 6 },
  ),
  removed: subset(ROWS),
  added: fc.uniqueArray(fc.tuple(fc.constantFrom('n1', 'n2', 'n3'), fc.constantFrom('x', 'y'), fc.nat(6)), {
    selector: ([key]) => key,
  }),
  moves: fc.array(fc.tuple(fc.nat(8), fc.nat(8)), { maxLength: 2 }),
  addsColumn: fc.boolean(),
  renames: fc.boolean(),
});

const baseText = (row, column) => `${row}${column}`;
const textAfter = ({ sets }, row, column) =>
  sets.findLast((set) => set[0] === row && set[1] === column)?.[2] ?? baseText(row, column);
const touches = (plan, row) =>
  COLUMNS.some((column) => textAfter(plan, row, column) !== baseText(row, column));

/** Both sides give out the same new ids, as two copies do. */
function sideOf(plan, name, keyed) {
  const table = tableOf(
    'T',
    [
      ['id', ...COLUMNS],
      ...ROWS.map((row) => [row, ...COLUMNS.map((column) => textAfter(plan, row, column))]),
    ],
    keyed ? [0] : [],
  );
  const rows = table.rows.filter(({ cells }) => !plan.removed?.includes(cells[0]));
  plan.added?.forEach(([key, text, at], nth) => rows.splice(at, 0, { id: 7 + nth, cells: [key, text] }));
  for (const [from, to] of plan.moves ?? []) rows.splice(to, 0, ...rows.splice(from, 1));
  if (plan.addsColumn) table.columns.push({ id: 4, name, type: 'text', description: '' });
  if (plan.renames) table.columns[name === 'left' ? 1 : 2].name += ' renamed';
  return { ...table, rows };
}

function expected(winner, loser, keyed) {
  const [rows, conflicts] = [[], []];
  for (const row of ROWS) {
    const keepers = [winner, loser].filter(({ removed }) => !removed.includes(row));
    if (keepers.length === 2) {
      const texts = COLUMNS.map((column) => {
        const edits = keepers
          .map((plan) => textAfter(plan, row, column))
          .filter((text) => text !== baseText(row, column));
        if (new Set(edits).size > 1) conflicts.push('bothChanged');
        return edits[0] ?? baseText(row, column);
      });
      rows.push([row, ...texts]);
    } else if (keepers.length === 1 && touches(keepers[0], row)) {
      conflicts.push('deleted');
      if (keepers[0] === winner) rows.push([row, ...COLUMNS.map((column) => textAfter(winner, row, column))]);
    }
  }
  for (const [key, added] of Map.groupBy([...winner.added, ...loser.added], ([key]) => key)) {
    const texts = [...new Set(added.map(([, text]) => text))];
    if (keyed && texts.length > 1) conflicts.push('bothAdded');
    for (const text of keyed ? [texts[0]] : texts) rows.push([key, text, '', '']);
  }
  return { rows: rows.sort(), conflicts: conflicts.sort() };
}

/** Only where both sides have moved rows may the order be asked about, which the oracle does not follow. */
function merged(sides, prefer, relation, bothMove) {
  const resolver = new ConflictResolver({ prefer });
  const { table } = mergeTable(sides, resolver, { file: 'mine', relation });
  const ids = ['id', ...COLUMNS].map(
    (name) => table.columns.find((column) => column.name.split(' ')[0] === name).id,
  );
  expect(new Set(table.rows.map(({ id }) => id)).size).toBe(table.rows.length);
  expect(new Set(table.columns.map(({ id }) => id)).size).toBe(table.columns.length);
  return {
    columns: table.columns.map(({ name }) => name).sort(),
    rows: table.rows.map(({ cells }) => ids.map((id) => cells[id] ?? '')).sort(),
    conflicts: resolver.conflicts
      .flatMap(({ kind, field }) => (bothMove && field?.[0] === 'order' ? [] : kind))
      .sort(),
  };
}

test.each([
  ['with a key', true, 'related'],
  ['with no key', false, 'related'],
  ['of files with a key', true, 'unrelated'],
])(
  'a merge %s keeps every edit and finds just the real conflicts, whichever side is which',
  async (_, keyed, relation) => {
    const property = fc.property(plans, plans, (...given) => {
      // In a file, a renamed column is known only by its values.
      const [left, right] = given.map((plan) => ({
        ...plan,
        renames: plan.renames && relation === 'related',
      }));
      const [base, one, other] = [
        sideOf({ sets: [] }, '', keyed),
        sideOf(left, 'left', keyed),
        sideOf(right, 'right', keyed),
      ];
      const columns = [
        'id',
        left.renames ? 'a renamed' : 'a',
        right.renames ? 'b renamed' : 'b',
        'c',
        left.addsColumn && 'left',
        right.addsColumn && 'right',
      ];
      const bothMove = left.moves.length > 0 && right.moves.length > 0;
      const wanted = { ...expected(left, right, keyed), columns: columns.filter(Boolean).sort() };
      expect(merged({ base, mine: one, theirs: other }, 'mine', relation, bothMove)).toEqual(wanted);
      expect(merged({ base, mine: other, theirs: one }, 'theirs', relation, bothMove)).toEqual(wanted);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  },
);

test('where only one side has changed, the result has its order too', async () => {
  const property = fc.property(plans, fc.boolean(), (plan, keyed) => {
    const [base, side] = [sideOf({ sets: [] }, '', keyed), sideOf(plan, 'left', keyed)];
    for (const sides of [
      { mine: base, theirs: side },
      { mine: side, theirs: base },
    ]) {
      const { table } = mergeTable({ base, ...sides }, new ConflictResolver(), {
        file: 'mine',
        relation: 'related',
      });
      expect(table.rows.map(({ cells }) => cells[0])).toEqual(side.rows.map(({ cells }) => cells[0]));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('two edits to a row that has one cell and no key are a conflict', () => {
  const [base, mine, theirs] = ['1', '2', '3'].map((text) => tableOf('T', [['a'], ['top'], [text]], []));
  const resolver = new ConflictResolver();
  const { table } = mergeTable({ base, mine, theirs }, resolver, { file: 'mine', relation: 'related' });
  expect([table.rows.length, resolver.conflicts]).toMatchObject([
    2,
    [{ base: ['1'], mine: ['2'], theirs: ['3'] }],
  ]);
});
