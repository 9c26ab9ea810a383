// What the parts of compiling share: where names are looked for, and the record of what was found.
import type { CellRef } from '../base/cell-ref';
import type { Node } from '../syntax/parse';
import type { TextRange } from '../syntax/tokens';
import type { Row } from '../tables/table';
import type { Book, Reach, Read, Sheet } from './book';
import type { Evaluate } from './results';

/** Where a formula names a table, a column, a row by its key, or a constant, or compares a column with a value. */
export type Mention = TextRange & { table: number } & (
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

/** The current row during evaluation: the formula's own, or the one that an aggregate has reached. */
export interface Cursor {
  sheet: Sheet;
  row: Row;
  index: number;
}

export interface Scope {
  book: Book;
  /** The table whose columns are meant by bare names. */
  sheet?: Sheet;
  /** Names that are not columns. They may contain dots, and they hide a column of the same name. */
  variables?: ReadonlyMap<string, Evaluate>;
  /** Rows of other tables that go with the formula's own, as in `wave.bonus`. A cursor on no row reads as empty. */
  related?: ReadonlyMap<string, Cursor>;
  /** Is called for each mention, even in a formula that later turns out to be invalid. */
  onMention?(mention: Mention): void;
  /** Is called once for each `Table[…]` in the formula, and may return a listener for every evaluation of it. */
  watchLookUps?(sheet: Sheet): ((lookUp: LookUp) => void) | undefined;
}

export interface Compiler extends Scope {
  here?: Cursor;
  /** Which rows a bare column name reads at this point of the formula. Inside `prev()`, it is the rows above. */
  reaches: Reach[];
  /** The aggregates that this point is inside of, the innermost first. */
  loops: Cursor[];
  reads: Read[];
  /** The rows and variables that the result depends on. An aggregate that depends on none is worked out only once. */
  varies: (Cursor | 'variable')[];
  compile(node: Node): Evaluate;
}

export const cursorOn = (sheet: Sheet): Cursor => ({ sheet, row: { id: 0, cells: [] }, index: 0 });
