// How a formula gets at cells. All that it reads is noted, so it depends on just what it read the last time.
import { type Book, type Cell, type Formula, Range, Ref, Refs, type Sheet, type Value } from './book';
import type { ExcelValue } from './cells';
import { LARGEST_ARRAY, Matrix } from './matrix';
import { Summary } from './summary';
import { fail, known, Stale, Unsupported, VALUE } from './values';

/** Thrown by a formula that needs results that are still due. It is begun again when they are there. */
export const WAIT = Symbol('wait');

const MOST_KEPT_VALUES = 2 * LARGEST_ARRAY;
const MOST_STEPS = 30_000_000;

export type Code = (reader: Reader) => Value;

const circularAt = ({ place }: Cell) => new Stale({ cell: place, reason: 'circular' });

export class Reader {
  /** The cell or the array area whose formula is being calculated. */
  here!: Ref;
  reads: (Cell | Range)[] = [];
  /** If present, it collects the cells whose values were used, and not only searched. */
  used: Ref[] | undefined = undefined;
  readonly awaited: Formula[] = [];
  /** Formulas that were read while they were waiting to be checked, which closes a circle. */
  readonly circling = new Set<Formula>();
  /** Whether formulas are being checked against their saved results. */
  isChecking = false;
  private formula!: Formula;
  /** Set once the formula has read a cell that rests on it, unless it may take that cell's saved result. */
  private circular: Stale | undefined = undefined;
  private steps = 0;
  private circles = 0;
  private kept: Range[] = [];
  private keptValues = 0;

  constructor(readonly book: Book) {}

  begin(formula: Formula): void {
    this.formula = formula;
    this.circular = undefined;
    this.here = formula.area;
    this.reads = [];
    this.steps = 0;
  }

  /** Bounds the work of one formula. */
  spend(steps: number): void {
    if ((this.steps += steps) > MOST_STEPS) throw new Unsupported();
  }

  cell(sheet: Sheet, row: number, column: number): ExcelValue {
    const cell = sheet.cell(row, column);
    this.reads.push(cell);
    this.used?.push(cell.ref);
    const value = this.current(cell);
    this.stopIfUnready();
    return known(value);
  }

  /** A range's values, of which some may be stale. Whoever uses one of them must see to that. */
  search(ref: Ref): Matrix {
    const range = this.note(ref);
    if (range.matrix) return range.matrix;
    const circles = this.circles;
    const matrix = this.scan(ref);
    if (circles === this.circles) this.keep(range, matrix);
    return matrix;
  }

  summary(ref: Ref): Summary {
    this.used?.push(ref);
    const range = this.note(ref);
    let summary = range.summary;
    if (!summary) {
      const circles = this.circles;
      // A running total's range is one row longer than its neighbour's.
      const above = ref.sheet.ranges.get(ref.part(0, 0, ref.height - 1, ref.width).key)?.summary;
      const rest = above
        ? this.scan(ref.part(ref.height - 1, 0, 1, ref.width))
        : (range.matrix ?? this.scan(ref));
      summary = new Summary().join(above ?? new Summary()).addAll(rest);
      if (circles === this.circles) range.summary = summary;
    }
    return summary.stale ? fail(summary.stale) : summary;
  }

  /** Anything as an array, all of whose values are used. */
  matrix(value: Value): Matrix {
    if (value instanceof Refs) throw VALUE;
    if (!(value instanceof Ref)) return Matrix.of(value);
    if (value.isCell) return Matrix.of(this.cell(value.sheet, value.top, value.left));
    this.used?.push(value);
    const matrix = this.search(value);
    return matrix.stale ? fail(matrix.stale) : matrix;
  }

  /** What an operator sees. Outside arrays, a range stands for its cell in the formula's own row or column. */
  operand(value: Value, isArray: boolean): ExcelValue | Matrix {
    if (!(value instanceof Ref)) return value instanceof Refs ? VALUE : value;
    if (isArray && !value.isCell) return this.matrix(value);
    const row = value.height === 1 ? value.top : this.here.top;
    const column = value.width === 1 ? value.left : this.here.left;
    const meets = row >= value.top && row <= value.bottom && column >= value.left && column <= value.right;
    return meets ? this.cell(value.sheet, row, column) : VALUE;
  }

  single(value: Value): ExcelValue {
    const operand = this.operand(value, false);
    return operand instanceof Matrix ? operand.at(0, 0) : operand;
  }

  note(ref: Ref): Range {
    const range = ref.sheet.ranges.get(ref.key) ?? ref.sheet.ranges.add(new Range(ref));
    this.reads.push(range);
    return range;
  }

  private current(cell: Cell): ExcelValue {
    const formula = cell.live;
    if (!formula || formula.state === 'done') return cell.value;
    if (formula.state === 'due') {
      this.awaited.push(formula);
      return null;
    }
    this.circles++;
    const value = formula.state === 'open' ? cell.value : this.assumed(cell, formula);
    if (this.isChecking) {
      this.circling.add(formula);
      return value;
    }
    this.formula.circleStart = Math.min(this.formula.circleStart, formula.circleStart);
    if (!this.formula.watches) this.circular ??= value instanceof Stale ? value : circularAt(cell);
    return value;
  }

  private assumed(cell: Cell, waiting: Formula): ExcelValue {
    return (this.isChecking || waiting.watches ? cell.saved : undefined) ?? circularAt(cell);
  }

  /**
   * As in Excel, a range that a look-up only searches closes a circle too. If the formula went on, its result would
   * depend on where the circle was entered.
   */
  private stopIfUnready(): void {
    if (this.awaited.length) throw WAIT;
    if (this.circular) throw this.circular;
  }

  private scan(ref: Ref): Matrix {
    const { sheet, top, left } = ref;
    const rows = Math.min(ref.height, Math.max(sheet.height - top, 0) + 1);
    const columns = Math.min(ref.width, Math.max(sheet.width - left, 0) + 1);
    const valueAt = (row: number, column: number) => {
      const cell = sheet.find(top + row, left + column);
      return cell ? this.current(cell) : sheet.given(top + row, left + column);
    };
    const matrix = Matrix.build(ref, valueAt, rows, columns);
    this.stopIfUnready();
    this.spend(matrix.values.length);
    return matrix;
  }

  private keep(range: Range, matrix: Matrix): void {
    // Each range counts for some values more, so that many small ones are bounded too.
    this.keptValues += matrix.values.length + 32;
    if (this.keptValues > MOST_KEPT_VALUES) {
      for (const old of this.kept) old.matrix = undefined;
      this.kept = [];
      this.keptValues = matrix.values.length;
    }
    range.matrix = matrix;
    this.kept.push(range);
  }
}
