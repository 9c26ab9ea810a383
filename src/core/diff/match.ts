// Which table, source or setting of one side is which of the other. Diffs and merges both go by this.
import type { TableHead } from '../project/snapshot';
import type { Source } from '../project/source';
import type { Column, TableShape } from '../tables/table';
import { parseCell } from '../tables/values';
import { Pairing } from './pairing';

/** Within one project's history, an id that is on both sides is a hint. Between two files it means nothing. */
export type Kinship = 'related' | 'unrelated';

export type ColumnPair = [before: Column, after: Column];

const byName = ({ name }: { name: string }) => name.normalize();
const byId = ({ id }: { id: number }) => id;

/** The share of the smaller list that the other has too. */
export function overlap(a: readonly string[], b: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const text of a) counts.set(text, (counts.get(text) ?? 0) + 1);
  const shared = b.filter((text) => counts.get(text) && counts.set(text, counts.get(text)! - 1));
  return shared.length / (Math.min(a.length, b.length) || 1);
}

export const sharedColumns = (a: TableShape, b: TableShape): number =>
  overlap(a.columns.map(byName), b.columns.map(byName));

/** Ids are given out again, so one that is on both sides means a rename only if the two are alike. */
export const matchTables = (before: readonly TableHead[], after: readonly TableHead[]) =>
  new Pairing(before, after).by(byName).by(byId, { accept: (old, now) => sharedColumns(old, now) >= 0.5 });

/** A path alone will not do: it is another in a copy of the project, and the file may have been read from elsewhere. */
export const matchSources = (before: readonly Source[], after: readonly Source[]) =>
  new Pairing(before, after)
    .by(({ path }) => path)
    .by(({ id, fileName }) => `${id} ${fileName}`)
    .by(({ fileName }) => fileName);

/** What a merge adds to the name of their setting where both sides have added one of that name. */
export const MERGED = ' (merged)';

/** Every value in a setting, each with its place. */
const leavesOf = (value: unknown, place = ''): string[] =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([part, inner]) => leavesOf(inner, `${place}.${part}`))
    : [`${place} ${value}`];

export function matchSettings<T extends { id: number; name: string }>(
  before: readonly T[],
  after: readonly T[],
) {
  const parts = ({ id, name, ...item }: T) => Object.entries(item).map((entry) => JSON.stringify(entry));
  const likeness = (...items: [T, T]) => {
    const [a, b] = items.map(({ id, name, ...item }) => leavesOf(item));
    return (overlap(a!, b!) * Math.min(a!.length, b!.length)) / (Math.max(a!.length, b!.length) || 1);
  };
  // After such a merge, what they knew by the plain name has the longer one, and the plain one is mine.
  const earlierNames = new Set(before.map(byName));
  const wasMerged = (old: T, now: T) => {
    if (!now.name.startsWith(old.name + MERGED) || earlierNames.has(byName(now))) return false;
    const namesake = after.find(({ name }) => name === old.name);
    return namesake !== undefined && likeness(old, now) > likeness(old, namesake);
  };
  return new Pairing(before, after)
    .byLikeness((old, now) => (wasMerged(old, now) ? 1 + likeness(old, now) : 0), 1)
    .by(byName)
    .by(byId, { accept: (old, now) => overlap(parts(old), parts(now)) > 0.6 });
}

export const hasSpellings = (column: Column) => !['text', 'enum'].includes(column.type);

/** Whether two texts are one value, such as `1.0` and `1`. In a column of text, any difference counts. */
export function sameValue(a: string, b: string, [first, second]: ColumnPair): boolean {
  if (a === b) return true;
  if (!hasSpellings(first) || !hasSpellings(second)) return false;
  const [old, now] = [parseCell(a, first), parseCell(b, second)];
  return old.state !== 'invalid' && JSON.stringify(old) === JSON.stringify(now);
}
