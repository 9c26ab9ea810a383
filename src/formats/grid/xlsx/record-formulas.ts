// Reads the formulas of a table's records, and rewrites one for another record.
import {
  areaOf,
  changeReferences,
  scanFormula,
  type Corner,
  type Reference,
} from '../../../core/excel/addresses';
import { Axis } from '../layout/axis';
import type { GridEdit, SheetPlan } from '../layout/plan-sheet';
import { placeInSheet, type Place } from '../layout/region';
import { recordDirection } from '../layout/sheet-blocks';
import { crossing, lastLine, type Direction } from '../layout/step';
import type { Link } from './chains';
import { moveFormula, type SheetMoves } from './moves';

/** A formula, and the cell that it was written for. */
export interface PlacedFormula extends Place {
  text: string;
}

export interface Destination {
  /** The new line of the record that is this many records away. Undefined treats such a cell as any other. */
  lineAt(offset: number): number | undefined;
  /** The new lines of the records at which a running total may start or end, by their old lines. */
  ends?: Map<number, number>;
  /** How far a reference to anything else shifts. */
  shiftOf(reference: Reference, position: number): number;
}

/** Keeps a pattern's offsets positive, and apart from real lines. */
const FAR = 4_000_000;

const NUMBER = /(?<![\w$.])\d+(?:\.\d+)?/g;

export class RecordFormulas {
  readonly direction: Direction;
  /** The old line of each record. */
  readonly lines: number[];
  readonly #plan: SheetPlan;
  readonly #moves: SheetMoves;
  /** By old line. The lines just before and after the records count too, as a first formula may read the header. */
  readonly #records: Map<number, number>;
  readonly #fields: { axis: Axis; count: number; old: number; now: number };

  constructor(plan: SheetPlan, { grid, plan: own }: GridEdit, moves: SheetMoves) {
    [this.#plan, this.#moves, this.direction] = [plan, moves, recordDirection(grid.frame)];
    this.lines = grid.placement.records.map((record) => placeInSheet(grid.frame, record, 0)[this.direction]);
    const around = this.lines.length > 0 ? [this.lines[0]! - 1, ...this.lines, this.lines.at(-1)! + 1] : [];
    this.#records = new Map(around.map((line, at) => [line, at - 1]));
    const across = crossing(this.direction);
    this.#fields = {
      axis: new Axis(own.columns, own.originalWidth, lastLine(across)),
      count: own.originalWidth,
      old: placeInSheet(grid.frame, 0, 0)[across],
      now: plan.placeOf(grid, 0, 0)![across],
    };
  }

  linkOf(formula: PlacedFormula): Link {
    const link: Link = { pattern: '', offsets: [], hasRange: false };
    link.pattern = changeReferences(formula.text, (reference) => {
      const offsets = this.#offsetsOf(reference, formula);
      link.offsets.push(...(offsets ?? []).filter((offset) => offset !== null));
      link.hasRange ||= new Set(offsets).size > 1;
      return reference.corners.map((corner, at) => {
        if (!this.#isRelative(corner)) return corner;
        const line = offsets
          ? FAR + offsets[at]!
          : 2 * FAR + corner[this.direction]! - formula[this.direction];
        return { ...corner, [this.direction]: line };
      });
    });
    // The steps of a running total are often typed into its formulas, as in `=P12+9` and `=P13+11`.
    return { ...link, pattern: link.pattern.replace(NUMBER, '0') };
  }

  rewrite(formula: PlacedFormula, { lineAt, ends, shiftOf }: Destination): string {
    const { direction } = this;
    let position = -1;
    return moveFormula(formula.text, this.#plan.sheet.name, this.#moves, {
      cell: formula,
      place: (reference, follow) => {
        position++;
        const lines = this.#offsetsOf(reference, formula)?.map((offset, at) => {
          if (offset !== null) return lineAt(offset);
          const fixed = reference.corners[at] as Corner & Place;
          return ends?.get(fixed[direction]) ?? this.#plan.moves.toOrNext(fixed)[direction];
        });
        if (lines && !lines.includes(undefined)) return this.#inTable(reference.corners, lines as number[]);
        const shift = shiftOf(reference, position);
        const corners = follow(reference.corners)?.map((corner) =>
          this.#isRelative(corner) ? { ...corner, [direction]: corner[direction]! + shift } : corner,
        );
        return corners?.every((corner) => (corner[direction] ?? 0) >= 0) ? corners : null;
      },
    });
  }

  /** Whether `other` has a reference that lies `distance` lines after this one, at a given position or at any. */
  isEchoed(
    reference: Reference,
    other: PlacedFormula | undefined,
    distance: number,
    position?: number,
  ): boolean {
    const across = crossing(this.direction);
    return scanFormula(other?.text ?? '').references.some(
      ({ sheet, corners }, at) =>
        (position ?? at) === at &&
        sheet === reference.sheet &&
        corners.every((corner, end) => {
          const own = reference.corners[end];
          const shift = this.#isRelative(corner) ? distance : 0;
          return (
            corner[across] === own?.[across] &&
            (corner[this.direction] ?? 0) === (own[this.direction] ?? 0) + shift
          );
        }),
    );
  }

  #isRelative(corner: Corner): boolean {
    return corner[this.direction] !== null && !corner[`${this.direction}IsFixed`];
  }

  /** For a reference that moves along with its formula inside the table: how many records away each corner without `$` is. */
  #offsetsOf({ sheet, corners }: Reference, formula: Place): (number | null)[] | undefined {
    const { old, count } = this.#fields;
    const isOwnSheet = sheet === undefined || sheet.toUpperCase() === this.#plan.sheet.name.toUpperCase();
    const isInside = (corner: Corner) => {
      const field = (corner[crossing(this.direction)] ?? -1) - old;
      return field >= 0 && field < count;
    };
    if (!isOwnSheet || !corners.every(isInside) || !corners.some((one) => this.#isRelative(one))) return;
    const own = formula[this.direction];
    const offsets = corners.map((corner) => {
      if (!this.#isRelative(corner)) return null;
      const line = corner[this.direction]!;
      return line === own ? 0 : this.#records.get(line)! - this.#records.get(own)!;
    });
    return offsets.includes(NaN) ? undefined : offsets;
  }

  #inTable(corners: Corner[], lines: number[]): Corner[] | null {
    const { axis, old, now } = this.#fields;
    const { top, bottom, left, right } = areaOf(corners);
    const [first, last] = this.direction === 'row' ? [left, right] : [top, bottom];
    const span = axis.span(first - old, last - old);
    if (!span || lines.some((line) => line < 0)) return null;
    return corners.map((corner, at) => ({
      ...corner,
      [this.direction]: lines[at],
      [crossing(this.direction)]: now + span[at]!,
    }));
  }
}
