// How a column writes its numbers, and how a number that was typed another way is put into that style.
import { plainNumber, shortDecimals } from './numbers';
import { isWholeColumn, type Notation } from './table';

/** Beyond this, a number keeps its exponent rather than growing a long run of zeros. */
const MAX_SHIFT = 30;

export interface NumberStyle {
  /** Whether the numbers are percentages. It is undefined where some are and some are not. */
  percent?: boolean;
  /** The mark between thousands, where every number that is large enough has one. */
  groupMark?: string;
  /** How many digits each number has, where zeros in front make them all equally long. */
  width?: number;
}

/** Undoes what input methods, web pages and word processors do to a value: wide letters, dashes and invisible marks. */
export const cleanTyped = (typed: string): string =>
  typed
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/[！-～]/g, (char) => char.normalize('NFKC'))
    .replace(/[\u2010-\u2013\u2212\ufe63]/g, '-')
    .replace(/[^\S\r\n\t]/g, ' ')
    .trim();

/** Finds the style of the numbers among `texts`. With no numbers it is plain digits, which every game reads. */
export function numberStyleOf(texts: readonly string[], { decimalComma }: Notation): NumberStyle {
  const numbers = texts.map((text) => text.trim()).filter((text) => plainNumber(text, decimalComma) !== null);
  // A column of percentages often writes its zeros without the sign.
  const telling = numbers.filter((text) => /[1-9%％]/.test(text));
  const percentages = telling.filter((text) => /[%％]$/.test(text)).length;
  const marks = numbers.flatMap((text) => {
    const whole = text.split(decimalComma ? ',' : '.')[0]!;
    return /^[+-]?(?:\d{4}|\d{1,3}([^\deE])\d\d)/.exec(whole)?.slice(1) ?? [];
  });
  const isZeroFilled =
    numbers.some((text) => /^0\d/.test(text)) &&
    numbers.every((text) => /^\d+$/.test(text) && text.length === numbers[0]!.length);
  return {
    percent: percentages === 0 ? false : percentages === telling.length ? true : undefined,
    groupMark: marks.every((mark) => mark === marks[0]) ? marks[0] : undefined,
    width: isZeroFilled ? numbers[0]!.length : undefined,
  };
}

/** Returns a typed number in plain digits, or null. A typed `2.5` is accepted in a column with decimal commas too. */
export function readTypedNumber(typed: string, decimalComma?: boolean): string | null {
  if (shortDecimals(typed) === 0) return typed;
  const text = cleanTyped(typed);
  const plain = plainNumber(text, decimalComma) ?? (decimalComma ? plainNumber(text) : null);
  return plain !== null && Number.isFinite(Number(plain)) ? plain : null;
}

/** Moves the point in the text itself, so that a long id or an exact fraction never passes through a double. */
function movePoint(whole: string, fraction: string, places: number): [whole: string, fraction: string] {
  const point = whole.length + places;
  const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
  return [digits.slice(0, Math.max(0, point)), digits.slice(Math.max(0, point))];
}

/** The typed number with the same value in the column's style, or null if the text is no number. */
export function spellNumber(typed: string, notation: Notation, style: NumberStyle): string | null {
  if (style.percent === false && !style.groupMark && !style.width && shortDecimals(typed) === 0) return typed;
  const plain = readTypedNumber(typed, notation.decimalComma);
  if (plain === null) return null;
  const mark = notation.decimalComma ? ',' : '.';
  const wasPercent = cleanTyped(typed).endsWith('%');
  const percent = style.percent ?? wasPercent;
  const [, sign, digits = '', decimals = '', exponent = '0'] = /^([+-]?)(\d*)\.?(\d*)(?:e(.+))?$/i.exec(
    plain,
  )!;
  const places = Number(exponent) + (percent ? 2 : 0);
  if (Math.abs(places) > MAX_SHIFT) return plain.replace('.', mark);

  let [whole, fraction] = movePoint(digits, decimals, places);
  // The zero of a typed 1.50 stays. Trailing zeros go where the point was moved, or the column holds whole numbers.
  if (places !== 0 || (isWholeColumn(notation) && !percent)) fraction = fraction.replace(/0+$/, '');
  whole = whole.replace(/^0+/, '').padStart(style.width ?? 1, '0');
  if (style.groupMark) whole = whole.replace(/\B(?=(?:\d{3})+$)/g, style.groupMark);
  return `${sign === '-' ? '-' : ''}${whole}${fraction && mark + fraction}${percent ? '%' : ''}`;
}
