// The functions that need nothing but their arguments, and the operators other than + - * / ^.
import { roundTo, tidy } from '../tables/numbers';
import { add, difference, power, withAllDigits } from './arithmetic';
import { EXACT, exactly, type Exact } from './exact';
import { AGGREGATES } from './reducers';
import {
  Amount,
  ERRORS,
  finite,
  UnknownValue,
  identityOf,
  quantityIdentity,
  quantityIn,
  toBoolean,
  toNumber,
  writeResult,
  type Evaluate,
  type Known,
  type Result,
} from './results';

export interface Builtin {
  least: number;
  most: number;
  build(args: Evaluate[]): Evaluate;
}

/** A function of numbers. An empty argument makes its result empty, unless another is an error or TBD. */
const numeric = (
  least: number,
  most: number,
  work: (...numbers: number[]) => number | UnknownValue,
  exact?: Exact,
): Builtin => ({
  least,
  most,
  build: (args) => () => {
    const [operands, numbers]: [Result[], number[]] = [[], []];
    for (const arg of args) {
      const operand = arg();
      const number = toNumber(operand);
      if (number instanceof UnknownValue) return number;
      if (number !== null) numbers.push(number);
      operands.push(operand);
    }
    return numbers.length < args.length ? null : withAllDigits(work(...numbers), exact, operands, numbers);
  },
});

/** A function of one number. It makes no lists, because a model may call it millions of times. */
const unary = (work: (value: number) => number): Builtin => ({
  least: 1,
  most: 1,
  build:
    ([arg]) =>
    () => {
      const number = toNumber(arg!());
      return typeof number === 'number' ? finite(work(number)) : number;
    },
});

const known = (least: number, most: number, work: (...values: Known[]) => Result): Builtin => ({
  least,
  most,
  build: (args) => () => {
    const values = args.map((arg) => arg());
    return values.find((value) => value instanceof UnknownValue) ?? work(...(values as Known[]));
  },
});

const lazy = (least: number, most: number, work: (...args: Evaluate[]) => Result): Builtin => ({
  least,
  most,
  build: (args) => () => work(...args),
});

/** Text such as `"1:30"` counts as a number when it is compared with an amount. */
function numberBeside(value: Known, other: Known) {
  const quantity = typeof value === 'string' && other instanceof Amount ? quantityIn(value) : undefined;
  return quantity && quantity.max === undefined ? quantity.value : toNumber(value);
}

const isText = (value: Known) => typeof value === 'string' || value instanceof Amount;

const ordering = (holds: (difference: number) => boolean) =>
  known(2, 2, (left, right) => {
    const [a, b] = [numberBeside(left, right), numberBeside(right, left)];
    if (a === null || b === null) return null;
    if (typeof a === 'number' && typeof b === 'number') {
      if (a === left && b === right) return holds(difference(a, b));
      return holds(
        Number(exactly(([x, y]) => EXACT.subtract(x!, y!), [left, right], [a, b], difference(a, b))),
      );
    }
    const explained = [a, b].find((number) => number instanceof UnknownValue && number.cause);
    if (explained || !isText(left) || !isText(right)) return explained ?? ERRORS.value;
    const [first, second] = [writeResult(left), writeResult(right)];
    return holds(first === second ? 0 : first < second ? -1 : 1);
  });

const equality = (holdsIfEqual: boolean) =>
  known(2, 2, (a, b) => {
    const isSame = identityOf(a) === identityOf(b);
    if (isSame || !(a instanceof Amount || b instanceof Amount)) return isSame === holdsIfEqual;
    const [amount, other] = a instanceof Amount ? [a, b] : [b as Amount, a];
    if (!amount.quantity && typeof other === 'number') return amount.number;
    return (quantityIdentity(a) === quantityIdentity(b)) === holdsIfEqual;
  });

/** Builds `low()` or `high()` of a range such as `3~5`. For a single number, both give that number. */
const rangeEnd = (end: 'value' | 'max') =>
  known(1, 1, (value) => {
    const { [end]: found } = (value instanceof Amount && value.quantity) || {};
    return found ?? add(value, 0);
  });

/** Builds `and` or `or`. One argument that is `decisive` gives the result, even if others are empty or errors. */
const logic = (decisive: boolean) =>
  lazy(1, Infinity, (...args) => {
    let open: Result = !decisive;
    for (const arg of args) {
      const truth = toBoolean(arg());
      if (truth === decisive) return decisive;
      if (truth !== !decisive && !(open instanceof UnknownValue)) open = truth;
    }
    return open;
  });

const toDigits = (round: (value: number) => number, exact: Exact) =>
  numeric(
    1,
    2,
    (value, digits = 0) => Math.sign(value) * roundTo(Math.abs(value), 10 ** -digits, round),
    exact,
  );

const toStep = (round: ((value: number) => number) | undefined, exact: Exact) =>
  numeric(
    1,
    2,
    (value, step = 1) => (step === 0 ? ERRORS.division : roundTo(value, Math.abs(step), round)),
    exact,
  );

const piece = (take: (letters: string[], count: number) => string[]) =>
  known(2, 2, (text, count) =>
    typeof count === 'number' && count >= 0 ? take([...writeResult(text)], count).join('') : ERRORS.value,
  );

const isError = (result: Result) => result instanceof UnknownValue && result.isError;

export const OPERATORS: Record<string, Builtin> = {
  '%': numeric(1, 1, (a) => a / 100, EXACT.percent),
  negate: numeric(1, 1, (a) => 0 - a, EXACT.negate),
  '&': known(2, 2, (a, b) => writeResult(a) + writeResult(b)),
  '=': equality(true),
  '<>': equality(false),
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
    return result instanceof UnknownValue && !result.isError;
  }),
  round: toDigits(Math.round, EXACT.round),
  roundup: toDigits(Math.ceil, EXACT.roundup),
  rounddown: toDigits(Math.floor, EXACT.rounddown),
  mround: toStep(undefined, EXACT.mround),
  floor: toStep(Math.floor, EXACT.floor),
  ceiling: toStep(Math.ceil, EXACT.ceiling),
  significant: numeric(2, 2, (value, digits) =>
    value === 0 ? 0 : roundTo(value, 10 ** (Math.floor(Math.log10(Math.abs(value))) + 1 - digits)),
  ),
  clamp: numeric(3, 3, (value, low, high) => Math.min(high, Math.max(low, value)), EXACT.clamp),
  low: rangeEnd('value'),
  high: rangeEnd('max'),
  abs: numeric(1, 1, Math.abs, EXACT.abs),
  mod: numeric(2, 2, (a, b) => (b === 0 ? ERRORS.division : a - b * Math.floor(tidy(a / b))), EXACT.mod),
  power: lazy(2, 2, (base, exponent) => power(base(), exponent())),
  sqrt: unary(Math.sqrt),
  exp: unary(Math.exp),
  ln: unary(Math.log),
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

/** The functions that depend on the row's position. They are compiled in `positional.ts`. */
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
