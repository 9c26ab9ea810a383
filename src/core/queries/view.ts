// Sorting and filtering. They choose what the grid shows, and leave the table's own order alone.
import { z } from 'zod';
import { UserError } from '../base/problems';
import { Book, type Sheet } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { isLong } from '../formulas/exact';
import { Amount, UnknownValue, writeResult } from '../formulas/results';
import { columnOf } from '../project/draft';
import { matcherOf } from '../project/search';
import type { Snapshot } from '../project/snapshot';
import { toIdRanges, type IdRanges } from '../project/source';
import { spellOutM } from '../tables/quantities';
import { isNumeric, textOf, type Column, type Row } from '../tables/table';

export const viewSchema = z.object({
  /** The columns to sort by. Each later one breaks the ties of those before it. */
  sort: z.array(z.object({ column: z.int(), descending: z.boolean() })).default([]),
  filters: z
    .array(
      z.object({
        column: z.int(),
        /** Only cells with one of these texts. */
        values: z.array(z.string()).optional(),
        /** A comparison such as `>= 10`, or else text that the cell has to contain. */
        condition: z.string().optional(),
      }),
    )
    .default([]),
});
export type View = z.infer<typeof viewSchema>;
export type Filter = View['filters'][number];

const collator = new Intl.Collator('en', { numeric: true });

/** Numbers sort before text. Errors, TBDs and empty cells come last in either direction. */
export function sortKey(sheet: Sheet, row: Row, column: Column) {
  const value = sheet.readFigure(row, column);
  if (value instanceof Amount && value.quantity) {
    const { value: number, max = number } = value.quantity;
    return { rank: 0, number, max, text: '' };
  }
  const number =
    typeof value === 'number' || (isLong(value) && isNumeric(column)) ? Number(value) : undefined;
  const rank = value === null ? 3 : value instanceof UnknownValue ? 2 : number === undefined ? 1 : 0;
  // Two long numbers may round to the same double, so what the rounding dropped breaks the tie.
  const max =
    rank === 0 && isLong(value) ? Number(BigInt(value.split('.')[0]!) - BigInt(number!)) : (number ?? 0);
  return { rank, number: number ?? 0, max, text: rank === 0 ? '' : writeResult(value) };
}

export function compareKeys(a: ReturnType<typeof sortKey>, b: typeof a, descending = false): number {
  if (a.rank !== b.rank && Math.max(a.rank, b.rank) >= 2) return a.rank - b.rank;
  const order =
    a.rank - b.rank ||
    a.number - b.number ||
    a.max - b.max ||
    (a.text === b.text ? 0 : collator.compare(a.text, b.text));
  return descending ? -order : order;
}

function conditionTest(
  sheet: Sheet,
  column: Column,
  condition: string,
): (row: Row, index: number) => boolean {
  if (!/^[<>=!≤≥≠]/.test(condition)) {
    const { matches } = matcherOf({ text: condition });
    return (row) => matches(textOf(row, column));
  }
  let current: Row;
  const variables = new Map([['value', () => sheet.read(current, column)]]);
  const { evaluate } = compileFormula(`value ${spellOutM(condition, column)}`, {
    book: sheet.book,
    sheet,
    variables,
  });
  return (row, index) => {
    const result = evaluate((current = row), index);
    // A cell such as `3~5` neither passes nor fails a comparison, so it is reported and not silently hidden.
    if (result instanceof UnknownValue && result.cause && sheet.holdsQuantities(column))
      throw new UserError([result.cause()]);
    return result === true;
  };
}

/** The ids of the rows shown, in order. */
export function viewRows(snapshot: Snapshot, table: number, { sort, filters }: View): IdRanges {
  const sheet = new Book(snapshot).sheet(table);
  const { head, rows } = sheet;
  const tests = filters.flatMap(({ column: id, values, condition }) => {
    const [column, allowed] = [columnOf(head, id), new Set(values)];
    return [
      ...(values ? [(row: Row) => allowed.has(textOf(row, column).trim())] : []),
      ...(condition?.trim() ? [conditionTest(sheet, column, condition.trim())] : []),
    ];
  });
  const shown = rows
    .filter((row, index) => tests.every((test) => test(row, index)))
    .map((row) => ({
      id: row.id,
      keys: sort.map(({ column }) => sortKey(sheet, row, columnOf(head, column))),
    }));
  shown.sort((a, b) =>
    sort.reduce((order, { descending }, at) => order || compareKeys(a.keys[at]!, b.keys[at]!, descending), 0),
  );
  return toIdRanges(shown.map(({ id }) => id));
}
