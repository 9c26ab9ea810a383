// Adds and deletes rows and columns.
import { problem, refuse, type Problem } from '../problems';
import { isNumeric, textOf, type ColumnSpec } from '../tables/table';
import { applyOperations, putItem, type Operation, type SetCell, type SpliceRows } from './operations';
import { countRows, locateRow, maxRowId, readRows } from './pages';
import type { Snapshot, TableHead } from './snapshot';

/** At the end, or after the row with the id `after`. `cells` are by column id. */
export function addRow(
  { objects }: Snapshot,
  head: TableHead,
  cells: string[],
  after?: number,
): [SpliceRows] {
  // Never the id of a deleted row, which would make an export take the new row for the old.
  const lastRead = (head.source?.rowIds ?? []).reduce(
    (max, [first, count]) => Math.max(max, first + count - 1),
    0,
  );
  const row = { id: Math.max(maxRowId(head.groups), lastRead) + 1, cells };
  const index =
    after === undefined
      ? countRows(head.groups)
      : (locateRow(objects, head.groups, after) ?? refuse('changedSince')).index + 1;
  return [{ kind: 'spliceRows', table: head.id, index, before: [], after: [row] }];
}

export function deleteRows({ objects }: Snapshot, head: TableHead, ids: readonly number[]): Operation[] {
  const found = [...new Set(ids)].map((id) => locateRow(objects, head.groups, id) ?? refuse('changedSince'));
  return found
    .sort((a, b) => b.index - a.index)
    .map(({ row, index }) => ({ kind: 'spliceRows', table: head.id, index, before: [row], after: [] }));
}

/** At the end, or after the column with the id `after`. */
export function addColumn(
  snapshot: Snapshot,
  head: TableHead,
  spec: ColumnSpec,
  after?: number,
): Operation[] {
  if (head.columns.some(({ name }) => name === spec.name)) refuse('nameInUse', { name: spec.name });
  const id = Math.max(-1, ...head.columns.map((column) => column.id), ...(head.source?.columnIds ?? [])) + 1;
  const index =
    after === undefined ? head.columns.length : head.columns.findIndex((column) => column.id === after) + 1;

  const notation =
    isNumeric(spec) && head.columns.some(({ decimalComma }) => decimalComma) ? { decimalComma: true } : {};
  return [
    putItem(snapshot, 'tables', head.id, {
      ...head,
      columns: head.columns.toSpliced(index, 0, { id, ...spec, ...notation }),
    }),
  ];
}

/** What would stop working without a column. */
function usesOf(snapshot: Snapshot, head: TableHead, id: number, name: string): Problem[] {
  const readers = snapshot
    .all('scenarios')
    .filter(({ binding }) =>
      Object.values(binding).some(
        ({ table, fields }) => table === head.name && Object.values(fields).includes(name),
      ),
    );
  const pointers = snapshot
    .all('tables')
    .flatMap((other) =>
      other.columns
        .filter(({ references }) => head.key.includes(id) && references === head.name)
        .map((column) => `${other.name}.${column.name}`),
    );
  const users = [...readers.map((scenario) => scenario.name), ...pointers];
  return [
    ...(head.key.includes(id) ? [problem('keyDeleted', { name, table: head.name })] : []),
    ...(users.length > 0 ? [problem('columnWasUsed', { name, users: users.join(', ') })] : []),
  ];
}

export function deleteColumn(snapshot: Snapshot, head: TableHead, id: number) {
  const column = head.columns.find((other) => other.id === id) ?? refuse('changedSince');
  if (head.columns.length === 1) refuse('lastColumn');
  const cleared = readRows(snapshot.objects, head.groups).flatMap((row): SetCell[] => {
    return textOf(row, column) === ''
      ? []
      : [
          {
            kind: 'setCell',
            table: head.id,
            row: row.id,
            column: id,
            before: textOf(row, column),
            after: '',
          },
        ];
  });
  const emptied = applyOperations(snapshot, cleared);
  const shape = {
    columns: head.columns.filter((other) => other !== column),
    key: head.key.includes(id) ? [] : head.key,
  };
  const removal = putItem(emptied, 'tables', head.id, { ...emptied.byId('tables', head.id)!, ...shape });
  return { operations: [...cleared, removal], warnings: usesOf(snapshot, head, id, column.name) };
}
