import type { Choices } from '../sources/choices';
import type { Hash } from './objects';
import type { Span } from './pages';

/** A file that tables came from. An export patches its original bytes. */
export interface Source {
  id: number;
  fileName: string;
  /** The path from the project's folder, with forward slashes. A file that was uploaded in a browser has none. */
  path?: string;
  bytes: Hash;
  /** The import settings that the user chose. They apply again when the file is imported again. */
  choices: Choices;
  /** All import settings, detected ones included, so that a later release reads these bytes the same way. */
  reading: Choices;
}

/** What a reading says of where a sheet's tables and their rows lie. */
const framingOf = ({ delimiter, regions = [], parts = [] }: Choices) =>
  JSON.stringify([
    delimiter,
    regions.map(({ part, range, layout }) => [part, range, layout]),
    parts.flatMap(({ part, headerRow, dataRow, comment }) =>
      headerRow === undefined ? [] : [[part, headerRow, dataRow, comment]],
    ),
  ]);

/**
 * Whether two states of a source give the same tables. The same bytes give others once a script has changed, or a
 * region has been redrawn.
 */
export function isSameState(one: Source | undefined, other: Source | undefined): boolean {
  if (!one || !other) return one === other;
  const [first, second] = [one.reading, other.reading];
  return (
    one.bytes === other.bytes &&
    (first.declared === second.declared ||
      JSON.stringify(first.declared) === JSON.stringify(second.declared)) &&
    (first === second || framingOf(first) === framingOf(second))
  );
}

/** Stretches of rising numbers: `[[1, 3], [7, 1]]` is 1, 2, 3, 7. */
export type IdRanges = [first: number, count: number][];

/** Ties a table to its place in a source. */
export interface SourceLink {
  source: number;
  part: string;
  /** The ids of the source's rows and columns, in the source's order. They may have been deleted since. */
  rowIds: IdRanges;
  columnIds: number[];
  /** A fingerprint of the table as it was read, which tells whether it has been edited. */
  asRead: Hash;
  /** The table's `Lineage`, if its rows inherit values, pass them on, or have cells that cannot be edited. */
  lineage?: Hash;
  /** In a workbook that has formulas: what the table held when it was read. */
  sheet?: {
    labels: { columns: { name: string; description: string }[] };
    groups: Span[];
    /** The ids of the rows in which a column is computed. */
    computed: [column: number, rows: IdRanges][];
  };
}

/** Rows of a table that its source's bytes lack, but that another state of the source has. */
export interface EarlierRows {
  /** The `Source` as it was then. */
  source: Hash;
  part: string;
  /** Each row's id, and its position among the part's rows there. */
  rows: [id: number, at: number][];
}

export function toIdRanges(numbers: readonly number[]): IdRanges {
  const runs: IdRanges = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === number) last[1]++;
    else runs.push([number, 1]);
  }
  return runs;
}

export const fromIdRanges = (runs: IdRanges): number[] =>
  runs.flatMap(([first, count]) => Array.from({ length: count }, (_, offset) => first + offset));
