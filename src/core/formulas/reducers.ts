// The functions that make one value of many, such as `sum` and `max`.
import { medianOf } from '../tables/numbers';
import { EXACT_AGGREGATES, exactly } from './exact';
import { ERRORS, UnknownValue, toNumber, type Result } from './results';

const total = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0);

type ExactAggregate = keyof typeof EXACT_AGGREGATES;

const overNumbers =
  (name: ExactAggregate, reduce: (numbers: number[]) => number | null) => (results: Result[]) => {
    const all = results.map(toNumber);
    const numbers = all.filter((number) => number !== null);
    const rough = numbers.find((number) => number instanceof UnknownValue) ?? reduce(numbers as number[]);
    if (typeof rough !== 'number' || !Number.isFinite(rough))
      return typeof rough === 'number' ? ERRORS.number : rough;
    const operands = numbers.length === all.length ? results : results.filter((_, at) => all[at] !== null);
    return exactly(EXACT_AGGREGATES[name], operands, numbers as number[], rough);
  };

const overSome = (name: ExactAggregate, reduce: (numbers: number[]) => number) =>
  overNumbers(name, (numbers) => (numbers.length > 0 ? reduce(numbers) : null));

/** Each aggregate takes a table's column, a list, or several values. Empty cells are left out, as in Excel. */
export const AGGREGATES = {
  sum: overNumbers('sum', total),
  average: overSome('average', (numbers) => total(numbers) / numbers.length),
  median: overSome('median', medianOf),
  min: overSome('min', (numbers) => numbers.reduce((a, b) => Math.min(a, b))),
  max: overSome('max', (numbers) => numbers.reduce((a, b) => Math.max(a, b))),
  product: overSome('product', (numbers) => numbers.reduce((a, b) => a * b)),
  count: (results) => results.filter((result) => result !== null).length,
  first: (results) => (results.length > 0 ? results[0]! : ERRORS.noRow),
  last: (results) => (results.length > 0 ? results.at(-1)! : ERRORS.noRow),
} satisfies Record<string, (results: Result[]) => Result>;
