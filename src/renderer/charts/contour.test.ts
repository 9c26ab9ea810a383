import { expect, test } from 'vitest';
import { contourOf } from './contour';

test('the contour of a plane is its straight line, and stops at a gap', () => {
  const plane = [0, 1, 2].map((y) => [0, 1, 2].map((x) => x + 2 * y));
  const pieces = contourOf(plane, 2.5);
  expect(pieces).toHaveLength(3);
  for (const [x, y] of pieces.flat()) expect(x + 2 * y).toBeCloseTo(2.5, 12);
  expect(contourOf(plane.with(1, [2, null, 4]), 2.5)).toEqual([]);
});
