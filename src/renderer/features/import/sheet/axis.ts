// Where a sheet's rows and columns lie in its picture.
import type { Area } from '../../../../core/excel/cells';

export const ROW_HEIGHT = 22;
/** A row in which a region starts is this much higher, so that the region's label covers no cell. */
export const LABEL_HEIGHT = 20;
export const LETTERS_HEIGHT = 20;

/** The first number below `count` that passes a test which all later ones pass too, or else `count`. */
export function firstWhere(count: number, passes: (at: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Rows or columns of one size, except for the `odd` ones. */
export class Axis {
  readonly count: number;
  readonly #size: number;
  readonly #odd: number[];
  /** How much all the odd ones before each add. */
  readonly #added = [0];

  constructor(count: number, size: number, odd: Iterable<readonly [index: number, size: number]>) {
    const sizes = new Map(odd);
    this.count = count;
    this.#size = size;
    this.#odd = [...sizes.keys()].sort((a, b) => a - b);
    for (const index of this.#odd) this.#added.push(this.#added.at(-1)! + sizes.get(index)! - size);
  }

  start(index: number): number {
    return index * this.#size + this.#added[firstWhere(this.#odd.length, (at) => this.#odd[at]! >= index)]!;
  }

  span(first: number, last = first): number {
    return this.start(last + 1) - this.start(first);
  }

  clamp(index: number): number {
    return Math.max(0, Math.min(this.count - 1, index));
  }

  indexAt(pixel: number): number {
    return this.clamp(firstWhere(this.count, (index) => this.start(index + 1) > pixel));
  }

  /** The index that starts at the line nearest to a pixel. For the last line, that is `count`. */
  lineNear(pixel: number): number {
    const index = this.indexAt(pixel);
    return pixel - this.start(index) > this.span(index) / 2 ? index + 1 : index;
  }
}

export interface Axes {
  rows: Axis;
  columns: Axis;
}

/** The style that lays an element over an area, but for its first `inset` pixels. */
export const boxOf = ({ rows, columns }: Axes, { top, left, bottom, right }: Area, inset = 0): string =>
  `top: ${rows.start(top) + inset}px; left: ${columns.start(left)}px; ` +
  `height: ${rows.span(top, bottom) - inset}px; width: ${columns.span(left, right)}px`;

export const fromTo = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);
