import type { Problem } from '../../core/base/problems';
import type { IdRanges } from '../../core/project/source';
import type { ChoiceName, Choices, PartChoices } from '../../core/sources/choices';
import type { Formula, SheetLabels } from '../../core/sources/excel-formulas';
import type { ColumnType, Table } from '../../core/tables/table';
import type { Text } from '../../sdk';

/** How many rows a preview shows. */
export const SAMPLE_ROWS = 30;

/** Something to tell the user of a reading. It is a guess where it names the choice that would settle it. */
export interface Remark extends Problem {
  choice?: ChoiceName;
  part?: string;
}

interface FoundColumn {
  name: string;
  description: string;
  /** Where the file says so. */
  type?: ColumnType;
  padded?: boolean;
}

/** A table as it stands in a file, before types and a key are worked out. */
export interface FoundTable {
  part: string;
  /** Where the file names it, as a workbook does. */
  name?: string;
  columns: FoundColumn[];
  rows: string[][];
  /** Where the file's shape settles the key. */
  key?: number[];
  /** Columns in which a workbook holds decimals as numbers, so that no decimal mark has to be found. */
  exactColumns?: Set<number>;
  /** For the preview of a grid: the rows above the data, and the numbers of the first rows. */
  above?: { row: number; cells: string[] }[];
  rowNumbers?: number[];
  /** Where a row is in the file, for messages. */
  locate(row: number, column: number): string;
  layout: Omit<PartChoices, 'part'>;
  /** A JSON array of numbers, strings or arrays, whose items have nothing but their value to be known by. */
  isPlainList?: boolean;
  /** Where it lies in a sheet: the row of each of its rows, and its first column, from 0. */
  origin?: { records: IdRanges; firstColumn: number; labels: SheetLabels };
}

export interface FoundFile {
  /** The choices that the whole file was read with. */
  settled: Pick<Choices, 'encoding' | 'delimiter' | 'decimal' | 'apostrophes' | 'shortTimes'>;
  tables: FoundTable[];
  remarks: Remark[];
  formulas?: Formula[];
}

/** A table as it should be written, and where each row and column stood in the file: null if it is new. */
export interface TableEdit {
  part: string;
  table: Table;
  rowOrigins: (number | null)[];
  columnOrigins: (number | null)[];
}

/** What a project knows of a file that it has read before. It settles what the file's looks leave in doubt. */
export interface KnownFile {
  /** The file as it was then, and how it was read. */
  bytes(): Buffer;
  reading: Choices;
  /** Its tables as they are now, by part, without helpers. */
  tables: Map<string, Table>;
}

export type ReadChoices = Choices & { known?: KnownFile };

export interface WriteOptions {
  /** Whether a file that has no row of descriptions gets one, where any column is described. False by default. */
  describe?: boolean;
  /** Whether a new delimited file has an apostrophe before text that a spreadsheet would run. True by default. */
  apostrophes?: boolean;
}

/**
 * How a file looks, as opposed to what it says: for each place in it, such as a cell or a row, the value of each
 * aspect, such as its fill. A place or an aspect with nothing special about it may be left out.
 */
export type Form = Map<string, Record<string, string>>;

/** Positions among the rows of each table. */
export type RowsByPart = Map<string, number[]>;

/** Some aspects of some places. */
export type Places = Map<string, string[]>;

export interface Format {
  /** In lower case, without the dot. */
  extensions: string[];
  /** The extensions that any table can be exported under, each with its name. */
  creates: Record<string, Text>;
  /** Whether git can show changes to such a file. */
  isText: boolean;
  read(bytes: Buffer, extension: string, choices: ReadChoices): FoundFile;
  /** The same file with the edits in it, and all else as it was. `stale` names the formulas that they outdate. */
  patch(
    bytes: Buffer,
    extension: string,
    reading: Choices,
    edits: TableEdit[],
    stale: Set<string>,
    options?: WriteOptions,
  ): Buffer;
  /**
   * What the file says that the texts of its tables' cells do not, a line for each thing: comments, titles,
   * formulas, other keys. Two files with the same tables and the same lines differ only in form.
   */
  outside(bytes: Buffer, extension: string, choices: Choices): string[];
  /** Only the forms of files that hold the same tables can be compared. */
  form(bytes: Buffer, extension: string, choices: Choices): Form;
  /** The places of some rows in a form. Missing where a new row should look like its neighbours, as in a text file. */
  placesOf?(bytes: Buffer, choices: Choices, rows: RowsByPart): string[];
  /** Whether two values of an aspect differ by no more than saving a file can change them. Otherwise they must be equal. */
  isAlike?(one: string, other: string): boolean;
  /** The file with the form that `donor` has in these places, as far as that can be carried over. Check the result. */
  takeForm(bytes: Buffer, donor: Buffer, places: Places, extension: string, choices: Choices): Buffer;
  /** A new file for a table. */
  create(table: Table, extension: string, options?: WriteOptions): Buffer;
  /** How many cells `create` puts an apostrophe before. Missing in a format that needs none. */
  countApostrophes?(table: Table, options?: WriteOptions): number;
}
