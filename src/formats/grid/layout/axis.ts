import { findUnmoved } from './find-unmoved';

export type Span = [first: number, last: number];

/** Maps a sheet's rows, or its columns, from their old index (origin) to their new one (place) after an edit. */
export class Axis {
  readonly isUnchanged: boolean;
  /** Whether any have changed their order. */
  readonly isReordered: boolean;
  readonly #origins: readonly (number | null)[];
  readonly #places: (number | null)[];
  /** For each origin, 1 if it counts as unmoved while others were moved around it. */
  readonly #isUnmoved: Uint8Array;
  readonly #growth: number;
  readonly #last: number;
  /** Caches moved ranges, because many formulas read the same range and moving it takes a pass over it. */
  readonly #spans = new Map<string, { span: Span; isExact: boolean } | null>();

  /**
   * `origins` lists the new order of the first `count` indexes, with null for a new one. Later indexes shift to follow
   * them. `last` is the highest index that a sheet can have.
   */
  constructor(origins: readonly (number | null)[], count: number, last: number) {
    this.#origins = origins;
    this.#places = new Array<number | null>(count).fill(null);
    origins.forEach((origin, place) => origin !== null && (this.#places[origin] = place));
    this.#growth = origins.length - count;
    this.#last = last;
    this.isUnchanged = this.#growth === 0 && this.#places.every((place, origin) => place === origin);
    const unmoved = findUnmoved(origins);
    this.isReordered = unmoved.size < origins.filter((origin) => origin !== null).length;
    this.#isUnmoved = new Uint8Array(count + 1).fill(1, count);
    for (const place of unmoved) this.#isUnmoved[origins[place]!] = 1;
  }

  /** The new index of an old one, or null if it was deleted. */
  to(origin: number): number | null {
    if (origin < this.#places.length) return this.#places[origin] ?? null;
    return origin >= this.#last ? origin : Math.min(this.#last, origin + this.#growth);
  }

  toOrNext(origin: number): number {
    while (this.to(origin) === null) origin++;
    return this.to(origin)!;
  }

  /** The old index of a new one, or null if it was added. */
  from(place: number): number | null {
    return place < this.#origins.length ? (this.#origins[place] ?? null) : place - this.#growth;
  }

  /** Whether a range is still complete and in order, with nothing inserted into it. */
  keepsWhole(first: number, last: number): boolean {
    const start = this.to(first);
    for (let origin = first; origin <= Math.min(last, this.#places.length); origin++)
      if (start === null || this.to(origin) !== start + origin - first) return false;
    return true;
  }

  /** Splits a range into the spans that its members now occupy, in order. A span may include newly added indexes. */
  pieces(first: number, last: number): Span[] {
    const count = this.#places.length;
    if (!this.isReordered || first >= count || first === last) {
      const span = this.span(first, last);
      return span ? [span] : [];
    }
    const places: number[] = [];
    for (let origin = first; origin <= Math.min(last, count); origin++) places.push(this.to(origin) ?? -1);
    const pieces: Span[] = [];
    for (const place of places.sort((a, b) => a - b)) {
      if (place > (pieces.at(-1)?.[1] ?? -1)) pieces.push([place, this.#reach(place, 1, first, last)]);
    }
    return pieces;
  }

  /**
   * Moves a range that must stay one range. It keeps the same members, in any order, if they are still adjacent.
   * Otherwise it loses those that were moved out and gains those that were inserted. If one end was at `anchor`, as a
   * running total ends at its own row, that end follows `anchor`.
   */
  span(first: number, last: number, anchor?: number): Span | null {
    if (!this.isReordered || first >= this.#places.length || first === last) {
      while (first <= last && this.to(first) === null) first++;
      while (first <= last && this.to(last) === null) last--;
      return first <= last ? [this.to(first)!, this.to(last)!] : null;
    }
    const key = `${first} ${last}`;
    if (!this.#spans.has(key)) this.#spans.set(key, this.#reorderedSpan(first, last));
    const found = this.#spans.get(key);
    if (!found) return null;
    const end = found.isExact || (anchor !== first && anchor !== last) ? null : this.to(anchor);
    if (end === null) return found.span;
    return anchor === last ? [Math.min(found.span[0], end), end] : [end, Math.max(found.span[1], end)];
  }

  #reorderedSpan(first: number, last: number): { span: Span; isExact: boolean } | null {
    let [lowest, highest, firstUnmoved, lastUnmoved] = [Infinity, -1, -1, -1];
    for (let origin = first, end = Math.min(last, this.#places.length); origin <= end; origin++) {
      const place = this.to(origin);
      if (place === null) continue;
      if (place < lowest) lowest = place;
      if (place > highest) highest = place;
      if (!this.#isUnmoved[origin]) continue;
      if (firstUnmoved < 0) firstUnmoved = place;
      lastUnmoved = place;
    }
    if (highest < 0) return null;
    const together = this.#reach(lowest, 1, first, last);
    if (together >= highest || firstUnmoved < 0)
      return { span: [lowest, together], isExact: together >= highest };
    const start = this.#reach(firstUnmoved, -1, first, last);
    return { span: [start, this.#reach(lastUnmoved, 1, first, last)], isExact: false };
  }

  /** Walks from `start` over members of the range and newly added indexes, and returns the last member's place. */
  #reach(start: number, step: 1 | -1, first: number, last: number): number {
    let reached = start;
    for (let place = start; place >= 0; place += step) {
      const origin = this.from(place);
      if (origin === null) continue;
      if (origin < first || origin > last) break;
      // Past the table, all keep their order.
      if (step === 1 && origin >= this.#places.length) return this.to(last)!;
      reached = place;
    }
    return reached;
  }
}
