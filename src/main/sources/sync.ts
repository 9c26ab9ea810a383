// Merges what was changed in the source files into their tables.
import { isReadOnly } from '../../formats';
import { readFile } from '../../formats/read-file';
import path from 'node:path';
import { problemsOf, refuse, type Problem } from '../../core/base/problems';
import type { TableChanges } from '../../core/diff/changes';
import { checkLocks } from '../../core/edits/locks';
import { isSameData, ConflictResolver } from '../../core/merge/conflicts';
import { diffTable } from '../../core/project/changed-rows';
import { findRows } from '../../core/project/pages';
import { sameValue } from '../../core/row-matching/compare';
import { textOf, type Column } from '../../core/tables/table';
import { Draft } from '../../core/project/draft';
import { linkedSources, type LinkedSource } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import type { Snapshot } from '../../core/project/snapshot';
import { unpackRecords } from '../../formats/common/file-set';
import { hashOf } from '../disk/hash';
import { finishDraft } from '../edits/finish-draft';
import type { StoredObjects } from '../store/objects';
import { editsToPull, lastSynced, writesBefore } from '../store/synced';
import { compareStates } from './compare-states';
import { readSource } from './read-source';
import { declaredFor, gameFolder } from './game-files';
import { mergeInBatches } from './merge-batches';
import { mergeFiles } from './merge-file';
import type { FileStates } from './outdated-copies';
import { confirmRenumbering } from './renumbered-references';
import { changesInSet, type MemberChange } from './set-changes';
import type { SyncRequest } from './sync-request';
import { tablesOf } from './write-back';

export interface SyncedFile {
  source: number;
  path: string;
  /** The hash of the file as it is now. */
  hash?: Hash;
  /** The outside edits. The list is empty if only the file's formatting has changed. */
  incoming?: TableChanges[];
  /** What writing back would change, once the outside edits have been pulled. */
  outgoing?: TableChanges[];
  /** Warnings to show before writing, and the cells that stop the write unless it is forced. */
  foreseen?: Problem[];
  unreadable?: Problem[];
  /** In a set: how many files it has now, and what becomes of single files in each direction. */
  members?: number;
  memberChanges?: { incoming?: MemberChange[]; outgoing?: MemberChange[] };
  /** The files of a set that writing back would delete, by their paths from its folder. */
  deletes?: string[];
  /** Set if its format is one that is never written. */
  isReadOnly?: true;
  /** The full path of the file, if it is missing. */
  missing?: string;
  /** Why it cannot be synced. */
  problems: Problem[];
}

export function readNow(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: LinkedSource,
  request: SyncRequest,
) {
  const { bytes, warnings } = readSource(snapshot, objects, source, request);
  const hash = hashOf(bytes);
  if ((request.seen?.[source.path] ?? hash) !== hash)
    refuse('changedAgain', {}, { place: path.resolve(request.projectFolder, source.path) });
  return { bytes, hash, warnings };
}

/** A source as it was found on disk. It has `edits` if it has changed, the oldest first. */
interface Found {
  source: LinkedSource;
  file: SyncedFile;
  edits?: FileStates[];
  /** What the game's other files say about it now, and whether that is all that has changed. */
  game?: { declared: unknown };
  isOnlyRedeclared?: boolean;
}

function failed({ id, path: place }: LinkedSource, error: unknown, request: SyncRequest): SyncedFile {
  const problems = problemsOf(error).map((found) => ({ place, ...found }));
  const isMissing = problems[0]?.code === 'sourceMissing';
  const missing = isMissing ? path.resolve(request.projectFolder, place) : undefined;
  return { source: id, path: place, problems, missing };
}

function findEdits(draft: Draft, objects: StoredObjects, source: LinkedSource, request: SyncRequest): Found {
  const { bytes: theirs, hash, warnings } = readNow(draft.start, objects, source, request);
  draft.warnings.push(...warnings);
  const members = unpackRecords(theirs)?.size;
  const file: SyncedFile = {
    source: source.id,
    path: source.path,
    problems: [],
    hash,
    ...(members && { members }),
  };
  if (isReadOnly(source.fileName, () => theirs)) file.isReadOnly = true;
  const unpulled = editsToPull(source, request, hash);
  const place = path.resolve(request.projectFolder, source.path);
  const game = {
    declared: declaredFor(place, theirs, gameFolder(place, source.choices.gameLevels), request),
  };
  const isUnchanged =
    unpulled.length === 0 && hash === lastSynced(source, request.synced) && !request.readAgain;
  const isRedeclared = !isSameData(game.declared, source.reading.declared);
  // A new default matters even where no cell shows it yet, as a cell that is cleared will.
  const lineagesBy = (declared: unknown) =>
    readFile(theirs, source.fileName, { ...source.reading, declared }).tables.map(({ lineage }) => lineage);
  const isOnlyRedeclared =
    isUnchanged && isRedeclared && isSameData(lineagesBy(source.reading.declared), lineagesBy(game.declared));
  if (unpulled.length === 0 && (request.readAgain || isRedeclared))
    unpulled.push({ path: source.path, before: hash, after: hash });
  if (unpulled.length === 0 && hash === lastSynced(source, request.synced)) return { source, file };
  objects.putBytes(theirs);
  const edits = unpulled.map((edit) => ({
    base: objects.getBytes(edit.before),
    theirs: objects.getBytes(edit.after),
    writes: writesBefore(source, request, edit.before),
  }));
  const incoming = edits.flatMap((bytes) =>
    compareStates(draft.start, objects, source, [bytes.base, bytes.theirs], { limit: request.limit, game }),
  );
  if (isOnlyRedeclared && incoming.length === 0) return { source, file };
  const changes = edits.flatMap((bytes) => changesInSet(bytes.base, bytes.theirs) ?? []);
  return {
    source,
    edits,
    game,
    isOnlyRedeclared,
    file: { ...file, incoming, ...(members && { memberChanges: { incoming: changes } }) },
  };
}

function showsTheSame(before: Snapshot, after: Snapshot, source: LinkedSource): boolean {
  const heads = tablesOf(after, source);
  return (
    heads.length === tablesOf(before, source).length &&
    heads.every((head) => {
      const { reordered, cells, retyped, earlier } = diffTable(
        after.objects,
        before.byId('tables', head.id),
        head,
      );
      // An engine may have respelled the value, as `7.0` for `7`.
      const isRespelled = (column: Column) =>
        findRows(after.objects, head.groups, cells.get(column.id)!).every(({ row }) =>
          sameValue(textOf(earlier.get(row.id)!, column), textOf(row, column), [column, column]),
        );
      return (
        !reordered && retyped.size === 0 && head.columns.filter(({ id }) => cells.has(id)).every(isRespelled)
      );
    })
  );
}

/** Merges what was changed outside, against what each file held when it was last read or written. */
export function planPull(snapshot: Snapshot, objects: StoredObjects, request: SyncRequest) {
  const [draft, resolver] = [new Draft(snapshot), new ConflictResolver(request)];
  const all = linkedSources(snapshot, request.sources).map((source): Found => {
    try {
      return findEdits(draft, objects, source, request);
    } catch (error) {
      return { source, file: failed(source, error, request) };
    }
  });

  /** Merges the nth edit of each file that has one, and returns whether that renames keys which are referred to. */
  function mergeEdit(batch: Found[], nth: number): boolean {
    const edits = batch.flatMap(({ source, edits: own, game }) =>
      own![nth]
        ? { game, source: draft.snapshot.byId('sources', source.id) ?? source, bytes: own![nth] }
        : [],
    );
    const { remarks, renamesKeys } = mergeFiles(draft, objects, edits, { resolver, file: 'theirs' });
    remarks.forEach((guesses, at) => {
      const { fileName } = edits[at]!.source;
      for (const guess of guesses)
        draft.warnings.push({
          ...guess,
          place: [fileName, guess.part, guess.place].filter(Boolean).join(':'),
        });
    });
    return renamesKeys;
  }

  const changed = all.filter(({ edits }) => edits);
  mergeInBatches(draft, resolver, changed, {
    merge(batch) {
      const before = draft.snapshot;
      for (let nth = 0; batch.some(({ edits }) => edits![nth]); nth++)
        if (mergeEdit(batch, nth) && batch.length > 1) return false;
      checkLocks(before, draft.snapshot);
      return true;
    },
    fail: (found, error) => (found.file = failed(found.source, error, request)),
  });
  confirmRenumbering(
    draft,
    all.flatMap(({ file }) => (file.incoming ? file.source : [])),
    resolver,
  );
  const settled = resolver.isSettled ? finishDraft(draft) : null;
  // What the project has itself written into a parent, or a new name for a file, is no news to the files that use it.
  const files = all.map(({ source, file, isOnlyRedeclared }) =>
    settled && isOnlyRedeclared && showsTheSame(snapshot, draft.snapshot, source)
      ? { ...file, incoming: undefined, memberChanges: undefined }
      : file,
  );
  const hasNews = files.some(({ incoming }) => incoming);
  const synced = Object.fromEntries(
    files.flatMap((file) => (file.incoming ? [[file.path, file.hash!]] : [])),
  );
  const operations = settled && (hasNews ? settled : []);
  return {
    files,
    conflicts: resolver.conflicts,
    warnings: draft.warnings,
    operations,
    synced,
    pulled: hasNews ? draft.snapshot : snapshot,
  };
}
