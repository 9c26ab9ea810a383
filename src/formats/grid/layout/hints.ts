import type { KnownTable } from './known-table';
import type { Frame } from './region';
import type { Mark } from './row-kinds';
import type { Survey } from './survey';

/** What helps to find a table among some records, besides their text. */
export interface LayoutHints {
  markOf?(record: number): Mark | undefined;
  known?: KnownTable;
  /** Where the records lie, if they were cut out of a sheet. */
  frame?: Frame;
  /** Their sheet. Without it, every row under the header is a record, and a header has two rows at most. */
  survey?: Survey;
}
