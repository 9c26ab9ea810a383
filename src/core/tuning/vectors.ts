export type Vector = readonly number[];

export const sum = (values: Vector) => values.reduce((total, value) => total + value, 0);
export const dot = (a: Vector, b: Vector) => a.reduce((total, value, at) => total + value * b[at]!, 0);
export const minus = (a: Vector, b: Vector) => a.map((value, at) => value - b[at]!);
export const norm = (values: Vector) => Math.sqrt(dot(values, values));
export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));
export const indices = (count: number) => Array.from({ length: count }, (_, at) => at);

/** In rising order of `key`, and in the given order where keys tie. */
export function sortedBy<Item>(items: readonly Item[], key: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, key: key(item) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
