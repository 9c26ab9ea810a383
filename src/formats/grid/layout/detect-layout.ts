// Finds the header and the first data row among titles, comments, type rows and description rows.
import { prefixType, typeWord, usesPrefixes } from '../../../core/sources/declared-types';
import { RANGE_MARK, readQuantity } from '../../../core/tables/quantities';
import { isNumeric } from '../../../core/tables/table';
import { isPlaceholder } from '../../../core/tables/values';
import {
  COMMENT_MARKERS,
  filledCells,
  isAscii,
  isBlank,
  isComment,
  isNumber,
  isTypeRow,
  isValue,
  headerScore,
  withoutMarker,
  type Cells,
} from './row-kinds';

const SAMPLE_ROWS = 300;
const MAX_HEAD_ROWS = 6;

interface Line {
  index: number;
  cells: Cells;
  isTypes: boolean;
}

/** The indexes, from 0, of the header (-1 if there is none) and of the first data row. */
export interface Head {
  header: number;
  data: number;
  /** True if a known convention identifies the rows, and false if they were guessed from their contents. */
  sure: boolean;
}

const isCommented = ({ cells }: Line) =>
  COMMENT_MARKERS.some((marker) => isComment(filledCells(cells).slice(0, 1), marker));
const words = ({ cells }: Line) => withoutMarker(cells);
const isValueOrQuantity = (text: string) => isValue(text) || readQuantity(text) !== null;
const hasValue = (line: Line) => words(line).some(isValue);
const linesBelow = (lines: Line[], line: Line) => lines.filter(({ index }) => index > line.index);
const textsIn = ({ cells }: Line, columns: number[]) =>
  filledCells(columns.map((column) => cells[column] ?? ''));
const firstFilledColumn = ({ cells }: Line) => cells.findIndex((cell) => cell.trim());
const mostlyWords = (line: Line) => words(line).filter(isValue).length * 2 < words(line).length;

/**
 * Checks a possible type row against the other rows. `sword,long,short` is data if many rows look like it, or if the
 * columns that it would declare numeric hold no numbers.
 */
function isConfirmedTypeRow(lines: Line[], { index, cells }: Line): boolean {
  const below = lines.filter((line) => line.index > index && !isCommented(line));
  const alike = lines.filter(({ isTypes }) => isTypes).length;
  const numeric = [...cells.keys()].filter((column) =>
    isNumeric({ type: typeWord(cells[column]!) ?? 'text' }),
  );
  const texts = below.flatMap((line) => textsIn(line, numeric));
  const isPlain = withoutMarker(cells).every((word) => typeWord(word));
  return (
    isPlain || ((alike === 1 || alike * 2 < lines.length) && (texts.length === 0 || texts.some(isValue)))
  );
}

function sampleLines(records: readonly Cells[], from: number): Line[] {
  const lines: Line[] = [];
  for (let index = from; index < records.length && lines.length < SAMPLE_ROWS; index++) {
    if (!isBlank(records[index]!))
      lines.push({ index, cells: records[index]!, isTypes: isTypeRow(records[index]!) });
  }
  return lines.map((line) => ({ ...line, isTypes: line.isTypes && isConfirmedTypeRow(lines, line) }));
}

/** The columns that hold values rather than words in the rows after `line`. */
function valueColumns(lines: Line[], line: Line, counts = isValue): number[] {
  const below = lines.filter((other) => other.index > line.index && !isCommented(other) && !other.isTypes);
  const start = below.findIndex((other) => other.cells.some(counts));
  const body = start < 0 || start > MAX_HEAD_ROWS ? below : below.slice(start);
  return [...line.cells.keys()].filter((column) => {
    const cells = filledCells(body.map(({ cells }) => cells[column] ?? ''));
    return cells.length > 0 && cells.filter(counts).length >= cells.length * 0.8;
  });
}

/** Tests whether a row under the header describes the columns. Returns null if it is clearly data. */
function asDescription(lines: Line[], header: Line, line: Line): { sure: boolean } | null {
  if (line.isTypes) return { sure: true };
  const prefixed = usesPrefixes(header.cells);
  const declared = [...header.cells.keys()].filter(
    (column) => prefixed && isNumeric({ type: prefixType(header.cells[column]!.trim()) ?? 'text' }),
  );
  const columns = [...new Set([...valueColumns(lines, line, isValueOrQuantity), ...declared])];
  const texts = textsIn(line, columns);
  if (texts.some(isValue)) return null;
  const labels = texts.filter((text) => !isPlaceholder(text));
  // A description may give a column's bounds, as in `1~100`, so a range alone does not settle it.
  const quantities = labels.filter(isValueOrQuantity);
  if (quantities.some((text) => quantities.length === labels.length || !RANGE_MARK.test(text))) return null;
  const isConvincing = labels.length > 1 || labels.some((label) => !isAscii(label));
  if (labels.length > 0 && (prefixed || isConvincing)) return { sure: prefixed && isConvincing };
  // A row of units has text only in the numeric columns, and no numbers.
  if (texts.length > 1 && words(line).length === texts.length) return { sure: false };
  const hasTypeRow = lines.slice(0, MAX_HEAD_ROWS * 2).some(({ isTypes }) => isTypes);
  if (labels.length > 0)
    return hasTypeRow || columns.includes(firstFilledColumn(header)) ? { sure: false } : null;

  // Without numeric columns, look for non-ASCII words above a column that is otherwise all ASCII.
  const below = linesBelow(lines, line);
  const standsOut = (cell: string, column: number) =>
    !isAscii(cell) && below.length > 0 && below.every(({ cells }) => isAscii(cells[column] ?? ''));
  const foreign = words(line).filter((word) => !isAscii(word)).length * 2 > words(line).length;
  return columns.length === 0 && (prefixed || hasTypeRow) && foreign && line.cells.some(standsOut)
    ? { sure: prefixed }
    : null;
}

/** The rows from `first` on that come before the data. */
function headBlock(lines: Line[], first: Line): { block: Line[]; sure: boolean } {
  const block = [first];
  let sure = true;
  const following = linesBelow(lines, first).slice(0, MAX_HEAD_ROWS);
  const typeRow = following.slice(0, 3).findIndex(({ isTypes }) => isTypes);
  // Type prefixes identify a header only if one row has them. Otherwise `s_slash` and `e_fire` are data.
  const prefixed = lines.filter(({ cells }) => usesPrefixes(cells));
  const prefixedLine = prefixed.length === 1 ? prefixed[0] : undefined;
  for (const [at, line] of following.entries()) {
    // Rows above a type row are not data. If the type row comes first, the next row is the header.
    const forced = (at < typeRow && mostlyWords(line)) || block.every(({ isTypes }) => isTypes);
    const names = block.findLast(({ cells }) => usesPrefixes(cells)) ?? block.find(({ isTypes }) => !isTypes);
    const marked = isCommented(first) && isCommented(line) && !hasValue(line);
    const found =
      forced || marked || (line === prefixedLine && !hasValue(line))
        ? { sure: true }
        : asDescription(lines, names!, line);
    if (found) {
      block.push(line);
      sure &&= found.sure;
    } else if (!isCommented(line)) break;
  }
  return { block, sure };
}

function lubanHead(lines: Line[]): Head | null {
  const isMarked = ({ cells }: Line) => /^##\w*$/.test(cells[0]?.trim() ?? '');
  const end = lines.findIndex((line) => !isMarked(line));
  const block = lines.slice(0, end < 0 ? lines.length : end);
  const header =
    block.find(({ cells }) => cells[0]!.trim() === '##var') ??
    block.find((line) => !line.isTypes && words(line).length > 1);
  return header ? { header: header.index, data: block.at(-1)!.index + 1, sure: true } : null;
}

/** Whether the first row after a run of comments is the header, even if a comment also looks like one. */
function isAboveNames(lines: Line[], comment: Line): boolean {
  const below = linesBelow(lines, comment);
  const end = below.findIndex((line) => !isCommented(line));
  const next = below[end];
  // A commented type row shows that this file writes its head as comments.
  if (!next || next.isTypes || [comment, ...below.slice(0, end)].some(({ isTypes }) => isTypes)) return false;
  const listed = new Set(comment.cells.flatMap((cell) => cell.split(/[\s#/:]+/)));
  const isNames = words(next).length > 1 && !words(next).some(isValueOrQuantity);
  return (
    isNames &&
    (words(next).every((word) => listed.has(word)) ||
      valueColumns(lines, next).some((column) => next.cells[column]?.trim()))
  );
}

/** The first row that has enough cells, and enough words, not to be a title or a comment. */
function firstHeadLine(lines: Line[], width: number): Line | undefined {
  const wide = lines.filter((line) => words(line).length >= Math.max(Math.min(2, width), width * 0.55));
  const isShort = (line: Line) => words(line).length < width;
  const isTitle = (line: Line, at: number) => {
    const next = wide[at + 1];
    if (!next) return false;
    if (isCommented(line) && isAboveNames(lines, line)) return true;
    const isFullRowOfNames = (later: Line) => !hasValue(later) && !isShort(later);
    // Numbers may stand over a header that has a blank corner.
    const isOverNames =
      !hasValue(next) &&
      firstFilledColumn(next) === firstFilledColumn(line) &&
      words(next).length >= words(line).length;
    if (!mostlyWords(line))
      return isShort(line) && (isOverNames || wide.slice(at + 1, at + MAX_HEAD_ROWS).some(isFullRowOfNames));
    const nextIsNames = !hasValue(next) && !next.isTypes && (!isCommented(next) || isCommented(line));
    // A sentence with commas can have as many cells as a header. Its spaces, or a blank row below, identify it.
    const isProse =
      line.cells.some((cell) => /^ \S|\S \S+ \S+ \S/.test(cell)) &&
      !next.cells.some((cell) => /^ \S/.test(cell));
    const standsApart = isCommented(line) ? !isCommented(next) : next.index > line.index + 1 || isProse;
    return (
      nextIsNames &&
      !line.isTypes &&
      standsApart &&
      (isCommented(line) || words(line).length < words(next).length || valueColumns(lines, next).length > 0)
    );
  };
  return wide.find((line, at) => !isTitle(line, at));
}

/** `level,1,2,3` is a header, and `1,Slime,10` is not. */
function isHeaderless(lines: Line[], first: Line): boolean {
  const columns = valueColumns(lines, first);
  const texts = textsIn(first, columns);
  if (texts.length === 0 || !texts.every(isValue)) return false;
  const counts =
    texts.length > 1 &&
    texts.every((text, at) => isNumber(text) && (at === 0 || Number(text) > Number(texts[at - 1])));
  // A curve's header may have nothing over the names of its rows.
  const start = firstFilledColumn(first);
  const below = linesBelow(lines, first);
  const hasBlankCorner = below.length > 0 && below.every((line) => firstFilledColumn(line) < start);
  return !(counts && (hasBlankCorner || !columns.includes(start)));
}

export function detectHead(records: readonly Cells[], chosenHeader?: number): Head {
  const lines = sampleLines(records, Math.max(0, chosenHeader ?? 0));
  if (lines.length === 0 || chosenHeader === -1)
    return { header: chosenHeader ?? -1, data: (chosenHeader ?? -1) + 1, sure: true };
  const luban = lubanHead(lines);
  if (luban && (chosenHeader ?? luban.header) === luban.header) return luban;

  const widths = lines.map((line) => words(line).length).sort((a, b) => a - b);
  const width = widths[Math.floor((widths.length - 1) * 0.75)]!;
  const first = chosenHeader === undefined ? (firstHeadLine(lines, width) ?? lines[0]!) : lines[0]!;
  if (chosenHeader === undefined && isHeaderless(lines, first)) {
    // A header may be much narrower than its rows. If there is none, every row is data and none is a title.
    const above = lines.findLast(
      (line) => line.index < first.index && mostlyWords(line) && words(line).length > 1 && !isCommented(line),
    );
    return above
      ? { header: above.index, data: above.index + 1, sure: false }
      : { header: -1, data: 0, sure: false };
  }

  const { block, sure } = headBlock(lines, first);
  const score = (line: Line) =>
    line.isTypes ? -1 : headerScore(line.cells, width) + Number(usesPrefixes(line.cells));
  // The first row is the header unless a later one is clearly more like names.
  const header = block.reduce((best, line) => (score(line) > score(best) + 0.45 ? line : best));
  const plain = block.length > 1 || !words(first).some(isNumber);
  return { header: chosenHeader ?? header.index, data: block.at(-1)!.index + 1, sure: sure && plain };
}

/** Returns the comment markers in use, separated by spaces. A marker that starts every row is data. */
export function detectCommentMarker(records: readonly Cells[], data: number, firstColumn: number): string {
  const body = records.slice(data);
  const marks = (marker: string) => {
    const marked = body.filter((cells) => isComment(cells, marker, firstColumn));
    if (marked.length === 0) return false;
    const rows = body.filter((cells) => !isBlank(cells));
    const numbered = marked.every((cells) => /^#\d+$/.test(cells[firstColumn]!.trim()));
    return marked.length < rows.length && !(numbered && marked.length * 2 > rows.length);
  };
  return COMMENT_MARKERS.filter(marks).join(' ');
}
