// Ties a workbook's calculation to its tables. It follows them from one state to the next, so that an edit or a what-if
// costs only what depends on it.
import type { CellRef } from '../base/cell-ref';
import { STALE, type Calculation } from '../excel/calculation';
import type { ExcelValue, SheetCell } from '../excel/cells';
import type { Objects } from '../project/objects';
import type { SetCell, SetTag } from '../project/operations';
import type { TableHead } from '../project/snapshot';
import { cellKey, type WorkbookFile } from '../sources/workbook-file';
import { textOf, withTag, type Row } from '../tables/table';
import type { FollowedTable, TableCell, TableMove } from './followed-table';

/** A table's cell that has a formula in the workbook, or that is merged under one. */
interface FormulaCell extends TableCell {
  place: SheetCell;
}

export const refOf = ({ table, row, column }: TableCell): CellRef => ({
  table: table.head.id,
  row: table.rows[row]!.id,
  column: table.columns[column]!.id,
});

/** An earlier release read all of a number's digits, and not only the 15 that Excel shows. */
const isSameNumber = (one: string, other: string) =>
  one.includes('.') && other !== '' && Number(Number(one).toPrecision(15)) === Number(other);

export class LiveWorkbook {
  readonly file: WorkbookFile;
  readonly calculation: Calculation;
  readonly tables: FollowedTable[];
  /** The cells whose result cannot be calculated. */
  readonly unknown = new Set<FormulaCell>();
  /** The cells whose text or tag is not yet what the calculation says, with the operations that make it so. */
  readonly outdated = new Map<FormulaCell, (SetCell | SetTag)[]>();
  readonly #byPlace = new Map<string, FormulaCell[]>();
  /** For each table and column: the cells with a formula, by their rows' positions. */
  readonly #byPosition = new Map<FollowedTable, FormulaCell[][]>();
  /** The cells that stood for a formula, where the file as it is laid out now has none. */
  readonly #lost: TableCell[] = [];

  constructor(file: WorkbookFile, tables: FollowedTable[]) {
    [this.file, this.tables, this.calculation] = [file, tables, file.calculate()];
    for (const table of tables)
      this.#byPosition.set(
        table,
        table.columns.map((_, column) => this.#findFormulas(table, column)),
      );
    const all = [...this.#byPlace.values()].flat();
    this.#apply(
      all.filter((cell) => !this.holdsResult(cell)),
      all,
    );
  }

  #findFormulas(table: FollowedTable, column: number): FormulaCell[] {
    const cells: FormulaCell[] = [];
    for (let row = 0; row < table.rows.length; row++) {
      const own = this.placeOf({ table, row, column });
      const place = own && (this.file.mergedInto(own) ?? own);
      if (!place || !this.calculation.formulaAt(place)) {
        if (table.isComputed(table.rows[row]!, table.columns[column]!))
          this.#lost.push({ table, row, column });
        continue;
      }
      cells[row] = { table, row, column, place };
      const key = cellKey(place);
      (this.#byPlace.get(key) ?? this.#byPlace.set(key, []).get(key)!).push(cells[row]!);
    }
    return cells;
  }

  placeOf({ table, row, column }: TableCell): SheetCell | undefined {
    return this.file.placeOf(table.head.source!.part, row, column);
  }

  cellAt({ table, row, column }: CellRef): TableCell | undefined {
    return this.tables.find(({ head }) => head.id === table)?.cellAt(row, column);
  }

  /** The cell with its formula's place, if it has a formula, even one that has been typed over. */
  withFormula({ table, row, column }: TableCell): FormulaCell | undefined {
    return this.#byPosition.get(table)![column]![row];
  }

  holdsResult({ table, row, column }: TableCell, state: Row = table.rows[row]!): boolean {
    return table.holdsResult(state, table.columns[column]!);
  }

  isStale(cell: FormulaCell): boolean {
    return this.unknown.has(cell) || Boolean(this.outdated.get(cell)?.some(({ kind }) => kind === 'setCell'));
  }

  /**
   * The operations that make typed values of the results that have lost their formulas, as the second row of a series does
   * when its start is deleted.
   */
  freezeLostResults(): SetTag[] {
    return this.#lost.flatMap((cell) => {
      const [row, column] = [cell.table.rows[cell.row]!, cell.table.columns[cell.column]!];
      if (!this.holdsResult(cell)) return [];
      const before = row.tags?.[column.id] ?? null;
      return {
        kind: 'setTag',
        ...refOf(cell),
        before,
        after: withTag(before, { calculated: false, override: true }),
      };
    });
  }

  /** Moves on to these states of the tables. If the file would have to be laid out anew, it stays and returns false. */
  follow(objects: Objects, heads: readonly TableHead[]): boolean {
    const moves = this.tables.map((table, at) => table.compare(objects, heads[at]!));
    const fits = (move: TableMove | null): move is TableMove =>
      move !== null && move.cells.every((cell) => this.#fitsLayout(cell, move.rows.get(cell.row)!));
    if (!moves.every(fits)) return false;
    const changed = moves.flatMap(({ cells }) => cells);
    const wereResults = changed.map((cell) => this.holdsResult(cell));
    moves.forEach((move, at) => this.tables[at]!.follow(move));
    const typed = changed.filter((cell, at) => !wereResults[at] || !this.holdsResult(cell));
    this.#apply(
      typed,
      changed.flatMap((cell) => this.withFormula(cell) ?? []),
    );
    return true;
  }

  /** Typing into merged cells splits them, and a cell that takes a formula again may have been laid out without it. */
  #fitsLayout(cell: TableCell, next: Row): boolean {
    const holdsResult = this.holdsResult(cell, next);
    if (holdsResult) return this.holdsResult(cell, cell.table.inFile[cell.row]!);
    const place = this.placeOf(cell);
    return !place || !this.file.mergedInto(place);
  }

  /** Gives the calculation what is typed in some cells, and then checks every result that may differ. */
  #apply(typed: TableCell[], doubtful: FormulaCell[]): void {
    const changes = typed.flatMap((cell) => {
      const place = this.placeOf(cell);
      return place ? { cell: place, value: this.#typedValue(cell, place) } : [];
    });
    const changed = changes.length > 0 ? this.calculation.set(changes) : [];
    const results = changed.flatMap((place) => this.#byPlace.get(cellKey(place)) ?? []);
    for (const cell of new Set([...doubtful, ...results])) this.#check(cell);
  }

  /** Undefined where the cell is as the file has it. */
  #typedValue(cell: TableCell, place: SheetCell): ExcelValue | undefined {
    const { table, row } = cell;
    const column = table.columns[cell.column]!;
    const text = textOf(table.rows[row]!, column);
    const isAsInFile = this.withFormula(cell)
      ? this.holdsResult(cell)
      : text === textOf(table.inFile[row]!, column);
    return isAsInFile ? undefined : this.file.valueOf(place, text, column);
  }

  #check(cell: FormulaCell): void {
    const [row, column] = [cell.table.rows[cell.row]!, cell.table.columns[cell.column]!];
    const holdsResult = this.holdsResult(cell);
    const value = holdsResult ? this.calculation.valueAt(cell.place) : undefined;
    if (value === STALE) this.unknown.add(cell);
    else this.unknown.delete(cell);

    const operations: (SetCell | SetTag)[] = [];
    const [before, tag] = [textOf(row, column), row.tags?.[column.id]];
    const after = value === undefined ? before : this.#resultText(cell, value);
    if (after !== before) operations.push({ kind: 'setCell', ...refOf(cell), before, after });
    if (
      holdsResult !== Boolean(tag?.calculated) ||
      (!holdsResult && !tag?.override && column.formula === undefined)
    ) {
      const changes = column.formula === undefined ? { override: !holdsResult } : {};
      const tagged = withTag(tag, { ...changes, calculated: holdsResult });
      operations.push({ kind: 'setTag', ...refOf(cell), before: tag ?? null, after: tagged });
    }
    if (operations.length > 0) this.outdated.set(cell, operations);
    else this.outdated.delete(cell);
  }

  /** A stale cell shows the result that it was read with, so that equal edits always give equal tables. */
  #resultText({ table, row, column: at, place }: FormulaCell, value: ExcelValue | typeof STALE): string {
    const column = table.columns[at]!;
    const old = table.asRead.get(table.rows[row]!.id);
    const saved = old ? textOf(old, column) : '';
    if (value === STALE) return saved;
    const text = this.file.textOf(place, value);
    if (typeof value !== 'number') return text;
    if (text === saved || isSameNumber(saved, text)) return saved;
    return column.decimalComma ? text.replace('.', ',') : text;
  }
}
