// Follows a result back to the cells that it comes from, through Steelyard's formulas and a workbook's alike.
import type { CellRef } from '../base/cell-ref';
import { refuse } from '../base/problems';
import { columnOf } from '../project/draft';
import type { Snapshot } from '../project/snapshot';
import { withParentheses } from '../syntax/parse';
import { formatAddress } from '../tables/address';
import { labelOf } from '../tables/cell-label';
import type { LocatedCell } from '../tables/locate';
import { inheritedFrom, textOf } from '../tables/table';
import { workbookFormula } from '../workbooks/inputs';
import { Book } from './book';
import { formulaStages, type FormulaColumn } from './columns';
import { writeResult } from './results';

const MAX_INPUTS = 200;

interface TracedCell {
  cell: CellRef;
  address: string;
  text: string;
  formula?: string;
  override: boolean;
  /** The record or the script that it is inherited from. */
  inherited?: string;
}

export interface Trace extends TracedCell {
  /** What a formula of Steelyard's gives, which an override hides. */
  result?: string;
  inputs: (TracedCell & { label: string })[];
  /** How many inputs are not listed, because there are more than `MAX_INPUTS`. */
  more: number;
}

export const refKey = ({ table, row, column }: CellRef): string => `${table} ${row} ${column}`;

export class Tracer {
  readonly #book: Book;
  #formulas?: FormulaColumn[];

  constructor(snapshot: Snapshot) {
    this.#book = new Book(snapshot);
  }

  #find(cell: CellRef) {
    const sheet = this.#book.sheet(cell.table);
    const placed = sheet.pick(new Set([cell.row]))[0] ?? refuse('changedSince');
    return { sheet, ...placed, column: columnOf(sheet.head, cell.column) };
  }

  locate(cell: CellRef): LocatedCell {
    const { row, index, column } = this.#find(cell);
    return { table: this.#book.snapshot.table(cell.table), row, index, column, path: [] };
  }

  describe(cell: CellRef): TracedCell {
    const { sheet, row, column } = this.#find(cell);
    return {
      cell,
      address: formatAddress(sheet.head.name, sheet.nameOf(row), column.name),
      text: textOf(row, column),
      formula: column.formula
        ? withParentheses(column.formula)
        : workbookFormula(this.#book.snapshot, cell)?.text,
      override: Boolean(row.tags?.[column.id]?.override),
      inherited: inheritedFrom(row, column),
    };
  }

  /** Evaluates the formula of the cell's column, if it has one. */
  evaluate(cell: CellRef): { result: string; reads: CellRef[]; override: boolean } | undefined {
    if (columnOf(this.#book.snapshot.head(cell.table), cell.column).formula === undefined) return undefined;
    const { sheet, row, index, column } = this.#find(cell);
    const formula = (this.#formulas ??= formulaStages(this.#book).flat()).find(
      (other) => other.sheet === sheet && other.column === column,
    )!;
    const reads = new Map<string, CellRef>();
    this.#book.onRead = ({ head }, { id }, read) => {
      const input = { table: head.id, row: id, column: read.id };
      reads.set(refKey(input), input);
    };
    const result = writeResult(formula.evaluate(row, index), column);
    this.#book.onRead = undefined;
    return { result, reads: [...reads.values()], override: Boolean(row.tags?.[column.id]?.override) };
  }

  /** The cells that a cell's own formula reads. */
  reads(cell: CellRef): CellRef[] {
    return this.evaluate(cell)?.reads ?? workbookFormula(this.#book.snapshot, cell)?.reads() ?? [];
  }

  /** The cells that a result rests on, as far as one kind of formula goes. Undefined for a cell that is no result. */
  restsOn(cell: CellRef): CellRef[] | undefined {
    const own = this.evaluate(cell);
    if (own) return own.override ? undefined : own.reads;
    const formula = workbookFormula(this.#book.snapshot, cell);
    return formula && !this.describe(cell).override ? formula.inputs() : undefined;
  }
}

/** A cell, and the cells that its formula read for it. Each of those can be traced in turn. */
export function traceCell(snapshot: Snapshot, cell: CellRef): Trace {
  const tracer = new Tracer(snapshot);
  const own = tracer.evaluate(cell);
  const reads = own?.reads ?? tracer.reads(cell);
  const traced = tracer.locate(cell);
  const inputs = reads
    .slice(0, MAX_INPUTS)
    .map((input) => ({ ...tracer.describe(input), label: labelOf(tracer.locate(input), traced) }));
  return { ...tracer.describe(cell), result: own?.result, inputs, more: reads.length - inputs.length };
}

/** The typed cells that a result rests on, through any number of formulas. The nearest come first. */
export function inputsBehind(snapshot: Snapshot, start: CellRef): CellRef[] {
  const tracer = new Tracer(snapshot);
  const reached = new Map([[refKey(start), start]]);
  const inputs: CellRef[] = [];
  for (const cell of reached.values()) {
    const behind = tracer.restsOn(cell);
    for (const input of behind ?? []) if (!reached.has(refKey(input))) reached.set(refKey(input), input);
    if (!behind && cell !== start) inputs.push(cell);
  }
  return inputs;
}
