/** Sorts by a key that is worked out once for each item. Items whose keys tie keep their order. */
export function sortedBy<Item>(items: readonly Item[], key: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, key: key(item) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** Keeps the first of the items that share a key. */
export const uniqueBy = <Item>(items: readonly Item[], key: (item: Item) => string): Item[] =>
  [...Map.groupBy(items, key).values()].map(([first]) => first!);
