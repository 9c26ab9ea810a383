// The functions that make one number of many. In a range or an array they skip text, TRUE and FALSE.
import type { Value } from './book';
import type { ExcelValue } from './cells';
import { isSameSize, mapArrays, Matrix } from './matrix';
import { divide } from './operators';
import type { Reader } from './reader';
import { refsIn } from './references';
import { type ExcelFunction, type Functions, pure, reading } from './signature';
import { Summary } from './summary';
import { addToZero, fail, isError, isNumber, NUM, numberIn, toNumber, VALUE } from './values';

/** The arrays that an argument holds, or nothing if it is a single value that was given directly. */
export function arraysIn(reader: Reader, value: Value): Matrix[] | undefined {
  if (value instanceof Matrix) return [value];
  const refs = refsIn(value);
  return refs.length ? refs.map((ref) => reader.matrix(ref)) : undefined;
}

export function withoutErrors(matrix: Matrix): Matrix {
  const error = matrix.memo('error', () => matrix.values.find(isError));
  return error ? fail(error) : matrix;
}

export function numbersIn(reader: Reader, args: Value[]): readonly number[] {
  const lists = args.flatMap(
    (arg) =>
      arraysIn(reader, arg)?.map((matrix) =>
        withoutErrors(matrix).memo('numbers', () => matrix.list(isNumber)),
      ) ?? [[toNumber(arg as ExcelValue, reader.book.from1904)]],
  );
  return lists.length === 1 ? lists[0]! : lists.flat();
}

export const ofNumbers = (result: (numbers: readonly number[]) => Value): ExcelFunction =>
  reading('x*x', (reader, ...args: Value[]) => result(numbersIn(reader, args)));

function summarise(reader: Reader, args: Value[], direct: (value: ExcelValue) => ExcelValue): Summary {
  const summary = new Summary();
  for (const arg of args) {
    const refs = refsIn(arg);
    if (arg instanceof Matrix) summary.addAll(arg);
    else if (!refs.length) summary.add(direct(arg as ExcelValue));
    for (const ref of refs)
      if (ref.isCell) summary.add(reader.single(ref));
      else summary.join(reader.summary(ref));
  }
  return summary;
}

const ofSummary = (result: (summary: Summary) => number) =>
  reading('x*x', (reader, ...args: Value[]) => {
    const { from1904 } = reader.book;
    const summary = summarise(reader, args, (value) => {
      try {
        return toNumber(value, from1904);
      } catch (thrown) {
        return isError(thrown) ? thrown : fail(thrown as never);
      }
    });
    return summary.error ?? result(summary);
  });

/** The functions whose names end in A count text as 0, and TRUE as 1. */
const ofAll = (result: (summary: Summary) => number) =>
  reading('x*x', (reader, ...args: Value[]) => {
    const counted = ([value]: ExcelValue[]) =>
      typeof value === 'string' ? 0 : typeof value === 'boolean' ? +value : value!;
    const arrays = args.flatMap(
      (arg): Value[] => arraysIn(reader, arg)?.map((matrix) => mapArrays([matrix], counted)) ?? [arg],
    );
    return ofSummary(result).run(...([reader, ...arrays] as never[]));
  });

const total = ({ sum, last }: Summary) => (addToZero(last, sum - last) === 0 ? 0 : sum);
const mean = ({ sum, count }: Summary) => divide(sum, count);
const least = ({ min, count }: Summary) => (count ? min : 0);
const most = ({ max, count }: Summary) => (count ? max : 0);

const countFilled = (matrix: Matrix) =>
  matrix.memo('filled', () =>
    matrix.values.reduce<number>(
      (count, value, index) => count + (value === null ? 0 : matrix.weight(index)),
      0,
    ),
  );

export const sumOf = (numbers: readonly number[]): number => numbers.reduce((sum, number) => sum + number, 0);

function sumProduct(...arrays: Matrix[]): Value {
  if (!arrays.every((array) => isSameSize(array, arrays[0]!))) return VALUE;
  const multiply = (values: ExcelValue[]) =>
    values.reduce<number>((product, value) => product * (isNumber(value) ? value : 0), 1);
  return new Summary().addAll(mapArrays(arrays.map(withoutErrors), multiply)).sum;
}

const divisor = (a: number, b: number): number => (b ? divisor(b, a % b) : a);

/** Unlike the others, these read text in a range as a number, and skip only a blank that stands alone. */
const ofWholeNumbers = (join: (a: number, b: number) => number) =>
  reading('x*x', (reader, ...args: Value[]) => {
    const lists = args.flatMap((arg) =>
      (arraysIn(reader, arg) ?? [Matrix.of(arg as ExcelValue)]).map(({ values }) => values),
    );
    const values = lists.filter((list) => list.length > 1 || list[0] !== null).flat();
    const numbers = values.map((value) =>
      typeof value === 'boolean' ? fail(VALUE) : Math.floor(toNumber(value)),
    );
    const checked = (number: number) => (number < 0 || number > 2 ** 53 ? fail(NUM) : number);
    return numbers.length ? numbers.map(checked).reduce((a, b) => checked(join(a, b))) : VALUE;
  });

export const TOTAL_FUNCTIONS: Functions = {
  SUM: ofSummary(total),
  AVERAGE: ofSummary(mean),
  MIN: ofSummary(least),
  MAX: ofSummary(most),
  AVERAGEA: ofAll(mean),
  MINA: ofAll(least),
  MAXA: ofAll(most),
  COUNT: reading('x*x', (reader, ...args: Value[]) => {
    const direct = (value: ExcelValue) =>
      typeof value === 'string' ? (numberIn(value, reader.book.from1904) ?? null) : isError(value) ? null : 0;
    return summarise(reader, args, direct).count;
  }),
  COUNTA: reading('x*x', (reader, ...args: Value[]) =>
    sumOf(args.flatMap((arg) => arraysIn(reader, arg)?.map(countFilled) ?? 1)),
  ),
  PRODUCT: ofNumbers((numbers) =>
    numbers.reduce((product, number) => product * number, numbers.length ? 1 : 0),
  ),
  SUMSQ: ofNumbers((numbers) => sumOf(numbers.map((number) => number * number))),
  SUMPRODUCT: pure('y*y', sumProduct),
  GCD: ofWholeNumbers(divisor),
  LCM: ofWholeNumbers((a, b) => a && b && (a / divisor(a, b)) * b),
};
