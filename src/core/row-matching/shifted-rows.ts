// A short list gives too little evidence to weigh. There, a row with all the values of another is that row, even if an
// insertion has shifted it.
import { parseNumber, tidy } from '../tables/numbers';
import { textOf, type Row } from '../tables/table';
import { rowComparer, type ColumnPair, type SharedColumns } from './compare';
import { Pairing } from './pairing';

/** One equal value may be chance, as when a curve is raised by one step. */
const MIN_VALUES = 2;

/** Whether one sum or one factor turns each row's number into that of the row in its place. */
function isShiftedByArithmetic(
  before: readonly Row[],
  after: readonly Row[],
  [old, now]: ColumnPair,
): boolean {
  const steps = before.map((row, at) => {
    const [from, to] = [parseNumber(textOf(row, old)), parseNumber(textOf(after[at]!, now))];
    const isSame = textOf(row, old) === textOf(after[at]!, now);
    return from === null || to === null ? (isSame ? [0, 1] : [NaN, NaN]) : [tidy(to - from), tidy(to / from)];
  });
  return [0, 1].some((kind) => steps.every((step) => step[kind] === steps[0]![kind]));
}

/** Pairs the equal rows of two lists that have no key. Nothing is paired unless some row has changed its place. */
export function pairShiftedRows(
  before: readonly Row[],
  after: readonly Row[],
  shared: SharedColumns,
): Pairing<Row> {
  const none = new Pairing(before, after);
  const isInPlace = () => shared.columns.every((pair) => isShiftedByArithmetic(before, after, pair));
  if (shared.key.length > 0 || (before.length === after.length && isInPlace())) return none;
  const { contentOf } = rowComparer(shared);
  const alike = Map.groupBy(before, (row) => contentOf(row, 'before'));
  const isTelling = (row: Row) =>
    alike.get(contentOf(row, 'before'))!.length === 1 &&
    shared.columns.filter(([column]) => textOf(row, column) !== '').length >= MIN_VALUES;
  const pairing = new Pairing(before, after).by(contentOf, { accept: isTelling });
  return pairing.origins.some((from, to) => from >= 0 && from !== to) ? pairing : none;
}
