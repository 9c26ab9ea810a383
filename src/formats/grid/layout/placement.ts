/** Where a table is among the records of its file. Indexes are from 0, and -1 means that there is no such row. */
export interface Placement {
  header: number;
  /** How many rows the names take, from `header` down. Several have groups over their members. */
  nameRows: number;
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
