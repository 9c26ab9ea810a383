// A workbook's own formulas. Steelyard does not work them out, but knows which results an edit may have outdated.

/** The position before the first row and column. `ROW()` or `COLUMN()` counts as reading from here to its cell. */
export const EDGE = -1;

/** A rectangle of cells in a sheet. Rows and columns count from 0. */
export interface SheetRange {
  part: string;
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface SheetCell {
  part: string;
  row: number;
  column: number;
}

/**
 * A seam is a place where rows or columns were added, deleted or moved: 2.5 says that 3 no longer follows 2. A
 * reference to one cell follows that cell, but a range across a seam holds other cells, or holds them in another
 * order.
 */
export interface Seams {
  part: string;
  /** Both lists are in rising order. */
  rows: number[];
  columns: number[];
}

/** The column names and descriptions in a sheet, and the rows that hold them: -1 if there is no such row. */
export interface SheetLabels {
  nameRow: number;
  descriptionRow: number;
  columns: { name: string; description: string }[];
}

export interface Formula extends SheetCell {
  text: string;
  /** Whether the file holds its result. */
  hasValue: boolean;
  /** The ranges that the formula reads, or null if they cannot be determined. */
  reads: SheetRange[] | null;
}

/** A range within one row that is at most this wide is indexed cell by cell. */
const NARROW = 64;

export const cellKey = (part: string, row: number, column: number): string => `${row} ${column} ${part}`;

function hasSeamWithin(seams: readonly number[], first: number, last: number): boolean {
  let [low, high] = [0, seams.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (seams[middle]! < first) low = middle + 1;
    else high = middle;
  }
  return low < seams.length && seams[low]! < last;
}

const crosses = ({ part, top, bottom, left, right }: SheetRange, seams: Seams) =>
  part === seams.part &&
  (hasSeamWithin(seams.rows, top, bottom) || hasSeamWithin(seams.columns, left, right));

/**
 * The `cellKey`s of formulas that depend on a `changed` cell or read across a seam, even indirectly, and still
 * exist.
 */
export function findOutdatedFormulas(
  formulas: readonly Formula[],
  changed: readonly SheetCell[],
  seams: readonly Seams[],
): Set<string> {
  const keyOf = ({ part, row, column }: SheetCell) => cellKey(part, row, column);
  const overwritten = new Set(changed.map(keyOf));
  const byCell = new Map<string, Formula[]>();
  const byArea = new Map<string, { area: SheetRange; readers: Formula[] }>();
  for (const formula of formulas) {
    for (const area of formula.reads ?? []) {
      const isNarrow = area.top === area.bottom && area.right - area.left < NARROW;
      for (let column = area.left; isNarrow && column <= area.right; column++) {
        const key = cellKey(area.part, area.top, column);
        (byCell.get(key) ?? byCell.set(key, []).get(key)!).push(formula);
      }
      const key = JSON.stringify(area);
      if (!isNarrow)
        (byArea.get(key) ?? byArea.set(key, { area, readers: [] }).get(key)!).readers.push(formula);
    }
  }

  const stale = new Set<string>();
  const pending = [...changed];
  const outdate = (formula: Formula) => {
    if (overwritten.has(keyOf(formula)) || stale.has(keyOf(formula))) return;
    stale.add(keyOf(formula));
    pending.push(formula);
  };
  const isEdited = changed.length > 0 || seams.some(({ rows, columns }) => rows.length + columns.length > 0);
  for (const formula of formulas) {
    const isCut = formula.reads?.some((area) => seams.some((sheet) => crosses(area, sheet)));
    if (!formula.hasValue || (isCut ?? isEdited)) outdate(formula);
  }
  // Outdated cells are handled in waves, so that each range is tested once for a wave and not once for each cell.
  while (pending.length > 0) {
    for (const cell of pending) byCell.get(keyOf(cell))?.forEach(outdate);
    const wave = [...Map.groupBy(pending.splice(0), ({ part, column }) => `${column} ${part}`).values()];
    for (const [key, { area, readers }] of byArea) {
      const inColumns = ([cell]: SheetCell[]) =>
        cell!.part === area.part && cell!.column >= area.left && cell!.column <= area.right;
      if (
        !wave.some(
          (cells) => inColumns(cells) && cells.some(({ row }) => row >= area.top && row <= area.bottom),
        )
      )
        continue;
      byArea.delete(key);
      readers.forEach(outdate);
    }
  }
  return stale;
}
