// Finds what each side of a merged table has under another name than the result.
import { textOf, type Column, type Row } from '../tables/table';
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

function newPositions(own: Row[], { rows }: MergedTable, side: Side): Int32Array | undefined {
  if (own.every((row, at) => rows[at]?.from[side] === row)) return undefined;
  const merged = new Map(rows.map(({ from }, at) => [from[side], at + 1]));
  return Int32Array.from(own, (row) => merged.get(row) ?? 0);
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
    positions: isRead ? undefined : newPositions(table.rows, merged, side),
  }));
