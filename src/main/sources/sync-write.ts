// Works out what writing tables back puts into their source files.
import path from 'node:path';
import { refuse } from '../../core/base/problems';
import { linkedSources } from '../../core/project/linked-sources';
import type { Snapshot } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { extensionOf } from '../../formats';
import { isFileSet } from '../../formats/common/file-set';
import { code } from '../../formats/tree/code';
import { hashOf } from '../disk/hash';
import { hashOfFile } from '../disk/write-files';
import { fingerprint, isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import { mayBeReplaced, type SyncState } from '../store/synced';
import { isTableFile } from './export-paths';
import { withUsesBlocked, type SourceChange } from './files-in-use';
import { writeBackInGame, type WriteRequest } from './new-targets';
import type { PlannedFile } from './planned-file';
import { inWrittenFormat, isReadOnlySource } from './read-only';
import { readSource, unlessMissing } from './read-source';
import type { SyncRequest } from './sync-request';
import { unreadableCells } from './unreadable-cells';
import { lostResults, tablesOf, warningsOfWriting, warnOfDeletedTables } from './write-back';
import { overSource } from './write-set';

/** Plans a source's new bytes and its warnings. The caller decides where they are written. */
export function planSource(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: Source,
  request: SyncState & WriteRequest,
) {
  const { path: relative = '' } = source;
  const heads = tablesOf(snapshot, source);
  const { bytes, reading } = writeBackInGame(snapshot, objects, source, request);
  return {
    // A source that was relinked to an xlsx has its old format in the versions from before.
    bytes: isReadOnlySource(source, objects, request) ? bytes : inWrittenFormat(source, bytes),
    reading,
    isKept: true,
    source: { path: relative, tables: heads.map(fingerprint) },
    foreseen: warnOfDeletedTables(source, heads),
    warnings: warningsOfWriting(snapshot, source),
    unreadable: [
      ...heads.filter(isEdited).flatMap((head) => unreadableCells(snapshot, objects, head, request.synced)),
      ...lostResults(snapshot, source),
    ],
  };
}

/** A file with outside edits is refused, unless `request.seen` shows that the user has seen exactly this content. */
export function planWriteBack(
  snapshot: Snapshot,
  objects: StoredObjects,
  request: SyncRequest,
): PlannedFile[] {
  const changes: SourceChange[] = [];
  const files = linkedSources(snapshot, request.sources).map((source): PlannedFile => {
    const file = path.resolve(request.projectFolder, source.path);
    const set = isFileSet(file)
      ? unlessMissing(() => readSource(snapshot, objects, source, request).bytes)
      : undefined;
    const hash = isFileSet(file) ? set && hashOf(set) : hashOfFile(file);
    if (hash === undefined && !(request.recreate && isTableFile(file)))
      refuse('sourceMissing', {}, { place: file });
    // A project may come from anyone, and some tool might run a script that appears at the path that it names.
    if (hash === undefined && code.extensions.includes(extensionOf(file)))
      refuse('codeNotRecreated', {}, { place: file });
    const shown = request.seen?.[source.path];
    if (shown !== undefined && shown !== hash) refuse('changedAgain', {}, { place: file });
    const { source: record, reading, ...content } = planSource(snapshot, objects, source, request);
    const planned = {
      ...content,
      source: { ...record, dropsOutsideEdits: shown !== undefined },
      file,
      replaces: shown === undefined ? mayBeReplaced(source, request) : [shown],
      refusal: 'sourceChanged' as const,
    };
    // A missing file may be put back as it was.
    if (isReadOnlySource(source, objects, request) && hashOf(planned.bytes) !== (hash ?? source.bytes))
      refuse('notWrittenBack', {}, { place: file });
    changes.push({ source, before: set, after: planned.bytes });
    return isFileSet(file) ? overSource(planned, set, request.deletes) : planned;
  });
  return withUsesBlocked(files, changes, request.projectFolder);
}
