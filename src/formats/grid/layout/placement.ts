import { isBlank, type Cells } from './row-kinds';

/** Where a table is among the records of its file. Indexes are from 0, and -1 means that there is no such row. */
export interface Placement {
  header: number;
  /** Whether the names take two rows, with groups over their members. */
  isGrouped: boolean;
  typeRow: number;
  descriptionRow: number;
  /** The rows with a cell for each column (names, types and descriptions, but not titles), in order. */
  headRows: number[];
  /** The first record that may be data. */
  data: number;
  firstColumn: number;
  /** The record of each data row. */
  records: number[];
}

/** Returns the titles, head rows and comments, as one line of text each. */
export function otherRows(records: readonly Cells[], placement: Placement): string[] {
  const isData = new Set(placement.records);
  return records.flatMap((cells, index) => {
    if (isData.has(index) || isBlank(cells)) return [];
    const texts = cells.map((cell) => cell.trim());
    return texts.slice(0, texts.findLastIndex(Boolean) + 1).join(', ');
  });
}
