// The results of workbooks' formulas, and which of them cannot be trusted.
import type { CellRef } from '../base/cell-ref';
import { ifRefused, problem, type Problem } from '../base/problems';
import { STALE, type Distrust } from '../excel/calculation';
import type { SheetCell } from '../excel/cells';
import { computedTest, hadFormula, isAsRead } from '../project/computed';
import type { Snapshot, TableHead } from '../project/snapshot';
import { textOf } from '../tables/table';
import { changedHeadings } from './headings';
import { refOf, type LiveWorkbook } from './live-workbook';
import { liveWorkbook, workbooksIn } from './open';
import { describeDistrust } from './distrust';

/** Says why a result is stale. One with no cause was stored by a release that did not calculate. */
function whyStale({ calculation }: LiveWorkbook, place: SheetCell): Problem {
  const cause = calculation.causeOf(place);
  return cause ? problem('staleResult', describeDistrust(cause)) : problem('notRecalculated');
}

const withEmptyResults = new WeakMap<TableHead, boolean>();

/** Where a file has no result for a formula, the cell can be stale before anything is edited. */
function hasEmptyResult(snapshot: Snapshot, head: TableHead): boolean {
  if (!withEmptyResults.has(head)) {
    const columns = head.columns.filter(({ id }) => head.source!.sheet!.computed.some(([own]) => own === id));
    const isEmpty = (column: (typeof columns)[number]) =>
      snapshot.table(head.id).rows.some((row) => textOf(row, column) === '' && hadFormula(head, row, column));
    withEmptyResults.set(head, columns.some(isEmpty));
  }
  return withEmptyResults.get(head)!;
}

export interface StaleCell {
  cell: CellRef;
  /** Call it before the workbook is asked for in another state. */
  why(): Problem;
}

const staleIn = (workbook: LiveWorkbook) =>
  [...new Set([...workbook.unknown, ...workbook.outdated.keys()])].filter((cell) => workbook.isStale(cell));

/** The tables' cells whose results are not up to date. There are seldom any. */
export function staleCells(snapshot: Snapshot): StaleCell[] {
  return [...workbooksIn(snapshot)].flatMap(([source, heads]) => {
    if (heads.every((head) => isAsRead(head) && !hasEmptyResult(snapshot, head))) return [];
    const find = () => {
      const workbook = liveWorkbook(snapshot, source);
      return staleIn(workbook).map((cell) => ({
        cell: refOf(cell),
        why: () => whyStale(workbook, cell.place),
      }));
    };
    // An earlier release took edits that the workbook cannot hold, such as a row in the middle of an array formula.
    return ifRefused(find, ([cause]) =>
      heads.flatMap((head) => resultsIn(snapshot, head)).map((cell) => ({ cell, why: () => cause! })),
    );
  });
}

function resultsIn(snapshot: Snapshot, head: TableHead): CellRef[] {
  const isComputed = computedTest(snapshot.objects, head);
  return snapshot
    .table(head.id)
    .rows.flatMap((row) =>
      head.columns.flatMap((column) =>
        isComputed(row, column) ? { table: head.id, row: row.id, column: column.id } : [],
      ),
    );
}

/** The results, in tables or not, that writing a workbook would have to leave empty. */
export function resultsLostByWriting(
  snapshot: Snapshot,
  source: number,
): { place: SheetCell; cause: Distrust }[] {
  if (workbooksIn(snapshot).get(source)?.every(isAsRead) ?? true) return [];
  const { file, calculation } = liveWorkbook(snapshot, source);
  return file.formulas
    .filter((formula) => calculation.valueAt(formula) === STALE && !file.wasUnsaved(formula))
    .map((place) => ({ place, cause: calculation.causeOf(place)! }));
}

export interface ComputedCell extends CellRef {
  formula: string;
  /** Set if the result is stale. */
  stale?: Problem;
}

/**
 * The formulas in some rows of a table, those that are typed over included, how many of all its results are stale, and
 * which of its headings have changed.
 */
export function computedCells(snapshot: Snapshot, head: TableHead, rows: readonly number[]) {
  if (!head.source?.sheet) return { cells: [], staleCount: 0, headings: [] };
  const workbook = liveWorkbook(snapshot, head.source.source);
  const cells = rows.flatMap((row) =>
    head.columns.flatMap(({ id: column }): ComputedCell | [] => {
      const own = workbook.cellAt({ table: head.id, row, column });
      const cell = own && workbook.withFormula(own);
      if (!cell) return [];
      const stale = workbook.isStale(cell) ? whyStale(workbook, cell.place) : undefined;
      return {
        table: head.id,
        row,
        column,
        formula: workbook.calculation.formulaAt(cell.place)!.text,
        stale,
      };
    }),
  );
  const staleCount = staleIn(workbook).filter(({ table }) => table.head.id === head.id).length;
  return { cells, staleCount, headings: changedHeadings(snapshot, head) };
}
