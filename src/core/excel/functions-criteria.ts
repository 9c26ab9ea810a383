// COUNTIF, SUMIFS and their kin.
import { LAST_COLUMN, LAST_ROW } from './addresses';
import type { Ref, Value } from './book';
import type { ExcelValue } from './cells';
import { type Criterion, criterionOf, looseKey } from './criteria';
import { isSameSize, type Matrix } from './matrix';
import { divide } from './operators';
import type { Reader } from './reader';
import { countFirst, placesOf } from './search';
import { type Functions, reading } from './signature';
import { Summary } from './summary';
import { fail, isNumber, known, VALUE } from './values';

interface Test extends Criterion {
  matrix: Matrix;
}

/** Reads pairs of a range and a criterion. The key is the same for the same question about the same values. */
function testsOf(reader: Reader, pairs: Value[]): { tests: Test[]; key: string } {
  const tests = [];
  let key = '';
  for (let index = 0; index < pairs.length; index += 2) {
    const matrix = reader.search(pairs[index] as Ref);
    if (matrix.stale) throw matrix.stale;
    tests.push({ matrix, ...criterionOf(pairs[index + 1] as ExcelValue, reader.book.from1904) });
    key += `${matrix.id} ${JSON.stringify(pairs[index + 1])},`;
  }
  return { tests, key };
}

/** Calls `visit` for each place that passes all the tests, with the number of places that it stands for. */
function visitMatches(
  reader: Reader,
  tests: Test[],
  target: Matrix | undefined,
  visit: (row: number, column: number, times: number) => void,
): void {
  const { from1904 } = reader.book;
  const all = tests.map(({ matrix }) => matrix).concat(target ?? []);
  const { height, width } = all[0]!;
  if (!all.every((matrix) => isSameSize(matrix, all[0]!))) throw VALUE;

  let fewest: { places: number[]; columns: number; by: unknown } | undefined;
  for (const by of tests) {
    if (by.key === undefined) continue;
    const places = placesOf(by.matrix, by.key, 'loose', (value) => looseKey(value, from1904));
    if (!fewest || places.length < fewest.places.length) fewest = { places, columns: by.matrix.columns, by };
  }
  const others = tests.filter((test) => test !== fewest?.by);
  const passes = (row: number, column: number) =>
    others.every(({ matrix, test }) => test(matrix.at(row, column)));
  if (fewest) {
    for (const place of fewest.places) {
      const [row, column] = [Math.floor(place / fewest.columns), place % fewest.columns];
      if (passes(row, column)) visit(row, column, 1);
    }
    return;
  }
  const rows = Math.max(...all.map((matrix) => matrix.rows));
  const columns = Math.max(...all.map((matrix) => matrix.columns));
  reader.spend(rows * columns);
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++)
      if (passes(row, column))
        visit(
          row,
          column,
          (row === rows - 1 ? height - row : 1) * (column === columns - 1 ? width - column : 1),
        );
}

/** Counting the numbers beyond a limit is how many sheets rank their rows, so a range that is asked again is sorted. */
function countBeyond({ matrix, test, side }: Test): number | undefined {
  if (!side || matrix.memo('limits', () => ({ count: 0 })).count++ < 8) return undefined;
  const sorted = matrix.memo('sorted', () => Float64Array.from(matrix.values.filter(isNumber)).sort());
  const low = countFirst(sorted.length, (place) => test(sorted[place]!) === (side === 'low'));
  return side === 'low' ? low : sorted.length - low;
}

function count(reader: Reader, ...pairs: Value[]): number {
  reader.used?.push(...(pairs.filter((_, index) => index % 2 === 0) as Ref[]));
  const { tests, key } = testsOf(reader, pairs);
  const countAll = () => {
    let total = 0;
    visitMatches(reader, tests, undefined, (_row, _column, times) => (total += times));
    return total;
  };
  return (
    (tests.length === 1 ? countBeyond(tests[0]!) : undefined) ??
    tests[0]!.matrix.memo(`count ${key}`, countAll)
  );
}

function summarise(reader: Reader, ref: Ref, pairs: Value[]): Summary {
  const matrix = reader.search(ref);
  const { tests, key } = testsOf(reader, pairs);
  const addUp = () => {
    const summary = new Summary();
    visitMatches(reader, tests, matrix, (row, column, times) => {
      summary.add(known(matrix.at(row, column)), times);
      reader.used?.push(ref.part(row, column));
    });
    return summary;
  };
  const summary = reader.used ? addUp() : matrix.memo(`summary ${key}`, addUp);
  return summary.error ? fail(summary.error) : summary;
}

const withMany = (result: (summary: Summary) => number) =>
  reading('rre*re', (reader, ref: Ref, ...pairs: Value[]) => result(summarise(reader, ref, pairs)));

/** The range to add up takes the size of the range that is tested. */
const withOne = (result: (summary: Summary) => number) =>
  reading('re?R', (reader, tested: Ref, criterion: ExcelValue, ref: Ref = tested) => {
    const height = Math.min(tested.height, LAST_ROW + 1 - ref.top);
    const width = Math.min(tested.width, LAST_COLUMN + 1 - ref.left);
    return result(
      summarise(reader, ref.part(0, 0, height, width), [tested.part(0, 0, height, width), criterion]),
    );
  });

export const CRITERIA_FUNCTIONS: Functions = {
  COUNTIF: reading('re', count),
  COUNTIFS: reading('re*re', count),
  COUNTBLANK: reading('r', (reader, ref: Ref) => count(reader, ref, '')),
  SUMIF: withOne(({ sum }) => sum),
  SUMIFS: withMany(({ sum }) => sum),
  AVERAGEIF: withOne(({ sum, count }) => divide(sum, count)),
  AVERAGEIFS: withMany(({ sum, count }) => divide(sum, count)),
  MINIFS: withMany(({ min, count }) => (count ? min : 0)),
  MAXIFS: withMany(({ max, count }) => (count ? max : 0)),
};
