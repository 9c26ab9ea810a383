// Which cells of a table stand for formulas of its workbook.
import { textOf, withoutHelpers, type Column, type Row } from '../tables/table';
import type { Objects } from './objects';
import { readRows } from './pages';
import type { TableHead } from './snapshot';
import type { IdRanges } from './source';

export const isAmong = (runs: IdRanges | undefined, id: number): boolean =>
  Boolean(runs?.some(([first, count]) => id >= first && id < first + count));

/** Whether the cell had a formula when its table was read. */
export const hadFormula = ({ source }: TableHead, row: Row, { id }: Column): boolean =>
  isAmong(source?.sheet?.computed.find(([column]) => column === id)?.[1], row.id);

/** The rows of a table of a workbook with formulas as they were read, by their ids. */
export const rowsAsRead = (objects: Objects, { source }: TableHead): Map<number, Row> =>
  new Map(readRows(objects, source?.sheet?.groups ?? []).map((row) => [row.id, row]));

/**
 * Returns a test of whether a cell stands for a workbook's formula. Its tag says so, except in rows that an earlier
 * release stored or that came from a bundle: there it does while it has the text that it was read with.
 */
export function computedTest(objects: Objects, head: TableHead, asRead?: Map<number, Row>) {
  return (row: Row, column: Column): boolean => {
    const tag = row.tags?.[column.id];
    if (!head.source?.sheet || tag?.override || column.formula !== undefined) return false;
    if (tag?.calculated) return true;
    if (!hadFormula(head, row, column)) return false;
    return textOf((asRead ??= rowsAsRead(objects, head)).get(row.id)!, column) === textOf(row, column);
  };
}

/** As `computedTest`, but an empty cell of a new row counts too, as it takes any formula that its neighbours have. */
export function resultTest(objects: Objects, head: TableHead, asRead?: Map<number, Row>) {
  const isComputed = computedTest(objects, head, asRead);
  return (row: Row, column: Column): boolean =>
    isComputed(row, column) ||
    (textOf(row, column) === '' &&
      column.formula === undefined &&
      !row.tags?.[column.id]?.override &&
      !isAmong(head.source!.rowIds, row.id));
}

/** Whether the table has the columns that it was read with, under the same names and descriptions. */
export function hasColumnsAsRead(head: TableHead): boolean {
  const { columnIds, sheet } = head.source!;
  const { columns } = withoutHelpers(head);
  return (
    columns.length === columnIds.length &&
    columns.every(({ id, name, description }, at) => {
      const label = sheet!.labels.columns[at];
      return id === columnIds[at] && name === label?.name && description === label.description;
    })
  );
}

export const isAsRead = (head: TableHead): boolean =>
  hasColumnsAsRead(head) && JSON.stringify(head.source!.sheet!.groups) === JSON.stringify(head.groups);
