// One move of a sheet's cells, up and down or sideways. It is made of lanes, so that a table can move past its neighbours.
import { refuse } from '../../../core/base/problems';
import { areaName, LAST_COLUMN, LAST_ROW } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import type { Axis, Span } from './axis';
import { overlaps, type Place } from './region';

/** Whether rows or columns change their places. A line is one of those. */
export type Direction = 'row' | 'column';

export const crossing = (direction: Direction): Direction => (direction === 'row' ? 'column' : 'row');
export const lastLine = (direction: Direction): number => (direction === 'row' ? LAST_ROW : LAST_COLUMN);

/** Turns an area so that its lines run from `top` to `bottom`, or turns it back. */
export const turned = <T extends Area>(area: T, direction: Direction): T =>
  direction === 'row'
    ? area
    : { ...area, top: area.left, left: area.top, bottom: area.right, right: area.bottom };

export const cellArea = ({ row, column }: Place): Area => ({
  top: row,
  bottom: row,
  left: column,
  right: column,
});

/** Something that a sheet holds, and that must stay in one piece. */
export interface Block extends Area {
  kind: 'table' | 'value' | 'text' | 'joined';
}

/** A strip of the sheet, across the lines, whose cells all move alike. */
export interface Lane {
  left: number;
  right: number;
  axis: Axis;
}

/** What a range is for, which decides whether it takes in new records. */
export interface RangeUse {
  /** A format is anything that is laid over cells, such as a filter or a validation. */
  grows?: 'formula' | 'format';
  /** Whether it also takes in the fields that are added after it, or at the start of its table. */
  widens?: boolean;
  /** The cell whose formula has the range, if it is on the same sheet. */
  own?: Place;
  /** Whether to refuse a range whose cells part ways. */
  isStrict?: boolean;
}

export interface StepParts {
  direction: Direction;
  /** They are in order, and cover the sheet. */
  lanes: Lane[];
  /** The axis of the edited table. */
  own: Axis;
  /** Where the table is after the move, turned. */
  unit: Area;
  /** How heights or widths move, which all lanes share. */
  lines: Axis;
  /** What the sheet holds before the move, turned. */
  blocks: Block[];
  /** If the lines are a table's records and not its fields: where they were, and where they are. */
  records?: { before: Set<number>; old: Span; now?: Span };
}

const isSame = (one: Span | null, other: Span | null) => one?.[0] === other?.[0] && one?.[1] === other?.[1];

export class Step {
  readonly direction: Direction;
  readonly lines: Axis;
  readonly movesRecords: boolean;
  readonly #parts: StepParts;
  /** The blocks in a strip are kept, because a formula that is copied down asks about the same strip in every row. */
  readonly #strips = new Map<string, Block[]>();

  constructor(parts: StepParts) {
    this.#parts = parts;
    this.direction = parts.direction;
    this.lines = parts.lines;
    this.movesRecords = parts.records !== undefined;
  }

  axisAt(place: Place): Axis {
    const across = place[crossing(this.direction)];
    return (this.#parts.lanes.find(({ right }) => across <= right) ?? this.#parts.lanes.at(-1)!).axis;
  }

  /** Follows a cell forwards or backwards. */
  follow(place: Place, way: 'to' | 'from' | 'toOrNext'): Place | null {
    const line = this.axisAt(place)[way](place[this.direction]);
    if (line === null) return null;
    if (line === place[this.direction]) return place;
    return this.direction === 'row' ? { row: line, column: place.column } : { row: place.row, column: line };
  }

  /** The lanes that an area lies in, each cut to its width. */
  lanesOf(area: Area): Lane[] {
    const { left, right } = turned(area, this.direction);
    return this.#parts.lanes
      .filter((lane) => lane.left <= right && lane.right >= left)
      .map((lane) => ({
        axis: lane.axis,
        left: Math.max(left, lane.left),
        right: Math.min(right, lane.right),
      }));
  }

  /** Moves a range that must stay one range. Where it lies in several lanes, it goes with what it holds. */
  area(area: Area, use: RangeUse = {}): Area | null {
    const range = turned(area, this.direction);
    const { top, bottom } = range;
    if (top === 0 && bottom >= lastLine(this.direction)) return area;
    let parts = this.lanesOf(area).map((lane) => {
      const anchor = use.own && this.axisAt(use.own) === lane.axis ? use.own[this.direction] : undefined;
      const span = this.#grown(lane.axis, lane.axis.span(top, bottom, anchor), range, use, anchor);
      return { ...lane, top, bottom, span };
    });
    const disagree = () => parts.some(({ span }) => !isSame(span, parts[0]!.span));
    if (disagree()) {
      const filled = parts.filter((part) => this.#holds(part, 'table') || this.#holds(part, 'value'));
      parts = filled.length > 0 ? filled : [parts.find((part) => this.#holds(part, 'text')) ?? parts[0]!];
      if (use.isStrict && top === bottom && disagree()) refuse('rangeWouldTear', { range: areaName(area) });
    }
    const ends = parts.flatMap(({ span }) => span ?? []);
    if (ends.length === 0) return null;
    return turned({ ...range, top: Math.min(...ends), bottom: Math.max(...ends) }, this.direction);
  }

  /** Splits an area into those that its cells now take up. */
  pieces(area: Area, use: RangeUse = {}): Area[] {
    const range = turned(area, this.direction);
    if (range.top === 0 && range.bottom >= lastLine(this.direction)) return [area];
    const pieces: Area[] = [];
    let open = new Map<string, Area>();
    for (const { left, right, axis } of this.lanesOf(area)) {
      const spans = axis.pieces(range.top, range.bottom);
      const grown = spans.length > 1 ? spans : [this.#grown(axis, spans[0] ?? null, range, use)];
      const reached = grown.flatMap((span): [string, Area][] => {
        if (!span) return [];
        const beside = open.get(span.join());
        if (!beside) pieces.push({ top: span[0], bottom: span[1], left, right });
        return [[span.join(), Object.assign(beside ?? pieces.at(-1)!, { right })]];
      });
      open = new Map(reached);
    }
    return pieces.map((piece) => turned(piece, this.direction));
  }

  #holds(area: Area, kind: Block['kind']): boolean {
    const key = `${area.left} ${area.right} ${kind}`;
    const isInStrip = (block: Block) =>
      block.kind === kind && block.left <= area.right && block.right >= area.left;
    if (!this.#strips.has(key)) this.#strips.set(key, this.#parts.blocks.filter(isInStrip));
    return this.#strips.get(key)!.some((block) => overlaps(block, area));
  }

  /**
   * A range over all the records takes in the new ones. So does a range over one section, or one that ends just before
   * its formula, as a subtotal does.
   */
  #grown(
    axis: Axis,
    span: Span | null,
    range: Area,
    { grows, widens }: RangeUse,
    anchor?: number,
  ): Span | null {
    const { records, own, unit } = this.#parts;
    // Where whole lines move, a neighbour has the table's axis too, but the new lines are not its own.
    if (axis !== own || range.right < unit.left || range.left > unit.right) return span;
    const overNew = (line: number, step: number, limit: number) => {
      while (step * line < step * limit && axis.from(line + step) === null) line += step;
      return line;
    };
    if (widens && span && !records)
      return [
        overNew(span[0], -1, unit.top) === unit.top ? unit.top : span[0],
        overNew(span[1], 1, unit.bottom),
      ];
    if (!grows || !records?.now) return span;
    const { before, old, now } = records;
    const { top, bottom, left, right } = range;
    // A formula that reads across one record is about that record.
    if (grows === 'formula' && top === bottom && (left < right || anchor === top)) return span;
    if (top <= old[0] && bottom >= old[1])
      return [Math.min(span?.[0] ?? Infinity, now[0]), Math.max(span?.[1] ?? -1, now[1])];
    if (!span || !before.has(bottom)) return span;
    const isWhole = anchor === bottom + 1 || !(before.has(top - 1) || before.has(bottom + 1));
    const growsAtEnd = isWhole || (grows === 'format' && bottom === old[1]);
    return [
      isWhole && top === old[0] ? overNew(span[0], -1, now[0]) : span[0],
      growsAtEnd ? overNew(span[1], 1, now[1]) : span[1],
    ];
  }
}
