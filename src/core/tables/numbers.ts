const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
// Groups of three, or the Indian groups of two before the last three.
const GROUPED =
  /^[+-]?[1-9](?:\d{0,2}([,' \u00a0\u202f\u2019])\d{3}(?:\1\d{3})*|\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/;
const GROUP_MARKS = /[,' \u00a0\u202f\u2019]/g;
const FULL_WIDTH = /[０-９．，＋－％]/g;
const ANY_DIGIT = /[\d０-９]/;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const NINE = 57;

/**
 * Counts the decimals of a plain number of up to nine whole digits, such as `12` or `-0.5`, and returns -1 for any
 * other text. Most cells are such numbers, and this loop is faster than a regular expression.
 */
export function shortDecimals(text: string): number {
  const { length } = text;
  const start = length > 0 && text.charCodeAt(0) === MINUS ? 1 : 0;
  let point = length;
  for (let at = start; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code === POINT && point === length && at < length - 1) point = at;
    else if (code < ZERO || code > NINE) return -1;
  }
  const whole = point - start;
  if (whole === 0 || whole > 9 || (whole > 1 && text.charCodeAt(start) === ZERO)) return -1;
  return point === length ? 0 : length - point - 1;
}

/** The number in plain digits with a point, such as `-1234.5` or `2.6e-2`, or null if the text is none. */
export function plainNumber(text: string, decimalComma = false): string | null {
  if (!decimalComma && PLAIN.test(text)) return text;
  if (!ANY_DIGIT.test(text)) return null;
  let digits = text
    .trim()
    .replace(/^\u2212/, '-')
    .replace(FULL_WIDTH, (char) => char.normalize('NFKC'));
  const percent = digits.endsWith('%');
  if (percent) digits = digits.slice(0, -1).trimEnd();
  if (decimalComma) digits = digits.replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ','));
  if (GROUPED.test(digits)) digits = digits.replace(GROUP_MARKS, '');
  else if (!PLAIN.test(digits)) return null;
  if (!percent) return digits;
  // Moving the exponent keeps 2.6% at exactly 0.026, where dividing by 100 would not.
  const [mantissa, exponent = '0'] = digits.split(/[eE]/);
  return `${mantissa}e${Number(exponent) - 2}`;
}

export function parseNumber(text: string, decimalComma = false): number | null {
  const plain = plainNumber(text, decimalComma);
  return plain !== null && Number.isFinite(Number(plain)) ? Number(plain) : null;
}

/** A whole number too long for a double stays digits, so that two ids never become one. */
export function exactNumber(plain: string): number | string {
  const value = Number(plain);
  return Number.isSafeInteger(value) || !/^[+-]?\d+$/.test(plain) ? value : BigInt(plain).toString();
}

/** Takes the output of `plainNumber`. It also checks the digits, because a double drops a long number's fraction. */
export const isWholeNumber = (plain: string): boolean =>
  Number.isInteger(Number(plain)) && !/\d{16}\.0*[1-9]\d*$/.test(plain);

/** Rounds to 15 digits, as Excel does, so that 0.1 + 0.2 is 0.3. */
export const tidy = (value: number): number =>
  Number.isInteger(value) ? value : Number(value.toPrecision(15));

const awayFromZero = (value: number) => Math.sign(value) * Math.round(Math.abs(value));

/** Rounds to a multiple of `step`. Halves go away from zero, and 1.005 counts as a half although its double is less. */
export const roundTo = (value: number, step: number, round = awayFromZero): number =>
  tidy(round(tidy(value / step)) * step) + 0;

/** The formatter is made on first use, because making it loads the locale's data. */
let inFull: Intl.NumberFormat | undefined;
const writeInFull = (value: number) =>
  (inFull ??= new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 16 })).format(
    value,
  );

/** Writes a number without an exponent, unless it is beyond 1e30 or 1e-30, because not every game reads exponents. */
export function writeNumber(value: number, decimalComma = false): string {
  const short = String(tidy(value));
  const digits =
    short.includes('e') && Math.abs(Math.log10(Math.abs(value))) < 30 ? writeInFull(tidy(value)) : short;
  return decimalComma ? digits.replace('.', ',') : digits;
}

export function medianOf(numbers: readonly number[]): number {
  const sorted = Float64Array.from(numbers).sort();
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** Shortens a number whose decimals never end, such as 40 / 3. One of up to 10 digits stays as it is. */
export function roundEndless(value: number): number {
  if (Number(value.toPrecision(14)) === Number(value.toPrecision(10))) return value;
  return Math.abs(value) < 10 ? Number(value.toPrecision(4)) : Number(value.toFixed(2));
}
