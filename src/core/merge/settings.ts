// Merges scenarios, rules, proposals and the other settings, part by part.
import type { Problem } from '../base/problems';
import { matchSettings, MERGED } from '../diff/match';
import { Pairing } from '../diff/pairing';
import type { Items, SettingKind } from '../project/snapshot';
import { placeOf } from '../project/study';
import { registrar, triplesOf, type Snapshots } from './collections';
import { differsFromBase, mapSides, same, type ConflictResolver, type Triple } from './conflicts';
import type { Matcher } from './triples';

type Setting = Items[SettingKind];

/** The lists whose entries each stand for one address, and so can be merged one by one. */
const LISTS = ['lines', 'knobs'] as const;

/** Two that were added under one name are one only if they are the same. A model's name also ties it to its code. */
const matcher =
  <T extends Setting>(kind: SettingKind): Matcher<T> =>
  (before, after, [from]) =>
    from === 'base'
      ? matchSettings(before, after)
      : new Pairing(before, after).by(({ name }) => name.normalize(), {
          accept: (mine, theirs) => kind === 'models' || same({ ...mine, id: 0 }, { ...theirs, id: 0 }),
        });

function mergeParts<T extends Setting>(kind: SettingKind, triple: Triple<T>, referee: ConflictResolver): T {
  const about = { subject: kind, name: (triple.mine ?? triple.theirs)!.name };
  type Listing = Partial<Record<(typeof LISTS)[number], Parameters<typeof placeOf>[0][]>>;
  const sides = Object.values(triple) as Listing[];
  const list = LISTS.find((part) =>
    sides.every(({ [part]: entries }) => entries && new Set(entries.map(placeOf)).size === entries.length),
  );
  // Where only one side has changed the list, it is taken whole, with its order.
  const lists = mapSides(triple, (item) => list && (item as Listing)[list]);
  if (!list || !differsFromBase(lists, 'mine') || !differsFromBase(lists, 'theirs'))
    return referee.partsOfKept(about, triple);
  const byPlace = mapSides(triple, (item, side) => ({
    ...item,
    [list]: Object.fromEntries(lists[side]!.map((entry) => [placeOf(entry), entry])),
  }));
  const merged = referee.partsOfKept(about, byPlace) as Record<string, object>;
  return { ...merged, [list]: Object.values(merged[list]!) } as unknown as T;
}

export function mergeSettings<Kind extends SettingKind>(
  snapshots: Snapshots,
  kind: Kind,
  referee: ConflictResolver,
  warnings: Problem[],
): { from: Triple<Items[Kind]>; item: Items[Kind] }[] {
  const register = registrar(snapshots, kind, warnings, MERGED);
  const merged = triplesOf(snapshots, kind, matcher(kind)).flatMap((from) => {
    const parts = mapSides(from, (item) => ({ ...item, id: 0 }));
    const describe = () => ({
      subject: kind,
      name: (from.mine ?? from.theirs)!.name,
      ...mapSides(from, ({ name }) => [name]),
    });
    if (!referee.keeps(from, (side) => differsFromBase(parts, side), describe)) return [];
    return { from, item: { ...mergeParts(kind, parts, referee), id: register.id(from.mine) } };
  });
  // What I already have under a name keeps it.
  const isMine = ({ from, item }: (typeof merged)[number]) => Number(from.mine?.name === item.name);
  for (const { item } of merged.toSorted((a, b) => isMine(b) - isMine(a)))
    item.name = register.name(item.name);
  return merged;
}
