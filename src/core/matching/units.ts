// Notices a column whose values seem to be in another unit than its field's.
import { spellName } from '../formulas/tokens';
import type { Field } from '../model';
import { medianOf, parseNumber } from '../tables/numbers';
import { textOf, type Column, type Row } from '../tables/table';
import { wordsOf } from './vocabulary';

const MILLISECONDS = /^(?:ms|msec|millis(?:econds?)?)$|밀리초|毫秒|ミリ秒/;
const PERCENT = /^(?:pct|percent(?:age)?)$|퍼센트|백분율|百分比/;

export interface Slip {
  /** The value that gave it away. */
  value: number;
  /** Formulas that would put it right, the likeliest first. */
  fixes: string[];
  /** The name says the unit, or the values could be played in no other. */
  isSure: boolean;
}

export function findSlip(field: Field, column: Column, rows: readonly Row[]): Slip | undefined {
  if (field.kind !== 'number') return undefined;
  const texts = rows.map((row) => textOf(row, column));
  const values = texts.flatMap((text) => parseNumber(text, column.decimalComma) || []);
  if (values.length === 0 || texts.some((text) => /[%％]/.test(text))) return undefined;
  const says = (unit: RegExp) =>
    wordsOf(`${column.name} ${column.description}`).some((word) => unit.test(word));
  const slip = (value: number, divisors: number[], isSure: boolean) => ({
    value,
    fixes: divisors.map((divisor) => `${spellName(column.name)} / ${divisor}`),
    isSure,
  });
  const [most, usual] = [Math.max(...values), medianOf(values)];
  const isUnusual = usual > (field.usualMax ?? Infinity);
  if (field.unit === 'seconds')
    return isUnusual || says(MILLISECONDS) ? slip(most, [1000], says(MILLISECONDS)) : undefined;
  if (field.unit === 'share' && most > (field.max ?? Infinity)) {
    const divisors = most <= 100 ? [100] : [1000, 10_000].filter((divisor) => most <= divisor);
    // One cell of 25 among fractions is a slip in that cell, and not the column's unit.
    return usual >= 1 ? slip(most, divisors, most <= 100) : undefined;
  }
  if (field.unit === 'share')
    return says(PERCENT) && values.every(Number.isInteger) ? slip(most, [100], true) : undefined;
  return isUnusual ? slip(most, most < 5000 ? [100] : [10_000], says(PERCENT)) : undefined;
}
