// Where a sheet's cells go when rows and columns of its tables are added, deleted or moved, and what that does to ranges.
import { areaName, areaOf, LAST_COLUMN, parseArea, type Corner } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import type { Axis } from './axis';
import type { Place } from './region';
import { cellArea, turned, type Direction, type RangeUse, type Step } from './step';

export class Moves {
  readonly steps: readonly Step[];
  readonly isUnchanged: boolean;

  constructor(steps: readonly Step[]) {
    this.steps = steps;
    this.isUnchanged = steps.length === 0;
  }

  /** The new place of a cell, or null if it was deleted. */
  to(origin: Place): Place | null {
    return this.steps.reduce<Place | null>((place, step) => place && step.follow(place, 'to'), origin);
  }

  /** The new place of a cell or, if it was deleted, that of the next one. */
  toOrNext(origin: Place): Place {
    return this.steps.reduce((place, step) => step.follow(place, 'toOrNext')!, origin);
  }

  /** The old place of a cell, or null if it was added. */
  from(place: Place): Place | null {
    return this.steps.reduceRight<Place | null>((later, step) => later && step.follow(later, 'from'), place);
  }

  /** How the heights of rows, or the widths of columns, move, step by step. */
  linesOf(direction: Direction): Axis[] {
    return this.steps.flatMap((step) => (step.direction === direction ? step.lines : []));
  }

  /** The old row whose height a row has, or the old column whose width a column has. Null if it is new. */
  lineFrom(direction: Direction, line: number): number | null {
    return this.linesOf(direction).reduceRight<number | null>(
      (later, axis) => (later === null ? null : axis.from(later)),
      line,
    );
  }

  lineTo(direction: Direction, line: number): number | null {
    return this.linesOf(direction).reduce<number | null>(
      (earlier, axis) => (earlier === null ? null : axis.to(earlier)),
      line,
    );
  }

  /** Whether all of a row stays as it is. */
  keepsRow(row: number): boolean {
    const area = { top: row, bottom: row, left: 0, right: LAST_COLUMN };
    return this.steps.every((step) =>
      step
        .lanesOf(area)
        .every(({ axis }) => (step.direction === 'row' ? axis.to(row) === row : axis.isUnchanged)),
    );
  }

  /** Where some of an area's columns go. */
  columnsIn(area: Area, left: number, right = left): Area | null {
    return this.area({ top: area.top, bottom: area.bottom, left, right }, { grows: 'format' });
  }

  /** Moves an area that must stay one area. */
  area(before: Area, use: RangeUse = {}): Area | null {
    if (!use.grows && before.top === before.bottom && before.left === before.right) {
      const place = this.to({ row: before.top, column: before.left });
      return place && cellArea(place);
    }
    let [area, own]: [Area | null, Place | undefined] = [before, use.own];
    for (const step of this.steps) {
      area &&= step.area(area, { ...use, own });
      own &&= step.follow(own, 'to') ?? undefined;
    }
    return area;
  }

  /** Splits an area into those that its cells now take up. They may include cells that were added between them. */
  pieces(area: Area, use?: RangeUse): Area[] {
    return this.steps.reduce((areas, step) => areas.flatMap((piece) => step.pieces(piece, use)), [area]);
  }

  /** Whether a test holds for any step, which is given the area as it finds it. */
  some(before: Area, test: (step: Step, area: Area) => boolean): boolean {
    let area: Area | null = before;
    for (const step of this.steps) {
      if (area && test(step, area)) return true;
      area &&= step.area(area);
    }
    return false;
  }

  /** Whether an area lies in lanes that take its cells apart. */
  tears(before: Area): boolean {
    return this.some(before, (step, area) => {
      const { left, right } = turned(area, step.direction);
      const pieces = step.pieces(area).map((piece) => turned(piece, step.direction));
      return pieces.some((piece) => piece.left !== left || piece.right !== right);
    });
  }

  /** Moves a range that must stay one range. Returns an empty text if its cells were deleted. */
  range(text: string, grows: boolean): string {
    const area = this.area(parseArea(text), grows && text.includes(':') ? { grows: 'format' } : {});
    return area ? areaName(area) : '';
  }

  /** Moves a list of ranges separated by spaces. A range is split up if its cells are no longer adjacent. */
  ranges(text: string): string {
    return text
      .split(' ')
      .flatMap((range) => this.pieces(parseArea(range), range.includes(':') ? { grows: 'format' } : {}))
      .map(areaName)
      .join(' ');
  }

  /** Moves the corners of a reference. */
  corners(corners: Corner[], use: RangeUse = {}): Corner[] | null {
    const area = this.area(areaOf(corners), corners.length > 1 ? { ...use, grows: 'formula' } : use);
    return area && withArea(corners, area);
  }
}

/** The same kind of reference, to another area. */
export const withArea = (corners: Corner[], { top, left, bottom, right }: Area): Corner[] =>
  corners.map((corner, at) => ({
    ...corner,
    row: corner.row === null ? null : at === 0 ? top : bottom,
    column: corner.column === null ? null : at === 0 ? left : right,
  }));

/** Whether a step adds, deletes or reorders lines inside an area. */
export function disturbs(step: Step, area: Area): boolean {
  const { top, bottom } = turned(area, step.direction);
  return step.lanesOf(area).some(({ axis }) => !axis.keepsWhole(top, bottom));
}
