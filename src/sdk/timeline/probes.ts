// Chooses the moments at which a curve can peak, so that no peak is lost between the points of an even grid.
import { SAME_TIME } from './groups.js';
import { isSteady, piecesOf } from './pieces.js';
import type { Schedule } from './schedule.js';

/** A moment this much before a time comes before all that spawns at that time. */
export const JUST_BEFORE = 3 * SAME_TIME;

export interface Span {
  from: number;
  to: number;
}

/** Joins lists of times into one that rises, without those outside the span. */
export function sortedWithin({ from, to }: Span, ...lists: ArrayLike<number>[]): Float64Array {
  const times = new Float64Array(lists.reduce((sum, { length }) => sum + length, 0));
  let count = 0;
  for (const list of lists)
    for (let at = 0; at < list.length; at++)
      if (list[at]! >= from && list[at]! <= to) times[count++] = list[at]!;
  return times.subarray(0, count).sort();
}

const streamProbes = (schedule: Schedule, window: number) =>
  piecesOf(schedule).streams.flatMap(({ from, to }) => [from, from + window, to]);

/** Where the pace over the last second stops rising. */
export function paceProbes(schedule: Schedule): number[] {
  const probes = streamProbes(schedule, 1);
  for (const { isNormal, paceFrom, step, times } of piecesOf(schedule).runs)
    if (isNormal)
      probes.push(
        Math.min(schedule.lengthSec, paceFrom + step * times),
        paceFrom + (step === 0 ? 1 - JUST_BEFORE : 1),
      );
  return probes;
}

/** Where the HP of the last `window` seconds bends or jumps: as each run starts and ends, and one window later. */
export function needProbes(schedule: Schedule, window: number): number[] {
  const probes = streamProbes(schedule, window);
  for (const run of piecesOf(schedule).runs) {
    const { paceFrom, first, step, times } = run;
    const end = paceFrom + step * times;
    if (isSteady(run, window)) probes.push(paceFrom, paceFrom + window, end, end + window);
    else
      for (let batch = 0; batch < (step > 0 ? times : 1); batch++)
        probes.push(first + batch * step, first + batch * step + window - JUST_BEFORE);
  }
  return probes;
}

/** When the need has taken in all of the stage. The interval of a last batch may reach past the stage's end. */
export const needEndOf = (schedule: Schedule, clearSec: number): number =>
  piecesOf(schedule).runs.reduce(
    (end, run) => (isSteady(run, clearSec) ? Math.max(end, run.paceFrom + run.step * run.times) : end),
    schedule.lengthSec,
  );
