// Finds what each side of a merged table has under another name than the result.
import type { ColumnPair } from '../diff/match';
import { isRekeyed } from '../diff/match-rows';
import type { Destinations } from '../edits/follow-rows';
import { keyColumns, textOf, type Column, type Row, type Table } from '../tables/table';
import { mapSides, type Side, type Triple } from './conflicts';
import type { LineUp } from './line-up';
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

/** A row that was only guessed at renames nothing. */
function keyRenames({ sides, guessed }: LineUp, { columns, rows }: MergedTable, side: Side, isRead: boolean) {
  return columns.flatMap(({ column, from: { [side]: own, base: earlier } }): KeyRename[] => {
    if (!own || !sides[side].key.includes(own.id) || column.formula !== undefined) return [];
    let keys: Set<string> | undefined;
    const isInUse = (key: string) => (keys ??= new Set(rows.map(({ row }) => textOf(row, column)))).has(key);
    return rows.flatMap(({ row, from: { [side]: ownRow, base } }) => {
      if (!ownRow || !base || guessed.has(base)) return [];
      const [held, to, old] = [textOf(ownRow, own), textOf(row, column), earlier && textOf(base, earlier)];
      // Nothing makes a file's references follow when a key is edited there.
      const isLeftBehind = isRead && side === 'theirs' && held === to && old && old !== to && !isInUse(old);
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

/** `isRead` where theirs is a file. It brings no settings, and mine then follow their rows as after any edit. */
export const findRenames = (lines: LineUp, merged: MergedTable, isRead: boolean): Triple<TableRenames> =>
  mapSides(lines.sides, (table, side) => ({
    id: table.id,
    from: table.name,
    to: merged.name,
    columns: merged.columns.flatMap(({ column, from: { [side]: own } }) =>
      own && own.name !== column.name ? { id: own.id, from: own.name, to: column.name } : [],
    ),
    keys: keyRenames(lines, merged, side, isRead),
    destinations: isRead ? undefined : destinationsOf(table.rows, merged, side),
  }));

/** Between two states of a table that have the same ids: the keys that were renamed, and that no row has now. */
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
