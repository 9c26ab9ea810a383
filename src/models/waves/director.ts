// What limits and adds to a game's spawns. Only the user's tables do: a game without a director is played as it is.
import type { Schedule } from 'steelyard/model';
import { inputs, type Director, type Inputs } from './declaration';
import { USUAL_HARD_CAP } from './starters';

/** Whether a stage is only a length and single triggers, which is the kind of stage that a director is made for. */
export const isListOfTriggers = ({ plan, waves, streams, groups }: Schedule): boolean =>
  (plan.lengthSec !== null || Boolean(plan.tailSec)) &&
  waves.length + streams.length === 0 &&
  groups.every(
    ({ planned, interval, mix }) => planned.part === 'triggers' && interval === 0 && mix.length <= 1,
  );

/** Infinity where there is no cap. */
const hardCapOf = (row: Inputs['director'][number] | undefined, schedule: Schedule): number =>
  row?.hardCap || (row && isListOfTriggers(schedule) ? USUAL_HARD_CAP : Infinity);

export function directorOf(row: Inputs['director'][number] | undefined, schedule: Schedule): Director {
  const { fps, swarmBatch, swarmGapFrames } = inputs.director.fields;
  const idle = {
    fps: fps.default,
    swarmBatch: swarmBatch.default,
    swarmGapFrames: swarmGapFrames.default,
    boostSec: 0,
    fillerSec: 0,
  };
  return { ...(row ?? idle), hardCap: hardCapOf(row, schedule) };
}
