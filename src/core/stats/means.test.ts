import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hardestBands, HEAVY, modelOf, ORDINARY } from '../../../tests/support/known-means.js';
import { formatBand, formatExact, formatValue } from '../i18n/figures';
import { translator } from '../i18n/translator';
import { differenceOf, isDetectable, pairChunks } from '../runner/pairs';
import { figureOf, verdictOf } from '../runner/result';
import { TrialRunner } from '../runner/trial-runner';
import { histogram } from './histogram';
import { exactly, shareInterval, studentT } from './intervals';
import { meanInterval, missableChance } from './means';
import { mergeMoments, MomentsBuilder } from './moments';
import { percentileInterval, SketchBuilder } from './sketch';

function momentsOf(values) {
  const builder = new MomentsBuilder();
  for (const value of values) builder.add(value);
  return builder.take();
}

const playerOf = (known, seed) => new TrialRunner(modelOf(known), { inputs: {}, params: {} }, seed);

function play(known, seed, count = 1000) {
  const player = playerOf(known, seed);
  const summary = player.play({ first: 0, count });
  const figure = figureOf({ declared: player.declared, summary }, { metric: 'x', statistic: 'mean' });
  return { ...figure, moments: summary.distributions[0].moments };
}

const SEEDS = Array.from({ length: 400 }, (_, seed) => seed);

describe('a mean of 1,000 trials', () => {
  test.each(Object.entries(HEAVY))('%s gets a wrong sure verdict at most 5 times in 100', (name, known) => {
    const figures = SEEDS.map((seed) => play(known, seed)).filter(
      // No sample can tell of a jackpot that it never met.
      ({ moments }) => !name.endsWith('undeclared') || moments.max > 100,
    );
    const wrong = figures.filter((figure) =>
      hardestBands(known).some((band) => verdictOf(figure, band) === band.wrong),
    );
    expect(wrong.length / figures.length).toBeLessThanOrEqual(0.05);
  });

  test.each(Object.entries(ORDINARY).filter(([, { isShare }]) => !isShare))(
    "%s keeps Student's interval",
    (_, known) => {
      for (const seed of SEEDS.slice(0, 50)) {
        const { low, high, doubt, moments } = play(known, seed);
        expect((high - low) / 2).toBeCloseTo((1.96234 * moments.deviation) / Math.sqrt(999), 4);
        expect(doubt).toBeUndefined();
      }
    },
  );

  test('with a heavy tail is still sure of a band that is far away, and says what widened it', () => {
    const figure = play(HEAVY['Pareto 1.5'], 1);
    expect([verdictOf(figure, { min: 1, max: 100 }), figure.doubt]).toEqual(['met', 'heavyTail']);
  });

  test.each([1, -1])(
    'leaves room for the whole of a declared outcome that it is unlikely to meet (%i)',
    (sign) => {
      const known = { draw: () => 75, rare: [{ size: sign * 1e6, chance: 1e-4 }] };
      const [low, high] = sign > 0 ? [75, 175] : [-25, 75];
      expect(play(known, 1)).toMatchObject({ value: 75, low, high, doubt: 'rareOutcomes' });
    },
  );

  test('is short of at most z² outcomes in all, which are taken to be the largest', () => {
    const rare = [1e3, 1e5, 1e4].map((size) => ({ size, chance: 0.003 }));
    const unseen = 1.959964 ** 2 / 1000;
    expect(play({ draw: () => 0, rare }, 1).high).toBeCloseTo(1e5 * 0.003 + 1e4 * (unseen - 0.003), 3);
  });

  test('may have missed what is rarer than about 3 in 1,000', () =>
    expect((1 - missableChance(1000)) ** 1000).toBeCloseTo(0.05, 12));
});

test('a few values that are alike have no interval, unless no chance went into them', () => {
  expect(play({ draw: (uniform) => Math.ceil(uniform()) }, 1, 4)).toMatchObject({
    low: null,
    doubt: 'fewValues',
  });
  expect(play({ draw: () => 1 }, 1, 4)).toMatchObject({ low: 1, high: 1 });
});

test('a rare outcome that is not a size and a chance is refused', () =>
  expect(() => playerOf({ draw: () => 1, rare: [{ size: 5, chance: 10 }] }, 1)).toThrow(/from 0 to 1/));

test('a larger jackpot that no trial met does not make a smaller wage a sure loss', () => {
  const [before, after] = [
    [75, 1e6],
    [74, 2e6],
  ].map(([wage, size]) => playerOf({ draw: () => wage, rare: [{ size, chance: 1e-4 }] }, 1));
  const [chunk, declared] = [
    { first: 0, count: 1000 },
    { before: before.declared, after: after.declared },
  ];
  const delta = differenceOf(
    pairChunks(before.playWithValues(chunk), after.playWithValues(chunk), declared),
    declared,
    'x',
  );
  // The true difference is -1 + 100.
  expect([delta.value, delta.high >= 99, isDetectable(delta, 75)]).toEqual([-1, true, false]);
});

test('a single hit is no proof against a share that gives one more than 5 times in 100', () => {
  const { low } = shareInterval(1, 1000);
  expect(1 - (1 - low) ** 1000).toBeLessThanOrEqual(0.05);
  expect(shareInterval(999, 1000).high).toBeCloseTo(1 - low, 12);
});

test.each([
  [1, 2.575829, 63.657],
  [3, 2.575829, 5.841],
  [10, 2.575829, 3.169],
  [3, 3.290527, 12.924],
  [5, 3.290527, 6.869],
  [120, 3.290527, 3.373],
])("Student's t for %i degrees of freedom and a z of %f is the printed %f", (freedom, z, printed) =>
  expect(studentT(freedom, z)).toBeCloseTo(printed, 3),
);

test('rounding does not miss a band that is exactly met', () => {
  expect(verdictOf(exactly(0.1 + 0.2), { min: 0.2, max: 0.3 })).toBe('met');
  expect(verdictOf(exactly(0.3000001), { min: 0.2, max: 0.3 })).toBe('missed');
});

test('a bound is shown as it was typed, and one that never ends is rounded', () => {
  const english = translator('en');
  expect(formatBand({ min: 0.0000125, max: 40 / 3 }, undefined, english)).toBe('0.0000125 to 13.33');
  expect(english.t('common.atMost', { bound: 40 / 3 })).toBe('at most 13.33');
  expect([1e-9, 1e40].map((value) => formatValue(value, undefined, english))).toEqual(['1E-9', '1E40']);
  expect(formatExact(1e-10, 'share', english)).toBe('0.00000001%');
});

describe('over all doubles', () => {
  test.each([1, 1e-200, 1e200, 1e307])('moments at a scale of %d are those worked out by hand', (scale) => {
    // The mean is 4, the squared distances add up to 50 and the cubed ones to 180.
    const values = [1, 2, 3, 10].map((value) => value * scale);
    for (const found of [
      momentsOf(values),
      mergeMoments(momentsOf(values.slice(0, 1)), momentsOf(values.slice(1))),
    ]) {
      expect(found.mean / scale).toBeCloseTo(4, 12);
      expect(found.deviation / scale).toBeCloseTo(Math.sqrt(12.5), 12);
      expect(found.skew).toBeCloseTo(45 / 12.5 ** 1.5, 12);
      expect(meanInterval(found).low / scale).toBeCloseTo(4 - (3.1824 * Math.sqrt(50 / 3)) / 2, 3);
    }
  });

  test('a percentile is within 0.1% of that of the sorted values, and every value has a bar', async () => {
    const double = fc.double({ noNaN: true, noDefaultInfinity: true });
    const lists = fc.oneof(
      fc.array(double, { minLength: 1, maxLength: 40 }),
      fc
        .tuple(
          double,
          fc.array(fc.double({ min: 0.01, max: 1, noNaN: true }), { minLength: 1, maxLength: 40 }),
        )
        .map(([scale, shares]) => shares.map((share) => share * scale)),
    );
    const property = fc.property(lists, fc.constantFrom(0.1, 0.5, 0.9), (values, share) => {
      const builder = new SketchBuilder();
      values.forEach((value, at) => builder.add(value, at));
      const sketch = builder.take();
      const exact = values.toSorted((a, b) => a - b)[Math.ceil(values.length * share - 1e-9) - 1];
      expect(Math.abs(percentileInterval(sketch, share).value - exact)).toBeLessThanOrEqual(
        Math.abs(exact) / 1000,
      );
      expect(Number.isFinite(sketch.moments.mean)).toBe(true);
      expect(histogram(sketch).bars.reduce((sum, bar) => sum + bar.share, 0)).toBeCloseTo(1, 9);
    });
    await fc.assert(property, { seed: 5, numRuns: 500 });
  });
});
