// Converts a typed unit to the column's own: `2%` in `Chance (%)` is stored as 2, and `1.5s` in `CooldownMs` as 1500.
import type { NumberField } from '../../sdk';
import { inferUnit, statedUnit, toUnit } from '../binding/units';
import { parseNumber, writeNumber } from '../tables/numbers';
import { readQuantity } from '../tables/quantities';
import { isNumeric, type Column } from '../tables/table';
import { meaningsOf } from '../vocabulary/vocabulary';

const TIME: NumberField = { kind: 'number', label: '', unit: 'seconds' };
const CHANCE: NumberField = { kind: 'number', label: '', unit: 'share', max: 1 };

function shareUnitOf(column: Column, sample: readonly string[]) {
  if (sample.some((text) => /[%％]/.test(text))) return undefined;
  const values = sample.flatMap((text) => parseNumber(text, column.decimalComma) || []);
  const { unit, isEvident } = inferUnit(CHANCE, column, values);
  return isEvident && meaningsOf(column.name).some((meaning) => ['chance', 'crit', 'dodge'].includes(meaning))
    ? 'percent'
    : unit;
}

/** Returns text such as `1.5s` as a bare number in the column's unit, or unchanged if that unit is not known. */
export function inColumnUnit(typed: string, column: Column, sample: () => readonly string[]): string {
  const read = isNumeric(column) && /[^\d\s.,]\s*$|:/.test(typed) && readQuantity(typed, column);
  if (!read || read === 'unclear' || read.max !== undefined) return typed;
  const unit =
    read.unit === 'seconds'
      ? statedUnit(TIME, column)
      : read.unit === 'percent' && shareUnitOf(column, sample());
  return unit && unit !== 'fraction' ? writeNumber(toUnit(read.value, unit), column.decimalComma) : typed;
}
