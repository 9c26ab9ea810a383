// Reads numbers as designers write them: 1:30, 1.5s, 1분 30초, 1.2K, 3~5, 25% and x1.5.
import { problem, type Problem } from '../base/problems';
import { cleanTyped } from './number-style';
import { plainNumber, tidy, writeNumber } from './numbers';
import type { Notation } from './table';

export interface Quantity {
  /** In seconds for a time, and a fraction for a percentage. */
  value: number;
  /** The upper end of a range, whose lower end is value. */
  max?: number;
  unit?: 'seconds' | 'percent' | 'times';
}

interface Suffix {
  size: number;
  unit?: Quantity['unit'];
}

const suffixes = (unit: Suffix['unit'], sizes: Record<string, number>) =>
  Object.entries(sizes).flatMap(([names, size]) =>
    names.split(' ').map((name): [string, Suffix] => [name, { size, unit }]),
  );

const SUFFIXES = new Map([
  ...suffixes('seconds', {
    'ms msec 밀리초': 0.001,
    's sec secs second seconds 초': 1,
    'min mins minute minutes 분': 60,
    'h hr hrs hour hours 시간': 3600,
    'd day days 일': 86400,
  }),
  ...suffixes(undefined, { 'k K 천': 1e3, 만: 1e4, M: 1e6, 억: 1e8, B: 1e9 }),
  ...suffixes(undefined, { '마리 명 개 体 體 匹 只 个 個': 1 }),
  ...suffixes('percent', { '%': 0.01 }),
  ...suffixes('times', { 'x X × 배': 1 }),
]);

const BARE_M: Record<NonNullable<Notation['bareM']>, Suffix> = {
  minutes: { size: 60, unit: 'seconds' },
  millions: { size: 1e6 },
  metres: { size: 1 },
};

/** A one-letter suffix is case-sensitive, because `5M` is not `5m`, and `2D` is not two days. */
const suffixNamed = (name: string) => SUFFIXES.get(name.length > 1 ? name.toLowerCase() : name);

export const RANGE_MARK = / ?[~∼〜] ?/;
const MAX_LENGTH = 80;
const CLOCK = /^(?:(\d+):([0-5]\d)|(\d+)):([0-5]\d(?:[.,]\d+)?)$/;
const PART = /(\.?\d(?:[\d.,]*\d)?) ?([\p{L}%×]*) ?/uy;

function readClock(text: string): Quantity | null {
  const [, hours = '0', past, minutes = past, seconds] = CLOCK.exec(text) ?? [];
  if (seconds === undefined) return null;
  const value = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds.replace(',', '.'));
  return { value: tidy(value), unit: 'seconds' };
}

/** Numbers with a suffix each, the largest first: `2s`, `1m 30s`, `1억 2000만`. */
function readParts(text: string, { decimalComma, bareM }: Partial<Notation>): Quantity | 'unclear' | null {
  const parts: { amount: number; name: string }[] = [];
  for (PART.lastIndex = 0; PART.lastIndex < text.length;) {
    const [, digits = '', name = ''] = PART.exec(text) ?? [];
    const plain = plainNumber(digits, decimalComma);
    if (plain === null) return null;
    parts.push({ amount: Number(plain), name });
  }
  if (parts.length === 1 && parts[0]!.name === 'm' && !bareM) return 'unclear';
  let [value, before] = [0, undefined as Suffix | undefined];
  for (const { amount, name } of parts) {
    const suffix =
      name === 'm'
        ? BARE_M[parts.length > 1 ? 'minutes' : bareM!]
        : name === '' && before
          ? { size: 1 }
          : suffixNamed(name);
    if (!suffix) return null;
    // Only times and Korean amounts are written in several parts.
    const follows = suffix.unit === 'seconds' || /^[\d\s.,천만억]+$/.test(text);
    if (before && !(follows && suffix.unit === before.unit && suffix.size < before.size)) return null;
    value += amount * suffix.size;
    before = suffix;
  }
  return before ? { value: tidy(value), ...(before.unit && { unit: before.unit }) } : null;
}

function readOne(text: string, notation: Partial<Notation>): Quantity | 'unclear' | null {
  const plain = plainNumber(text, notation.decimalComma);
  if (plain !== null) return { value: Number(plain), ...(text.endsWith('%') && { unit: 'percent' }) };
  const factor = /^[xX×] ?([^%]+)$/.exec(text)?.[1];
  if (factor !== undefined) {
    const digits = plainNumber(factor, notation.decimalComma);
    return digits === null ? null : { value: Number(digits), unit: 'times' };
  }
  const unsigned = text.replace(/^[+-]/, '');
  const read = readClock(unsigned) ?? readParts(unsigned, notation);
  return read && read !== 'unclear' && text.startsWith('-') ? { ...read, value: 0 - read.value } : read;
}

function readRange(from: string, to: string, notation: Partial<Notation>): Quantity | 'unclear' | null {
  // In 1~2s and 10~20% the suffix is for both ends. In 500~2K it cannot be.
  const suffix = /^[\d.,+-]+$/.test(from) ? /^[\d.,+-]+( ?\D+)$/.exec(to)?.[1] : undefined;
  const high = readOne(to, notation);
  for (const text of suffix ? [from + suffix, from] : [from]) {
    const low = readOne(text, notation);
    if (!low || !high) return null;
    if (low === 'unclear' || high === 'unclear') return 'unclear';
    const agree = low.unit === high.unit || low.value === 0 || (low.unit === 'times' && !high.unit);
    const unit = low.unit ?? high.unit;
    if (agree && low.value <= high.value) return { value: low.value, max: high.value, ...(unit && { unit }) };
  }
  return null;
}

/** A quick first test: every quantity passes it, and most other text fails it. */
export const mayBeQuantity = (text: string): boolean => /^[^\p{L}\d]*[xXｘ]?\s*[\d０-９]/u.test(text);

/** Returns null for text that is no quantity, and `unclear` for a `5m` whose column has not said what `m` means. */
export function readQuantity(text: string, notation: Partial<Notation> = {}): Quantity | 'unclear' | null {
  if (text.length > MAX_LENGTH) return null;
  const [from = '', to, ...more] = cleanTyped(text).split(RANGE_MARK);
  if (more.length > 0) return null;
  const read = to === undefined ? readOne(from, notation) : readRange(from, to, notation);
  return read && read !== 'unclear' && !Number.isFinite(read.value + (read.max ?? 0)) ? null : read;
}

/** Turns `1.2K` into `1200`. A time such as `2s` stays as it is, because a column of numbers has no known unit. */
export function inDigits(typed: string, notation: Notation): string {
  const read = /[\p{L}]\s*\d*$/u.test(typed) && !/\de/i.test(typed) ? readQuantity(typed, notation) : null;
  const isCount = read && read !== 'unclear' && !read.unit && read.max === undefined;
  return isCount ? writeNumber(read.value, notation.decimalComma) : typed;
}

const M_SPELLINGS = { minutes: 'min', millions: 'M', metres: '' };

/** Rewrites each `5m` in a formula that was typed for one column as `5min`, `5M` or `5`, as that column means it. */
export const spellOutM = (formula: string, { bareM }: Notation): string =>
  bareM
    ? formula.replace(/"[^"]*"|(?<![\p{L}\d_])(\d+)m\b(?! ?\d)/gu, (all, digits) =>
        digits ? digits + M_SPELLINGS[bareM] : all,
      )
    : formula;

/** The question for a cell that `readQuantity` finds unclear. */
export const unclearQuantity = (
  table: string,
  column: string,
  text: string,
  more: Partial<Problem> = {},
): Problem => problem('unclearM', { table, column, text: text.trim() }, more);
