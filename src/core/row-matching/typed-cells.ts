// A workbook's results follow from other cells and from where their row stands, so they do not say which row is which.
import { textOf, type Column, type Row } from '../tables/table';
import { rowComparer, type ColumnPair, type SharedColumns } from './compare';

const isCalculated = (row: Row, { id }: Column) => Boolean(row.tags?.[id]?.calculated);

export const holdsResults = ({ tags }: Row): boolean =>
  tags !== undefined && Object.values(tags).some(({ calculated }) => calculated);

function isMostlyCalculated(rows: readonly Row[], column: Column): boolean {
  const typed = rows.filter((row) => !isCalculated(row, column) && textOf(row, column) !== '').length;
  return rows.filter((row) => isCalculated(row, column)).length >= Math.max(1, typed);
}

/** Leaves out the columns that formulas fill, and the key if it has one of those. */
export function typedColumns(
  before: readonly Row[],
  after: readonly Row[],
  { columns, key }: SharedColumns,
): SharedColumns {
  const isTyped = ([old, now]: ColumnPair) =>
    !isMostlyCalculated(before, old) && !isMostlyCalculated(after, now);
  return { columns: columns.filter(isTyped), key: key.every(isTyped) ? key : [] };
}

/** The rows without their results, for a column that is typed but for a few of its cells. */
export const withBlankResults = (rows: readonly Row[]): Row[] =>
  rows.map((row) =>
    row.tags
      ? { id: row.id, cells: row.cells.map((text, id) => (row.tags![id]?.calculated ? '' : text)) }
      : row,
  );

/** Whether most rows differ from each other in these columns. */
export function tellsRowsApart(rows: readonly Row[], shared: SharedColumns): boolean {
  const { contentOf } = rowComparer(shared);
  return new Set(rows.map((row) => contentOf(row, 'before'))).size > Math.max(1, rows.length / 2);
}
