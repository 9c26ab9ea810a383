import { refuse } from '../../../../core/base/problems';
import { plainNumber } from '../../../../core/tables/numbers';
import { isNumeric, type Notation } from '../../../../core/tables/table';
import { isTbd } from '../../../../core/tables/values';
import { dateSerial } from './dates';
import { encodeString, newElement, writeElement } from './xml';
import type { ExcelValue } from '../../../../core/excel/cells';

const MAX_CELL_LENGTH = 32_767;
/** Excel turns any further digits into zeros. */
export const MAX_DIGITS = 15;

export interface PreviousCell {
  /** Whether the cell held a number as text, which its reader may rely on. */
  numberAsText?: boolean;
  /** Whether the cell held a number or a truth value, whatever its column's type. */
  hadValue?: boolean;
  /** Whether the cell held a date written out, and not as a count of days. */
  wasIsoDate?: boolean;
  /** Converts a date to Excel's count of days. It is set only if the cell has a date format. */
  toSerial?(text: string): number | null;
}

function numberValue(text: string, notation: Notation): number | null {
  const plain = /^\s*[+-]?0\d/.test(text) ? null : plainNumber(text, notation.decimalComma);
  if (plain === null || !Number.isFinite(Number(plain))) return null;
  const wouldLoseDigits = /^[+-]?\d+$/.test(plain) && plain.replace(/\D/, '').length > MAX_DIGITS;
  return wouldLoseDigits ? null : Number(plain);
}

/** What a cell holds once this text is written into it. */
export function valueToWrite(text: string, notation: Notation, previous: PreviousCell): ExcelValue {
  if (text === '') return null;
  if (previous.numberAsText || isTbd(text)) return text;
  const type = notation.type === 'reference' ? (notation.item ?? 'text') : notation.type;
  const takesTruthValues = previous.hadValue || notation.type === 'boolean';
  const takesNumbers = takesTruthValues || isNumeric({ type });
  const number = previous.toSerial?.(text) ?? (takesNumbers ? numberValue(text, notation) : null);
  if (number !== null) return number;
  return takesTruthValues && /^(?:true|false)$/i.test(text) ? /t/i.test(text) : text;
}

/** Returns the XML of a cell without a formula. Text is written as a string, which a spreadsheet never runs. */
export function writeCell(
  prefix: string,
  attributes: { r: string; s: string | null },
  text: string,
  notation: Notation,
  previous: PreviousCell = {},
): string {
  if (text.length > MAX_CELL_LENGTH) refuse('cellTooLong', { limit: MAX_CELL_LENGTH });
  const cell = (type: string | null, inner: string) =>
    writeElement(newElement(`${prefix}c`, { ...attributes, t: type }, inner));
  const value = (type: string | null, content: string | number) =>
    cell(type, `<${prefix}v>${content}</${prefix}v>`);
  if (text === '') return cell(null, '');

  if (
    previous.wasIsoDate &&
    dateSerial(text.replace(/Z$/, ''), 'date', false) !== null &&
    /^\d{4}-|^\d\d:\d\d:/.test(text)
  )
    return value('d', text.trim().replace(' ', 'T'));
  const typed = valueToWrite(text, notation, previous);
  if (typeof typed === 'number') return value(null, typed);
  if (typeof typed === 'boolean') return value('b', Number(typed));
  const string = `<${prefix}t xml:space="preserve">${encodeString(text)}</${prefix}t>`;
  return cell('inlineStr', `<${prefix}is>${string}</${prefix}is>`);
}
