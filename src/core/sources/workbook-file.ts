// What the project needs to know of a workbook's file to calculate its formulas. Only a format can tell it.
import type { Calculation } from '../excel/calculation';
import type { CellFormula, ExcelValue, SheetCell } from '../excel/cells';
import type { Notation } from '../tables/table';
import type { EditedTable } from './table-edit';

export type SheetFormula = CellFormula & SheetCell;

/** One cell of a column's heading, with the text that it was read with, and with its place if it is a formula. */
export interface HeadingPart {
  text: string;
  formula?: SheetCell;
}

export interface WorkbookFile {
  formulas: SheetFormula[];
  /** A new calculation, which the caller may change. */
  calculate(): Calculation;
  /** Where a table's cell lies, by its positions in the table. A cell that the sheet does not hold has no place. */
  placeOf(part: string, row: number, column: number): SheetCell | undefined;
  /** The headings of a table's columns, in the order in which those were read, even after edits. */
  headingsOf(part: string): HeadingPart[][];
  /** For a cell that is merged with those above or below it: the top one, whose value it shows. */
  mergedInto(cell: SheetCell): SheetCell | undefined;
  /** The text that reading the file would give, if the cell had this result. */
  textOf(cell: SheetCell, value: ExcelValue): string;
  /** The value that writing this text into the cell would give. */
  valueOf(cell: SheetCell, text: string, notation: Notation): ExcelValue;
  /** Whether the file lacked this formula's result even before any edit. */
  wasUnsaved(formula: SheetFormula): boolean;
  /** The file as it would be written with these edits. Positions are then those in the edited tables. */
  rearranged(edits: EditedTable[]): WorkbookFile;
}

export const cellKey = ({ sheet, row, column }: SheetCell): string => `${row} ${column} ${sheet}`;
