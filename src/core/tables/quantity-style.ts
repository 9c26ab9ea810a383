// Writes a number in the style of another cell: 99 in the style of `1:30` is `1:39`, and 2400 in that of `1.2K` is
// `2.4K`.
import { cleanTyped } from './number-style';
import { plainNumber, roundTo, tidy, writeNumber } from './numbers';
import { RANGE_MARK, readQuantity, type Quantity } from './quantities';
import { holdsQuantities, quantityReading, readCellQuantity } from './quantity-columns';
import type { Column, Notation } from './table';

type Style = Pick<Notation, 'decimalComma' | 'bareM'>;

const PARTS = /(\.?\d(?:[\d.,]*\d)?)( ?[\p{L}%×]*)( ?)/gu;
/** With more digits than this, a number of minutes or hours is a fraction that never ends. */
const MAX_DIGITS = 12;

const quantityIn = (text: string, style: Style): Quantity | undefined => {
  const read = readQuantity(text, style);
  return read && read !== 'unclear' ? read : undefined;
};

/** `whole` minus `taken`, rounded to 15 digits of `whole`, because subtracting exposes floating-point error. */
const remainder = (whole: number, taken: number) =>
  whole === taken ? 0 : roundTo(whole - taken, 10 ** (Math.ceil(Math.log10(whole)) - 15));

function writeClock(seconds: number, model: string, { decimalComma }: Style): string {
  const fields = model.split(':');
  const minutes = Math.floor(seconds / 60);
  const larger = fields.length > 2 ? [Math.floor(minutes / 60), minutes % 60] : [minutes];
  const last = writeNumber(remainder(seconds, minutes * 60), decimalComma || model.includes(','));
  const firstWidth = /^0\d/.test(model) ? 2 : 1;
  return [
    ...larger.map((field, at) => String(field).padStart(at === 0 ? firstWidth : 2, '0')),
    last.replace(/^\d(?!\d)/, '0$&'),
  ].join(':');
}

/** Writes a value like `1분 30초` or `1.2K`. Each unit takes a whole count, and the last one takes the remainder. */
function writeParts(value: number, model: string, style: Style): string {
  const found = [...model.matchAll(PARTS)];
  const bareM = found.length > 1 ? 'minutes' : style.bareM;
  const groupMark = style.decimalComma ? '.' : ',';
  const parts = found.map(([, digits, suffix]) => ({
    suffix: suffix!,
    size: quantityIn(`1${suffix}`, { bareM })!.value,
    isGrouped: digits!.includes(groupMark),
  }));
  const { suffix: smallest, size: least } = parts.at(-1)!;
  const { unit } = quantityIn(model, style)!;
  // Nobody writes 3 as 0.003K.
  if (!unit && least > 1 && value < least / 10) return writeNumber(value, style.decimalComma);
  const count = tidy(value / least);
  if (unit === 'seconds' && least > 1 && count !== Number(count.toPrecision(MAX_DIGITS)))
    parts.push({ suffix: /[가-힣]/.test(smallest) ? '초' : 's', size: 1, isGrouped: false });

  let taken = 0;
  const written = parts.map(({ suffix, size, isGrouped }, at) => {
    const share = tidy(remainder(value, taken) / size);
    const amount = at === parts.length - 1 ? share : Math.floor(share);
    taken += amount * size;
    const digits = writeNumber(amount, style.decimalComma);
    const grouped = digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, groupMark));
    return { amount, text: (isGrouped ? grouped : digits) + suffix };
  });
  const glue = found.length > 1 ? found[0]![3]! : ' ';
  const join = (some: typeof written) => some.map(({ text }) => text).join(glue);
  const short = join(
    written.filter(({ amount }, at) => amount > 0 || (value === 0 && at === parts.length - 1)),
  );
  // `3m` alone would no longer say that it is minutes.
  return quantityIn(short, style)?.unit === unit ? short : join(written);
}

function writeOne(value: number, model: string, style: Style): string {
  const isPlain = plainNumber(model, style.decimalComma) !== null;
  if (isPlain || !quantityIn(model, style))
    return model.endsWith('%')
      ? `${writeNumber(value * 100, style.decimalComma)}%`
      : writeNumber(value, style.decimalComma);
  const factor = /^[xX×] ?/.exec(model)?.[0];
  if (factor) return factor + writeNumber(value, style.decimalComma);
  const sign = value < 0 ? '-' : model.startsWith('+') ? '+' : '';
  const write = model.includes(':') ? writeClock : writeParts;
  return sign + write(tidy(Math.abs(value)), model.replace(/^[+-]/, ''), style);
}

/** A number or a range in the style of the cell text `model`, or in plain digits where that is no quantity. */
export function writeLike(amount: number | Quantity, model: string, notation: Style = {}): string {
  const { value, max } = typeof amount === 'number' ? { value: amount, max: undefined } : amount;
  const text = cleanTyped(model);
  const needsComma = !quantityIn(text, notation) && /\d,\d.*[^\d,]/.test(text);
  const style = { bareM: notation.bareM, decimalComma: notation.decimalComma || needsComma };
  const [from = '', to = from] = quantityIn(text, style) ? text.split(RANGE_MARK) : [];
  if (max === undefined) return writeOne(value, /^[xX×]/.test(from) ? from : to, style);

  const [mark, high] = [RANGE_MARK.exec(text)?.[0] ?? '~', writeOne(max, to, style)];
  const full = writeOne(value, to, style);
  const own = writeOne(value, from, style);
  // The lower end of `1~2K` leaves out the suffix, and that of `500~2K` has none.
  const sharesSuffix = quantityIn(from, style)?.value !== quantityIn(text, style)?.value;
  const lows = [sharesSuffix ? full.replace(/\D+$/, '') : own, full];
  // `1~4K` would be read as starting at 1K.
  const suffix = /\D*$/.exec(high)![0];
  lows.push(writeNumber(value / (quantityIn(`1${suffix}`, style)?.value ?? 1), style.decimalComma) + suffix);
  const readsBack = (low: string) => quantityIn(low + mark + high, style)?.value === tidy(value);
  return (lows.find(readsBack) ?? full) + mark + high;
}

/** Replaces each number with `#`, so that `1.5s` and `20s` have the same shape. */
const shapeOf = (text: string) => cleanTyped(text).replace(/[+-]?[\d.,]+/g, '#');
const isBare = (text: string) => /^#(?: ?\W ?#)?$/.test(shapeOf(text)) && !text.includes(':');

/** The unit of a time such as `250ms`, which a bare number typed over that cell gets too. `1m 30s` has none. */
export function timeSuffixOf(model: string, style: Style): string | undefined {
  const [, suffix] = /^[\d.,+-]+(?: ?[~∼〜] ?[\d.,]+)?( ?\p{L}+)$/u.exec(cleanTyped(model)) ?? [];
  return quantityIn(model, style)?.unit === 'seconds' ? suffix : undefined;
}

/**
 * Returns a function that rewrites a typed quantity in the style of the cell that it replaces, or else of most of the
 * sample `texts`. A style that the column already has is left as typed. With `isWorkedOut`, a bare number is a
 * formula's result in seconds, and not a number in the cell's own unit.
 */
export function quantitySpeller(column: Column, texts: readonly string[], { isWorkedOut = false } = {}) {
  if (!holdsQuantities(column, texts)) return undefined;
  const reading = quantityReading(column, texts);
  const read = (text: string) => {
    const found = readCellQuantity(text, column, reading);
    return found && found !== 'unclear' ? found : undefined;
  };
  const byShape = Map.groupBy(texts.filter(read), shapeOf);
  const usual = [...byShape.values()].sort((a, b) => b.length - a.length)[0]?.[0];
  return (typed: string, replaced: string): string => {
    const [quantity, model] = [read(typed), readCellQuantity(replaced, column, reading) ? replaced : usual];
    const like = model === undefined ? undefined : read(model);
    if (!quantity || !like) return typed;
    const suffix = !isWorkedOut && isBare(typed) && timeSuffixOf(model!, reading);
    if (suffix) return cleanTyped(typed) + suffix;
    const isKept = isBare(typed)
      ? isBare(model!)
      : byShape.has(shapeOf(typed)) || (quantity.unit !== undefined && quantity.unit !== like.unit);
    return isKept ? cleanTyped(typed) : writeLike(quantity, model!, reading);
  };
}
