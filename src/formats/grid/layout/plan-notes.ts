// Plans the rows of a grid that are no records, such as titles, comments and totals, for when its columns change.
import { refuse } from '../../../core/base/problems';
import type { Grid } from './read-grid';
import { COMMENT_MARKERS, filledCells, isComment, isValue, type Cells } from './row-kinds';

/** Where each column of the result stood, or null for a new one. */
type Columns = (number | null)[];

/** Keeps the first cell's text in the first column, so that a comment stays a comment and a heading a heading. */
function keepFirst(cells: Cells, columns: Columns, first: number): Map<number, string> {
  const marker = COMMENT_MARKERS.find((candidate) => isComment(cells, candidate, first));
  const text = cells[first]!.trimStart();
  if (columns[first] === first) return new Map();
  const place = columns.indexOf(first);
  // A data row that is commented out stays aligned with its columns.
  const [lead, left] =
    filledCells(cells).length === 1
      ? [text, '']
      : [(marker ?? text[0]!) + (cells[columns[first] ?? -1] ?? ''), text.slice(marker?.length ?? 1)];
  const changes = new Map([[first, lead]]);
  return place < 0 ? changes : changes.set(place, left);
}

/** A total goes with its column, but a label whose column is deleted moves to a free cell. */
export function noteChanges(
  records: readonly Cells[],
  record: number,
  { placement, table }: Grid,
  columns: Columns,
): Map<number, string> {
  const [cells, first] = [records[record]!, placement.firstColumn];
  const isLabel = (text = '') => text.trim() !== '' && !isValue(text);
  const isAmongData = record >= placement.data;
  const markers = table.layout.comment?.split(' ').filter(Boolean) ?? [];
  const isHeading = filledCells(cells).length === 1 && isLabel(cells[first]);
  if (isAmongData && (isHeading || markers.some((marker) => isComment(cells, marker, first))))
    return keepFirst(cells, columns, first);

  const changes = new Map<number, string>();
  cells.slice(0, first + table.columns.length).forEach((text, at) => {
    if (!isLabel(text) || columns.includes(at)) return;
    const free = columns.findIndex(
      (origin, place) => place >= first && !changes.has(place) && !cells[origin ?? -1]?.trim(),
    );
    if (free >= 0) changes.set(free, text);
    else if (isAmongData) refuse('labelHasNoCell', { text, name: table.columns[at - first]!.name });
  });
  return changes;
}
