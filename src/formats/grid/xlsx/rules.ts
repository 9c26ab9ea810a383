// A conditional format, a validation or a table's column has one formula for many cells, written for the first.
import { moveFormula, type SheetMoves } from './moves';
import { copyFormula, parseArea, type Area } from './parts/references';

const boundsOf = (ranges: string): Area =>
  ranges
    .split(' ')
    .map(parseArea)
    .reduce((a, b) => ({
      top: Math.min(a.top, b.top),
      left: Math.min(a.left, b.left),
      bottom: Math.max(a.bottom, b.bottom),
      right: Math.max(a.right, b.right),
    }));

/** The formula for the cell that is first now. `ranges` are the cells that it was for. */
export function moveRule(formula: string, ranges: string, sheet: string, moves: SheetMoves): string {
  const own = moves.get(sheet.toUpperCase())?.cells;
  const moved = own?.ranges(ranges);
  if (!own || !moved) return moveFormula(formula, sheet, moves);
  const [before, after] = [boundsOf(ranges), boundsOf(moved)];
  const [row, column] = [own.rows.from(after.top)!, own.columns.from(after.left)!];
  const keepsDistances = own.rows.isReordered && before.top < before.bottom;
  const forFirst = copyFormula(formula, keepsDistances ? 0 : row - before.top, column - before.left);
  return moveFormula(forFirst, sheet, moves, keepsDistances ? { down: after.top - before.top } : {});
}
