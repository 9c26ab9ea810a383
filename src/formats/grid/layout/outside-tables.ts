// Tells a sheet's data apart from what stands around it.
import type { Grid } from './read-grid';
import { placeInSheet, type Place } from './region';
import { isBlank, type Cells } from './row-kinds';

/** The places in the sheet of one row of a table. */
export function placesOfRow({ table, frame, placement }: Grid, row: number): Place[] {
  const record = placement.records[row];
  if (record === undefined) return [];
  return table.columns.map((_, at) => placeInSheet(frame, record, placement.firstColumn + at));
}

const dataCells = (grid: Grid) => grid.placement.records.flatMap((_, row) => placesOfRow(grid, row));

/** The sheet's rows that hold any table's data, in order. */
export function dataRows(grids: Grid[]): number[] {
  const rows = grids.flatMap((grid) =>
    grid.frame ? dataCells(grid).map(({ row }) => row) : grid.placement.records,
  );
  return [...new Set(rows)].sort((a, b) => a - b);
}

/** Returns the titles, head rows, totals and comments, as one line of text for each row. */
export function otherRows(records: readonly Cells[], grids: Grid[]): string[] {
  const left = [...records];
  for (const grid of grids) {
    if (!grid.frame) for (const record of grid.placement.records) left[record] = [];
    else
      for (const [row, places] of Map.groupBy(dataCells(grid), (place) => place.row)) {
        const columns = new Set(places.map(({ column }) => column));
        left[row] = (left[row] ?? []).map((cell, column) => (columns.has(column) ? '' : cell));
      }
  }
  return left.flatMap((cells) => {
    if (isBlank(cells)) return [];
    const texts = cells.map((cell) => cell.trim());
    return texts.slice(0, texts.findLastIndex(Boolean) + 1).join(', ');
  });
}
