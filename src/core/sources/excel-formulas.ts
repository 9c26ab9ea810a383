// A workbook's own formulas. Steelyard does not work them out, but knows which results an edit may have outdated.

/** Before the first row and column. A formula that asks for a row's or a column's number reads from here to there. */
export const EDGE = -1;

/** Rows and columns of a sheet, from 0. */
export interface Reading {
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
 * Where a sheet has come apart, because something was added, deleted or moved. 2.5 says that 3 no longer follows 2.
 * A reference to one cell follows it, but a range across a seam holds other cells, or holds them in another order.
 */
export interface Seams {
  part: string;
  /** Both rising. */
  rows: number[];
  columns: number[];
}

/** What a sheet says of its table's columns, and in which rows: -1 where it has no such row. */
export interface SheetLabels {
  nameRow: number;
  descriptionRow: number;
  columns: { name: string; description: string }[];
}

export interface Formula extends SheetCell {
  text: string;
  /** Whether the file holds its result. */
  hasValue: boolean;
  /** Null where that cannot be told. */
  reads: Reading[] | null;
}

/** Up to this wide, a stretch of one row is looked up cell by cell. */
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

const crosses = ({ part, top, bottom, left, right }: Reading, seams: Seams) =>
  part === seams.part &&
  (hasSeamWithin(seams.rows, top, bottom) || hasSeamWithin(seams.columns, left, right));

/** The formulas that depend on `changed` or read across a seam, however indirectly, and are not themselves changed. */
export function outdatedBy(
  formulas: readonly Formula[],
  changed: readonly SheetCell[],
  seams: readonly Seams[],
): Set<string> {
  const keyOf = ({ part, row, column }: SheetCell) => cellKey(part, row, column);
  const overwritten = new Set(changed.map(keyOf));
  const byCell = new Map<string, Formula[]>();
  const byArea = new Map<string, { area: Reading; readers: Formula[] }>();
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
  // A wave at a time, so that each area is tried against all the cells of a wave and not once for each.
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
