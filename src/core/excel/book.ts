// A workbook while it is calculated: its cells' present values, and which formulas read them.
import type {
  Area,
  CellFormula,
  ExcelTable,
  ExcelValue,
  SheetCell,
  SheetCells,
  WorkbookCells,
} from './cells';
import type { Matrix } from './matrix';
import { RangeIndex } from './range-index';
import type { Summary } from './summary';
import type { Distrust } from './values';

/** A reference, as a value. */
export class Ref implements Area {
  readonly height: number;
  readonly width: number;

  constructor(
    readonly sheet: Sheet,
    readonly top: number,
    readonly left: number,
    readonly bottom = top,
    readonly right = left,
  ) {
    this.height = bottom - top + 1;
    this.width = right - left + 1;
  }

  get isCell(): boolean {
    return this.height === 1 && this.width === 1;
  }

  get key(): string {
    return `${this.top},${this.left},${this.bottom},${this.right}`;
  }

  part(row: number, column: number, height = 1, width = 1): Ref {
    const [top, left] = [this.top + row, this.left + column];
    return new Ref(this.sheet, top, left, top + height - 1, left + width - 1);
  }
}

/** Several references: a union, or one area on a run of sheets. */
export class Refs {
  constructor(readonly parts: Ref[]) {}
}

export type Value = ExcelValue | Matrix | Ref | Refs;

export class Cell {
  readonly readers = new Set<Formula>();
  source: CellFormula | undefined = undefined;
  formula: Formula | undefined = undefined;
  /** The formula, unless a value was typed over it. */
  live: Formula | undefined = undefined;
  /** For a formula, its result in the file, or else the first that was calculated. */
  saved: ExcelValue | undefined = undefined;
  /** What we calculated from the saved values, which may have more digits than the file kept. */
  checked: ExcelValue | undefined = undefined;

  constructor(
    readonly sheet: Sheet,
    readonly row: number,
    readonly column: number,
    public value: ExcelValue,
  ) {}

  get ref(): Ref {
    return new Ref(this.sheet, this.row, this.column);
  }

  get place(): SheetCell {
    return { sheet: this.sheet.name, row: this.row, column: this.column };
  }
}

/** A range that formulas read. They share it, and what is known of its values until one changes. */
export class Range {
  readonly readers = new Set<Formula>();
  matrix: Matrix | undefined = undefined;
  summary: Summary | undefined = undefined;
  constructor(readonly ref: Ref) {}
}

/** What an untrusted formula reads, here and in the workbook as it was saved. */
export interface Watch {
  now: Ref;
  saved: Ref;
}

export class Formula {
  readonly cells: Cell[] = [];
  reads: (Cell | Range)[] = [];
  /** A formula that is waiting was begun, and needs another's result. An open one has ended, but its circle has not. */
  state: 'due' | 'waiting' | 'open' | 'done' = 'due';
  /** Among the formulas that are begun and not done, the place of the first that it rests on, or else its own. */
  circleStart = 0;
  /** When it was last calculated, which is a good order for the next time. */
  rank = 0;
  distrust: Distrust | undefined = undefined;
  /** An untrusted formula keeps its saved result while these, or all cells, are as they were saved. */
  watches: Watch[] | 'all' | undefined = undefined;
  /** Whether it is an array formula whose result just filled its area, as a dynamic array's does. */
  spills = false;
  /** Its relative form, once that is worked out. */
  relative: string | undefined = undefined;

  constructor(
    readonly area: Ref,
    readonly source: CellFormula,
  ) {}
}

export class Sheet {
  readonly name: string;
  readonly ranges = new RangeIndex<Range>();
  /** How far values reach. */
  height: number;
  width = 0;
  /** By column and row. Only a cell that has a formula, or that was read alone or typed in, has an entry. */
  private readonly cells: (Cell | undefined)[][] = [];

  constructor(readonly source: SheetCells) {
    this.name = source.name;
    this.height = source.values.length;
    source.values.forEach((row) => (this.width = Math.max(this.width, row?.length ?? 0)));
  }

  find(row: number, column: number): Cell | undefined {
    return this.cells[column]?.[row];
  }

  cell(row: number, column: number): Cell {
    return ((this.cells[column] ??= [])[row] ??= new Cell(this, row, column, this.given(row, column)));
  }

  given(row: number, column: number): ExcelValue {
    return this.source.values[row]?.[column] ?? null;
  }

  saved(row: number, column: number): ExcelValue {
    return this.find(row, column)?.saved ?? this.given(row, column);
  }

  reach({ row, column }: Cell): void {
    this.height = Math.max(this.height, row + 1);
    this.width = Math.max(this.width, column + 1);
  }
}

export class Book {
  readonly sheets: Sheet[];
  readonly formulas: Formula[] = [];
  readonly from1904: boolean;
  private readonly sheetsByName = new Map<string, Sheet>();
  private readonly names = new Map<string, string>();
  private readonly tables = new Map<string, { sheet: Sheet; table: ExcelTable }>();

  constructor({ sheets, names, from1904 }: WorkbookCells) {
    this.from1904 = from1904;
    this.sheets = sheets.map((source) => new Sheet(source));
    for (const { sheet = '', name, text } of names) this.names.set(`${sheet}!${name}`.toLowerCase(), text);
    for (const sheet of this.sheets) {
      this.sheetsByName.set(sheet.name.toLowerCase(), sheet);
      for (const table of sheet.source.tables) this.tables.set(table.name.toLowerCase(), { sheet, table });
      this.addFormulas(sheet);
    }
  }

  sheet(name: string): Sheet | undefined {
    return this.sheetsByName.get(name.toLowerCase());
  }

  table(name: string): { sheet: Sheet; table: ExcelTable } | undefined {
    return this.tables.get(name.toLowerCase());
  }

  /** The formula that a defined name stands for on a sheet. */
  definition(name: string, sheet: Sheet): string | undefined {
    return this.names.get(`${sheet.name}!${name}`.toLowerCase()) ?? this.names.get(`!${name.toLowerCase()}`);
  }

  private addFormulas(sheet: Sheet): void {
    const arrays = new Map<string, Formula>();
    for (const source of sheet.source.formulas) {
      const { row, column, array } = source;
      const area = new Ref(sheet, array?.top ?? row, array?.left ?? column, array?.bottom, array?.right);
      const formula = (array && arrays.get(area.key)) ?? new Formula(area, source);
      if (array) arrays.set(area.key, formula);
      if (!formula.cells.length) this.formulas.push(formula);
      const cell = sheet.cell(row, column);
      cell.formula = cell.live = formula;
      cell.source = source;
      formula.cells.push(cell);
      sheet.reach(cell);
    }
  }
}
