// A selection is sent as areas of rows and columns, so that selecting a million cells sends only a few numbers.
import { z } from 'zod';
import { refuse } from '../base/problems';
import { formatAddress, nameRow } from '../tables/address';
import type { Column } from '../tables/table';
import { columnOf } from './draft';
import { findRows, readRows, type PlacedRow } from './pages';
import type { Snapshot, TableHead } from './snapshot';

/** Row ids in the order shown, or a stretch of positions in the table's own order. */
export const rowsSchema = z.union([
  z.array(z.int()),
  z.object({ start: z.int().min(0).default(0), end: z.int().min(0).optional() }),
]);
export type Rows = z.infer<typeof rowsSchema>;

export const areaSchema = z.object({ rows: rowsSchema, columns: z.array(z.int()) });
export type Area = z.infer<typeof areaSchema>;

export const selectionSchema = z.object({ table: z.int(), areas: z.array(areaSchema) });
export type Selection = z.infer<typeof selectionSchema>;

export interface PlacedCell extends PlacedRow {
  column: Column;
}

/** The cell's address and ids, as a problem about that cell carries them. */
export const placeOf = (head: TableHead, { row, index, column }: PlacedCell) => ({
  place: formatAddress(head.name, nameRow(head, row, index), column.name),
  cell: { table: head.id, row: row.id, column: column.id },
});

export function rowsIn({ objects }: Snapshot, { groups }: TableHead, rows: Rows): PlacedRow[] {
  if (!Array.isArray(rows))
    return readRows(objects, groups, rows.start, rows.end).map((row, at) => ({
      row,
      index: rows.start + at,
    }));
  const found = new Map(findRows(objects, groups, new Set(rows)).map((placed) => [placed.row.id, placed]));
  return [...new Set(rows)].map((id) => found.get(id) ?? refuse('changedSince'));
}

/** Removes the repeats that overlapping areas give. A cell's last entry is the one that is kept. */
export const withoutRepeats = <Cell extends PlacedCell>(cells: Cell[], areas: readonly Area[]): Cell[] =>
  areas.length > 1
    ? [...new Map(cells.map((cell) => [`${cell.row.id} ${cell.column.id}`, cell])).values()]
    : cells;

/** The selected cells, row by row, each of them once. */
export function cellsIn(snapshot: Snapshot, { table, areas }: Selection): PlacedCell[] {
  const head = snapshot.head(table);
  const cells = areas.flatMap((area) => {
    const columns = area.columns.map((id) => columnOf(head, id));
    return rowsIn(snapshot, head, area.rows).flatMap(({ row, index }) =>
      columns.map((column) => ({ row, index, column })),
    );
  });
  return withoutRepeats(cells, areas);
}
