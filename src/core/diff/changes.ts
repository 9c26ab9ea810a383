// A diff as people see it. It is plain data that needs neither side to be read.
import type { Text } from '../../sdk';
import type { SettingKind } from '../project/snapshot';
import type { Timeline } from '../timelines/timeline';

type State = 'added' | 'removed' | 'changed' | 'same';

/** A change to anything but the text of a cell. */
export interface Fact {
  subject: 'table' | 'column' | 'cell' | 'waivers' | SettingKind;
  name: string;
  what: 'added' | 'removed' | 'moved' | 'changed';
  /** The part that changed, from the outside in: `['params', 'guard']`. */
  field?: string[];
  before?: string;
  after?: string;
  /** For a reader: the model's labels for the parts of `field`, and the two values as data. */
  labels?: (Text | null)[];
  values?: unknown[];
}

export interface ColumnChange {
  name: string;
  state: Exclude<State, 'changed'>;
  isKey: boolean;
  isNumeric: boolean;
  decimalComma?: boolean;
}

export interface CellChange {
  /** A position in the diff's columns. */
  column: number;
  /** `1.0` against `1`. */
  isRespelled?: boolean;
  /** Where both are numbers. */
  numbers?: [before: number, after: number];
}

export interface RowChange {
  /** The parts of its key between commas, or `#3` where it has none. */
  key: string;
  state: State;
  isMoved: boolean;
  /** Its position from 0, its id, and its text under each of the diff's columns. */
  before?: RowSide;
  after?: RowSide;
  cells: CellChange[];
}

interface RowSide {
  index: number;
  id: number;
  texts: string[];
}

/** One line for many cells. `from` is the text that they all had, if so. */
export type Bulk = { column: string; rows: number } & (
  { kind: 'scale' | 'shift'; amount: number; isRounded: boolean } | { kind: 'set'; from?: string; to: string }
);

export interface TableChanges {
  name: string;
  /** Its name before, if it had one. */
  formerName?: string;
  /** Its id afterwards. */
  id?: number;
  state: State;
  columns: ColumnChange[];
  facts: Fact[];
  bulk: Bulk[];
  counts: Record<'added' | 'removed' | 'moved' | 'changed' | 'respelled', number>;
  rows: RowChange[];
  /** How many rows there are to list, of which `rows` may be only the first. */
  listed: number;
}

export interface Changes {
  tables: TableChanges[];
  settings: Fact[];
  timelines: { before: Timeline; after: Timeline }[];
}

/** Each cell, row, column and setting counts once, and so does a whole table that came or went. */
export function countChanges({ tables, settings }: Pick<Changes, 'tables' | 'settings'>): number {
  const inTable = ({ state, counts, facts }: TableChanges) =>
    state === 'added' || state === 'removed'
      ? 1
      : Object.values(counts).reduce((sum, count) => sum + count, facts.length);
  return tables.reduce((sum, table) => sum + inTable(table), settings.length);
}
