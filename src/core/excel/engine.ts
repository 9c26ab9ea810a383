// Calculates one workbook's formulas, and keeps their results up to date as cells are typed in.
import { Book, type Cell, type Formula, type Ref, type Watch } from './book';
import type { ExcelValue, WorkbookCells } from './cells';
import { Forms } from './forms';
import { link, markDue, runDue } from './graph';
import { isSameSize, Matrix } from './matrix';
import { Reader } from './reader';
import { refsIn } from './references';
import { caught } from './signature';
import { compareNumbers, isNumber, isSame, Stale, Unsupported } from './values';

export type Outcome = ExcelValue | Matrix;

/** One cell's share of its formula's outcome. A formula that points at a blank gives 0. */
export const resultIn = (outcome: Outcome, { row, column }: Cell, { top, left }: Ref): ExcelValue =>
  (outcome instanceof Matrix ? outcome.stretchedAt(row - top, column - left) : outcome) ?? 0;

/** A result that only differs from the saved one beyond what the file kept is the saved one. */
function steady(result: ExcelValue, { saved, checked }: Cell): ExcelValue {
  if (!isNumber(result) || !isNumber(saved)) return result;
  return result === checked || compareNumbers(result, saved) === 0 ? saved : result;
}

export class Engine {
  readonly book: Book;
  readonly forms: Forms;
  readonly reader: Reader;
  /** The untrusted formulas of which we cannot tell what they read. */
  readonly watchingAll: Formula[] = [];
  /** Whether the workbook already differed from the saved one at construction. */
  isRearranged = false;
  private readonly edited = new Set<Cell>();

  constructor(cells: WorkbookCells) {
    this.book = new Book(cells);
    this.forms = new Forms(this.book);
    this.reader = new Reader(this.book);
  }

  /** Runs a formula, once the reader has begun it. */
  evaluate(formula: Formula): Outcome {
    const { reader } = this;
    try {
      const value = this.forms.of(formula).code(reader);
      if (!formula.source.array) return reader.single(value);
      const outcome = Matrix.of(reader.operand(value, true));
      // A dynamic array of another size would fill other cells than the file gives it.
      if (formula.spills && !isSameSize(outcome, formula.area)) throw new Unsupported('differs');
      return outcome;
    } catch (thrown) {
      if (thrown instanceof Stale) return thrown;
      const cause = thrown instanceof RangeError ? new Unsupported('unreadable') : thrown;
      if (!(cause instanceof Unsupported)) return caught(cause);
      const { reason, name } = cause;
      return new Stale({ cell: formula.cells[0]!.place, reason, ...(name && { name }) });
    }
  }

  /** The areas that a formula names, whether or not it reads them now. */
  referencesOf(formula: Formula): Ref[] {
    return [...this.forms.of(formula).references].flatMap((locate) => refsIn(locate(formula.area)));
  }

  /** Has an untrusted formula keep its saved result only while what it watches is as it was saved. */
  watch(formula: Formula, watches: Watch[] | 'all'): void {
    formula.watches = watches;
    if (watches === 'all') this.watchingAll.push(formula);
    this.reader.begin(formula);
    if (watches !== 'all') for (const { now } of watches) this.reader.note(now);
    link(formula, this.reader.reads);
  }

  /** Gives the cells whose values changed. */
  set(changes: { cell: Cell; value: ExcelValue | undefined }[]): Cell[] {
    const before = new Map<Cell, ExcelValue>();
    const wasEdited = this.edited.size > 0;
    const moved: Cell[] = [];
    const due: Formula[] = [];
    for (const { cell, value } of changes) {
      const { sheet, row, column, live: wasLive, value: old } = cell;
      if (!before.has(cell)) before.set(cell, old);
      cell.live = value === undefined ? cell.formula : undefined;
      if (!cell.live) cell.value = value === undefined ? sheet.given(row, column) : value;
      else if (!wasLive) due.push(cell.live);
      if (cell.live || isSame(cell.value, sheet.saved(row, column))) this.edited.delete(cell);
      else this.edited.add(cell);
      if (cell.live !== wasLive || !isSame(old, cell.value)) moved.push(cell);
      sheet.reach(cell);
    }
    this.recalculate(
      markDue(moved, wasEdited === this.edited.size > 0 ? due : due.concat(this.watchingAll)),
      before,
    );
    const changed = [];
    for (const [cell, old] of before) if (!isSame(old, cell.value)) changed.push(cell);
    return changed;
  }

  recalculate(formulas: Formula[], before?: Map<Cell, ExcelValue>): void {
    const isStale = ({ cells }: Formula) => cells.some((cell) => cell.live && cell.value instanceof Stale);
    const finish = (formula: Formula) => {
      const outcome = formula.distrust ? this.doubt(formula) : this.evaluate(formula);
      if (!formula.distrust) link(formula, this.reader.reads);
      for (const cell of formula.cells) {
        if (!cell.live) continue;
        if (before && !before.has(cell)) before.set(cell, cell.value);
        cell.value =
          outcome === undefined ? cell.saved! : steady(resultIn(outcome, cell, formula.area), cell);
      }
    };
    // Within a circle, untrusted formulas were taken to keep their saved results. That holds for all or for none.
    const close = (circle: Formula[]) => {
      if (!circle.some(isStale)) return;
      for (const { cells, distrust } of circle)
        if (distrust) for (const cell of cells) if (cell.live) cell.value = new Stale(distrust);
    };
    runDue(formulas, this.reader, finish, close);
  }

  /** Gives nothing while an untrusted formula may keep its saved result. */
  private doubt({ watches, distrust }: Formula): Stale | undefined {
    // It reads all that it watches, so that a circle has the same members wherever it is entered.
    const holds =
      watches === 'all'
        ? !this.isRearranged && !this.edited.size
        : watches?.map((watch) => this.isAsSaved(watch)).every(Boolean);
    return holds ? undefined : new Stale(distrust!);
  }

  private isAsSaved({ now, saved }: Watch): boolean {
    if (!isSameSize(now, saved)) return false;
    const matrix = this.reader.search(now);
    const { sheet, top, left } = saved;
    return matrix.memo(`as ${sheet.name}!${saved.key}`, () => {
      const rows = Math.max(matrix.rows, Math.min(saved.height, sheet.height - top));
      const columns = Math.max(matrix.columns, Math.min(saved.width, sheet.width - left));
      for (let row = 0; row < rows; row++)
        for (let column = 0; column < columns; column++) {
          const value = matrix.at(row, column);
          if (value instanceof Stale || !isSame(value, sheet.saved(top + row, left + column))) return false;
        }
      return true;
    });
  }
}
