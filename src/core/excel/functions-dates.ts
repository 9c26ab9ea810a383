// Dates are counts of days. In the 1900 calendar, day 60 is a 29 February that never was.
import type { Value } from './book';
import { floor } from './functions-math';
import { type ExcelFunction, type Functions, pure, reading } from './signature';
import { DAYS_TO_1904, fail, NUM, numberIn, toNumber, Unsupported, VALUE } from './values';

const DAY = 86_400;
const LAST_DAY = 2_958_465;
const EPOCH = Date.UTC(1899, 11, 30);

const inRange = (days: number) => (days >= 0 && days < LAST_DAY + 1 ? days : fail(NUM));
const seconds = (days: number) => Math.round(inRange(days) * DAY);

function serial(year: number, month: number, day: number): number {
  const first = (Date.UTC(year, month - 1, 1) - EPOCH) / (DAY * 1000);
  return (first < 61 ? first - 1 : first) + day - 1;
}

function civil(days: number): [year: number, month: number, day: number] {
  if (days === 0 || days === 60) return days ? [1900, 2, 29] : [1900, 1, 0];
  const date = new Date(EPOCH + (days < 60 ? days + 1 : days) * DAY * 1000);
  return [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
}

/** The first `dates` arguments reach `run` as whole days of the 1900 calendar, in which a date result is given too. */
const dated = (
  signature: string,
  dates: number,
  givesDate: boolean,
  run: (...args: never[]) => number,
): ExcelFunction =>
  reading(signature, ({ book }, ...args: number[]): Value => {
    const shift = book.from1904 ? DAYS_TO_1904 : 0;
    const shifted = args.map((arg, index) => (index < dates ? Math.floor(seconds(arg) / DAY) + shift : arg));
    const result = run(...(shifted as never[]));
    return givesDate ? inRange(result - shift) : result;
  });

function monthsLater(days: number, months: number, day: number = civil(days)[2]): number {
  const [year, first] = civil(days);
  const month = first + Math.trunc(months);
  return Math.min(serial(year, month, day), serial(year, month + 1, 0));
}

/** Counts from 0 on the week's first day, which kind 2 and kind 11 make Monday, and kind 1 and kind 17 Sunday. */
function dayOfWeek(days: number, kind: number): number {
  const first = kind === 1 ? 17 : kind === 2 ? 11 : kind;
  return first < 11 || first > 17 ? fail(NUM) : (days + 23 - first) % 7;
}

function isoWeek(days: number): number {
  const thursday = days - dayOfWeek(days, 2) + 3;
  return Math.floor((thursday - serial(civil(thursday)[0], 1, 1)) / 7) + 1;
}

function week(days: number, kind = 1): number {
  const first = serial(civil(days)[0], 1, 1);
  return kind === 21 ? isoWeek(days) : Math.floor((days - first + dayOfWeek(first, kind)) / 7) + 1;
}

function difference(start: number, end: number, unit: string): number {
  if (start > end) throw NUM;
  const [from, to] = [civil(start), civil(end)];
  const months = (to[0] - from[0]) * 12 + to[1] - from[1] - Number(to[2] < from[2]);
  // Microsoft itself warns that these two may be wrong, and we cannot be wrong in just the same way.
  if (/^[my]d$/i.test(unit)) throw new Unsupported();
  return (
    { D: end - start, M: months, Y: Math.floor(months / 12), YM: months % 12 }[unit.toUpperCase()] ??
    fail(NUM)
  );
}

const fromText = (part: (days: number) => number) =>
  reading('t', ({ book }, text: string) =>
    numberIn(text, false) !== undefined && !/\d[-/:]\d|[ap]m/i.test(text)
      ? VALUE
      : part(toNumber(text, book.from1904)),
  );

export const DATE_FUNCTIONS: Functions = {
  DATE: dated('iii', 0, true, (year: number, month: number, day: number) =>
    year < 0 || year > 9999 || year * 12 + month > 120_000
      ? fail(NUM)
      : serial(year < 1900 ? year + 1900 : year, month, day),
  ),
  YEAR: dated('n', 1, false, (days: number) => civil(days)[0]),
  MONTH: dated('n', 1, false, (days: number) => civil(days)[1]),
  DAY: dated('n', 1, false, (days: number) => civil(days)[2]),
  WEEKDAY: dated('n?i', 1, false, (days: number, kind: number = 1) =>
    kind === 3 ? dayOfWeek(days, 2) : dayOfWeek(days, kind) + 1,
  ),
  WEEKNUM: dated('d?I', 1, false, week),
  ISOWEEKNUM: dated('n', 1, false, isoWeek),
  EDATE: dated('dd', 1, true, monthsLater),
  EOMONTH: dated('dd', 1, true, (days: number, months: number) => monthsLater(days, months, 31)),
  DAYS: dated('nn', 2, false, (end: number, start: number) => end - start),
  DATEDIF: dated('nnt', 2, false, difference),
  DATEVALUE: fromText(floor),
  TIMEVALUE: fromText((days) => (seconds(days) % DAY) / DAY),
  TIME: pure('iii', (hour: number, minute: number, second: number) => {
    const total = hour * 3600 + minute * 60 + second;
    return total < 0 || Math.max(hour, minute, second) > 32_767 ? NUM : (total % DAY) / DAY;
  }),
  HOUR: pure('n', (days: number) => Math.floor(seconds(days) / 3600) % 24),
  MINUTE: pure('n', (days: number) => Math.floor(seconds(days) / 60) % 60),
  SECOND: pure('n', (days: number) => seconds(days) % 60),
};
