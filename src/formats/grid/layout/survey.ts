// What a person sees in a sheet's cells: which hold names, which hold values, and which are worked out.
import { copyFormula } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { readQuantity } from '../../../core/tables/quantities';
import { isExcelError, isPlaceholder } from '../../../core/tables/values';
import { isValue, looksLikeComment } from './row-kinds';
import { textAt, type SheetText } from './sheet-text';

/** How many rows show what a column holds. */
const SAMPLE_ROWS = 40;
const COLUMNS_IN_SHEET = 16_384;

/** A dash or an error is `neither`, as it may stand in any column. */
export type Kind = 'value' | 'word' | 'neither';

export interface Seen {
  column: number;
  text: string;
  kind: Kind;
}

export function kindOf(text: string): Kind {
  if (/^[-+]?[\d.,:/-]*\d%?$/.test(text) || isValue(text)) return 'value';
  if (isPlaceholder(text) || isExcelError(text) || !/[\p{L}\p{N}]/u.test(text)) return 'neither';
  return /\d/.test(text) && readQuantity(text) !== null ? 'value' : 'word';
}

export const isWord = ({ kind }: Seen): boolean => kind === 'word';
export const isFigure = ({ kind }: Seen): boolean => kind === 'value';
export const isCommentLine = (line: Seen[]): boolean => line.length > 0 && looksLikeComment(line[0]!.text);
export const areDistinct = (cells: Seen[]): boolean =>
  new Set(cells.map(({ text }) => text)).size === cells.length;

export const widthOf = ({ left, right }: Area): number => right - left + 1;
export const heightOf = ({ top, bottom }: Area): number => bottom - top + 1;

const keyOf = (row: number, column: number) => row * COLUMNS_IN_SHEET + column;

export class Survey {
  readonly sheet: SheetText;
  #formulas?: Map<number, string>;
  #readAlone?: Set<number>;

  constructor(sheet: SheetText) {
    this.sheet = sheet;
  }

  formulaAt(row: number, column: number): string | undefined {
    this.#formulas ??= new Map(this.sheet.formulas?.map((cell) => [keyOf(cell.row, cell.column), cell.text]));
    return this.#formulas.get(keyOf(row, column));
  }

  /** Whether a cell has a formula, or a formula names it by itself. */
  isLive(row: number, column: number): boolean {
    this.#readAlone ??= new Set(
      this.sheet
        .inputs?.()
        .ranges.filter((area) => widthOf(area) * heightOf(area) === 1)
        .map(({ top, left }) => keyOf(top, left)),
    );
    return this.formulaAt(row, column) !== undefined || this.#readAlone.has(keyOf(row, column));
  }

  /** Whether the next cell down, or across, has a copy of this one's formula. */
  isCopied(row: number, column: number, down: number, across: number): boolean {
    const [own, next] = [this.formulaAt(row, column), this.formulaAt(row + down, column + across)];
    return own !== undefined && next !== undefined && copyFormula(own, down, across) === next;
  }

  /** The filled cells of a row, between an area's edges. */
  line({ left, right }: Pick<Area, 'left' | 'right'>, row: number): Seen[] {
    const cells: Seen[] = [];
    const end = Math.min(right + 1, this.sheet.records[row]?.length ?? 0);
    for (let column = left; column < end; column++) {
      const text = textAt(this.sheet, row, column);
      if (text !== '') cells.push({ column, text, kind: kindOf(text) });
    }
    return cells;
  }

  /** An area's first rows that are not blank. */
  lines(area: Area, count = SAMPLE_ROWS): { row: number; cells: Seen[] }[] {
    const lines = [];
    for (let row = area.top; row <= area.bottom && lines.length < count; row++) {
      const cells = this.line(area, row);
      if (cells.length > 0) lines.push({ row, cells });
    }
    return lines;
  }

  /** The first row that is neither a title nor a comment. */
  firstWideLine(area: Area) {
    const isWide = (cells: Seen[]) => cells.length >= Math.min(2, widthOf(area)) && !isCommentLine(cells);
    const among = (count: number) => this.lines(area, count).find(({ cells }) => isWide(cells));
    return among(1) ?? among(6);
  }

  /** What each column holds below the area's head, if its cells agree. */
  columnKinds(area: Area): Map<number, Kind> {
    const lines = this.lines(area).filter(({ cells }) => !isCommentLine(cells));
    const start = lines.findIndex(({ cells }) => cells.some(isFigure));
    const body = lines.slice(start < 0 ? 1 : start).flatMap(({ cells }) => cells);
    const kinds = new Map<number, Kind>();
    for (const [column, cells] of Map.groupBy(body, (cell) => cell.column)) {
      const [values, words] = [cells.filter(isFigure).length, cells.filter(isWord).length];
      if (values > 0 && values >= words * 4) kinds.set(column, 'value');
      else if (words > 0 && values === 0) kinds.set(column, 'word');
    }
    return kinds;
  }
}
