import type { Hash } from '../project/objects';

export const WORKING = 'working';
export const MAIN_VARIANT = 'main';

/**
 * Why Steelyard saved a version by itself. `start` is the project as first imported, which is what changes are
 * counted from until a version is saved. `merged` is a merge's result. The others keep what was there before.
 */
export type Occasion = 'start' | 'import' | 'sync' | 'restore' | 'merge' | 'merged' | 'variant' | 'copy';

export interface Version {
  /** The id is the same in every copy of the project. */
  id: string;
  snapshot: Hash;
  /** The first parent is on the version's own variant. A second parent was merged in. */
  parents: string[];
  variant: string;
  name: string | null;
  /** In an automatic version, the message is the name of what was restored or merged. */
  message: string;
  author: string;
  time: string;
  automatic: Occasion | null;
}

/** The `heads` and all their ancestors. In `versions` and in the result, a parent comes before its children. */
export function ancestry(versions: readonly Version[], heads: readonly string[]): Version[] {
  const wanted = new Set(heads);
  return versions
    .toReversed()
    .filter(({ id, parents }) => wanted.has(id) && parents.every((parent) => wanted.add(parent)))
    .reverse();
}

/** The latest common ancestors of two sides. There are several if each side has merged the other. */
export function mergeBases(
  versions: readonly Version[],
  mine: readonly string[],
  theirs: readonly string[],
): Version[] {
  const known = new Set(ancestry(versions, mine));
  const shared = ancestry(versions, theirs).filter((version) => known.has(version));
  const older = new Set(shared.flatMap(({ parents }) => parents));
  return shared.filter(({ id }) => !older.has(id));
}

/** The version that unsaved changes are counted from. Automatic saves are skipped, or the changes would look saved. */
export function baselineOf(head: Version, find: (id: string) => Version): Version {
  let version = head;
  while (version.parents[0] && version.automatic && !['start', 'merged'].includes(version.automatic))
    version = find(version.parents[0]);
  return version;
}
