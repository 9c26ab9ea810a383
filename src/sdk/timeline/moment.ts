// What a schedule's keyframes say at one moment.
import { roundTime, SAME_TIME } from './groups.js';
import { countLeading, keyframedAt } from './keyframes.js';
import type { SpawnRole } from './plan.js';
import type { Schedule, SpawnStream } from './schedule.js';

/** What multiplies the HP of an enemy that spawns at this time: its phase's difficulty, and the keyframes of HP. */
export function hpFactorAt(
  { phases, hpKeys }: Schedule,
  time: number,
  enemyKey: string,
  role: SpawnRole,
): number {
  const phase = phases[countLeading(phases.length, (at) => phases[at]!.time <= time + SAME_TIME) - 1];
  if (role !== 'normal' || hpKeys.length === 0) return phase?.value ?? 1;
  const keyed = keyframedAt(hpKeys, Math.max(time, roundTime(time)), (factors) =>
    typeof factors === 'number' ? factors : Object.hasOwn(factors, enemyKey) ? factors[enemyKey]! : 1,
  );
  return (phase?.value ?? 1) * keyed;
}

/** A stream's enemies a second. An interval of 0 switches it off. */
export function rateAt({ from, pace, byInterval }: SpawnStream, time: number): number {
  if (time < from) return 0;
  const value = keyframedAt(pace, time, (own) => own);
  return !byInterval ? value : value > 0 ? 1 / value : 0;
}
