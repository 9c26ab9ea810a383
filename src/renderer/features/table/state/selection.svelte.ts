import { areaBetween, contains } from '../../../../core/excel/areas';
import { clampIndex, heightOf, widthOf, type Position, type Range } from './geometry';

const ORIGIN = { row: 0, column: 0 };

/**
 * The grid's cursor and selection. Positions are clamped when read, so a whole column stays whole as rows are
 * added.
 */
export class Selection {
  /**
   * Returns the grid's size. `lines` includes the blank lines at the end, which the cursor can enter but a block
   * cannot.
   */
  readonly #size: () => Position & { lines: number };
  #cursor = $state.raw(ORIGIN);
  #anchor = $state.raw(ORIGIN);
  #extent = $state.raw(ORIGIN);
  #earlier = $state.raw<[Position, Position][]>([]);
  /** The column in which a run of Tab presses began. As in Excel, Enter returns to it. */
  #tabStart: number | null = null;

  readonly cursor = $derived.by(() => this.#fit(this.#cursor));
  /** The corner of the selection that moves when Shift is held. */
  readonly extent = $derived.by(() => this.#fit(this.#extent));
  readonly last = $derived.by(() => areaBetween(this.#fit(this.#anchor), this.extent));
  readonly ranges = $derived.by(() => [
    ...this.#earlier.map(([a, b]) => areaBetween(this.#fit(a), this.#fit(b))),
    this.last,
  ]);
  readonly isSingle = $derived(this.ranges.length === 1 && heightOf(this.last) * widthOf(this.last) === 1);
  readonly isRows = $derived(this.#extent.column === Infinity);
  readonly isColumns = $derived(this.#extent.row === Infinity);

  constructor(size: () => Position & { lines: number }) {
    this.#size = size;
  }

  #fit({ row, column }: Position): Position {
    const size = this.#size();
    const isEnd = row >= Number.MAX_SAFE_INTEGER;
    return { row: clampIndex(row, isEnd ? size.row : size.lines), column: clampIndex(column, size.column) };
  }

  has = (position: Position): boolean => this.ranges.some((range) => contains(range, position));

  /** Selects a cell or a block. With `adds`, it is added to the current selection instead of replacing it. */
  select(from: Position, to?: Position, { adds = false, cursor = from } = {}): void {
    this.#earlier = adds ? [...this.#earlier, [this.#anchor, this.#extent]] : [];
    this.#anchor = this.#fit(from);
    this.#extent = to ?? this.#anchor;
    this.#cursor = this.#fit(cursor);
    this.#tabStart = null;
  }

  selectRange({ top, left, bottom, right }: Range): void {
    this.select({ row: top, column: left }, { row: bottom, column: right });
  }

  selectRows(from: number, to: number, adds = false): void {
    this.select({ row: from, column: 0 }, { row: to, column: Infinity }, { adds });
  }

  selectColumns(from: number, to: number, adds = false, cursorRow = 0): void {
    this.select(
      { row: 0, column: from },
      { row: Infinity, column: to },
      { adds, cursor: { row: cursorRow, column: from } },
    );
  }

  selectAll(): void {
    this.select(ORIGIN, { row: Infinity, column: Infinity }, { cursor: this.cursor });
  }

  /** Moves the selection's free corner. An axis that is missing from `to` stays as it is. */
  extendTo(to: Partial<Position>): void {
    const fitted = this.#fit({ ...this.extent, ...to });
    const { row, column } = this.#extent;
    const moved = {
      row: 'row' in to ? clampIndex(fitted.row, this.#size().row) : row,
      column: 'column' in to ? fitted.column : column,
    };
    if (moved.row !== row || moved.column !== column) this.#extent = moved;
  }

  /** Moves the cursor for Enter or Tab, cycling within the selected block if there is one. Returns whether it moved. */
  advance(axis: keyof Position, by: 1 | -1): boolean {
    const { cursor, last } = this;
    if (this.isSingle) {
      const tabStart = this.#tabStart ?? cursor.column;
      this.select(
        axis === 'row'
          ? { row: cursor.row + by, column: tabStart }
          : { ...cursor, column: cursor.column + by },
      );
      if (axis === 'column') this.#tabStart = Math.min(tabStart, this.cursor.column);
    } else {
      const [height, width] = [heightOf(last), widthOf(last)];
      const [down, across] = [cursor.row - last.top, cursor.column - last.left];
      const next =
        ((axis === 'row' ? across * height + down : down * width + across) + by + height * width) %
        (height * width);
      const [row, column] =
        axis === 'row'
          ? [next % height, Math.floor(next / height)]
          : [Math.floor(next / width), next % width];
      this.#cursor = { row: last.top + row, column: last.left + column };
    }
    return this.cursor.row !== cursor.row || this.cursor.column !== cursor.column;
  }
}
