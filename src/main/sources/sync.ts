// Merges what was changed in the source files into their tables, and shows both directions of a sync.
import path from 'node:path';
import { problemsOf, refuse, type Problem } from '../../core/base/problems';
import type { TableChanges } from '../../core/diff/changes';
import { checkLocks } from '../../core/edits/locks';
import { ConflictResolver } from '../../core/merge/conflicts';
import { Draft } from '../../core/project/draft';
import { linkedSources, type LinkedSource } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import type { Snapshot } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { unpackFiles } from '../../formats/common/file-set';
import { hashOf } from '../disk/hash';
import { finishDraft } from '../edits/finish-draft';
import { isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import { editsToPull, lastSynced, writesBefore } from '../store/synced';
import { compareFiles } from './compare-files';
import { readSource } from './read-source';
import { mergeFile } from './merge-file';
import { choicesToReadAgain } from './read-again';
import { confirmRenumbering } from './renumbered-references';
import { changesInSet, type MemberChange } from './set-changes';
import type { SyncRequest } from './sync-request';
import { planSource } from './sync-write';
import { tablesOf } from './write-back';
import { namesRemoved } from './write-set';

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
  /** The full path of the file, if it is missing. */
  missing?: string;
  /** Why it cannot be synced. */
  problems: Problem[];
}

function readNow(snapshot: Snapshot, objects: StoredObjects, source: LinkedSource, request: SyncRequest) {
  const { bytes, warnings } = readSource(snapshot, objects, source, request);
  const hash = hashOf(bytes);
  if ((request.seen?.[source.path] ?? hash) !== hash)
    refuse('changedAgain', {}, { place: path.resolve(request.projectFolder, source.path) });
  return { bytes, hash, warnings };
}

function compare(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: Source,
  contents: Buffer[],
  limit?: number,
) {
  const [before, after] = contents.map((bytes) => ({ name: source.fileName, bytes }));
  const choices = choicesToReadAgain(snapshot, objects, source, after!.bytes);
  const names = new Map(tablesOf(snapshot, source).map((head) => [head.source!.part, head.name]));
  return compareFiles(before!, after!, choices, { limit }, names).tables;
}

/** Merges what was changed outside, against what each file held when it was last read or written. */
export function planPull(snapshot: Snapshot, objects: StoredObjects, request: SyncRequest) {
  const [draft, resolver] = [new Draft(snapshot), new ConflictResolver(request)];
  const synced: Record<string, Hash> = {};
  const files = linkedSources(snapshot, request.sources).map((source): SyncedFile => {
    const about = { source: source.id, path: source.path, problems: [] };
    const [before, asked] = [draft.snapshot, resolver.conflicts.length];
    try {
      const { bytes: theirs, hash, warnings } = readNow(snapshot, objects, source, request);
      draft.warnings.push(...warnings);
      const members = unpackFiles(theirs)?.size;
      const found = { ...about, hash, ...(members && { members }) };
      const edits = editsToPull(source, request, hash);
      if (edits.length === 0 && request.readAgain)
        edits.push({ path: source.path, before: hash, after: hash });
      if (edits.length === 0 && hash === lastSynced(source, request.synced)) return found;
      objects.putBytes(theirs);
      const contents = edits.map((edit) => ({
        base: objects.getBytes(edit.before),
        theirs: objects.getBytes(edit.after),
        writes: writesBefore(source, request, edit.before),
      }));
      const incoming = contents.flatMap((bytes) =>
        compare(before, objects, source, [bytes.base, bytes.theirs], request.limit),
      );
      const guesses = draft.tentatively(() => {
        const remarks = contents.flatMap((bytes) => {
          const merged = draft.snapshot.byId('sources', source.id) ?? source;
          return mergeFile(draft, objects, merged, bytes, { resolver, file: 'theirs' });
        });
        checkLocks(before, draft.snapshot);
        return remarks;
      });
      for (const guess of guesses)
        draft.warnings.push({
          ...guess,
          place: [source.fileName, guess.part, guess.place].filter(Boolean).join(':'),
        });
      synced[source.path] = hash;
      const changes = contents.flatMap((bytes) => changesInSet(bytes.base, bytes.theirs) ?? []);
      return { ...found, incoming, ...(members && { memberChanges: { incoming: changes } }) };
    } catch (error) {
      resolver.conflicts.length = asked;
      const problems = problemsOf(error).map((found) => ({ place: source.path, ...found }));
      const isMissing = problems[0]?.code === 'sourceMissing';
      return {
        ...about,
        problems,
        missing: isMissing ? path.resolve(request.projectFolder, source.path) : undefined,
      };
    }
  });
  confirmRenumbering(
    draft,
    files.flatMap(({ source, incoming }) => (incoming ? source : [])),
    resolver,
  );
  const operations = resolver.isSettled ? finishDraft(draft) : null;
  return {
    files,
    conflicts: resolver.conflicts,
    warnings: draft.warnings,
    operations,
    synced,
    pulled: draft.snapshot,
  };
}

/** Shows what a pull and a write-back would do, and changes nothing. */
export function previewSync(snapshot: Snapshot, objects: StoredObjects, request: SyncRequest) {
  const { files, conflicts, warnings, operations, pulled } = planPull(snapshot, objects, request);
  const withOutgoing = (file: SyncedFile): SyncedFile => {
    const source = pulled.byId('sources', file.source) as LinkedSource | undefined;
    if (!source || !file.hash || (file.incoming && !operations)) return file;
    if (file.hash === source.bytes && !tablesOf(pulled, source).some(isEdited)) return file;
    try {
      const [{ bytes }, planned] = [
        readNow(snapshot, objects, source, request),
        planSource(pulled, objects, source, request),
      ];
      const outgoing = planned.bytes.equals(bytes)
        ? []
        : compare(pulled, objects, source, [bytes, planned.bytes], request.limit);
      const { foreseen, unreadable } = planned;
      const deletes = namesRemoved(bytes, planned.bytes);
      if (outgoing.length === 0) return file;
      const changes = changesInSet(bytes, planned.bytes);
      return {
        ...file,
        outgoing,
        foreseen,
        unreadable,
        ...(changes && { memberChanges: { ...file.memberChanges, outgoing: changes } }),
        ...(deletes.length > 0 && { deletes }),
      };
    } catch (error) {
      return { ...file, problems: problemsOf(error) };
    }
  };
  return { files: files.map(withOutgoing), conflicts, warnings };
}
