// Works out what writing tables back puts into their source files.
import fs from 'node:fs';
import path from 'node:path';
import { refuse } from '../../core/base/problems';
import { linkedSources } from '../../core/project/linked-sources';
import type { Snapshot } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import type { WriteOptions } from '../../formats/common/format';
import { hashOfFile } from '../disk/write-files';
import { fingerprint, isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import { mayBeReplaced, type SyncState } from '../store/synced';
import { isTableFile } from './export-paths';
import type { PlannedFile } from './planned-file';
import type { SyncRequest } from './sync-request';
import { unreadableCells } from './unreadable-cells';
import { tablesOf, warningsOfWriting, warnOfDeletedTables, writeBack } from './write-back';

/** Plans a source's new bytes and its warnings. The caller decides where they are written. */
export function planSource(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: Source,
  request: SyncState & WriteOptions,
) {
  const { path: relative = '' } = source;
  const heads = tablesOf(snapshot, source);
  return {
    bytes: writeBack(snapshot, objects, source, { describe: request.describe }),
    isKept: true,
    source: { path: relative, tables: heads.map(fingerprint) },
    foreseen: warnOfDeletedTables(source, heads),
    warnings: warningsOfWriting(snapshot, source),
    unreadable: heads
      .filter(isEdited)
      .flatMap((head) => unreadableCells(snapshot, objects, head, request.synced)),
  };
}

/** A file with outside edits is refused, unless `request.seen` shows that the user has seen exactly this content. */
export function planWriteBack(
  snapshot: Snapshot,
  objects: StoredObjects,
  request: SyncRequest,
): PlannedFile[] {
  return linkedSources(snapshot, request.sources).map((source) => {
    const file = path.resolve(request.projectFolder, source.path);
    if (!fs.existsSync(file) && !(request.recreate && isTableFile(file)))
      refuse('sourceMissing', {}, { place: file });
    const [shown, hash] = [request.seen?.[source.path], hashOfFile(file)];
    if (shown !== undefined && shown !== hash) refuse('changedAgain', {}, { place: file });
    const planned = planSource(snapshot, objects, source, request);
    return {
      ...planned,
      source: { ...planned.source, dropsOutsideEdits: shown !== undefined },
      file,
      replaces: shown === undefined ? mayBeReplaced(source, request) : [shown],
      refusal: 'sourceChanged',
    };
  });
}
