import type { Value } from './book';
import type { ExcelValue } from './cells';
import { floor } from './functions-math';
import { numbersIn, ofNumbers, sumOf, withoutErrors } from './functions-totals';
import { Matrix } from './matrix';
import { divide } from './operators';
import type { Reader } from './reader';
import { countFirst } from './search';
import { type Functions, named, pure, reading } from './signature';
import { fail, isNumber, NA, NUM, Unsupported } from './values';

type Numbers = readonly number[];

/** A range's list of numbers is shared by the formulas that read it, so it is sorted once for them all. */
const sortedLists = new WeakMap<Numbers, Float64Array>();
const sorted = (numbers: Numbers) =>
  sortedLists.get(numbers) ?? sortedLists.set(numbers, Float64Array.from(numbers).sort()).get(numbers)!;

const meanOf = (numbers: Numbers) => divide(sumOf(numbers), numbers.length);

function deviations(numbers: Numbers): number[] {
  const mean = meanOf(numbers);
  return numbers.map((number) => number - mean);
}

const dot = (a: Numbers, b: Numbers) => sumOf(a.map((number, index) => number * b[index]!));
const squares = (numbers: Numbers) => sumOf(deviations(numbers).map((number) => number * number));
const variance = (lost: number) => (numbers: Numbers) => divide(squares(numbers), numbers.length - lost);
const deviation = (lost: number) => (numbers: Numbers) => Math.sqrt(variance(lost)(numbers));
const some = (numbers: Numbers) => (numbers.length ? numbers : fail(NUM));
const positive = (numbers: Numbers) => (some(numbers).every((number) => number > 0) ? numbers : fail(NUM));

/** The value at a place in the order, from 0, which may lie between two. */
function between(list: Float64Array, place: number): number {
  if (!(place >= 0 && place <= list.length - 1)) throw NUM;
  const low = floor(place);
  return list[low]! + (place - low) * ((list[low + 1] ?? list[low]!) - list[low]!);
}

const inclusive = (list: Float64Array, share: number) =>
  share < 0 || share > 1 ? NUM : between(list, share * (list.length - 1));
const exclusive = (list: Float64Array, share: number) => between(list, share * (list.length + 1) - 1);

const ofOrder = (result: (list: Float64Array, number: number) => Value) =>
  reading('xn', (reader, source: Value, number: number) =>
    result(sorted(numbersIn(reader, [source])), number),
  );

const countUpTo = (list: Float64Array, limit: number) =>
  countFirst(list.length, (place) => list[place]! <= limit);

const ranking = (shareOfTies: number) =>
  reading('nx?b', (reader, number: number, source: Value, isAscending: boolean = false) => {
    const list = sorted(numbersIn(reader, [source]));
    const [below, upTo] = [
      countFirst(list.length, (place) => list[place]! < number),
      countUpTo(list, number),
    ];
    return below === upTo
      ? NA
      : (isAscending ? below : list.length - upTo) + 1 + (upTo - below - 1) * shareOfTies;
  });

function mode(numbers: Numbers): Value {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  const [best, count] = [...counts].reduce((most, each) => (each[1] > most[1] ? each : most), [0, 0]);
  return count > 1 ? best : NA;
}

/** The numbers at the places where both arrays have one. */
function pairs(first: Matrix, second: Matrix): [number[], number[]] {
  if (first.height * first.width !== second.height * second.width) throw NA;
  const [a, b] = [first, second].map((matrix) => withoutErrors(matrix).list()) as [
    ExcelValue[],
    ExcelValue[],
  ];
  const isPair = (_: unknown, index: number) => isNumber(a[index]) && isNumber(b[index]);
  return [a.filter(isPair) as number[], b.filter(isPair) as number[]];
}

const ofPairs = (result: (ys: Numbers, xs: Numbers) => number) =>
  pure('yy', (a: Matrix, b: Matrix) => result(...pairs(a, b)));
const products = (ys: Numbers, xs: Numbers) => dot(deviations(ys), deviations(xs));
const slope = (ys: Numbers, xs: Numbers) => divide(products(ys, xs), squares(xs));
const intercept = (ys: Numbers, xs: Numbers) => meanOf(ys) - slope(ys, xs) * meanOf(xs);
const correlation = (ys: Numbers, xs: Numbers) =>
  divide(products(ys, xs), Math.sqrt(squares(xs) * squares(ys)));

function frequency(reader: Reader, data: Value, edges: Value): Matrix {
  const list = sorted(numbersIn(reader, [data]));
  const bins = numbersIn(reader, [edges]);
  if (!bins.length) throw new Unsupported();
  const counts = new Array<number>(bins.length + 1);
  let before = 0;
  for (const index of [...bins.keys()].sort((a, b) => bins[a]! - bins[b]!)) {
    counts[index] = countUpTo(list, bins[index]!) - before;
    before += counts[index];
  }
  counts[bins.length] = list.length - before;
  return new Matrix(counts.length, 1, counts);
}

export const STATISTICS_FUNCTIONS: Functions = {
  MEDIAN: ofNumbers((numbers) => inclusive(sorted(numbers), 0.5)),
  ...named('MODE MODE.SNGL', ofNumbers(mode)),
  ...named('VAR VAR.S', ofNumbers(variance(1))),
  ...named('VARP VAR.P', ofNumbers(variance(0))),
  ...named('STDEV STDEV.S', ofNumbers(deviation(1))),
  ...named('STDEVP STDEV.P', ofNumbers(deviation(0))),
  DEVSQ: ofNumbers((numbers) => squares(some(numbers))),
  AVEDEV: ofNumbers((numbers) => meanOf(deviations(some(numbers)).map(Math.abs))),
  GEOMEAN: ofNumbers((numbers) => Math.exp(meanOf(positive(numbers).map(Math.log)))),
  HARMEAN: ofNumbers((numbers) => 1 / meanOf(positive(numbers).map((number) => 1 / number))),
  SMALL: ofOrder((list, place) => (place < 1 || place > list.length ? NUM : list[Math.floor(place) - 1]!)),
  LARGE: ofOrder((list, place) =>
    place < 1 || place > list.length ? NUM : list[list.length - Math.ceil(place)]!,
  ),
  ...named('PERCENTILE PERCENTILE.INC', ofOrder(inclusive)),
  'PERCENTILE.EXC': ofOrder(exclusive),
  ...named(
    'QUARTILE QUARTILE.INC',
    ofOrder((list, quarter) => inclusive(list, Math.floor(quarter) / 4)),
  ),
  'QUARTILE.EXC': ofOrder((list, quarter) => exclusive(list, Math.floor(quarter) / 4)),
  TRIMMEAN: ofOrder((list, share) => {
    const cut = floor((list.length * share) / 2);
    return share < 0 || share >= 1 ? NUM : meanOf(some([...list.subarray(cut, list.length - cut)]));
  }),
  ...named('RANK RANK.EQ', ranking(0)),
  'RANK.AVG': ranking(0.5),
  FREQUENCY: reading('yy', frequency),
  SLOPE: ofPairs(slope),
  INTERCEPT: ofPairs(intercept),
  ...named('CORREL PEARSON', ofPairs(correlation)),
  RSQ: ofPairs((ys, xs) => correlation(ys, xs) ** 2),
  ...named(
    'COVAR COVARIANCE.P',
    ofPairs((ys, xs) => divide(products(ys, xs), xs.length)),
  ),
  'COVARIANCE.S': ofPairs((ys, xs) => divide(products(ys, xs), xs.length - 1)),
  SUMXMY2: ofPairs((ys, xs) => sumOf(ys.map((y, index) => (y - xs[index]!) ** 2))),
  ...named(
    'FORECAST FORECAST.LINEAR',
    pure(
      'nyy',
      (x: number, ys: Matrix, xs: Matrix) => intercept(...pairs(ys, xs)) + slope(...pairs(ys, xs)) * x,
    ),
  ),
};
