// A header of several rows, in which groups stand over their members: "Hard" over "Attack" over "min".
import type { Head } from './detect-layout';
import { filledCells, isTypeRow, isValue, looksLikeComment, type Cells } from './row-kinds';

const MOST_ROWS = 4;

/** Each column's labels, from the top down. A group reaches to the right until another starts at or above its level. */
export function labelPaths(rows: readonly Cells[]): string[][] {
  const width = Math.max(...rows.map((cells) => cells.length));
  let path: string[] = [];
  return Array.from({ length: width }, (_, at) => {
    const own = rows.map((cells) => cells[at]?.trim() ?? '');
    const start = own.findIndex((label) => label !== '');
    if (start < 0) return own;
    return (path = own.map((label, level) => (level < start ? (path[level] ?? '') : label)));
  });
}

/** A cell that is merged downwards repeats its text, which counts once. */
export const stackedNames = (rows: readonly Cells[]): string[] =>
  labelPaths(rows).map((path) =>
    filledCells(path)
      .filter((label, at, all) => label !== all[at - 1])
      .join(' '),
  );

const hasRepeats = (names: Cells) => new Set(filledCells(names)).size < filledCells(names).length;

/**
 * Finds the rows of a header whose lowest row repeats its names, and whose groups tell those apart. A header that
 * had `known` rows keeps them, although its names may no longer repeat.
 */
export function findStack(
  records: readonly Cells[],
  { header, data }: Head,
  known?: number,
): { top: number; count: number } | null {
  const isLabels = (cells: Cells = []) => {
    const texts = filledCells(cells);
    return texts.length > 1 && !isTypeRow(cells) && !looksLikeComment(texts[0]!);
  };
  const spans = (cells: Cells, below: Cells) =>
    below.some((label, at) => at > 0 && label.trim() !== '' && ['', cells[at - 1]].includes(cells[at] ?? ''));
  const isAsKnown =
    known && data - known <= header && data >= known && records.slice(data - known, data).every(isLabels);
  for (let last = Math.max(0, header); header >= 0 && last < data; last++) {
    const names = records[last] ?? [];
    if (!isLabels(names) || !hasRepeats(names) || filledCells(names).every(isValue)) continue;
    for (let top = last - 1; top >= 0 && last - top < MOST_ROWS; top--) {
      if (!isLabels(records[top]) || !spans(records[top]!, records[top + 1]!)) break;
      const isLowest = last + 1 >= data || !isLabels(records[last + 1]) || !spans(names, records[last + 1]!);
      if (top <= header && isLowest && !hasRepeats(stackedNames(records.slice(top, last + 1))))
        return { top, count: last - top + 1 };
    }
  }
  return isAsKnown ? { top: data - known, count: known } : null;
}
