// Shows what a pull and a write-back would do, and changes nothing.
import { problemsOf, refuse } from '../../core/base/problems';
import type { LinkedSource } from '../../core/project/linked-sources';
import type { Snapshot } from '../../core/project/snapshot';
import { isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import { compareStates } from './compare-states';
import { changesInSet } from './set-changes';
import type { SyncRequest } from './sync-request';
import { planSource } from './sync-write';
import { tablesOf } from './write-back';
import { namesRemoved } from './write-set';
import { isFileSet } from '../../formats/common/file-set';
import { filesStillInUse, type SourceChange } from './files-in-use';
import { planPull, readNow, type SyncedFile } from './sync';

/** Adds to a file what writing it back would change. */
function withOutgoing(
  file: SyncedFile,
  [snapshot, pulled]: [Snapshot, Snapshot],
  objects: StoredObjects,
  request: SyncRequest,
): { file: SyncedFile; change?: SourceChange } {
  const source = pulled.byId('sources', file.source) as LinkedSource | undefined;
  if (!source || (file.hash === source.bytes && !tablesOf(pulled, source).some(isEdited))) return { file };
  try {
    const { bytes: before } = readNow(snapshot, objects, source, request);
    const { bytes: after, foreseen, unreadable, reading } = planSource(pulled, objects, source, request);
    if (after.equals(before)) return { file };
    const outgoing = compareStates(pulled, objects, { ...source, reading }, [before, after], {
      limit: request.limit,
      skipsFormulas: true,
    });
    // A value that is now inherited, or no longer is, has to be written although its cell reads the same.
    if (outgoing.length === 0 && !tablesOf(pulled, source).some((head) => head.source!.lineage))
      return { file };
    if (file.isReadOnly) refuse('notWrittenBack', {}, { place: file.path });
    const [deletes, changes] = [namesRemoved(before, after), changesInSet(before, after)];
    const members = {
      ...(changes && { memberChanges: { ...file.memberChanges, outgoing: changes } }),
      ...(deletes.length > 0 && { deletes }),
    };
    return {
      file: { ...file, outgoing, foreseen, unreadable, ...members },
      change: { source, before, after },
    };
  } catch (error) {
    return { file: { ...file, problems: problemsOf(error) } };
  }
}

export function previewSync(snapshot: Snapshot, objects: StoredObjects, request: SyncRequest) {
  const { files, conflicts, warnings, operations, pulled } = planPull(snapshot, objects, request);
  const shown = new Map<number, SyncedFile>();
  // A file that cannot be written may be needed by another: for a new file that it adds, or a reference that it drops.
  for (
    let writable = files.filter(({ hash, incoming }) => hash && (!incoming || operations));
    writable.length > 0;
  ) {
    const together = { ...request, sources: writable.map(({ source }) => source) };
    const planned = writable.map((file) => withOutgoing(file, [snapshot, pulled], objects, together));
    for (const { file } of planned) shown.set(file.source, file);
    const changes = planned.flatMap(({ change }) => change ?? []);
    filesStillInUse(changes, request.projectFolder).forEach((problems, at) => {
      const file = problems.length > 0 && writable.find(({ source }) => source === changes[at]!.source.id);
      if (file) shown.set(file.source, { ...file, problems });
    });
    const hasFailed = (file: SyncedFile) => shown.get(file.source)!.problems.length > file.problems.length;
    const mayBeNeeded = writable.some((file) => hasFailed(file) && isFileSet(file.path));
    writable = mayBeNeeded ? writable.filter((file) => !hasFailed(file)) : [];
  }
  return { files: files.map((file) => shown.get(file.source) ?? file), conflicts, warnings };
}
