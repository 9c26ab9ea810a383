import type { Director, Inputs } from './declaration';
import { frameAt } from './frames';

/** More than can ever spawn, yet small enough to count exactly. */
const MAX_UNITS = 1e12;

export interface Trigger {
  frame: number;
  row: Inputs['triggers'][number];
  /** The enemy's row index, or -1 if the trigger names none. */
  kind: number;
  /** 0 for a trigger that only talks or shakes the screen. */
  units: number;
  isSwarm: boolean;
}

/** In the order in which they fire: by time, and then as listed. */
export function triggersOf({ triggers, enemies }: Inputs, { fps, unitsPerDensity }: Director): Trigger[] {
  return triggers
    .toSorted((a, b) => a.triggerSec - b.triggerSec)
    .map((row) => {
      const kind = row.enemyType === '' ? -1 : enemies.findIndex(({ key }) => key === row.enemyType);
      return {
        frame: frameAt(row.triggerSec, fps),
        row,
        kind,
        units: kind < 0 ? 0 : Math.min(MAX_UNITS, Math.round(row.density * unitsPerDensity)),
        isSwarm: row.eventEffect.toUpperCase() === 'SWARM_BURST',
      };
    });
}
