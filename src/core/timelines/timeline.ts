// A timeline is a scenario of the `waves` model, seen as its two tables. It has no storage of its own.
import type { CellRef } from '../base/cell-ref';
import type { ColumnUnit, Scenario } from '../project/settings';
import { readQuantity } from '../tables/quantities';

export const TIMELINE_MODEL = 'waves';

/** A timeline's default length and its greatest, in seconds. */
export const [USUAL_LENGTH, MAX_LENGTH] = [600, 36_000];

export const isTimeline = ({ model }: Pick<Scenario, 'model'>): boolean => model === TIMELINE_MODEL;

export interface Phase {
  name: string;
  startSec: number;
  diffMult: number;
  spawnIntervalMult: number;
  maxEnemyCount: number;
  bgmCue: string;
}

export interface Trigger {
  triggerSec: number;
  enemyType: string;
  density: number;
  isSpike: boolean;
  eventEffect: string;
  comms: string;
  shake: number;
}

interface Fields {
  phases: Phase;
  triggers: Trigger;
}

export const PARTS = ['phases', 'triggers'] as const;
export type Part = (typeof PARTS)[number];

export const TIME_FIELDS = { phases: 'startSec', triggers: 'triggerSec' } as const;

/** A phase or a trigger. A field's value is missing where its cell is TBD or invalid. */
export type TimelineItem<P extends Part = Part> = Partial<Fields[P]> & {
  part: P;
  row: number;
  /** The row's name in an address: its key, or else its position. */
  key: string;
  time: number;
  /** Each field's cell as it is typed. */
  texts: Record<string, string>;
};

/** How a number goes into the cells that feed a field. */
export interface Spelling {
  decimalComma?: boolean;
  unit?: ColumnUnit;
  /** Whether the cells hold times such as `1:30` or `250ms`, so that a new time has to be written with its unit. */
  saysUnit?: boolean;
}

export interface PartTable {
  table: number;
  /** The column of each field that is bound to one. */
  columns: Record<string, Spelling & { id: number; isWhole: boolean }>;
  /** The row filter, with its parameters' values. */
  filter?: string;
}

export interface Timeline {
  scenario: string;
  mode: string;
  durationSec: number;
  /** Both lists are in order of time. Rows with no readable time are left out, and counted in `unplaced`. */
  phases: TimelineItem<'phases'>[];
  triggers: TimelineItem<'triggers'>[];
  unplaced: number;
  tables: Record<Part, PartTable>;
  enemyTypes: string[];
  hardCap: number;
  boostSec: number;
  /** The cells that hold the length, the cap and the boost's time, for those that come straight from a cell. */
  cells: Partial<Record<'durationSec' | 'hardCap' | 'boostSec', CellRef & Spelling>>;
}

export const itemsOf = ({ phases, triggers }: Timeline): TimelineItem[] => [...phases, ...triggers];

export const idOf = ({ part, row }: Pick<TimelineItem, 'part' | 'row'>): string => `${part} ${row}`;

/** `3:20`, with tenths and hundredths only where there are any. */
export function formatClock(seconds: number): string {
  const hundredths = Math.round(Math.abs(seconds) * 100);
  const [whole, fraction] = String((hundredths % 6000) / 100).split('.');
  return `${seconds < 0 ? '−' : ''}${Math.floor(hundredths / 6000)}:${whole!.padStart(2, '0')}${fraction ? `.${fraction}` : ''}`;
}

/** `3:20`, `3 min` or `200`, in seconds. */
export function parseClock(text: string): number | null {
  const read = readQuantity(text, { bareM: 'minutes' });
  const isTime =
    read && read !== 'unclear' && (read.unit ?? 'seconds') === 'seconds' && read.max === undefined;
  return isTime && read.value >= 0 ? read.value : null;
}
