// Reads the number that a knob sets in a cell: plain, written as 1:30 or 1.2K, or inside a nested cell.
import { UserError } from '../base/problems';
import { formatAddress } from '../tables/address';
import { readNested } from '../tables/nested';
import { readQuantity, unclearQuantity } from '../tables/quantities';
import { quantityOf } from '../tables/quantity-columns';
import { textOf, type Column, type Row, type Table } from '../tables/table';
import type { KnobPart } from './knobs';

/** Returns undefined if there is no number. Refuses a path that does not exist, and an ambiguous `5m`. */
export function cellPart(
  table: Table,
  row: Row,
  rowName: string,
  column: Column,
  path: string[] = [],
): KnobPart | undefined {
  const text = readNested(textOf(row, column), path);
  const { decimalComma, bareM } = column;
  const read = path.length === 0 ? quantityOf(table, column, text) : readQuantity(text, { bareM });
  const address = formatAddress(table.name, rowName, [column.name, ...path].join('.'));
  const cell = { table: table.id, row: row.id, column: column.id };
  if (read === 'unclear')
    throw new UserError([unclearQuantity(table.name, column.name, text, { place: address, cell })]);
  if (!read) return undefined;
  return { address, path, text, value: read.value, max: read.max, notation: { decimalComma, bareM }, cell };
}

/** Whether a value with no declared type is written as a whole number: `1:30`, `3~5`, or a nested `200`. */
export function looksWhole({ text, value, max, path = [] }: KnobPart): boolean {
  if (path.length > 0 && /^-?\d+$/.test(text)) return true;
  return (max !== undefined || text.includes(':')) && Number.isInteger(value) && Number.isInteger(max ?? 0);
}

export const decimalsOf = (value: number): number => /\.(\d+)$/.exec(String(value))?.[1]!.length ?? 0;
