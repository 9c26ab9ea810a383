// A copy of a table's rows that can be moved on to any other state of the table, at the cost of the pages that differ.
// It keeps the rows itself, because the stored pages of a what-if are gone when the next one is tried.
import { computedTest, resultTest, rowsAsRead } from '../project/computed';
import type { Objects } from '../project/objects';
import { pagesOf, readRows, rowsOf, type Span } from '../project/pages';
import type { TableHead } from '../project/snapshot';
import { textOf, withoutHelpers, type Column, type Row } from '../tables/table';

/** A cell by its positions in its table. */
export interface TableCell {
  table: FollowedTable;
  row: number;
  column: number;
}

export interface TableMove {
  pages: Span[];
  /** The new state of each row that differs, by its position. */
  rows: Map<number, Row>;
  cells: TableCell[];
}

export class FollowedTable {
  readonly head: TableHead;
  readonly columns: Column[];
  readonly rows: Row[];
  /** The rows as the workbook's file has them. */
  readonly inFile: readonly Row[];
  readonly asRead: Map<number, Row>;
  readonly isComputed: (row: Row, column: Column) => boolean;
  readonly holdsResult: (row: Row, column: Column) => boolean;
  #pages: Span[];
  #indexes?: Map<number, number>;

  /** It starts with the rows in `groups`. */
  constructor(objects: Objects, head: TableHead, groups: Span[], inFile?: Row[]) {
    this.head = head;
    this.columns = withoutHelpers(head).columns;
    this.rows = readRows(objects, groups);
    this.inFile = inFile ?? [...this.rows];
    this.asRead = rowsAsRead(objects, head);
    this.isComputed = computedTest(objects, head, this.asRead);
    this.holdsResult = resultTest(objects, head, this.asRead);
    this.#pages = pagesOf(objects, groups);
  }

  cellAt(rowId: number, columnId: number): TableCell | undefined {
    const row = (this.#indexes ??= new Map(this.rows.map(({ id }, at) => [id, at]))).get(rowId);
    const column = this.columns.findIndex(({ id }) => id === columnId);
    return row === undefined || column < 0 ? undefined : { table: this, row, column };
  }

  /** What differs in another state of the table. Returns null if that has other rows, or has them in another order. */
  compare(objects: Objects, { groups }: TableHead): TableMove | null {
    const move: TableMove = { pages: pagesOf(objects, groups), rows: new Map(), cells: [] };
    if (move.pages.length !== this.#pages.length) return null;
    let first = 0;
    for (const [at, page] of move.pages.entries()) {
      const { hash, count } = this.#pages[at]!;
      if (page.count !== count) return null;
      for (const [offset, row] of (page.hash === hash ? [] : rowsOf(objects, page)).entries()) {
        const old = this.rows[first + offset]!;
        if (row.id !== old.id) return null;
        move.rows.set(first + offset, row);
        this.columns.forEach((column, position) => {
          if (!isSameCell(row, old, column))
            move.cells.push({ table: this, row: first + offset, column: position });
        });
      }
      first += count;
    }
    return move;
  }

  follow({ pages, rows }: TableMove): void {
    this.#pages = pages;
    for (const [index, row] of rows) this.rows[index] = row;
  }
}

function isSameCell(one: Row, other: Row, column: Column): boolean {
  if (textOf(one, column) !== textOf(other, column)) return false;
  const [first, second] = [one.tags?.[column.id], other.tags?.[column.id]];
  return first?.override === second?.override && first?.calculated === second?.calculated;
}
