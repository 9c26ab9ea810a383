// A timeline is a scenario of the `waves` model, seen as its two tables. It has no storage of its own.
import type { Scenario } from '../project/settings';
import type { CellRef } from '../tables/table';

export const TIMELINE_MODEL = 'waves';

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

/** A row of either table. A value is missing where its cell is TBD or wrong. */
export type Item<P extends Part = Part> = Partial<Fields[P]> & {
  part: P;
  row: number;
  /** As an address names it. */
  key: string;
  time: number;
  /** Each field's cell as it is typed. */
  texts: Record<string, string>;
};

export interface PartTable {
  table: number;
  /** For each field that a column feeds. */
  columns: Record<string, { id: number; isWhole: boolean; decimalComma?: boolean }>;
}

export interface Timeline {
  scenario: string;
  mode: string;
  durationSec: number;
  /** In order of time. Rows with no readable time are left out, and counted. */
  phases: Item<'phases'>[];
  triggers: Item<'triggers'>[];
  unplaced: number;
  tables: Record<Part, PartTable>;
  enemyTypes: string[];
  hardCap: number;
  boostSec: number;
  /** Where those three come from, if from a cell. */
  cells: Partial<Record<'durationSec' | 'hardCap' | 'boostSec', CellRef>>;
}

export const itemsOf = ({ phases, triggers }: Timeline): Item[] => [...phases, ...triggers];

export const idOf = ({ part, row }: Pick<Item, 'part' | 'row'>): string => `${part} ${row}`;

/** `3:20`, with tenths and hundredths only where there are any. */
export function formatClock(seconds: number): string {
  const hundredths = Math.round(Math.abs(seconds) * 100);
  const [whole, fraction] = String((hundredths % 6000) / 100).split('.');
  return `${seconds < 0 ? '−' : ''}${Math.floor(hundredths / 6000)}:${whole!.padStart(2, '0')}${fraction ? `.${fraction}` : ''}`;
}

/** `3:20` or `200`. */
export function parseClock(text: string): number | null {
  const [, minutes = '0', seconds] = /^\s*(?:(\d+):)?(\d+(?:\.\d+)?)\s*$/.exec(text) ?? [];
  return seconds === undefined ? null : Number((Number(minutes) * 60 + Number(seconds)).toFixed(6));
}
