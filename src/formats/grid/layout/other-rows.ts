import type { Placement } from './placement';
import { isBlank, type Cells } from './row-kinds';

/** The rows that are neither data nor blank, as lines: titles, the head and comments. */
export function otherRows(records: readonly Cells[], placement: Placement): string[] {
  const isData = new Set(placement.records);
  return records.flatMap((cells, index) => {
    if (isData.has(index) || isBlank(cells)) return [];
    const texts = cells.map((cell) => cell.trim());
    return texts.slice(0, texts.findLastIndex(Boolean) + 1).join(', ');
  });
}
