/** A cell, by the ids of its table, row and column. They stay the same through renames and moves. */
export interface CellRef {
  table: number;
  row: number;
  column: number;
}

/** The text that is to be typed into a cell. */
export type CellEdit = CellRef & { text: string };
