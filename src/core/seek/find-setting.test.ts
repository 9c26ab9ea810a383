import { expect, test } from 'vitest';
import { SettingSearch } from './find-setting';

function seek(
  figure,
  start,
  goal,
  { tolerance = Math.abs(goal) * 5e-7, ...room }: Record<string, number> = {},
) {
  let probes = 0;
  const probe = (value) => {
    const off = figure(value) - goal;
    return Number.isFinite(off)
      ? { off, isMet: Math.abs(off) <= tolerance, isClose: Math.abs(off) <= tolerance / 25 }
      : null;
  };
  const search = new SettingSearch({ start, min: 0, max: 1e15, origin: 0, ...room }, probe(start)).run(true);
  let step = search.next();
  for (; !step.done; probes++) step = search.next(probe(step.value));
  return { setting: step.value.setting, isMet: Boolean(step.value.probe?.isMet), probes };
}

test.each([
  ['a line', (x) => x / 1.5, 30, 100, 150],
  ['a falling curve', (x) => 12 / x, 3, 48, 0.25],
  ['a steep power', (x) => 100 * x ** 60, 1.05, 100 * 1.125 ** 60, 1.125],
  ['a far answer', (x) => Math.sqrt(x), 2, 5000, 25_000_000],
  ['a start at zero', (x) => 5 + 2 * x, 0, 6, 0.5],
  ['a start that gives an error', (x) => 10 / x, 0, 4, 2.5],
  ['a long flat stretch', (x) => Math.max(1, x - 900), 10, 100, 1000],
  ['errors past an edge', (x) => Math.sqrt(100 - x), 10, 1, 99],
  ['a pole between the start and the answer', (x) => 1 / (x - 5), 8, -2, 4.5],
  ['a narrow peak', (x) => 100 - (x - 37) ** 2, 3, 100, 37],
])('%s is solved exactly', (_, figure, start, goal, answer) => {
  expect(seek(figure, start, goal)).toMatchObject({ setting: answer, isMet: true });
});

test('an answer with endless digits gets only as many as the goal needs', () => {
  // 100 / 1.07 is 93.45794…
  expect(seek((x) => x * 1.07, 50, 100).setting).toBe(93.4579);
  expect(seek((x) => x * 1.07, 50, 100, { tolerance: 2 }).setting).toBe(95);
  expect(seek((x) => Math.round(x * 1.07), 50, 100).setting).toBe(93);
});

test('a line takes only a few probes', () => {
  expect(seek((x) => 3 * x + 7, 20, 418, { step: 1 }).probes).toBeLessThan(6);
});

test('a whole number that picks a row of a look-up is found', () => {
  const prices = [5, 9, 2, 14, 30, 7, 21];
  expect(seek((x) => prices[x] ?? NaN, 1, 7, { step: 1 })).toMatchObject({ setting: 5, isMet: true });
});

test('a goal that cannot be met gets the nearest value, and the least change that reaches it', () => {
  expect(seek((x) => x * 3, 10, 100, { step: 1 })).toMatchObject({ setting: 33, isMet: false });
  expect(seek((x) => Math.min(x, 80), 50, 100)).toMatchObject({ setting: 80, isMet: false });
  expect(seek((x) => x + 10, 50, 4)).toMatchObject({ setting: 0, isMet: false });
  expect(seek(() => 7, 50, 4)).toMatchObject({ setting: 50, isMet: false });
  const { setting } = seek((x) => 10 * Math.floor(x / 10), 12, 47);
  expect(setting).toBe(50);
});

test('bounds and steps are kept', () => {
  expect(seek((x) => x, 10, 100, { max: 60 }).setting).toBe(60);
  expect(seek((x) => x, 10, 103, { step: 25 }).setting).toBe(100);
  expect(seek((x) => x, 10, -3, { min: -1e15 }).setting).toBe(-3);
});
