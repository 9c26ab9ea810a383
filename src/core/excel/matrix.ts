import type { ExcelValue } from './cells';
import { NA, Stale, Unsupported } from './values';

export const LARGEST_ARRAY = 4_200_000;

const MOST_MEMOS = 50_000;

let made = 0;

export interface Size {
  height: number;
  width: number;
}

/**
 * An array of values. Only the first `rows` and `columns` are stored, and the last of them stands for all that follow,
 * so that a whole column costs what its filled cells cost and still counts its blanks.
 */
export class Matrix implements Size {
  /** No other array has it, so it can stand for the values in a memo's key. */
  readonly id = ++made;
  private memos: Map<string, unknown> | undefined;

  constructor(
    readonly height: number,
    readonly width: number,
    readonly values: ExcelValue[],
    readonly rows = height,
    readonly columns = width,
  ) {}

  static build(
    { height, width }: Size,
    valueAt: (row: number, column: number) => ExcelValue,
    rows = height,
    columns = width,
  ): Matrix {
    if (rows * columns > LARGEST_ARRAY) throw new Unsupported();
    const values: ExcelValue[] = [];
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) values.push(valueAt(row, column));
    return new Matrix(height, width, values, rows, columns);
  }

  static of = (value: ExcelValue | Matrix): Matrix =>
    value instanceof Matrix ? value : new Matrix(1, 1, [value]);

  at(row: number, column: number): ExcelValue {
    return this.values[Math.min(row, this.rows - 1) * this.columns + Math.min(column, this.columns - 1)]!;
  }

  /** A single row or column is repeated to fit a larger array, and what any other array lacks is #N/A. */
  stretchedAt(row: number, column: number): ExcelValue {
    const isOutside = (row >= this.height && this.height > 1) || (column >= this.width && this.width > 1);
    return isOutside ? NA : this.at(row, column);
  }

  /** How many values the stored one at this index stands for. */
  weight(index: number): number {
    const down = index >= this.values.length - this.columns ? this.height - this.rows + 1 : 1;
    return down * ((index + 1) % this.columns ? 1 : this.width - this.columns + 1);
  }

  /** The values that pass, row by row. */
  list<T extends ExcelValue>(passes: (value: ExcelValue) => value is T): T[];
  list(passes?: (value: ExcelValue) => boolean): ExcelValue[];
  list(passes: (value: ExcelValue) => boolean = () => true): ExcelValue[] {
    const { values, rows, columns } = this;
    const height = values.slice(-columns).some(passes) ? this.height : rows;
    const width = values.some((value, index) => (index + 1) % columns === 0 && passes(value))
      ? this.width
      : columns;
    if (height === rows && width === columns) return values.filter(passes);
    return Matrix.build({ height, width }, (row, column) => this.at(row, column)).values.filter(passes);
  }

  transposed(): Matrix {
    const size = { height: this.width, width: this.height };
    return Matrix.build(size, (row, column) => this.at(column, row), this.columns, this.rows);
  }

  /** A stale value, if there is one. */
  get stale(): Stale | undefined {
    return this.memo('stale', () => this.values.find((value) => value instanceof Stale));
  }

  /** Keeps what was worked out from the values, for the other formulas that read the same range. */
  memo<T>(key: string, make: () => T): T {
    if (!this.memos || this.memos.size > MOST_MEMOS) this.memos = new Map();
    const { memos } = this;
    if (!memos.has(key)) memos.set(key, make());
    return memos.get(key) as T;
  }
}

/** Applies a function of single values to each place of some arrays. */
export function mapArrays(inputs: Matrix[], apply: (values: ExcelValue[]) => ExcelValue): Matrix {
  const most = (measure: (input: Matrix) => number) => Math.max(...inputs.map(measure));
  const stored = (count: number, own: number, all: number) => (own > 1 && own < all ? own + 1 : count);
  const size = { height: most((input) => input.height), width: most((input) => input.width) };
  return Matrix.build(
    size,
    (row, column) => apply(inputs.map((input) => input.stretchedAt(row, column))),
    most((input) => stored(input.rows, input.height, size.height)),
    most((input) => stored(input.columns, input.width, size.width)),
  );
}

export const isSameSize = (a: Size, b: Size): boolean => a.height === b.height && a.width === b.width;
