// Merges three snapshots into a draft of mine: tables, their sources, and the settings.
import type { ModelInfo } from '../../sdk';
import { problem, type Problem } from '../base/problems';
import { matchTables } from '../diff/match';
import { Pairing } from '../diff/pairing';
import { compareHeads } from '../diff/project';
import { withRowNamesOf } from '../edits/follow-rows';
import { rememberRename } from '../edits/remember';
import { diffTable } from '../project/changed-rows';
import { Draft } from '../project/draft';
import { SETTING_KINDS, type Snapshot, type TableHead } from '../project/snapshot';
import { registrar, triplesOf, type Snapshots } from './collections';
import {
  differsFromBase,
  editorOf,
  mapSides,
  same,
  SIDES,
  type Conflict,
  type Editor,
  type ConflictResolver,
  type Side,
} from './conflicts';
import { mergeHeads, type IsWritten, type MergedHead } from './heads';
import { followRenames, onlyInFiles, type Renames } from './renames';
import { mergeSettings } from './settings';
import { mergeSources, type MergedSource } from './sources';
import type { Matcher } from './triples';
import { mergeWaivers } from './waivers';

export interface MergeOptions {
  base: Snapshot;
  theirs: Snapshot;
  referee: ConflictResolver;
  /**
   * For a merge of files that were just read: the ids of their sources. Rows and columns then share no history, except
   * that a base which was read from my own bytes has my ids.
   */
  read?: { sources: number[]; file: Editor };
}

/** Between mine and theirs only names count: each side gave out its new ids by itself. */
const tableMatcher: Matcher<TableHead> = (before, after, [from]) =>
  from === 'base'
    ? matchTables(before, after)
    : new Pairing(before, after).by(({ name }) => name.normalize());

/** A row's position is a name too. This is a quick look, which reads only the pages that differ. */
function mayHaveRenamed({ objects }: Snapshot, old: TableHead, now: TableHead): boolean {
  const namesOf = ({ name, columns }: TableHead) => [name, ...columns.map((column) => column.name)];
  if (!same(namesOf(old), namesOf(now))) return true;
  const { cells, reordered } = diffTable(objects, old, now);
  return reordered || now.key.some((column) => cells.has(column));
}

function mergeTables(
  snapshots: Snapshots,
  sources: MergedSource[],
  { referee, read }: MergeOptions,
  warnings: Problem[],
): MergedHead[] {
  const register = registrar(snapshots, 'tables', warnings);
  const { objects } = snapshots.mine;
  const isWritten: IsWritten = (side, source, cell) =>
    sources.some(({ from, written }) => from[side]?.id === source && written(side).has(cell));
  return triplesOf(snapshots, 'tables', tableMatcher).flatMap((heads) => {
    const { base, mine, theirs } = heads;
    const isEdited = (side: Side) =>
      differsFromBase(heads, side) && compareHeads(objects, base, heads[side]).state !== 'same';
    const describe = () => ({
      subject: 'table' as const,
      name: (mine ?? theirs)!.name,
      ...mapSides(heads, ({ name }) => [name]),
    });
    if (!referee.keeps(heads, isEdited, describe)) return [];

    const linkedTo = (side: Side) =>
      sources.find(({ from }) => from[side] && from[side].id === heads[side]?.source?.source);
    /** A link holds only in the very bytes that it was made in. */
    const sourceOf = (side: Side) => {
      const linked = linkedTo(side);
      return linked && linked.from[side]!.bytes === linked.source.bytes ? linked.source : undefined;
    };
    const file = sourceOf('mine') || !sourceOf('theirs') ? 'mine' : 'theirs';
    const files = linkedTo('mine')?.from;
    const hasMyIds = files !== undefined && files.base?.bytes === files.mine!.bytes;
    const merge = () =>
      mergeHeads(snapshots, heads, referee, {
        file,
        kinship: read ? 'unrelated' : 'related',
        myKinship: !read || hasMyIds ? 'related' : 'unrelated',
        isWritten,
      });
    const isUntouched = mine && file === 'mine' && !differsFromBase(heads, 'theirs');
    const isTheirsMoot = !theirs || isUntouched || (file === 'mine' && same(mine, theirs));
    // They may have left this table alone, and still have named it in something new.
    const isRenamed = isUntouched && base && theirs && !read && mayHaveRenamed(snapshots.mine, base, mine);
    const merged: MergedHead = isTheirsMoot
      ? { head: mine!, renames: isRenamed ? merge().renames : undefined }
      : merge();
    const source = sourceOf(file);
    if (mine?.source && !source) warnings.push(problem('leftBehind', { name: mine.name }));
    const head: TableHead = {
      ...merged.head,
      id: register.id(mine),
      name: register.name(merged.head.name),
      source: source && { ...merged.head.source!, source: source.id },
    };
    const renames = mapSides(heads, ({ id, name }, side) => {
      const { columns = [], keys = [], destinations } = (mine && merged.renames?.[side]) ?? {};
      return { id, from: name, to: head.name, columns, keys, destinations };
    });
    return { ...merged, head, renames };
  });
}

type ModelsOf = (snapshot: Snapshot) => readonly ModelInfo[];

/** With each side's settings counting rows as the merged tables do, so that a row which has moved is no difference. */
function withMergedPositions(snapshots: Snapshots, tables: MergedHead[], modelsOf: ModelsOf): Snapshots {
  const merged = new Draft(snapshots.mine);
  merged.putAll(
    'tables',
    tables.map(({ head }) => head),
  );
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
  const sources = mergeSources(snapshots, options.referee, options.read);
  const tables = mergeTables(snapshots, sources, options, warnings);
  // A file brings no settings, and mine follow their rows when the change is settled.
  const aligned = options.read ? snapshots : withMergedPositions(snapshots, tables, modelsOf);
  const settings = SETTING_KINDS.map((kind) => ({
    kind,
    merged: mergeSettings(aligned, kind, options.referee, warnings),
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

/** An answer that names no row leaves something to check. */
function warnOfUnplaced({ unsure, answer, name, ...sides }: Conflict): Problem[] {
  if (!unsure || answer !== editorOf(unsure)) return [];
  return [problem(sides[editorOf(unsure)] ? 'rowKeptApart' : 'rowNotDeleted', {}, { place: name })];
}

/** Leaves formula results to the caller. Returns the tables that now have their link to a source. */
export function mergeSnapshots(draft: Draft, options: MergeOptions, modelsOf: ModelsOf): MergedHead[] {
  const { referee, read } = options;
  const given = { base: options.base, mine: draft.snapshot, theirs: options.theirs };
  const [asked, startAgain] = [referee.conflicts.length, referee.checkpoint()];

  // A first merge tells what each thing will be called. If anything has to follow a new name, there is a second.
  const first = mergeAll(given, options, modelsOf);
  const followed = mapSides(given, (snapshot, side) => {
    const start = side === 'mine' ? draft.start : snapshot;
    const following = followRenames(snapshot, first.renamesOf(side), modelsOf(snapshot), start);
    if (side === 'mine' || (side === 'theirs' && !read)) draft.warnings.push(...following.warnings);
    return read && side !== 'mine' ? onlyInFiles(following, read.sources) : following.snapshot;
  }) as Snapshots;
  const hasFollowed = SIDES.some((side) => !same(followed[side].root, given[side].root));
  if (hasFollowed) startAgain();
  const { sources, tables, settings, warnings } = hasFollowed ? mergeAll(followed, options, modelsOf) : first;

  const used = new Set(tables.map(({ head }) => head.source?.source));
  draft.putAll(
    'tables',
    tables.map(({ head }) => head),
  );
  draft.putAll(
    'sources',
    sources.flatMap(({ source }) => (used.has(source.id) ? source : [])),
  );
  for (const { kind, merged } of settings)
    draft.putAll(
      kind,
      merged.map(({ item }) => item),
    );
  draft.warnings.push(...warnings, ...referee.conflicts.slice(asked).flatMap(warnOfUnplaced));
  if (!read) draft.rowsNamedIn = draft.snapshot;
  if (!read) mergeWaivers(draft, options.base, options.theirs);
  else
    for (const { id, columns } of first.renamesOf('mine').tables)
      for (const { from, to } of columns) rememberRename(draft, id, from, to);
  return tables.filter(({ theirs }) => theirs);
}
