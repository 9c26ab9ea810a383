import { rangeBetween, clampIndex, heightOf, contains, widthOf, type Position, type Range } from './geometry';

const ORIGIN = { row: 0, column: 0 };

/** Positions are kept as asked for and cut to size when read, so a whole column stays whole as rows come and go. */
export class Selection {
  /** `lines` counts the blank ones below the rows too. The cursor can go there, but a block cannot be stretched there. */
  readonly #size: () => Position & { lines: number };
  #cursor = $state.raw(ORIGIN);
  #anchor = $state.raw(ORIGIN);
  #extent = $state.raw(ORIGIN);
  #earlier = $state.raw<[Position, Position][]>([]);
  /** Where a run of Tabs began, which Enter goes back to. */
  #tabStart: number | null = null;

  readonly cursor = $derived.by(() => this.#fit(this.#cursor));
  /** The corner that Shift moves. */
  readonly extent = $derived.by(() => this.#fit(this.#extent));
  readonly last = $derived.by(() => rangeBetween(this.#fit(this.#anchor), this.extent));
  readonly ranges = $derived.by(() => [
    ...this.#earlier.map(([a, b]) => rangeBetween(this.#fit(a), this.#fit(b))),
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

  /** With `adds`, what is selected already stays so. */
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

  /** Only along the axes that are given. */
  extendTo(to: Partial<Position>): void {
    const fitted = this.#fit({ ...this.extent, ...to });
    const { row, column } = this.#extent;
    const moved = {
      row: 'row' in to ? clampIndex(fitted.row, this.#size().row) : row,
      column: 'column' in to ? fitted.column : column,
    };
    if (moved.row !== row || moved.column !== column) this.#extent = moved;
  }

  /** Enter and Tab: they go round inside a block, and otherwise move on. Returns whether the cursor moved. */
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
