import { unlessRefused } from '../../../core/base/problems';
import { describePath, nestingOf, SEPARATOR } from '../../../core/diff/nesting';
import type { Conflict } from '../../../core/merge/conflicts';
import { parseCellAddress } from '../../../core/tables/address';
import { ancestorColumns, isPlaceColumn } from '../../../core/tables/family';
import type { TableShape } from '../../../core/tables/table';

/** For a conflict in a child table: its name as a diff gives it, and the columns that this name makes needless. */
export function nestedPlaceOf({ subject, name }: Conflict, tables: readonly TableShape[]) {
  if (subject !== 'cell' && subject !== 'row') return undefined;
  // A row's name is an address without the column.
  const address = unlessRefused(() => parseCellAddress(subject === 'cell' ? name : `${name}.any`));
  const table = tables.find((other) => other.name === address?.table);
  const nesting = table && nestingOf(tables, table);
  if (!address || !nesting || !('key' in address.row)) return undefined;
  const [{ key }, depth] = [address.row, ancestorColumns(table).length];
  const row = describePath(nesting, [...key.slice(0, depth), key.slice(depth).join(',')]);
  return {
    name: subject === 'cell' ? row + SEPARATOR + address.column : row,
    placeColumns: table.columns.filter(isPlaceColumn).map((column) => column.name),
  };
}
