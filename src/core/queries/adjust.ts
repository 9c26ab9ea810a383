// Arithmetic on a selection: `*1.1`, `+5`, `-=5`, `+10%`, or any formula of `value` and the row's columns.
import { z } from 'zod';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { Gap, readResult, writeResult, type Result } from '../formulas/results';
import { refuse } from '../problems';
import { cellsIn, selectionSchema, type PlacedCell } from '../project/areas';
import type { Snapshot } from '../project/snapshot';
import { formatAddress, nameRow } from '../tables/address';
import { roundTo, tidy, writeLike } from '../tables/numbers';
import { isNumeric, isWholeColumn, textOf } from '../tables/table';

export const adjustmentSchema = selectionSchema.extend({
  formula: z.string().trim(),
  /** Results are rounded to a multiple of it. */
  step: z.number().positive().optional(),
  /** Results are scaled so that they add up to it. */
  total: z.number().positive().optional(),
});

/** Whether text typed into a cell of numbers is a sum to do rather than a value. `-5` is a value. */
export const isAdjustment = (typed: string): boolean => /^\s*(?:[*/×÷^+=]|-=)\s*\S/.test(typed);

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
  { formula: typed, step, total, ...selection }: z.infer<typeof adjustmentSchema>,
) {
  const book = new Book(snapshot);
  const sheet = book.sheet(selection.table);
  let value: Result = null;
  const compile = (text: string) =>
    compileFormula(text, { book, sheet, variables: new Map([['value', () => value]]) });
  const [, operator, operand = ''] = /^([-+*/×÷^])=?(.*)$/s.exec(typed) ?? [];
  const formula = compile(operator ? `value ${operator} ${operand}` : typed || 'value');
  // "+10%" on 200 means 220, but on 5% it means 15%.
  const byShare = /^[-+]=?\s*[\d.]+\s*%$/.test(typed)
    ? compile(`value * (1 ${operator} ${operand})`)
    : formula;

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
    const result = (old.includes('%') ? formula : byShare).evaluate(row, index);
    if (result instanceof Gap && result.isError) {
      const place = formatAddress(sheet.head.name, nameRow(sheet.head, row, index), column.name);
      refuse(
        'adjustFails',
        { text: result.text },
        { place, cell: { table: selection.table, row: row.id, column: column.id } },
      );
    }
    if (typeof result === 'number') numbers.push({ ...cell, result });
    else cells.push({ ...cell, text: writeResult(result, column) });
  }

  const grain = numbers.some(({ column }) => isWholeColumn(column))
    ? Math.max(1, Math.round(step ?? 1))
    : step;
  const results = numbers.map(({ result }) => result);
  for (const [at, result] of (total ? apportion(results, total, grain) : results).entries()) {
    const { row, index, column } = numbers[at]!;
    const old = textOf(row, column);
    const stepped = step && !total ? roundTo(result, step) : tidy(result);
    const final = isWholeColumn(column) ? roundTo(stepped, 1) : stepped;
    if (final !== stepped) rounded++;
    const text = final === readResult(old, column) ? old : writeLike(final, old, column.decimalComma);
    cells.push({ row, index, column, text });
  }
  return { cells, rounded, skipped };
}
