import type { Problem } from '../base/problems';
import type { Read, Sheet } from '../formulas/book';
import type { PlacedRow } from '../project/pages';

/** One thing that is wrong. Without a row it is about a column or a table. */
export interface Fault {
  row?: number;
  column?: number;
  problem: Problem;
  /** For `TBD (name)`: the name of whoever is to decide the value. */
  owner?: string;
  /** For a formula that does not hold: the values that it compared. */
  compared?: string[];
}

/** A rule that is compiled for one table. Its `reads` tell which rows need checking again after an edit. */
export interface Check {
  sheet: Sheet;
  reads: Read[];
  /** Whether it compares rows, and so has to see all of them or none. */
  isWhole: boolean;
  run(rows: () => PlacedRow[]): Fault[];
}

export const allRowsOf = ({ rows }: Sheet): PlacedRow[] => rows.map((row, index) => ({ row, index }));
