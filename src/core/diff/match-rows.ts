// Which row of one side is which of the other.
import { exactNumber, plainNumber } from '../tables/numbers';
import { isNumeric, textOf, type Column, type Row, type TableShape } from '../tables/table';
import { parseCell } from '../tables/values';
import { hasSpellings, type ColumnPair, type Kinship } from './match';
import { Pairing, type Moment } from './pairing';

const LEAST_LIKENESS = 0.5;

/** The later key where both sides have its columns, and otherwise the earlier. */
export function sharedKey(before: TableShape, after: TableShape, columns: ColumnPair[]): ColumnPair[] {
  const keys = [after, before].map(({ key }, nth) =>
    key.map((id) => columns.find((pair) => pair[1 - nth]!.id === id)),
  );
  return (keys.find((key) => key.length > 0 && !key.includes(undefined)) ?? []) as ColumnPair[];
}

function identifier(columns: ColumnPair[], spell: (text: string, column: Column) => string) {
  const sides = { before: columns.map(([old]) => old), after: columns.map(([, now]) => now) };
  return (row: Row, moment: Moment) => {
    const side = sides[moment];
    // The usual key is one column, which needs no list for each row.
    if (side.length === 1) return spell(textOf(row, side[0]!), side[0]!);
    return side.map((column) => spell(textOf(row, column), column)).join('\0');
  };
}

function plainKey(text: string, column: Column): string {
  const plain = isNumeric(column) ? plainNumber(text, column.decimalComma) : null;
  return plain === null ? text.trim() : String(exactNumber(plain));
}

/** The share of the filled cells that hold the same value in two rows. Each row is parsed once. */
function likenessIn(columns: ColumnPair[]): (old: Row, now: Row) => number {
  const parsed = [new Map<Row, string[]>(), new Map<Row, string[]>()];
  const valueIn = (row: Row, pair: ColumnPair, side: 0 | 1) => {
    const text = textOf(row, pair[side]);
    const cell = text !== '' && pair.every(hasSpellings) && parseCell(text, pair[side]);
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

/** Whether a row is another with its key edited. The id alone does not say so, as ids are given out again. */
export const isRekeyed = (old: Row, now: Row, others: ColumnPair[]): boolean =>
  old.id === now.id && likenessIn(others)(old, now) >= LEAST_LIKENESS;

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
  const isSame = (old: Row, now: Row) => columns.every(([a, b]) => textOf(old, a) === textOf(now, b));
  const shareKey = (old: Row, now: Row) => keyOf(old, 'before') === keyOf(now, 'after');
  const pairing = new Pairing(before, after);
  const byId = (accept: typeof isSame) => kinship === 'related' && pairing.by(({ id }) => id, { accept });

  // Untouched rows go first, so that leaving out the pages that both sides have changes nothing.
  byId(isSame);
  pairing.by(keyOf, { onlyUnique: true }).by(contentOf, { onlyUnique: true }).spread(isSame).by(contentOf);

  const inAll = likenessIn(columns);
  const likeness = (old: Row, now: Row) => (key.length === 0 || shareKey(old, now) ? inAll(old, now) : 0);
  byId((old, now) => likeness(old, now) >= LEAST_LIKENESS);
  // With a key, what is left is nearly always new or gone, and looking for likenesses would be wasted.
  const keysLeft = new Set(pairing.left('before').map((at) => keyOf(before[at]!, 'before')));
  if (kinship !== 'exact' && pairing.left('after').some((at) => keysLeft.has(keyOf(after[at]!, 'after')))) {
    pairing.byLikeness(likeness, LEAST_LIKENESS);
    byId(shareKey);
    pairing.spread((old, now) => likeness(old, now) > 0);
  }
  pairing.by(keyBy(plainKey));
  const others = columns.filter(([old]) => !key.some(([part]) => part === old));
  byId((old, now) => isRekeyed(old, now, others));
  return pairing;
}
