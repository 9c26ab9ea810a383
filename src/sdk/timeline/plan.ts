// One stage's spawns as its tables state them, in plain data. `scheduleOf` works out when they come.
import type { TimelineRow } from './inputs.js';

/** An enemy as it spawns, with every formula worked out for its group, wave and stage. */
export type SpawnedEnemy = TimelineRow<'enemies'>;

export interface MixEntry {
  /** The enemy's name as the table of spawns writes it. */
  name: string;
  enemy: SpawnedEnemy;
  /** The shares of a mix total 1. */
  share: number;
}

export interface Planned<Values> {
  /** The id of the table's row, which stays the same while the row is edited or moved. */
  row: number;
  values: Values;
}

export type SpawnRole = 'normal' | 'elite' | 'boss';

export interface PlannedGroup extends Planned<TimelineRow<'triggers'>> {
  /** Tells the group from all others in the stage. One row may make several groups. */
  id: string;
  /** The input whose row makes it. A wave's row makes its elites and bosses, and a stage's its last boss. */
  part: 'triggers' | 'bosses' | 'waves' | 'stage';
  role: SpawnRole;
  /** Which of its row's groups it is, as in `elites.0`, `counts.2` or `count.goblin`. It is empty for a whole row. */
  slot: string;
  /** Where `values.density` came from: a field, or a place in a field's list as in `counts.2`. */
  countField: string;
  /** Empty for a row that names no enemy, such as a line of dialogue. */
  mix: MixEntry[];
}

export interface PlannedWave extends Planned<TimelineRow<'waves'>> {
  /** All rows of the wave, where its table repeats the wave on each group's row. `row` is the first. */
  rows: number[];
  groups: PlannedGroup[];
}

export interface SpawnPlan {
  /** Null if the stage lasts until its spawns end. */
  lengthSec: number | null;
  /** How long a stage with no length goes on after its last spawn or phase. */
  tailSec?: number;
  countTimes: number;
  /** Which of the enemies' figures the tables give. One that they do not give counts as 0, and must not be shown. */
  has: Record<'hp' | 'speed' | 'exp' | 'gold', boolean>;
  phases: Planned<TimelineRow<'phases'>>[];
  waves: PlannedWave[];
  /** The groups that belong to no wave. Their times count from the start of the stage. */
  groups: PlannedGroup[];
  rates: (Planned<TimelineRow<'rates'>> & { mix: MixEntry[] })[];
  mixKeys: (Planned<TimelineRow<'mixKeys'>> & { mix: MixEntry[] })[];
  hpKeys: (Planned<TimelineRow<'hpKeys'>> & { factors: HpFactors })[];
}

/** One factor for all enemies, or one for each enemy's key. */
export type HpFactors = number | Record<string, number>;
