import { plainNumber } from '../../../core/tables/numbers';
import {
  needsApostrophe,
  quoteCell,
  spreadsheetFile,
  withApostrophe,
} from '../../../core/tables/spreadsheet-text';
import { isNumeric, textOf, type Column, type Table } from '../../../core/tables/table';
import type { WriteOptions } from '../format';
import { headRows } from '../grid/head-rows';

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

export function createDelimited(table: Table, delimiter: string, options: WriteOptions = {}): Buffer {
  const write = (text: string) =>
    quoteCell(options.apostrophes === false ? text : withApostrophe(text), delimiter);
  const records = headRows(table, options).concat(rowsOf(table));
  return Buffer.from(spreadsheetFile(records.map((cells) => cells.map(write).join(delimiter))));
}
