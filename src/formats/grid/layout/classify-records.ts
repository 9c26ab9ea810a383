// Classifies a grid's records as head, data or comments. The user's choices come first, then what the project knows of
// the file, and last detection.
import { refuse } from '../../../core/base/problems';
import type { PartChoices } from '../../../core/sources/choices';
import { findAsides, storedAsides } from './asides';
import { detectCommentMarker, detectHead, type Head } from './detect-layout';
import { hasStoredLayout, knownHead } from './known-table';
import {
  COMMENT_MARKERS,
  filledCells,
  isBlank,
  isComment,
  looksLikeComment,
  startsWithHashValue,
  type Cells,
} from './row-kinds';
import { findStack } from './stacked-names';
import type { LayoutHints } from './hints';

/** The range of columns that have text in any record from index `from` on. */
export function usedColumns(records: readonly Cells[], from: number): { firstColumn: number; end: number } {
  let [firstColumn, end] = [Infinity, 0];
  for (let index = from; index < records.length; index++) {
    const cells = records[index]!;
    for (let at = 0; at < Math.min(firstColumn, cells.length); at++)
      if (cells[at]!.trim() !== '') firstColumn = at;
    for (let at = cells.length; at > end; at--) if (cells[at - 1]!.trim() !== '') end = at;
  }
  return { firstColumn: Math.min(firstColumn, end), end };
}

/** Corrects a detected head: it ends above the first marked data row, and includes a marked row of descriptions. */
function markedHead(
  records: readonly Cells[],
  head: Head,
  { markOf }: LayoutHints,
  chosenHeader?: number,
): Head {
  if (!markOf || head.header < 0) return head;
  const width = (index: number) => filledCells(records[index] ?? []).length;
  /** The head that ends above `row`, without the comments and blank rows just before that row. */
  const endingAbove = (header: number, row: number): Head => {
    const isNote = (cells: Cells) =>
      isBlank(cells) || (looksLikeComment(cells[0]!) && !looksLikeComment(records[header]![0] ?? ''));
    const lastHeadRow = records.slice(0, row).findLastIndex((cells) => !isNote(cells));
    return { header, data: Math.max(header, lastHeadRow) + 1, sure: true };
  };
  for (let index = 1; index < head.data; index++) {
    if (markOf(index) !== 'row') continue;
    if (index > head.header) return endingAbove(head.header, index);
    // The marked row was detected as the header or a title. That stands unless there is a header above it.
    const { header } = detectHead(records.slice(0, index), chosenHeader);
    if (header >= 0 && header < index && width(header) >= width(head.header))
      return endingAbove(header, index);
  }
  return markOf(head.data) === 'descriptions' ? { ...head, data: head.data + 1 } : head;
}

function findHead(records: readonly Cells[], { headerRow, dataRow }: PartChoices, hints: LayoutHints): Head {
  if ((headerRow ?? 0) > records.length) refuse('noSuchRow', { row: headerRow, rows: records.length });
  const chosenHeader = headerRow === undefined ? undefined : headerRow - 1;
  const detected = markedHead(records, detectHead(records, chosenHeader), hints, chosenHeader);
  const known = hints.known && knownHead(records, hints.known, detected);
  const differs = known && (known.header !== detected.header || known.data !== detected.data);
  const head = differs && (chosenHeader ?? known.header) === known.header ? known : detected;
  const data = dataRow === undefined ? head.data : dataRow - 1;
  if (data <= head.header) refuse('dataAboveHeader', { header: head.header + 1, data: data + 1 });
  return { ...head, data };
}

/**
 * Adds to the detected comment markers those that the project already used, or that a marked row starts with. Detection
 * alone rejects a marker that starts every row.
 */
function findMarkers(records: readonly Cells[], data: number, start: number, { markOf, known }: LayoutHints) {
  const detected = detectCommentMarker(records, data, start).split(' ');
  return COMMENT_MARKERS.filter((marker) => {
    if (detected.includes(marker)) return true;
    const hadIt = known?.comment.split(' ').includes(marker);
    return records.some(
      (cells, index) => index >= data && isComment(cells, marker, start) && (hadIt || markOf?.(index)),
    );
  });
}

/** Moves the header up to the first of its rows, if it has groups over several, and the data up to a first heading. */
function refineHead(
  records: readonly Cells[],
  head: Head,
  choices: PartChoices,
  { survey, known }: LayoutHints,
) {
  if (!survey || hasStoredLayout(choices)) return { head, nameRows: choices.nameRows };
  const stack = findStack(records, head, known?.nameRows);
  if (stack && (choices.headerRow ?? stack.top + 1) === stack.top + 1)
    return { head: { ...head, header: stack.top, sure: true }, nameRows: stack.count };
  const last = head.data - 1;
  if (
    choices.dataRow !== undefined ||
    head.header < 0 ||
    last <= head.header ||
    filledCells(records[last] ?? []).length !== 1
  )
    return { head };
  const rows = [...records.keys()].filter((index) => index >= last && !isBlank(records[index]!));
  const lone = findAsides({ records, rows, header: head.header }).asides.map(({ record }) => record);
  const isHeading =
    lone[0] === last && lone.some((record) => record > last && filledCells(records[record]!).length === 1);
  return { head: isHeading ? { ...head, data: last, sure: true } : head };
}

export function classifyRecords(records: readonly Cells[], choices: PartChoices, hints: LayoutHints = {}) {
  const { head, nameRows } = refineHead(records, findHead(records, choices, hints), choices, hints);
  const start = usedColumns(records, head.header < 0 ? head.data : head.header).firstColumn;
  const mayGuess = choices.comment === undefined && !hints.known?.comment.includes('#');
  const isHashValue = (cells: Cells) =>
    mayGuess &&
    isComment(cells, '#', start) &&
    startsWithHashValue(cells, start, records[head.header]?.[start]);
  const withoutHashValues = () =>
    records.map((cells, index) => (isHashValue(cells) && !hints.markOf?.(index) ? ['value'] : cells));
  const markers =
    choices.comment?.split(' ').filter(Boolean) ?? findMarkers(withoutHashValues(), head.data, start, hints);
  const known = new Set([...(choices.notComments ?? []), ...(hints.known?.notComments ?? [])]);

  const rowRecords: number[] = [];
  const comments: number[] = [];
  const notComments = new Set<string>();
  let usesMarks = false;
  for (let index = head.data; index < records.length; index++) {
    const cells = records[index]!;
    const isCommented = markers.length > 0 && markers.some((marker) => isComment(cells, marker, start));
    if (!isCommented && !isBlank(cells)) rowRecords.push(index);
    else if (hints.markOf?.(index)) {
      rowRecords.push(index);
      usesMarks = true;
    } else if (isCommented && (known.has(cells[start]!.trim()) || isHashValue(cells))) {
      rowRecords.push(index);
      notComments.add(cells[start]!.trim());
    } else if (isCommented) comments.push(index);
  }

  const body = { records, rows: rowRecords, header: head.header + (nameRows ?? 1) - 1 };
  const { asides, headings = [] } =
    hints.survey && !hasStoredLayout(choices)
      ? findAsides(body, hints)
      : { asides: storedAsides(body, choices.notRows ?? []) };
  const aside = new Set(asides.map(({ record }) => record));

  const comment = choices.comment ?? markers.join(' ');
  /** The choices that reproduce this classification. */
  const layout = {
    headerRow: head.header + 1,
    dataRow: head.data + 1,
    comment,
    ...(usesMarks && { marks: true }),
    ...(notComments.size > 0 && { notComments: [...notComments] }),
    ...(nameRows && { nameRows }),
    ...(asides.length > 0 && {
      notRows: asides.map(({ record, label }): [number, string] => [record + 1, label]),
    }),
  };
  const rows = aside.size > 0 ? rowRecords.filter((record) => !aside.has(record)) : rowRecords;
  return { head, rowRecords: rows, comments, headings, layout };
}
