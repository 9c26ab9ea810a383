// Gives ids to the rows and columns read from a file. If they replace a table, they take over that table's ids.
import { rowComparer, sharedKey } from '../row-matching/compare';
import { matchRows } from '../row-matching/match-rows';
import { Pairing } from '../row-matching/pairing';
import type { Column, ColumnSpec, Row, Table } from '../tables/table';

/** Weighing rows without a key can take seconds in a larger table. That is worth it only where cells carry notes or marks. */
const MAX_WEIGHED_ROWS = 5000;

export interface ParsedTable {
  columns: ColumnSpec[];
  /** The positions in `columns` of the key's columns. */
  key: number[];
  rows: string[][];
  /** For a cell that is not written in its own record: the record or the script that has its value. */
  inheritedFrom?(row: number, column: number): string | undefined;
  /** Whether a formula of its workbook fills the cell. */
  isComputed?(row: number, column: number): boolean;
}

const highestId = (items: readonly { id: number }[], none: number) =>
  items.reduce((max, { id }) => Math.max(max, id), none);

export function assignIds(incoming: ParsedTable, previous?: Table): Pick<Table, 'columns' | 'key' | 'rows'> {
  let lastColumn = highestId(previous?.columns ?? [], -1);
  const columns = incoming.columns.map((spec): Column => {
    return { id: previous?.columns.find(({ name }) => name === spec.name)?.id ?? ++lastColumn, ...spec };
  });
  const key = incoming.key.map((at) => columns[at]!.id);
  const inPlace = columns.every(({ id }, at) => id === at);
  const place = (texts: string[]) => {
    const cells = new Array<string>(lastColumn + 1).fill('');
    columns.forEach(({ id }, at) => (cells[id] = texts[at] ?? ''));
    return cells;
  };
  const rows = incoming.rows.map((texts, at): Row => ({ id: at + 1, cells: inPlace ? texts : place(texts) }));
  if (incoming.inheritedFrom || incoming.isComputed)
    rows.forEach((row, at) =>
      columns.forEach(({ id }, nth) => {
        const inherited = incoming.inheritedFrom?.(at, nth);
        if (inherited !== undefined) (row.tags ??= {})[id] = { inherited };
        if (incoming.isComputed?.(at, nth)) (row.tags ??= {})[id] = { calculated: true };
      }),
    );
  if (previous) inheritIds(rows, columns, previous);
  return { columns, key, rows };
}

/** Gives each row the id of the row that it was, and new rows new ids. */
function inheritIds(rows: Row[], columns: Column[], previous: Table): void {
  const pairs = new Pairing(previous.columns, columns).by(({ id }) => id).pairs;
  // The key that was inferred from the file is only a guess, so the table's own key is used.
  const shared = { columns: pairs, key: sharedKey(previous, { ...previous, key: [] }, pairs) };
  const mode =
    rows.length <= MAX_WEIGHED_ROWS || previous.rows.some(({ tags }) => tags) ? 'keysDecide' : 'exact';
  const { pairing } = matchRows(previous.rows, rows, shared, { relation: 'unrelated', mode });
  const { keyOf } = rowComparer(shared);
  // Without a key, a row that was rewritten in place stays the same row, or it would lose its notes and escape a lock.
  pairing.byNeighbours((old, now) => !keyOf(old, 'before') && !keyOf(now, 'after'));
  let lastRow = highestId(previous.rows, 0);
  rows.forEach((row, at) => (row.id = previous.rows[pairing.origins[at]!]?.id ?? ++lastRow));
}
