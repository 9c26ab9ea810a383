import { format, isDateFormat } from 'numfmt';
import type { Value } from './book';
import type { ExcelValue } from './cells';
import { round } from './functions-math';
import { arraysIn } from './functions-totals';
import type { Reader } from './reader';
import { wildcards } from './search';
import { type Functions, pure, reading } from './signature';
import {
  DAYS_TO_1904,
  fail,
  isNumber,
  LONGEST_TEXT,
  numberIn,
  to15Digits,
  toText,
  Unsupported,
  VALUE,
} from './values';

const atLeast = (least: number, number: number) => (number < least ? fail(VALUE) : number);

function textsIn(reader: Reader, args: Value[], skipsEmpty: boolean): string[] {
  const counts = (value: ExcelValue) => !skipsEmpty || (value !== null && value !== '');
  return args
    .flatMap(
      (arg) =>
        arraysIn(reader, arg)?.flatMap((matrix) => matrix.list(counts)) ?? [arg as ExcelValue].filter(counts),
    )
    .map(toText);
}

/** The length is checked first, so that no text is built that is too long for a cell. */
function join(texts: string[], between = ''): string {
  const length = texts.reduce((sum, text) => sum + text.length + between.length, -between.length);
  return length > LONGEST_TEXT ? fail(VALUE) : texts.join(between);
}

function substitute(text: string, old: string, replacement: string, which?: number): string {
  const parts = old ? text.split(old) : [text];
  if (which === undefined) return join(parts, replacement);
  if (atLeast(1, which) >= parts.length) return text;
  return parts.slice(0, which).join(old) + replacement + parts.slice(which).join(old);
}

const finding = (find: (sought: string, text: string, from: number) => number) =>
  pure('tt?i', (sought: string, text: string, start: number = 1) =>
    start < 1 || start > text.length + 1 ? VALUE : find(sought, text, start - 1) + 1 || VALUE,
  );

function formatted({ book }: Reader, given: ExcelValue, pattern: string): string {
  if (typeof given === 'boolean') return toText(given);
  const value = typeof given === 'string' ? (numberIn(given, book.from1904) ?? given) : (given ?? 0);
  if (!pattern) return isNumber(value) ? '' : toText(value);
  try {
    const shift = book.from1904 && isDateFormat(pattern) && /[yd]|mmm/i.test(pattern) ? DAYS_TO_1904 : 0;
    const options = { nbsp: false, dateSpanLarge: false, dateErrorThrows: true };
    return format(pattern, isNumber(value) ? to15Digits(value + shift) : value, options);
  } catch {
    // Excel may well read a pattern that the library cannot, such as one in its user's language.
    throw new Unsupported();
  }
}

function fixed(number: number, digits = 2, hasNoCommas = false): Value {
  if (digits > 127) return VALUE;
  return format(
    `${hasNoCommas ? '0' : '#,##0'}${digits > 0 ? `.${'0'.repeat(digits)}` : ''}`,
    round(number, digits) + 0,
  );
}

/** Beyond ASCII, CHAR and CODE depend on the language of the computer. */
const ascii = (code: number) => (code > 127 ? fail(new Unsupported()) : code);
const firstCode = (text: string) => text.codePointAt(0) ?? fail(VALUE);

export const TEXT_FUNCTIONS: Functions = {
  CONCATENATE: pure('t*t', (...texts: string[]) => join(texts)),
  CONCAT: reading('x*x', (reader, ...args: Value[]) => join(textsIn(reader, args, true))),
  TEXTJOIN: reading('xBx*x', (reader, between: Value, skipsEmpty: boolean = true, ...args: Value[]) => {
    const marks = textsIn(reader, [between], false);
    return join(
      textsIn(reader, args, skipsEmpty).map(
        (text, index) => (index ? marks[(index - 1) % marks.length] : '') + text,
      ),
    );
  }),
  LEN: pure('t', (text: string) => text.length),
  LEFT: pure('t?n', (text: string, count: number = 1) => text.slice(0, atLeast(0, count))),
  RIGHT: pure('t?n', (text: string, count: number = 1) =>
    text.substring(text.length - Math.trunc(atLeast(0, count))),
  ),
  MID: pure('tin', (text: string, start: number, count: number) =>
    text.slice(atLeast(1, start) - 1).slice(0, atLeast(0, count)),
  ),
  UPPER: pure('t', (text: string) => text.replace(/[^ß]+/g, (part) => part.toUpperCase())),
  LOWER: pure('t', (text: string) => text.toLowerCase()),
  PROPER: pure('t', (text: string) =>
    text.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase()),
  ),
  TRIM: pure('t', (text: string) => text.split(' ').filter(Boolean).join(' ')),
  CLEAN: pure('t', (text: string) => [...text].filter((character) => character >= ' ').join('')),
  EXACT: pure('tt', (a: string, b: string) => a === b),
  REPT: pure('tn', (text: string, count: number) =>
    text.length * Math.trunc(count) > LONGEST_TEXT
      ? VALUE
      : text.repeat(Math.min(atLeast(0, count), LONGEST_TEXT)),
  ),
  SUBSTITUTE: pure('ttt?i', substitute),
  REPLACE: pure(
    'tiit',
    (text: string, start: number, count: number, replacement: string) =>
      text.slice(0, atLeast(1, start) - 1) + replacement + text.slice(start - 1 + atLeast(0, count)),
  ),
  FIND: finding((sought, text, from) => text.indexOf(sought, from)),
  SEARCH: finding((sought, text, from) => wildcards(sought, false)(text, from)),
  TEXT: reading('vt', formatted),
  FIXED: pure('n?Ib', fixed),
  VALUE: pure('d', (number: number) => number),
  T: pure('v', (value: ExcelValue) => (typeof value === 'string' ? value : '')),
  CHAR: pure('i', (code: number) => (code > 255 ? VALUE : String.fromCharCode(ascii(atLeast(1, code))))),
  CODE: pure('t', (text: string) => ascii(firstCode(text))),
  UNICHAR: pure('i', (code: number) => (code > 0x10ffff ? VALUE : String.fromCodePoint(atLeast(1, code)))),
  UNICODE: pure('t', firstCode),
  HYPERLINK: pure('t?v', (link: string, shown: ExcelValue = link) => shown),
};
