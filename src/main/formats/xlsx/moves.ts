// Where a sheet's rows and columns go when some are added or deleted, and what that does to references.
import type { GridPlan } from '../grid/plan-grid';
import {
  areaName,
  changeReferences,
  LAST_COLUMN,
  LAST_ROW,
  parseArea,
  type Area,
  type Corner,
} from './references';

export class Axis {
  readonly isStill: boolean;
  readonly #places: (number | null)[];
  readonly #growth: number;
  readonly #last: number;

  /** `origins` says where each of the first places stood, among the first `count`. The rest follow them. */
  constructor(origins: readonly (number | null)[], count: number, last: number) {
    this.#places = new Array<number | null>(count).fill(null);
    origins.forEach((origin, place) => origin !== null && (this.#places[origin] = place));
    this.#growth = origins.length - count;
    this.#last = last;
    this.isStill = this.#growth === 0 && this.#places.every((place, origin) => place === origin);
  }

  /** Null for what was deleted. */
  to(origin: number): number | null {
    if (origin < this.#places.length) return this.#places[origin] ?? null;
    return origin >= this.#last ? origin : Math.min(this.#last, origin + this.#growth);
  }

  /** A stretch shrinks to what is left of it. */
  span(first: number, last: number): [number, number] | null {
    while (first <= last && this.to(first) === null) first++;
    while (first <= last && this.to(last) === null) last--;
    if (first > last) return null;
    const ends = [this.to(first)!, this.to(last)!];
    return [Math.min(...ends), Math.max(...ends)];
  }
}

export class Moves {
  readonly rows: Axis;
  readonly columns: Axis;
  /** The last row of data that was there before, and how many new ones follow it. */
  readonly #tail: { row: number; added: number };

  constructor(plan: GridPlan, recordCount: number) {
    this.rows = new Axis(
      plan.records.map(({ origin }) => origin),
      recordCount,
      LAST_ROW,
    );
    this.columns = new Axis(plan.columns, plan.originalWidth, LAST_COLUMN);
    const lastRow = plan.records.findLastIndex(({ row }) => row !== null);
    const lastOld = plan.records.findLastIndex(({ origin }, at) => at <= lastRow && origin !== null);
    this.#tail = { row: lastOld, added: lastRow - lastOld };
  }

  get isStill(): boolean {
    return this.rows.isStill && this.columns.isStill;
  }

  area({ top, bottom, left, right }: Area): Area | null {
    const [rows, columns] = [this.rows.span(top, bottom), this.columns.span(left, right)];
    return rows && columns && { top: rows[0], bottom: rows[1], left: columns[0], right: columns[1] };
  }

  /** Ranges parted by spaces. A filter, a validation or a format that reached the last row takes in new ones too. */
  ranges(text: string, grows: boolean): string {
    return text
      .split(' ')
      .flatMap((range) => {
        const area = this.area(parseArea(range));
        const reachesEnd = grows && range.includes(':') && area?.bottom === this.#tail.row;
        return area ? areaName({ ...area, bottom: area.bottom + (reachesEnd ? this.#tail.added : 0) }) : [];
      })
      .join(' ');
  }

  corners([first, last]: Corner[]): Corner[] | null {
    const move = (axis: Axis, from: number | null, to: number | null) =>
      from === null || to === null ? [null, null] : axis.span(Math.min(from, to), Math.max(from, to));
    const rows = move(this.rows, first!.row, (last ?? first!).row);
    const columns = move(this.columns, first!.column, (last ?? first!).column);
    return (
      rows &&
      columns &&
      [first!, ...(last ? [last] : [])].map((corner, at) => ({
        ...corner,
        row: rows[at]!,
        column: columns[at]!,
      }))
    );
  }
}

/** By the sheet's name in capitals, and only for sheets where something moves. */
export type SheetMoves = Map<string, Moves>;

export function moveFormula(formula: string, ownSheet: string, moves: SheetMoves): string {
  if (moves.size === 0) return formula;
  return changeReferences(formula, ({ sheet = ownSheet, corners }) => {
    const moved = moves.get(sheet.toUpperCase());
    return moved ? moved.corners(corners) : corners;
  });
}
