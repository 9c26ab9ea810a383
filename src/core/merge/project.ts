// Merges three snapshots into a draft of mine: tables, their sources, and the settings.
import type { ModelInfo } from '../../sdk';
import { problem, type Problem } from '../base/problems';
import { withRowNamesOf } from '../edits/follow-rows';
import { rememberRename } from '../edits/remember-choices';
import { Draft } from '../project/draft';
import { SETTING_KINDS, type Snapshot } from '../project/snapshot';
import type { Snapshots } from './collections';
import { isSameData, mapSides, otherSide, SIDES, type Conflict, type Side } from './conflicts';
import { warnOfFrozen } from './frozen';
import type { MergedHead } from './heads';
import { followRenames, onlyInFiles, type Renames } from './renames';
import { bringBack } from './returning-rows';
import { mergeSettings } from './settings';
import { mergeSources } from './sources';
import { mergeTables, type MergeOptions } from './tables';
import { mergeWaivers } from './waivers';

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
  const sources = mergeSources(snapshots, options.resolver, warnings, options.read);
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
  for (const { head, rescued = [], renames } of tables)
    for (const side of ['mine', 'theirs'] as const) {
      const pairs = rescued.flatMap(({ id, [side]: own }): [number, number][] => (own ? [[own, id]] : []));
      if (pairs.length === 0) continue;
      const old = followed[side].head(renames![side]!.id);
      bringBack(draft, followed[side], { heads: [old, head], pairs }, true);
    }
  const conflicts = resolver.conflicts.slice(asked);
  draft.warnings.push(...warnings, ...conflicts.flatMap(warnOfUnplaced), ...conflicts.flatMap(warnOfFrozen));
  if (!read) draft.rowsNamedIn = draft.snapshot;
  if (!read) mergeWaivers(draft, options.base, options.theirs);
  else
    for (const { id, columns } of first.renamesOf('mine').tables)
      for (const { from, to } of columns) rememberRename(draft, id, from, to);
  return tables.filter(({ theirs }) => theirs);
}
