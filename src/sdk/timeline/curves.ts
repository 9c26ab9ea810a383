// The curves that need no simulation.
import { amountsBetween, type SpawnAmounts } from './amounts.js';
import type { Schedule } from './schedule.js';

export interface SpawnCurves {
  /** Each array has a value for each step. Step `n` lasts from `from + n * step` up to the start of the next. */
  from: number;
  step: number;
  /** The pace within each step, without elites and bosses. */
  enemiesPerSec: Float64Array;
  hpPerSec: Float64Array;
  /** At the end of each step: the HP that came in the last `clearSec`, divided by that time. */
  damageNeeded: Float64Array;
  /** All that has come by the end of each step. */
  soFar: SpawnAmounts<Float64Array>;
}

function runningTotal(values: Float64Array): Float64Array {
  let sum = 0;
  return values.map((value) => (sum += value));
}

/** By default the curves cover the whole stage, second by second. */
export function curvesOf(
  schedule: Schedule,
  clearSec: number,
  { from = 0, to = schedule.lengthSec, step = 1 }: { from?: number; to?: number; step?: number } = {},
): SpawnCurves {
  const steps = Math.max(1, Math.floor((to - from) / step) + 1);
  const edges = new Float64Array(steps + 1).map((_, at) => from + at * step);
  const until = (back: number) =>
    amountsBetween(
      schedule,
      edges.map((edge, at) => (at === 0 ? -Infinity : edge - back)),
    );
  const [pace, all, earlier] = [
    amountsBetween(schedule, edges, true),
    until(0),
    runningTotal(until(clearSec).hp),
  ];
  const hp = runningTotal(all.hp);
  return {
    from,
    step,
    enemiesPerSec: pace.count.map((count) => count / step),
    hpPerSec: pace.hp.map((own) => own / step),
    damageNeeded: hp.map((total, at) => Math.max(0, total - earlier[at]!) / clearSec),
    soFar: { count: runningTotal(all.count), hp, exp: runningTotal(all.exp), gold: runningTotal(all.gold) },
  };
}
