// The part of a sheet that is in view, and how it scrolls.
import { LAST_COLUMN, LAST_ROW } from '../../../../core/excel/addresses';
import type { Place } from '../../../../core/excel/areas';
import type { Area } from '../../../../core/excel/cells';
import { Axis, LABEL_HEIGHT, LETTERS_HEIGHT, ROW_HEIGHT, type Axes } from './axis';
import type { Drawing } from './drawing.svelte';
import type { DrawnRegion } from './regions';

const COLUMN_WIDTH = { blank: 40, least: 44, usual: 64, most: 150, perCharacter: 7.8, padding: 16 };
/** A drag scrolls once the pointer is this near to an edge. */
const EDGE = 12;
const MARGIN = { rows: 4, columns: 3 };

function columnWidth(characters: number): number {
  const { blank, least, most, perCharacter, padding } = COLUMN_WIDTH;
  return characters === 0 ? blank : Math.max(least, Math.min(most, characters * perCharacter + padding));
}

/** Where a region's label goes. Loose cells have it over the first of them. */
export const labelPlace = ({ area, cells }: DrawnRegion): Area => cells?.values().next().value ?? area;

/** The further past the edge the pointer is, the faster it scrolls, so that a long sheet's end is in reach. */
function scrollSpeed(pointer: number, start: number, end: number): number {
  const past = Math.min(0, pointer - start - EDGE) + Math.max(0, pointer - end + EDGE);
  return Math.sign(past) * Math.ceil(Math.abs(past) / 3 + (past / 12) ** 2);
}

export class Viewport {
  element = $state<HTMLElement>();
  zoom = $state(1);
  top = $state(0);
  left = $state(0);
  width = $state(0);
  height = $state(0);
  readonly rowHeight = $derived(Math.round(ROW_HEIGHT * this.zoom));
  readonly pageRows = $derived(Math.floor(this.height / this.rowHeight) - 2);
  readonly axes: Axes;
  readonly numbersWidth: number;
  readonly shown: Area;

  constructor(drawing: Drawing) {
    this.axes = $derived.by(() => {
      const { rows = 0, widths = [] } = { ...drawing.sheet };
      const [{ rowHeight, zoom }, { regions }] = [this, drawing];
      const usual = Math.round(COLUMN_WIDTH.usual * zoom);
      const rowCount = Math.max(rows + 3, this.pageRows + 2, ...regions.map(({ area }) => area.bottom + 1));
      const columnCount = Math.max(widths.length + 1, ...regions.map(({ area }) => area.right + 1));
      const sizes = widths.map((characters) => Math.round(columnWidth(characters) * zoom));
      const unfilled = Math.max(0, this.width - sizes.reduce((sum, size) => sum + size, usual));
      const labelled = regions.map((region) => [labelPlace(region).top, rowHeight + LABEL_HEIGHT] as const);
      return {
        rows: new Axis(Math.min(LAST_ROW + 1, rowCount), rowHeight, labelled),
        columns: new Axis(
          Math.min(LAST_COLUMN + 1, columnCount + Math.ceil(unfilled / usual)),
          usual,
          sizes.entries(),
        ),
      };
    });
    this.numbersWidth = $derived(Math.max(32, String(this.axes.rows.count).length * 8 + 10));
    this.shown = $derived.by(() => {
      const { rows, columns } = this.axes;
      return {
        top: rows.clamp(rows.indexAt(this.top) - MARGIN.rows),
        bottom: rows.clamp(rows.indexAt(this.top + this.height) + MARGIN.rows),
        left: columns.clamp(columns.indexAt(this.left) - MARGIN.columns),
        right: columns.clamp(columns.indexAt(this.left + this.width) + MARGIN.columns),
      };
    });
  }

  noteScroll(): void {
    [this.top, this.left] = [this.element!.scrollTop, this.element!.scrollLeft];
  }

  /** Brings a table's first cell well into view, with the titles and neighbours before it. */
  showStart({ top, left }: Area): void {
    const { element, axes } = this;
    const wanted = (now: number, room: number, axis: Axis, first: number, before: number) => {
      const ahead = axis.start(first) - now;
      return ahead >= 0 && ahead < room * 0.6 ? now : axis.start(axis.clamp(first - before));
    };
    element!.scrollTo(
      wanted(element!.scrollLeft, this.width, axes.columns, left, 1),
      wanted(element!.scrollTop, this.height, axes.rows, top, 2),
    );
  }

  /** Where the pointer is on the sheet. With `scrolls`, the view moves on while the pointer is at its edge. */
  #pointOf({ clientX, clientY }: PointerEvent, scrolls: boolean): { x: number; y: number } {
    const element = this.element!;
    const { x, y } = element.getBoundingClientRect();
    const [left, top] = [x + this.numbersWidth, y + LETTERS_HEIGHT];
    const [right, bottom] = [x + element.clientWidth, y + element.clientHeight];
    if (scrolls) element.scrollBy(scrollSpeed(clientX, left, right), scrollSpeed(clientY, top, bottom));
    // The event for this scroll would come a frame too late to draw the cells that it uncovers.
    this.noteScroll();
    const within = (pointer: number, start: number, end: number) =>
      Math.max(0, Math.min(pointer, end) - start);
    return {
      x: within(clientX, left, right) + element.scrollLeft,
      y: within(clientY, top, bottom) + element.scrollTop,
    };
  }

  /** The cell under the pointer. */
  follow(event: PointerEvent, scrolls = false): Place {
    const { x, y } = this.#pointOf(event, scrolls);
    return { row: this.axes.rows.indexAt(y), column: this.axes.columns.indexAt(x) };
  }

  /** Where each edge of an area would be, if it were dragged to the line nearest to the pointer. */
  edgesNear(event: PointerEvent): Area {
    const { x, y } = this.#pointOf(event, true);
    const { rows, columns } = this.axes;
    return {
      // A top edge is drawn under its row's label, so it is measured from the row's end.
      top: rows.clamp(rows.lineNear(y + this.rowHeight) - 1),
      bottom: rows.clamp(rows.lineNear(y) - 1),
      left: columns.clamp(columns.lineNear(x)),
      right: columns.clamp(columns.lineNear(x) - 1),
    };
  }

  /** Scrolls no further than it takes to show the area, or its first cells if it is too large. */
  reveal({ top, left, bottom, right }: Area): void {
    const { element, axes } = this;
    if (!element) return;
    const nearest = (now: number, room: number, axis: Axis, first: number, last: number) =>
      Math.min(axis.start(first), Math.max(now, axis.start(last + 1) - room));
    element.scrollTo(
      nearest(element.scrollLeft, element.clientWidth - this.numbersWidth, axes.columns, left, right),
      nearest(element.scrollTop, element.clientHeight - LETTERS_HEIGHT, axes.rows, top, bottom),
    );
  }
}
