// Finding a value in a row or a column, as the look-up functions do.
import type { ExcelValue } from './cells';
import type { Matrix } from './matrix';
import { compare, ERRORS, fail, isError, known, Stale } from './values';

export const hasWildcards = (value: ExcelValue): value is string =>
  typeof value === 'string' && /[*?~]/.test(value);

/**
 * Gives a function that finds where a pattern with `*`, `?` and `~` begins in some text, or -1. The pieces between the
 * stars are found one after another, since one expression for all could take for ever.
 */
export function wildcards(pattern: string, isWhole: boolean): (text: string, from?: number) => number {
  const sources = [''];
  for (const [token] of pattern.matchAll(/~.|[^~]/gs)) {
    if (token === '*') sources.push('');
    else
      sources[sources.length - 1] +=
        token === '?' ? '.' : token.at(-1)!.replace(/[^\p{L}\p{N}]/u, (mark) => `\\${mark}`);
  }
  const pieces = sources.map(
    (source, index) =>
      new RegExp(
        `${isWhole && !index ? '^' : ''}${source}${isWhole && index === sources.length - 1 ? '$' : ''}`,
        'gis',
      ),
  );
  return (text, from = 0) => {
    let start: number | undefined;
    for (const piece of pieces) {
      piece.lastIndex = from;
      const match = piece.exec(text);
      if (!match) return -1;
      start ??= match.index;
      from = match.index + match[0].length;
    }
    return start!;
  };
}

export const keyOf = (value: ExcelValue): ExcelValue =>
  typeof value === 'string' ? value.toLowerCase() : value;

/** The places of the stored values that have a key. An array that is searched again gets an index. */
export function placesOf(
  matrix: Matrix,
  key: unknown,
  kind: string,
  keyFor: (value: ExcelValue) => unknown,
): number[] {
  const searches = matrix.memo(kind, () => ({
    count: 0,
    index: undefined as Map<unknown, number[]> | undefined,
  }));
  if (searches.count++ < 2) {
    const places: number[] = [];
    matrix.values.forEach((value, place) => keyFor(value) === key && places.push(place));
    return places;
  }
  if (!searches.index) {
    const index = (searches.index = new Map());
    matrix.values.forEach((value, place) => {
      const each = keyFor(value);
      if (!index.get(each)?.push(place)) index.set(each, [place]);
    });
  }
  return searches.index.get(key) ?? [];
}

const staleKey = (value: ExcelValue) => (value instanceof Stale ? Stale : keyOf(value));

/** A stale value counts only if the search would have come to it. */
export function findExact(
  line: Matrix,
  value: ExcelValue,
  allowsWildcards: boolean,
  isBackwards = false,
): number {
  let place: number;
  if (allowsWildcards && hasWildcards(value)) {
    const find = wildcards(value, true);
    const matches = (each: ExcelValue) => typeof known(each) === 'string' && find(each as string) === 0;
    place = isBackwards ? line.values.findLastIndex(matches) : line.values.findIndex(matches);
  } else {
    const first = (key: unknown) => placesOf(line, key, 'exact', staleKey).at(isBackwards ? -1 : 0) ?? -1;
    const stale = first(Stale);
    place = first(keyOf(value));
    if (stale >= 0 && (place < 0 || stale < place !== isBackwards)) fail(line.values[stale] as Stale);
  }
  return isBackwards && place === line.values.length - 1 ? line.height * line.width - 1 : place;
}

/**
 * Excel's binary search for the last value that is not past the one sought. It steps over values of other kinds, and
 * gives what Excel gives when the values are not in order.
 */
export function findSorted(line: Matrix, value: ExcelValue): number {
  const { values } = line;
  const isAlike = (place: number) => typeof known(values[place]!) === typeof value;
  let found = -1;
  for (let low = 0, high = line.height * line.width - 1; low <= high;) {
    const middle = (low + high) >> 1;
    const end = Math.min(high, values.length - 1);
    let place = Math.min(middle, values.length - 1);
    while (place <= end && !isAlike(place)) place++;
    const order = place > end ? 1 : compare(values[place]!, value);
    if (order > 0) {
      high = middle - 1;
      continue;
    }
    found = Math.max(place, middle);
    low = found + 1;
    if (order < 0) continue;
    while (found < end && isAlike(found + 1) && compare(values[found + 1]!, value) === 0) found++;
    return found;
  }
  return found;
}

/** In descending values Excel goes from the top, and stops at the first that is not greater than the one sought. */
export function findDescending({ values }: Matrix, value: ExcelValue): number {
  let found = -1;
  for (let place = 0; place < values.length; place++) {
    if (typeof known(values[place]!) !== typeof value) continue;
    const order = compare(values[place]!, value);
    if (order <= 0) return order ? found : place;
    found = place;
  }
  return found;
}

/** The value sought, or else the nearest below it (-1) or above it (1), in values of any order. */
export function findNearest(line: Matrix, value: ExcelValue, side: number, isBackwards: boolean): number {
  const { values } = line;
  let best = -1;
  for (let step = 0; step < values.length; step++) {
    const place = isBackwards ? values.length - 1 - step : step;
    const each = known(values[place]!);
    if (isError(each) || (each === null && value !== null)) continue;
    const order = sortOrder(each, value, 1) * side;
    if (order === 0) return place;
    if (order > 0 && (best < 0 || compare(each, values[best]!) * side < 0)) best = place;
  }
  return best;
}

/** Errors come after all values, and blanks come last whichever way the sort goes. */
export function sortOrder(a: ExcelValue, b: ExcelValue, direction: number): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const rank = (value: ExcelValue) => (isError(value) ? ERRORS.indexOf(value.error) + 2 : 0);
  return direction * (isError(a) || isError(b) ? rank(a) - rank(b) : compare(a, b));
}

/** XLOOKUP's binary search, which goes by the order of a sort and steps over nothing. */
export function findInOrder(line: Matrix, value: ExcelValue, side: number, direction: number): number {
  const length = line.height * line.width;
  const orderAt = (place: number) => sortOrder(known(line.at(place, place)), value, direction);
  // Of equal values, it finds the one that an ascending order has first.
  const before = countFirst(length, (place) => (direction > 0 ? orderAt(place) < 0 : orderAt(place) <= 0));
  const [smaller, other] = direction > 0 ? [before - 1, before] : [before, before - 1];
  const isInside = (place: number) => place >= 0 && place < length;
  if (isInside(other) && (side > 0 || orderAt(other) === 0)) return other;
  return side < 0 && isInside(smaller) ? smaller : -1;
}

/** How many places pass, where all that do come first. */
export function countFirst(length: number, passes: (place: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
