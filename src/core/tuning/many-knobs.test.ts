import { describe, expect, it } from 'vitest';
import {
  isVerified,
  knob,
  logistic,
  tenKnobs,
  thirtyKnobs,
  threeIntegers,
  times,
  toProblem,
  worstShareOffset,
  type Known,
} from '../../../bench/tuner-problems.js';
import type { Point, SearchProgress } from './problem';
import { search } from './search';

const SEEDS = [1, 2, 3, 4];

/** Checks what holds for every answer: it is allowed, on the grid and within the budget. */
async function solve(known: Known, seed: number) {
  const problem = toProblem(known, seed);
  const solution = await search(problem);
  const point = solution.point!;
  expect((await problem.inspect([point]))[0]!.isAllowed).toBe(true);
  known.dimensions.forEach(({ min, max, step }, at) => {
    expect(point[at]).toBeGreaterThanOrEqual(min);
    expect(point[at]).toBeLessThanOrEqual(max);
    expect(point[at]! / step).toBeCloseTo(Math.round(point[at]! / step), 6);
  });
  expect(solution.spent).toBeLessThan(1.05 * problem.budget);
  return { ...solution, point, isMet: isVerified(known, point, seed) };
}

const sumOfTwo = (min: number, max: number | null, start = [10, 20]): Known => ({
  dimensions: start.map((value) => knob(value, 0, 100, 0.01)),
  targets: [{ truth: ([a, b]) => 2 * a! + b!, min, max, deviation: 20 }],
});

describe.each(SEEDS)('many knobs, seed %i', (seed) => {
  it('meets four targets with ten knobs, and leaves the idle ones alone', async () => {
    const { point, isMet, spent } = await solve(tenKnobs(seed), seed);
    expect(isMet).toBe(true);
    expect(point.slice(7)).toEqual([50, 50, 50]);
    expect(spent).toBeLessThan(25);
  });

  it('brings twelve shares within two points with thirty ordered knobs', async () => {
    const known: Known = { ...thirtyKnobs(seed), aim: 'middle' };
    const { point, isMet } = await solve(known, seed);
    expect(isMet).toBe(true);
    expect(worstShareOffset(known, point)).toBeLessThan(0.02);
  });

  it('gets off a plateau with three whole numbers', async () => {
    expect((await solve(threeIntegers(), seed)).isMet).toBe(true);
  });

  it('finds the only corner in which anything happens', async () => {
    const known: Known = {
      dimensions: times(4, () => knob(5, 0, 100, 0.1)),
      targets: [{ truth: (x) => logistic((x.reduce((a, b) => a + b) - 300) / 6), min: 0.4, max: 0.6 }],
    };
    expect((await solve(known, seed)).isMet).toBe(true);
  });

  it('lands on a narrow cliff between two plateaus', async () => {
    const known: Known = {
      dimensions: times(3, () => knob(500, 1, 1000, 0.1)),
      targets: [{ truth: ([a, b, c]) => logistic(((a! * b!) / c! - 2000) / 30), min: 0.6, max: 0.8 }],
    };
    expect((await solve(known, seed)).isMet).toBe(true);
  });

  it('leaves a start at which the figure is never recorded', async () => {
    const known = sumOfTwo(150, 170);
    known.targets[0]!.truth = ([a, b]) => (a! < 50 ? null : 2 * a! + b!);
    expect((await solve(known, seed)).isMet).toBe(true);
  });

  it('makes a small change in round numbers', async () => {
    const { point, isMet } = await solve(sumOfTwo(100, null), seed);
    expect(isMet).toBe(true);
    expect(point[1]).toBe(20);
    expect(point[0]).toBeLessThanOrEqual(50);
    expect(Number.isInteger(point[0])).toBe(true);
  });

  it('stops at the near edge of a stair', async () => {
    const known: Known = {
      dimensions: [knob(1000, 1000, 10_000, 100), knob(20, 0, 100, 1)],
      targets: [{ truth: ([hp]) => Math.ceil(hp! / 1000), min: 4.5, max: 5.5, deviation: 0 }],
    };
    expect((await solve(known, seed)).point).toEqual([4100, 20]);
  });

  it('changes nothing where the start meets the targets', async () => {
    expect((await solve(sumOfTwo(30, 50), seed)).point).toEqual([10, 20]);
  });

  it('follows a constraint that the start breaks', async () => {
    const known: Known = { ...sumOfTwo(200, 210, [40, 20]), slacks: ([a, b]) => [b! - a!] };
    expect((await solve(known, seed)).isMet).toBe(true);
  });

  it('works around a lock that has no slack', async () => {
    const known: Known = { ...sumOfTwo(100, 110), isLocked: ([a]) => a !== 10 };
    expect((await solve(known, seed)).isMet).toBe(true);
  });

  it('leaves a start that cannot be played', async () => {
    const known: Known = { ...sumOfTwo(100, 110), isUnplayable: ([a, b]) => a! < 15 || b! > 60 };
    expect((await solve(known, seed)).isMet).toBe(true);
  });

  it('names the bounds that keep a target out of reach', async () => {
    const { point, activeBounds } = await solve(sumOfTwo(400, 420, [10, 20, 30]), seed);
    expect(point).toEqual([100, 100, 30]);
    expect(activeBounds).toEqual([0, 1].map((dimension) => ({ dimension, side: 'max' })));
  });

  it('names the constraint that keeps a target out of reach', async () => {
    const known: Known = { ...sumOfTwo(280, 290), slacks: ([a, b]) => [b!, 130 - a! - b!] };
    const { point, activeBounds, activeSlacks } = await solve(known, seed);
    expect(2 * point[0]! + point[1]!).toBeGreaterThan(229);
    expect(activeBounds).toEqual([{ dimension: 0, side: 'max' }]);
    expect(activeSlacks).toEqual([1]);
  });

  it('gives up early where no knob does anything', async () => {
    const known = { ...sumOfTwo(0, 1), targets: [{ truth: () => 0.2, min: 0.6, max: 0.8 }] };
    const { point, spent } = await solve(known, seed);
    expect(point).toEqual([10, 20]);
    expect(spent).toBeLessThan(20);
  });

  it('solves a curved problem that has no noise and one trial to a run', async () => {
    const known: Known = {
      dimensions: [knob(10, 1, 1000, 0.1), knob(1, 0.1, 5, 0.01)],
      targets: [{ truth: ([damage, period]) => damage! / period!, min: 180, max: 220, deviation: 0 }],
      trials: 1,
      budget: 100,
    };
    expect((await solve(known, seed)).isMet).toBe(true);
  });
});

describe('a running search', () => {
  it('returns the best so far when stopped, and plays nothing more', async () => {
    const known: Known = { ...tenKnobs(1), aim: 'middle' };
    const standings: SearchProgress[] = [];
    const { point, spent } = await search({
      ...toProblem(known, 1),
      onProgress: (standing) => standings.push(standing),
      isStopped: () => standings.length >= 3,
    });
    expect({ point, spent }).toEqual({ point: standings[2]!.point, spent: standings[2]!.spent });
    expect(worstShareOffset(known, point!)).toBeLessThan(worstShareOffset(known, standings[0]!.point) / 2);
  });

  it('counts every trial, and repeats itself whatever order the readings come in', async () => {
    const problem = toProblem(tenKnobs(2), 2);
    let [trials, calls] = [0, 0];
    const measure = async (point: Point, effort: { trials: number; seed: number }) => {
      trials += effort.trials;
      for (let wait = calls++ % 5; wait > 0; wait--) await Promise.resolve();
      return problem.measure(point, effort);
    };
    const solution = await search({ ...problem, measure });
    expect(solution).toEqual(await search(problem));
    expect(solution.spent).toBe(trials / problem.trials);
  });
});

it('raises two knobs thousandfold, each for its own exact target', async () => {
  const known: Known = {
    dimensions: [knob(12, 1, 100_000, 1), knob(12, 1, 100_000, 1)],
    targets: [
      { truth: ([x]) => 2 * x! + 12, min: 99_000, max: 101_000, deviation: 0 },
      { truth: ([, y]) => 4 * y!, min: 200_000, max: 201_000, deviation: 0 },
    ],
  };
  const { point } = await search({ ...toProblem(known, 1), trials: 1, budget: 1000 });
  expect(Math.abs(2 * point![0]! + 12 - 100_000)).toBeLessThanOrEqual(1000);
  expect(Math.abs(4 * point![1]! - 200_500)).toBeLessThanOrEqual(500);
});
