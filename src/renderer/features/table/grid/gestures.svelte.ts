// Handles the mouse in the grid: selecting, filling, moving and resizing.
import { followPointer } from '../../../kit/drag';
import { isMac } from '../../../state/keys';
import { tryOrNotify } from '../../../state/notices.svelte';
import { fill } from '../actions/cell-edits';
import { moveColumns, moveRows } from '../actions/structure-edits';
import type { TableEditor } from '../state/editor.svelte';
import {
  clampIndex,
  GUTTER_WIDTH,
  MIN_COLUMN_WIDTH,
  ROW_HEIGHT,
  type Position,
  type Range,
} from '../state/geometry';
import type { ShownColumn } from '../state/layout.svelte';

type Zone = 'cells' | 'rows' | 'columns' | 'corner';

export class Gestures {
  readonly #editor: TableEditor;
  readonly #viewport: () => HTMLElement;
  /** The range that will be filled when the fill handle is released. */
  filling = $state.raw<Range | null>(null);
  /** The row or column before which the dragged rows or columns will be dropped. */
  dropping = $state.raw<Partial<Position> | null>(null);

  constructor(editor: TableEditor, viewport: () => HTMLElement) {
    this.#editor = editor;
    this.#viewport = viewport;
  }

  /** Returns the cell nearest to the pointer, and the zone of the grid that the pointer is over, if any. */
  locate({ clientX, clientY }: MouseEvent): Position & { zone: Zone | null } {
    const { layout, rows } = this.#editor;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#viewport();
    const box = this.#viewport().getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    const across = Math.max(x, GUTTER_WIDTH) + scrollLeft;
    const isOver = (shown: ShownColumn) =>
      across >= layout.leftOf(shown, scrollLeft) && across < layout.leftOf(shown, scrollLeft) + shown.width;
    const column =
      layout.columns.find((shown) => shown.frozenAt !== undefined && isOver(shown)) ??
      layout.columns.find(isOver);
    const row = Math.floor((Math.max(y, layout.headerHeight) + scrollTop - layout.headerHeight) / ROW_HEIGHT);
    const isInside =
      x < clientWidth && y < clientHeight && column && (y < layout.headerHeight || row < rows.lines);
    const zone =
      y < layout.headerHeight
        ? x < GUTTER_WIDTH
          ? 'corner'
          : 'columns'
        : x < GUTTER_WIDTH
          ? 'rows'
          : 'cells';
    return {
      row: clampIndex(row, rows.lines),
      column: column?.index ?? layout.columns.length - 1,
      zone: isInside ? zone : null,
    };
  }

  /** Follows a drag. Beyond an edge the grid scrolls, and it scrolls faster the further out the pointer is. */
  #drag(
    start: PointerEvent,
    zone: Zone,
    over: (position: Position) => void,
    end?: (isKept: boolean, event: PointerEvent) => void,
  ) {
    const [viewport, { layout }] = [this.#viewport(), this.#editor];
    const beyond = (at: number, low: number, high: number) =>
      (Math.min(0, at - low) + Math.max(0, at - high)) / 3;
    const move = (event: PointerEvent) => {
      const { left, top } = viewport.getBoundingClientRect();
      if (zone !== 'rows')
        viewport.scrollLeft += beyond(event.clientX - left, GUTTER_WIDTH, viewport.clientWidth);
      if (zone !== 'columns')
        viewport.scrollTop += beyond(event.clientY - top, layout.headerHeight, viewport.clientHeight);
      over(this.locate(event));
    };
    followPointer(start, { move, end, everyFrame: true });
  }

  #isSelected(at: Position, zone: Zone): boolean {
    const { selection } = this.#editor;
    return (
      selection.has(at) && (zone === 'cells' || (zone === 'rows' ? selection.isRows : selection.isColumns))
    );
  }

  #select({ row, column }: Position, zone: Zone, adds = false): void {
    const { selection } = this.#editor;
    if (zone === 'corner') selection.selectAll();
    else if (zone === 'rows') selection.selectRows(row, row, adds);
    else if (zone === 'columns')
      selection.selectColumns(column, column, adds, Math.ceil(this.#viewport().scrollTop / ROW_HEIGHT));
    else selection.select({ row, column }, undefined, { adds });
  }

  /** Selects what a context menu was opened on, unless that is already part of the selection. */
  selectForMenu(at: Position, zone: Zone): void {
    if (!this.#isSelected(at, zone)) this.#select(at, zone);
  }

  press(event: PointerEvent, at: Position, zone: Zone): void {
    const { selection } = this.#editor;
    const adds = isMac ? event.metaKey : event.ctrlKey;
    const extend = ({ row, column }: Position) =>
      selection.extendTo(zone === 'cells' ? { row, column } : zone === 'rows' ? { row } : { column });
    if (zone === 'corner') return this.#select(at, zone);
    if (
      zone !== 'cells' &&
      !adds &&
      !event.shiftKey &&
      this.#isSelected(at, zone) &&
      selection.isRows !== selection.isColumns
    )
      return this.#move(event, at, zone);
    if (!event.shiftKey) this.#select(at, zone, adds);
    else if (zone === 'rows') selection.selectRows(selection.cursor.row, at.row);
    else if (zone === 'columns') selection.selectColumns(selection.cursor.column, at.column);
    else extend(at);
    this.#drag(event, zone, extend);
  }

  /** Moves the selected rows or columns when the user drags their headers. */
  #move(start: PointerEvent, pressed: Position, zone: 'rows' | 'columns'): void {
    const editor = this.#editor;
    const { top, left, bottom, right } = editor.selection.last;
    const [axis, first, last] =
      zone === 'rows' ? (['row', top, bottom] as const) : (['column', left, right] as const);
    const over = (at: Position) =>
      (this.dropping =
        at[axis] < first ? { [axis]: at[axis] } : at[axis] > last ? { [axis]: at[axis] + 1 } : null);
    this.#drag(start, zone, over, (isKept) => {
      const to = this.dropping?.[axis];
      this.dropping = null;
      if (isKept && to === undefined) this.#select(pressed, zone);
      else if (isKept) void tryOrNotify(() => (zone === 'rows' ? moveRows : moveColumns)(editor, to!));
    });
  }

  dragFillHandle(start: PointerEvent): void {
    const { selection } = this.#editor;
    const seeds = selection.last;
    const over = ({ row, column }: Position) => {
      const isVertical =
        Math.max(seeds.top - row, row - seeds.bottom, 0) >=
        Math.max(seeds.left - column, column - seeds.right);
      this.filling = isVertical
        ? {
            ...seeds,
            top: Math.min(seeds.top, row),
            bottom: Math.max(seeds.bottom, clampIndex(row, this.#editor.rows.count)),
          }
        : { ...seeds, left: Math.min(seeds.left, column), right: Math.max(seeds.right, column) };
    };
    this.#drag(start, 'cells', over, (isKept, { ctrlKey, altKey }) => {
      if (isKept && this.filling) this.fillTo(this.filling, ctrlKey || altKey);
      this.filling = null;
    });
  }

  fillTo(whole: Range, toggles = false): void {
    const { selection } = this.#editor;
    void fill(this.#editor, selection.last, whole, toggles ? 'toggle' : 'series');
    selection.selectRange(whole);
  }

  resize(start: PointerEvent, { column, width }: ShownColumn): void {
    const { layout } = this.#editor;
    const before = layout.widths;
    followPointer(start, {
      move: ({ clientX }) =>
        (layout.widths = {
          ...before,
          [column.id]: Math.round(Math.max(MIN_COLUMN_WIDTH, width + clientX - start.clientX)),
        }),
      end: (isKept) => layout.widths !== before && layout.change({ widths: isKept ? layout.widths : before }),
    });
  }
}
