// Which table, column, row or setting of one side is which of the other. Diffs and merges both go by this.
import type { TableHead } from '../project/snapshot';
import { exactNumber, plainNumber } from '../tables/numbers';
import { isNumeric, textOf, type Column, type Row, type Table, type TableShape } from '../tables/table';
import { parseCell } from '../tables/values';
import { Pairing, type Moment } from './pairing';

/** Within one project's history, an id that is on both sides is a hint. Between two files it means nothing. */
export type Kinship = 'related' | 'unrelated';

export type ColumnPair = [before: Column, after: Column];

const SAMPLED_ROWS = 2000;

const byName = ({ name }: { name: string }) => name.normalize();
const byId = ({ id }: { id: number }) => id;

/** The share of the smaller list that the other has too. */
function overlap(a: readonly string[], b: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const text of a) counts.set(text, (counts.get(text) ?? 0) + 1);
  const shared = b.filter((text) => counts.get(text) && counts.set(text, counts.get(text)! - 1));
  return shared.length / (Math.min(a.length, b.length) || 1);
}

export const sharedColumns = (a: TableShape, b: TableShape): number =>
  overlap(a.columns.map(byName), b.columns.map(byName));

/** Ids are given out again, so one that is on both sides means a rename only if the two are alike. */
export const matchTables = (before: readonly TableHead[], after: readonly TableHead[]) =>
  new Pairing(before, after).by(byName).by(byId, { accept: (old, now) => sharedColumns(old, now) >= 0.5 });

export function matchSettings<T extends { id: number; name: string }>(
  before: readonly T[],
  after: readonly T[],
) {
  const parts = ({ id, name, ...item }: T) => Object.entries(item).map((entry) => JSON.stringify(entry));
  return new Pairing(before, after)
    .by(byName)
    .by(byId, { accept: (old, now) => overlap(parts(old), parts(now)) > 0.6 });
}

/** A column under a new name is known by its id, or else by holding much the same values. */
export function matchColumns(before: Table, after: Table, kinship: Kinship): Pairing<Column> {
  const valuesIn = ({ rows }: Table, column: Column) =>
    rows.slice(0, SAMPLED_ROWS).flatMap((row) => textOf(row, column) || []);
  const likeness = (old: Column, now: Column) => overlap(valuesIn(before, old), valuesIn(after, now));
  const isDistinctive = (column: Column) => new Set(valuesIn(before, column)).size > 2;
  return new Pairing(before.columns, after.columns)
    .by(byName)
    .by((column) => (kinship === 'related' ? column.id : undefined))
    .spread((old, now) => likeness(old, now) > 0.5)
    .byLikeness((old, now) => (isDistinctive(old) ? likeness(old, now) : 0), 0.9);
}

const hasSpellings = (column: Column) => !['text', 'enum'].includes(column.type);

/** Whether two texts are one value, such as `1.0` and `1`. In a column of text, any difference counts. */
export function sameValue(a: string, b: string, [first, second]: ColumnPair): boolean {
  if (a === b) return true;
  if (!hasSpellings(first) || !hasSpellings(second)) return false;
  const [old, now] = [parseCell(a, first), parseCell(b, second)];
  return old.state !== 'invalid' && JSON.stringify(old) === JSON.stringify(now);
}

/** The later key where both sides have its columns, and otherwise the earlier. */
export function sharedKey(before: TableShape, after: TableShape, columns: ColumnPair[]): ColumnPair[] {
  const keys = [after, before].map(({ key }, nth) =>
    key.map((id) => columns.find((pair) => pair[1 - nth]!.id === id)),
  );
  return (keys.find((key) => key.length > 0 && !key.includes(undefined)) ?? []) as ColumnPair[];
}

function identifier(columns: ColumnPair[], spell: (text: string, column: Column) => string) {
  const sides = { before: columns.map(([old]) => old), after: columns.map(([, now]) => now) };
  return (row: Row, moment: Moment) =>
    sides[moment].map((column) => spell(textOf(row, column), column)).join('\0');
}

function plainKey(text: string, column: Column): string {
  const plain = isNumeric(column) ? plainNumber(text, column.decimalComma) : null;
  return plain === null ? text.trim() : String(exactNumber(plain));
}

/** By key. Rows that have none, or share one, go by what they hold; with `exact`, only if that is the same. */
export function matchRows(
  before: readonly Row[],
  after: readonly Row[],
  { columns, key }: { columns: ColumnPair[]; key: ColumnPair[] },
  kinship: Kinship | 'exact',
): Pairing<Row> {
  const keyBy = (spell: typeof plainKey) => {
    const identify = identifier(key, spell);
    const blank = '\0'.repeat(Math.max(0, key.length - 1));
    return (row: Row, moment: Moment) => {
      const identity = identify(row, moment);
      return identity === blank ? undefined : identity;
    };
  };
  const [keyOf, contentOf] = [keyBy((text) => text.trim()), identifier(columns, (text) => text)];
  const pairing = new Pairing(before, after)
    .by(keyOf, { onlyUnique: true })
    .by(contentOf, { onlyUnique: true })
    .spread((old, now) => contentOf(old, 'before') === contentOf(now, 'after'))
    .by(contentOf);

  const likeness = (old: Row, now: Row) => {
    if (keyOf(old, 'before') !== keyOf(now, 'after')) return 0;
    const filled = columns.filter(([a, b]) => textOf(old, a) !== '' || textOf(now, b) !== '');
    const same = filled.filter((pair) => sameValue(textOf(old, pair[0]), textOf(now, pair[1]), pair));
    return same.length / (filled.length || 1);
  };
  const isAkin = (old: Row, now: Row) => likeness(old, now) > 0;
  if (kinship === 'related') pairing.by(byId, { accept: isAkin });
  // With a key, what is left is nearly always new or gone, and looking for likenesses would be wasted.
  const keysLeft = new Set(pairing.left('before').map((at) => keyOf(before[at]!, 'before')));
  if (kinship !== 'exact' && pairing.left('after').some((at) => keysLeft.has(keyOf(after[at]!, 'after'))))
    pairing.byLikeness(likeness, 0.5).spread(isAkin);
  return pairing.by(keyBy(plainKey));
}
