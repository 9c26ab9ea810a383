// Arithmetic on a selection: `*1.1`, `+5`, `-=5`, `+10%`, or any formula of `value` and the row's columns.
import { z } from 'zod';
import type { Surroundings } from '../changes/change';
import { asDecimal } from '../changes/fit-column';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { Gap, readResult, writeResult, type Result } from '../formulas/results';
import { refuse } from '../problems';
import { cellsIn, placeOf, selectionSchema, type PlacedCell } from '../project/areas';
import { sampler } from '../project/sample';
import type { Snapshot } from '../project/snapshot';
import { cleanTyped } from '../tables/number-style';
import { roundTo, tidy } from '../tables/numbers';
import { writeLike } from '../tables/quantity-style';
import { isNumeric, isWholeColumn, textOf, type Column } from '../tables/table';

export const adjustmentSchema = selectionSchema.extend({
  formula: z.string().trim(),
  /** Results are rounded to a multiple of it. */
  step: z.number().positive().optional(),
  /** Results are scaled so that they add up to it. */
  total: z.number().positive().optional(),
});

const BY_SHARE = /^[-+]=?\s*[\d.]+\s*%$/;

/**
 * Whether text typed into a cell of numbers is a sum to do rather than a value. `-5` is a value. So is `-10%` where it
 * goes into one cell that is empty or holds a percentage: `replaced` is the text of that one cell.
 */
export function isAdjustment(typed: string, replaced?: string): boolean {
  const text = cleanTyped(typed);
  if (/^(?:[*/×÷^+=]|-=)\s*\S/.test(text)) return true;
  return BY_SHARE.test(text) && (replaced === undefined || (/\d/.test(replaced) && !/[%％]/.test(replaced)));
}

/** Scales numbers to a total. In steps, those that rounding down costs most get what is left over. */
function apportion(values: number[], total: number, step: number | undefined): number[] {
  const sum = values.reduce((all, value) => all + value, 0);
  if (!(sum > 0) || values.some((value) => value < 0)) refuse('nothingToScale');
  if (!step) return values.map((value) => (value * total) / sum);
  const steps = tidy(total / step);
  if (!Number.isInteger(steps)) refuse('totalOffStep', { total, step });
  const shares = values.map((value) => tidy((value * steps) / sum));
  const left = shares.reduce((rest, share) => rest - Math.floor(share), steps);
  const raised = new Set(
    [...shares.keys()].sort((a, b) => (shares[b]! % 1) - (shares[a]! % 1)).slice(0, left),
  );
  return shares.map((share, at) => (Math.floor(share) + Number(raised.has(at))) * step);
}

export function adjustCells(
  snapshot: Snapshot,
  { formula: written, step, total, ...selection }: z.infer<typeof adjustmentSchema>,
  { staysWhole }: Pick<Surroundings, 'staysWhole'>,
) {
  // Names and quoted text may need their wide letters and dashes.
  const typed = /[\p{L}"[]/u.test(written) ? written : cleanTyped(written);
  const book = new Book(snapshot);
  const sheet = book.sheet(selection.table);
  let value: Result = null;
  const compile = (text: string) =>
    compileFormula(text, { book, sheet, variables: new Map([['value', () => value]]) });
  const [, operator, operand = ''] = /^([-+*/×÷^])=?(.*)$/s.exec(typed) ?? [];
  const formula = compile(operator ? `value ${operator} ${operand}` : typed || 'value');
  // "+10%" on 200 means 220, but on 5% it means 15%.
  const byShare = BY_SHARE.test(typed) ? compile(`value * (1 ${operator} ${operand})`) : formula;

  const cells: (PlacedCell & { text: string })[] = [];
  const numbers: (PlacedCell & { result: number })[] = [];
  let [rounded, skipped] = [0, 0];
  for (const cell of cellsIn(snapshot, selection).filter(({ column }) => !column.helper)) {
    const { row, index, column } = cell;
    const old = textOf(row, column);
    value = readResult(old, column);
    if ((operator || !typed) && !(isNumeric(column) && typeof value === 'number')) {
      if (value !== null) skipped++;
      continue;
    }
    const result = (/[%％]/.test(old) ? formula : byShare).evaluate(row, index);
    if (result instanceof Gap && result.isError)
      refuse('adjustFails', { text: result.text }, placeOf(sheet.head, cell));
    if (typeof result === 'number') numbers.push({ ...cell, result });
    else cells.push({ ...cell, text: writeResult(result, column) });
  }

  // Weights that are brought to a total stay whole, unless the step or the total leaves no room for that.
  const sharesWholes =
    total !== undefined && Number.isInteger(total) && total > numbers.length && Number.isInteger(step ?? 1);
  const isKeptWhole = (column: Column) =>
    isWholeColumn(column) && (sharesWholes || Boolean(staysWhole?.(sheet.head, column)));
  const grain =
    total && numbers.some(({ column }) => isKeptWhole(column)) ? Math.max(1, Math.round(step ?? 1)) : step;
  const sampleOf = sampler(snapshot, sheet.head);
  const wholeColumns = [...new Set(numbers.map(({ column }) => column))].filter(isWholeColumn);
  const widened = new Map(
    wholeColumns.map((column) => [column, asDecimal(sheet.head, column, sampleOf(column))]),
  );
  const results = numbers.map(({ result }) => result);
  let firstRounded: (PlacedCell & { result: number }) | undefined;
  for (const [at, result] of (total ? apportion(results, total, grain) : results).entries()) {
    const { row, index, column } = numbers[at]!;
    const old = textOf(row, column);
    const stepped = step && !total ? roundTo(result, step) : tidy(result);
    const final = Number.isInteger(stepped) || !isKeptWhole(column) ? stepped : roundTo(stepped, 1);
    if (final !== stepped) {
      rounded++;
      firstRounded ??= { row, index, column, result: stepped };
    }
    // With a point, 1.125 could be read as a thousand and more in a table of decimal commas.
    const { decimalComma } = widened.get(column) ?? column;
    const text = final === readResult(old, column) ? old : writeLike(final, old, { decimalComma });
    cells.push({ row, index, column, text });
  }
  if (firstRounded && cells.every(({ row, column, text }) => text === textOf(row, column))) {
    const { column, result } = firstRounded;
    refuse(
      'wholeNumbersOnly',
      { name: column.name, text: String(result) },
      placeOf(sheet.head, firstRounded),
    );
  }
  return { cells, rounded, skipped };
}
