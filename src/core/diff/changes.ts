// The result of a diff. It is plain data, which can be shown without reading either snapshot.
import type { Text } from '../../sdk';
import type { SettingKind } from '../project/snapshot';
import type { Timeline } from '../timelines/view/timeline';

type State = 'added' | 'removed' | 'changed' | 'same';

/** A change to anything but the text of a cell. */
export interface Fact {
  subject: 'table' | 'column' | 'cell' | 'waivers' | SettingKind;
  name: string;
  what: 'added' | 'removed' | 'moved' | 'changed' | 'moreFormulas';
  /** For `moreFormulas`: how many changed formulas are not listed. */
  count?: number;
  /** The part that changed, from the outside in: `['params', 'guard']`. */
  field?: string[];
  before?: string;
  after?: string;
  /** For display: the model's labels for the parts of `field`, and the two values as data. */
  labels?: (Text | null)[];
  values?: unknown[];
}

export interface ColumnChange {
  name: string;
  state: Exclude<State, 'changed'>;
  isKey: boolean;
  isNumeric: boolean;
  /** Whether it is the column that says best what a row is, beside its key. */
  isLabel?: boolean;
  /** Whether the column only says where a child row belongs, which the row's `path` says too. */
  isPlace?: boolean;
  decimalComma?: boolean;
}

export interface CellChange {
  /** A position in the diff's columns. */
  column: number;
  /** Whether only the spelling changed, as from `1.0` to `1`. */
  isRespelled?: boolean;
  /** Whether it is a formula's result, which only followed from other changes. */
  isResult?: boolean;
  /** The two values, if both are numbers. */
  numbers?: [before: number, after: number];
}

export interface RowChange {
  /** The parts of the row's key joined by commas, or a position such as `#3` if it has no key. */
  key: string;
  /** In a child table: the names of the row's ancestors, and then its own. */
  path?: string[];
  state: State;
  isMoved: boolean;
  /** The row's position from 0, its id, and its text under each of the diff's columns. */
  before?: RowSide;
  after?: RowSide;
  cells: CellChange[];
}

interface RowSide {
  index: number;
  id: number;
  texts: string[];
  /** For a child row that moved: its position among its siblings, from 0. */
  nth?: number;
}

/** The number by which a row's position is shown. */
export const numberOf = ({ index, nth = index }: RowSide): number => nth + 1;

/** One edit that explains many changed cells. `from` is the text that they all had before, if it was the same. */
export type BulkChange = { column: string; rows: number } & (
  { kind: 'scale' | 'shift'; amount: number; isRounded: boolean } | { kind: 'set'; from?: string; to: string }
);

/** Where a child table lies: under which topmost table, and in which field at each level below that. */
export interface Nesting {
  root: string;
  /** A path names a field only if the rows' own names would not tell which one is meant. */
  levels: { field: string; isNamed: boolean }[];
}

export interface TableChanges {
  name: string;
  /** The table's earlier name. It is missing for a new table. */
  formerName?: string;
  /** The table's id in the later snapshot. It is missing for a removed table. */
  id?: number;
  state: State;
  columns: ColumnChange[];
  facts: Fact[];
  bulk: BulkChange[];
  counts: Record<'added' | 'removed' | 'moved' | 'changed' | 'respelled', number>;
  /** How many of the changed cells are results. It is missing if none is. */
  recalculated?: number;
  nesting?: Nesting;
  /** How many of the added and removed rows came or went with their parents. */
  withParent?: Record<'added' | 'removed', number>;
  rows: RowChange[];
  /** How many rows there are to list, of which `rows` may be only the first. */
  listed: number;
}

/** One stage of a timeline that has changed. A row that both sides have has its later id on both. */
export interface TimelineChange {
  before: Timeline;
  after: Timeline;
  /** For a stage that came or went, the other side is empty. */
  state: Exclude<State, 'same'>;
  /** It is missing where the tables hold only one stage. */
  stage?: string;
  /** On a timeline's last entry: how many more stages read changed rows, and were left out. */
  more?: number;
}

export interface Changes {
  tables: TableChanges[];
  settings: Fact[];
  timelines: TimelineChange[];
}

export const hasOnlyResults = (table: TableChanges): boolean =>
  table.recalculated === countChanges({ tables: [table], settings: [] });

/** Puts the tables that someone changed before those that only followed. */
export const typedFirst = (tables: readonly TableChanges[]): TableChanges[] =>
  tables.toSorted((a, b) => Number(hasOnlyResults(a)) - Number(hasOnlyResults(b)));

/** Each cell, row, column and setting counts once, and so does a whole table or record that came or went. */
export function countChanges({ tables, settings }: Pick<Changes, 'tables' | 'settings'>): number {
  const inTable = ({
    state,
    counts,
    facts,
    withParent: { added, removed } = { added: 0, removed: 0 },
  }: TableChanges) =>
    state === 'added' || state === 'removed'
      ? 1
      : Object.values(counts).reduce((sum, count) => sum + count, facts.length - added - removed);
  return tables.reduce((sum, table) => sum + inTable(table), settings.length);
}
