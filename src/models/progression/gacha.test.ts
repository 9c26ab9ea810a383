import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { agrees, playTables } from '../../../tests/support/bound-model';
import { refusalOf } from '../../../tests/support/memory';
import { progression } from '.';

const poolOf = (weights, first = 1) => weights.map((weight, at) => ({ grade: first + at, weight }));
const tiersOf = (...pairs) => pairs.map(([pulls, grade]) => ({ pulls, grade }));
const STANDARD = { pool: poolOf([6000, 2800, 1000, 200]), pity: tiersOf([10, 3], [50, 4]) };
const PREMIUM = { ...STANDARD, pool: poolOf([7000, 2500, 500], 2) };
const DRAFT = { pool: poolOf([5514, 2944, 888]), pity: tiersOf([5, 2], [20, 3]) };
const HARD = { pool: poolOf([994, 6]), pity: tiersOf([90, 2]) };
const SOFT = { ...HARD, pity: [{ ...HARD.pity[0], softFrom: 74, softStep: 0.06 }] };

function pull(tables, params = {}, trials = 20_000) {
  const result = playTables(progression, tables, { play: 'gacha', collection: false, ...params }, trials);
  const { exact, sheets = [] } = result.player.simulation;
  return {
    ...result,
    exact,
    sheet: (name) =>
      sheets
        .find((sheet) => sheet.name === name)
        .rows.map((row) => row.map((cell) => cell.value ?? cell.en ?? cell)),
  };
}
const expectExact = (found, exact) =>
  expect(Math.abs(found - exact)).toBeLessThanOrEqual(Math.abs(exact) * 1e-9);
const expectConfirmed = ({ exact, metrics }) => {
  for (const [name, figure] of Object.entries(exact))
    if (metrics[name]) expect(agrees(metrics[name], figure), name).toBe(true);
};

test.each([
  [
    'standard',
    STANDARD,
    'redraw',
    27.7864684611,
    [26, 50, 50],
    0.248117767292,
    [0.565032809449, 0.263681977743, 0.135296472411, 0.0359887403971],
  ],
  [
    'premium',
    PREMIUM,
    'redraw',
    18.0924651839,
    [14, 44, 50],
    0.0737839814435,
    [0.688761037506, 0.255967334784, 0.05527162771],
  ],
  [
    'weights of 9346',
    DRAFT,
    'redraw',
    8.70551784647,
    [7, 20, 20],
    0.125256837745,
    [0.552002595185, 0.333127730473, 0.114869674342],
  ],
  [
    'weights of 9346',
    DRAFT,
    'off',
    10.5247747748,
    [7, 24, 47],
    0,
    [0.58998502033, 0.315001069976, 0.095013909694],
  ],
  ['standard', STANDARD, 'off', 50, [35, 114, 228], 0, [0.6, 0.28, 0.1, 0.02]],
  [
    'standard',
    STANDARD,
    'lift',
    31.7915159956,
    [35, 50, 50],
    0.371601714375,
    [0.563942579297, 0.263173203672, 0.141429284208, 0.0314549328235],
  ],
  [
    'standard',
    STANDARD,
    'singleCounter',
    25.1154606289,
    [20, 50, 50],
    0.194289093496,
    [0.545306255591, 0.254476252609, 0.160401379534, 0.0398161122655],
  ],
  [
    'premium',
    PREMIUM,
    'singleCounter',
    16.2272040404,
    [11, 38, 50],
    0.0479553708464,
    [0.645026762996, 0.293348326298, 0.061624910706],
  ],
  [
    'soft pity',
    SOFT,
    'redraw',
    62.2973320396,
    [76, 80, 83],
    7.22726916603e-8,
    [1 - 0.0160520517855, 0.0160520517855],
  ],
  [
    'hard pity alone',
    HARD,
    'redraw',
    69.6998037761,
    [90, 90, 90],
    0.585313055678,
    [1 - 0.0143472426868, 0.0143472426868],
  ],
])(
  '%s, %#: exact to 1e-9, and confirmed by simulation',
  (_, tables, pity, pulls, percentiles, hardPity, rates) => {
    const result = pull(tables, { pity });
    expectExact(result.exact.pullsToTop, pulls);
    expectExact(result.exact.topRate, rates.at(-1));
    expectExact(result.exact.hardPity, hardPity);
    tables.pool.forEach(({ grade }, at) => expectExact(result.exact[`rate.G${grade}`], rates[at]));
    expect(result.sheet('cost')[0].slice(3)).toEqual(percentiles);
    expect(['p50', 'p90', 'p99'].map((name) => result.exact[`pullsToTop.${name}`])).toEqual(percentiles);
    expectConfirmed(result);
  },
);

describe('against closed forms', () => {
  const HALF_FEATURED = [
    { grade: 1, weight: 994 },
    { grade: 2, weight: 3 },
    { grade: 2, weight: 3, featured: true },
  ];

  test.each([
    [0, 2],
    [1, 1.5],
    [2, 1.75],
  ])('a featured item after %i misses takes %d top grades', (featuredAfter, tops) => {
    const result = pull({ ...SOFT, pool: HALF_FEATURED }, { featuredAfter });
    expectExact(result.exact.pullsToItem, tops * 62.2973320396);
    expectExact(result.sheet('odds').at(-1)[3], 0.0160520517855 / tops);
    expectConfirmed(result);
  });

  test('a named item is geometric, and a collection of equals is the collector’s sum', () => {
    const pool = ['a', 'b', 'c', 'd'].map((item) => ({ item, grade: 1, weight: 1 }));
    const result = pull({ pool }, { wanted: 'c', collection: true });
    expectExact(result.exact.pullsToItem, 4);
    expect(agrees(result.metrics.pullsToAll, 4 * (1 + 1 / 2 + 1 / 3 + 1 / 4))).toBe(true);
  });

  test('a ten-pull lifts its last where it has to, and is paid for whole', () => {
    const result = pull({ pool: poolOf([9, 1]), ticket: [{ pulls: 10, sureGrade: 2, gems: 900 }] });
    expectExact(result.exact.topRate, (1 + 0.9 ** 10) / 10);
    expectExact(result.exact.pullsToTop, (1 - 0.9 ** 10) / 0.1);
    expect([result.exact.gemsToTop, result.mean('gemsToTop')]).toEqual([900, 900]);
    expectConfirmed(result);
  });

  test('a ticket that excludes low grades is the pool without them', () => {
    const { exact } = pull(
      { ...PREMIUM, pool: [...poolOf([30_000]), ...PREMIUM.pool], ticket: [{ minGrade: 2, gold: 10 }] },
      {},
      1,
    );
    expectExact(exact.goldToTop, 180.924651839);
  });
});

test('three tiers, soft pity, ten-pulls and a guarantee together: the chain and the dice agree', () => {
  const pool = [...poolOf([700, 220, 60, 10]), { grade: 4, weight: 10, featured: true }];
  const pity = [...tiersOf([4, 2], [15, 3]), { pulls: 60, grade: 4, softFrom: 40, softStep: 0.03 }];
  expectConfirmed(
    pull({ pool, pity, ticket: [{ pulls: 10, sureGrade: 3, gold: 5 }] }, { featuredAfter: 1 }, 5000),
  );
});

test('no pull passes hard pity, whatever the pool, the tiers and the reading', async () => {
  const tier = fc.record({ pulls: fc.integer({ min: 1, max: 12 }), grade: fc.integer({ min: 1, max: 3 }) });
  const weights = fc.tuple(
    fc.integer({ min: 0, max: 500 }),
    fc.integer({ min: 0, max: 50 }),
    fc.integer({ min: 1, max: 5 }),
  );
  await fc.assert(
    fc.property(
      weights,
      fc.array(tier, { minLength: 1, maxLength: 3 }),
      fc.constantFrom('redraw', 'lift', 'singleCounter'),
      (own, pity, reading) => {
        const { player, exact } = pull({ pool: poolOf(own), pity }, { pity: reading, collection: true }, 1);
        const grades = player.replay(0).logs[0].events.map(({ cells }) => Number(cells[0].en.at(-1)));
        for (const { pulls, grade } of pity) {
          const droughts = grades
            .map((found) => (found >= grade ? ' ' : 'x'))
            .join('')
            .split(' ');
          expect(Math.max(...droughts.map(({ length }) => length))).toBeLessThan(pulls);
        }
        expectExact(exact.topRate * exact.pullsToTop, 1);
      },
    ),
    { seed: 3, numRuns: 80 },
  );
});

describe('at the edges', () => {
  test('a top grade with no weight never comes, and the next one does not pass for it', () => {
    const { exact, mean, metrics, player } = pull({ pool: poolOf([90, 10, 0]) }, {}, 200);
    expect([exact.topRate, mean('topRate'), metrics.pullsToTop]).toEqual([0, 0, undefined]);
    expectExact(exact.pullsToG2, 10);
    expect(player.warnings).toMatchObject([{ place: 'pool[3].weight' }]);
  });

  test('one in ten million is exact, although most players give up', () => {
    const { exact } = pull({ pool: poolOf([9_999_999, 1]), ticket: [{ pulls: 10, gems: 5 }] }, {}, 1);
    expectExact(exact.topRate, 1e-7);
    expectExact(exact.pullsToTop, 1e7);
    expect(exact['pullsToTop.p50']).toBe(6_931_472);
    expect(exact.gemsToTop).toBeCloseTo(5_000_002.25, 1);
  });

  test('a percentile that is reached exactly is that pull', () =>
    expect(pull({ pool: poolOf([1, 1]) }, {}, 1).exact['pullsToTop.p50']).toBe(1));

  test('a guarantee holds for a grade whose weight is next to nothing', () => {
    const result = pull({ pool: poolOf([1e15, 1e-3]), pity: tiersOf([10, 2]) }, {}, 50);
    expectExact(result.exact.pullsToTop, 10);
    expect(result.mean('pullsToTop')).toBe(10);
  });

  test.each([
    ['one grade', { pool: poolOf([5]) }, 1],
    ['a guarantee on every pull', { pool: poolOf([99, 1]), pity: tiersOf([1, 2]) }, 1],
    ['two tiers that tie', { pool: poolOf([1, 1]), pity: tiersOf([2, 2], [2, 2]) }, 1.5],
    [
      'a soft pity that passes 100%',
      { ...HARD, pity: [{ pulls: 90, grade: 2, softFrom: 2, softStep: 1 }] },
      1.994,
    ],
  ])('%s', (_, tables, pulls) => {
    const result = pull(tables, {}, 2000);
    expectExact(result.exact.pullsToTop, pulls);
    expectConfirmed(result);
  });
});

test.each([
  [{ pool: poolOf([0, 0]) }, {}, '@pool'],
  [{ pool: poolOf([5, -1]) }, {}, 'pool[2].weight'],
  [{ pool: poolOf([5, 1e308]) }, {}, 'pool[2].weight'],
  [{ ...STANDARD, pity: tiersOf([0, 3]) }, {}, 'pity[1].pulls'],
  [{ ...STANDARD, ticket: [{ gold: 1e308 }] }, {}, 'ticket[1].gold'],
  [{ ...STANDARD, pity: tiersOf([10, 3], [50, 5]) }, {}, 'pity[2].grade'],
  [STANDARD, { pool: '7' }, '@pool'],
  [STANDARD, { wanted: 'sword' }, '@wanted'],
])('what cannot be pulled is refused: %#', (tables, params, place) => {
  expect(refusalOf(() => pull(tables, params, 1))).toMatchObject([{ place }]);
});

test('the first assumption says which of several pools was played, unless it was chosen', () => {
  const pool = ['basic', 'pickup'].flatMap((name) => poolOf([9, 1]).map((row) => ({ ...row, pool: name })));
  const first = (params) => pull({ pool }, params, 1).player.simulation.assumptions[0].en;
  expect(first({})).toBe(
    'Only the pool “basic” is played, the first of 2. Choose another in the settings: “pickup”.',
  );
  expect(first({ pool: 'pickup' })).not.toContain('Only the pool');
});
