import type { Table } from '../tables/table';

/** A table as it should be written, and where each row and column stood in the file: null if it is new. */
export interface EditedTable {
  part: string;
  table: Table;
  rowOrigins: (number | null)[];
  columnOrigins: (number | null)[];
  /** For a new row that is a copy: where its original stood. */
  rowModels?: (number | undefined)[];
  /**
   * Whether a cell, by its positions here, stands for its workbook formula and not for a typed value. A formula that it
   * has then stays, whatever its text, and in a new row it gets the formula of the row's original or neighbour.
   */
  holdsResult?(row: number, column: number): boolean;
  /** In a child table: the position of each row's parent in the parent's edited table. */
  parents?: number[];
}
