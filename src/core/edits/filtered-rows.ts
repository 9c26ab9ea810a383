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

  /** Adds a row after the last one that passes the filter, and gives it the values that make it pass too. */
  add(copy: Omit<Row, 'id'> | undefined): Row {
    const last = this.rows.at(-1);
    const filled = { id: 0, cells: [...(copy?.cells ?? [])] };
    const required = requiredValues(this.#bound, this.#params);
    for (const column of this.columns.filter((any) => !copy || this.#sparse.includes(any)))
      putText(
        filled,
        column.id,
        last ? textOf(this.#filled.get(last.id)!, column) : (required.get(column.name) ?? ''),
      );
    const { id, rows } = this.#table;
    const index = last && rows.indexOf(last) + 1;
    const { row } = insertRows(this.#draft, id, [{ ...copy, cells: filled.cells }], index)[0]!;
    this.#filled.set(row.id, row);
    this.#own.add(row.id);
    return row;
  }

  /** Puts the filtered rows in this order. They swap places among themselves, so no other row moves. */
  reorder(ordered: readonly Row[]): void {
    const { id: table, rows: before } = this.#table;
    let next = 0;
    const after = before.map((row) => (this.#own.has(row.id) ? ordered[next++]! : row));
    this.#draft.apply([{ kind: 'spliceRows', table, index: 0, before, after }]);
  }

  /** Moves each group's name to the row that is now its first, and refuses an edit that makes a row fail the filter. */
  finish(): void {
    if (filterOf(this.#bound) === undefined) return;
    const { id: table, rows } = this.#table;
    const names = this.#sparse.flatMap((column) =>
      rows.flatMap((row, at): SetCell[] => {
        const [above, own] = [rows[at - 1], row].map(
          (any) => any && textOf(this.#filled.get(any.id)!, column),
        );
        const [before, after] = [textOf(row, column), own === above ? '' : own!];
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
