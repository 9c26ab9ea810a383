// Finds the records of a file about to be written that a reader would mistake, so that the file can mark them.
import { detectCommentMarker, detectHead } from './detect-layout';
import { isBlank, looksLikeComment, type Cells } from './row-kinds';
import type { Mark } from './sort-records';

export interface Intended {
  /** The records that are rows of data, and the one that describes the columns, or -1. */
  rows: readonly number[];
  descriptionRow: number;
  firstColumn: number;
  /** Whether the file has comments or marks. A row that starts like a comment is then taken for one, however many do. */
  hasComments?: boolean;
}

/** By record, the marks without which a new import would read these records as something else. */
export function marksNeeded(records: readonly Cells[], intended: Intended): Map<number, Mark> {
  const { rows, descriptionRow, firstColumn } = intended;
  const marks = new Map<number, Mark>();
  const head = detectHead(records);
  if (rows[0] !== undefined && rows[0] < head.data) marks.set(rows[0], 'row');
  if (descriptionRow >= head.data && !isBlank(records[descriptionRow]!))
    marks.set(descriptionRow, 'descriptions');
  const hasComments = intended.hasComments || detectCommentMarker(records, rows[0] ?? 0, firstColumn) !== '';
  for (const index of rows) {
    const cells = records[index]!;
    if (isBlank(cells) || (hasComments && looksLikeComment(cells[firstColumn] ?? '')))
      marks.set(index, 'row');
  }
  return marks;
}

/** For a new file, which is its head and then its rows. */
export const marksOfNewFile = (head: readonly Cells[], rows: readonly Cells[]): Map<number, Mark> =>
  marksNeeded([...head, ...rows], {
    rows: rows.map((_, at) => head.length + at),
    descriptionRow: head.length > 1 ? 1 : -1,
    firstColumn: 0,
  });
