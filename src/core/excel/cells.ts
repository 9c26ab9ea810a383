// What a workbook holds, as far as its formulas can see it. Rows and columns count from 0.

/** One of Excel's errors, such as `#DIV/0!`. */
export interface ExcelError {
  error: string;
}

/** A blank cell is null. A date or a time is its count of days. */
export type ExcelValue = number | string | boolean | ExcelError | null;

export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface SheetCell {
  sheet: string;
  row: number;
  column: number;
}

export interface SheetRange extends Area {
  sheet: string;
}

export interface CellFormula {
  row: number;
  column: number;
  /** As an xlsx file has it: without `=`, and with prefixes such as `_xlfn.`. A shared formula is spelled out. */
  text: string;
  /** Whether the file holds its result. */
  hasValue: boolean;
  /** The area that an array formula fills, which may be one cell. Each of its cells is listed, with the same text. */
  array?: Area;
}

/** A range that was formatted as a table, and that formulas can name as `Weapons[Damage]`. */
export interface ExcelTable {
  name: string;
  /** It includes the header and the totals. */
  area: Area;
  columns: string[];
  hasHeader: boolean;
  hasTotals: boolean;
}

export interface SheetCells {
  name: string;
  /** By row and column, with holes for blanks. A formula's cell has its saved result. */
  values: (ExcelValue | undefined)[][];
  formulas: CellFormula[];
  tables: ExcelTable[];
  hiddenRows: Set<number>;
  /** Whether a filter is at work, so that a hidden row may be one that it left out. */
  isFiltered: boolean;
}

export interface WorkbookCells {
  sheets: SheetCells[];
  /** A name that has a `sheet` holds only on that sheet. */
  names: { name: string; sheet?: string; text: string }[];
  from1904: boolean;
}
