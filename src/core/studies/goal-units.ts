// Reads a goal such as `40h` or `25%` in the unit of the column that it is set for.
import { inColumnUnit } from '../edits/column-unit';
import { unlessRefused } from '../base/problems';
import { tokenize } from '../syntax/tokens';
import { parseNumber } from '../tables/numbers';
import { readQuantity } from '../tables/quantities';
import type { Column } from '../tables/table';
import { wordsOf } from '../vocabulary/vocabulary';

const HOUR = 3600;
/** `플레이시간` and `시간` only say that a column holds a time, so the Korean words count in brackets alone. */
const LONG_UNITS = [
  { seconds: HOUR, word: /^(?:hours?|hrs?)$/, bracketed: /[(_[](?:h|시간)[)\]]?$/ },
  { seconds: 24 * HOUR, word: /^(?:days?|일수)$/, bracketed: /[(_[](?:d|일)[)\]]?$/ },
];

const unitOf = (text: string) => {
  const read = readQuantity(text);
  return read && read !== 'unclear' ? read.unit : undefined;
};

/** Whether an amount or a formula is written as a time, as `40h` and `level * 30min` are, and `total / 1h` is not. */
export function isWrittenAsTime(text: string): boolean {
  const tokens = unlessRefused(() => tokenize(text)) ?? [];
  return (
    unitOf(text) === 'seconds' ||
    tokens.some(
      ({ kind, start, end }, at) =>
        kind === 'number' && tokens[at - 1]?.text !== '/' && unitOf(text.slice(start, end)) === 'seconds',
    )
  );
}

/** How many seconds the number 1 stands for in a column of bare numbers, if its name says so. */
export function secondsPerUnit(column: Column): number | undefined {
  const perHour = parseNumber(inColumnUnit('1h', { ...column, decimalComma: false }, () => []));
  if (perHour) return HOUR / perHour;
  const words = wordsOf(column.name);
  // `XP per hour` is a rate, and not a time.
  if (words.includes('per')) return undefined;
  return LONG_UNITS.find(
    ({ word, bracketed }) => words.some((own) => word.test(own)) || bracketed.test(column.name),
  )?.seconds;
}

/** The number that stands for 100% in a column, which is 100 in `Chance (%)`. */
export const wholeShareIn = (column: Column, sample: () => readonly string[]): number =>
  /[%％]/.test(inColumnUnit('100%', column, sample))
    ? 1
    : parseNumber(inColumnUnit('100%', column, sample), column.decimalComma)!;
