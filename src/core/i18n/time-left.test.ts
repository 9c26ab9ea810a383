import { expect, test } from 'vitest';
import { describeTimeLeft, timeLeftEstimator } from './time-left';
import { translator } from './translator';

test('the time left follows the pace since the first report, and starts again with a new job', () => {
  const estimate = timeLeftEstimator();
  expect(estimate(0.1, 5000)).toBeUndefined();
  expect(estimate(0.11, 5500)).toBeUndefined();
  expect(estimate(0.2, 9000)).toBeCloseTo(32);
  expect(estimate(0.9, 10_000)).toBeUndefined();
  expect(estimate(0, 60_000)).toBeUndefined();
  expect(estimate(0, 61_000)).toBeUndefined();
  expect(estimate(0.01, 62_000)).toBeCloseTo(198);
});

test('the time left is shown as a round number of one unit', () => {
  const told = [45.2, 3000, 7400, 1e7].map((seconds) => describeTimeLeft(seconds, translator('en')));
  expect(told.map((text) => text.replace(/^about | left$/g, ''))).toEqual([
    '45 seconds',
    '50 minutes',
    '2 hours',
    '120 days',
  ]);
  expect(describeTimeLeft(3000, translator('ko'))).toBe('약 50분 남음');
});
