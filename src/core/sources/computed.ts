// Which cells of a table Excel computes, and which of their values can no longer be trusted.
import { locateRow, readRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import type { CellRef } from '../tables/table';
import { cellKey, outdatedBy, POSITION_COLUMN, type Formula, type SheetCell } from './formulas';
import { fromRuns } from './source';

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

/** The cells of the sheet in which the table now differs from it. */
function changesTo(snapshot: Snapshot, head: TableHead): SheetCell[] {
  const { part, columnIds, sheet } = head.source!;
  const { groups, firstColumn } = sheet!;
  const kept = new Set(head.columns.map(({ id }) => id));
  if (columnIds.every((id) => kept.has(id)) && JSON.stringify(groups) === JSON.stringify(head.groups))
    return [];
  const records = fromRuns(sheet!.records);
  const { rows } = snapshot.table(head.name);
  const now = new Map(rows.map((row) => [row.id, row]));
  const recordOf = new Map<number, number>();
  const changes: SheetCell[] = [];
  const changeRow = (row: number, differs: (id: number) => boolean) =>
    columnIds.forEach((id, at) => differs(id) && changes.push({ part, row, column: firstColumn + at }));
  const reshape = (row: number) => {
    changeRow(row, () => true);
    changes.push({ part, row, column: POSITION_COLUMN });
  };

  readRows(snapshot.objects, groups).forEach(({ id, cells }, index) => {
    recordOf.set(id, records[index]!);
    const row = now.get(id);
    if (!row) reshape(records[index]!);
    else
      changeRow(
        records[index]!,
        (column) => !kept.has(column) || (row.cells[column] ?? '') !== (cells[column] ?? ''),
      );
  });
  let above = (records[0] ?? 1) - 1;
  for (const { id } of rows) {
    if (recordOf.has(id)) above = recordOf.get(id)!;
    else reshape(above + 0.5);
  }
  return changes;
}

export function formulaState(snapshot: Snapshot, sourceId: number) {
  const hash = snapshot.byId('sources', sourceId)?.formulas;
  const formulas = hash ? snapshot.objects.get<Formula[]>(hash) : [];
  const heads = snapshot.all('tables').filter(({ source }) => source?.source === sourceId && source.sheet);
  const changes = heads.flatMap((head) => changesTo(snapshot, head));
  return { formulas, changes, stale: outdatedBy(formulas, changes) };
}

export function computedCells(snapshot: Snapshot, head: TableHead): ComputedCell[] {
  if (!head.source?.sheet?.computed.length) return [];
  const { source, part, sheet, columnIds } = head.source;
  const { formulas, changes, stale } = formulaState(snapshot, source);
  const overwritten = new Set(changes.map((cell) => cellKey(cell.part, cell.row, cell.column)));
  const rowIds = fromRuns(head.source.rowIds);
  const rowAt = new Map(fromRuns(sheet.records).map((record, index) => [record, rowIds[index]!]));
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
