// Decides which table, source or setting of one snapshot is which of another, for diffs and merges.
import type { TableHead } from '../project/snapshot';
import type { Source } from '../project/source';
import type { TableShape } from '../tables/table';
import { overlap } from '../row-matching/compare';
import { Pairing } from '../row-matching/pairing';

const byName = ({ name }: { name: string }) => name.normalize();
const byId = ({ id }: { id: number }) => id;

export const columnOverlap = (a: TableShape, b: TableShape): number =>
  overlap(a.columns.map(byName), b.columns.map(byName));

/** Pairs tables by name. Ids are reused, so an equal id means a rename only if the columns are alike too. */
export const matchTables = (before: readonly TableHead[], after: readonly TableHead[]) =>
  new Pairing(before, after).by(byName).by(byId, { accept: (old, now) => columnOverlap(old, now) >= 0.5 });

/** Pairs sources by path, then by file name, as paths differ in a copy of the project or after a file has moved. */
export const matchSources = (before: readonly Source[], after: readonly Source[]) =>
  new Pairing(before, after)
    .by(({ path }) => path)
    .by(({ id, fileName }) => `${id} ${fileName}`)
    .by(({ fileName }) => fileName);

/** A merge adds this to the name of their setting if both sides have added a setting of that name. */
export const MERGED_SUFFIX = ' (merged)';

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
  const similarity = (...items: [T, T]) => {
    const [a, b] = items.map(({ id, name, ...item }) => leavesOf(item));
    return (overlap(a!, b!) * Math.min(a!.length, b!.length)) / (Math.max(a!.length, b!.length) || 1);
  };
  // After a merge has added the suffix, their old setting has the longer name, and the plain name is mine.
  const earlierNames = new Set(before.map(byName));
  const wasMerged = (old: T, now: T) => {
    if (!now.name.startsWith(old.name + MERGED_SUFFIX) || earlierNames.has(byName(now))) return false;
    const namesake = after.find(({ name }) => name === old.name);
    return namesake !== undefined && similarity(old, now) > similarity(old, namesake);
  };
  return new Pairing(before, after)
    .bySimilarity((old, now) => (wasMerged(old, now) ? 1 + similarity(old, now) : 0), 1)
    .by(byName)
    .by(byId, { accept: (old, now) => overlap(parts(old), parts(now)) > 0.6 });
}
