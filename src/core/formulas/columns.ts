// A project's formula columns, in an order in which each can be worked out.
import { ifRefused, problem, type Problem } from '../base/problems';
import type { Column } from '../tables/table';
import type { Book, Sheet } from './book';
import { compileFormula, type Formula } from './compile';
import { ERRORS } from './results';

export interface FormulaColumn extends Formula {
  sheet: Sheet;
  column: Column;
  /** Why the formula is invalid, if it is. The column's cells then hold #REF!. */
  problems: Problem[];
}

const BROKEN: Formula = { reads: [], evaluate: () => ERRORS.broken };

const columnPlace = ({ head }: Sheet, column: Column): string => `${head.name}.${column.name}`;

function compileColumn(sheet: Sheet, column: Column): FormulaColumn {
  const compile = () => ({ ...compileFormula(column.formula!, { book: sheet.book, sheet }), problems: [] });
  return { ...ifRefused(compile, (problems) => ({ ...BROKEN, problems })), sheet, column };
}

type Needs = (from: FormulaColumn) => FormulaColumn[];

/** Maps each column that `start` depends on, however indirectly, to the shortest chain of columns that leads to it. */
function waysFrom(start: FormulaColumn, needs: Needs): Map<FormulaColumn, FormulaColumn[]> {
  const ways = new Map(needs(start).map((next) => [next, [start, next]]));
  for (const [reached, way] of ways)
    for (const next of needs(reached)) if (!ways.has(next)) ways.set(next, [...way, next]);
  return ways;
}

/**
 * Sorts the formula columns into stages, each of which depends only on earlier stages. Columns that read each other's
 * rows above, as a balance and its interest do, share a stage and are worked out together, row by row.
 */
export function formulaStages(book: Book): FormulaColumn[][] {
  const all = book.sheets.flatMap((sheet) =>
    sheet.head.columns.flatMap((column) =>
      column.formula === undefined ? [] : compileColumn(sheet, column),
    ),
  );
  const byPlace = new Map(all.map((found) => [`${found.sheet.head.id} ${found.column.id}`, found]));
  const needing =
    (...reaches: string[]): Needs =>
    ({ reads }) =>
      reads.flatMap(
        ({ table, column, reach }) => (reaches.includes(reach) && byPlace.get(`${table} ${column}`)) || [],
      );
  const needs = needing('row', 'above', 'any');

  // A circular reference is allowed only if it goes to a row above, and not through a look-up or an aggregate.
  const cycles = all.map((from) => {
    const wayBack = (far: FormulaColumn) => (far === from ? [from] : waysFrom(far, needs).get(from));
    const back = needing('any')(from).map(wayBack).find(Boolean);
    return waysFrom(from, needing('row', 'any')).get(from) ?? (back && [from, ...back]);
  });
  cycles.forEach((cycle, at) => {
    const path = cycle?.map(({ sheet, column }) => columnPlace(sheet, column)).join(' → ');
    if (path) Object.assign(all[at]!, BROKEN, { problems: [problem('formulaCycle', { path })] });
  });

  const ways = new Map(all.map((from) => [from, waysFrom(from, needs)]));
  const depth = new Map(all.map((from) => [from, new Set([from, ...ways.get(from)!.keys()]).size]));
  const depthInRow = new Map(all.map((from) => [from, waysFrom(from, needing('row')).size]));
  // A column always has more dependencies than those that it depends on, so sorting by their count gives a valid order.
  const sorted = all.toSorted(
    (a, b) => depth.get(a)! - depth.get(b)! || depthInRow.get(a)! - depthInRow.get(b)!,
  );
  const leaderOf = (from: FormulaColumn) =>
    all.find((other) => other === from || (ways.get(from)!.has(other) && ways.get(other)!.has(from)));
  return [...Map.groupBy(sorted, leaderOf).values()];
}
