/**
 * An edit gives the new order of rows or columns, but not which of them the user moved. This returns the indexes of the
 * longest non-decreasing subsequence of `ranks`, so that the fewest count as moved. Nulls are skipped.
 */
export function findUnmoved(ranks: readonly (number | null)[]): Set<number> {
  /** For each length, the last index of the subsequence of that length that ends with the lowest rank. */
  const ends: number[] = [];
  const previous = new Array<number | undefined>(ranks.length);
  ranks.forEach((rank, index) => {
    if (rank === null) return;
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ranks[ends[middle]!]! <= rank) low = middle + 1;
      else high = middle;
    }
    previous[index] = ends[low - 1];
    ends[low] = index;
  });
  const unmoved = new Set<number>();
  for (let index = ends.at(-1); index !== undefined; index = previous[index]) unmoved.add(index);
  return unmoved;
}
