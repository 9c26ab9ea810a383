import { expect, test } from 'vitest';
import { agrees, playTables } from '../../../tests/support/bound-model';
import { refusalOf } from '../../../tests/support/memory';
import { loot } from '.';

const play = (drop, params = {}, trials = 40_000) =>
  playTables(loot, { drop }, { nesting: 'table', ...params }, trials);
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

test('chances that add up to 100% are one draw or separate rolls, as answered', () => {
  const rows = [0.5, 0.5].map((chance, at) => ({ item: `item${at}`, chance }));
  // One draw gives the coupon collector's 2 × (1 + 1/2). Separate rolls give the larger of two waits, 2 + 2 − 4/3.
  expect(agrees(play(rows, { chances: 'one' }).metrics.runsToSet, 3)).toBe(true);
  expect(agrees(play(rows).metrics.runsToSet, 8 / 3)).toBe(true);
  expect(() => play(rows, { chances: 'unsaid' })).toThrow('whichChoice');
});

test('a set that most players never finish says how long its rarest item takes', () => {
  const { metrics } = play([{ item: 'crown', chance: 0.002 }], { mostRuns: 10 }, 100);
  expect(metrics.runsToSet.label.en).toContain('about 500');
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
  [{ weight: 0, chance: 1 }, 1],
  // It is drawn four times in ten, and then fails.
  [{ weight: 4, chance: 0 }, 0.6],
])('a row with %j never drops, and is no part of the set', (row, other) => {
  const { metrics, mean, player } = play([
    { item: 'never', ...row },
    { item: 'other', weight: 6 },
  ]);
  expect([mean('chance.never'), player.simulation.exact['chance.never'], mean('unfinished')]).toEqual([
    0, 0, 0,
  ]);
  expect(player.simulation.exact['chance.other']).toBeCloseTo(other, 12);
  expect(agrees(metrics['chance.other'], other)).toBe(true);
});

test('a nested table behind a chance of 0 gives nothing', () => {
  const rows = [...NESTED.slice(0, 3), { table: 'boss', item: 'rare', chance: 0 }];
  expect(['runsToSet', 'itemsPerRun'].map(play(rows.with(2, { ...rows[2], max: '' }), {}, 50).mean)).toEqual([
    1, 10,
  ]);
});

test('an amount that may be 0 drops less often', () => {
  const { metrics, player } = play([{ item: 'a', chance: 0.5, min: 0, max: 3 }]);
  expect(player.simulation.exact).toMatchObject({ 'chance.a': 0.375, 'yield.a': 0.75 });
  expect(agrees(metrics['chance.a'], 0.375)).toBe(true);
});

test('a tiny chance keeps its digits through nested tables and many rolls', () => {
  const rows = [
    { table: 'boss', item: 'chest', chance: 1, min: 1, max: 3 },
    { table: 'chest', item: 'crown', chance: 1e-18 },
  ];
  const { exact } = play(rows, { rolls: 10, mostRuns: 1 }, 1).player.simulation;
  expect(exact['chance.crown'] / 2e-17).toBeCloseTo(1, 12);
});

test('rare drops are declared with their size, also beside a common drop of the same item', () => {
  const rows = [
    { table: 'boss', item: 'gold', chance: 1, min: 50, max: 100 },
    { table: 'boss', item: 'vault', chance: 0.5 },
    { table: 'vault', item: 'gold', chance: 0.0002, min: 1e6 },
  ];
  const { metrics, player } = play(rows, {}, 1);
  expect(metrics['yield.gold'].rare).toEqual([{ size: 1e6, chance: 0.0001 }]);
  expect(player.simulation.exact['yield.gold']).toBeCloseTo(175, 10);
});

/** Each table rolls the next so many times. */
const chain = (length, min) =>
  Array.from({ length }, (_, at) => ({ table: `t${at}`, item: `t${at + 1}`, chance: 1, min }));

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
  [[{ item: 'a', weight: 1, min: 3, max: 2 }], {}, 'drop[1].min'],
  [[{ item: 'a', weight: 4, chance: 0 }], {}, 'drop[1].chance'],
  [[{ item: 'a', weight: 0, chance: 1 }], {}, 'drop[1].weight'],
  [[{ item: 'a', weight: 1, min: 0, max: 0 }], {}, 'drop[1].weight'],
  [[{ item: 'a', chance: 1, min: 5, max: 0 }], {}, 'drop[1].min'],
  [weighted({ a: 1, b: -1 }), {}, 'drop[2].weight'],
  [weighted({ a: 1e308, b: 1e308 }), {}, 'drop[1].weight'],
  [[{ item: 'a', chance: -0.1 }], {}, 'drop[1].chance'],
  [chain(101, 1), {}, 'drop[100].item'],
  [chain(5, 1000), {}, '@mostRuns'],
  [[...weighted({ a: 1 }), { item: 'b', weight: 1, chance: 0 }], { set: 'b' }, '@set'],
  [NESTED, { set: 'crown' }, '@set'],
  [NESTED, { table: 'mimic' }, '@table'],
])('bad tables are refused where the fault is (%#)', (rows, params, place) => {
  expect(refusalOf(() => play(rows, params))[0].place).toBe(place);
});

test('the first assumption says which of several tables was played, unless it was chosen', () => {
  const rows = [...NESTED, ...weighted({ gem: 1 }, 'chest'), ...weighted({ gem: 1 }, 'slime')];
  const first = (drop, params) => play(drop, params, 1).player.simulation.assumptions[0].en;
  expect(first(rows)).toBe(
    'Only the loot table “boss” is played, the first of 3. Choose another in the settings: “chest”, “slime”.',
  );
  expect(first(rows, { table: 'chest' })).toMatch(/^Rolls of the loot table “chest”/);
  expect(first(NESTED)).toMatch(/^Rolls of the loot table “boss”/);
});

test('an item may have the name of a loot table', () => {
  const rows = [{ table: 'Stone', item: 'Stone', chance: 0.5, min: 4 }];
  expect(refusalOf(() => play(rows))[0].details.message.en).toContain('just an item');
  expect(play(rows, { nesting: 'item' }, 1).player.simulation.exact['yield.Stone']).toBe(2);
});

test('an item with the name of a loot table is asked about, only where the played table reaches it', () => {
  expect(refusalOf(() => play(NESTED, { nesting: 'unsaid' }))).toMatchObject([
    { code: 'whichChoice', place: 'drop[4].item', details: { param: 'nesting', options: 'table, item' } },
  ]);
  const { exact } = play(NESTED, { nesting: 'unsaid', table: 'rare' }, 1).player.simulation;
  expect(exact['yield.sword']).toBe(0.25);
});
