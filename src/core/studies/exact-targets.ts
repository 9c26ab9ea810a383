// Judges the targets that need no trials: those on cells, and those on a formula over tables.
import { refKey } from '../formulas/trace';
import type { SavedTarget } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { checkBand, verdictOf } from '../runner/result';
import { figureOfTarget, resolveTarget } from '../targets/targets';
import type { Reading } from '../tuning/problem';
import { readCellTarget, summarizeCells } from './cell-targets';
import type { TargetResult } from './results';

export type ExactResult = ReturnType<typeof summarizeCells>;

export function judgeExactly(snapshot: Snapshot, target: SavedTarget): ExactResult {
  if (target.cells !== undefined)
    return summarizeCells(readCellTarget(snapshot, { ...target, cells: target.cells }));
  const { min, max } = resolveTarget(snapshot, target);
  checkBand({ name: target.name, min, max });
  const figure = figureOfTarget(snapshot, target, []);
  const verdict = figure.value === null ? 'missed' : verdictOf(figure, { min, max });
  return { ...figure, isExact: true, min, max, verdict, unit: target.unit };
}

/** What the tuner sees of a target: one reading, or for a column one for each row that it had at the `start`. */
export function readingsOf(judged: ExactResult | TargetResult, start: ExactResult | TargetResult): Reading[] {
  const { value, low, high, min, max } = judged;
  if (!start.cellResults?.isColumn) return [{ value, low, high, min, max }];
  const now = new Map(judged.cellResults!.results.map((result) => [refKey(result.cell), result]));
  return start.cellResults.results.map((first) => {
    const row = now.get(refKey(first.cell)) ?? { ...first, value: null };
    return { value: row.value, low: row.value, high: row.value, min: row.min, max: row.max };
  });
}
