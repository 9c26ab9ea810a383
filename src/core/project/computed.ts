// Which cells of a table Excel computes, and which of their values can no longer be trusted.
import type { CellRef } from '../base/cell-ref';
import {
  cellKey,
  findOutdatedFormulas,
  type Formula,
  type Seams,
  type SheetCell,
} from '../sources/excel-formulas';
import { withoutHelpers } from '../tables/table';
import { locateRow, readRows } from './pages';
import type { Snapshot, TableHead } from './snapshot';
import { fromIdRanges } from './source';

export interface ComputedCell extends CellRef {
  formula: string;
  stale: boolean;
}

/** Whether the cell still stands for a formula. Once it has been typed over, it does not. */
export function isComputed(
  { objects }: Snapshot,
  { source }: TableHead,
  { row, column }: CellRef,
  text: string,
): boolean {
  const runs = source?.sheet?.computed.find(([id]) => id === column)?.[1];
  if (!runs?.some(([first, count]) => row >= first && row < first + count)) return false;
  return (locateRow(objects, source!.sheet!.groups, row)?.row.cells[column] ?? '') === text;
}

const sheetOf = ({ source }: TableHead) => source!.sheet!;

const hasRowsAsRead = (head: TableHead) =>
  JSON.stringify(sheetOf(head).groups) === JSON.stringify(head.groups);

function labelChanges(head: TableHead): SheetCell[] {
  const { part, columnIds } = head.source!;
  const { labels, firstColumn } = sheetOf(head);
  return labels.columns.flatMap(({ name, description }, at) => {
    const now = head.columns.find(({ id }) => id === columnIds[at]);
    const rows = [
      now?.name === name ? -1 : labels!.nameRow,
      now?.description === description ? -1 : labels!.descriptionRow,
    ];
    return rows.filter((row) => row >= 0).map((row) => ({ part, row, column: firstColumn + at }));
  });
}

/** The cells of the sheet's rows that now hold something else, or are gone. */
function changesTo(snapshot: Snapshot, head: TableHead): SheetCell[] {
  const { part, columnIds } = head.source!;
  const sheet = sheetOf(head);
  const kept = new Set(head.columns.map(({ id }) => id));
  if (columnIds.every((id) => kept.has(id)) && hasRowsAsRead(head)) return [];
  const records = fromIdRanges(sheet.records);
  const now = new Map(snapshot.table(head.name).rows.map((row) => [row.id, row]));
  return readRows(snapshot.objects, sheet.groups).flatMap(({ id, cells }, index) => {
    const row = now.get(id);
    return columnIds.flatMap((column, at) =>
      row && kept.has(column) && (row.cells[column] ?? '') === (cells[column] ?? '')
        ? []
        : { part, row: records[index]!, column: sheet.firstColumn + at },
    );
  });
}

/** A seam is a place where rows or columns were inserted or moved: 2.5 lies between 2 and 3. These are all in a range. */
const between = (from: number, to: number) => Array.from({ length: to - from }, (_, at) => from + at + 0.5);

/** Finds the seams between the ids `before` and `now`. `places` are the sheet positions of `before`, all after `start`. */
function seamsAlong(before: number[], now: number[], places: number[], start: number): number[] {
  const indexes = new Map(now.map((id, index) => [id, index]));
  const kept = before.flatMap((id) => indexes.get(id) ?? []);
  const isReordered = kept.some((index, at) => at > 0 && index < kept[at - 1]!);
  const bounds = [start, ...places, (places.at(-1) ?? start) + 1];
  const positions = [-1, ...before.map((id) => indexes.get(id) ?? NaN), now.length];
  return bounds.slice(1).flatMap((place, at) => {
    // A comment row between two records stays where it is when they are moved, so that gap counts as a seam.
    const mayLoseComment = isReordered && place > bounds[at]! + 1;
    return positions[at + 1] === positions[at]! + 1 && !mayLoseComment ? [] : between(bounds[at]!, place);
  });
}

function seamsOf(snapshot: Snapshot, head: TableHead): Seams {
  const { part, rowIds, columnIds } = head.source!;
  const { labels, firstColumn, records: runs } = sheetOf(head);
  const ids = (items: { id: number }[]) => items.map(({ id }) => id);
  const headEnd = Math.max(labels?.nameRow ?? -1, labels?.descriptionRow ?? -1);
  const rows = hasRowsAsRead(head)
    ? []
    : seamsAlong(fromIdRanges(rowIds), ids(snapshot.table(head.name).rows), fromIdRanges(runs), headEnd);
  const places = columnIds.map((_, at) => firstColumn + at);
  return {
    part,
    rows,
    columns: seamsAlong(columnIds, ids(head.columns), places, firstColumn - 1),
  };
}

export function formulaState(snapshot: Snapshot, sourceId: number) {
  const hash = snapshot.byId('sources', sourceId)?.formulas;
  const formulas = hash ? snapshot.objects.get<Formula[]>(hash) : [];
  const heads = snapshot
    .all('tables')
    .filter(({ source }) => source?.source === sourceId && source.sheet)
    .map(withoutHelpers);
  const changes = heads.flatMap((head) => [...labelChanges(head), ...changesTo(snapshot, head)]);
  const seams = heads.map((head) => seamsOf(snapshot, head));
  return { formulas, changes, stale: findOutdatedFormulas(formulas, changes, seams) };
}

export function computedCells(snapshot: Snapshot, head: TableHead): ComputedCell[] {
  if (!head.source?.sheet?.computed.length) return [];
  const { source, part, sheet, columnIds } = head.source;
  const { formulas, changes, stale } = formulaState(snapshot, source);
  const overwritten = new Set(changes.map((cell) => cellKey(cell.part, cell.row, cell.column)));
  const rowIds = fromIdRanges(head.source.rowIds);
  const rowAt = new Map(fromIdRanges(sheet.records).map((record, index) => [record, rowIds[index]!]));
  return formulas.flatMap((formula) => {
    const [row, column] = [rowAt.get(formula.row), columnIds[formula.column - sheet.firstColumn]];
    const key = cellKey(part, formula.row, formula.column);
    if (formula.part !== part || row === undefined || column === undefined || overwritten.has(key)) return [];
    return { table: head.id, row, column, formula: formula.text, stale: stale.has(key) };
  });
}

/** Those of `cells` whose values are out of date. */
export function staleAmong<T extends { cell: CellRef }>(snapshot: Snapshot, cells: readonly T[]): T[] {
  return [...Map.groupBy(cells, ({ cell }) => cell.table)].flatMap(([table, read]) => {
    const computed = computedCells(snapshot, snapshot.byId('tables', table)!);
    const stale = new Set(computed.filter((cell) => cell.stale).map(({ row, column }) => `${row} ${column}`));
    return read.filter(({ cell }) => stale.has(`${cell.row} ${cell.column}`));
  });
}
