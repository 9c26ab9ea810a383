import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CurveRecorder } from '../runner/curves';
import { verdictOf } from '../runner/result';
import { histogram } from './histogram';
import { shareInterval, studentT } from './intervals';
import { meanInterval } from './means';
import { RandomStream } from './random';
import { mergeSketches, percentileInterval, SketchBuilder } from './sketch';

function sketchOf(values, firstTrial = 0) {
  const builder = new SketchBuilder();
  values.forEach((value, at) => builder.add(value, firstTrial + at));
  return builder.take();
}

function draw(seed, name, trial, skip = 0) {
  const stream = new RandomStream(seed, name);
  stream.startTrial(trial);
  for (let skipped = 0; skipped < skip; skipped++) stream.next();
  return stream.next();
}

describe('random streams', () => {
  test.each([
    ['neighbouring seeds', (n) => [draw(n * 2, 'a', 0), draw(n * 2 + 1, 'a', 0)]],
    ['neighbouring trials', (n) => [draw(1, 'a', n * 2), draw(1, 'a', n * 2 + 1)]],
    ['two streams', (n) => [draw(1, 'attack 0', n), draw(1, 'attack 1', n)]],
    ['successive draws', (n) => [draw(1, 'a', n), draw(1, 'a', n, 1)]],
  ])('%s are uniform and independent', (_, pair) => {
    const counts = new Array(100).fill(0);
    for (let n = 0; n < 50_000; n++)
      counts[pair(n).reduce((cell, value) => cell * 10 + Math.floor(value * 10), 0)]++;
    const chiSquare = counts.reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0);
    // The 0.1% and 99.9% points for 99 degrees of freedom.
    expect(chiSquare).toBeGreaterThan(61.1);
    expect(chiSquare).toBeLessThan(148.2);
  });

  test('a trial does not depend on the trials before it', () => {
    const stream = new RandomStream(5, 'a');
    stream.startTrial(1);
    stream.next();
    stream.startTrial(9);
    expect(stream.next()).toBe(draw(5, 'a', 9));
  });
});

describe('intervals', () => {
  test("Wilson's interval has its textbook values, and bounds an event never seen", () => {
    expect(shareInterval(81, 263)).toMatchObject({
      low: expect.closeTo(0.2553, 4),
      high: expect.closeTo(0.3662, 4),
    });
    expect(shareInterval(0, 20)).toMatchObject({ value: 0, low: 0, high: expect.closeTo(0.1611, 4) });
  });

  test.each([
    [1, 12.706],
    [6, 2.447],
    [10, 2.228],
    [30, 2.042],
    [1000, 1.962],
  ])('t with %i degrees of freedom is %f', (freedom, value) => {
    expect(studentT(freedom)).toBeCloseTo(value, 2);
  });

  test('a mean keeps its digits far from zero', () => {
    const { value, high } = meanInterval(
      mergeSketches(sketchOf([1e12 + 1, 1e12 + 2]), sketchOf([1e12 + 3])).moments,
    );
    expect(value).toBe(1e12 + 2);
    expect(high - value).toBeCloseTo(4.3027 / Math.sqrt(3), 3);
  });

  test('95% intervals cover the truth about 95% of the time', () => {
    const covered = { share: 0, mean: 0, p90: 0 };
    const covers = ({ low, high }, truth) => Number(low <= truth && truth <= high);
    for (let seed = 0; seed < 1000; seed++) {
      const stream = new RandomStream(seed, 'a');
      const values = Array.from({ length: 400 }, (_, trial) => (stream.startTrial(trial), stream.next()));
      const sketch = sketchOf(values);
      covered.share += covers(shareInterval(values.filter((value) => value < 0.3).length, 400), 0.3);
      covered.mean += covers(meanInterval(sketch.moments), 0.5);
      covered.p90 += covers(percentileInterval(sketch, 0.9), 0.9);
    }
    for (const count of Object.values(covered)) expect(Math.abs(count - 950)).toBeLessThan(28);
  });

  test.each([
    [{ low: 1, high: 2 }, { min: 1, max: 2 }, 'met'],
    [{ low: 1, high: 2 }, { min: null, max: 0.9 }, 'missed'],
    [{ low: 1, high: 2 }, { min: 1.5, max: null }, 'unsure'],
    [{ low: null, high: null }, { min: null, max: 30 }, 'unsure'],
  ])('%j against %j is %s', (interval, band, verdict) => {
    expect(verdictOf(interval, band)).toBe(verdict);
  });
});

describe('distributions', () => {
  test('merged percentiles are within 0.1% of those of the sorted values', async () => {
    const values = fc.array(
      fc.integer({ min: -1e9, max: 1e9 }).map((value) => value / 997),
      { minLength: 1, maxLength: 300 },
    );
    const property = fc.property(values, values, fc.constantFrom(0.1, 0.5, 0.9, 0.99), (a, b, share) => {
      const merged = mergeSketches(sketchOf(a), sketchOf(b, a.length));
      const exact = [...a, ...b].sort((x, y) => x - y)[Math.ceil((a.length + b.length) * share - 1e-9) - 1];
      expect(Math.abs(percentileInterval(merged, share).value - exact)).toBeLessThanOrEqual(
        Math.abs(exact) / 1000,
      );
      expect(merged.packed).toEqual(sketchOf([...a, ...b]).packed);
    });
    await fc.assert(property, { seed: 3, numRuns: 100 });
  });

  test('values on a grid get a bar each, with a trial to replay', () => {
    const { discrete, bars } = histogram(sketchOf([4.8, 2.4, 9.6, 4.8]));
    expect(discrete).toBe(true);
    expect(bars.map(({ share, trial }) => [share, trial])).toEqual([
      [0.25, 1],
      [0.5, 0],
      [0, null],
      [0.25, 2],
    ]);
  });

  test('a long line is thinned, and keeps both its ends', () => {
    const curve = new CurveRecorder(1);
    curve.start();
    for (let x = 0; x <= 100_000; x++) curve.record(0, x, -x);
    const [{ x, y }] = curve.finish();
    expect(x.length).toBeLessThanOrEqual(1024);
    expect([x[0], x.at(-1), y.at(-1)]).toEqual([0, 100_000, -100_000]);
  });
});
