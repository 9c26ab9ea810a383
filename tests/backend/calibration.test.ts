// Over many seeds, how often an interval holds a value that is known in closed form.
import { describe, expect, test } from 'vitest';
import { differenceOf, isDetectable, mergePaired, pairChunks } from '../../src/core/runner/pairs';
import { TrialRunner } from '../../src/core/runner/trial-runner';
import { figureOf, verdictOf } from '../../src/core/runner/result';
import { shareInterval, studentT, zForAll } from '../../src/core/stats/intervals';
import { checkpointsUpTo } from '../../src/core/stats/checkpoints';
import { propagate } from '../../src/core/stats/propagate';
import { checkTargets } from '../../src/main/studies/check';
import { ScenarioRunner } from '../../src/main/runs/scenario-runner';
import { defineModel } from '../../src/sdk';
import { standIn } from '../support/known-means.js';

/** Won where a uniform roll is below `chance`, in a time that grows with that roll. Loot is exponential. */
const race = defineModel({
  name: 'race',
  version: 1,
  label: 'Race',
  inputs: {},
  params: {},
  compile({ params: { chance, pace = 1, drift = 0, luck = 'luck' }, outputs, stream }) {
    const [rolls, drops] = [stream(luck), stream('drops')];
    const win = outputs.share('win', { label: 'Win' });
    const [time, loot] = ['time', 'loot'].map((name) => outputs.distribution(name, { label: name }));
    const uniform = (from) => (from.below(1 << 20) + 0.5) / (1 << 20);
    return {
      trial() {
        const [roll, drop] = [uniform(rolls), uniform(drops)];
        // With a drift, some trials flip the other way.
        const won = (roll + drift) % 1 < chance;
        win.record(won);
        if (won) time.record(pace * (10 + 20 * ((roll + drift) % 1)) + drop);
        loot.record(-Math.log(drop) * pace + roll);
        return 0;
      },
    };
  },
});
const exactOf = ({ chance, pace = 1 }) => ({
  win: chance,
  time: pace * (10 + 10 * chance) + 0.5,
  loot: pace + 0.5,
});

const SEEDS = 1000;
const playerOf = (params, seed) => new TrialRunner(race, { inputs: {}, params }, seed);
const holds = ({ low, high }, exact) => (low ?? -Infinity) <= exact && exact <= (high ?? Infinity);
const shareOf = (isSo, seeds = SEEDS) =>
  Array.from({ length: seeds }, (_, seed) => isSo(seed)).filter(Boolean).length / seeds;

function figure(params, seed, metric, count = 300, z?) {
  const runner = playerOf(params, seed);
  const summary = runner.play({ first: 0, count });
  return figureOf({ declared: runner.declared, summary }, { metric, statistic: 'mean' }, z);
}

function difference(before, after, seed, metric) {
  const [old, now] = [playerOf(before, seed), playerOf(after, seed)];
  const declared = { before: old.declared, after: now.declared };
  const [first, second] = [
    { first: 0, count: 100 },
    { first: 100, count: 200 },
  ].map((chunk) => pairChunks(old.playWithValues(chunk), now.playWithValues(chunk), declared));
  return differenceOf(mergePaired(first, second), declared, metric);
}

/** Three standard errors of 1,000 seeds are 2%. */
function expectCoverage(found, most = 0.97) {
  expect(found).toBeGreaterThanOrEqual(0.93);
  expect(found).toBeLessThanOrEqual(most);
}

test.each([
  ['win', 0.3],
  ['win', 0.03],
  ['time', 0.3],
  ['loot', 0.3],
])('the interval of %s holds 95 times in 100, at a chance of %f', (metric, chance) =>
  expectCoverage(shareOf((seed) => holds(figure({ chance }, seed, metric), exactOf({ chance })[metric]))),
);

describe('a paired difference', () => {
  const before = { chance: 0.4 };
  test.each([
    ['of shares', 'win', { chance: 0.55 }],
    ['of shares that flip both ways', 'win', { chance: 0.45, drift: 0.1 }],
    ['of shares that have nothing in common', 'win', { chance: 0.5, luck: 'other' }],
    ['of shares with six flips to expect', 'win', { chance: 0.42 }, 1],
    ['of shares with one flip to expect', 'win', { chance: 0.4033 }, 1],
    ['of means', 'loot', { chance: 0.4, pace: 1.1 }],
    ['of the time of a win, with the same winners', 'time', { chance: 0.4, pace: 1.1 }],
    ['of the time of a win, with more winners', 'time', { chance: 0.55 }],
    ['of the time of a win, with other winners', 'time', { chance: 0.45, pace: 0.9, drift: 0.1 }],
  ])('%s holds 95 times in 100', (_, metric, after, most?) => {
    const exact = exactOf(after)[metric] - exactOf(before)[metric];
    expectCoverage(
      shareOf((seed) => holds(difference(before, after, seed, metric), exact)),
      most,
    );
  });

  test('that is none is seldom detected', () => {
    const detected = shareOf((seed) =>
      isDetectable(difference(before, { ...before, drift: 0.1 }, seed, 'win'), 0.4),
    );
    expectCoverage(1 - detected);
  });

  test('of shares stays within 100 points', () =>
    expect(difference({ chance: 0 }, { chance: 1 }, 1, 'win')).toMatchObject({ value: 1, high: 1 }));
});

describe("a formula's interval", () => {
  const chances = [0.4, 0.4, 0.4];
  // Each scenario's errors are its own, the same as the first one's, or opposed to those.
  const links = { apart: (at) => ({ luck: `luck ${at}` }), opposed: (at) => ({ drift: at * 0.5 }) };
  const figures = Object.values(links).map((link) =>
    Array.from({ length: 300 }, (_, seed) =>
      chances.map((chance, at) => figure({ chance, ...link(at) }, seed, 'win', 200, zForAll(3))),
    ),
  );
  test.each([
    ['a / b - 1', ([a, b]) => a / b - 1],
    ['a * b * c', ([a, b, c]) => a * b * c],
    ['max(a, b, c)', (all) => Math.max(...all)],
    ['max(a, b, c) - min(a, b, c)', (all) => Math.max(...all) - Math.min(...all) + 1],
    ['abs(a - b)', ([a, b]) => Math.abs(a - b) + 1],
  ])('holds at least 95 times in 100 for %s', (_, formula) => {
    // An extreme inside the box is closed in on, and not hit.
    const nearly = ({ low, high }) => ({ low: low - 1e-6, high });
    for (const seeds of figures)
      expect(
        shareOf((seed) => holds(nearly(propagate(formula, seeds[seed])), formula(chances)), 300),
      ).toBeGreaterThanOrEqual(0.95);
  });

  test('has no bounds where a divisor may be zero', () => {
    const close = [
      { value: 5, low: 4, high: 6 },
      { value: 4.7, low: 4.1, high: 5.3 },
    ];
    expect(propagate(([a, b]) => 1 / (a - b), close)).toMatchObject({ low: null, high: null });
    expect(propagate(([a, b]) => (a - b) ** 2, close)).toMatchObject({
      low: expect.closeTo(0),
      high: expect.closeTo(3.61),
    });
  });
});

test('shared error rates and small samples agree with printed tables', () => {
  expect([2, 5, 50].map(zForAll)).toEqual([2.2414, 2.5758, 3.2905].map((z) => expect.closeTo(z, 3)));
  expect([1, 2, 10].map((n) => studentT(n, zForAll(5)))).toEqual(
    [63.657, 9.925, 3.169].map((t) => expect.closeTo(t, 2)),
  );
});

describe('repeated looks', () => {
  /** The real check, with this model in place of a project and its workers. */
  async function check(params, seed, target, budget) {
    const targets = [{ name: 'edge', scenario: 'known', statistic: 'mean', max: null, ...target }];
    const checked = await ScenarioRunner.use(
      standIn(playerOf(params, seed)),
      new AbortController(),
      (runner) => checkTargets(runner, {}, { targets, budget }),
    );
    return checked.targets[0];
  }

  /** The exact chance that some look is sure, for a share that lies on its band's edge. */
  function chanceOfSure(share, looks, z) {
    let [counts, sure] = [Float64Array.of(1), 0];
    for (let trials = 1; trials <= looks.at(-1); trials++) {
      const next = new Float64Array(trials + 1);
      for (let hits = 0; hits < trials; hits++) {
        if (counts[hits] < 1e-20) continue;
        next[hits] += counts[hits] * (1 - share);
        next[hits + 1] += counts[hits] * share;
      }
      counts = next;
      for (let hits = looks.includes(trials) ? trials : -1; hits >= 0; hits--) {
        if (verdictOf(shareInterval(hits, trials, z), { min: share, max: null }) === 'unsure') continue;
        sure += counts[hits];
        counts[hits] = 0;
      }
    }
    return sure;
  }

  test.each([0.5, 0.2, 0.05])(
    "are sure of a share of %f on a band's edge at most 5 times in 100, and looks at 95 each far more often",
    (share) => {
      const looks = checkpointsUpTo(3200);
      expect(looks).toEqual([200, 800, 3200]);
      expect(chanceOfSure(share, looks, zForAll(3))).toBeLessThanOrEqual(0.05);
      expect(chanceOfSure(share, looks, zForAll(1))).toBeGreaterThan(0.1);
    },
  );

  test.each(['win', 'time'])('of the real check keep to that for %s', async (metric) => {
    const params = { chance: 0.5 };
    let sure = 0;
    for (let seed = 0; seed < SEEDS; seed++) {
      const { verdict } = await check(params, seed, { metric, min: exactOf(params)[metric] }, 3200);
      sure += Number(verdict !== 'unsure');
    }
    expectCoverage(1 - sure / SEEDS, 0.98);
  });

  test('stop at a sure verdict or at the wanted precision, but not on a handful of wins', async () => {
    const stopOf = async (chance, target) => (await check({ chance }, 1, target, 12_800)).trials;
    expect(await stopOf(0.5, { metric: 'win', min: 0.1 })).toBe(200);
    expect(await stopOf(0.5, { metric: 'win', min: 0.5, precision: 0.05 })).toBe(800);
    expect(await stopOf(0.05, { metric: 'time', min: 1 })).toBe(3200);
  });
});
