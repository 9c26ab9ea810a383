// The widths and visibility of a table's columns. They are personal, so the preferences store them, not the
// project.
import { ancestorColumns, ancestorsOf } from '../../../../core/tables/family';
import { labelColumn } from '../../../../core/tables/label-column';
import type { Column, Row } from '../../../../core/tables/table';
import { api } from '../../../backend/api';
import { app, type TableInfo } from '../../../state/app.svelte';
import { fittingWidth, GROUP_HEIGHT, GUTTER_WIDTH, HEADER_HEIGHT } from './geometry';
import { groupRuns, headingOf, namesCells, type Heading } from './headings';

const REMEMBERED_TABLES = 300;
const MAX_FROZEN_WIDTH = 360;

export interface ShownColumn extends Heading {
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

  /** The ids of the ancestor columns whose rows have a name to show beside their key. */
  readonly namedAncestors = $derived.by(() => {
    const table = this.#table();
    const above = ancestorsOf({ all: () => app.project?.tables ?? [] }, table);
    return ancestorColumns(table).flatMap(({ id }, depth) =>
      above[depth] && labelColumn(above[depth]) ? id : [],
    );
  });

  readonly columns = $derived.by(() => {
    const { columns, key } = this.#table();
    const unhidden = columns.filter(({ id }) => !this.hidden.includes(id));
    let [left, frozen] = [GUTTER_WIDTH, GUTTER_WIDTH];
    return (unhidden.length > 0 ? unhidden : columns).map((column, index): ShownColumn => {
      const width = this.widths[column.id] ?? this.fittingWidth(column, this.sample);
      const isFrozen = key.includes(column.id) && frozen + width <= GUTTER_WIDTH + MAX_FROZEN_WIDTH;
      // A frozen column stays while its group scrolls away, so it keeps its whole name.
      const heading = isFrozen ? { group: '', label: column.name } : headingOf(column);
      const shown = { ...heading, column, index, left, width, frozenAt: isFrozen ? frozen : undefined };
      left += width;
      if (isFrozen) frozen += width;
      return shown;
    });
  });
  readonly width = $derived(this.columns.reduce((sum, { width }) => sum + width, GUTTER_WIDTH));
  readonly groups = $derived(groupRuns(this.columns, ({ group }) => group).filter(({ group }) => group));
  readonly headerHeight = $derived(HEADER_HEIGHT + (this.groups.length > 0 ? GROUP_HEIGHT : 0));

  constructor(table: () => TableInfo, place: string) {
    this.#table = table;
    this.#place = place;
    Object.assign(this, app.info?.preferences.layouts?.[place]);
  }

  fittingWidth(column: Column, sample: readonly Row[]): number {
    return fittingWidth(
      column,
      sample,
      Boolean(column.references) ||
        this.namedAncestors.includes(column.id) ||
        namesCells(this.#table(), column),
    );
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
