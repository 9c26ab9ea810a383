import { expect, test } from 'vitest';
import { limitRows } from './project';

test('the rows for a chart include each of a few changed rows', () => {
  const changed = [2, 3, 5, 998];
  const rows = Array.from({ length: 1000 }, (_, at) =>
    changed.includes(at)
      ? { key: at, state: 'changed', cells: [{ column: 0, numbers: [60, 119] }] }
      : { key: at, state: 'same', cells: [] },
  );
  const keys = limitRows({ rows }, { limit: 100, spaced: true }).rows.map(({ key }) => key);
  expect(keys).toEqual(expect.arrayContaining(changed));
  expect(keys.length).toBeGreaterThan(80);
  expect(keys.length).toBeLessThanOrEqual(100);
  expect(keys).toEqual(keys.toSorted((a, b) => a - b));
});
