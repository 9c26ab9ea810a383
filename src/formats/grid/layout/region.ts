// Cuts a region out of its sheet, so that it can be read and planned as a sheet with one table is.
import type { Place } from '../../../core/excel/areas';
import type { Area } from '../../../core/excel/cells';
import type { RegionLayout } from '../../../core/sources/regions';
import { columnLetters } from '../../../core/tables/names';
import type { Placement } from './placement';

export { contains, overlaps, type Place } from '../../../core/excel/areas';

/** Where a grid's records lie in their sheet. */
export interface Frame extends Area {
  layout: RegionLayout;
  /** With the layout `cells`: the cell of each row, which holds its last column. The other columns are not in the sheet. */
  cells?: Place[];
}

/** The region's cells, with a record in each row. */
export function cutOut(sheet: readonly string[][], { top, left, bottom, right, layout }: Frame): string[][] {
  const rows = sheet.slice(top, bottom + 1).map((cells) => cells.slice(left, right + 1));
  if (layout !== 'columns') return rows;
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  return Array.from({ length: width }, (_, at) => rows.map((cells) => cells[at] ?? ''));
}

/** Where a cell of a grid's records is in the sheet. A grid without a frame takes up its whole sheet. */
export function placeInSheet(frame: Frame | undefined, record: number, at: number): Place {
  if (!frame) return { row: record, column: at };
  if (frame.cells) return frame.cells[record]!;
  const [down, across] = frame.layout === 'columns' ? [at, record] : [record, at];
  return { row: frame.top + down, column: frame.left + across };
}

/** Where a table's cell is in the sheet. Of a table of loose cells, only the values are. */
export function placeOfCell(
  { frame, placement, table }: { frame?: Frame; placement: Placement; table: { columns: unknown[] } },
  row: number,
  column: number,
): Place | undefined {
  const record = placement.records[row];
  if (record === undefined || (frame?.cells && column !== table.columns.length - 1)) return undefined;
  return placeInSheet(frame, record, placement.firstColumn + column);
}

/** The number, from 1, of the sheet's row that holds a record, or of its column in a table that lies on its side. */
export function recordNumber(frame: Frame | undefined, record: number): number {
  const { row, column } = placeInSheet(frame, record, 0);
  return (frame?.layout === 'columns' ? column : row) + 1;
}

const PAIR_NAMES = ['key', 'value'];

/** The name of a column whose header is blank or missing. */
export function unnamedColumn(frame: Frame | undefined, at: number, hasHeader: boolean): string {
  if (frame?.layout === 'pairs' && !hasHeader && PAIR_NAMES[at]) return PAIR_NAMES[at];
  const { row, column } = placeInSheet(frame, 0, at);
  return frame?.layout === 'columns' ? `Row ${row + 1}` : `Column ${columnLetters(column)}`;
}

/** The index in the sheet of a region's first record, which is a column in a table that lies on its side. */
export const firstRecordOf = (frame: Frame): number => recordNumber(frame, 0) - 1;
