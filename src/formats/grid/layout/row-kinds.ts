// What one row of a sheet or a delimited file looks like, before the rows around it are considered.
import { typeWord } from '../../../core/sources/declared-types';
import { plainNumber } from '../../../core/tables/numbers';
import { isTbd } from '../../../core/tables/values';

export type Cells = readonly string[];

export const filledCells = (cells: Cells): string[] =>
  cells.map((cell) => cell.trim()).filter((cell) => cell !== '');

const isEmpty = (cell: string) => cell.trim() === '';

export const isBlank = (cells: Cells): boolean => cells.every(isEmpty);

/** Whether a row is prose that was split at its commas, which leaves a space at the start of a cell. */
export const isSentence = (cells: Cells): boolean => cells.some((cell) => /^ \S/.test(cell));

export const isNumber = (text: string): boolean =>
  plainNumber(text) !== null || plainNumber(text, true) !== null;

/** Whether a text is a number, a truth value or a TBD placeholder, and so is unlikely to be a label. */
export const isValue = (text: string): boolean =>
  isNumber(text) || isTbd(text) || /^\s*(?:true|false)\s*$/i.test(text);

export const isAscii = (text: string): boolean => /^[ -~\s]*$/.test(text);

// A colour and a spreadsheet's error start with # and are data.
const DATA_WITH_HASH = /^#(?:[\da-f]{6}|[\da-f]{8}|N\/A|[A-Z/\d]+[!?])$/i;

export function isComment(cells: Cells, marker: string, firstColumn = 0): boolean {
  const first = (cells[firstColumn] ?? '').trimStart();
  return first.startsWith(marker) && !DATA_WITH_HASH.test(first.trimEnd());
}

const HASH_COLUMN = /tag|colou?r|channel|rank|태그|색상|채널|순위/i;

/** Whether the `#` that starts a row belongs to its first value: `#1 Fan`, or `#fire` in a column of tags. */
export function startsWithHashValue(cells: Cells, firstColumn: number, columnName = ''): boolean {
  const first = (cells[firstColumn] ?? '').trim();
  const isValue =
    /^#\d+ \p{L}/u.test(first) || (HASH_COLUMN.test(columnName) && /^#[\p{L}\d_-]+$/u.test(first));
  return isValue && filledCells(cells).length > 1 && !isSentence(cells);
}

export const COMMENT_MARKERS = ['#', '//'];

export const looksLikeComment = (text: string): boolean =>
  COMMENT_MARKERS.some((marker) => isComment([text], marker));

/** The filled cells, without a leading `#`, `##var` or `//` that only marks the row. */
export const withoutMarker = (cells: Cells): string[] =>
  filledCells(cells).filter((cell, at) => at > 0 || !/^(?:#|##\w*|\/\/)$/.test(cell));

export function isTypeRow(cells: Cells): boolean {
  if (cells[0]?.trim() === '##type') return true;
  const words = withoutMarker(cells);
  const known = words.filter((word) => typeWord(word));
  // "text", "number" and "date" are as likely to be names, so a real type must be among them.
  const technical = known.some((word) => /int|float|str|bool|double|long|정수|문자열|^[iuf]\d/i.test(word));
  const repeats = new Set(known).size < known.length;
  return (technical || repeats) && known.length * 2 > words.length && !words.some(isNumber);
}

/** Scores how much a row looks like column names rather than descriptions. Higher is more like names. */
export function headerScore(cells: Cells, width: number): number {
  const words = withoutMarker(cells);
  if (words.length === 0) return 0;
  const share = (test: (word: string) => boolean) => words.filter(test).length / words.length;
  return (
    share((word) => /^(?:#?[A-Za-z_][\w.]*|---)$/.test(word)) +
    share((word) => /_|[a-z][A-Z]|^id$/.test(word)) * 0.3 +
    share((word) => word.length <= 32) * 0.5 +
    (new Set(words).size / words.length) * 2 +
    Math.min(1, words.length / width) * 2
  );
}

/**
 * A hint that Steelyard writes into a file: this record is a data row, or the row of descriptions, although it looks
 * like something else. Each format stores marks in a way that other programs ignore.
 */
export type Mark = 'row' | 'descriptions';
