// What the parts of compiling share: where names are looked for, and the record of what was found.
import type { CellRef } from '../base/cell-ref';
import type { Node } from '../syntax/parse';
import type { Stretch } from '../syntax/tokens';
import type { Row } from '../tables/table';
import type { Book, Sheet } from './book';
import type { Evaluate } from './functions';

/** Which rows of a column a formula needs: its own, those above that, or any. */
export type Reach = 'row' | 'above' | 'any';

/** Without a column, it is which rows there are, and their order. */
export interface Read {
  table: number;
  column?: number;
  reach: Reach;
}

/** Where a formula names a table, a column, a row by its key, or a constant, or compares a column with a value. */
export type Mention = Stretch & { table: number } & (
    | { kind: 'table' }
    | { kind: 'column'; column: number }
    | { kind: 'key' | 'constant'; key: string }
    | { kind: 'value'; column: number; value: string }
  );

/** One use of `Table[…]`, as a formula is worked out. */
export interface LookUp {
  /** The `keyIdentity` that was asked for, whether or not a row has it. */
  key: string;
  /** The cell that holds that key, where the formula takes it straight from one. */
  source?: CellRef;
}

/** The row that evaluation stands on: the formula's own, or one that an aggregate is going through. */
export interface Cursor {
  sheet: Sheet;
  row: Row;
  index: number;
}

export interface Scope {
  book: Book;
  /** The table whose columns are meant by bare names. */
  sheet?: Sheet;
  /** Further names, which come before any column. They may have dots in them. */
  variables?: ReadonlyMap<string, Evaluate>;
  /** Hears of each mention, even in a formula that then turns out to be wrong. */
  onMention?(mention: Mention): void;
  /** Is asked for each `Table[…]` in the formula. What it returns hears of every use of that look-up. */
  watchLookUps?(sheet: Sheet): ((lookUp: LookUp) => void) | undefined;
}

export interface Compiler extends Scope {
  here?: Cursor;
  /** How far a bare name reaches at this point of the formula. */
  reaches: Reach[];
  /** The aggregates that this point is inside of, the innermost first. */
  loops: Cursor[];
  reads: Read[];
  /** What the result varies with, in the order found. An aggregate that varies with nothing is worked out once. */
  varies: (Cursor | 'variable')[];
  compile(node: Node): Evaluate;
}

export const cursorOn = (sheet: Sheet): Cursor => ({ sheet, row: { id: 0, cells: [] }, index: 0 });
