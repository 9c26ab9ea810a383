import { LAST_COLUMN, LAST_ROW } from './addresses';
import type { Area } from './cells';

/** The nodes of a binary tree over 0 to `last` that together cover a span. Node n has the children 2n and 2n + 1. */
function cover(from: number, to: number, last: number): number[] {
  const nodes = [];
  for (let low = from + last + 1, high = to + last + 2; low < high; low >>= 1, high >>= 1) {
    if (low & 1) nodes.push(low++);
    if (high & 1) nodes.push(--high);
  }
  return nodes;
}

/** Finds the ranges that hold a cell without looking at the others. It is a segment tree of segment trees. */
export class RangeIndex<T extends { ref: Area & { key: string } }> {
  private readonly byKey = new Map<string, T>();
  private readonly buckets = new Map<number, Map<number, Set<T>>>();

  get(key: string): T | undefined {
    return this.byKey.get(key);
  }

  add(range: T): T {
    this.byKey.set(range.ref.key, range);
    for (const bucket of this.bucketsOf(range.ref)) bucket.add(range);
    return range;
  }

  delete(range: T): void {
    this.byKey.delete(range.ref.key);
    for (const bucket of this.bucketsOf(range.ref)) bucket.delete(range);
  }

  /** Visits the ranges around a cell. `seen` spares a later cell most of those that an earlier one led to. */
  visit(row: number, column: number, seen: Set<unknown>, visit: (range: T) => void): void {
    if (!this.byKey.size) return;
    for (let across = column + LAST_COLUMN + 1; across; across >>= 1) {
      const rows = this.buckets.get(across);
      for (let down = row + LAST_ROW + 1; rows && down; down >>= 1) {
        const bucket = rows.get(down);
        if (!bucket || seen.has(bucket)) continue;
        seen.add(bucket);
        bucket.forEach(visit);
      }
    }
  }

  private bucketsOf({ top, left, bottom, right }: Area): Set<T>[] {
    const downs = cover(top, bottom, LAST_ROW);
    return cover(left, right, LAST_COLUMN).flatMap((across) => {
      const rows = this.buckets.get(across) ?? this.buckets.set(across, new Map()).get(across)!;
      return downs.map((down) => rows.get(down) ?? rows.set(down, new Set()).get(down)!);
    });
  }
}
