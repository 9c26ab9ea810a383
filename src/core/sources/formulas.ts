// A workbook's own formulas. Steelyard does not work them out, but knows which results an edit may have outdated.

/** Not a real column: a formula that asks for its row's number reads it, and adding or deleting a row changes it. */
export const POSITION_COLUMN = -1;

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
  /** A half stands for a row that was added between two others. */
  row: number;
  column: number;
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

/** The formulas that depend on `changed`, however indirectly, and are not themselves among them. */
export function outdatedBy(formulas: readonly Formula[], changed: readonly SheetCell[]): Set<string> {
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
  for (const formula of formulas)
    if (!formula.hasValue || (formula.reads === null && changed.length > 0)) outdate(formula);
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
