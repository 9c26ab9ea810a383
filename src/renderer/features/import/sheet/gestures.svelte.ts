// The pointer and the keys on the picture of a sheet.
import type { Problem } from '../../../../core/base/problems';
import { cellName } from '../../../../core/excel/addresses';
import { areaBetween, type Place } from '../../../../core/excel/areas';
import type { Area } from '../../../../core/excel/cells';
import { followPointer } from '../../../kit/drag';
import { keysOf } from '../../../state/keys';
import type { Drawing, Stroke } from './drawing.svelte';
import { regionAt, usedArea, type DrawnRegion } from './regions';
import { labelPlace, type Viewport } from './viewport.svelte';

export type Edge = keyof Area;

const STEPS: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Gestures {
  cursor = $state.raw<Place>({ row: 0, column: 0 });
  /** What is being drawn, until the pointer is released or Enter is pressed. */
  stroke = $state.raw<Stroke>();
  /** Why the last stroke was not taken. */
  refusal = $state.raw<Problem>();
  #anchor?: Place;
  /** The part of the region that the user was last shown, or chose on the picture itself. */
  #inView?: string;
  readonly #drawing: Drawing;
  readonly #view: Viewport;

  constructor(drawing: Drawing, view: Viewport) {
    this.#drawing = drawing;
    this.#view = view;
  }

  #regionAt(place: Place): DrawnRegion | undefined {
    return regionAt(this.#drawing.regions, place, cellName(place.row, place.column));
  }

  /** A stroke that begins in a table redraws that table. */
  #strokeFrom(anchor: Place, to: Place): Stroke {
    const from = this.#regionAt(anchor);
    const isTable = from && from.layout !== 'cells' && !from.isSkipped;
    return this.#drawing.strokeOf(areaBetween(anchor, to), isTable ? from : undefined);
  }

  #finish(isKept: boolean): void {
    const { stroke } = this;
    [this.stroke, this.#anchor] = [undefined, undefined];
    this.refusal = isKept && stroke ? this.#drawing.draw(stroke.area, stroke.target) : undefined;
    this.#inView = this.#drawing.selected?.part;
  }

  #pick(place: Place): void {
    const region = this.#regionAt(place);
    if (region) this.select(region);
  }

  select({ part }: DrawnRegion): void {
    this.#drawing.select((this.#inView = part));
  }

  /** Brings a region into view that was selected elsewhere, as in the list of tables. */
  follow(region: DrawnRegion | undefined): void {
    if (!region || region.part === this.#inView) return;
    this.#inView = region.part;
    const { top, left } = labelPlace(region);
    [this.cursor, this.stroke, this.refusal] = [{ row: top, column: left }, undefined, undefined];
    this.#view.showStart(labelPlace(region));
  }

  press(start: PointerEvent): void {
    if (start.button !== 0) return;
    const place = this.#view.follow(start);
    const anchor = start.shiftKey ? this.cursor : place;
    const stretch = (to: Place) => {
      const isClick = to.row === anchor.row && to.column === anchor.column;
      this.stroke = isClick ? undefined : this.#strokeFrom(anchor, to);
    };
    [this.cursor, this.refusal] = [anchor, undefined];
    this.#pick(anchor);
    stretch(place);
    followPointer(start, {
      everyFrame: true,
      move: (event) => stretch(this.#view.follow(event, true)),
      end: (isKept) => this.#finish(isKept),
    });
  }

  resize(start: PointerEvent, region: DrawnRegion, edges: Edge[]): void {
    if (start.button !== 0) return;
    start.stopPropagation();
    const move = (event: PointerEvent) => {
      const near = this.#view.edgesNear(event);
      const moved = (edge: Edge) => (edges.includes(edge) ? near : region.area)[edge];
      const corner = (vertical: Edge, horizontal: Edge) => ({
        row: moved(vertical),
        column: moved(horizontal),
      });
      this.stroke = this.#drawing.strokeOf(
        areaBetween(corner('top', 'left'), corner('bottom', 'right')),
        region,
      );
    };
    followPointer(start, { everyFrame: true, move, end: (isKept) => this.#finish(isKept) });
  }

  moveTo({ row, column }: Place, isExtending = false): void {
    const { rows, columns } = this.#view.axes;
    this.#anchor = isExtending ? (this.#anchor ?? this.cursor) : undefined;
    [this.cursor, this.refusal] = [{ row: rows.clamp(row), column: columns.clamp(column) }, undefined];
    this.stroke = this.#anchor && this.#strokeFrom(this.#anchor, this.cursor);
    if (!isExtending) this.#pick(this.cursor);
    this.#view.reveal(areaBetween(this.cursor, this.cursor));
  }

  #destination({ key, ctrlKey, metaKey }: KeyboardEvent): Place | undefined {
    const { row, column } = this.cursor;
    const [used, isFar] = [usedArea(this.#drawing.sheet!), ctrlKey || metaKey];
    const [down, across] = STEPS[key] ?? [];
    if (down === undefined || across === undefined)
      return {
        Home: { row: isFar ? 0 : row, column: 0 },
        End: { row: isFar ? used.bottom : row, column: used.right },
        PageUp: { row: row - this.#view.pageRows, column },
        PageDown: { row: row + this.#view.pageRows, column },
      }[key];
    if (!isFar) return { row: row + down, column: column + across };
    // As in Excel, this stops at the table's edge first, and then at the sheet's.
    const edgeOf = ({ top, left, bottom, right }: Area) => ({
      row: [top, row, bottom][down + 1]!,
      column: [left, column, right][across + 1]!,
    });
    const near = edgeOf(this.#regionAt(this.cursor)?.area ?? used);
    return near.row === row && near.column === column ? edgeOf(used) : near;
  }

  /** Returns whether the key meant something here. */
  key(event: KeyboardEvent): boolean {
    const [keys, to, { selected }] = [keysOf(event), this.#destination(event), this.#drawing];
    if (to) this.moveTo(to, event.shiftKey);
    else if (keys === 'Enter') this.#finish(true);
    else if (keys === 'Escape' && this.stroke) this.#finish(false);
    else if (['Delete', 'Backspace'].includes(keys) && selected) this.#drawing.remove(selected);
    else return false;
    return true;
  }
}
