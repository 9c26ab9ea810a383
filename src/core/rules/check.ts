import type { Problem } from '../base/problems';
import type { Sheet } from '../formulas/book';
import type { Read } from '../formulas/compiler';
import type { PlacedRow } from '../project/pages';

/** One thing that is wrong. Without a row it is about a column or a table. */
export interface Fault {
  row?: number;
  column?: number;
  problem: Problem;
  /** Whose TBD it is. */
  owner?: string;
  /** For a formula that does not hold: the values that it compared. */
  compared?: string[];
}

/** A rule, ready to run on one table. What it `reads` tells which rows an edit makes it look at again. */
export interface Check {
  sheet: Sheet;
  reads: Read[];
  /** Whether it compares rows, and so has to see all of them or none. */
  isWhole: boolean;
  run(rows: () => PlacedRow[]): Fault[];
}
