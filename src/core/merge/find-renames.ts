// Finds the names and keys of each side that are different in the merged table.
import { isRekeyed, type ColumnPair } from '../row-matching/compare';
import type { Destinations } from '../edits/follow-rows';
import { isPlaceColumn } from '../tables/family';
import { keyColumns, textOf, type Column, type Row, type Table } from '../tables/table';
import { mapSides, type Side, type Triple } from './conflicts';
import type { AlignedTable } from './aligned-table';
import type { KeyRename, TableRenames } from './renames';

export interface MergedColumn {
  column: Column;
  from: Triple<Column>;
}

interface MergedTable {
  name: string;
  columns: MergedColumn[];
  rows: { row: Row; from: Triple<Row> }[];
}

/** The keys that change for one side. A row that was only paired by a guess never counts as renamed. */
function keyRenames(
  { sides, guessed }: AlignedTable,
  { columns, rows }: MergedTable,
  side: Side,
  isFromFile: boolean,
) {
  return columns.flatMap(({ column, from: { [side]: own, base: earlier } }): KeyRename[] => {
    if (!own || !sides[side].key.includes(own.id) || column.formula !== undefined || isPlaceColumn(column))
      return [];
    let keys: Set<string> | undefined;
    const isInUse = (key: string) => (keys ??= new Set(rows.map(({ row }) => textOf(row, column)))).has(key);
    return rows.flatMap(({ row, from: { [side]: ownRow, base } }) => {
      if (!ownRow || !base || guessed.has(base)) return [];
      const [held, to, old] = [textOf(ownRow, own), textOf(row, column), earlier && textOf(base, earlier)];
      // When a key is edited in a file, the references there are not updated, so they still hold the old key.
      const isLeftBehind =
        isFromFile && side === 'theirs' && held === to && old && old !== to && !isInUse(old);
      const from = isLeftBehind ? old : held;
      return from === to ? [] : { row: ownRow.id, column: own.id, held, from, to, isPassedOn: isInUse(from) };
    });
  });
}

function destinationsOf(own: Row[], { rows }: MergedTable, side: Side): Destinations | undefined {
  if (own.every((row, at) => rows[at]?.from[side] === row)) return undefined;
  const merged = new Map(rows.map(({ from }, at) => [from[side], at]));
  return own.map((row) => merged.get(row));
}

/** With `isFromFile`, theirs has no settings, and my settings follow their rows later, as after any edit. */
export const findRenames = (
  lines: AlignedTable,
  merged: MergedTable,
  isFromFile: boolean,
): Triple<TableRenames> =>
  mapSides(lines.sides, (table, side) => ({
    id: table.id,
    from: table.name,
    to: merged.name,
    columns: merged.columns.flatMap(({ column, from: { [side]: own } }) =>
      own && own.name !== column.name ? { id: own.id, from: own.name, to: column.name } : [],
    ),
    keys: keyRenames(lines, merged, side, isFromFile),
    destinations: isFromFile ? undefined : destinationsOf(table.rows, merged, side),
  }));

/** The keys that were renamed between two states of a table with the same ids, if no row has the old key now. */
export function keysRenamedSince(earlier: Table, now: Table): KeyRename[] {
  const [key, ...more] = keyColumns(now);
  if (!key || more.length > 0) return [];
  const inUse = new Set(now.rows.map((row) => textOf(row, key)));
  const rows = new Map(now.rows.map((row) => [row.id, row]));
  const others = earlier.columns.flatMap((column): ColumnPair[] =>
    column.id === key.id ? [] : [[column, column]],
  );
  return earlier.rows.flatMap((old) => {
    const [from, row] = [textOf(old, key), rows.get(old.id)];
    if (!row || from === '' || inUse.has(from) || !isRekeyed(old, row, others)) return [];
    const to = textOf(row, key);
    return { row: row.id, column: key.id, held: to, from, to, isPassedOn: false };
  });
}
