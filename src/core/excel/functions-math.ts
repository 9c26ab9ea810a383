import { divide, power } from './operators';
import { type Functions, pure } from './signature';
import { DIV0, fail, NUM, to15Digits } from './values';

/** Rounds the decimal number that Excel shows, and not the binary one behind it, so 2.675 goes up to 2.68. */
function whole(number: number, direction: (number: number) => number): number {
  const twice = number * 2;
  const isNearStep = Math.abs(twice - Math.round(twice)) < Math.abs(twice) * 1e-14;
  return direction(isNearStep && Math.abs(number) < 1e15 ? to15Digits(number) : number);
}

const toDigits =
  (direction: (number: number) => number) =>
  (number: number, digits = 0): number => {
    const scale = Number(`1e${Math.min(Math.abs(digits), 308)}`);
    const scaled = digits < 0 ? Math.abs(number) / scale : Math.abs(number) * scale;
    if (scaled >= 1e15) return number;
    const rounded = whole(scaled, direction);
    return Math.sign(number) * (digits < 0 ? rounded * scale : rounded / scale);
  };

export const round = toDigits(Math.round);
export const floor = (number: number): number => whole(number, Math.floor);

const toMultiple = (number: number, step: number, direction: (number: number) => number) =>
  step && to15Digits(whole(number / step, direction) * step);

/** The older CEILING, FLOOR and MROUND refuse a positive number with a negative step. */
const signed = (direction: (number: number) => number) => (number: number, step: number) =>
  number > 0 && step < 0 ? NUM : toMultiple(number, step, direction);

const modern =
  (direction: (number: number) => number, reverse: (number: number) => number) =>
  (number: number, step = 1, mode = 0) =>
    toMultiple(number, Math.abs(step), mode && number < 0 ? reverse : direction);

function modulo(number: number, divisor: number): number {
  const rest = divisor ? number % divisor : fail(DIV0);
  return rest && rest < 0 !== divisor < 0 ? rest + divisor : rest;
}

/** The product of `count` terms. It stops once that is too large for a number. */
function product(count: number, times: (product: number, index: number) => number): number {
  let result = count < 0 ? NaN : 1;
  for (let index = 0; index < count && Number.isFinite(result); index++) result = times(result, index);
  return result;
}

const combinations = (count: number, chosen: number) =>
  Math.round(
    product(Math.min(chosen, count - chosen), (result, index) => (result * (count - index)) / (index + 1)),
  );

const logarithm = (number: number, base = 10) =>
  number <= 0 || base <= 0
    ? NUM
    : base === 10
      ? Math.log10(number)
      : divide(Math.log(number), Math.log(base));

const awayToParity = (parity: number) => (number: number) =>
  (number < 0 ? -1 : 1) * (Math.ceil((to15Digits(Math.abs(number)) - parity) / 2) * 2 + parity);

const PLAIN = [
  'abs',
  'sign',
  'sqrt',
  'exp',
  'log10',
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'sinh',
  'cosh',
  'tanh',
  'asinh',
  'acosh',
  'atanh',
] as const;

export const MATH_FUNCTIONS: Functions = {
  ...Object.fromEntries(PLAIN.map((name) => [name.toUpperCase(), pure('n', Math[name])])),
  LN: pure('n', Math.log),
  LOG: pure('n?n', logarithm),
  POWER: pure('nn', power),
  PI: pure('', () => Math.PI),
  ATAN2: pure('nn', (x: number, y: number) => (x || y ? Math.atan2(y, x) : DIV0)),
  DEGREES: pure('n', (angle: number) => (angle * 180) / Math.PI),
  RADIANS: pure('n', (angle: number) => (angle * Math.PI) / 180),
  ROUND: pure('ni', round),
  ROUNDUP: pure('ni', toDigits(Math.ceil)),
  ROUNDDOWN: pure('ni', toDigits(Math.floor)),
  TRUNC: pure('n?i', toDigits(Math.floor)),
  INT: pure('n', floor),
  CEILING: pure('nn', signed(Math.ceil)),
  FLOOR: pure('nn', (number: number, step: number) =>
    number && !step ? DIV0 : signed(Math.floor)(number, step),
  ),
  MROUND: pure('dd', (number: number, step: number) =>
    number * step < 0 ? NUM : toMultiple(number, step, Math.round),
  ),
  'CEILING.MATH': pure('n?Nn', modern(Math.ceil, Math.floor)),
  'FLOOR.MATH': pure('n?Nn', modern(Math.floor, Math.ceil)),
  'CEILING.PRECISE': pure('n?N', modern(Math.ceil, Math.floor)),
  'FLOOR.PRECISE': pure('n?N', modern(Math.floor, Math.ceil)),
  EVEN: pure('n', awayToParity(0)),
  ODD: pure('n', awayToParity(1)),
  MOD: pure('nn', modulo),
  QUOTIENT: pure('dd', (number: number, divisor: number) => Math.trunc(divide(number, divisor))),
  FACT: pure('n', (count: number) => product(Math.floor(count), (result, index) => result * (index + 1))),
  COMBIN: pure('ii', combinations),
  COMBINA: pure('ii', (count: number, chosen: number) =>
    count || chosen ? combinations(count + chosen - 1, chosen) : 1,
  ),
  PERMUT: pure('ii', (count: number, chosen: number) =>
    chosen > count ? NUM : product(chosen, (result, index) => result * (count - index)),
  ),
};
