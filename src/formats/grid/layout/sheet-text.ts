import type { Area, CellFormula, ExcelTable } from '../../../core/excel/cells';
import type { Mark } from './row-kinds';

/** A sheet or a delimited file, with what its format can tell besides the text of its cells. */
export interface SheetText {
  /** Empty for a delimited file. */
  name: string;
  records: readonly string[][];
  markOf?(record: number): Mark | undefined;
  formulas?: readonly CellFormula[];
  merges?: readonly Area[];
  tables?: readonly Pick<ExcelTable, 'name' | 'area' | 'hasTotals'>[];
  /**
   * In a workbook with formulas: the ranges of this sheet that they read, or that have a list to choose from. With
   * `isOpen`, some formula works out what it reads, so that it may read any cell.
   */
  inputs?(): { ranges: Area[]; isOpen: boolean };
  /** The sheet as it was when the project last read it. */
  earlier?(): SheetText | undefined;
}

export const textAt = ({ records }: Pick<SheetText, 'records'>, row: number, column: number): string =>
  records[row]?.[column]?.trim() ?? '';
