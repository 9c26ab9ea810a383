// A snapshot's tables as formulas read them. Rows are loaded only when something needs them.
import { problem } from '../base/problems';
import { findRows, readRows } from '../project/pages';
import { sampler } from '../project/sample';
import type { Snapshot, TableHead } from '../project/snapshot';
import { spellName } from '../syntax/tokens';
import { formatAddress, nameRow } from '../tables/address';
import { ancestorColumns, childrenOf, joinPath, parentPathReader, rowPaths } from '../tables/family';
import { plainNumber } from '../tables/numbers';
import { mayBeQuantity, unclearQuantity } from '../tables/quantities';
import {
  holdsQuantities,
  quantityReading,
  readCellQuantity,
  type QuantityReading,
} from '../tables/quantity-columns';
import { isNumeric, keyColumns, keyOf, textOf, type Column, type Row } from '../tables/table';
import { valueOf } from '../tables/values';
import { Amount, ERRORS, UnknownValue, identityOf, readResult, type Known, type Result } from './results';

/** Which rows of a column a formula needs: its own, those above that, or any. */
export type Reach = 'row' | 'above' | 'any';

/** Something that a formula depends on: a column, or with no `column`, which rows the table has and their order. */
export interface Read {
  table: number;
  column?: number;
  reach: Reach;
}

export const keyIdentity = (parts: readonly Known[]): string =>
  parts.length === 1 ? identityOf(parts[0]!) : parts.map(identityOf).join('\0');

export class Sheet {
  readonly book: Book;
  readonly head: TableHead;
  #rows?: Row[];
  #byKey?: Map<string, Row>;
  /** The rows that `pick` returned before all were loaded. A recalculation writes into them, so `rows` reuses them. */
  readonly #picked = new Map<number, Row>();
  readonly #sample: (column: Column) => string[];
  readonly #readings = new Map<number, QuantityReading>();
  readonly #holdsQuantities = new Map<number, boolean>();
  #positions?: Map<number, number>;
  #pathIndex?: { byId: Map<number, string>; rows: Map<string, Row> };
  readonly #byAncestor = new Map<Sheet, Map<string, Row[]>>();

  constructor(book: Book, head: TableHead) {
    this.book = book;
    this.head = head;
    this.#sample = sampler(book.snapshot, head);
  }

  get rows(): Row[] {
    return (this.#rows ??= readRows(this.book.snapshot.objects, this.head.groups).map(
      (row) => this.#picked.get(row.id) ?? row,
    ));
  }

  /** The rows with these ids and their positions, in the table's order. */
  pick(ids: ReadonlySet<number>): { row: Row; index: number }[] {
    return findRows(this.book.snapshot.objects, this.head.groups, ids).map(({ row, index }) => {
      if (!this.#picked.has(row.id)) this.#picked.set(row.id, this.#rows?.[index] ?? row);
      return { row: this.#picked.get(row.id)!, index };
    });
  }

  /** The first row with this `keyIdentity`. */
  find(key: string): Row | undefined {
    if (!this.#byKey) {
      const columns = keyColumns(this.head);
      const identify = (row: Row) =>
        keyIdentity(columns.map((column) => valueOf(textOf(row, column), column)));
      this.#byKey = new Map(this.rows.toReversed().map((row) => [identify(row), row]));
    }
    return this.#byKey.get(key);
  }

  get parent(): Sheet | undefined {
    return this.head.parent && this.book.sheet(this.head.parent.table);
  }

  get children(): Sheet[] {
    return childrenOf(this.book.snapshot, this.head).map(({ id }) => this.book.sheet(id));
  }

  /** Each row's path by its id, and each row by its path. */
  get #paths() {
    if (!this.#pathIndex) {
      const paths = rowPaths({ ...this.head, rows: this.rows }).map(joinPath);
      const byId = new Map(this.rows.map(({ id }, at) => [id, paths[at]!]));
      this.#pathIndex = { byId, rows: new Map(this.rows.map((row, at) => [paths[at]!, row])) };
    }
    return this.#pathIndex;
  }

  /** The columns on which the paths of this table's rows depend. */
  pathReads(reach: Read['reach']): Read[] {
    const columns = new Set([...this.head.key, ...ancestorColumns(this.head).map(({ id }) => id)]);
    return [...columns].map((column) => ({ table: this.head.id, column, reach }));
  }

  #pathUnder(ancestor: Sheet, row: Row): string {
    const depth = ancestorColumns(ancestor.head).length + 1;
    return joinPath(parentPathReader(this.head)(row).slice(0, depth));
  }

  /** The rows of this table that lie under a row of its parent, or of a table further up. */
  rowsUnder(ancestor: Sheet, row: Row): Row[] {
    if (!this.#byAncestor.has(ancestor))
      this.#byAncestor.set(
        ancestor,
        Map.groupBy(this.rows, (own) => this.#pathUnder(ancestor, own)),
      );
    return this.#byAncestor.get(ancestor)!.get(ancestor.#paths.byId.get(row.id)!) ?? [];
  }

  /** The row of an ancestor table under which one of this table's rows lies. */
  rowAbove(ancestor: Sheet, row: Row): Row | undefined {
    return ancestor.#paths.rows.get(this.#pathUnder(ancestor, row));
  }

  /** The row's name in an address: its key, or else its position, such as `#3`. */
  nameOf(row: Row): string {
    const isKeyed = keyOf(this.head, row).some((part) => part !== '');
    if (isKeyed) return nameRow(this.head, row, 0);
    this.#positions ??= this.#rows && new Map(this.#rows.map(({ id }, index) => [id, index]));
    return nameRow(this.head, row, this.#positions?.get(row.id) ?? this.pick(new Set([row.id]))[0]!.index);
  }

  read(row: Row, column: Column): Result {
    this.book.onRead?.(this, row, column);
    const text = textOf(row, column);
    const result = readResult(text, column);
    const isText = isNumeric(column) ? result === ERRORS.value : typeof result === 'string';
    const isWritten = isText && mayBeQuantity(text) && (plainNumber(text) === null || text.includes(','));
    return (isWritten && this.#amount(row, column)) || result;
  }

  /** Reads a cell for sorting and bulk arithmetic, where `1:30` is a number only in a column that is mostly such. */
  readFigure(row: Row, column: Column): Result {
    const result = readResult(textOf(row, column), column);
    if (isNumeric(column)) return result === ERRORS.value ? this.read(row, column) : result;
    return (
      (typeof result === 'string' && this.holdsQuantities(column) && this.#amount(row, column)) || result
    );
  }

  holdsQuantities(column: Column): boolean {
    if (!this.#holdsQuantities.has(column.id))
      this.#holdsQuantities.set(
        column.id,
        isNumeric(column) || holdsQuantities(column, this.#sample(column)),
      );
    return this.#holdsQuantities.get(column.id)!;
  }

  reading(column: Column): QuantityReading {
    if (!this.#readings.has(column.id))
      this.#readings.set(column.id, quantityReading(column, this.#sample(column)));
    return this.#readings.get(column.id)!;
  }

  #amount(row: Row, column: Column): Amount | undefined {
    const text = column.padded ? textOf(row, column).trim() : textOf(row, column);
    const quantity = readCellQuantity(text, column, this.reading(column));
    if (!quantity) return undefined;
    if (quantity !== 'unclear' && quantity.max === undefined)
      return new Amount(text, quantity, quantity.value);
    const { id, name } = this.head;
    const gap = new UnknownValue(ERRORS.value.text, () => {
      const place = formatAddress(name, this.nameOf(row), column.name);
      const where = { place, cell: { table: id, row: row.id, column: column.id } };
      return quantity === 'unclear'
        ? unclearQuantity(name, column.name, text, where)
        : problem(
            'rangeAsNumber',
            { text: text.trim(), address: place, name: spellName(column.name) },
            where,
          );
    });
    return new Amount(text, quantity === 'unclear' ? undefined : quantity, gap);
  }
}

export class Book {
  readonly snapshot: Snapshot;
  readonly sheets: Sheet[];
  /** Is called for every cell that a formula reads, which is how a value is traced to its inputs. */
  onRead?: (sheet: Sheet, row: Row, column: Column) => void;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.sheets = snapshot.all('tables').map((head) => new Sheet(this, head));
  }

  named(name: string | undefined): Sheet | undefined {
    return this.sheets.find(({ head }) => head.name.normalize() === name?.normalize());
  }

  /** Finds a table by its name or its id, and throws if there is none. */
  sheet(table: string | number): Sheet {
    const { id } = this.snapshot.head(table);
    return this.sheets[this.snapshot.indexOf('tables', id)]!;
  }

  /** Lists the named constants. Each row of a table of constants is one, and the row's key is its name. */
  constants(): { name: string; sheet: Sheet; row: Row; key: Column; column: Column }[] {
    return this.sheets.flatMap((sheet) => {
      const column = sheet.head.columns.find(({ id }) => id === sheet.head.constants);
      const [key, ...more] = keyColumns(sheet.head);
      // Compiling needs the constants' names, so a key that is itself a formula's result cannot name any.
      if (!column || !key || key.formula !== undefined || more.length > 0) return [];
      return sheet.rows.map((row) => ({
        name: textOf(row, key).trim().normalize(),
        sheet,
        row,
        key,
        column,
      }));
    });
  }
}
