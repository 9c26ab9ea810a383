// Operators, and the functions that need nothing but their arguments.
import { medianOf, roundTo, tidy } from '../tables/numbers';
import type { Value } from '../tables/values';
import { ERRORS, finite, Gap, identityOf, toBoolean, toNumber, writeResult, type Result } from './results';

export type Evaluate = () => Result;

export interface Builtin {
  least: number;
  most: number;
  build(args: Evaluate[]): Evaluate;
}

/** An empty argument makes the result empty, unless another is a gap. */
const numeric = (least: number, most: number, work: (...numbers: number[]) => number | Gap): Builtin => ({
  least,
  most,
  build: (args) => () => {
    const numbers: number[] = [];
    for (const arg of args) {
      const number = toNumber(arg());
      if (number instanceof Gap) return number;
      if (number !== null) numbers.push(number);
    }
    if (numbers.length < args.length) return null;
    const result = work(...numbers);
    return result instanceof Gap ? result : finite(result);
  },
});

/** The same for two arguments, with no list between: a model may ask millions of times. */
const arithmetic = (work: (a: number, b: number) => number | Gap): Builtin => ({
  least: 2,
  most: 2,
  build:
    ([left, right]) =>
    () => {
      const a = toNumber(left!());
      const b = toNumber(right!());
      if (typeof a !== 'number' || typeof b !== 'number')
        return a instanceof Gap ? a : b instanceof Gap ? b : null;
      const result = work(a, b);
      return typeof result === 'number' ? finite(result) : result;
    },
});

/** Zero for numbers that agree in 15 digits. Rounding to those is slow, and only needed where they are close. */
export const difference = (a: number, b: number) =>
  Math.abs(a - b) <= Math.abs(a) * 1e-13 && tidy(a) === tidy(b) ? 0 : a - b;

const known = (least: number, most: number, work: (...values: Value[]) => Result): Builtin => ({
  least,
  most,
  build: (args) => () => {
    const values = args.map((arg) => arg());
    return values.find((value) => value instanceof Gap) ?? work(...(values as Value[]));
  },
});

const lazy = (least: number, most: number, work: (...args: Evaluate[]) => Result): Builtin => ({
  least,
  most,
  build: (args) => () => work(...args),
});

const ordering = (holds: (difference: number) => boolean) =>
  known(2, 2, (left, right) => {
    const [a, b] = [toNumber(left), toNumber(right)];
    if (a === null || b === null) return null;
    if (typeof a === 'number' && typeof b === 'number') return holds(difference(a, b));
    if (typeof left !== 'string' || typeof right !== 'string') return ERRORS.value;
    return holds(left === right ? 0 : left < right ? -1 : 1);
  });

/** One `decisive` argument settles it, whatever is unknown about the others. */
const logic = (decisive: boolean) =>
  lazy(1, Infinity, (...args) => {
    let open: Result = !decisive;
    for (const arg of args) {
      const truth = toBoolean(arg());
      if (truth === decisive) return decisive;
      if (truth !== !decisive && !(open instanceof Gap)) open = truth;
    }
    return open;
  });

const toDigits = (round: (value: number) => number) =>
  numeric(1, 2, (value, digits = 0) => Math.sign(value) * roundTo(Math.abs(value), 10 ** -digits, round));

const toStep = (round?: (value: number) => number) =>
  numeric(1, 2, (value, step = 1) => (step === 0 ? ERRORS.division : roundTo(value, Math.abs(step), round)));

const piece = (take: (letters: string[], count: number) => string[]) =>
  known(2, 2, (text, count) =>
    typeof count === 'number' && count >= 0 ? take([...writeResult(text)], count).join('') : ERRORS.value,
  );

const isError = (result: Result) => result instanceof Gap && result.isError;

export const OPERATORS: Record<string, Builtin> = {
  '+': arithmetic((a, b) => a + b),
  '-': arithmetic(difference),
  '*': arithmetic((a, b) => a * b),
  '/': arithmetic((a, b) => (b === 0 ? ERRORS.division : a / b)),
  '^': arithmetic((a, b) => a ** b),
  '%': numeric(1, 1, (a) => a / 100),
  negate: numeric(1, 1, (a) => 0 - a),
  '&': known(2, 2, (a, b) => writeResult(a) + writeResult(b)),
  '=': known(2, 2, (a, b) => identityOf(a) === identityOf(b)),
  '<>': known(2, 2, (a, b) => identityOf(a) !== identityOf(b)),
  '<': ordering((difference) => difference < 0),
  '<=': ordering((difference) => difference <= 0),
  '>': ordering((difference) => difference > 0),
  '>=': ordering((difference) => difference >= 0),
  and: logic(false),
  or: logic(true),
  not: lazy(1, 1, (arg) => {
    const truth = toBoolean(arg());
    return typeof truth === 'boolean' ? !truth : truth;
  }),
};

export const FUNCTIONS = {
  if: lazy(2, Infinity, (...args) => {
    for (let at = 0; at + 1 < args.length; at += 2) {
      const truth = toBoolean(args[at]!());
      if (truth !== false) return truth === true ? args[at + 1]!() : truth;
    }
    return args.length % 2 === 1 ? args.at(-1)!() : null;
  }),
  and: OPERATORS.and!,
  or: OPERATORS.or!,
  iferror: lazy(2, 2, (value, instead) => {
    const result = value();
    return isError(result) ? instead() : result;
  }),
  ifblank: lazy(2, 2, (value, instead) => value() ?? instead()),
  isblank: lazy(1, 1, (value) => value() === null),
  istbd: lazy(1, 1, (value) => {
    const result = value();
    return result instanceof Gap && !result.isError;
  }),
  round: toDigits(Math.round),
  roundup: toDigits(Math.ceil),
  rounddown: toDigits(Math.floor),
  mround: toStep(),
  floor: toStep(Math.floor),
  ceiling: toStep(Math.ceil),
  significant: numeric(2, 2, (value, digits) =>
    value === 0 ? 0 : roundTo(value, 10 ** (Math.floor(Math.log10(Math.abs(value))) + 1 - digits)),
  ),
  clamp: numeric(3, 3, (value, low, high) => Math.min(high, Math.max(low, value))),
  abs: numeric(1, 1, Math.abs),
  mod: numeric(2, 2, (a, b) => (b === 0 ? ERRORS.division : a - b * Math.floor(tidy(a / b)))),
  power: OPERATORS['^']!,
  sqrt: numeric(1, 1, Math.sqrt),
  exp: numeric(1, 1, Math.exp),
  ln: numeric(1, 1, Math.log),
  log: numeric(1, 2, (value, base = 10) => Math.log(value) / Math.log(base)),
  len: known(1, 1, (value) => (Array.isArray(value) ? value : [...writeResult(value)]).length),
  left: piece((letters, count) => letters.slice(0, count)),
  right: piece((letters, count) => letters.slice(Math.max(0, letters.length - count))),
  contains: known(2, 2, (whole, part) =>
    Array.isArray(whole)
      ? whole.some((item) => identityOf(item) === identityOf(part))
      : writeResult(whole).includes(writeResult(part)),
  ),
} satisfies Record<string, Builtin>;

const total = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0);

const overNumbers = (reduce: (numbers: number[]) => number | null) => (results: Result[]) => {
  const numbers = results.map(toNumber).filter((number) => number !== null);
  const result = numbers.find((number) => number instanceof Gap) ?? reduce(numbers as number[]);
  return typeof result === 'number' ? finite(result) : result;
};

const overSome = (reduce: (numbers: number[]) => number) =>
  overNumbers((numbers) => (numbers.length > 0 ? reduce(numbers) : null));

/** Each takes a table's column, a list, or several values. Empty cells are left out, as in Excel. */
export const AGGREGATES = {
  sum: overNumbers(total),
  average: overSome((numbers) => total(numbers) / numbers.length),
  median: overSome(medianOf),
  min: overSome((numbers) => numbers.reduce((a, b) => Math.min(a, b))),
  max: overSome((numbers) => numbers.reduce((a, b) => Math.max(a, b))),
  product: overSome((numbers) => numbers.reduce((a, b) => a * b)),
  count: (results) => results.filter((result) => result !== null).length,
  first: (results) => (results.length > 0 ? results[0]! : ERRORS.noRow),
  last: (results) => (results.length > 0 ? results.at(-1)! : ERRORS.noRow),
} satisfies Record<string, (results: Result[]) => Result>;

/** These know where their row stands. */
const POSITIONAL = ['prev', 'running', 'row'] as const;

export const OTHER_NAMES: Record<string, string> = {
  mean: 'average',
  ceil: 'ceiling',
  int: 'floor',
  ifs: 'if',
};

export type FunctionName = keyof typeof FUNCTIONS | keyof typeof AGGREGATES | (typeof POSITIONAL)[number];

export const FUNCTION_NAMES = [
  ...Object.keys(AGGREGATES),
  ...POSITIONAL,
  ...Object.keys(FUNCTIONS),
] as FunctionName[];
