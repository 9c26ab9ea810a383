// Ways to compare the cells, keys and rows of two states of a table.
import { exactNumber, plainNumber } from '../tables/numbers';
import { isNumeric, textOf, type Column, type Row, type TableShape } from '../tables/table';
import { parseCell } from '../tables/values';
import type { ListSide } from './pairing';

/** Tables are `related` if they come from one project's history. Only then does an equal id hint at the same row. */
export type Relation = 'related' | 'unrelated';

export type ColumnPair = [before: Column, after: Column];

/** Two rows count as alike if at least this share of their cells is the same. */
export const MIN_SIMILARITY = 0.5;

/** The share of the shorter list's items that the other list has too. */
export function overlap(a: readonly string[], b: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const text of a) counts.set(text, (counts.get(text) ?? 0) + 1);
  const shared = b.filter((text) => counts.get(text) && counts.set(text, counts.get(text)! - 1));
  return shared.length / (Math.min(a.length, b.length) || 1);
}

/** Whether one value can be written in several ways in this column, as `1` and `1.0` can in a column of numbers. */
export const hasSeveralSpellings = (column: Column) => !['text', 'enum'].includes(column.type);

/** Whether two texts are one value, such as `1.0` and `1`. In a column of text, any difference counts. */
export function sameValue(a: string, b: string, [first, second]: ColumnPair): boolean {
  if (a === b) return true;
  if (!hasSeveralSpellings(first) || !hasSeveralSpellings(second)) return false;
  const [old, now] = [parseCell(a, first), parseCell(b, second)];
  return old.state !== 'invalid' && JSON.stringify(old) === JSON.stringify(now);
}

/** The later table's key if both tables have its columns, or else the earlier table's key, or else none. */
export function sharedKey(before: TableShape, after: TableShape, columns: ColumnPair[]): ColumnPair[] {
  const keys = [after, before].map(({ key }, nth) =>
    key.map((id) => columns.find((pair) => pair[1 - nth]!.id === id)),
  );
  return (keys.find((key) => key.length > 0 && !key.includes(undefined)) ?? []) as ColumnPair[];
}

function identifier(columns: ColumnPair[], spell: (text: string, column: Column) => string) {
  const sides = { before: columns.map(([old]) => old), after: columns.map(([, now]) => now) };
  return (row: Row, listSide: ListSide) => {
    const side = sides[listSide];
    // Most keys are one column, and this avoids making a list for each row.
    if (side.length === 1) return spell(textOf(row, side[0]!), side[0]!);
    return side.map((column) => spell(textOf(row, column), column)).join('\0');
  };
}

function plainKey(text: string, column: Column): string {
  const plain = isNumeric(column) ? plainNumber(text, column.decimalComma) : null;
  return plain === null ? text.trim() : String(exactNumber(plain));
}

/** Returns a function that gives the share of two rows' filled cells that are equal. It parses each row once. */
export function similarityIn(columns: ColumnPair[]): (old: Row, now: Row) => number {
  const parsed = [new Map<Row, string[]>(), new Map<Row, string[]>()];
  const valueIn = (row: Row, pair: ColumnPair, side: 0 | 1) => {
    const text = textOf(row, pair[side]);
    const cell = text !== '' && pair.every(hasSeveralSpellings) && parseCell(text, pair[side]);
    return cell && cell.state === 'value' ? JSON.stringify(cell.value) : text;
  };
  const valuesOf = (row: Row, side: 0 | 1) => {
    if (!parsed[side]!.has(row))
      parsed[side]!.set(
        row,
        columns.map((pair) => valueIn(row, pair, side)),
      );
    return parsed[side]!.get(row)!;
  };
  return (old, now) => {
    const [first, second] = [valuesOf(old, 0), valuesOf(now, 1)];
    let [filled, same] = [0, 0];
    for (let at = 0; at < first.length; at++) {
      if (first[at] === '' && second[at] === '') continue;
      filled++;
      if (first[at] === second[at]) same++;
    }
    return same / (filled || 1);
  };
}

/** Whether `now` is `old` with an edited key. The other cells must be alike too, because ids are reused. */
export const isRekeyed = (old: Row, now: Row, others: ColumnPair[]): boolean =>
  old.id === now.id && similarityIn(others)(old, now) >= MIN_SIMILARITY;

/** The columns that two tables have in common, and those of them that are the key. */
export interface SharedColumns {
  columns: ColumnPair[];
  key: ColumnPair[];
}

/** Functions that read a row's key and content on either side. A blank key is read as undefined. */
export function rowComparer({ columns, key }: SharedColumns) {
  const keyBy = (spell: typeof plainKey) => {
    const identify = identifier(key, spell);
    const blank = '\0'.repeat(Math.max(0, key.length - 1));
    return (row: Row, listSide: ListSide) => {
      const identity = identify(row, listSide);
      return identity === blank ? undefined : identity;
    };
  };
  const others = columns.filter(([old]) => !key.some(([part]) => part === old));
  return {
    /** The columns that are not the key. */
    others,
    keyOf: keyBy((text) => text.trim()),
    /** Like `keyOf`, but `07` and `7` are equal in a column of numbers. */
    plainKeyOf: keyBy(plainKey),
    contentOf: identifier(columns, (text) => text),
    othersOf: identifier(others, (text) => text),
    isSame: (old: Row, now: Row) => columns.every(([a, b]) => textOf(old, a) === textOf(now, b)),
  };
}
