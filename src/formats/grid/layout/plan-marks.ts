// Finds the records that a later import would misread, so that they can be written with a `Mark`.
import { SAMPLE_ROWS } from '../../common/format';
import { findAsides } from './asides';
import { detectCommentMarker, detectHead } from './detect-layout';
import { filledCells, isBlank, isValue, looksLikeComment, type Cells, type Mark } from './row-kinds';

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
  // After a gap or a title, a row of words looks like the header of another table.
  const followsGap = (index: number, at: number) =>
    at > 0 && (rows[at - 1] !== index - 1 || filledCells(records[index - 1]!).length < 2);
  const hasValues = rows.slice(0, SAMPLE_ROWS).some((row) => records[row]!.some(isValue));
  for (const index of hasValues ? rows.filter(followsGap) : []) {
    const texts = filledCells(records[index]!);
    if (texts.length > 1 && !texts.some(isValue)) marks.set(index, 'row');
  }
  for (const { record } of findAsides({ records, rows, header: head.header }).asides)
    marks.set(record, 'row');
  return marks;
}

/** The marks for a new file, which consists of `head` and then `rows`. */
export const marksOfNewFile = (head: readonly Cells[], rows: readonly Cells[]): Map<number, Mark> =>
  marksNeeded([...head, ...rows], {
    rows: rows.map((_, at) => head.length + at),
    descriptionRow: head.length > 1 ? 1 : -1,
    firstColumn: 0,
  });
