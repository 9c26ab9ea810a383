// Where a sheet's rows and columns go when some are added, deleted or moved, and what that does to references.
import type { GridPlan } from '../layout/plan-grid';
import { Axis } from './axis';
import {
  areaName,
  changeReferences,
  copyFormula,
  LAST_COLUMN,
  LAST_ROW,
  parseArea,
  type Area,
  type Corner,
} from './parts/references';
import { moveTableReferences, type MovedTable } from './table-references';

interface Place {
  row: number;
  column: number;
}

export class Moves {
  readonly rows: Axis;
  readonly columns: Axis;
  /** The last row of data that was there before, and how many new ones follow it. */
  readonly #tail: { row: number; added: number };

  constructor(plan: GridPlan, recordCount: number) {
    const rowOrigins = plan.records.map(({ origin }) => origin);
    this.rows = new Axis(rowOrigins, recordCount, LAST_ROW);
    this.columns = new Axis(plan.columns, plan.originalWidth, LAST_COLUMN);
    const lastRow = plan.records.findLastIndex(({ kind }) => kind === 'data');
    const lastOld = plan.records.findLastIndex(({ origin }, at) => at <= lastRow && origin !== null);
    this.#tail = { row: lastOld, added: lastRow - lastOld };
  }

  get isUnchanged(): boolean {
    return this.rows.isUnchanged && this.columns.isUnchanged;
  }

  area({ top, bottom, left, right }: Area): Area | null {
    const [rows, columns] = [this.rows.span(top, bottom), this.columns.span(left, right)];
    return rows && columns && { top: rows[0], bottom: rows[1], left: columns[0], right: columns[1] };
  }

  /** Extends a filter, a validation or a format that reached the last data row over the rows added below it. */
  #grown(area: Area): Area {
    return area.bottom === this.#tail.row ? { ...area, bottom: area.bottom + this.#tail.added } : area;
  }

  /** Moves a range that must stay one range. Returns an empty text if its cells were deleted. */
  range(text: string, grows: boolean): string {
    const area = this.area(parseArea(text));
    return area ? areaName(grows && text.includes(':') ? this.#grown(area) : area) : '';
  }

  /** Moves a list of ranges separated by spaces. A range is split up if its cells are no longer adjacent. */
  ranges(text: string): string {
    return text
      .split(' ')
      .flatMap((range) => {
        const { top, bottom, left, right } = parseArea(range);
        const columns = this.columns.pieces(left, right);
        const areas = this.rows
          .pieces(top, bottom)
          .flatMap(([top, bottom]) => columns.map(([left, right]) => ({ top, bottom, left, right })));
        return areas.map((area) => areaName(range.includes(':') ? this.#grown(area) : area));
      })
      .join(' ');
  }

  /** Moves the corners of a reference. `own` is the formula's cell, if the formula is on this sheet. */
  corners(corners: Corner[], own?: Place): Corner[] | null {
    const [first, last] = [corners[0]!, corners.at(-1)!];
    const move = (axis: Axis, from: number | null, to: number | null, anchor?: number) =>
      from === null || to === null ? [null, null] : axis.span(Math.min(from, to), Math.max(from, to), anchor);
    const rows = move(this.rows, first.row, last.row, own?.row);
    const columns = move(this.columns, first.column, last.column, own?.column);
    if (!rows || !columns) return null;
    return corners.map((corner, at) => ({ ...corner, row: rows[at]!, column: columns[at]! }));
  }
}

/**
 * The moves of each sheet, by its name in upper case. Only sheets with moved cells or renamed table columns are listed.
 */
export type SheetMoves = Map<string, { cells: Moves; tables: MovedTable[] }>;

interface FormulaOwner {
  /** The cell that has the formula. */
  cell?: Place;
  /**
   * For a rule over reordered rows, how far its first row moved. Rows without `$` shift by this much instead of
   * following their cell, so that "the row above" still means that in every row.
   */
  down?: number;
}

export function moveFormula(
  formula: string,
  ownSheet: string,
  moves: SheetMoves,
  { cell, down }: FormulaOwner = {},
): string {
  if (moves.size === 0) return formula;
  const own = moves.get(ownSheet.toUpperCase());
  const moved = changeReferences(formula, ({ sheet = ownSheet, corners }) => {
    const target = moves.get(sheet.toUpperCase());
    if (!target || target !== own) return target ? target.cells.corners(corners) : corners;
    if (down === undefined || corners.every(({ row, rowIsFixed }) => row === null || rowIsFixed))
      return own.cells.corners(corners, cell);
    const columns = own.cells.corners(corners.map((corner) => ({ ...corner, row: null })));
    return columns?.map((corner, at) => ({ ...corner, row: Math.max(0, corners[at]!.row! + down) })) ?? null;
  });
  if (!moved.includes('[')) return moved;
  const tables = [...moves.values()].flatMap((sheet) => sheet.tables);
  return moveTableReferences(moved, tables, own?.tables ?? []);
}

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

/**
 * A conditional format, a validation or a table column has one formula for all of `ranges`, written as for their first
 * cell. This rewrites it for the cell that comes first after the move.
 */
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
