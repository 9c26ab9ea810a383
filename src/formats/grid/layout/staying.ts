/**
 * An edit tells where things are now, but not which of them were picked up. These are the indexes of the most `ranks`
 * that are still in order, so that the fewest count as moved. Equal ranks may come in any order, and null is left out.
 */
export function stayingAmong(ranks: readonly (number | null)[]): Set<number> {
  /** For each length, the index at which the chain of that length with the lowest last rank ends. */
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
  const staying = new Set<number>();
  for (let index = ends.at(-1); index !== undefined; index = previous[index]) staying.add(index);
  return staying;
}
