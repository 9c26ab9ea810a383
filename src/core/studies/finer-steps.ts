// An exact target may have a narrow band, which a guessed step would jump over. So the tuner takes finer steps for
// it, and afterwards drops the digits that were not needed.
import { tidy } from '../tables/numbers';
import { roundNumbersNear } from '../tuning/axis';
import type { Point } from '../tuning/problem';
import type { Knob } from './knobs';

const FINER = 1e6;

export const withFinerSteps = (knob: Knob): Knob =>
  knob.isStepped ? knob : { ...knob, step: tidy(knob.step / FINER) };

/** Rounds each value as far as `isGood` allows, but by less than the step that its knob usually has. */
export async function withFewerDigits(
  knobs: readonly Knob[],
  found: Point,
  isGood: (point: Point) => Promise<boolean>,
): Promise<Point> {
  let point = found;
  for (const [at, { start, step, min, max, isStepped }] of knobs.entries()) {
    const value = point[at]!;
    const isNear = (other: number) => other >= min && other <= max && Math.abs(other - value) < step * FINER;
    for (const rounder of isStepped ? [] : roundNumbersNear(value, start, step).filter(isNear)) {
      if (!(await isGood(point.with(at, rounder)))) continue;
      point = point.with(at, rounder);
      break;
    }
  }
  return point;
}
