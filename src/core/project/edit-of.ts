import type { EditedTable } from '../sources/table-edit';
import { parentIndexes } from '../tables/family';
import { putText, textOf, withoutHelpers, type Table } from '../tables/table';
import { resultTest, rowsAsRead } from './computed';
import type { Snapshot, TableHead } from './snapshot';
import { fromIdRanges } from './source';

/** A workbook's results are nobody's edit, and are calculated anew from what is written. So they go back to how they were read. */
function withoutResults({ objects }: Snapshot, head: TableHead, table: Table) {
  const asRead = rowsAsRead(objects, head);
  const holdsResult = resultTest(objects, head, asRead);
  const rows = table.rows.map((row) => {
    if (!row.tags) return row;
    const [copy, old] = [{ ...row, cells: [...row.cells] }, asRead.get(row.id)];
    for (const column of table.columns)
      if (holdsResult(row, column)) putText(copy, column.id, old ? textOf(old, column) : '');
    return copy;
  });
  return {
    table: { ...table, rows },
    holdsResult: (row: number, column: number) => holdsResult(rows[row]!, table.columns[column]!),
  };
}

export function editOf(snapshot: Snapshot, head: TableHead): EditedTable {
  const { part = head.earlier?.[0]?.part ?? '', rowIds = [], columnIds = [] } = head.source ?? {};
  const table = withoutHelpers(snapshot.table(head.id));
  const origins = new Map(fromIdRanges(rowIds).map((id, index) => [id, index]));
  return {
    part,
    table,
    rowOrigins: table.rows.map(({ id }) => origins.get(id) ?? null),
    rowModels: head.originals && table.rows.map(({ id }) => origins.get(head.originals![id]!)),
    columnOrigins: table.columns.map(({ id }) => (columnIds.includes(id) ? columnIds.indexOf(id) : null)),
    parents: head.parent && parentIndexes(snapshot.table(head.parent.table), table),
    ...(head.source?.sheet && withoutResults(snapshot, head, table)),
  };
}
