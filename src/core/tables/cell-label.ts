// Names a cell as a designer knows it, as in `Weapons › #10 Rifle › Damage`. An address is for typing and for storing.
import { formatAddress, nameRow } from './address';
import { labelColumn } from './label-column';
import { VALUE_COLUMN, type LocatedCell } from './locate';
import { textOf, type Column, type Table } from './table';

const SHEET_CELL = /^[A-Z]{1,3}\d+$/;
const labelColumns = new WeakMap<Table, Column | undefined>();

export const columnNameOf = ({ column, path }: LocatedCell): string => [column.name, ...path].join('.');

export const addressOf = (cell: LocatedCell): string =>
  formatAddress(cell.table.name, nameRow(cell.table, cell.row, cell.index), columnNameOf(cell));

/** A row's key, and its name where the key is only a number, a position or a sheet's cell such as `W10`. */
function keyAndName({ table, row, index }: LocatedCell): [key: string, name: string] {
  const key = nameRow(table, row, index).replaceAll('"', '');
  if (/\p{L}/u.test(key) && !SHEET_CELL.test(key)) return [key, ''];
  if (!labelColumns.has(table)) labelColumns.set(table, labelColumn(table, table.rows));
  const column = labelColumns.get(table);
  return [key, column ? textOf(row, column) : ''];
}

export const rowLabelOf = (cell: LocatedCell): string => keyAndName(cell).join(' ').trim();

export const joinLabel = (...parts: string[]): string => parts.filter(Boolean).join(' › ');

const columnLabelOf = (cell: LocatedCell) => (columnNameOf(cell) === VALUE_COLUMN ? '' : columnNameOf(cell));

/** The table and the row go without saying if they are those of the cell that it is shown `beside`. */
export function labelOf(cell: LocatedCell, beside?: LocatedCell): string {
  const isOwnTable = cell.table.id === beside?.table.id;
  if (isOwnTable && cell.row.id === beside.row.id) return columnNameOf(cell);
  return joinLabel(isOwnTable ? '' : cell.table.name, rowLabelOf(cell), columnLabelOf(cell));
}

/** A label to be stored as a name. It leaves out the row's position, which the next inserted row would make false. */
export function lastingLabelOf(cell: LocatedCell): string {
  const [key, name] = keyAndName(cell);
  const isPlace = /^#\d+$/.test(key) || (SHEET_CELL.test(key) && name !== '' && columnLabelOf(cell) === '');
  return joinLabel(cell.table.name, isPlace ? name.trim() : rowLabelOf(cell), columnLabelOf(cell));
}
