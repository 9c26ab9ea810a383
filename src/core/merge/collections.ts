// What the merges of tables, sources and settings have in common.
import { problem, type Problem } from '../base/problems';
import type { Collection, Items, Snapshot } from '../project/snapshot';
import { freeName } from '../tables/names';
import { mapSides, type Side } from './conflicts';
import { tripleUp, type Matcher } from './triples';

export type Snapshots = Record<Side, Snapshot>;

export const triplesOf = <C extends Collection>(
  snapshots: Snapshots,
  collection: C,
  match: Matcher<Items[C]>,
) => tripleUp(mapSides(snapshots, (snapshot) => snapshot.all(collection)) as Record<Side, Items[C][]>, match);

/** Gives out ids that are not mine, and names that are not taken. A name that is taken first tries `ending`. */
export function registrar({ mine }: Snapshots, collection: Collection, warnings: Problem[], ending = '') {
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
