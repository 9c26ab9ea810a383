import { refuse } from '../../../core/base/problems';
import { plainNumber } from '../../../core/tables/numbers';
import {
  needsApostrophe,
  quoteCell,
  spreadsheetFile,
  withApostrophe,
} from '../../../core/tables/spreadsheet-text';
import { isNumeric, textOf, type Column, type Table } from '../../../core/tables/table';
import type { WriteOptions } from '../../common/format';
import { headRows } from '../layout/plan-head';
import { marksOfNewFile } from '../layout/plan-marks';
import { defaultDelimiter, detectDelimiter, holdsDelimiter } from './detect-delimiter';
import { cellsToQuote } from './marks';

export type CellWriter = (cell: string, isQuoted: boolean) => string;

/**
 * The text that `compose` makes of cells in this style. Where a cell's semicolons or tabs would pass for the file's
 * delimiter, it is composed again with such cells in quotes.
 */
export function writeCells(
  style: { extension: string; delimiter: string; apostrophes?: boolean },
  compose: (write: CellWriter) => string,
): string {
  const { extension, delimiter, apostrophes } = style;
  let mayMislead = false;
  const write: CellWriter = (cell, isQuoted) => {
    // A file with this character in it is not read as text.
    if (cell.includes('\0')) refuse('nullCharacter', { text: cell.replaceAll('\0', '␀').slice(0, 60) });
    mayMislead ||= holdsDelimiter(cell);
    return quoteCell(apostrophes ? withApostrophe(cell) : cell, delimiter, isQuoted);
  };
  const text = compose(write);
  if (!mayMislead || detectDelimiter(text.replace(/^\ufeff/, ''), extension).delimiter === delimiter)
    return text;
  return compose((cell, isQuoted) => write(cell, isQuoted || holdsDelimiter(cell)));
}

/** A new file has one decimal mark, the point, whatever its source had. */
function withPoint(text: string, column: Column): string {
  if (!column.decimalComma || !isNumeric(column) || plainNumber(text, true) === null) return text;
  return text.replaceAll('.', '').replace(',', '.');
}

const rowsOf = (table: Table) =>
  table.rows.map((row) => table.columns.map((column) => withPoint(textOf(row, column), column)));

export function countApostrophes(table: Table, options: WriteOptions = {}): number {
  const records = options.apostrophes === false ? [] : headRows(table, options).concat(rowsOf(table));
  return records.reduce((sum, cells) => sum + cells.filter(needsApostrophe).length, 0);
}

export function createDelimited(table: Table, extension: string, options: WriteOptions = {}): Buffer {
  const delimiter = defaultDelimiter(extension);
  const [head, rows] = [headRows(table, options), rowsOf(table)];
  const records = head.concat(rows);
  const marks = marksOfNewFile(head, rows);
  const text = writeCells({ extension, delimiter, apostrophes: options.apostrophes ?? true }, (write) =>
    spreadsheetFile(
      records.map((cells, record) => {
        const marked = cellsToQuote(cells, delimiter, marks.get(record));
        return cells.map((cell, at) => write(cell, marked.includes(at))).join(delimiter);
      }),
    ),
  );
  return Buffer.from(text);
}
