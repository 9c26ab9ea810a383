import type { Schedule, SpawnGroup } from 'steelyard/model';
import type { Inputs } from './declaration';
import { frameAt } from './frames';

type Effects = Pick<Inputs['triggers'][number], 'isSpike' | 'eventEffect' | 'comms' | 'shake'>;

/** The moment at which a group starts. Its enemies come through the queue. */
export interface Trigger extends Omit<Effects, 'eventEffect'> {
  time: number;
  frame: number;
  group: SpawnGroup;
  /** 0 for a trigger that only talks or shakes the screen. */
  units: number;
}

/** Elites and bosses come from tables that have none of these fields. */
const effectsOf = ({ planned }: SpawnGroup) => planned.values as Partial<Effects>;

export const isSwarm = (group: SpawnGroup): boolean =>
  effectsOf(group).eventEffect?.toUpperCase() === 'SWARM_BURST';

/** In the order in which they fire: by time, and then as listed. */
export function triggersOf({ groups }: Schedule, fps: number): Trigger[] {
  const fired = new Set<string>();
  return groups
    .toSorted((a, b) => a.first - b.first)
    .map((group) => {
      // A row that counts several enemies makes a group for each, yet it is one spike and talks once.
      const row = `${group.planned.part} ${group.planned.row} ${group.wave}`;
      const { isSpike = false, comms = '', shake = 0 } = fired.has(row) ? {} : effectsOf(group);
      fired.add(row);
      const units = group.mix.length > 0 ? group.count : 0;
      return { time: group.first, frame: frameAt(group.first, fps), group, units, isSpike, comms, shake };
    });
}
