import { plainNumber } from '../../../core/tables/numbers';
import { needsApostrophe, spreadsheetFile } from '../../../core/tables/spreadsheet-text';
import { isNumeric, textOf, type Column, type Table } from '../../../core/tables/table';
import type { WriteOptions } from '../../common/format';
import { headRows } from '../layout/head-rows';
import { marksOfNewFile } from '../layout/plan-marks';
import { cellsToQuote } from './marks';
import { writeCells } from './write-cells';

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
  const delimiter = extension === 'csv' ? ',' : '\t';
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
