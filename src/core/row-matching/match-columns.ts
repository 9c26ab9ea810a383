// Decides which column of an earlier table is which column of a later one.
import { medianOf, parseNumber } from '../tables/numbers';
import { textOf, type Column, type Row, type Table } from '../tables/table';
import { overlap, sameValue, sharedKey, type ColumnPair, type Relation } from './compare';
import { Pairing } from './pairing';
import { matchRows } from './match-rows';

const SAMPLED_ROWS = 2000;
/** A column counts as scaled if this share of its rows fits one factor. The rest may have been edited since. */
const MIN_SCALED_SHARE = 0.6;

/** A sample of the row pairs that the `known` columns make certain. It is empty if there are too few. */
function rowsKnownBy(before: Table, after: Table, known: ColumnPair[]): [Row, Row][] {
  if (known.length === 0) return [];
  const shared = { columns: known, key: sharedKey(before, after, known) };
  const { pairing, doubts } = matchRows(before.rows, after.rows, shared, {
    relation: 'unrelated',
    mode: 'keysMayChange',
  });
  pairing.origins.forEach((from, to) => doubts.has(from) && pairing.unpair(to));
  const { pairs } = pairing;
  const isEnough = pairs.length > Math.min(before.rows.length / 2, after.rows.length / 2, 10);
  return isEnough ? pairs.slice(0, SAMPLED_ROWS) : [];
}

/** How far two columns agree row by row, beyond what two columns of mostly one value would by chance. */
function agreement(rows: [Row, Row][], [old, now]: ColumnPair): number {
  const texts = rows.map(([first, second]) => [textOf(first, old), textOf(second, now)] as const);
  const byText = Map.groupBy(texts, ([text]) => text);
  const same = texts.filter(([a, b]) => sameValue(a, b, [old, now])).length;
  const byChance = texts.reduce((sum, [, text]) => sum + (byText.get(text)?.length ?? 0), 0) / texts.length;
  if (same === texts.length) return texts.some(([text]) => text !== '') ? 1 : 0;
  return (same - byChance) / (texts.length - byChance);
}

/** Whether one factor and one amount lead from most of a column's numbers to the other's, give or take rounding. */
function isScaled(rows: [Row, Row][], [old, now]: ColumnPair): boolean {
  const points = rows
    .flatMap(([first, second]) => {
      const [x, y] = [
        parseNumber(textOf(first, old), old.decimalComma),
        parseNumber(textOf(second, now), now.decimalComma),
      ];
      return x === null || y === null ? [] : { x, y };
    })
    .sort((a, b) => a.x - b.x);
  const slopes = points.flatMap((low, at) => {
    const high = points[at + (points.length >> 1)];
    return high && high.x > low.x ? (high.y - low.y) / (high.x - low.x) : [];
  });
  const factor = slopes.length > 0 ? medianOf(slopes) : 0;
  if (factor <= 0) return false;
  const amount = medianOf(points.map(({ x, y }) => y - factor * x));
  const slack = (points.at(-1)!.x - points[0]!.x) * factor * 0.01;
  const fitting = points.filter(({ x, y }) => Math.abs(factor * x + amount - y) <= slack);
  // Any two points fit a line, so at least three different values are needed.
  return fitting.length >= rows.length * MIN_SCALED_SHARE && new Set(fitting.map(({ x }) => x)).size > 2;
}

/**
 * Pairs columns by name. A renamed column is recognised by its id, or else by holding much the same values in the
 * same rows. If it has stayed in its place, its values may also all have been multiplied or raised.
 */
export function matchColumns(before: Table, after: Table, relation: Relation): Pairing<Column> {
  const pairing = new Pairing(before.columns, after.columns)
    .by(({ name }) => name.normalize())
    .by((column) => (relation === 'related' ? column.id : undefined));
  if (pairing.isDone) return pairing;
  const valuesIn = ({ rows }: Table, column: Column) =>
    rows.slice(0, SAMPLED_ROWS).flatMap((row) => textOf(row, column) || []);
  const rows = rowsKnownBy(before, after, pairing.pairs);
  const shared = (old: Column, now: Column) => overlap(valuesIn(before, old), valuesIn(after, now));
  const similarity = (old: Column, now: Column) =>
    rows.length > 0 ? agreement(rows, [old, now]) : shared(old, now);
  const isDistinctive = (column: Column) => new Set(valuesIn(before, column)).size > 2;
  return pairing
    .byNeighbours((old, now) => similarity(old, now) > 0.5)
    .bySimilarity((old, now) => (isDistinctive(old) ? similarity(old, now) : 0), 0.9)
    .byNeighbours((old, now) => isScaled(rows, [old, now]));
}
