// Keeps verdicts from resting on a result of Excel's that Steelyard could not bring up to date.
import type { CellRef } from '../base/cell-ref';
import { UserError, type Problem } from '../base/problems';
import type { Snapshot } from '../project/snapshot';
import { staleCells } from '../workbooks/results';
import { refKey, Tracer } from './trace';

const [MAX_NAMED, MAX_REFUSED] = [200, 5];

/** A problem for each stale cell that is among these, or that any of them is calculated from. */
export function findStale(snapshot: Snapshot, cells: readonly CellRef[]): Problem[] {
  const stale = new Map(
    cells.length > 0 ? staleCells(snapshot).map((found) => [refKey(found.cell), found]) : [],
  );
  if (stale.size === 0) return [];
  const tracer = new Tracer(snapshot);
  const reached = new Map(cells.map((cell) => [refKey(cell), cell]));
  const problems: Problem[] = [];
  for (const [key, cell] of reached) {
    const why = stale.get(key)?.why;
    if (why && problems.push({ ...why(), place: tracer.describe(cell).address, cell }) === MAX_NAMED) break;
    for (const input of (!why && tracer.restsOn(cell)) || []) reached.set(refKey(input), input);
  }
  return problems;
}

export function refuseStale(snapshot: Snapshot, cells: readonly CellRef[]): void {
  const problems = findStale(snapshot, cells);
  if (problems.length > 0) throw new UserError(problems.slice(0, MAX_REFUSED));
}

/** The same for all that a table holds. */
export function findStaleIn(snapshot: Snapshot, table: number): Problem[] {
  if (staleCells(snapshot).length === 0) return [];
  const { rows, columns } = snapshot.table(table);
  return findStale(
    snapshot,
    rows.flatMap((row) => columns.map((column) => ({ table, row: row.id, column: column.id }))),
  );
}
