import type { Axis, DistributionSpec } from '../../sdk';
import { shareInterval } from '../stats/intervals';
import { bucketsOf, type Sketch } from '../stats/sketch';
import { gridOf, type Bands } from './curves';
import type { Declared } from './recorders';

/** Charts the share of trials whose value lies beyond each moment, such as survivors, with its interval. */
export function remainingSeries(
  x: Axis,
  { name, label, grid }: NonNullable<DistributionSpec['remaining']>,
  sketch: Sketch,
  trials: number,
): Declared<'series'> & { bands: Bands } {
  const [moments, buckets] = [gridOf(grid), bucketsOf(sketch)];
  let [next, gone] = [0, 0];
  const shares = moments.map((moment) => {
    while ((buckets[next]?.min ?? Infinity) <= moment) gone += buckets[next++]!.count;
    return shareInterval(trials - gone, trials);
  });
  const line = {
    p10: shares.map(({ low }) => low),
    p50: shares.map(({ value }) => value),
    p90: shares.map(({ high }) => high),
  };
  return {
    name,
    label,
    x,
    y: { label, unit: 'share' },
    lines: [label],
    bands: { trials, x: moments, lines: [line], isInterval: true },
  };
}
