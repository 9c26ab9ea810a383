// What a formula works with: a cell's value, an amount, null for an empty cell, or an unknown value.
import type { Problem } from '../base/problems';
import { parseNumber, plainNumber, tidy, writeNumber } from '../tables/numbers';
import { mayBeQuantity, readQuantity, type Quantity } from '../tables/quantities';
import { isNumeric, type Notation } from '../tables/table';
import { parseBoolean, parseCell, type Value } from '../tables/values';
import { isLong } from './exact';

/** A value that is not known: `TBD`, or an error. Any result that is worked out from it is this same value. */
export class UnknownValue {
  readonly text: string;
  /** Names the cell at fault and says what to do, where the error's text alone would not. */
  readonly cause?: () => Problem;

  constructor(text: string, cause?: () => Problem) {
    this.text = text;
    this.cause = cause;
  }

  get isError(): boolean {
    return this.text.startsWith('#');
  }
}

/** A cell such as `1:30` or `3~5`. It is a number to arithmetic, and still its own text to `&`, `left` and look-ups. */
export class Amount {
  readonly text: string;
  /** It is undefined for a `5m` whose column has not said what `m` means. */
  readonly quantity?: Quantity;
  /** It is an error for a range such as `3~5`, and for a `5m` of unknown meaning. */
  readonly number: number | UnknownValue;

  constructor(text: string, quantity: Quantity | undefined, number: number | UnknownValue) {
    this.text = text;
    this.quantity = quantity;
    this.number = number;
  }
}

export type Known = Value | Amount;
export type Result = Known | UnknownValue;
/** A compiled part of a formula. */
export type Evaluate = () => Result;

/** A formula's errors are spelled as in Excel, and stored in the cell as that text. */
export const ERRORS = {
  division: new UnknownValue('#DIV/0!'),
  noRow: new UnknownValue('#N/A'),
  value: new UnknownValue('#VALUE!'),
  number: new UnknownValue('#NUM!'),
  broken: new UnknownValue('#REF!'),
};
export type ErrorName = keyof typeof ERRORS;

const ERROR_NAMES = new Map(Object.entries(ERRORS).map(([name, { text }]) => [text, name as ErrorName]));

export const errorIn = (text: string): ErrorName | undefined => ERROR_NAMES.get(text);

export function readResult(text: string, notation: Notation): Result {
  if (text.startsWith('#') && errorIn(text)) return ERRORS[errorIn(text)!];
  const cell = parseCell(text, notation);
  if (cell.state === 'value') {
    // A double drops the last digits of a long number, and the fraction of a shorter one.
    const mayBeLong =
      typeof cell.value === 'number' && !(Math.abs(cell.value) < Number.MAX_SAFE_INTEGER && text.length < 18);
    const digits = mayBeLong && plainNumber(text.trim(), notation.decimalComma);
    return isLong(digits) ? digits : cell.value;
  }
  return cell.state === 'empty' ? null : cell.state === 'tbd' ? new UnknownValue(text.trim()) : ERRORS.value;
}

export function writeResult(
  result: Result,
  { type = 'text', decimalComma, separator }: Partial<Notation> = {},
): string {
  if (result === null) return '';
  if (result instanceof UnknownValue) return result.text;
  if (result instanceof Amount)
    return isNumeric({ type }) ? writeResult(result.number, { decimalComma }) : result.text;
  if (decimalComma && isLong(result)) return result.replace('.', ',');
  if (typeof result === 'number') return writeNumber(result, decimalComma);
  if (Array.isArray(result) && separator)
    return result.map((item) => writeResult(item, { decimalComma })).join(separator);
  return typeof result === 'object' ? JSON.stringify(result) : String(result);
}

export function toNumber(result: Result): number | null | UnknownValue {
  if (typeof result === 'number' || result === null || result instanceof UnknownValue) return result;
  if (result instanceof Amount) return result.number;
  if (typeof result === 'boolean') return Number(result);
  if (typeof result !== 'string') return ERRORS.value;
  // A TBD inside a list arrives here as text, so the text is read as a cell would be.
  const read = readResult(result, { type: 'text' });
  return typeof read === 'string' ? (parseNumber(read) ?? ERRORS.value) : (read as null | UnknownValue);
}

export function toBoolean(result: Result): boolean | null | UnknownValue {
  if (typeof result === 'boolean' || result === null || result instanceof UnknownValue) return result;
  if (result instanceof Amount) return toBoolean(result.number);
  if (typeof result === 'number') return result !== 0;
  return (typeof result === 'string' ? parseBoolean(result.trim()) : null) ?? ERRORS.value;
}

/** A string that is the same for equal values: 5 and "5" are one id, and 0.1 + 0.2 is 0.3. */
export const identityOf = (value: Known): string =>
  typeof value === 'number' ? String(tidy(value)) : writeResult(value).trim();

/** The quantity of an amount, or of text that is compared with one. */
export function quantityIn(value: Result): Quantity | undefined {
  if (value instanceof Amount) return value.quantity;
  const read = typeof value === 'string' && mayBeQuantity(value) ? readQuantity(value) : null;
  return read && read !== 'unclear' ? read : undefined;
}

/** Like `identityOf`, but `1:30`, `90s` and 90 are one. Plain digits keep their spelling, as `007` is not 7. */
export function quantityIdentity(value: Known): string {
  const quantity = typeof value === 'string' && plainNumber(value) !== null ? undefined : quantityIn(value);
  return quantity ? [quantity.value, quantity.max ?? []].flat().join('~') : identityOf(value);
}

export const finite = (value: number): number | UnknownValue =>
  Number.isFinite(value) ? value : ERRORS.number;
