// What differs between two snapshots' tables. Pages that both have are never read, so an edit costs the same
// in a table of any size.
import type { CellRef } from '../base/cell-ref';
import { ancestorColumns } from '../tables/family';
import { mayChangeReading, quantityReading } from '../tables/quantity-columns';
import { notationOf, textOf, type Column, type Row } from '../tables/table';
import type { Objects } from './objects';
import { pagesOf, rowsOf, type Span } from './pages';
import { sampler } from './sample';
import type { Snapshot, TableHead } from './snapshot';

export interface TableDiff {
  /** The ids of the rows that were added, and below of those that were removed. */
  added: Set<number>;
  removed: Set<number>;
  /** Whether rows were added, removed or moved. */
  reordered: boolean;
  /** For each column id, the rows that are in both and whose text differs. */
  cells: Map<number, Set<number>>;
  /** For each column id, the rows whose note, mark or override differs. */
  tags: Map<number, Set<number>>;
  /** Columns that are new, or whose text is now read another way. */
  retyped: Set<number>;
  /** The earlier state of each row that changed or was removed, and of some that did not. */
  earlier: Map<number, Row>;
}

const noDiff = (): TableDiff => ({
  added: new Set(),
  removed: new Set(),
  reordered: false,
  cells: new Map(),
  tags: new Map(),
  retyped: new Set(),
  earlier: new Map(),
});

const note = (byColumn: TableDiff['cells'], column: number, row: number) =>
  (byColumn.get(column) ?? byColumn.set(column, new Set()).get(column)!).add(row);

/** Finds the pages or groups that only one side has, and whether any that both have now starts at another row. */
function unshared(before: Span[], after: Span[]) {
  const offsets = (spans: Span[]) => {
    let offset = 0;
    return new Map(spans.map(({ hash, count }) => [hash, (offset += count)]));
  };
  const [old, now] = [offsets(before), offsets(after)];
  return {
    before: before.filter(({ hash }) => !now.has(hash)),
    after: after.filter(({ hash }) => !old.has(hash)),
    shifted: after.some(({ hash }) => old.has(hash) && old.get(hash) !== now.get(hash)),
  };
}

export function diffTable(objects: Objects, before: TableHead | undefined, after: TableHead): TableDiff {
  const diff = noDiff();
  for (const column of after.columns) {
    const old = before?.columns.find(({ id }) => id === column.id);
    if (!old || JSON.stringify(notationOf(old)) !== JSON.stringify(notationOf(column)))
      diff.retyped.add(column.id);
  }
  const groups = unshared(before?.groups ?? [], after.groups);
  const pages = unshared(pagesOf(objects, groups.before), pagesOf(objects, groups.after));
  const [oldRows, rows] = [pages.before, pages.after].map((spans) =>
    spans.flatMap((page) => rowsOf(objects, page)),
  );
  diff.earlier = new Map(oldRows!.map((row) => [row.id, row]));
  diff.removed = new Set(diff.earlier.keys());
  diff.reordered =
    groups.shifted ||
    pages.shifted ||
    oldRows!.length !== rows!.length ||
    rows!.some(({ id }, at) => id !== oldRows![at]!.id);
  for (const { id, cells, tags } of rows!) {
    const old = diff.earlier.get(id);
    diff.removed.delete(id);
    if (!old) diff.added.add(id);
    for (const { id: column } of old ? after.columns : []) {
      if ((cells[column] ?? '') !== (old!.cells[column] ?? '')) note(diff.cells, column, id);
      if ((tags ?? old!.tags) && JSON.stringify(tags?.[column]) !== JSON.stringify(old!.tags?.[column]))
        note(diff.tags, column, id);
    }
  }
  for (const column of after.columns) {
    const old = before?.columns.find(({ id }) => id === column.id);
    if (!old || (column.type !== 'text' && column.type !== 'enum')) continue;
    // One cell, such as `16:9` among times, or a new name can change what all the others mean.
    const isEvidence = (row: Row) =>
      (diff.added.has(row.id) || diff.removed.has(row.id) || diff.cells.get(column.id)?.has(row.id)) &&
      mayChangeReading(textOf(row, column));
    if (
      old.name === column.name &&
      old.formula === column.formula &&
      !oldRows!.some(isEvidence) &&
      !rows!.some(isEvidence)
    )
      continue;
    const readingIn = (head: TableHead, read: Column) =>
      JSON.stringify(quantityReading(read, sampler({ objects }, head)(read)));
    if (readingIn(before!, old) !== readingIn(after, column)) diff.retyped.add(column.id);
  }
  return diff;
}

/** What changed in each table, by table id. An unchanged table has no entry. */
export class TableDiffs extends Map<number, TableDiff> {
  noteCell({ table, row, column }: CellRef): void {
    note((this.get(table) ?? this.set(table, noDiff()).get(table)!).cells, column, row);
  }
}

/** The tables of `after` that differ, each with what it was. */
export function changedTables(before: Snapshot, after: Snapshot): [TableHead | undefined, TableHead][] {
  const same = new Set(before.root.tables);
  return after
    .all('tables')
    .flatMap((head, at) =>
      same.has(after.root.tables![at]!) ? [] : [[before.byId('tables', head.id), head]],
    );
}

export const diffTables = (before: Snapshot, after: Snapshot): TableDiffs =>
  new TableDiffs(
    changedTables(before, after).map(([old, head]) => [head.id, diffTable(after.objects, old, head)]),
  );

/** Whether any row of the table may have another path than it had. */
export function mayHaveNewPaths({ objects }: Snapshot, old: TableHead | undefined, now: TableHead): boolean {
  if (!old || old.key.join() !== now.key.join()) return true;
  if (old === now) return false;
  const { reordered, cells, retyped } = diffTable(objects, old, now);
  const naming = [...now.key, ...ancestorColumns(now).map(({ id }) => id)];
  return reordered || naming.some((id) => cells.has(id) || retyped.has(id));
}
