// Finds the blocks of cells that touch each other, in one pass over a sheet.
import type { Area } from '../../../core/excel/cells';
import { overlaps } from './region';
import type { SheetText } from './sheet-text';

export interface Block extends Area {
  /** Set if Excel knows it as a table. */
  excelName?: string;
}

export const around = (one: Area, other: Area): Area => ({
  top: Math.min(one.top, other.top),
  left: Math.min(one.left, other.left),
  bottom: Math.max(one.bottom, other.bottom),
  right: Math.max(one.right, other.right),
});

export const inReadingOrder = (one: Area, other: Area): number =>
  one.top - other.top || one.left - other.left;

export const wholeSheet = ({ records }: SheetText): Area => ({
  top: 0,
  left: 0,
  bottom: records.length - 1,
  right: records.reduce((widest, cells) => Math.max(widest, cells.length), 0) - 1,
});

/** Joins areas that overlap. The one that starts first keeps its other properties. */
export function withoutOverlaps<T extends Area>(areas: readonly T[]): T[] {
  const done: T[] = [];
  let open: T[] = [];
  for (let area of areas.toSorted(inReadingOrder)) {
    const { top } = area;
    for (const other of open) if (other.bottom < top) done.push(other);
    open = open.filter(({ bottom }) => bottom >= top);
    for (let at; (at = open.findIndex((other) => overlaps(other, area))) >= 0;)
      area = { ...open[at]!, ...around(open.splice(at, 1)[0]!, area) };
    open.push(area);
  }
  const joined = [...done, ...open].sort(inReadingOrder);
  return joined.length < areas.length ? withoutOverlaps(joined) : joined;
}

/** Whether a row goes on with each open block and has nothing else, as nearly every row of a long table does. */
function onlyLengthens(open: readonly Area[], cells: readonly string[], start: number, end: number): boolean {
  let column = start;
  for (const { left, right } of open) {
    for (; column < left; column++) if (cells[column]) return false;
    if (!cells[left]?.trim()) return false;
    column = right + 1;
  }
  return column > end;
}

/** The blocks within an area, as if the cells of `taken` were blank. */
export function findBlocks({ records }: SheetText, within: Area, taken: readonly Area[] = []): Area[] {
  const blocks: Area[] = [];
  let open: Area[] = [];
  for (let row = within.top; row <= within.bottom; row++) {
    const cells = records[row] ?? [];
    const end = Math.min(cells.length - 1, within.right);
    if (taken.length === 0 && onlyLengthens(open, cells, within.left, end)) {
      for (const block of open) block.bottom = row;
      continue;
    }
    const hidden = taken.filter(({ top, bottom }) => row >= top && row <= bottom);
    const spans = [...open];
    for (let column = within.left, run: Area | undefined; column <= end; column++) {
      if (cells[column]!.trim() === '' || hidden.some(({ left, right }) => column >= left && column <= right))
        run = undefined;
      else if (run) run.right = column;
      else spans.push((run = { top: row, bottom: row, left: column, right: column }));
    }
    const joined: Area[] = [];
    for (const span of spans.sort((a, b) => a.left - b.left)) {
      const last = joined.at(-1);
      if (last && span.left <= last.right + 1) joined[joined.length - 1] = around(last, span);
      else joined.push(span);
    }
    open = joined.filter(({ bottom }) => bottom === row);
    for (const block of joined) if (block.bottom < row) blocks.push(block);
  }
  return withoutOverlaps([...blocks, ...open]);
}
