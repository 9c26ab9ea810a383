// Finds and moves the cell references in a formula, without otherwise understanding it.
import { columnLetters } from '../tables/names';
import type { Area } from './cells';

export const LAST_ROW = 1_048_575;
export const LAST_COLUMN = 16_383;

/** One end of a reference, with indexes from 0. A whole column has no row, and a whole row has no column. */
export interface Corner {
  row: number | null;
  column: number | null;
  rowIsFixed: boolean;
  columnIsFixed: boolean;
}

export interface Reference {
  /** The sheet's name without quotes, if the reference has one. */
  sheet: string | undefined;
  /** One corner for a cell, and two for a range. */
  corners: Corner[];
}

const SHEET = String.raw`(?:'(?:[^']|'')+'|(?:\[\d+\])?[\p{L}\p{N}_.]+(?::[\p{L}\p{N}_.]+)?)!`;
const CELL = String.raw`\$?[A-Z]{1,3}\$?\d{1,7}`;
const RANGE = String.raw`${CELL}(?::${CELL})?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d{1,7}:\$?\d{1,7}`;
/** Matches the brackets of a table reference, in which an apostrophe escapes the next character. */
export const BRACKETS = String.raw`\[(?:'.|[^\[\]']|\[(?:'.|[^\]'])*\])*\]`;
// Matches a reference; or a string, brackets, a number or an error, which are skipped; or a name or a function.
const TOKEN = new RegExp(
  String.raw`(${SHEET})?(${RANGE})(?![\p{L}\p{N}_.(\[!])|"(?:[^"]|"")*"|${BRACKETS}|\d[\d.]*(?:E[+-]?\d+)?|#[A-Z/\d]+[!?]?|(?:${SHEET})?([\p{L}_\\][\p{L}\p{N}_.]*)(?=([(\[]?))`,
  'gu',
);

export const columnIndex = (letters: string): number =>
  [...letters].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;

export const cellName = (row: number, column: number): string => `${columnLetters(column)}${row + 1}`;

function parseCorner(text: string): Corner {
  const [, columnMark, letters, rowMark, digits] = /^(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?$/.exec(text) ?? [];
  return {
    row: digits ? Number(digits) - 1 : null,
    column: letters ? columnIndex(letters) : null,
    rowIsFixed: !!rowMark,
    columnIsFixed: !!columnMark,
  };
}

const writeCorner = ({ row, column, rowIsFixed, columnIsFixed }: Corner) =>
  (column === null ? '' : (columnIsFixed ? '$' : '') + columnLetters(column)) +
  (row === null ? '' : `${rowIsFixed ? '$' : ''}${row + 1}`);

const parseCorners = (range: string) => range.split(':').map(parseCorner);
const sheetName = (prefix?: string) =>
  prefix?.slice(0, -1).replace(/^'(.*)'$/s, (_, name: string) => name.replaceAll("''", "'"));

export function areaOf([first, last = first]: Corner[]): Area {
  const rows = [first!.row ?? 0, last!.row ?? LAST_ROW];
  const columns = [first!.column ?? 0, last!.column ?? LAST_COLUMN];
  return {
    top: Math.min(...rows),
    left: Math.min(...columns),
    bottom: Math.max(...rows),
    right: Math.max(...columns),
  };
}

export const parseArea = (range: string): Area => areaOf(parseCorners(range));

export const areaName = ({ top, left, bottom, right }: Area): string =>
  top === bottom && left === right
    ? cellName(top, left)
    : `${cellName(top, left)}:${cellName(bottom, right)}`;

export function scanFormula(formula: string) {
  const found = { references: [] as Reference[], names: [] as string[], functions: [] as string[] };
  for (const [, sheet, range, name, opens] of formula.matchAll(TOKEN)) {
    if (range) found.references.push({ sheet: sheetName(sheet), corners: parseCorners(range) });
    else if (name && opens !== '[') (opens ? found.functions : found.names).push(name.toUpperCase());
  }
  return found;
}

/** `change` gives a reference's new corners, or null where what it pointed to is gone. */
export function changeReferences(formula: string, change: (reference: Reference) => Corner[] | null): string {
  return formula.replace(TOKEN, (token, sheet: string | undefined, range: string | undefined) => {
    if (!range) return token;
    const corners = change({ sheet: sheetName(sheet), corners: parseCorners(range) });
    return (sheet ?? '') + (corners?.map(writeCorner).join(':') ?? '#REF!');
  });
}

/** Shifts a formula's relative references, as copying it to another cell does. */
export function copyFormula(formula: string, down: number, across: number): string {
  return changeReferences(formula, ({ corners }) => {
    const moved = corners.map((corner) => ({
      ...corner,
      row: corner.row === null || corner.rowIsFixed ? corner.row : corner.row + down,
      column: corner.column === null || corner.columnIsFixed ? corner.column : corner.column + across,
    }));
    return moved.some(({ row, column }) => (row ?? 0) < 0 || (column ?? 0) < 0) ? null : moved;
  });
}
