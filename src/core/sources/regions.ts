// A sheet can hold several tables, each in a region of its own.
import { z } from 'zod';

/**
 * How a region's cells make a table:
 *
 * - `rows` has a record in each row, and `columns` one in each column.
 * - `pairs` has names beside values, and becomes a table with a row for each name.
 * - `cells` gathers the loose inputs and results that lie in no other region, with a row for each cell.
 */
export const REGION_LAYOUTS = ['rows', 'columns', 'pairs', 'cells'] as const;
export type RegionLayout = (typeof REGION_LAYOUTS)[number];

export const regionSchema = z.strictObject({
  /** Empty in a delimited file. */
  sheet: z.string(),
  /** Such as `B2:G7`. It includes the header. */
  range: z.string().regex(/^[A-Z]{1,3}[1-9]\d{0,6}(?::[A-Z]{1,3}[1-9]\d{0,6})?$/),
  layout: z.enum(REGION_LAYOUTS),
  /** What the region's table is known by, wherever it moves. A region that was just drawn has none yet. */
  part: z.string().optional(),
});

/** The part of a region that is not known by its sheet alone. `place` is where it first was, or `cells`. */
export const regionPart = (sheet: string, place: string): string =>
  sheet === '' ? place : `${sheet}!${place}`;

/** The sheet that a part is, or that it is a region of. */
export const sheetOfPart = (part: string): string =>
  part.replace(/!(?:[A-Z]+\d+(?::[A-Z]+\d+)?|cells)(?:_\d+)?$/, '');

export type Region = z.infer<typeof regionSchema>;
