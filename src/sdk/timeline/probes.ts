// Chooses the moments at which a curve can peak, so that no peak is lost between the points of an even grid.
import { SAME_TIME } from './groups.js';
import { batchesBy, piecesOf } from './pieces.js';
import type { Schedule } from './schedule.js';

/** A moment this much before a time comes before all that spawns at that time. */
export const JUST_BEFORE = 3 * SAME_TIME;

/** A run is sparse if a window holds fewer of its batches than this. Each of them is then a peak of its own. */
const SPARSE_BELOW = 8;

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

/**
 * Where the HP of the last `window` seconds jumps: at every batch in the span, if there are no more than `budget`.
 * Otherwise each run gives batches at its start, where the window has filled, at its end, and evenly between.
 */
export function spawnProbes(
  schedule: Schedule,
  window: number,
  { from, to }: Span,
  budget: number,
): number[] {
  const probes = streamProbes(schedule, window);
  const shown = piecesOf(schedule)
    .runs.map((run) => {
      const low = batchesBy(run, from - SAME_TIME);
      const count = batchesBy(run, to + SAME_TIME) - low;
      return { run, low, count: run.step === 0 ? Math.min(1, count) : count };
    })
    .filter(({ count }) => count > 0);
  const isSparse = ({ run }: (typeof shown)[number]) => run.step * SPARSE_BELOW > window;
  const countOf = (some: typeof shown) => some.reduce((sum, { count }) => sum + count, 0);
  const each = countOf(shown) <= budget ? Infinity : Math.ceil(budget / shown.length / 4);
  const sparseStride = Math.ceil(countOf(shown.filter(isSparse)) / budget);
  for (const one of shown) {
    const { run, low, count } = one;
    const add = (start: number, batches: number, stride = 1) => {
      for (let at = 0; at < batches && start + at * stride < count; at++)
        probes.push(run.first + (low + start + at * stride) * run.step);
    };
    if (count <= 3 * each || (isSparse(one) && sparseStride === 1)) {
      add(0, count);
      continue;
    }
    add(0, each);
    add(Math.max(0, Math.ceil((window - SAME_TIME) / run.step) - 1 - low), each);
    add(count - each, each);
    const stride = Math.min(Math.ceil(count / each), isSparse(one) ? sparseStride : Infinity);
    add(stride, count / stride, stride);
  }
  return probes;
}
