import { expect, test } from 'vitest';
import { tableOf } from '../../../tests/support/memory';
import { diceFor } from '../../../tests/support/true-rows';
import { matchRows } from './match-rows';

const ENEMIES = ['orc', 'elf', 'imp', 'bat', 'rat'];

const TABLES = {
  'few values': (_, roll) => [roll.pick(ENEMIES), roll(4), 1 + roll(10)],
  'long runs': (at, roll) => [`wave ${Math.floor(at / 20)}`, roll(2), 1 + roll(10)],
  'a pattern': (at) => [ENEMIES[at % 5], at % 3, 10 + (at % 7)],
  'a pattern and a count': (at) => [ENEMIES[at % 5], at % 3, 100 + at],
  'only a count': (at) => ['orc', 1, 100 + at],
  'only one number': (_, roll) => ['orc', 1, 1 + roll(1000)],
};

const changing = (change) => (rows) =>
  rows.map(({ who, cells }) => ({ who, cells: cells.with(2, change(cells[2])) }));
const sorted = (rows) => rows.toSorted((a, b) => b.cells[2] - a.cells[2]);
const CHANGES = {
  'added on top and doubled': (rows, added) => changing((value) => value * 2)([...added, ...rows]),
  'added on top and raised': (rows, added) => changing((value) => value + 1)([...added, ...rows]),
  'sorted and doubled': (rows) => changing((value) => value * 2)(sorted(rows)),
  'cut in the middle': (rows) => rows.toSpliced(100, 100),
};

/** How many rows were surely paired, rightly and wrongly. */
function traced(table, change, size) {
  const roll = diceFor(1);
  const made = Array.from({ length: size + 30 }, (_, who) => ({ who, cells: TABLES[table](who, roll) }));
  const later = CHANGES[change](made.slice(0, size), made.slice(size));
  const [before, after] = [made.slice(0, size), later].map((rows) =>
    tableOf('T', [['a', 'b', 'c'], ...rows.map(({ cells }) => cells)]),
  );
  const columns = before.columns.map((column, at) =>
    Array(2).fill({ ...column, type: at > 0 ? 'integer' : 'text' }),
  );
  const { pairing, doubts } = matchRows(
    before.rows,
    after.rows,
    { columns, key: [] },
    { relation: 'unrelated', mode: 'keysMayChange' },
  );
  const sure = [...pairing.origins.entries()].filter(([, from]) => from >= 0 && !doubts.has(from));
  const right = sure.filter(([to, from]) => later[to].who === from).length;
  return { right, wrong: sure.length - right };
}

test.each(Object.keys(TABLES))('in a table of %s, no row is surely taken for another', (table) => {
  for (const change of Object.keys(CHANGES))
    expect([change, traced(table, change, 300).wrong]).toEqual([change, 0]);
});

test('a table too large to compare each row with each is still traced, all but a few rows', () => {
  const { right, wrong } = traced('few values', 'added on top and doubled', 10_000);
  expect([wrong, right > 9990]).toEqual([0, true]);
});
