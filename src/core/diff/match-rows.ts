// Which row of one side is which of the other, as a diff shows it.
import { exactNumber, plainNumber } from '../tables/numbers';
import { isNumeric, textOf, type Column, type Row, type TableShape } from '../tables/table';
import { parseCell } from '../tables/values';
import { alignRows, pairUntouched } from './align-rows';
import { hasSpellings, type ColumnPair, type Kinship } from './match';
import { Pairing, type Moment } from './pairing';
import { columnTrait, traitOf, type Trait } from './row-evidence';

export const LEAST_LIKENESS = 0.5;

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

export function plainKey(text: string, column: Column): string {
  const plain = isNumeric(column) ? plainNumber(text, column.decimalComma) : null;
  return plain === null ? text.trim() : String(exactNumber(plain));
}

/** The share of the filled cells that hold the same value in two rows. Each row is parsed once. */
export function likenessIn(columns: ColumnPair[]): (old: Row, now: Row) => number {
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

/** The columns that two tables have in common, and those of them that are the key. */
export interface Shared {
  columns: ColumnPair[];
  key: ColumnPair[];
}

/** The ways to tell two tables' rows apart. A key that is blank is undefined. */
export function rowComparer({ columns, key }: Shared) {
  const keyBy = (spell: typeof plainKey) => {
    const identify = identifier(key, spell);
    const blank = '\0'.repeat(Math.max(0, key.length - 1));
    return (row: Row, moment: Moment) => {
      const identity = identify(row, moment);
      return identity === blank ? undefined : identity;
    };
  };
  const others = columns.filter(([old]) => !key.some(([part]) => part === old));
  return {
    /** The columns that are not the key. */
    others,
    keyOf: keyBy((text) => text.trim()),
    /** The same, but `07` is `7` in a column of numbers. */
    plainKeyOf: keyBy(plainKey),
    contentOf: identifier(columns, (text) => text),
    othersOf: identifier(others, (text) => text),
    isSame: (old: Row, now: Row) => columns.every(([a, b]) => textOf(old, a) === textOf(now, b)),
  };
}

export const labelTrait = (
  { before, after }: Pairing<Row>,
  labelOf: (row: Row, moment: Moment) => unknown,
): Trait =>
  traitOf(
    before.map((row) => labelOf(row, 'before')),
    after.map((row) => labelOf(row, 'after')),
    'label',
  );

/** Pairs what is left by what it holds and where it stands, but no two rows with different keys. */
function pairAlike(pairing: Pairing<Row>, shared: Shared, kinship: Kinship): void {
  const { before, after } = pairing;
  const { keyOf, contentOf } = rowComparer(shared);
  const shareKey = (old: Row, now: Row) => keyOf(old, 'before') === keyOf(now, 'after');
  const traits = shared.columns.map((pair) => columnTrait(before, after, pair));
  if (kinship === 'related') traits.push(labelTrait(pairing, ({ id }) => id));
  pairUntouched(pairing, traits);
  if (pairing.isDone) return;
  const inAll = likenessIn(shared.columns);
  const { links, evidence } = alignRows(pairing, traits);
  for (const { from, to, chance } of links) {
    const isFree = !pairing.isTaken(from) && pairing.origins[to]! < 0;
    if (
      isFree &&
      chance > 0.3 &&
      shareKey(before[from]!, after[to]!) &&
      evidence.resemblance(from, to).share > 0
    )
      pairing.pair(from, to);
  }
  const likeness = (old: Row, now: Row) => (shareKey(old, now) ? inAll(old, now) : 0);
  pairing.by(contentOf).byLikeness(likeness, LEAST_LIKENESS);
  if (kinship === 'related') pairing.by(({ id }) => id, { accept: shareKey });
  pairing.spread((old, now) => likeness(old, now) > 0);
}

/** By key. Rows that have none, or share one, go by what they hold; with `exact`, only if that is the same. */
export function matchRows(
  before: readonly Row[],
  after: readonly Row[],
  shared: Shared,
  kinship: Kinship | 'exact',
): Pairing<Row> {
  const { keyOf, plainKeyOf, contentOf, isSame, others } = rowComparer(shared);
  const pairing = new Pairing(before, after);
  const byId = (accept: typeof isSame) => kinship === 'related' && pairing.by(({ id }) => id, { accept });

  // Untouched rows go first, so that leaving out the pages that both sides have changes nothing.
  byId(isSame);
  pairing.by(keyOf, { onlyUnique: true });
  const [earlier, later] = [pairing.left('before'), pairing.left('after')];
  // With a key, what is left is nearly always new or gone, and looking for likenesses would be wasted.
  const keysLeft = new Set(earlier.map((at) => keyOf(before[at]!, 'before')));
  if (kinship === 'exact') pairing.by(contentOf);
  else if (later.some((at) => keysLeft.has(keyOf(after[at]!, 'after')))) {
    if (kinship === 'unrelated') pairAlike(pairing, shared, kinship);
    else {
      // For the same reason, the rows that are left are weighed by themselves.
      const rest = new Pairing(
        earlier.map((at) => before[at]!),
        later.map((at) => after[at]!),
      );
      pairAlike(rest, shared, kinship);
      rest.origins.forEach((from, to) => from >= 0 && pairing.pair(earlier[from]!, later[to]!));
    }
  }
  pairing.by(plainKeyOf);
  byId((old, now) => isRekeyed(old, now, others));
  return pairing;
}
