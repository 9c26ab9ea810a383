// Adds and reorders the rows that pass a binding's row filter, such as one stage's, and leaves the table's others
// alone.
import { UserError, refuse } from '../base/problems';
import { namesGroupsOnce, withGroupsFilled } from '../binding/groups';
import { compileFilter, filterOf, filterRows, requiredValues, spellFilter } from '../binding/row-filter';
import { Book } from '../formulas/book';
import type { Draft } from '../project/draft';
import type { SetCell } from '../project/operations';
import type { BoundInput, Params } from '../project/settings';
import { putText, textOf, type Column, type Row } from '../tables/table';
import { insertRows } from './rows';

/** The row that a new one goes in front of, or after. */
export interface RowPlace {
  before?: number;
  after?: number;
}

export class FilteredRows {
  readonly #draft: Draft;
  readonly #bound: BoundInput;
  readonly #params: Params;
  /** The columns that the filter reads. */
  readonly columns: Column[];
  /** The filter's columns that name a group only on its first row, and are blank below. */
  readonly #sparse: Column[];
  /** Each row, by its id, with those blank group names filled in. */
  readonly #filled: Map<number, Row>;
  readonly #own: Set<number>;

  constructor(draft: Draft, bound: BoundInput, params: Params) {
    [this.#draft, this.#bound, this.#params] = [draft, bound, params];
    const sheet = new Book(draft.snapshot).sheet(bound.table);
    this.columns = compileFilter(sheet, bound, params).columns;
    this.#sparse = this.columns.filter((column) => namesGroupsOnce(sheet.head, sheet.rows, column));
    this.#filled = new Map(
      withGroupsFilled(sheet.head, sheet.rows, this.#sparse).map((row) => [row.id, row]),
    );
    this.#own = this.#passing();
  }

  get #table() {
    return this.#draft.snapshot.table(this.#bound.table);
  }

  #passing(): Set<number> {
    const sheet = new Book(this.#draft.snapshot).sheet(this.#bound.table);
    try {
      return new Set(filterRows(sheet, this.#bound, this.#params).map((index) => sheet.rows[index]!.id));
    } catch (error) {
      // A filter that matches no row is no error here, so that a row can still be added to a stage that was emptied.
      if (error instanceof UserError && error.is('noRowHasValue')) return new Set();
      throw error;
    }
  }

  get rows(): Row[] {
    return this.#table.rows.filter(({ id }) => this.#own.has(id));
  }

  /**
   * Adds a row at a place, or else after the last one that passes the filter. Unless it is a copy of such a row, it gets
   * the values that make it pass too.
   */
  add(content: Omit<Row, 'id'>, isCopy: boolean, { before, after }: RowPlace): Row {
    const beside = before ?? after ?? this.rows.at(-1)?.id;
    const { id, rows } = this.#table;
    const index = rows.findIndex((row) => row.id === beside);
    const filled = { id: 0, cells: [...content.cells] };
    const required = requiredValues(this.#bound, this.#params);
    for (const column of this.columns.filter((any) => !isCopy || this.#sparse.includes(any)))
      putText(
        filled,
        column.id,
        index < 0 ? (required.get(column.name) ?? '') : this.#nameAt(rows, index, column),
      );
    const place = index < 0 ? undefined : index + (before === undefined ? 1 : 0);
    const { row } = insertRows(this.#draft, id, [{ ...content, cells: filled.cells }], place)[0]!;
    this.#filled.set(row.id, row);
    this.#own.add(row.id);
    return row;
  }

  /** Takes in a row that another input of the same table has added below one of these. */
  adopt(id: number): void {
    const { rows } = this.#table;
    const index = rows.findIndex((row) => row.id === id);
    const filled = { id, cells: [...rows[index]!.cells] };
    for (const column of this.#sparse) putText(filled, column.id, this.#nameAt(rows, index - 1, column));
    this.#filled.set(id, filled);
    this.#own.add(id);
  }

  #nameAt(rows: readonly Row[], index: number, column: Column): string {
    const row = rows[index];
    return row ? textOf(this.#filled.get(row.id) ?? row, column) : '';
  }

  /** Puts some rows in this order. They swap places among themselves, so no other row moves. */
  reorder(ordered: readonly Row[]): void {
    const ids = new Set(ordered.map(({ id }) => id));
    const { id: table, rows: before } = this.#table;
    let next = 0;
    const after = before.map((row) => (ids.has(row.id) ? ordered[next++]! : row));
    this.#draft.apply([{ kind: 'spliceRows', table, index: 0, before, after }]);
  }

  /** Moves each group's name to the row that is now its first, and refuses an edit that makes a row fail the filter. */
  finish(): void {
    if (filterOf(this.#bound) === undefined) return;
    const { id: table, rows } = this.#table;
    const names = this.#sparse.flatMap((column) =>
      rows.flatMap((row, at): SetCell[] => {
        const [above, own] = [this.#nameAt(rows, at - 1, column), this.#nameAt(rows, at, column)];
        const [before, after] = [textOf(row, column), own === above ? '' : own];
        return before === after
          ? []
          : [{ kind: 'setCell', table, row: row.id, column: column.id, before, after }];
      }),
    );
    this.#draft.apply(names);
    const passing = this.#passing();
    if (this.rows.some(({ id }) => !passing.has(id)))
      refuse('rowLeavesFilter', { formula: spellFilter(this.#bound, this.#params) });
  }
}
