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
 * Calls `compose` with a function that quotes cells, and returns its text. If semicolons or tabs inside cells would
 * make a reader detect the wrong delimiter, it composes the text again with those cells quoted.
 */
export function writeCells(
  style: { extension: string; delimiter: string; apostrophes?: boolean },
  compose: (write: CellWriter) => string,
): string {
  const { extension, delimiter, apostrophes } = style;
  let mayMislead = false;
  const write: CellWriter = (cell, isQuoted) => {
    // A file that contains a null character would be refused as binary when it is read back.
    if (cell.includes('\0')) refuse('nullCharacter', { text: cell.replaceAll('\0', '␀').slice(0, 60) });
    mayMislead ||= holdsDelimiter(cell);
    return quoteCell(apostrophes ? withApostrophe(cell) : cell, delimiter, isQuoted);
  };
  const text = compose(write);
  if (!mayMislead || detectDelimiter(text.replace(/^\ufeff/, ''), extension).delimiter === delimiter)
    return text;
  return compose((cell, isQuoted) => write(cell, isQuoted || holdsDelimiter(cell)));
}

/** A new file always uses a decimal point, even if the table's source used a comma. */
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
