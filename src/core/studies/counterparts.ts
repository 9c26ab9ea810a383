// Finds a table, a column or a row of one snapshot in another, where it may have another name or position.
import type { CellRef } from '../base/cell-ref';
import { matchTables } from '../diff/match';
import type { Destinations } from '../edits/follow-rows';
import { columnOf } from '../project/draft';
import type { Snapshot, TableHead } from '../project/snapshot';
import { rowComparer, sharedKey } from '../row-matching/compare';
import { matchColumns } from '../row-matching/match-columns';
import { matchFamilyRows } from '../row-matching/match-family';
import { matchRows } from '../row-matching/match-rows';
import type { LocatedCell } from '../tables/locate';
import type { Column, Row, Table } from '../tables/table';

/** For each later row, the index of its record among the earlier rows, or -1. A mere guess counts as none. */
function matchRecords(earlier: Table, later: Table): number[] {
  const columns = matchColumns(earlier, later, 'related').pairs;
  const shared = { columns, key: sharedKey(earlier, later, columns) };
  const options = { relation: 'related', mode: 'keysMayChange' } as const;
  const { pairing, doubts } = matchRows(earlier.rows, later.rows, shared, options);
  const { keyOf } = rowComparer(shared);
  const isBacked = (old: Row, now: Row) =>
    old.id === now.id || (keyOf(old, 'before') !== '' && keyOf(old, 'before') === keyOf(now, 'after'));
  return Array.from(pairing.origins, (from, to) =>
    doubts.has(from) && !isBacked(earlier.rows[from]!, later.rows[to]!) ? -1 : from,
  );
}

export class Counterparts {
  readonly #from: Snapshot;
  readonly #to: Snapshot;
  readonly #heads: Map<number, TableHead>;
  readonly #columns = new Map<number, Map<number, Column>>();
  readonly #rows = new Map<number, Destinations>();

  constructor(from: Snapshot, to: Snapshot) {
    [this.#from, this.#to] = [from, to];
    const { pairs } = matchTables(from.all('tables'), to.all('tables'));
    this.#heads = new Map(pairs.map(([{ id }, other]) => [id, other]));
  }

  head(table: number): TableHead | undefined {
    return this.#heads.get(table);
  }

  column(table: number, column: number): Column | undefined {
    const other = this.head(table);
    const { name } = columnOf(this.#from.head(table), column);
    // Only a renamed column needs the tables to be read.
    const namesake = other?.columns.find((each) => each.name === name);
    if (namesake) return namesake;
    if (other && !this.#columns.has(table)) {
      const { pairs } = matchColumns(this.#from.table(table), this.#to.table(other.id), 'related');
      this.#columns.set(table, new Map(pairs.map(([{ id }, found]) => [id, found])));
    }
    return this.#columns.get(table)?.get(column);
  }

  /** For each of a table's rows, its index in the other snapshot, unless it is not there. */
  rows(table: number): Destinations {
    return this.#rows.get(table) ?? this.#rows.set(table, this.#pairRows(table)).get(table)!;
  }

  #pairRows(table: number): Destinations {
    const [head, other] = [this.#from.head(table), this.head(table)];
    if (!other) return [];
    if (JSON.stringify(head) === JSON.stringify(other)) return [...this.#from.table(table).rows.keys()];
    const [own, theirs] = [this.#from.table(table), this.#to.table(other.id)];
    const origins =
      other.parent && head.parent && matchFamilyRows([this.#to, this.#from], [theirs, own], 'related');
    return Array.from(origins || matchRecords(theirs, own), (at) => (at < 0 ? undefined : at));
  }

  cell({ table: { id }, index: own, column: { id: ownColumn }, path }: LocatedCell): LocatedCell | undefined {
    const [column, index] = [this.column(id, ownColumn), this.rows(id)[own]];
    if (!column || index === undefined) return undefined;
    const table = this.#to.table(this.head(id)!.id);
    return { table, row: table.rows[index]!, index, column, path };
  }

  /** The ids that these cells' rows have in the other snapshot. */
  rowIds(cells: readonly CellRef[]): (number | null)[] {
    const idsIn = (table: number) => {
      const [head, destinations] = [this.head(table), this.rows(table)];
      const others = head ? this.#to.table(head.id).rows : [];
      return new Map(
        this.#from.table(table).rows.map(({ id }, at) => [id, others[destinations[at] ?? -1]?.id]),
      );
    };
    const ids = new Map([...new Set(cells.map(({ table }) => table))].map((table) => [table, idsIn(table)]));
    return cells.map(({ table, row }) => ids.get(table)!.get(row) ?? null);
  }
}
