// The grid's rows in display order, after sorting and filtering. They are fetched a block at a time.
import { SvelteMap } from 'svelte/reactivity';
import type { Rows } from '../../../../core/project/areas';
import type { PlacedRow } from '../../../../core/project/pages';
import { fromIdRanges } from '../../../../core/project/source';
import type { View } from '../../../../core/queries/view';
import { textOf, type Column, type Row } from '../../../../core/tables/table';
import { api } from '../../../backend/api';
import type { TableInfo } from '../../../state/app.svelte';
import { ChangeQueue, isPlaceholder } from './change-queue.svelte';

const BLOCK = 64;
const KEPT_BLOCKS = 24;
const NO_VIEW: View = { sort: [], filters: [] };

const setOf = (ids: number[]): Record<number, boolean> => Object.fromEntries(ids.map((id) => [id, true]));

export class ShownRows {
  readonly #table: () => TableInfo;
  readonly #blocks = new SvelteMap<number, (PlacedRow | undefined)[]>();
  #fetches: Record<number, { version: string; done: Promise<void> }> = {};
  #needed: number[] = [];
  /** Row ids in display order, or null if not sorted or filtered. As in Excel, edits do not sort or filter again. */
  #order = $state.raw<number[] | null>(null);
  #orderings = $state(0);
  #orderedRows = 0;
  #syncingOrder?: Promise<void>;
  /** Like `#order`, but it keeps deleted rows, so that an undo puts them back where they were. */
  #orderWithDeleted: number[] = [];
  #known: Record<number, boolean> = {};
  readonly queue: ChangeQueue = new ChangeQueue(() => {
    const rows = new Array<PlacedRow | undefined>(this.count);
    for (const [block, loaded] of this.#blocks) loaded.forEach((row, at) => (rows[block * BLOCK + at] = row));
    rows.length = this.count;
    return { rows, columns: this.#table().columns };
  });
  /** The display position for rows that are being added. If it is undefined, they go last. */
  addingAt: number | undefined;
  view = $state.raw(NO_VIEW);
  /** The text of edits that the grid shows but the project has not confirmed yet, keyed by row id and column id. */
  readonly pending = new SvelteMap<string, { text: string }>();

  readonly count = $derived.by(
    () => this.queue.outcome?.rows.length ?? this.#order?.length ?? this.#table().rows,
  );
  /** The number of lines the cursor can reach: the rows, and the blank line below them. */
  readonly lines = $derived.by(() => this.count + (this.#table().lock ? 0 : 1));
  readonly isInTableOrder = $derived(this.#order === null);
  /** The ids of the rows shown, while a filter hides others. */
  readonly filtered = $derived(this.view.filters.length > 0 ? this.#order : null);
  /** A string that changes whenever the rows on screen may have changed. */
  readonly version = $derived.by(() => `${this.#table().revision} ${this.#orderings}`);

  constructor(table: () => TableInfo) {
    this.#table = table;
  }

  /** Returns the row at a display position, with its index in the table, or undefined if it is not loaded. */
  at(shown: number): PlacedRow | undefined {
    const placed = this.drawnAt(shown);
    return placed && isPlaceholder(placed.row) ? undefined : placed;
  }

  /** As `at`, but a row that is still being added has a placeholder. */
  drawnAt(shown: number): PlacedRow | undefined {
    const { outcome } = this.queue;
    if (!outcome) return this.#blocks.get(Math.floor(shown / BLOCK))?.[shown % BLOCK];
    const placed = outcome.rows[shown];
    return placed && this.isInTableOrder ? { ...placed, index: shown } : placed;
  }

  text(row: Row, column: Column): string {
    const typed = this.pending.size > 0 ? this.pending.get(`${row.id} ${column.id}`) : undefined;
    return typed?.text ?? textOf(row, isPlaceholder(column) ? { ...column, id: ~column.id } : column);
  }

  /** Shows these texts until the edit that stores them has ended, and the grid has its own rows again. */
  async showWhile<T>(cells: { row: Row; column: Column; text: string }[], edit: Promise<T>): Promise<T> {
    const entries = cells.map(({ row, column, text }) => [`${row.id} ${column.id}`, { text }] as const);
    for (const [key, entry] of entries) this.pending.set(key, entry);
    const forget = () =>
      entries.forEach(([key, entry]) => this.pending.get(key) === entry && this.pending.delete(key));
    return edit.finally(() => void (this.queue.outcome ? this.queue.idle().then(forget) : forget()));
  }

  /** Returns the rows from display position `top` to `bottom`, in the form that the API takes. */
  between(top: number, bottom: number): Rows {
    return this.#order?.slice(top, bottom + 1) ?? { start: top, end: bottom + 1 };
  }

  async read(top: number, bottom: number): Promise<(PlacedRow | undefined)[]> {
    const rows = this.between(top, bottom);
    const placed = await api.placeRows({ table: this.#table().id, rows });
    const byId = Object.fromEntries(placed.map((found) => [found.row.id, found]));
    return Array.isArray(rows) ? rows.map((id) => byId[id]) : placed;
  }

  /** Returns a row's display position. A row that the filters hide is first added to those shown. */
  async show(id: number): Promise<number | null> {
    if (!this.#order) return api.locateRow({ table: this.#table().id, row: id });
    await this.refresh();
    if (!this.#order.includes(id) && this.#known[id]) {
      this.#orderWithDeleted.push(id);
      this.#setOrder([...this.#order, id]);
    }
    return this.#order.includes(id) ? this.#order.indexOf(id) : null;
  }

  #setOrder(order: number[] | null): void {
    this.#order = order;
    this.#orderings++;
  }

  async setView(changes: Partial<View> = NO_VIEW): Promise<void> {
    const { id: table, rows, columns } = this.#table();
    const { sort, filters } = { ...this.view, ...changes };
    const exists = ({ column }: { column: number }) => columns.some(({ id }) => id === column);
    const view = { sort: sort.filter(exists), filters: filters.filter(exists) };
    const isPlain = view.sort.length + view.filters.length === 0;
    const [shown, all] = isPlain
      ? []
      : await Promise.all([api.viewRows({ table, ...view }), api.viewRows({ table })]);
    [this.view, this.#orderWithDeleted, this.#known, this.#orderedRows] = [
      view,
      fromIdRanges(shown ?? []),
      setOf(fromIdRanges(all ?? [])),
      rows,
    ];
    this.#setOrder(isPlain ? null : [...this.#orderWithDeleted]);
    await this.refresh();
  }

  /** Updates the order after rows were added or deleted. Other rows stay put, and new ones bypass the filters. */
  async #syncOrder(): Promise<void> {
    const all = fromIdRanges(await api.viewRows({ table: this.#table().id }));
    if (!this.#order) return;
    const [exists, added] = [setOf(all), all.filter((id) => !this.#known[id])];
    const at = this.#orderWithDeleted.indexOf(this.#order[this.addingAt ?? -1]!);
    this.#orderWithDeleted =
      at < 0
        ? this.#orderWithDeleted.concat(added)
        : this.#orderWithDeleted.slice(0, at).concat(added, this.#orderWithDeleted.slice(at));
    Object.assign(this.#known, exists);
    this.#setOrder(this.#orderWithDeleted.filter((id) => exists[id]));
  }

  /** Sets the ranges of rows to keep loaded from now on, and loads them. */
  keepLoaded(...stretches: [top: number, bottom: number][]): Promise<void> {
    this.#needed = stretches.flatMap(([top, bottom]) => {
      const [first, last] = [Math.max(0, top), Math.min(this.count - 1, bottom)].map((row) =>
        Math.floor(row / BLOCK),
      );
      return Array.from({ length: Math.max(0, last! - first! + 1) }, (_, at) => first! + at);
    });
    return this.refresh();
  }

  /** Resolves once the needed rows match the latest known state of the project. */
  async refresh(): Promise<void> {
    if (this.#order && this.#orderedRows !== this.#table().rows) {
      this.#orderedRows = this.#table().rows;
      this.#syncingOrder = this.#syncOrder().finally(() => (this.#syncingOrder = undefined));
    }
    if (this.#syncingOrder) await this.#syncingOrder;
    const { version } = this;
    const held = Object.keys(this.#fetches).map(Number);
    for (const block of held) {
      if (
        this.#needed.includes(block) ||
        (held.length <= KEPT_BLOCKS && this.#fetches[block]!.version === version)
      )
        continue;
      delete this.#fetches[block];
      this.#blocks.delete(block);
    }
    await Promise.all(this.#needed.map((block) => this.#fetch(block, version)));
    // If the table changed meanwhile, the fetched rows were dropped. Returning now would make a typed cell flicker.
    if (this.version !== version) await this.refresh();
  }

  #fetch(block: number, version: string): Promise<void> {
    if (this.#fetches[block]?.version === version) return this.#fetches[block].done;
    const done = this.read(block * BLOCK, (block + 1) * BLOCK - 1).then((rows) => {
      if (this.#fetches[block]?.version === version) this.#blocks.set(block, rows);
    });
    this.#fetches[block] = { version, done };
    return done;
  }
}
