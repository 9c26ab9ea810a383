// Merges three snapshots into a draft of mine: tables, their sources, and the settings.
import { matchSettings, matchSources, matchTables } from '../diff/match';
import { Pairing } from '../diff/pairing';
import { compareHeads } from '../diff/project';
import { problem } from '../problems';
import type { Draft } from '../project/draft';
import {
  SETTING_KINDS,
  type Collection,
  type Items,
  type SettingKind,
  type Snapshot,
  type TableHead,
} from '../project/snapshot';
import type { Source } from '../sources/source';
import { freeName } from '../tables/names';
import { differsFromBase, mapSides, type Referee, type Side, type Triple } from './conflicts';
import { mergeHeads, type MergedHead } from './heads';
import { tripleUp, type Matcher } from './triples';
import { mergeWaivers } from './waivers';

export interface MergeOptions {
  base: Snapshot;
  theirs: Snapshot;
  referee: Referee;
  /** For a merge of files that were just read: the ids of their sources. Rows and columns then share no history. */
  read?: { sources: number[]; file: 'mine' | 'theirs' };
}

interface MergedSource {
  from: Triple<Source>;
  source: Source;
}

type Snapshots = Record<Side, Snapshot>;

const triplesOf = <C extends Collection>(snapshots: Snapshots, collection: C, match: Matcher<Items[C]>) =>
  tripleUp(mapSides(snapshots, (snapshot) => snapshot.all(collection)) as Record<Side, Items[C][]>, match);

/** Between mine and theirs only names count: each side gave out its new ids by itself. */
const orByName =
  <T extends { name: string }>(match: Matcher<T>): Matcher<T> =>
  (before, after, sides) =>
    sides[0] === 'base'
      ? match(before, after, sides)
      : new Pairing(before, after).by(({ name }) => name.normalize());

/** Gives out ids that are not mine, and names that are not taken. */
function registrar(draft: Draft, collection: Collection) {
  let next = draft.snapshot.nextId(collection);
  const names = new Set<string>();
  return {
    id: (mine?: { id: number }) => mine?.id ?? next++,
    name(wanted: string) {
      const name = freeName(wanted, (taken) => names.has(taken));
      if (name !== wanted) draft.warnings.push(problem('nameTaken', { name, wanted }));
      names.add(name);
      return name;
    },
  };
}

/** A file that only they have imported again is taken from them. Where it lies stays as I have it. */
function mergeSources(draft: Draft, snapshots: Snapshots, { read }: MergeOptions): MergedSource[] {
  const { id } = registrar(draft, 'sources');
  return triplesOf(snapshots, 'sources', matchSources).map((from) => {
    const { base, mine, theirs } = from;
    if (!mine || !theirs) return { from, source: { ...(mine ?? theirs)!, id: id(mine) } };
    const isTheirs = read?.sources.includes(mine.id)
      ? read.file === 'theirs'
      : mine.bytes === base?.bytes && theirs.bytes !== base.bytes;
    const choices = differsFromBase(
      mapSides(from, (source) => source.choices),
      'mine',
    )
      ? mine.choices
      : theirs.choices;
    return { from, source: { ...(isTheirs ? theirs : mine), id: mine.id, path: mine.path, choices } };
  });
}

function mergeTables(
  draft: Draft,
  snapshots: Snapshots,
  sources: MergedSource[],
  { referee, read }: MergeOptions,
): MergedHead[] {
  const register = registrar(draft, 'tables');
  const { objects } = draft.snapshot;
  return triplesOf(snapshots, 'tables', orByName(matchTables)).flatMap((heads) => {
    const { base, mine, theirs } = heads;
    const isEdited = (side: Side) =>
      differsFromBase(heads, side) && compareHeads(objects, base, heads[side]).state !== 'same';
    const describe = () => ({
      subject: 'table' as const,
      name: (mine ?? theirs)!.name,
      ...mapSides(heads, ({ name }) => [name]),
    });
    if (!referee.keeps(heads, isEdited, describe)) return [];

    /** A link holds only in the very bytes that it was made in. */
    const sourceOf = (side: Side) =>
      sources.find(
        ({ from, source }) =>
          from[side] && from[side].id === heads[side]?.source?.source && from[side].bytes === source.bytes,
      )?.source;
    const file = sourceOf('mine') || !sourceOf('theirs') ? 'mine' : 'theirs';
    const isTheirsMoot =
      !theirs ||
      (mine &&
        file === 'mine' &&
        (!differsFromBase(heads, 'theirs') || JSON.stringify(mine) === JSON.stringify(theirs)));
    const merged: MergedHead = isTheirsMoot
      ? { head: mine! }
      : mergeHeads(snapshots, heads, referee, { file, kinship: read ? 'unrelated' : 'related' });
    const source = sourceOf(file);
    if (mine?.source && !source) draft.warnings.push(problem('leftBehind', { name: mine.name }));
    const head: TableHead = {
      ...merged.head,
      id: register.id(mine),
      name: register.name(merged.head.name),
      source: source && { ...merged.head.source!, source: source.id },
    };
    return { ...merged, head };
  });
}

function mergeSettings<Kind extends SettingKind>(
  draft: Draft,
  snapshots: Snapshots,
  kind: Kind,
  referee: Referee,
): void {
  const register = registrar(draft, kind);
  const items = triplesOf(snapshots, kind, orByName(matchSettings)).flatMap((triple) => {
    const about = { subject: kind, name: (triple.mine ?? triple.theirs)!.name };
    const parts = mapSides(triple, (item) => ({ ...item, id: 0 }));
    const describe = () => ({ ...about, ...mapSides(triple, ({ name }) => [name]) });
    if (!referee.keeps(triple, (side) => differsFromBase(parts, side), describe)) return [];
    const merged = referee.partsOfKept(about, parts);
    return { ...merged, id: register.id(triple.mine), name: register.name(merged.name) };
  });
  draft.putAll(kind, items);
}

/** Leaves formula results to the caller. Returns the tables that now have their link to a source. */
export function mergeSnapshots(draft: Draft, options: MergeOptions): MergedHead[] {
  const snapshots = { base: options.base, mine: draft.snapshot, theirs: options.theirs };
  const sources = mergeSources(draft, snapshots, options);
  const tables = mergeTables(draft, snapshots, sources, options);
  const used = new Set(tables.map(({ head }) => head.source?.source));
  draft.putAll(
    'tables',
    tables.map(({ head }) => head),
  );
  draft.putAll(
    'sources',
    sources.flatMap(({ source }) => (used.has(source.id) ? source : [])),
  );
  for (const kind of SETTING_KINDS) mergeSettings(draft, snapshots, kind, options.referee);
  if (!options.read) mergeWaivers(draft, options.base, options.theirs);
  return tables.filter(({ theirs }) => theirs);
}
