// Merges three snapshots into a draft of mine: tables, their sources, and the settings.
import type { ModelInfo } from '../../sdk';
import { problem, type Problem } from '../base/problems';
import { matchTables } from '../diff/match';
import { Pairing } from '../row-matching/pairing';
import { compareHeads } from '../diff/project';
import { withRowNamesOf } from '../edits/follow-rows';
import { rememberRename } from '../edits/remember-choices';
import { diffTable } from '../project/changed-rows';
import { Draft } from '../project/draft';
import { SETTING_KINDS, type Snapshot, type TableHead } from '../project/snapshot';
import { idAndNameAllocator, alignCollection, type Snapshots } from './collections';
import {
  differsFromBase,
  otherSide,
  mapSides,
  isSameData,
  SIDES,
  type Conflict,
  type EditedSide,
  type ConflictResolver,
  type Side,
} from './conflicts';
import { mergeHeads, type IsWritten, type MergedHead } from './heads';
import { followRenames, onlyInFiles, type Renames } from './renames';
import { mergeSettings } from './settings';
import { mergeSources, type MergedSource } from './sources';
import type { Matcher } from './align-lists';
import { mergeWaivers } from './waivers';

export interface MergeOptions {
  base: Snapshot;
  theirs: Snapshot;
  resolver: ConflictResolver;
  /**
   * Set when merging files that were just read: the ids of their sources, and whose bytes are kept. Row and column
   * ids then mean nothing across the sides, except that a base which was read from my own bytes has my ids.
   */
  read?: { sources: number[]; file: EditedSide };
}

/** New tables of mine and theirs are paired by name only, because each side gave out its own new ids. */
const tableMatcher: Matcher<TableHead> = (before, after, [from]) =>
  from === 'base'
    ? matchTables(before, after)
    : new Pairing(before, after).by(({ name }) => name.normalize());

/** Whether a name, a key or a row's position may have changed. It is quick, as it reads only pages that differ. */
function mayHaveRenamed({ objects }: Snapshot, old: TableHead, now: TableHead): boolean {
  const namesOf = ({ name, columns }: TableHead) => [name, ...columns.map((column) => column.name)];
  if (!isSameData(namesOf(old), namesOf(now))) return true;
  const { cells, reordered } = diffTable(objects, old, now);
  return reordered || now.key.some((column) => cells.has(column));
}

function mergeTables(
  snapshots: Snapshots,
  sources: MergedSource[],
  { resolver, read }: MergeOptions,
  warnings: Problem[],
): MergedHead[] {
  const allocator = idAndNameAllocator(snapshots, 'tables', warnings);
  const { objects } = snapshots.mine;
  const isWritten: IsWritten = (side, source, cell) =>
    sources.some(({ from, written }) => from[side]?.id === source && written(side).has(cell));
  return alignCollection(snapshots, 'tables', tableMatcher).flatMap((heads) => {
    const { base, mine, theirs } = heads;
    const isEdited = (side: Side) =>
      differsFromBase(heads, side) && compareHeads(objects, base, heads[side]).state !== 'same';
    const describe = () => ({
      subject: 'table' as const,
      name: (mine ?? theirs)!.name,
      ...mapSides(heads, ({ name }) => [name]),
    });
    if (!resolver.keeps(heads, isEdited, describe)) return [];

    const linkedTo = (side: Side) =>
      sources.find(({ from }) => from[side] && from[side].id === heads[side]?.source?.source);
    /** A table's link to a source is valid only for the exact bytes from which it was made. */
    const sourceOf = (side: Side) => {
      const linked = linkedTo(side);
      return linked && linked.from[side]!.bytes === linked.source.bytes ? linked.source : undefined;
    };
    const file = sourceOf('mine') || !sourceOf('theirs') ? 'mine' : 'theirs';
    const files = linkedTo('mine')?.from;
    const hasMyIds = files !== undefined && files.base?.bytes === files.mine!.bytes;
    const merge = () =>
      mergeHeads(snapshots, heads, resolver, {
        file,
        relation: read ? 'unrelated' : 'related',
        myRelation: !read || hasMyIds ? 'related' : 'unrelated',
        isWritten,
      });
    const isUntouched = mine && file === 'mine' && !differsFromBase(heads, 'theirs');
    const keepsMine = !theirs || isUntouched || (file === 'mine' && isSameData(mine, theirs));
    // Even if they left this table alone, something new of theirs may use a name that I have changed.
    const isRenamed = isUntouched && base && theirs && !read && mayHaveRenamed(snapshots.mine, base, mine);
    const merged: MergedHead = keepsMine
      ? { head: mine!, renames: isRenamed ? merge().renames : undefined }
      : merge();
    const source = sourceOf(file);
    if (mine?.source && !source) warnings.push(problem('leftBehind', { name: mine.name }));
    const head: TableHead = {
      ...merged.head,
      id: allocator.id(mine),
      name: allocator.name(merged.head.name),
      source: source && { ...merged.head.source!, source: source.id },
    };
    const renames = mapSides(heads, ({ id, name }, side) => {
      const { columns = [], keys = [], destinations } = (mine && merged.renames?.[side]) ?? {};
      return { id, from: name, to: head.name, columns, keys, destinations };
    });
    return { ...merged, head, renames };
  });
}

const headsOf = (tables: MergedHead[]) => tables.map(({ head }) => head);

type ModelsOf = (snapshot: Snapshot) => readonly ModelInfo[];

/** Makes each side's settings name rows by their merged positions, so that a moved row is not taken for an edit. */
function withMergedPositions(snapshots: Snapshots, tables: MergedHead[], modelsOf: ModelsOf): Snapshots {
  const merged = new Draft(snapshots.mine);
  merged.putAll('tables', headsOf(tables));
  return mapSides(snapshots, (snapshot, side) =>
    withRowNamesOf(snapshot, merged.snapshot, modelsOf(snapshot), {
      destinationsOf: ({ id, rows }) =>
        tables.find(({ renames }) => renames?.[side]?.id === id)?.renames![side]!.destinations ?? [
          ...rows.keys(),
        ],
      keepsKeys: true,
    }),
  ) as Snapshots;
}

function mergeAll(snapshots: Snapshots, options: MergeOptions, modelsOf: ModelsOf) {
  const warnings: Problem[] = [];
  const sources = mergeSources(snapshots, options.resolver, options.read);
  const tables = mergeTables(snapshots, sources, options, warnings);
  // A file has no settings, and my settings follow their rows later, as after any edit.
  const aligned = options.read ? snapshots : withMergedPositions(snapshots, tables, modelsOf);
  const settings = SETTING_KINDS.map((kind) => ({
    kind,
    merged: mergeSettings(aligned, kind, options.resolver, warnings),
  }));
  const renamesOf = (side: Side): Renames => ({
    tables: tables
      .flatMap(({ renames }) => renames?.[side] ?? [])
      .filter(({ from, to, columns, keys }) => from !== to || columns.length + keys.length > 0),
    settings: settings.flatMap(({ kind, merged }) =>
      merged.flatMap(({ from: { [side]: own }, item }) =>
        own && own.name !== item.name ? { kind, id: own.id, from: own.name, to: item.name } : [],
      ),
    ),
  });
  return { sources, tables, settings, warnings, renamesOf };
}

/** Warns if the user kept a change to a row in doubt without saying which row it belongs to. */
function warnOfUnplaced({ unsure, answer, name, ...sides }: Conflict): Problem[] {
  if (!unsure || answer !== otherSide(unsure)) return [];
  return [problem(sides[otherSide(unsure)] ? 'rowKeptApart' : 'rowNotDeleted', {}, { place: name })];
}

/** Merges into the draft, and returns the tables that took their link to a source. The caller recalculates formulas. */
export function mergeSnapshots(draft: Draft, options: MergeOptions, modelsOf: ModelsOf): MergedHead[] {
  const { resolver, read } = options;
  const given = { base: options.base, mine: draft.snapshot, theirs: options.theirs };
  const [asked, forgetConflicts] = [resolver.conflicts.length, resolver.checkpoint()];

  // A first merge finds each item's final name. If any uses of a name had to be updated, the merge runs again.
  const first = mergeAll(given, options, modelsOf);
  const followed = mapSides(given, (snapshot, side) => {
    const start = side === 'mine' ? draft.start : snapshot;
    const following = followRenames(snapshot, first.renamesOf(side), modelsOf(snapshot), start);
    if (side === 'mine' || (side === 'theirs' && !read)) draft.warnings.push(...following.warnings);
    return read && side !== 'mine' ? onlyInFiles(following, read.sources) : following.snapshot;
  }) as Snapshots;
  const hasFollowed = SIDES.some((side) => !isSameData(followed[side].root, given[side].root));
  if (hasFollowed) forgetConflicts();
  const { sources, tables, settings, warnings } = hasFollowed ? mergeAll(followed, options, modelsOf) : first;

  const used = new Set(tables.map(({ head }) => head.source?.source));
  draft.putAll('tables', headsOf(tables));
  draft.putAll(
    'sources',
    sources.flatMap(({ source }) => (used.has(source.id) ? source : [])),
  );
  for (const { kind, merged } of settings)
    draft.putAll(
      kind,
      merged.map(({ item }) => item),
    );
  draft.warnings.push(...warnings, ...resolver.conflicts.slice(asked).flatMap(warnOfUnplaced));
  if (!read) draft.rowsNamedIn = draft.snapshot;
  if (!read) mergeWaivers(draft, options.base, options.theirs);
  else
    for (const { id, columns } of first.renamesOf('mine').tables)
      for (const { from, to } of columns) rememberRename(draft, id, from, to);
  return tables.filter(({ theirs }) => theirs);
}
