export const COLUMN_TYPES = [
  'integer',
  'long',
  'decimal',
  'text',
  'boolean',
  'enum',
  'reference',
  'list',
  'nested',
] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** All that decides how a cell's text becomes a value. */
export interface Notation {
  type: ColumnType;
  /** `1.234,5` rather than `1,234.5`. */
  decimalComma?: boolean;
  /** Each cell starts with a space that is layout, as after the commas of a file typed by hand. */
  padded?: boolean;
  /** What parts the items of a list. Without one, a list is a JSON array. */
  separator?: string;
  /** The type of a list's items, or of the key that a reference names. */
  item?: ColumnType;
}

export interface ColumnSpec extends Notation {
  name: string;
  description: string;
  /** The name of the table that a reference points into, where it is known. */
  references?: string;
}

export interface Column extends ColumnSpec {
  /** Stable, and the index of this column's text in every row. */
  id: number;
}

export interface Row {
  id: number;
  /** Text as typed, by column id. Missing at the end means empty. */
  cells: string[];
}

export interface TableShape {
  id: number;
  name: string;
  columns: Column[];
  /** Column ids. Empty where rows have no key. */
  key: number[];
}

export interface Table extends TableShape {
  rows: Row[];
}

export interface CellRef {
  table: number;
  row: number;
  column: number;
}

export const textOf = (row: Row, column: { id: number }): string => row.cells[column.id] ?? '';

export const isNumeric = ({ type }: Notation): boolean =>
  type === 'integer' || type === 'long' || type === 'decimal';

export const keyColumns = (table: TableShape): Column[] =>
  table.key.flatMap((id) => table.columns.filter((column) => column.id === id));

export const keyOf = (table: Pick<TableShape, 'key'>, row: Row): string[] =>
  table.key.map((id) => (row.cells[id] ?? '').trim());
