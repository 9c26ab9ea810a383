// Finds the cell that an address names. `Units[orc].loot.0.weight` is the same value whether `loot` is one nested cell
// or a child table, so an address that was written for one reading of a file works on the other.
import { unlessRefused } from '../base/problems';
import { findRow, type CellAddress } from './address';
import { childrenOf, ownKey, parentIndexes, type TableSet } from './family';
import { findColumnPath } from './nested';
import { keyOf, textOf, type Column, type Row, type Table } from './table';

export interface LocatedCell {
  table: Table;
  row: Row;
  index: number;
  column: Column;
  /** The way to the value inside a nested cell. It is empty for a whole cell. */
  path: string[];
}

/** The name of the column of a child table whose rows are plain values. */
export const VALUE_COLUMN = 'value';

const groupings = new WeakMap<Table, { parent: Table; indexes: Map<number, number[]> }>();

/** The positions of one row's children. The grouping is kept, because a list of addresses asks for it again and again. */
function childIndexes(parent: Table, child: Table, index: number): number[] {
  if (groupings.get(child)?.parent !== parent) {
    const parents = parentIndexes(parent, child);
    groupings.set(child, { parent, indexes: Map.groupBy(parents.keys(), (at) => parents[at]!) });
  }
  return groupings.get(child)!.indexes.get(index) ?? [];
}

function inChildren(set: TableSet, table: Table, index: number, name: string): LocatedCell | undefined {
  for (const { id, parent } of childrenOf(set, table)) {
    const { field, kind } = parent!;
    if (!name.startsWith(`${field}.`)) continue;
    const child = set.table(id);
    const [step = '', ...rest] = name.slice(field.length + 1).split('.');
    const siblings = childIndexes(table, child, index);
    const [key] = ownKey(child);
    // In lists that stand side by side, the first step picks the column, and the second the row.
    const [rowStep, inner] =
      kind === 'sideBySide' ? [rest.join('.'), `${field.split('.').at(-1)}.${step}`] : [step, rest.join('.')];
    const at =
      kind === 'map'
        ? siblings.find((other) => key && textOf(child.rows[other]!, key).trim() === rowStep)
        : siblings[/^\d+$/.test(rowStep) ? Number(rowStep) : -1];
    if (at === undefined) continue;
    return (
      locateInRow(set, child, at, inner) ??
      locateInRow(set, child, at, inner ? `${VALUE_COLUMN}.${inner}` : VALUE_COLUMN)
    );
  }
  return undefined;
}

/** The cell that a name such as `loot.0.weight` leads to from one row, if that row has it. */
export function locateInRow(
  set: TableSet,
  table: Table,
  index: number,
  name: string,
): LocatedCell | undefined {
  const found = unlessRefused(() => findColumnPath(table, name));
  return found ? { table, row: table.rows[index]!, index, ...found } : inChildren(set, table, index, name);
}

/** In a table of names and values, `[stats].value.hp` is the row `stats.hp` if objects were read as rows. */
function inSettings(set: TableSet, table: Table, { row, column }: CellAddress): LocatedCell | undefined {
  if (!('key' in row) || !column.startsWith(`${VALUE_COLUMN}.`)) return undefined;
  const name = row.key.join() + column.slice(VALUE_COLUMN.length);
  const index = table.rows.findIndex((other) => keyOf(table, other).join() === name);
  return index < 0 ? undefined : locateInRow(set, table, index, VALUE_COLUMN);
}

/** `indexOf` may be a `rowIndexer`, for many look-ups. */
export function locateCell(
  set: TableSet,
  table: Table,
  address: CellAddress,
  indexOf = findRow,
): LocatedCell {
  const setting = inSettings(set, table, address);
  if (setting) return setting;
  const index = indexOf(table, address.row);
  // The last call only throws, with the nearest column's name.
  return locateInRow(set, table, index, address.column) ?? (findColumnPath(table, address.column) as never);
}
