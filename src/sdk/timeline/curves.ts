// The curves that need no simulation. docs/reference/models/spawns.md defines them.
import type { BoundFormula, Formula } from '../model/fields.js';
import { amountsBy, gainOf, type SpawnAmounts } from './amounts.js';
import { SAME_TIME } from './groups.js';
import type { timelineParams } from './inputs.js';
import { JUST_BEFORE, needProbes, paceProbes, sortedWithin } from './probes.js';
import type { Schedule } from './schedule.js';

export const PLAYER_VARIABLES = ['seconds', 'minutes', 'wave', 'exp', 'gold'] as const;

/** The parameter `playerDamage`, compiled. */
export type PlayerDamage = Pick<Formula<keyof typeof timelineParams.playerDamage.variables>, 'over'>;

function shifted(times: Float64Array, back: number): Float64Array {
  const earlier = new Float64Array(times.length);
  for (let at = 0; at < times.length; at++) earlier[at] = times[at]! - back;
  return earlier;
}

/** Turns `earlier` into what has come since, a second. */
function perSecond(earlier: Float64Array, later: Float64Array, seconds: number): Float64Array {
  for (let at = 0; at < later.length; at++) earlier[at] = gainOf(earlier[at]!, later[at]!) / seconds;
  return earlier;
}

/** The enemies and the HP of the second before each of the rising `times`, with each batch spread over its interval. */
export function paceAt(schedule: Schedule, times: Float64Array): Record<'count' | 'hp', Float64Array> {
  const [now, earlier] = [amountsBy(schedule, times, 'pace'), amountsBy(schedule, shifted(times, 1), 'pace')];
  return { count: perSecond(earlier('count'), now('count'), 1), hp: perSecond(earlier('hp'), now('hp'), 1) };
}

function playerAt(
  { waves }: Schedule,
  { evaluate, uses }: BoundFormula,
  times: Float64Array,
  soFar: ReturnType<typeof amountsBy>,
): Float64Array {
  const values = [0, 0, 1, 0, 0];
  if (uses.size === 0) return new Float64Array(times.length).fill(evaluate(values));
  const ordered = waves.toSorted((a, b) => a.start - b.start);
  const [exp, gold] = [soFar('exp'), soFar('gold')];
  let next = 0;
  return times.map((time, at) => {
    while (next < ordered.length && ordered[next]!.start <= time + SAME_TIME)
      values[2] = ordered[next++]!.number;
    values[0] = time;
    values[1] = time / 60;
    values[3] = exp[at]!;
    values[4] = gold[at]!;
    return evaluate(values);
  });
}

/** At each of the rising `times`: the damage needed to keep up, and the player's own damage. */
export function damageAt(schedule: Schedule, clearSec: number, times: Float64Array, player?: PlayerDamage) {
  const soFar = amountsBy(schedule, times, { clearSec });
  const needed = perSecond(
    amountsBy(schedule, shifted(times, clearSec), { clearSec })('hp'),
    soFar('hp'),
    clearSec,
  );
  const line = player?.over(PLAYER_VARIABLES);
  const dealt = line && playerAt(schedule, line, times, soFar);
  // A line that is 0 throughout is the parameter's default, which says nothing about the player.
  const isUnset = line?.uses.size === 0 && !dealt![0];
  return { needed, dealt: isUnset ? undefined : dealt };
}

export interface SpawnCurves {
  /** Each array has a value for each step. Step `n` lasts from `from + n * step` up to the start of the next. */
  from: number;
  step: number;
  /** These three are the highest within each step. The first two leave out elites and bosses. */
  enemiesPerSec: Float64Array;
  hpPerSec: Float64Array;
  damageNeeded: Float64Array;
  /** All that has come by the end of each step. */
  soFar: SpawnAmounts<Float64Array>;
  /** The player's damage at the start of each step, and the most that it falls short of the need within the step. */
  player?: Record<'damage' | 'shortfall', Float64Array>;
}

export interface CurveOptions {
  from?: number;
  to?: number;
  step?: number;
  player?: PlayerDamage;
}

const USUAL_STEPS = 1000;

/** By default the curves cover the whole stage: second by second, or in a thousand steps if it is longer. */
export function curvesOf(schedule: Schedule, clearSec: number, options: CurveOptions = {}): SpawnCurves {
  const { from = 0, to = schedule.lengthSec, step = Math.max(1, (to - from) / USUAL_STEPS) } = options;
  const steps = Math.max(1, Math.floor((to - from) / step) + 1);
  const ends = new Float64Array(2 * steps);
  for (let at = 0; at < steps; at++) {
    ends[2 * at] = from + at * step;
    ends[2 * at + 1] = from + (at + 1) * step - JUST_BEFORE;
  }
  const span = { from, to: ends.at(-1)! };

  /** For each step, the index of its first time. One more follows the last step. */
  function startsIn(times: Float64Array): Int32Array {
    const starts = new Int32Array(steps + 1).fill(times.length);
    for (let own = 0, at = 0; own < steps; starts[own++] = at)
      while (times[at]! < ends[2 * own]! - SAME_TIME) at++;
    return starts;
  }
  function highest(starts: Int32Array, values: Float64Array): Float64Array {
    const peaks = new Float64Array(steps);
    for (let own = 0; own < steps; own++)
      for (let at = starts[own]!; at < starts[own + 1]!; at++)
        if (values[at]! > peaks[own]!) peaks[own] = values[at]!;
    return peaks;
  }

  const paceTimes = sortedWithin(span, ends, paceProbes(schedule));
  const [pace, paceStarts] = [paceAt(schedule, paceTimes), startsIn(paceTimes)];
  const times = sortedWithin(span, ends, needProbes(schedule, clearSec));
  const soFar = amountsBy(schedule, times);
  const [{ needed, dealt }, starts] = [damageAt(schedule, clearSec, times, options.player), startsIn(times)];
  function picked(values: Float64Array, isLast: boolean): Float64Array {
    const own = new Float64Array(steps);
    for (let at = 0; at < steps; at++) own[at] = values[isLast ? starts[at + 1]! - 1 : starts[at]!] ?? 0;
    return own;
  }
  return {
    from,
    step,
    enemiesPerSec: highest(paceStarts, pace.count),
    hpPerSec: highest(paceStarts, pace.hp),
    damageNeeded: highest(starts, needed),
    soFar: {
      count: picked(soFar('count'), true),
      hp: picked(soFar('hp'), true),
      exp: picked(soFar('exp'), true),
      gold: picked(soFar('gold'), true),
    },
    player: dealt && {
      damage: picked(dealt, false),
      shortfall: highest(
        starts,
        needed.map((need, at) => (need > 0 && need > dealt[at]! + need * 1e-9 ? need - dealt[at]! : 0)),
      ),
    },
  };
}
