// Excel's single values: its errors, and how it converts and compares them. A failed conversion throws Excel's error.
import { parseDate, parseNumber, parseTime } from 'numfmt';
import type { ExcelError, ExcelValue, SheetCell } from './cells';

export const NULL: ExcelError = { error: '#NULL!' };
export const DIV0: ExcelError = { error: '#DIV/0!' };
export const VALUE: ExcelError = { error: '#VALUE!' };
export const REF: ExcelError = { error: '#REF!' };
export const NAME: ExcelError = { error: '#NAME?' };
export const NUM: ExcelError = { error: '#NUM!' };
export const NA: ExcelError = { error: '#N/A' };

/** In the order of their numbers, which is also the one in which they sort. */
export const ERRORS = [NULL, DIV0, VALUE, REF, NAME, NUM, NA].map(({ error }) => error);

export const LONGEST_TEXT = 32_767;
/** The days from the start of the 1900 calendar to that of the 1904 one. */
export const DAYS_TO_1904 = 1462;

export interface Distrust {
  cell: SheetCell;
  reason: 'differs' | 'function' | 'volatile' | 'circular' | 'otherWorkbook' | 'unreadable';
  /** The function's name, where one is the cause. */
  name?: string;
}

/** A result that cannot be known. It lies in cells as an error does, and is thrown on use, but no formula catches it. */
export class Stale implements ExcelError {
  readonly error = 'stale';
  constructor(readonly cause: Distrust) {}
}

/** Thrown where we cannot tell what Excel would give. */
export class Unsupported {
  constructor(
    readonly reason: Distrust['reason'] = 'function',
    public name?: string,
  ) {}
}

export const isError = (value: unknown): value is ExcelError =>
  typeof value === 'object' && value !== null && 'error' in value && !(value instanceof Stale);

export function fail(error: ExcelError | Unsupported): never {
  throw error;
}

export const known = (value: ExcelValue): ExcelValue => (value instanceof Stale ? fail(value) : value);

export const isNumber = (value: unknown): value is number => typeof value === 'number';

export const isSame = (a: ExcelValue, b: ExcelValue): boolean =>
  a === b || (typeof a === 'object' && typeof b === 'object' && a?.error === b?.error);

/** Excel has no infinity and no negative zero. */
export const finite = (number: number): number | ExcelError => (Number.isFinite(number) ? number + 0 : NUM);

export const to15Digits = (number: number): number =>
  Number.isSafeInteger(number) ? number : Number(number.toPrecision(15));

/** Reads text as Excel reads what is typed, but for dates whose meaning depends on the country or the year. */
export function numberIn(text: string, from1904: boolean): number | undefined {
  if (!/\d/.test(text) || text.length > 255) return undefined;
  const trimmed = text.replace(/^ +| +$/g, '');
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(trimmed))
    return Number.isFinite(Number(trimmed)) ? Number(trimmed) : undefined;
  if (!/^\d{4}[-/]\d\d?[-/]\d\d?( |$)/.test(trimmed))
    return (parseNumber(trimmed) ?? parseTime(trimmed))?.value;
  const days = text === trimmed ? parseDate(text)?.value : undefined;
  return days !== undefined && from1904 ? days - DAYS_TO_1904 : days;
}

/** Excel may read text such as 1/2 as a date, and we cannot tell as which. */
export function refuseDate(text: string): void {
  if (/^\d+[-/]\d+([-/]\d+)?$/.test(text) || (/^(?=.*\d)\S.{0,40}\S$/.test(text) && parseDate(text)))
    throw new Unsupported('function', 'DATEVALUE');
}

export function toNumber(value: ExcelValue, from1904 = false): number {
  if (typeof value === 'number') return value;
  if (typeof value === 'object') return value === null ? 0 : fail(value);
  if (typeof value === 'boolean') return Number(value);
  const number = numberIn(value, from1904);
  if (number !== undefined) return number;
  refuseDate(value);
  throw VALUE;
}

/** Excel writes 15 digits, and turns to an exponent where they would take more than 20 characters. */
function numberText(number: number): string {
  if (Number.isInteger(number) && Math.abs(number) < 1e15) return String(number);
  const [mantissa, power] = Math.abs(number).toExponential(14).split('e') as [string, string];
  const digits = mantissa.replace('.', '').replace(/0+$/, '');
  const exponent = Number(power);
  const join = (whole: string, fraction: string) =>
    (number < 0 ? '-' : '') + whole + (fraction && `.${fraction}`);
  if (exponent >= 0 && exponent < 20)
    return join(digits.slice(0, exponent + 1).padEnd(exponent + 1, '0'), digits.slice(exponent + 1));
  if (exponent < 0 && digits.length - exponent < 20) return join('0', '0'.repeat(-exponent - 1) + digits);
  return `${join(digits[0]!, digits.slice(1))}E${power[0]}${power.slice(1).padStart(2, '0')}`;
}

export function toText(value: ExcelValue): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'object') return value === null ? '' : fail(value);
  return typeof value === 'number' ? numberText(value) : value ? 'TRUE' : 'FALSE';
}

export function toBoolean(value: ExcelValue): boolean {
  if (typeof value === 'object') return value === null ? false : fail(value);
  if (typeof value !== 'string') return !!value;
  return /^(true|false)$/i.test(value) ? value.length === 4 : fail(VALUE);
}

const collator = new Intl.Collator('en', { sensitivity: 'accent' });

/** Excel sorts text with no regard to case, and looks at hyphens and apostrophes only to break a tie. */
function compareText(a: string, b: string): number {
  const [first, second] = [a.toLowerCase(), b.toLowerCase()];
  if (first === second) return 0;
  const order = collator.compare(first.replace(/['-]/g, ''), second.replace(/['-]/g, ''));
  return order || first.length - second.length || (first < second ? -1 : 1);
}

export const compareNumbers = (a: number, b: number): number =>
  a === b || Math.abs(a - b) > Math.abs(a) * 1e-14 ? a - b : to15Digits(a) - to15Digits(b);

const KINDS = ['number', 'string', 'boolean'];
const blankLike = (other: ExcelValue) =>
  typeof other === 'string' ? '' : typeof other === 'boolean' ? false : 0;

/** Numbers come before text, and text before FALSE and TRUE. A blank is the nothing of the other side's kind. */
export function compare(first: ExcelValue, second: ExcelValue): number {
  const a = first ?? blankLike(second);
  const b = second ?? blankLike(first);
  if (typeof a === 'object') throw a;
  if (typeof b === 'object') throw b;
  if (typeof a !== typeof b) return KINDS.indexOf(typeof a) - KINDS.indexOf(typeof b);
  return typeof a === 'string' ? compareText(a, b as string) : compareNumbers(Number(a), Number(b));
}

/** A formula's last addition gives 0 where all that is left is the noise of binary fractions. */
export const addToZero = (a: number, b: number): number =>
  Math.abs(a + b) < Math.abs(a) * 2 ** -50 ? 0 : a + b;
