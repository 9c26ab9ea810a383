// What importing a file does to the tables that the project has already: it merges, and replaces only when asked.
import path from 'node:path';
import { problem, type Problem } from '../../core/base/problems';
import type { TableChanges } from '../../core/diff/changes';
import { compareTables } from '../../core/diff/table';
import { isSameData, type ConflictResolver } from '../../core/merge/conflicts';
import type { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { choicesFor, mergeChoices, type Choices } from '../../core/sources/choices';
import { isResult, withoutHelpers } from '../../core/tables/table';
import type { Remark } from '../../formats/common/format';
import type { ReadFile } from '../../formats/read-file';
import { fileKey, sourceExists } from '../disk/files';
import { isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import { editsToPull, lastSynced, writesBefore, type SyncState } from '../store/synced';
import { mergeFiles, type SourceEdit } from './merge-file';
import type { FileStates } from './outdated-copies';
import type { SeenFileList } from './planned-file';
import { tablesOf, writeBack } from './write-back';

const SHOWN_LOSSES = 8;

type Loss = [heading: string, mine: string, theirs: string];

interface ImportContext extends SyncState {
  projectFolder: string;
  forget?: boolean;
  seen: SeenFileList;
}

/** An imported file, `now`, and the source that it updates. With `isCopy`, the source keeps its present path. */
export interface SourceUpdate {
  old: Source;
  now: Source;
  isCopy: boolean;
  /** Where the imported file lies. */
  file: string;
}

/** The hash of what the project last exported to this file, if it ever did. */
function exportedTo(file: string, { seen }: ImportContext): Hash | undefined {
  const key = fileKey(file);
  return seen.find(([place]) => fileKey(place) === key)?.[1];
}

/** Whether the imported file is the source's own file, perhaps after a move. */
function isLinkedFile({ old, now, isCopy }: SourceUpdate, projectFolder: string): boolean {
  if (old.path === undefined || isCopy) return false;
  const linked = path.resolve(projectFolder, old.path);
  return !sourceExists(linked) || fileKey(linked) === fileKey(path.resolve(projectFolder, now.path!));
}

/** Whether the file only shares a name with the source: it has other columns, or was given another table name. */
export function isAnotherFile(
  snapshot: Snapshot,
  update: SourceUpdate,
  read: ReadFile,
  projectFolder: string,
): boolean {
  if (update.old.path === undefined || isLinkedFile(update, projectFolder)) return false;
  return !tablesOf(snapshot, update.old).some((head) => {
    const table = read.tables.find(({ part }) => part === head.source!.part);
    const names = new Set(withoutHelpers(head).columns.map(({ name }) => name));
    const shared = table?.columns.filter(({ name }) => names.has(name)) ?? [];
    const [before, now] = [update.old, update.now].map(
      ({ choices }) => choicesFor(choices, head.source!.part).name,
    );
    return shared.length * 2 >= names.size && (now === before || now === undefined || now === head.name);
  });
}

/**
 * Decides whether a file of the same name from another folder is a copy of the source or a separate file. The user is
 * asked if the tables have edits, which must not end up in a file that they were never meant for.
 */
export function copyOrSeparate(
  snapshot: Snapshot,
  update: SourceUpdate,
  request: ImportContext,
  resolver: ConflictResolver,
) {
  const { old, now, isCopy } = update;
  if (old.path === undefined || isCopy || isLinkedFile(update, request.projectFolder)) return undefined;
  if (exportedTo(update.file, request)) return 'copy';
  const edited = tablesOf(snapshot, old).find(isEdited);
  if (!edited) return undefined;
  const about = { subject: 'table' as const, name: edited.name, field: ['file'] };
  resolver.ask({ kind: 'bothChanged', ...about, base: [old.path], mine: [old.path], theirs: [now.path!] });
  return resolver.conflicts.at(-1)!.answer === 'theirs' ? 'copy' : 'separate';
}

/** Returns each outside edit to merge, as the hashes of the file before and after it. */
function editsIn(update: SourceUpdate, objects: StoredObjects, request: ImportContext): [Hash, Hash][] {
  const { old, now } = update;
  if (isLinkedFile(update, request.projectFolder) || now.bytes === lastSynced(old, request.synced))
    return editsToPull(old, request, now.bytes).map(({ before, after }) => [before, after]);
  // A copy never had the edits that were written back to the source, so lacking them does not mean that it undid them.
  const exported = exportedTo(update.file, request);
  const base = exported && objects.has(exported) ? exported : old.bytes;
  return old.bytes === now.bytes ? [] : [[base, now.bytes]];
}

/** The choices that decide whether nested values are cells, columns or tables. */
const structureOf = ({ nested = 'cells', shapes = {}, parts = [] }: Choices) => ({
  nested,
  shapes: [shapes, ...parts.map((part) => part.shapes).filter(Boolean)],
});

const statesOf = (
  old: Source,
  [base, theirs]: [Hash, Hash],
  objects: StoredObjects,
  state: SyncState,
): FileStates => ({
  base: objects.getBytes(base),
  theirs: objects.getBytes(theirs),
  writes: writesBefore(old, state, base),
});

/** The edit to merge, if the file is where it was, is read as it was, and has just one. Such files can share a merge. */
export function onlyEditIn(
  update: SourceUpdate,
  objects: StoredObjects,
  request: ImportContext,
): SourceEdit | undefined {
  const { old, now, isCopy } = update;
  if (isCopy || request.forget || old.path !== now.path || !isSameData(old.choices, now.choices))
    return undefined;
  const [edit, ...more] = editsIn(update, objects, request);
  if (!edit || more.length > 0) return undefined;
  return {
    source: old,
    bytes: statesOf(old, edit, objects, request),
    game: { declared: now.reading.declared },
  };
}

/**
 * Merges the file `now` into the tables of `old`, as a pull does. Returns the merge's remarks, or undefined if neither
 * the file nor the choices for reading it have changed.
 */
export function mergeAgain(
  draft: Draft,
  objects: StoredObjects,
  update: SourceUpdate,
  request: ImportContext,
  resolver: ConflictResolver,
): Remark[] | undefined {
  const [{ old, now }, edits] = [update, editsIn(update, objects, request)];
  const isReadAnew = request.forget || !isSameData(old.choices, now.choices);
  const isReshaped = !isSameData(structureOf(old.choices), structureOf(now.choices));
  const isRedrawn = !isSameData(old.choices.regions ?? [], now.choices.regions ?? []);
  const game = { declared: now.reading.declared };
  const isRedeclared = !isSameData(old.reading.declared, game.declared);
  if ((isReadAnew || isRedeclared) && !isReshaped && !isRedrawn && edits.length === 0)
    edits.push([old.bytes, old.bytes]);
  // A sheet whose table was deleted stays out, unless it is ticked again.
  const returning = (now.choices.parts ?? []).filter(
    ({ part }) =>
      choicesFor(now.choices, part).skip === false &&
      !tablesOf(draft.snapshot, old).some(({ source }) => source!.part === part),
  );
  const before = mergeChoices(old.choices, { parts: returning.map(({ part }) => ({ part, skip: true })) });

  const known = draft.warnings.length;
  const current = () => draft.snapshot.byId('sources', old.id) ?? old;
  const merge = (bytes: FileStates, readsAnew: boolean) => {
    const anew = { choices: now.choices, forget: request.forget };
    const edit = readsAnew
      ? { source: { ...current(), choices: before }, bytes, anew }
      : { source: current(), bytes };
    mergeFiles(draft, objects, [{ ...edit, game }], { resolver, file: 'theirs' });
  };
  edits.forEach((edit, at) =>
    merge(
      statesOf(old, edit, objects, request),
      isReadAnew && !isReshaped && !isRedrawn && at === edits.length - 1,
    ),
  );
  if (isReshaped) {
    // An edit to a nested cell has no cell of its own in a child table, so edits cross over inside the file's text.
    const edited = writeBack(draft.snapshot, objects, current());
    merge({ base: edited, theirs: edited, writes: [] }, true);
  } else if (isRedrawn) {
    // The regions were drawn on the file as it is now, in which rows that were written back have moved the others.
    const drawnOn = objects.getBytes(now.bytes);
    merge({ base: drawnOn, theirs: drawnOn, writes: [] }, true);
  }
  const merged = draft.snapshot.byId('sources', old.id);
  // The merge has made the choices follow any column that the file renamed.
  const choices = isReadAnew ? now.choices : merged?.choices;
  if (merged)
    draft.put('sources', old.id, { ...merged, path: now.path, fileName: now.fileName, choices: choices! });
  return edits.length > 0 || isReshaped || isRedrawn ? draft.warnings.splice(known) : undefined;
}

/** What replacing a table would drop, each under a heading: changed cells, and rows and columns that the file lacks. */
function lossesIn({ columns, rows }: TableChanges): Loss[] {
  return [
    ...columns.filter(({ state }) => state === 'removed').map(({ name }): Loss => [name, '…', '']),
    ...rows.flatMap(({ key, before, after, cells }): Loss[] => {
      if (before && !after) return [[`[${key}]`, before.texts.join(', '), '']];
      return cells
        .filter(({ column, isRespelled }) => !isRespelled && before?.texts[column])
        .map(({ column }) => [
          `[${key}].${columns[column]!.name}`,
          before!.texts[column]!,
          after!.texts[column]!,
        ]);
    }),
  ];
}

/**
 * Whether to keep a table that an unrelated file would replace. The user is asked if the table has edits that are in no
 * file. The two have no common base, so they cannot be merged.
 */
export function keepsTableOverFile(
  before: Snapshot,
  previous: TableHead,
  after: Snapshot,
  resolver: ConflictResolver,
): boolean {
  if (!isEdited(previous)) return false;
  const [mine, theirs] = [before, after].map((snapshot) => withoutHelpers(snapshot.table(previous.id)));
  const losses = lossesIn(compareTables(mine, theirs, { relation: 'unrelated' })).slice(0, SHOWN_LOSSES);
  if (losses.length === 0) return false;
  const [headings, ownTexts, theirTexts] = [0, 1, 2].map((at) => losses.map((loss) => loss[at]!));
  const about = { subject: 'table' as const, name: previous.name, field: ['whole'] };
  resolver.ask({ kind: 'bothChanged', ...about, headings, mine: ownTexts, theirs: theirTexts });
  return resolver.conflicts.at(-1)!.answer === 'mine';
}

/** Counts the cells of formula columns that have become overrides between the two snapshots. */
export function newOverrides(before: Snapshot, after: Snapshot, id: number): number {
  const { columns } = after.head(id);
  const filled = columns.filter(({ formula }) => formula !== undefined);
  if (filled.length === 0 || !before.byId('tables', id)) return 0;
  const earlier = new Map(before.table(id).rows.map((row) => [row.id, row.tags]));
  return after
    .table(id)
    .rows.flatMap((row) =>
      filled.filter((column) => !isResult(row, column) && !earlier.get(row.id)?.[column.id]?.override),
    ).length;
}

/** Warns of tables that were linked to another file before, because their edits go to this source from now on. */
export function movedLinks(before: Snapshot, after: Snapshot, sourceId: number): Problem[] {
  const source = after.byId('sources', sourceId);
  return (source ? tablesOf(after, source) : []).flatMap(({ id, name }) => {
    const link = before.byId('tables', id)?.source;
    const old = link && before.byId('sources', link.source)?.path;
    return old !== undefined && old !== source!.path ? problem('linkMoved', { name, old }) : [];
  });
}
