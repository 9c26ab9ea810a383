// The state of an open table. It is kept after the tab closes, so that reopening finds everything as it was.
import { SvelteMap } from 'svelte/reactivity';
import type { CellRef } from '../../../../core/base/cell-ref';
import type { Area, Rows, Selection as SentSelection } from '../../../../core/project/areas';
import type { SearchScope } from '../../../../core/project/search';
import { toIdRanges } from '../../../../core/project/source';
import { formatAddress, nameRow } from '../../../../core/tables/address';
import type { Quantity } from '../../../../core/tables/quantities';
import { readCellQuantity } from '../../../../core/tables/quantity-columns';
import { isNumeric, type Column } from '../../../../core/tables/table';
import { api } from '../../../backend/api';
import { app, type TableInfo } from '../../../state/app.svelte';
import { liveQuery } from '../../../state/live-query.svelte';
import { createStateCache } from '../../../state/state-cache.svelte';
import { isPlaceholder } from './change-queue.svelte';
import type { Position, Range } from './geometry';
import { Layout } from './layout.svelte';
import { ShownRows } from './rows.svelte';
import { Selection } from './selection.svelte';

/** The controls that the grid gives the editor while it is mounted. */
interface GridControls {
  focus(): void;
  /** Scrolls the given row, the given column, or both into view. */
  reveal(position: Partial<Position>): void;
  pageRows(): number;
}

export class TableEditor {
  readonly id: number;
  #lastSeen: TableInfo;
  readonly table = $derived.by(
    () => (this.#lastSeen = app.project?.tables.find(({ id }) => id === this.id) ?? this.#lastSeen),
  );
  readonly rows = new ShownRows(() => this.table);
  readonly layout: Layout;
  readonly selection = new Selection(() => ({
    row: this.rows.count,
    lines: this.rows.lines,
    column: this.layout.columns.length,
  }));
  grid?: GridControls;
  scroll = { top: 0, left: 0 };
  side = $state<'cell' | 'chart' | 'record' | null>(null);
  /** Asks the form to take the focus once it shows the row. */
  wantsFormFocus = $state(false);
  /** The ids of the columns in the chart. */
  charted = $state.raw<number[]>([]);

  /** The text columns that hold quantities such as `1:30`. `trackQuantities` keeps this up to date. */
  quantities = $state.raw<Awaited<ReturnType<typeof api.quantityColumns>>>([]);

  /** The column of the cell under the cursor. `placed` is its row. */
  readonly column = $derived.by(
    (): Column | undefined => this.layout.columns[this.selection.cursor.column]?.column,
  );
  readonly placed = $derived(
    this.selection.cursor.row < this.rows.count ? this.rows.at(this.selection.cursor.row) : undefined,
  );
  readonly cell = $derived.by((): CellRef | undefined =>
    this.placed && this.column && !isPlaceholder(this.column)
      ? { table: this.id, row: this.placed.row.id, column: this.column.id }
      : undefined,
  );
  readonly isOnBlankLine = $derived(this.selection.cursor.row >= this.rows.count && !this.table.lock);
  readonly text = $derived.by(() => {
    const { row: line } = this.selection.cursor;
    const row = line < this.rows.count && this.rows.drawnAt(line)?.row;
    return row && this.column ? this.rows.text(row, this.column) : this.isOnBlankLine ? '' : null;
  });
  readonly address = $derived.by(() => {
    const { table, placed, column } = this;
    return placed && column
      ? formatAddress(table.name, nameRow(table, placed.row, placed.index), column.name)
      : table.name;
  });

  readonly selectedColumns = $derived.by(() =>
    this.layout.columns.flatMap(({ column, index }) =>
      this.selection.ranges.some(({ left, right }) => index >= left && index <= right) ? column : [],
    ),
  );

  constructor(table: TableInfo, place: string) {
    this.id = table.id;
    this.#lastSeen = table;
    this.layout = new Layout(
      () => ({ ...this.table, columns: this.rows.queue.outcome?.columns ?? this.table.columns }),
      place,
    );
  }

  readonly hasNumbers = (column: Column): boolean =>
    isNumeric(column) || this.quantities.some((found) => found.column === column.id);

  /** Returns the number or range that a cell's text stands for, in a column for which `hasNumbers` is true. */
  quantityIn(column: Column, text: string): Quantity | undefined {
    const reading = isNumeric(column)
      ? column
      : this.quantities.find((found) => found.column === column.id)?.reading;
    const read = reading && readCellQuantity(text, column, reading);
    return read && read !== 'unclear' ? read : undefined;
  }

  /** The column's id, which a placeholder has only once its turn in the queue has come. */
  readonly idOf = ({ id }: Column): number => this.rows.queue.madeColumns[id] ?? id;

  columnsIn({ left, right }: Range): Column[] {
    return this.layout.columns.slice(left, right + 1).map(({ column }) => column);
  }

  areaOf(range: Range, columns = this.columnsIn(range)): Area {
    return { rows: this.rows.between(range.top, range.bottom), columns: columns.map(this.idOf) };
  }

  get selected(): SentSelection {
    return { table: this.id, areas: this.selection.ranges.map((range) => this.areaOf(range)) };
  }

  /** Notes cells as they are shown now. The returned function works on them once the changes before it have been made. */
  aim(ranges = this.selection.ranges) {
    const [{ queue }, columns] = [this.rows, ranges.map((range) => this.columnsIn(range))];
    const guarded = queue.guard();
    const areas = () => ranges.map((range, at) => this.areaOf(range, columns[at]));
    return <T>(work: (selected: SentSelection) => Promise<T>) =>
      queue.inTurn(() => guarded(() => work({ table: this.id, areas: areas() })));
  }

  async rowsIn(ranges: Range[]): Promise<Rows> {
    if (ranges.length === 1) return this.rows.between(ranges[0]!.top, ranges[0]!.bottom);
    const stretches = await Promise.all(ranges.map(({ top, bottom }) => this.rows.read(top, bottom)));
    return stretches.flat().flatMap((placed) => placed?.row.id ?? []);
  }

  goTo(position: Position): void {
    this.selection.select(position);
    this.grid?.reveal(this.selection.cursor);
  }

  /** Moves the cursor to a cell, and shows its row and column if they are filtered out or hidden. */
  async show({ row, column }: Partial<CellRef>): Promise<void> {
    const { layout, selection } = this;
    if (layout.hidden.includes(column!))
      layout.change({ hidden: layout.hidden.filter((id) => id !== column) });
    const shown = row === undefined ? null : await this.rows.show(row);
    const index = layout.columns.find((other) => other.column.id === column)?.index;
    this.goTo({ row: shown ?? selection.cursor.row, column: index ?? selection.cursor.column });
  }
}

/** Keeps an editor's `quantities` up to date while the calling component is mounted. */
export function trackQuantities(editor: TableEditor): void {
  const found = liveQuery(
    () => (void editor.table.revision, () => api.quantityColumns({ table: editor.id })),
  );
  $effect(() => {
    if (found.answer) editor.quantities = found.answer;
  });
}

const editors = createStateCache<TableEditor>();

/** The editors by project file and table id. A table that was never opened has none, and so has no filter. */
const opened = new SvelteMap<string, TableEditor>();

export function tableEditorOf(file: string, table: TableInfo): TableEditor {
  const place = `${file} ${table.id}`;
  const editor = editors(place, () => new TableEditor(table, place));
  opened.set(place, editor);
  return editor;
}

/** Returns the rows that are shown in each of these tables that has a filter. */
export const shownRows = (file: string, tables: number[]): SearchScope['shown'] =>
  tables.flatMap((table) => {
    const ids = opened.get(`${file} ${table}`)?.rows.filtered;
    return ids ? { table, rows: toIdRanges(ids) } : [];
  });
