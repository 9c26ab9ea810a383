// The widths and visibility of a table's columns. They are personal, so the preferences store them, not the
// project.
import type { Column, Row } from '../../../../core/tables/table';
import { api } from '../../../backend/api';
import { app, type TableInfo } from '../../../state/app.svelte';
import { fittingWidth, GUTTER_WIDTH } from './geometry';

const REMEMBERED_TABLES = 300;
const MAX_FROZEN_WIDTH = 360;

export interface ShownColumn {
  column: Column;
  /** The column's position among those that are shown. */
  index: number;
  left: number;
  width: number;
  /** For a frozen key column, the distance from the left edge at which it stays while the others scroll. */
  frozenAt?: number;
}

export class Layout {
  readonly #table: () => TableInfo;
  readonly #place: string;
  widths = $state.raw<Record<string, number>>({});
  hidden = $state.raw<number[]>([]);
  /** The columns that are coloured by their values. */
  heat = $state.raw<number[]>([]);
  /** Widths are fitted to these rows once, so that columns do not jump while scrolling or typing. */
  sample = $state.raw<Row[]>([]);

  readonly columns = $derived.by(() => {
    const { columns, key } = this.#table();
    const unhidden = columns.filter(({ id }) => !this.hidden.includes(id));
    let [left, frozen] = [GUTTER_WIDTH, GUTTER_WIDTH];
    return (unhidden.length > 0 ? unhidden : columns).map((column, index): ShownColumn => {
      const width = this.widths[column.id] ?? fittingWidth(column, this.sample);
      const isFrozen = key.includes(column.id) && frozen + width <= GUTTER_WIDTH + MAX_FROZEN_WIDTH;
      const shown = { column, index, left, width, frozenAt: isFrozen ? frozen : undefined };
      left += width;
      if (isFrozen) frozen += width;
      return shown;
    });
  });
  readonly width = $derived(this.columns.reduce((sum, { width }) => sum + width, GUTTER_WIDTH));

  constructor(table: () => TableInfo, place: string) {
    this.#table = table;
    this.#place = place;
    Object.assign(this, app.info?.preferences.layouts?.[place]);
  }

  /** Returns the x position at which a column is drawn at this scroll position. */
  leftOf = ({ left, frozenAt }: ShownColumn, scrollLeft: number): number =>
    Math.max(left, scrollLeft + (frozenAt ?? -Infinity));

  change(changes: Partial<Pick<Layout, 'widths' | 'hidden' | 'heat'>>): void {
    const { widths, hidden, heat } = Object.assign(this, changes);
    const others = Object.entries(app.info?.preferences.layouts ?? {}).filter(
      ([place]) => place !== this.#place,
    );
    const layouts = Object.fromEntries([
      ...others.slice(-REMEMBERED_TABLES),
      [this.#place, { widths, hidden, heat }],
    ]);
    void api.savePreferences({ layouts });
  }
}
