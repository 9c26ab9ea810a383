import { describe, expect, it } from 'vitest';
import {
  bossHealth,
  isVerified,
  knob,
  logistic,
  toProblem,
  type Known,
} from '../../../bench/tuner-problems.js';
import { search } from './search';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];
const solveAll = (known: Known) => Promise.all(SEEDS.map((seed) => search(toProblem(known, seed))));
const valuesOf = async (known: Known) => (await solveAll(known)).map(({ point }) => point?.[0]);
const always = (value: unknown) => SEEDS.map(() => value);
const exact = (truth: (value: number) => number | null, min: number | null, max: number | null) => ({
  truth: ([value]: readonly number[]) => truth(value!),
  min,
  max,
  deviation: 0,
});

describe('one knob', () => {
  it('finds the nearest of the few values that fit, for a small part of the budget', async () => {
    for (const { point, spent } of await solveAll(bossHealth())) {
      expect(point).toEqual([12]);
      expect(spent).toBeLessThan(4);
    }
  });

  it('changes nothing where the start meets the targets, even off the grid', async () => {
    expect(await valuesOf({ ...bossHealth(), dimensions: [knob(11.5, 1, 33, 1)] })).toEqual(always(11.5));
  });

  it('leaves a start that is out of bounds', async () => {
    expect(
      await valuesOf({ dimensions: [knob(50, 1, 33, 1)], targets: [exact((x) => x, 20, null)] }),
    ).toEqual(always(33));
  });

  it('leaves room for the interval of a full run, and little more', async () => {
    const known: Known = {
      dimensions: [knob(0.5, 0, 1, 0.0001)],
      targets: [{ truth: ([x]) => x!, min: 0.55, max: null }],
    };
    for (const value of await valuesOf(known)) {
      expect(value).toBeGreaterThan(0.565);
      expect(value).toBeLessThanOrEqual(0.6);
    }
  });

  it.each(['middle', 'nearest'] as const)(
    'centres a band that has no room, aiming at the %s',
    async (aim) => {
      const known: Known = {
        aim,
        dimensions: [knob(900, 1, 10_000, 0.01)],
        targets: [{ truth: ([x]) => logistic((137 - x!) / 10), min: 0.48, max: 0.52 }],
      };
      for (const value of await valuesOf(known)) expect(Math.abs(value! - 137)).toBeLessThan(0.4);
    },
  );

  it('finds one stair of a staircase, and stops at its near edge', async () => {
    const known = { dimensions: [knob(1000, 1, 1000, 1)], targets: [exact((x) => Math.ceil(x / 37), 9, 9)] };
    expect(await valuesOf(known)).toEqual(always(9 * 37));
  });

  it('hits a band of no width exactly, where there is no noise', async () => {
    const known = {
      dimensions: [knob(12, 1, 100_000, 1)],
      targets: [exact((x) => 2 * x + 12, 100_000, 100_000)],
    };
    expect(await valuesOf(known)).toEqual(always(49_994));
  });

  it('does not pass the nearest value for a rounder one', async () => {
    const hits = (x: number) => Math.ceil(x / 1000);
    const dimensions = [knob(1000, 1000, 10_000, 100)];
    expect(await valuesOf({ dimensions, targets: [exact(hits, 5, 5)] })).toEqual(always(4100));
    const chance = { truth: ([x]: readonly number[]) => 1 - hits(x!) / 10, min: 0.45, max: 0.55 };
    expect(await valuesOf({ dimensions, targets: [chance] })).toEqual(always(4100));
  });

  it('meets two targets in different units', async () => {
    const known: Known = {
      dimensions: [knob(0, 0, 100, 0.1)],
      targets: [
        { truth: ([x]) => logistic((x! - 40) / 10), min: 0.7, max: null },
        { truth: ([x]) => 10 * x!, min: null, max: 530, deviation: 100 },
      ],
    };
    for (const value of await valuesOf(known)) expect(isVerified(known, [value!], 1)).toBe(true);
  });

  it('finds a narrow peak that the first scan misses', async () => {
    const known: Known = {
      dimensions: [knob(0, 0, 200, 1)],
      targets: [{ truth: ([x]) => 0.9 * Math.exp(-(((x! - 142) / 3) ** 2)), min: 0.7, max: null }],
    };
    for (const value of await valuesOf(known)) expect([141, 142, 143]).toContain(value);
  });

  it('steps around values that are locked, unplayable or unrecorded', async () => {
    const known: Known = {
      dimensions: [knob(100, 0, 100, 1)],
      targets: [exact((x) => (x > 70 ? null : x), 30, 44)],
      isLocked: ([x]) => x! % 7 !== 0,
      isUnplayable: ([x]) => x! > 40 && x! < 60,
    };
    expect(await valuesOf(known)).toEqual(always(35));
  });

  it('gives the bound for a target that lies beyond it', async () => {
    const known: Known = {
      dimensions: [knob(0.2, 0.1, 0.5, 0.001)],
      targets: [{ truth: ([x]) => x!, min: 0.8, max: 0.9 }],
    };
    for (const solution of await solveAll(known))
      expect(solution).toMatchObject({ point: [0.5], activeBounds: [{ dimension: 0, side: 'max' }] });
  });

  it('stops at the near end of a plateau, and still names the bound', async () => {
    const known = { dimensions: [knob(33, 1, 33, 1)], targets: [exact((x) => Math.max(x, 14), 2, 5)] };
    for (const solution of await solveAll(known))
      expect(solution).toMatchObject({ point: [14], activeBounds: [{ dimension: 0, side: 'min' }] });
  });

  it('stays where the knob does nothing, and blames neither bound', async () => {
    const known = { dimensions: [knob(20, 1, 33, 1)], targets: [{ truth: () => 0, min: 0.6, max: 0.8 }] };
    for (const solution of await solveAll(known))
      expect(solution).toMatchObject({ point: [20], activeBounds: [] });
  });

  it('names only the bound that it reached, where the other is as good', async () => {
    const known = { dimensions: [knob(40, 0, 100, 1)], targets: [exact((x) => Math.abs(x - 50), 60, 70)] };
    for (const solution of await solveAll(known))
      expect(solution).toMatchObject({ point: [0], activeBounds: [{ dimension: 0, side: 'min' }] });
  });

  it('names the constraint that is in the way', async () => {
    const known: Known = { ...bossHealth(), slacks: ([x]) => [99 - x!, x! - 17] };
    for (const solution of await solveAll(known))
      expect(solution).toMatchObject({ point: [17], activeBounds: [], activeSlacks: [1] });
  });

  it('has no answer where nothing is allowed, or the bounds hold no value', async () => {
    expect(await valuesOf({ ...bossHealth(), isLocked: () => true })).toEqual(always(undefined));
    expect(await valuesOf({ ...bossHealth(), dimensions: [knob(5, 1.2, 1.8, 1)] })).toEqual(
      always(undefined),
    );
  });
});
