import type { Area, SheetCell } from '../../core/excel/cells';
import type { Problem } from '../../core/base/problems';
import type { IdRanges } from '../../core/project/source';
import type { ChoiceName, Choices, PartChoices } from '../../core/sources/choices';
import type { Lineage } from '../../core/tables/inheritance';
import type { ColumnSpec, ColumnType, ParentLink, Table } from '../../core/tables/table';
import type { Text } from '../../sdk';
import type { GameFiles, SourceText } from './game-files';
import type { FileRecord } from './record-kinds';
import type { Region } from '../../core/sources/regions';
import type { EditedTable } from '../../core/sources/table-edit';
import type { WorkbookFile } from '../../core/sources/workbook-file';

/** How many rows a preview shows. */
export const SAMPLE_ROWS = 30;

/** A note on how a file was read. If it names a `choice`, it reports a guess that this choice would settle. */
export interface Remark extends Problem {
  choice?: ChoiceName;
  part?: string;
}

export interface FoundColumn extends Pick<ColumnSpec, 'role' | 'references'> {
  name: string;
  description: string;
  /** Set only if the file declares the type. */
  type?: ColumnType;
  padded?: boolean;
}

/** A table as it stands in a file, before types and a key are worked out. */
export interface FoundTable {
  part: string;
  /** Set only if the file names the table, as a workbook names its sheets. */
  name?: string;
  /** Whether it only accompanies another table of the file, so that a name or a key chosen for the file is not its own. */
  isAttached?: boolean;
  /** In a child table: its parent's part, and the position there of each row's parent. */
  parent?: Omit<ParentLink, 'table'> & { part: string; rows: number[] };
  columns: FoundColumn[];
  rows: string[][];
  /** The positions of the key's columns, if the file's structure determines them. */
  key?: number[];
  /** Columns in which a workbook holds decimals as numbers, so that no decimal mark has to be found. */
  exactColumns?: Set<number>;
  /** For the preview of a grid: the rows above the data, and the numbers of the first rows. */
  above?: { row: number; cells: string[] }[];
  rowNumbers?: number[];
  /** For the picture of its sheet: the lines that are its head, and those that are records, from its region's start. */
  lines?: { head: number[]; records: IdRanges };
  /** Where a row is in the file, for messages. */
  locate(row: number, column: number): string;
  /** In a format whose values have kinds: a cell's kind, such as `number`. */
  kindAt?(row: number, column: number): string | undefined;
  /** For a cell that is not written in its own record: the record or the script that has its value. */
  inheritedFrom?(row: number, column: number): string | undefined;
  lineage?: Lineage;
  layout: Omit<PartChoices, 'part'>;
  /** A JSON array of numbers, strings or arrays, whose items have nothing but their value to be known by. */
  isPlainList?: boolean;
  /** In a file of rows and columns: where the table lies. */
  extent?: Omit<Region, 'part'>;
  /** Set if the table takes up only a part of its sheet, or lies on its side. */
  region?: Region;
  /** In a workbook that has formulas: whether a cell holds the result of one. */
  isComputed?(row: number, column: number): boolean;
}

export interface FoundFile {
  /** The choices that the whole file was read with. */
  settled: Pick<
    Choices,
    | 'encoding'
    | 'delimiter'
    | 'decimal'
    | 'apostrophes'
    | 'fillsResults'
    | 'shortTimes'
    | 'shortNumbers'
    | 'nested'
    | 'declared'
    | 'regions'
    | 'drawn'
  >;
  tables: FoundTable[];
  remarks: Remark[];
  /** In a file of rows and columns: the text of each sheet, on which the user can redraw its regions. */
  sheets?: FoundSheet[];
}

type LaidOut = Area & Pick<Region, 'layout'>;

export interface FoundSheet {
  name: string;
  records: readonly string[][];
  /** The tables in what remains of an `old` region, once another has been `drawn` in its place. */
  findLeftOver(old: Area, drawn: LaidOut): LaidOut[];
}

/** A state of a file, and how it was read. */
export interface EarlierFile {
  bytes: Buffer;
  reading: Choices;
}

export interface TableEdit extends EditedTable {
  /** For rows that the file lacks, but that another state of it has: their positions there, by their positions here. */
  earlier?: Map<EarlierFile, Map<number, number>>;
}

/** What a project knows of a file that it has read before. It decides cases that detection alone could get wrong. */
export interface KnownFile {
  /** The file's earlier bytes. `reading` is how they were read. */
  bytes(): Buffer;
  reading: Choices;
  /** Its tables as they are now, by part, without helpers. */
  tables: Map<string, Table>;
}

/** `stem` is the file's name without its extension. */
export type ReadChoices = Choices & { known?: KnownFile; stem?: string };

export interface WriteOptions {
  /** Whether a file that has no row of descriptions gets one, where any column is described. False by default. */
  describe?: boolean;
  /** Whether a new delimited file has an apostrophe before text that a spreadsheet would run. True by default. */
  apostrophes?: boolean;
}

/**
 * A file's formatting. For each place, such as a cell or a row, it has the value of each aspect, such as its fill. A
 * place or an aspect with default formatting may be left out.
 */
export type Form = Map<string, Record<string, string>>;

/** Positions among the rows of each table. */
export type RowsByPart = Map<string, number[]>;

/** The names of some aspects of a `Form`, by place. */
export type Places = Map<string, string[]>;

export type SkipReason = 'settings' | 'art' | 'map' | 'prose' | 'code' | 'noData' | 'binary';

export interface Format {
  /** In lower case, without the dot. */
  extensions: string[];
  /** The extensions that any table can be exported under, each with its name. */
  creates: Record<string, Text>;
  /** Whether git can show changes to such a file. */
  isText: boolean;
  /** For a format that reads some kinds of file by converting them. It writes only what they are converted to. */
  conversion?: {
    /** The extensions of those kinds. A file's content may be of such a kind under any extension. */
    from: string[];
    isNeeded(bytes: Buffer): boolean;
    /** Returns the same bytes if they need no converting. */
    convert(bytes: Buffer): Buffer;
  };
  /** Whether changes that two sides made outside its tables can be joined line by line. */
  mergesByLines?: boolean;
  read(bytes: Buffer, extension: string, choices: ReadChoices): FoundFile;
  /** Returns the file with the edits in it, and all else unchanged. */
  patch(
    bytes: Buffer,
    extension: string,
    reading: Choices,
    edits: TableEdit[],
    options?: WriteOptions,
  ): Buffer;
  /** Opens a file whose tables have computed cells, so that the project can calculate them. */
  workbook?(bytes: Buffer, reading: Choices): WorkbookFile;
  /**
   * Gives a workbook the formulas of another with the same tables, in the cells where it has only their results.
   * `frozen` are the cells where that cannot be done.
   */
  takeFormulas?: (bytes: Buffer, donor: Buffer, choices: Choices) => { bytes: Buffer; frozen: SheetCell[] };
  /**
   * Lists the file's content outside its tables' cells, such as comments, titles, formulas and other keys, one line for
   * each. Two files with the same tables and the same lines differ only in formatting.
   */
  outside(bytes: Buffer, extension: string, choices: Choices): string[];
  /** Returns the file's formatting. It can be compared only with that of a file that holds the same tables. */
  form(bytes: Buffer, extension: string, choices: Choices): Form;
  /**
   * The places that these rows have in a `Form`. A format omits it if new rows should copy their neighbours'
   * formatting.
   */
  placesOf?(bytes: Buffer, choices: Choices, rows: RowsByPart): string[];
  /** Whether two values of an aspect differ by no more than saving a file can change them. Otherwise they must be equal. */
  isAlike?(one: string, other: string): boolean;
  /** Copies the formatting of these places from `donor`. Not all of it can always be copied, so check the result. */
  takeForm(bytes: Buffer, donor: Buffer, places: Places, extension: string, choices: Choices): Buffer;
  /**
   * The names of the fields of a file that is one object. `isLone` says that it looks like a single record, and not like
   * a map of them. A format whose files cannot form a set omits this.
   */
  recordIn?(bytes: Buffer, extension: string, declared?: unknown): FileRecord | undefined;
  /**
   * What the game's other files say about a source's files, as plain JSON. It is stored as the choice `declared`, so
   * that the same bytes can always be read in the same way again. With `isForKind`, it is only for `recordIn`, and
   * may lack whatever changes no field's name.
   */
  declare?(files: readonly SourceText[], game: GameFiles, isForKind?: boolean): unknown;
  /** Why a scan should leave out a file with this text, if it holds no balance data. `path` has forward slashes. */
  reasonToSkip?(text: string, path: string, game: () => GameFiles): SkipReason | undefined;
  /** What is added to a file's name for the file that its engine keeps beside it, such as `.meta`. */
  companionSuffix?: string;
  /**
   * How the game's files with these `extensions` name one of this format. `of` gets its path from the top of the game, its
   * text and its companion's. A file that is still named so is neither renamed nor deleted.
   */
  mentions?: { extensions: string[]; of(path: string, text: string, companion: string): string[] };
  /** Matches the text of a reference whose target was not known when the file was read. */
  unknownReference?: RegExp;
  /** A new file for a table. A format that `creates` nothing omits it. */
  create?(table: Table, extension: string, options?: WriteOptions): Buffer;
  /** How many cells `create` puts an apostrophe before. A format that needs no apostrophes omits it. */
  countApostrophes?(table: Table, options?: WriteOptions): number;
}
