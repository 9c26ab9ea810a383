import { refuse, type Problem } from '../base/problems';
import type { Column } from '../tables/table';
import { applyOperations, putItem, type Operation, type PutItem } from './operations';
import { COLLECTIONS, type Collection, type Items, type Snapshot, type TableHead } from './snapshot';

export const columnOf = (head: TableHead, id: number): Column =>
  head.columns.find((column) => column.id === id) ?? refuse('changedSince');

/** A change that is being planned: its operations so far, and the snapshot that they lead to. */
export class Draft {
  readonly start: Snapshot;
  snapshot: Snapshot;
  /** The snapshot to which stored row positions such as `#3` refer. `followRows` updates them, and then this. */
  rowsNamedIn: Snapshot;
  operations: Operation[] = [];
  /** The last state in which all child rows named their parents rightly, and how many operations led to it. */
  linked: { snapshot: Snapshot; operations: number };
  readonly warnings: Problem[] = [];

  constructor(start: Snapshot) {
    this.start = this.snapshot = this.rowsNamedIn = start;
    this.linked = { snapshot: start, operations: 0 };
  }

  apply(operations: readonly Operation[]): void {
    this.snapshot = applyOperations(this.snapshot, operations);
    this.operations = this.operations.concat(operations);
  }

  put<C extends Collection>(collection: C, id: number, item: Items[C] | null): void {
    const operation = putItem(this.snapshot, collection, id, item);
    if (operation.before !== item && JSON.stringify(operation.before) !== JSON.stringify(item))
      this.apply([operation]);
  }

  add<C extends Collection>(collection: C, item: Omit<Items[C], 'id'>): number {
    const id = this.snapshot.nextId(collection);
    this.put(collection, id, { ...item, id } as Items[C]);
    return id;
  }

  removeWhere<C extends Collection>(collection: C, isGone: (item: Items[C]) => boolean): void {
    for (const { id } of this.snapshot.all(collection).filter(isGone)) this.put(collection, id, null);
  }

  /** Makes a collection hold these items, in this order. */
  putAll<C extends Collection>(collection: C, items: readonly Items[C][]): void {
    const kept = new Set(items.map(({ id }) => id));
    this.removeWhere(collection, ({ id }) => !kept.has(id));
    items.forEach((item, index) => {
      if (this.snapshot.all(collection)[index]?.id === item.id) return this.put(collection, item.id, item);
      this.put(collection, item.id, null);
      this.apply([{ kind: 'putItem', collection, index, before: null, after: item }]);
    });
  }

  dropUnusedSources(): void {
    const used = new Set(this.snapshot.all('tables').map(({ source }) => source?.source));
    this.removeWhere('sources', ({ id }) => !used.has(id));
  }

  head(table: number): TableHead {
    return this.snapshot.head(table);
  }

  changeHead(table: number, changes: Partial<TableHead>): void {
    this.put('tables', table, { ...this.head(table), ...changes });
  }

  changeColumn(table: number, id: number, changes: Partial<Column>): void {
    const { columns } = this.head(table);
    this.changeHead(table, { columns: columns.map((old) => (old.id === id ? { ...old, ...changes } : old)) });
  }

  /** The ids of the tables whose rows were replaced all at once, as by an import, from this operation on. */
  replacedTables(first = 0): Set<number> {
    const puts = this.operations
      .slice(first)
      .filter((step): step is PutItem<'tables'> => step.kind === 'putItem' && step.collection === 'tables');
    const hasNewRows = ({ before, after }: PutItem<'tables'>) =>
      JSON.stringify(before?.groups) !== JSON.stringify(after?.groups);
    return new Set(puts.filter(hasNewRows).flatMap(({ after }) => after?.id ?? []));
  }

  /** Does `work`, and takes it back if it throws. */
  tentatively<T>(work: () => T): T {
    const { snapshot, rowsNamedIn, operations, linked } = this;
    try {
      return work();
    } catch (error) {
      Object.assign(this, { snapshot, rowsNamedIn, operations, linked });
      throw error;
    }
  }

  /** The same change as operations that replace whole tables, which is far shorter where it touches many cells. */
  compacted(): Operation[] {
    const short = new Draft(this.start);
    for (const collection of COLLECTIONS) short.putAll(collection, this.snapshot.all(collection));
    return short.operations;
  }
}
