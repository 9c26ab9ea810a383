// Keeps tables and their source files in step, in both directions.
import path from 'node:path';
import { checkLocks } from '../../core/changes/locks';
import type { TableChanges } from '../../core/diff/changes';
import { Referee, type Answers } from '../../core/merge/conflicts';
import { at, problemsOf, refuse, type Problem } from '../../core/problems';
import { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import type { Snapshot } from '../../core/project/snapshot';
import { linkedSources, type Linked, type Source } from '../../core/sources/source';
import { replaceFiles } from '../files';
import { conclude } from '../jobs/planning';
import { hashOf, type StoredObjects } from '../store/objects';
import { lastSynced, type SyncedFiles } from '../store/synced';
import { compareFiles } from './compare-files';
import { warningsOfWriting, writeBack } from './export';
import { readBytes } from './find-files';
import { mergeFile } from './merge-file';

export interface SyncRequest extends Answers {
  projectFolder: string;
  synced: SyncedFiles;
  /** Ids. All that have a path, where none is given. */
  sources?: number[];
  /** The hashes of the files as the user was shown them, by path. One that has changed again is refused. */
  seen?: Record<string, Hash>;
  /** Rows of each table's diff. */
  limit?: number;
}

export interface SyncedFile {
  source: number;
  path: string;
  /** Of what it holds now. */
  hash?: Hash;
  /** What was changed outside. It may be empty, where only the file's form has changed. */
  incoming?: TableChanges[];
  /** What writing back would change, once that has been pulled. */
  outgoing?: TableChanges[];
  /** Why it cannot be synced. */
  problems: Problem[];
}

function readNow(source: Linked, { projectFolder, seen }: SyncRequest) {
  const file = path.resolve(projectFolder, source.path);
  const bytes = readBytes(file);
  const hash = hashOf(bytes);
  if (seen && (seen[source.path] ?? hash) !== hash) refuse('changedAgain', {}, { place: file });
  return { file, bytes, hash };
}

const compare = ({ fileName: name, choices }: Source, before: Buffer, after: Buffer, limit?: number) =>
  compareFiles({ name, bytes: before }, { name, bytes: after }, choices, { limit }).tables;

/** Merges what was changed outside, against what each file held when it was last read or written. */
export function planPull(snapshot: Snapshot, objects: StoredObjects, request: SyncRequest) {
  const [draft, referee] = [new Draft(snapshot), new Referee(request)];
  const synced: SyncedFiles = {};
  const files = linkedSources(snapshot, request.sources).map((source): SyncedFile => {
    const about = { source: source.id, path: source.path, problems: [] };
    const [before, asked] = [draft.snapshot, referee.conflicts.length];
    try {
      const { bytes: theirs, hash } = readNow(source, request);
      if (hash === lastSynced(source, request.synced)) return { ...about, hash };
      const base = objects.getBytes(lastSynced(source, request.synced));
      const incoming = compare(source, base, theirs, request.limit);
      const guesses = draft.tentatively(() => {
        const remarks = mergeFile(draft, objects, source, { base, theirs }, { referee, file: 'theirs' });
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
      referee.conflicts.length = asked;
      return { ...about, problems: problemsOf(error).map((found) => ({ place: source.path, ...found })) };
    }
  });
  const operations = referee.isSettled ? conclude(draft) : null;
  return {
    files,
    conflicts: referee.conflicts,
    warnings: draft.warnings,
    operations,
    synced,
    pulled: draft.snapshot,
  };
}

/** Both directions, and nothing is changed. */
export function previewSync(snapshot: Snapshot, objects: StoredObjects, request: SyncRequest) {
  const { files, conflicts, warnings, operations, pulled } = planPull(snapshot, objects, request);
  const withOutgoing = (file: SyncedFile): SyncedFile => {
    const [source] = linkedSources(pulled, [file.source]);
    if (!source || !file.hash || (file.incoming && !operations)) return file;
    try {
      const [{ bytes }, written] = [readNow(source, request), writeBack(pulled, objects, source)];
      const outgoing = written.equals(bytes) ? [] : compare(source, bytes, written, request.limit);
      return outgoing.length > 0 ? { ...file, outgoing } : file;
    } catch (error) {
      return { ...file, problems: problemsOf(error) };
    }
  };
  return { files: files.map(withOutgoing), conflicts, warnings };
}

/** All or none. A file that was changed outside is refused, unless that very state of it has been `seen`. */
export function writeSources(snapshot: Snapshot, objects: StoredObjects, request: SyncRequest) {
  const written = linkedSources(snapshot, request.sources).map((source) => {
    const { file, hash } = readNow(source, request);
    if (hash !== lastSynced(source, request.synced) && request.seen?.[source.path] !== hash)
      refuse('sourceChanged', {}, { place: file });
    const bytes = at(file, () => writeBack(snapshot, objects, source));
    return { file, path: source.path, bytes, warnings: warningsOfWriting(snapshot, source) };
  });
  replaceFiles(written);
  return {
    written: written.map(({ path, bytes }) => ({ path, bytes })),
    warnings: written.flatMap(({ warnings }) => warnings),
  };
}
