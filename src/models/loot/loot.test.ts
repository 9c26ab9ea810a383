import { expect, test } from 'vitest';
import { agrees, playTables } from '../../../tests/support/bound-model';
import { refusalOf } from '../../../tests/support/memory';
import { loot } from '.';

const play = (drop, params = {}, trials = 40_000) => playTables(loot, { drop }, params, trials);
const weighted = (weights, table = '') =>
  Object.entries(weights).map(([item, weight]) => ({ table, item, weight }));

test('equal weights are the coupon collector’s problem', () => {
  const { metrics } = play(weighted({ a: 1, b: 1, c: 1, d: 1 }));
  expect(agrees(metrics.runsToSet, 4 * (1 + 1 / 2 + 1 / 3 + 1 / 4))).toBe(true);
});

test('unequal weights and blanks follow inclusion and exclusion', () => {
  const { metrics } = play(weighted({ a: 3, b: 1, 꽝: 6, never: 0 }));
  expect(agrees(metrics.runsToSet, 1 / 0.3 + 1 / 0.1 - 1 / 0.4)).toBe(true);
  expect(Object.keys(metrics).filter((name) => name.startsWith('yield'))).toEqual(['yield.a', 'yield.b']);
});

const NESTED = [
  ...weighted({ helm: 3, sword: 1 }, 'rare'),
  { table: 'boss', item: 'gold', chance: 1, min: 10, max: 20 },
  { table: 'boss', item: 'rare', chance: 0.5, min: 1, max: 2 },
];

test('nested tables give the yields that are worked out by hand, exactly and by trials', () => {
  const { metrics, player } = play(NESTED, { rolls: 2 });
  const noSword = 0.5 + 0.25 * 0.75 + 0.25 * 0.75 ** 2;
  const wanted = {
    'yield.gold': 30,
    'yield.sword': 2 * 0.5 * 1.5 * 0.25,
    'chance.sword': 1 - noSword ** 2,
    itemsPerRun: 31.5,
  };
  for (const [name, value] of Object.entries(wanted)) {
    expect(player.simulation.exact[name]).toBeCloseTo(value, 12);
    expect(agrees(metrics[name], value), name).toBe(true);
  }
});

test('a set of copies is a negative binomial, and one that is not finished is counted', () => {
  expect(agrees(play(NESTED, { table: 'rare', set: 'sword', copies: 3 }).metrics.runsToSet, 12)).toBe(true);
  expect(
    agrees(play(NESTED, { table: 'rare', set: 'sword', mostRuns: 2 }).metrics.unfinished, 0.75 ** 2),
  ).toBe(true);
});

test('a column of nested tables keeps an item apart from a table of the same number', () => {
  const rows = [
    { table: 1, item: 1, chance: 1 },
    { table: 1, item: '', nested: 2, chance: 1 },
    { table: 2, item: 2, chance: 1 },
  ];
  expect(['yield.1', 'yield.2'].map(play(rows, {}, 1).mean)).toEqual([1, 1]);
});

test.each([
  [
    [
      { table: 'a', item: 'b', weight: 1 },
      { table: 'b', item: 'a', weight: 1 },
    ],
    {},
    'drop[2].item',
  ],
  [weighted({ a: 0 }), {}, 'drop[1].weight'],
  [[{ item: 'a', weight: 1, min: 3, max: 2 }], {}, 'drop[1].max'],
  [NESTED, { set: 'crown' }, '@set'],
  [NESTED, { table: 'mimic' }, '@table'],
])('bad tables are refused where the fault is (%#)', (rows, params, place) => {
  expect(refusalOf(() => play(rows, params))[0].place).toBe(place);
});
