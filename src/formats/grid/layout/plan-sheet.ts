// Plans how edited tables change their sheet: which cells move, and which get a new text.
import { refuse } from '../../../core/base/problems';
import { LAST_COLUMN } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { textOf, type Notation } from '../../../core/tables/table';
import type { TableEdit, WriteOptions } from '../../common/format';
import { CellMap } from './cell-map';
import type { Mark } from './row-kinds';
import { Moves } from './moves';
import { planGrid, type GridPlan, type PlannedRecord } from './plan-grid';
import { planStep, type LineEdit } from './plan-step';
import type { Grid } from './read-grid';
import { contains, cutOut, placeInSheet, type Place } from './region';
import { blocksOf, recordDirection, type Unit } from './sheet-blocks';
import type { SheetText } from './sheet-text';
import { crossing, turned, type Block, type Direction, type Step } from './step';

export interface GridEdit {
  grid: Grid;
  edit: TableEdit;
  plan: GridPlan;
  /** The record of each row of the edited table. */
  rows: number[];
}

export interface SheetOptions extends WriteOptions {
  /** Lets a format change the plan of a table with a record in each row, which takes up `unit`. */
  fit?(plan: GridPlan, unit: Area): void;
}

/** Of a table of loose cells, only the last column is in the sheet. */
export const isInSheet = ({ frame, table }: Grid, at: number): boolean =>
  !frame?.cells || at === table.columns.length - 1;

/** Refuses an edit that a region's cells cannot show. */
function checkWritable({ frame, table: read, placement }: Grid, edit: TableEdit): void {
  const { table, rowOrigins, columnOrigins } = edit;
  const keepsNames = table.columns.every(
    ({ name }, at) => read.columns[columnOrigins[at] ?? -1]?.name === name,
  );
  const keepsFirst = (count: number) =>
    read.columns.slice(0, count).every((_, at) => columnOrigins[at] === at);
  if (frame?.layout === 'pairs' && placement.header < 0 && !(keepsNames && keepsFirst(2)))
    refuse('pairsHaveNoHeader', { table: table.name });
  if (!frame?.cells) return;
  const labels = table.columns.slice(0, -1);
  const keepsRows =
    rowOrigins.length === read.rows.length &&
    table.rows.every(
      (row, at) =>
        rowOrigins[at] === at && labels.every((own, of) => textOf(row, own) === read.rows[at]![of]),
    );
  if (!keepsNames || !keepsFirst(Infinity) || !keepsRows) refuse('regionIsFixed', { table: table.name });
}

export class SheetPlan {
  readonly sheet: SheetText;
  readonly moves: Moves;
  readonly edits = new Map<Grid, GridEdit>();
  /** New texts, by their new places. */
  readonly changes = new CellMap<string>();
  /** For a new cell, the old place of the cell whose look it takes. */
  readonly likes = new CellMap<Place & { isOtherField: boolean }>();
  /** The marks that records need, by the new place of their first cell. */
  readonly marks = new CellMap<{ mark: Mark; width: number }>();
  readonly #units: Map<Grid, Unit>;
  readonly #looseNotations = new CellMap<Notation>();
  readonly #steps: Step[] = [];
  #others: Block[];

  constructor(sheet: SheetText, grids: Grid[], edits: TableEdit[], options: SheetOptions = {}) {
    this.sheet = sheet;
    ({ units: this.#units, others: this.#others } = blocksOf(sheet, grids));
    const units = new Map([...this.#units].map(([grid, unit]) => [grid, { ...unit }]));
    for (const edit of edits) {
      const grid = grids.find(({ table }) => table.part === edit.part)!;
      checkWritable(grid, edit);
      const unit = units.get(grid);
      const records = [...grid.records];
      if (grid.frame && unit) {
        const { top, bottom } = turned(unit, recordDirection(grid.frame));
        const withTotals = cutOut(sheet.records, { ...grid.frame, ...unit });
        while (records.length <= bottom - top) records.push(withTotals[records.length] ?? []);
      }
      const plan = planGrid(records, grid, edit, grid.frame?.cells ? {} : options);
      const data = plan.records.filter(({ kind }) => kind === 'data');
      if (unit && recordDirection(grid.frame) === 'row') options.fit?.(plan, unit);
      const places = new Map(plan.records.map((record, at) => [record, at]));
      const rows = data.map((record) => places.get(record)!);
      this.edits.set(grid, { grid, edit, plan, rows });
      if (unit) this.#move(this.edits.get(grid)!, this.#units.get(grid)!);
    }
    this.moves = new Moves(this.#steps);
    for (const edit of this.edits.values()) this.#fill(edit);
  }

  /** Where a cell of a grid is after the edits, by its position in the grid's plan if it has one. */
  placeOf(grid: Grid, record: number, at: number): Place | null {
    const { frame } = grid;
    if (!frame?.cells) return placeInSheet(frame && { ...frame, ...this.#units.get(grid) }, record, at);
    return isInSheet(grid, at) ? this.moves.to(frame.cells[record]!) : null;
  }

  /** The text that a cell will have. */
  textAt(place: Place): string {
    const origin = this.moves.from(place);
    return this.changes.get(place) ?? (origin && this.sheet.records[origin.row]?.[origin.column]) ?? '';
  }

  /** What a cell will be to the edited table that it is in. */
  describe(place: Place): { kind?: PlannedRecord['kind']; notation?: Notation } {
    if (this.#looseNotations.has(place)) return { kind: 'data', notation: this.#looseNotations.get(place) };
    for (const { grid, plan, edit } of this.edits.values()) {
      const unit = this.#units.get(grid);
      if (!unit || (grid.frame && !contains(unit, place))) continue;
      const direction = recordDirection(grid.frame);
      const { top, left } = turned(unit, direction);
      const kind = plan.records[place[direction] - top]?.kind;
      const column = edit.table.columns[place[crossing(direction)] - left - grid.placement.firstColumn];
      return { kind, notation: kind === 'data' ? column && notationOf(grid, column) : undefined };
    }
    return {};
  }

  /** The marks of the sheet's rows after the edits. An old one goes with its record. */
  rowMarks(old: ReadonlyMap<number, Mark>): Map<number, Mark> {
    const marks = new Map<number, Mark>();
    for (const [row, mark] of old) {
      for (const { frame } of this.#units.keys()) {
        if (frame && (frame.layout === 'columns' || row < frame.top || row > frame.bottom)) continue;
        const moved = this.moves.area({ left: 0, right: LAST_COLUMN, ...frame, top: row, bottom: row });
        if (moved) marks.set(moved.top, mark);
      }
    }
    for (const [{ row }, { mark }] of this.marks.entries()) marks.set(row, mark);
    return marks;
  }

  #move({ grid, plan }: GridEdit, unit: Unit): void {
    const direction = recordDirection(grid.frame);
    const { top, left, right } = turned(unit, direction);
    const further = Array.from(
      { length: right - left + 1 - plan.originalWidth },
      (_, at) => plan.originalWidth + at,
    );
    this.#step(unit, crossing(direction), [...plan.columns, ...further]);
    const old = grid.placement.records.map((record) => top + record);
    const rows = plan.records.flatMap(({ kind }, at) => (kind === 'data' ? at : []));
    // A table without records has them after its head.
    const data = top + grid.placement.data;
    this.#step(
      unit,
      direction,
      plan.records.map(({ origin }) => origin),
      {
        before: new Set(old),
        old: [old[0] ?? data, old.at(-1) ?? data - 1],
        now: rows.length > 0 ? [top + rows[0]!, top + rows.at(-1)!] : undefined,
      },
    );
  }

  /** Gives a table the lines that `order` lists, and makes everything else follow. */
  #step(unit: Unit, direction: Direction, order: (number | null)[], records?: LineEdit['records']): void {
    const own = turned({ ...unit }, direction);
    if (order.length === own.bottom - own.top + 1 && order.every((origin, at) => origin === at)) return;
    const tables = [...this.#units.values()].filter((other) => other !== unit);
    const blocks = tables.map(({ hasTitle, ...area }): Block => ({
      ...area,
      top: area.top - Number(hasTitle && direction === 'row'),
      kind: 'table',
    }));
    const others = [...blocks, ...this.#others].map((block) => turned(block, direction));
    const origins = order.map((origin) => (origin === null ? null : own.top + origin));
    const step = planStep({ direction, unit: own, origins, others, records });
    this.#steps.push(step);
    for (const table of tables) Object.assign(table, step.area(table));
    this.#others = this.#others.flatMap((block) => step.pieces(block).map((area) => ({ ...block, ...area })));
    Object.assign(unit, turned({ ...own, bottom: own.top + order.length - 1 }, direction));
  }

  #fill({ grid, plan, edit }: GridEdit): void {
    const { columns } = plan;
    const [isOld, first] = [(origin: number | null) => origin !== null, grid.placement.firstColumn];
    // A new column looks like the one before it, or else like the one after it.
    const models = columns.map(
      (origin, at) => origin ?? columns.slice(first, at).findLast(isOld) ?? columns.slice(at).find(isOld),
    );
    const added = [...columns.keys()].filter((at) => columns[at] === null);
    plan.records.forEach(({ origin, template, changes, mark }, record) => {
      const placeOf = (at: number) => this.placeOf(grid, record, at);
      if (grid.frame?.cells && placeOf(columns.length - 1))
        this.#looseNotations.set(placeOf(columns.length - 1)!, notationOf(grid, edit.table.columns.at(-1)!));
      for (const [at, text] of changes) {
        const place = placeOf(at) ?? refuse('cellIsGone', { name: grid.table.locate(record, at) });
        this.changes.set(place, text);
      }
      if (grid.frame?.cells) return;
      for (const at of origin === null ? columns.keys() : added) {
        const model = models[at] ?? null;
        if (template >= 0 && model !== null)
          this.likes.set(placeOf(at)!, {
            ...placeInSheet(grid.frame, template, model),
            isOtherField: columns[at] === null,
          });
      }
      if (mark) this.marks.set(placeOf(0)!, { mark, width: columns.length });
    });
  }
}

/** Names beside values mix numbers with text in one column, and there a number is still a number. */
function notationOf({ frame }: Grid, column: Notation): Notation {
  const isMixed = column.type === 'text' && (frame?.layout === 'pairs' || frame?.layout === 'cells');
  return isMixed ? { ...column, type: 'decimal' } : column;
}
