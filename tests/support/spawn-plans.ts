// Plans of stages for tests, written without tables.
import {
  timelineInputs,
  type MixEntry,
  type PlannedGroup,
  type PlannedWave,
  type SpawnPlan,
  type TimelineInput,
  type TimelineRow,
} from '../../src/sdk';

let lastRow = 0;

/** A row of an input, with the default of each field that is left out. */
export function planned<Name extends TimelineInput>(input: Name, given: Partial<TimelineRow<Name>>) {
  const defaults = Object.entries(timelineInputs[input].fields).map(([name, field]) => [name, field.default]);
  const row = ++lastRow;
  return {
    row,
    values: { key: String(row), ...Object.fromEntries(defaults), ...given } as TimelineRow<Name>,
  };
}

export const enemy = (
  key: string,
  hp: number,
  more: { exp?: number; gold?: number; share?: number } = {},
): MixEntry => ({
  name: key,
  share: more.share ?? 1,
  enemy: { key, id: key, hp, speed: '', exp: more.exp ?? 0, gold: more.gold ?? 0 },
});

export function group(
  mix: MixEntry[],
  values: Partial<TimelineRow<'triggers'>>,
  more: Partial<PlannedGroup> = {},
): PlannedGroup {
  const own = planned('triggers', values);
  return {
    ...own,
    id: String(own.row),
    part: 'triggers',
    role: 'normal',
    countField: 'density',
    mix,
    ...more,
  };
}

export function wave(values: Partial<TimelineRow<'waves'>>, groups: PlannedGroup[]): PlannedWave {
  const own = planned('waves', values);
  return { ...own, rows: [own.row], groups };
}

export const plan = (parts: Partial<SpawnPlan>): SpawnPlan => ({
  lengthSec: null,
  countTimes: 1,
  has: { hp: true, speed: false, exp: true, gold: true },
  phases: [],
  waves: [],
  groups: [],
  rates: [],
  mixKeys: [],
  hpKeys: [],
  ...parts,
});
