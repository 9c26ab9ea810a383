// Blocks of cells. All four bounds of an area are inclusive.
import type { Area } from './cells';

export interface Place {
  row: number;
  column: number;
}

export const areaBetween = (one: Place, other: Place): Area => ({
  top: Math.min(one.row, other.row),
  left: Math.min(one.column, other.column),
  bottom: Math.max(one.row, other.row),
  right: Math.max(one.column, other.column),
});

export const contains = ({ top, left, bottom, right }: Area, { row, column }: Place): boolean =>
  row >= top && row <= bottom && column >= left && column <= right;

export const covers = (outer: Area, { top, left, bottom, right }: Area): boolean =>
  top >= outer.top && bottom <= outer.bottom && left >= outer.left && right <= outer.right;

export const overlaps = (one: Area, other: Area): boolean =>
  one.top <= other.bottom && other.top <= one.bottom && one.left <= other.right && other.left <= one.right;
