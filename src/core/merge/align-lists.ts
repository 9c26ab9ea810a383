import { findMoved, type Pairing } from '../row-matching/pairing';
import type { EditedSide, Side, Triple } from './conflicts';

export type Matcher<T> = (before: readonly T[], after: readonly T[], sides: [Side, EditedSide]) => Pairing<T>;

/**
 * Aligns three lists, in the order of the merged list: my order, with each item that they added or moved after its
 * predecessor in theirs. Items that both deleted are left out. `whosePlace` decides where both moved an item.
 */
export function alignLists<T>(
  lists: Record<Side, readonly T[]>,
  match: Matcher<T>,
  whosePlace: (moved: Triple<T>[]) => EditedSide = () => 'mine',
): Triple<T>[] {
  const [mine, theirs] = (['mine', 'theirs'] as const).map((side) =>
    match(lists.base, lists[side], ['base', side]),
  ) as [Pairing<T>, Pairing<T>];
  const ofBase = lists.base.map((base): Triple<T> => ({ base }));
  const inMine = lists.mine.map((item, at) => Object.assign(ofBase[mine.origins[at]!] ?? {}, { mine: item }));

  const [myNew, theirNew] = [mine.unpaired('after'), theirs.unpaired('after')];
  const twins = match(
    myNew.map((at) => lists.mine[at]!),
    theirNew.map((at) => lists.theirs[at]!),
    ['mine', 'theirs'],
  );
  const twinOf = new Map(theirNew.map((at, nth) => [at, inMine[myNew[twins.origins[nth]!] ?? -1]]));
  const inTheirs = lists.theirs.map((item, at) =>
    Object.assign(ofBase[theirs.origins[at]!] ?? twinOf.get(at) ?? {}, { theirs: item }),
  );

  const movedByMe = new Set<Triple<T>>([...findMoved(mine.origins)].map((at) => inMine[at]!));
  const movedByThem = findMoved(theirs.origins);
  const movedByBoth = [...movedByThem]
    .map((at): Triple<T> => inTheirs[at]!)
    .filter((triple) => movedByMe.has(triple));
  if (movedByBoth.length > 0) {
    const [myAbove, theirAbove] = [inMine, inTheirs].map((list: Triple<T>[]) => {
      const shared = list.filter((triple) => triple.base && triple.mine && triple.theirs);
      return new Map(shared.map((triple, at) => [triple, shared[at - 1]]));
    });
    const apart = movedByBoth.filter((triple) => myAbove!.get(triple) !== theirAbove!.get(triple));
    if (apart.length > 0 && whosePlace(apart.reverse()) === 'theirs')
      for (const triple of movedByBoth) movedByMe.delete(triple);
  }
  const followers = new Map<Triple<T> | null, Triple<T>[]>([[null, []]]);
  const placed = new Set<Triple<T>>();
  let anchor: Triple<T> | null = null;
  inTheirs.forEach((triple: Triple<T>, at) => {
    if (movedByMe.has(triple)) return;
    if (triple.mine && !movedByThem.has(at)) return void (anchor = triple);
    placed.add(triple);
    (followers.get(anchor) ?? followers.set(anchor, []).get(anchor)!).push(triple);
  });

  const merged: Triple<T>[] = [];
  let waiting = followers.get(null)!;
  const flush = () => waiting.splice(0).forEach((triple) => merged.push(triple));
  for (const triple of inMine as Triple<T>[]) {
    if (placed.has(triple)) continue;
    // If both sides added items at the same place, mine come first.
    if (triple.theirs || triple.base) flush();
    merged.push(triple);
    waiting = followers.get(triple) ?? waiting;
  }
  flush();
  return merged;
}
