// Arithmetic on numbers with more digits than a double holds. A formula passes them on as strings of digits.
import { exactNumber, tidy } from '../tables/numbers';

/** A numerator, and a denominator above zero. */
type Ratio = [bigint, bigint];
/** An operation on exact fractions. It returns undefined where there is no exact answer, as for a root. */
export type Exact = (...operands: Ratio[]) => Ratio | undefined;

/** A long result is rounded to this many decimals, because one such as a third would never end. */
const DECIMALS = 6;
/** Results from this size up are written with an exponent, so their last digits need not be exact. */
const MAX_IN_FULL = 1e30;
const ONE: Ratio = [1n, 1n];

export const isLong = (value: unknown): value is string =>
  typeof value === 'string' && /^-?[1-9]\d{15,}(?:\.\d+)?$/.test(value);

function ratioOf(digits: string): Ratio {
  const [, whole, fraction = '', exponent = '0'] = /^(-?\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(digits)!;
  return multiply([BigInt(whole + fraction), 1n], powerOfTen(Number(exponent) - fraction.length));
}

const powerOfTen = (power: number): Ratio =>
  power < 0 ? [1n, 10n ** BigInt(-power)] : [10n ** BigInt(power), 1n];
const size = (value: bigint) => (value < 0n ? -value : value);
const add = ([a, b]: Ratio, [c, d]: Ratio): Ratio => (b === d ? [a + c, b] : [a * d + c * b, b * d]);
const negate = ([a, b]: Ratio): Ratio => [-a, b];
const subtract = (a: Ratio, b: Ratio) => add(a, negate(b));
const multiply = ([a, b]: Ratio, [c, d]: Ratio): Ratio => [a * c, b * d];
const divide = (a: Ratio, [c, d]: Ratio) => multiply(a, [c < 0n ? -d : d, size(c)]);
const abs = ([a, b]: Ratio): Ratio => [size(a), b];
const order = (a: Ratio, b: Ratio) => Math.sign(Number(subtract(a, b)[0]));
const min = (...all: Ratio[]) => all.reduce((a, b) => (order(a, b) <= 0 ? a : b));
const max = (...all: Ratio[]) => all.reduce((a, b) => (order(a, b) >= 0 ? a : b));

const towardsZero = ([a, b]: Ratio) => a / b;
const floor = ([a, b]: Ratio) => a / b - (a % b < 0n ? 1n : 0n);
const ceiling = (value: Ratio) => -floor(negate(value));
const awayFromZero = (value: Ratio) => (value[0] < 0n ? floor(value) : ceiling(value));
const nearest = (value: Ratio) => towardsZero(add(value, [value[0] < 0n ? -1n : 1n, 2n]));

const toStep =
  (round: typeof floor) =>
  (value: Ratio, step = ONE) =>
    multiply([round(divide(value, abs(step))), 1n], abs(step));
const toDigits =
  (round: typeof floor) =>
  (value: Ratio, digits: Ratio = [0n, 1n]) =>
    toStep(round)(value, powerOfTen(-Number(towardsZero(digits))));

export const EXACT = {
  add,
  subtract,
  multiply,
  divide,
  negate,
  abs,
  percent: (value) => divide(value, [100n, 1n]),
  power: ([a, b], [c, d]) => (c >= 0n && c % d === 0n ? [a ** (c / d), b ** (c / d)] : undefined),
  mod: (a, b) => subtract(a, multiply(b, [floor(divide(a, b)), 1n])),
  clamp: (value, low, high) => min(high, max(low, value)),
  round: toDigits(nearest),
  roundup: toDigits(awayFromZero),
  rounddown: toDigits(towardsZero),
  mround: toStep(nearest),
  floor: toStep(floor),
  ceiling: toStep(ceiling),
} satisfies Record<string, Exact>;

/** These take their operands as one list, which may be as long as a table. */
export const EXACT_AGGREGATES = {
  sum: (all) => all.reduce(add),
  average: (all) => divide(all.reduce(add), [BigInt(all.length), 1n]),
  median(all) {
    const sorted = all.toSorted(order);
    return divide(add(sorted[(all.length - 1) >> 1]!, sorted[all.length >> 1]!), [2n, 1n]);
  },
  min: (all) => all.reduce((a, b) => min(a, b)),
  max: (all) => all.reduce((a, b) => max(a, b)),
  product: (all) => all.reduce(multiply),
} satisfies Record<string, (all: Ratio[]) => Ratio>;

function resultOf(value: Ratio): number | string {
  const digits = String(size(nearest(multiply(value, powerOfTen(DECIMALS))))).padStart(DECIMALS + 1, '0');
  const [whole, fraction] = [digits.slice(0, -DECIMALS), digits.slice(-DECIMALS).replace(/0+$/, '')];
  const text = (value[0] < 0n ? '-' : '') + whole + (fraction && `.${fraction}`);
  if (isLong(text)) return fraction ? text : exactNumber(text);
  // Twenty digits more than the denominator has are enough for the nearest double, however small it is.
  const places = String(value[1]).length + 20;
  return Number(`${towardsZero(multiply(value, powerOfTen(places)))}e-${places}`);
}

/**
 * Returns `rough`, the result that doubles gave, unless it may have lost digits. Then it does the `work` again on exact
 * fractions. `numbers` are the `operands` as doubles.
 */
export function exactly(
  work: (operands: Ratio[]) => Ratio | undefined,
  operands: readonly unknown[],
  numbers: readonly number[],
  rough: number,
): number | string {
  const hasGrownLong =
    Math.abs(rough) > Number.MAX_SAFE_INTEGER &&
    Math.abs(rough) < MAX_IN_FULL &&
    numbers.every(Number.isSafeInteger);
  if (!hasGrownLong && !operands.some(isLong)) return rough;
  const exact = work(
    operands.map((operand, at) => ratioOf(isLong(operand) ? operand : String(tidy(numbers[at]!)))),
  );
  return exact ? resultOf(exact) : rough;
}
