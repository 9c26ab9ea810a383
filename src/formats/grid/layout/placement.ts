import { isBlank, type Cells } from './row-kinds';

/** Where a table stands among the records of its file. Indexes are from 0, and -1 where there is no such row. */
export interface Placement {
  header: number;
  /** Whether the names take two rows, with groups over their members. */
  isGrouped: boolean;
  typeRow: number;
  descriptionRow: number;
  /** All that say something of each column, as titles do not. In order. */
  headRows: number[];
  /** The first record that may be data. */
  data: number;
  firstColumn: number;
  /** The record of each data row. */
  records: number[];
}

/** The rows that are neither data nor blank, as lines: titles, the head and comments. */
export function otherRows(records: readonly Cells[], placement: Placement): string[] {
  const isData = new Set(placement.records);
  return records.flatMap((cells, index) => {
    if (isData.has(index) || isBlank(cells)) return [];
    const texts = cells.map((cell) => cell.trim());
    return texts.slice(0, texts.findLastIndex(Boolean) + 1).join(', ');
  });
}
