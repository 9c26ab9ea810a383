// Pairs the items of two lists, in passes. Each pass considers only the items that are still unpaired.
import { firstPositions, type Identity } from '../base/repeats';

/** If there are more possible pairs than this, `bySimilarity` compares each item with its neighbours only. */
const MAX_PAIRS = 250_000;
const NEIGHBOURS = 20;

export type ListSide = 'before' | 'after';

export class Pairing<T> {
  readonly before: readonly T[];
  readonly after: readonly T[];
  /** For each item of `after`, its position in `before`, or -1. */
  readonly origins: Int32Array;
  readonly #taken: Uint8Array;
  #pairs = 0;

  constructor(before: readonly T[], after: readonly T[]) {
    this.before = before;
    this.after = after;
    this.origins = new Int32Array(after.length).fill(-1);
    this.#taken = new Uint8Array(before.length);
  }

  get isDone(): boolean {
    return this.#pairs === Math.min(this.before.length, this.after.length);
  }

  isTaken(from: number): boolean {
    return this.#taken[from] === 1;
  }

  /** Pairs two items by their positions. Both must be unpaired. */
  pair(from: number, to: number): void {
    this.origins[to] = from;
    this.#taken[from] = 1;
    this.#pairs++;
  }

  /** Undoes the pair, if there is one, of the item at this position of `after`. */
  unpair(to: number): void {
    if (this.origins[to]! < 0) return;
    this.#taken[this.origins[to]!] = 0;
    this.origins[to] = -1;
    this.#pairs--;
  }

  /** For each item of `before`, its position in `after`, or -1. */
  get destinations(): Int32Array {
    const found = new Int32Array(this.before.length).fill(-1);
    this.origins.forEach((from, to) => from >= 0 && (found[from] = to));
    return found;
  }

  /** The positions of one list's unpaired items. */
  unpaired(listSide: ListSide): number[] {
    const found: number[] = [];
    const { length } = this[listSide];
    for (let at = 0; at < length; at++)
      if (listSide === 'before' ? !this.#taken[at] : this.origins[at]! < 0) found.push(at);
    return found;
  }

  get pairs(): [before: T, after: T][] {
    return this.after.flatMap((item, at) =>
      this.origins[at]! < 0 ? [] : [[this.before[this.origins[at]!]!, item] as [T, T]],
    );
  }

  /** Pairs items with equal identities, in order. An item whose identity is undefined is skipped. */
  by(
    identify: (item: T, listSide: ListSide) => Identity | undefined,
    { onlyUnique = false, accept }: { onlyUnique?: boolean; accept?(before: T, after: T): boolean } = {},
  ): this {
    if (this.isDone) return this;
    const [earlier, later] = [this.unpaired('before'), this.unpaired('after')];
    // Items with equal identities form a group, which is known by the position of its first member.
    const groups = firstPositions(
      earlier
        .map((at) => identify(this.before[at]!, 'before'))
        .concat(later.map((at) => identify(this.after[at]!, 'after'))),
    );
    // Each group's members in `earlier` form a linked list, and `waiting` points at the first that is unpaired.
    const waiting = new Int32Array(groups.length).fill(-1);
    const next = new Int32Array(earlier.length);
    const sizes = new Int32Array(groups.length);
    for (let nth = groups.length - 1; nth >= 0; nth--) {
      const group = groups[nth]!;
      if (group < 0) continue;
      sizes[group]!++;
      if (nth >= earlier.length) continue;
      next[nth] = waiting[group]!;
      waiting[group] = nth;
    }
    for (let nth = 0; nth < later.length; nth++) {
      const group = groups[earlier.length + nth]!;
      if (group < 0 || waiting[group]! < 0 || (onlyUnique && sizes[group]! > 2)) continue;
      const from = earlier[waiting[group]!]!;
      const to = later[nth]!;
      waiting[group] = next[waiting[group]!]!;
      if (accept?.(this.before[from]!, this.after[to]!) ?? true) this.pair(from, to);
    }
    return this;
  }

  /** Pairs the neighbours of existing pairs, and the ends of the two lists, for as long as `isSame` accepts them. */
  byNeighbours(isSame: (before: T, after: T) => boolean): this {
    const { before, after, origins } = this;
    for (const step of this.isDone ? [] : [1, -1]) {
      let from = step > 0 ? 0 : before.length - 1;
      for (let to = step > 0 ? 0 : after.length - 1; to >= 0 && to < after.length; to += step) {
        if (origins[to]! < 0 && this.#taken[from] === 0 && isSame(before[from]!, after[to]!))
          this.pair(from, to);
        from = origins[to]! < 0 ? -1 : origins[to]! + step;
      }
    }
    return this;
  }

  /** Pairs items with at least the `minimum` similarity: the most similar first, and among equals the nearest. */
  bySimilarity(similarity: (before: T, after: T) => number, minimum: number): this {
    if (this.isDone) return this;
    const [earlier, later] = [this.unpaired('before'), this.unpaired('after')];
    const isFew = earlier.length * later.length <= MAX_PAIRS;
    const candidates: { from: number; to: number; score: number; distance: number }[] = [];
    let shift = 0;
    for (const to of later) {
      if (to > 0 && this.origins[to - 1]! >= 0) shift = this.origins[to - 1]! - (to - 1);
      const near = isFew
        ? earlier
        : Array.from({ length: 2 * NEIGHBOURS }, (_, at) => to + shift + at - NEIGHBOURS);
      for (const from of near) {
        const score = this.#taken[from] === 0 ? similarity(this.before[from]!, this.after[to]!) : 0;
        if (score >= minimum) candidates.push({ from, to, score, distance: Math.abs(from - to - shift) });
      }
    }
    for (const { from, to } of candidates.sort((a, b) => b.score - a.score || a.distance - b.distance))
      if (!this.#taken[from] && this.origins[to]! < 0) this.pair(from, to);
    return this;
  }
}

/** The fewest positions of `after` that must have moved: those outside a longest rising sequence of origins. */
export function findMoved(origins: Int32Array): Set<number> {
  const ends: number[] = [];
  const previous = new Int32Array(origins.length);
  origins.forEach((origin, at) => {
    if (origin < 0) return;
    let high = ends.length;
    let low = high > 0 && origin > origins[ends[high - 1]!]! ? high : 0;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (origins[ends[middle]!]! < origin) low = middle + 1;
      else high = middle;
    }
    previous[at] = ends[low - 1] ?? -1;
    ends[low] = at;
  });
  const moved = new Set<number>();
  for (let at = origins.length - 1, staying = ends.at(-1) ?? -1; at >= 0; at--) {
    if (at === staying) staying = previous[at]!;
    else if (origins[at]! >= 0) moved.add(at);
  }
  return moved;
}

/**
 * Joins both lists in the order of `after`, with each removed item after the item that it used to follow. A pair
 * that has not moved is listed only if `isWanted` accepts it.
 */
export function interleave<T>(
  pairing: Pairing<T>,
  moved: ReadonlySet<number>,
  isWanted: (from: number, to: number) => boolean = () => true,
): [from: number, to: number][] {
  const removed = pairing.unpaired('before');
  const lines: [number, number][] = [];
  let [next, added] = [0, 0];
  pairing.origins.forEach((from, to) => {
    if (from < 0 || moved.has(to)) return;
    while (next < removed.length && removed[next]! < from) lines.push([removed[next++]!, -1]);
    for (; added < to; added++) lines.push([pairing.origins[added]!, added]);
    if (isWanted(from, to)) lines.push([from, to]);
    added++;
  });
  while (next < removed.length) lines.push([removed[next++]!, -1]);
  for (; added < pairing.after.length; added++) lines.push([pairing.origins[added]!, added]);
  return lines;
}

/** Every item of either list, with its partner if it has one. */
export const listPairs = <T>(pairing: Pairing<T>): [before: T | undefined, after: T | undefined][] =>
  interleave(pairing, new Set()).map(([from, to]) => [pairing.before[from], pairing.after[to]]);
