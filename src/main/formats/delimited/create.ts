import { plainNumber } from '../../../core/tables/numbers';
import { spreadsheetText } from '../../../core/tables/spreadsheet-text';
import { isNumeric, textOf, type Column, type Table } from '../../../core/tables/table';
import { headRows } from '../grid/head-rows';

/** A new file has one decimal mark, the point, whatever its source had. */
function withPoint(text: string, column: Column): string {
  if (!column.decimalComma || !isNumeric(column) || plainNumber(text, true) === null) return text;
  return text.replaceAll('.', '').replace(',', '.');
}

export function createDelimited(table: Table, delimiter: string): Buffer {
  const rows = table.rows.map((row) => table.columns.map((column) => withPoint(textOf(row, column), column)));
  return Buffer.from(spreadsheetText(headRows(table).concat(rows), delimiter));
}
