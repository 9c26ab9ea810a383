import { textOf, type Column, type Row } from '../../../../core/tables/table';
import { headingOf, isNumbered } from './headings';

export const ROW_HEIGHT = 26;
export const HEADER_HEIGHT = 44;
/** The header is this much higher in a table whose columns stand in groups. */
export const GROUP_HEIGHT = 20;
export const GUTTER_WIDTH = 56;
export const MIN_COLUMN_WIDTH = 36;

/** A place in the grid, counted among the rows and columns that are shown. */
export interface Position {
  row: number;
  column: number;
}

/** A block of cells. All four bounds are inclusive. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const clampIndex = (value: number, count: number): number => Math.max(0, Math.min(count - 1, value));

export const heightOf = ({ top, bottom }: Range): number => bottom - top + 1;
export const widthOf = ({ left, right }: Range): number => right - left + 1;

const roughWidth = (text: string) =>
  [...text.slice(0, 50)].reduce((sum, char) => sum + (char > '\u2e7f' ? 13 : 7.8), 0);

/** `namesRow` says whether the column's cells also show the name of the row that they point to. */
export function fittingWidth(column: Column, sample: readonly Row[], namesRow: boolean): number {
  const widest = Math.max(
    // The header's name is bold and has icons beside it, so it needs extra room.
    roughWidth(headingOf(column).label) * 1.1 + (column.formula === undefined ? 24 : 32),
    roughWidth(column.description) * 0.92,
    ...sample.map((row) =>
      roughWidth(
        textOf(row, column).slice(
          0,
          (column.helper || row.tags?.[column.id]?.calculated) && column.type === 'decimal' ? 9 : undefined,
        ),
      ),
    ),
  );
  return Math.round(Math.min(320, Math.max(isNumbered(column) ? 84 : 72, widest + (namesRow ? 100 : 20))));
}
