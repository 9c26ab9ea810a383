// Merges scenarios, rules, proposals and the other settings, part by part.
import type { Problem } from '../base/problems';
import { matchSettings, MERGED_SUFFIX } from '../diff/match';
import { Pairing } from '../row-matching/pairing';
import type { Items, SettingKind } from '../project/snapshot';
import { placeOf } from '../project/study';
import { idAndNameAllocator, alignCollection, type Snapshots } from './collections';
import { differsFromBase, mapSides, isSameData, type ConflictResolver, type Triple } from './conflicts';
import type { Matcher } from './align-lists';

type Setting = Items[SettingKind];

/** The lists whose entries each stand for one address, and so can be merged one by one. */
const LISTS = ['lines', 'knobs'] as const;

/** Settings that both sides added under one name are paired only if equal. Models always are: code holds their name. */
const matcher =
  <T extends Setting>(kind: SettingKind): Matcher<T> =>
  (before, after, [from]) =>
    from === 'base'
      ? matchSettings(before, after)
      : new Pairing(before, after).by(({ name }) => name.normalize(), {
          accept: (mine, theirs) => kind === 'models' || isSameData({ ...mine, id: 0 }, { ...theirs, id: 0 }),
        });

function mergeParts<T extends Setting>(kind: SettingKind, triple: Triple<T>, resolver: ConflictResolver): T {
  const about = { subject: kind, name: (triple.mine ?? triple.theirs)!.name };
  type Listing = Partial<Record<(typeof LISTS)[number], Parameters<typeof placeOf>[0][]>>;
  const sides = Object.values(triple) as Listing[];
  const list = LISTS.find((part) =>
    sides.every(({ [part]: entries }) => entries && new Set(entries.map(placeOf)).size === entries.length),
  );
  // Where only one side has changed the list, it is taken whole, with its order.
  const lists = mapSides(triple, (item) => list && (item as Listing)[list]);
  if (!list || !differsFromBase(lists, 'mine') || !differsFromBase(lists, 'theirs'))
    return resolver.partsOfKept(about, triple);
  const byPlace = mapSides(triple, (item, side) => ({
    ...item,
    [list]: Object.fromEntries(lists[side]!.map((entry) => [placeOf(entry), entry])),
  }));
  const merged = resolver.partsOfKept(about, byPlace) as Record<string, object>;
  return { ...merged, [list]: Object.values(merged[list]!) } as unknown as T;
}

export function mergeSettings<Kind extends SettingKind>(
  snapshots: Snapshots,
  kind: Kind,
  resolver: ConflictResolver,
  warnings: Problem[],
): { from: Triple<Items[Kind]>; item: Items[Kind] }[] {
  const allocator = idAndNameAllocator(snapshots, kind, warnings, MERGED_SUFFIX);
  const merged = alignCollection(snapshots, kind, matcher(kind)).flatMap((from) => {
    const parts = mapSides(from, (item) => ({ ...item, id: 0 }));
    const describe = () => ({
      subject: kind,
      name: (from.mine ?? from.theirs)!.name,
      ...mapSides(from, ({ name }) => [name]),
    });
    if (!resolver.keeps(from, (side) => differsFromBase(parts, side), describe)) return [];
    return { from, item: { ...mergeParts(kind, parts, resolver), id: allocator.id(from.mine) } };
  });
  // If two settings end up with the same name, the one that I already had under it keeps it.
  const isMine = ({ from, item }: (typeof merged)[number]) => Number(from.mine?.name === item.name);
  for (const { item } of merged.toSorted((a, b) => isMine(b) - isMine(a)))
    item.name = allocator.name(item.name);
  return merged;
}
