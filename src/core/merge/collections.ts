// What the merges of tables, sources and settings have in common.
import { problem, type Problem } from '../base/problems';
import type { Collection, Items, Snapshot } from '../project/snapshot';
import { freeName } from '../tables/names';
import { mapSides, type Side } from './conflicts';
import { alignLists, type Matcher } from './align-lists';

export type Snapshots = Record<Side, Snapshot>;

export const alignCollection = <C extends Collection>(
  snapshots: Snapshots,
  collection: C,
  match: Matcher<Items[C]>,
) =>
  alignLists(mapSides(snapshots, (snapshot) => snapshot.all(collection)) as Record<Side, Items[C][]>, match);

/** Gives out ids that my snapshot does not use, and free names. A taken name first gets `ending` added. */
export function idAndNameAllocator(
  { mine }: Snapshots,
  collection: Collection,
  warnings: Problem[],
  ending = '',
) {
  let next = mine.nextId(collection);
  const names = new Set<string>();
  return {
    id: (own?: { id: number }) => own?.id ?? next++,
    name(wanted: string) {
      const name = names.has(wanted) ? freeName(wanted + ending, (taken) => names.has(taken)) : wanted;
      if (name !== wanted) warnings.push(problem('nameShared', { name, wanted }));
      names.add(name);
      return name;
    },
  };
}
