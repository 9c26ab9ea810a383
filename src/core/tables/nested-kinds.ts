// Notices an edit that puts another kind of value into a list or a nested cell, such as text among numbers.
import { plainNumber } from './numbers';
import type { Notation } from './table';
import { isTbd, parseJson, valueOf, type Value } from './values';

/** A whole number that is too long for a double is parsed as a string of digits, but still counts as a number. */
const kindOf = (value: Value) =>
  Array.isArray(value)
    ? 'list'
    : typeof value === 'string' && value.length > 15 && plainNumber(value) !== null
      ? 'number'
      : typeof value;

/** Yields the kind of each value inside a cell. A list's items share one path, and null and TBD have no kind. */
function* kindsIn(value: Value | undefined, path = ''): Generator<[path: string, kind: string]> {
  if (value === undefined || value === null || (typeof value === 'string' && isTbd(value))) return;
  yield [path, kindOf(value)];
  if (typeof value !== 'object') return;
  for (const [name, inner] of Object.entries(value))
    yield* kindsIn(inner, `${path}\0${Array.isArray(value) ? '' : name}`);
}

/** Returns a test for a nested cell with an unexpected kind of value, such as text where `texts` have only numbers. */
export function strayKindTest(texts: Iterable<string>, notation: Notation): (text: string) => boolean {
  const read = (text: string) => (notation.separator ? valueOf(text, notation) : parseJson(text));
  const known = new Map<string, Set<string>>();
  for (const text of texts)
    for (const [path, kind] of kindsIn(read(text))) known.set(path, (known.get(path) ?? new Set()).add(kind));
  return (text) => [...kindsIn(read(text))].some(([path, kind]) => known.get(path)?.has(kind) === false);
}
