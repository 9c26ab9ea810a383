// A timeline is a scenario of a model that plays timelines, seen as its tables. It has no storage of its own.
import {
  LONGEST_STAGE,
  type ModelInfo,
  type SpawnedEnemy,
  type SpawnPlan,
  type TimelineInput,
} from '../../../sdk';
import { refuse, type Problem } from '../../base/problems';
import type { CellRef } from '../../base/cell-ref';
import type { ColumnUnit, FieldSource, Params, Scenario } from '../../project/settings';
import { readQuantity } from '../../tables/quantities';

/** The model that only adds up a timeline, and the one in which a player tries to survive it. */
export const [SPAWNS_MODEL, WAVES_MODEL] = ['spawns', 'waves'];

/** A new timeline's default length and any timeline's greatest, in seconds. */
export const [USUAL_LENGTH, MAX_LENGTH] = [600, LONGEST_STAGE];

/** The `waves` model plays frame by frame, and so takes less than a model that adds up. */
export const maxLengthOf = (model: string): number => (model === WAVES_MODEL ? 10 * 3600 : MAX_LENGTH);

export function checkLength(model: string, seconds = 0): void {
  if (seconds > maxLengthOf(model)) refuse('stageTooLong', { most: formatClock(maxLengthOf(model)) });
}

export const isTimeline = (models: readonly ModelInfo[], { model }: Pick<Scenario, 'model'>): boolean =>
  models.find(({ name }) => name === model)?.timeline !== undefined;

/** One of the tables that a timeline reads, by the name of its input. */
export type Part = TimelineInput;

/** The field that holds a row's own time in seconds. Where `atShare` is bound, that holds it instead. */
export const TIME_FIELDS = {
  phases: 'startSec',
  waves: 'startSec',
  triggers: 'triggerSec',
  bosses: 'triggerSec',
  rates: 'startSec',
  mixKeys: 'startSec',
  hpKeys: 'startSec',
} as const;

/** The fields whose cells may list one number for each enemy. */
export const LISTS_OF_NUMBERS = ['weights', 'factors', 'counts'];

/** How a number goes into the cells that feed a field. */
export interface Spelling {
  decimalComma?: boolean;
  unit?: ColumnUnit;
  /** Whether the cells hold times such as `1:30` or `250ms`, so that a new time has to be written with its unit. */
  saysUnit?: boolean;
}

export interface FieldColumn extends Spelling {
  id: number;
  name: string;
  /** Whether it may hold only whole numbers. `looksWhole` is whether it has held only such so far. */
  isWhole: boolean;
  looksWhole?: boolean;
  /** The character between the items of its lists. */
  separator?: string;
}

export interface PartTable {
  table: number;
  /** The column of each field that is bound to one. */
  columns: Record<string, FieldColumn>;
  /** The fields that come from a formula or a fixed value, and so cannot be dragged. */
  fixed: Record<string, Exclude<FieldSource, string>>;
  /** The row filter, with its parameters' values. */
  filter?: string;
  /** What separates the items of the table's lists, for a column that has had none so far. */
  separator?: string;
  /** The nearest input whose rows these rows are nested in. */
  under?: Part;
  /** The field that is a row's key in the file, so that two rows under one parent cannot share it. */
  keyField?: string;
  /** The fields that the model adds, such as `shake`. */
  modelFields: string[];
}

export interface Timeline {
  scenario: string;
  model: string;
  /** The key of the stage's row, or else the scenario's name. */
  mode: string;
  plan: SpawnPlan;
  /** What could not be read. While there are any, the drawing and its totals are incomplete. */
  problems: Problem[];
  /** The warning that the totals rest on illustrative cells, if they do. */
  illustrative: Problem[];
  tables: Partial<Record<Part, PartTable>>;
  /** For each row that the stage reads, by `rowIdOf`: the cell of each field as it is typed. */
  texts: Record<string, Record<string, string>>;
  /** For each of those rows but the enemies': the values of its fields, and the cells that no field reads. */
  values: Record<string, Record<string, string | number | boolean | readonly string[] | undefined>>;
  otherCells: Record<string, Record<string, string>>;
  /** For each row whose enemies are rows of `mix`: the ids of those. */
  mixRows: Record<string, number[]>;
  /** The enemies that the stage spawns, and then some others that it could. `label` is a row's readable name. */
  enemies: { name: string; label: string; isUsed: boolean; figures?: SpawnedEnemy }[];
  /** The columns that seem to change HP, and that the user has neither used nor dismissed. */
  hpDoubts: string[];
  /** Every parameter's value, such as `clearSec` and `playerDamage`. */
  params: Params;
  /** Whether a formula may read a cell that a drag changes. The backend then has to work out what the drag does. */
  hasFormulas: boolean;
  /** These are 0 unless the model has a director. */
  hardCap: number;
  boostSec: number;
  /** The cells that hold the length, the cap and the boost's time, for those that come straight from a cell. */
  cells: Partial<Record<'durationSec' | 'hardCap' | 'boostSec', CellRef & Spelling>>;
}

export const rowIdOf = ({ part, row }: { part: Part; row: number }): string => `${part} ${row}`;

/** `3:20` or `1:03:20`, with tenths and hundredths only where there are any. */
export function formatClock(seconds: number): string {
  const hundredths = Math.round(Math.abs(seconds) * 100);
  const [whole, fraction] = String((hundredths % 6000) / 100).split('.');
  const minutes = Math.floor(hundredths / 6000);
  const start =
    minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
  return `${seconds < 0 ? '−' : ''}${start}:${whole!.padStart(2, '0')}${fraction ? `.${fraction}` : ''}`;
}

/** `3:20`, `3 min` or `200`, in seconds. */
export function parseClock(text: string): number | null {
  const read = readQuantity(text, { bareM: 'minutes' });
  const isTime =
    read && read !== 'unclear' && (read.unit ?? 'seconds') === 'seconds' && read.max === undefined;
  return isTime && read.value >= 0 ? read.value : null;
}
