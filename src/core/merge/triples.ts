import { movedAmong, type Pairing } from '../diff/pairing';
import type { Editor, Side, Triple } from './conflicts';

export type Matcher<T> = (before: readonly T[], after: readonly T[], sides: [Side, Editor]) => Pairing<T>;

/**
 * Lines three lists up, in the order that the merged list takes: mine, with what they added or moved put after
 * what it follows in theirs. What both deleted is left out.
 */
export function tripleUp<T>(lists: Record<Side, readonly T[]>, match: Matcher<T>): Triple<T>[] {
  const [mine, theirs] = (['mine', 'theirs'] as const).map((side) =>
    match(lists.base, lists[side], ['base', side]),
  ) as [Pairing<T>, Pairing<T>];
  const ofBase = lists.base.map((base): Triple<T> => ({ base }));
  const inMine = lists.mine.map((item, at) => Object.assign(ofBase[mine.origins[at]!] ?? {}, { mine: item }));

  const [myNew, theirNew] = [mine.left('after'), theirs.left('after')];
  const twins = match(
    myNew.map((at) => lists.mine[at]!),
    theirNew.map((at) => lists.theirs[at]!),
    ['mine', 'theirs'],
  );
  const twinOf = new Map(theirNew.map((at, nth) => [at, inMine[myNew[twins.origins[nth]!] ?? -1]]));
  const inTheirs = lists.theirs.map((item, at) =>
    Object.assign(ofBase[theirs.origins[at]!] ?? twinOf.get(at) ?? {}, { theirs: item }),
  );

  const movedByMe = new Set<Triple<T>>([...movedAmong(mine.origins)].map((at) => inMine[at]!));
  const movedByThem = movedAmong(theirs.origins);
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
    // Where both added at one place, mine come first.
    if (triple.theirs || triple.base) flush();
    merged.push(triple);
    waiting = followers.get(triple) ?? waiting;
  }
  flush();
  return merged;
}
