// Every change to a project is a list of operations. Each holds the value before and after, so it can be inverted for
// undo, and refused if the project no longer has the value before.
import type { CellRef } from '../base/cell-ref';
import { refuse } from '../base/problems';
import { putTag, putText, type Row, type Tag } from '../tables/table';
import { changeRows, countRows, readRows, spliceRows } from './pages';
import type { Snapshot, Collection, Items, TableHead } from './snapshot';

export interface SetCell extends CellRef {
  kind: 'setCell';
  before: string;
  after: string;
}

export interface SetTag extends CellRef {
  kind: 'setTag';
  before: Tag | null;
  after: Tag | null;
}

type CellOperation = SetCell | SetTag;

/** Inserts and deletes rows at a position. */
export interface SpliceRows {
  kind: 'spliceRows';
  table: number;
  index: number;
  before: Row[];
  after: Row[];
}

/** Adds, replaces or removes a whole item. */
export interface PutItem<C extends Collection = Collection> {
  kind: 'putItem';
  collection: C;
  /** Where an added item goes. */
  index: number;
  before: Items[C] | null;
  after: Items[C] | null;
}

export type Operation = CellOperation | SpliceRows | PutItem;

export function putItem<C extends Collection>(
  snapshot: Snapshot,
  collection: C,
  id: number,
  after: Items[C] | null,
): PutItem<C> {
  const items = snapshot.all(collection);
  const found = snapshot.indexOf(collection, id);
  return {
    kind: 'putItem',
    collection,
    index: found < 0 ? items.length : found,
    before: items[found] ?? null,
    after,
  };
}

export function invert(operations: readonly Operation[]): Operation[] {
  return operations
    .toReversed()
    .map((step) => ({ ...step, before: step.after, after: step.before }) as Operation);
}

export function applyOperations(start: Snapshot, operations: readonly Operation[]): Snapshot {
  let snapshot = start;
  for (let next = 0; next < operations.length;) {
    const operation = operations[next++]!;
    if (operation.kind === 'putItem') snapshot = applyPut(snapshot, operation);
    else if (operation.kind === 'spliceRows') snapshot = applySplice(snapshot, operation);
    else {
      // Neighbouring cell edits go together, so that a block rewrites each page once.
      const edits: CellOperation[] = [operation];
      const continues = (edit?: Operation) => edit && 'column' in edit && edit.table === operation.table;
      while (continues(operations[next])) edits.push(operations[next++] as CellOperation);
      snapshot = applyCells(snapshot, operation.table, edits);
    }
  }
  return snapshot;
}

const stale = (): never => refuse('changedSince');
const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function applyPut(snapshot: Snapshot, { collection, index, before, after }: PutItem): Snapshot {
  const found = snapshot.indexOf(collection, (before ?? after)?.id ?? -1);
  const current = snapshot.all(collection)[found] ?? null;
  if (current !== before && !same(current, before)) stale();
  return snapshot.spliced(collection, found < 0 ? index : found, before ? 1 : 0, after ? [after] : []);
}

function withRows(
  snapshot: Snapshot,
  id: number,
  change: (head: TableHead) => TableHead['groups'],
): Snapshot {
  const head = snapshot.byId('tables', id) ?? stale();
  return applyPut(snapshot, putItem(snapshot, 'tables', id, { ...head, groups: change(head) }));
}

function applyCells(snapshot: Snapshot, table: number, edits: CellOperation[]): Snapshot {
  const pending = Map.groupBy(edits, ({ row }) => row);
  return withRows(snapshot, table, (head) => {
    const columns = new Set(head.columns.map(({ id }) => id));
    const groups = changeRows(snapshot.objects, head.groups, new Set(pending.keys()), (row) => {
      for (const { kind, column, before, after } of pending.get(row.id)!) {
        const isAsExpected =
          kind === 'setCell'
            ? (row.cells[column] ?? '') === before
            : same(row.tags?.[column] ?? null, before);
        if (!columns.has(column) || !isAsExpected) stale();
        if (kind === 'setCell') putText(row, column, after);
        else putTag(row, column, after);
      }
      pending.delete(row.id);
    });
    return pending.size === 0 ? groups : stale();
  });
}

const sameRow = (a: Row, b: Row | undefined) =>
  a.id === b?.id &&
  same(a.tags, b.tags) &&
  [a, b].every(({ cells }) => cells.every((_, at) => (a.cells[at] ?? '') === (b.cells[at] ?? '')));

function applySplice(snapshot: Snapshot, { table, index, before, after }: SpliceRows): Snapshot {
  return withRows(snapshot, table, ({ groups }) => {
    const found = readRows(snapshot.objects, groups, index, index + before.length);
    if (index > countRows(groups) || !before.every((row, at) => sameRow(row, found[at]))) stale();
    return spliceRows(snapshot.objects, groups, index, before.length, after);
  });
}

/** The first place in a table that a step changes. That is the user's own edit, as its effects come later in the list. */
export function firstPlaceOf(
  operations: readonly Operation[],
): (Partial<CellRef> & { table: number }) | null {
  for (const operation of operations) {
    if (operation.kind === 'spliceRows') return { table: operation.table };
    if (operation.kind !== 'putItem')
      return { table: operation.table, row: operation.row, column: operation.column };
    if (operation.collection === 'tables') return { table: (operation.before ?? operation.after)!.id };
  }
  return null;
}
