// Merges what was changed in the source files into their tables, and shows both directions of a sync.
import fs from 'node:fs';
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
import { hashOf } from '../disk/hash';
import { finishDraft } from '../edits/finish-draft';
import type { StoredObjects } from '../store/objects';
import { editsToPull, lastSynced, writesBefore } from '../store/synced';
import { compareFiles } from './compare-files';
import { readBytes } from './find-files';
import { mergeFile } from './merge-file';
import { choicesToReadAgain } from './read-again';
import { confirmRenumbering } from './renumbered-references';
import type { SyncRequest } from './sync-request';
import { planSource } from './sync-write';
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
  /** The full path of the file, if it is missing. */
  missing?: string;
  /** Why it cannot be synced. */
  problems: Problem[];
}

function readNow(source: LinkedSource, { projectFolder, seen }: SyncRequest) {
  const file = path.resolve(projectFolder, source.path);
  if (!fs.existsSync(file)) refuse('sourceMissing', {}, { place: source.path });
  const bytes = readBytes(file);
  const hash = hashOf(bytes);
  if (seen && (seen[source.path] ?? hash) !== hash) refuse('changedAgain', {}, { place: file });
  return { file, bytes, hash };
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
  const { tables } = compareFiles(before!, after!, choices, { limit });
  // A file with one table is compared under the file's name, but the project may have renamed that table.
  const name = tablesOf(snapshot, source).find((head) => head.source!.part === '')?.name;
  return tables.map((table) => ({ ...table, name: name ?? table.name }));
}

/** Merges what was changed outside, against what each file held when it was last read or written. */
export function planPull(snapshot: Snapshot, objects: StoredObjects, request: SyncRequest) {
  const [draft, resolver] = [new Draft(snapshot), new ConflictResolver(request)];
  const synced: Record<string, Hash> = {};
  const files = linkedSources(snapshot, request.sources).map((source): SyncedFile => {
    const about = { source: source.id, path: source.path, problems: [] };
    const [before, asked] = [draft.snapshot, resolver.conflicts.length];
    try {
      const { bytes: theirs, hash } = readNow(source, request);
      const edits = editsToPull(source, request, hash);
      if (edits.length === 0 && request.readAgain)
        edits.push({ path: source.path, before: hash, after: hash });
      if (edits.length === 0 && hash === lastSynced(source, request.synced)) return { ...about, hash };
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
      return { ...about, hash, incoming };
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
    const [source] = linkedSources(pulled, [file.source]);
    if (!source || !file.hash || (file.incoming && !operations)) return file;
    try {
      const [{ bytes }, planned] = [readNow(source, request), planSource(pulled, objects, source, request)];
      const outgoing = planned.bytes.equals(bytes)
        ? []
        : compare(pulled, objects, source, [bytes, planned.bytes], request.limit);
      const { foreseen, unreadable } = planned;
      return outgoing.length > 0 ? { ...file, outgoing, foreseen, unreadable } : file;
    } catch (error) {
      return { ...file, problems: problemsOf(error) };
    }
  };
  return { files: files.map(withOutgoing), conflicts, warnings };
}
