import type { Cell, Formula, Ref } from './book';
import type { CellFormula, ExcelValue, SheetCell, SheetRange, WorkbookCells } from './cells';
import { Engine } from './engine';
import { checkSaved, inheritTrust, type OriginOf } from './trust';
import { type Distrust, finite, Stale } from './values';

export type { Distrust };

/** Stands for a result that we cannot vouch for. */
export const STALE: unique symbol = Symbol('stale');
export type CellResult = ExcelValue | typeof STALE;

/** A workbook's formulas, calculated as Excel would. Nothing is parsed or checked until it is needed. */
export class Calculation {
  private readonly engine: Engine;
  private isStarted = false;
  private readonly hasAllResults: boolean;
  private origin: { saved: Calculation; originOf: OriginOf } | undefined;

  /** The workbook as it was saved. Formulas with no saved result are calculated. `cells` is not changed. */
  constructor(cells: WorkbookCells) {
    this.engine = new Engine(cells);
    this.hasAllResults = cells.sheets.every(({ formulas }) => formulas.every(({ hasValue }) => hasValue));
  }

  /**
   * An independent calculation of the same workbook after edits, perhaps with rows or columns added, deleted or moved.
   * The results in `cells` are ignored. Trust, and the results of untrusted formulas, come from the workbook as it was
   * saved. A formula with no origin is trusted unless it is a copy of an untrusted one.
   */
  rearranged(cells: WorkbookCells, originOf: OriginOf): Calculation {
    const next = new Calculation(cells);
    const earlier = this.origin;
    const throughBoth: OriginOf = (cell) => {
      const between = originOf(cell);
      return between && earlier!.originOf(between);
    };
    next.origin = earlier ? { saved: earlier.saved, originOf: throughBoth } : { saved: this, originOf };
    next.started();
    return next;
  }

  /**
   * Types values into cells, over any formula. `undefined` gives a cell back what it had at construction. Gives every
   * cell whose result or staleness changed.
   */
  set(changes: readonly { cell: SheetCell; value: ExcelValue | undefined }[]): SheetCell[] {
    const engine = this.started();
    const typed = changes.map(({ cell: { sheet, row, column }, value }) => {
      const cell = engine.book.sheet(sheet)?.cell(row, column);
      if (!cell) throw new Error(`The workbook has no sheet named ${sheet}.`);
      return { cell, value: typeof value === 'number' ? finite(value) : value };
    });
    return engine.set(typed).map((cell) => cell.place);
  }

  valueAt(place: SheetCell): CellResult {
    const cell = this.find(place);
    if (!cell) return this.engine.book.sheet(place.sheet)?.given(place.row, place.column) ?? null;
    if (!this.hasAllResults) this.started();
    return cell.value instanceof Stale ? STALE : (cell.value ?? (cell.live ? '' : null));
  }

  /** The formula that the cell has at construction, even while it is typed over. */
  formulaAt(place: SheetCell): CellFormula | undefined {
    return this.find(place)?.source;
  }

  /** What the formula reads now, with INDIRECT and OFFSET resolved. */
  readsOf(place: SheetCell): SheetRange[] {
    const engine = this.started();
    const formula = this.find(place)?.live;
    if (!formula) return [];
    const refs = isInDoubt(formula) ? engine.referencesOf(formula) : [];
    const ranges = new Map<string, SheetRange>();
    for (const { sheet, top, left, bottom, right, key } of refs.concat(formula.reads.map(({ ref }) => ref)))
      ranges.set(`${sheet.name}!${key}`, { sheet: sheet.name, top, left, bottom, right });
    return [...ranges.values()];
  }

  /** The filled cells without a live formula that a result rests on now: the cell found, and the branch taken. */
  inputsBehind(place: SheetCell): SheetCell[] {
    this.started();
    const start = this.find(place)?.live;
    const formulas = new Set(start && [start]);
    const inputs = new Set<Cell>();
    const seen = new Set<string>();
    for (const formula of formulas)
      for (const { sheet, top, left, bottom, right, key } of this.usedBy(formula)) {
        if (seen.size === seen.add(`${sheet.name}!${key}`).size) continue;
        for (let row = top; row <= Math.min(bottom, sheet.height - 1); row++)
          for (let column = left; column <= Math.min(right, sheet.width - 1); column++) {
            const cell = sheet.find(row, column);
            if (cell?.live) formulas.add(cell.live);
            else if ((cell ? cell.value : sheet.given(row, column)) !== null)
              inputs.add(sheet.cell(row, column));
          }
      }
    return [...inputs].map((cell) => cell.place);
  }

  /** For a stale cell: the untrusted formula that it rests on, perhaps itself, and why. */
  causeOf(place: SheetCell): Distrust | undefined {
    this.started();
    const value = this.find(place)?.value;
    return value instanceof Stale ? value.cause : undefined;
  }

  /** Checks every formula against its saved result, and lists those that are not trusted. */
  distrusted(): Distrust[] {
    return this.started().book.formulas.flatMap((formula) => {
      const first = formula.cells[0]!;
      const result = this.origin ? first.value : first.saved;
      const failure =
        result instanceof Stale && this.find(result.cause.cell) === first ? result.cause : undefined;
      const distrust = formula.distrust ?? failure;
      return distrust ? formula.cells.map((cell) => ({ ...distrust, cell: cell.place })) : [];
    });
  }

  private find({ sheet, row, column }: SheetCell): Cell | undefined {
    return this.engine.book.sheet(sheet)?.find(row, column);
  }

  private started(): Engine {
    if (this.isStarted) return this.engine;
    this.isStarted = true;
    if (this.origin) inheritTrust(this.engine, this.origin.saved.started(), this.origin.originOf);
    else checkSaved(this.engine);
    return this.engine;
  }

  private usedBy(formula: Formula): Ref[] {
    const { engine } = this;
    if (isInDoubt(formula)) return engine.referencesOf(formula).concat(formula.reads.map(({ ref }) => ref));
    const used: Ref[] = [];
    engine.reader.begin(formula);
    engine.reader.used = used;
    engine.evaluate(formula);
    engine.reader.used = undefined;
    return used;
  }
}

/** Such a formula was not calculated to its end, so what it read is not all that it needs. */
const isInDoubt = ({ distrust, cells }: Formula) => !!distrust || cells[0]!.value instanceof Stale;
