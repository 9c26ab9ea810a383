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

export const BARE_M_MEANINGS = ['minutes', 'millions', 'metres'] as const;

/** The settings of a column that decide how its cells' texts become values. */
export interface Notation {
  type: ColumnType;
  /** `1.234,5` rather than `1,234.5`. */
  decimalComma?: boolean;
  /** Each cell starts with a space that is layout, as after the commas of a file typed by hand. */
  padded?: boolean;
  /** The character between a list's items. Without one, a list is a JSON array. */
  separator?: string;
  /** The type of a list's items, or of the key that a reference names. */
  item?: ColumnType;
  /** What the `m` of `5m` stands for. It is asked, and never guessed. */
  bareM?: (typeof BARE_M_MEANINGS)[number];
}

/**
 * What a column says about its row's place in the game's files:
 *
 * - `ancestor` names the row that it is nested in, or one above that.
 * - `position` and `index` count it among its siblings, from 1 and from 0.
 * - `id` is its position in the file, as in RPG Maker, and `folder` and `file` name its own file.
 * - `children` sums up its child rows. It exists only while tables are compared.
 */
export const COLUMN_ROLES = ['ancestor', 'position', 'index', 'id', 'folder', 'file', 'children'] as const;

export interface ColumnSpec extends Notation {
  name: string;
  description: string;
  /** The name of the table that a reference points into, where it is known. */
  references?: string;
  /** The formula that fills the column. Its results are stored in the cells. */
  formula?: string;
  /** A formula column that the game never sees: it is not exported, and cannot be typed over. */
  helper?: boolean;
  locked?: boolean;
  role?: (typeof COLUMN_ROLES)[number];
}

export interface Column extends ColumnSpec {
  /** The index of this column's text in each row's `cells`. It does not change when columns are moved or renamed. */
  id: number;
}

/** Steelyard marks the values that it invents as `illustrative`, until they are changed. */
export const MARKS = ['confirmed', 'estimated', 'recheck', 'illustrative'] as const;
export type Mark = (typeof MARKS)[number];

/** What is kept about a cell beside its text. */
export interface Tag {
  /** Whether the user has typed a value over the result of a formula, the column's or the workbook's. */
  override?: boolean;
  /** Whether the cell holds the result of a formula of its workbook. */
  calculated?: boolean;
  /** Set if the cell's text is not its row's own. It names the record or the script that has the value. */
  inherited?: string;
  note?: string;
  mark?: Mark;
}

export interface Row {
  id: number;
  /** Each cell's text, by column id. Empty cells at the end may be left out. */
  cells: string[];
  /** Notes, marks and overrides, by column id. They are kept in the row so that they are moved and deleted with it. */
  tags?: Record<number, Tag>;
}

/** The lock `rows` forbids adding or deleting rows and changing keys. The lock `all` forbids every change. */
export const TABLE_LOCKS = ['rows', 'all'] as const;
type TableLock = (typeof TABLE_LOCKS)[number];

export interface ParentLink {
  table: number;
  /** The field of the parent's records that holds these rows, such as `units` or `reward.items`. */
  field: string;
  /** `sideBySide` is a few lists of one length, each of which is a column, as a class's stats by level are. */
  kind: 'list' | 'map' | 'sideBySide';
}

export interface TableShape {
  id: number;
  name: string;
  columns: Column[];
  /** The ids of the columns that identify a row. It is empty in a table with no key. */
  key: number[];
  lock?: TableLock;
  /** In a table of named constants: the id of the column that holds their values. The key names them. */
  constants?: number;
  /** Set in a child table, whose rows are nested in the rows of another. */
  parent?: ParentLink;
}

export interface Table extends TableShape {
  rows: Row[];
}

export const textOf = (row: Row, column: { id: number }): string => row.cells[column.id] ?? '';

export const isNumeric = ({ type }: Notation): boolean =>
  type === 'integer' || type === 'long' || type === 'decimal';

export const keyColumns = (table: TableShape): Column[] =>
  table.key.flatMap((id) => table.columns.filter((column) => column.id === id));

export const keyNamesOf = (table: TableShape): string[] => keyColumns(table).map(({ name }) => name);

export const keyOf = (table: Pick<TableShape, 'key'>, row: Row): string[] =>
  table.key.map((id) => (row.cells[id] ?? '').trim());

export function putText({ cells }: Row, column: number, text: string): void {
  while (cells.length < column) cells.push('');
  cells[column] = text;
}

/** Changes a tag. Its fields get a fixed order, so that equal tags have equal hashes, and an empty tag is null. */
export function withTag(tag: Tag | null | undefined, changes: Tag): Tag | null {
  const { override, calculated, inherited, note, mark } = { ...tag, ...changes };
  const kept = Object.entries({ override, calculated, inherited, note, mark }).filter(([, value]) => value);
  return kept.length > 0 ? Object.fromEntries(kept) : null;
}

/** Whether a tag holds something of the user's, and not only where the cell's value comes from. */
export const isUsersTag = (tag: Tag | null | undefined): boolean =>
  Boolean(tag?.override ?? tag?.note ?? tag?.mark);

export function putTag(row: Row, column: number, tag: Tag | null): void {
  const { [column]: replaced, ...others } = row.tags ?? {};
  if (tag || Object.keys(others).length > 0) row.tags = tag ? { ...others, [column]: tag } : others;
  else delete row.tags;
}

export const notationOf = ({ type, decimalComma, padded, separator, item, bareM }: Notation): Notation => ({
  type,
  decimalComma,
  padded,
  separator,
  item,
  bareM,
});

/** A column's style is judged by this many rows from each end, because the largest numbers are often at the bottom. */
const SAMPLED_ROWS = 200;

export const sampledRows = (count: number, read: (from: number, to?: number) => Row[]): Row[] => [
  ...read(0, SAMPLED_ROWS),
  ...read(Math.max(SAMPLED_ROWS, count - SAMPLED_ROWS)),
];

/** The table as it is exported, without the helper columns that only Steelyard has. */
export const withoutHelpers = <T extends TableShape>(table: T): T => ({
  ...table,
  columns: table.columns.filter(({ helper }) => !helper),
});

/** Whether the cell holds what a formula gives, its column's or its workbook's, rather than something typed. */
export const isResult = (row: Row, column: Column): boolean =>
  column.formula === undefined
    ? Boolean(row.tags?.[column.id]?.calculated)
    : !row.tags?.[column.id]?.override;

export const inheritedFrom = (row: Row, column: { id: number }): string | undefined =>
  row.tags?.[column.id]?.inherited;

export const isWholeColumn = ({ type }: Notation): boolean => type === 'integer' || type === 'long';
