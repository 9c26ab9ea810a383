// Finds the records that a later import would misread, so that they can be written with a `Mark`.
import { detectCommentMarker, detectHead } from './detect-layout';
import { isBlank, looksLikeComment, type Cells } from './row-kinds';
import type { Mark } from './classify-records';

export interface IntendedLayout {
  /** The indexes of the data rows, and that of the row of descriptions or -1. */
  rows: readonly number[];
  descriptionRow: number;
  firstColumn: number;
  /** Whether the file has comments or marks. If so, any row that starts with a marker is read as a comment. */
  hasComments?: boolean;
}

/** Returns the marks that an import needs to read the records as intended, by record index. */
export function marksNeeded(records: readonly Cells[], intended: IntendedLayout): Map<number, Mark> {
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

/** The marks for a new file, which consists of `head` and then `rows`. */
export const marksOfNewFile = (head: readonly Cells[], rows: readonly Cells[]): Map<number, Mark> =>
  marksNeeded([...head, ...rows], {
    rows: rows.map((_, at) => head.length + at),
    descriptionRow: head.length > 1 ? 1 : -1,
    firstColumn: 0,
  });
