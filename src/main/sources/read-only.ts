// A workbook in an older or a foreign format is read, but never written. Its edits go into an xlsx.
import path from 'node:path';
import { problem } from '../../core/base/problems';
import type { Source } from '../../core/project/source';
import { freeName } from '../../core/tables/names';
import { extensionOf, formatFor, isReadOnly } from '../../formats';
import { fileKey } from '../disk/files';
import { hashOf } from '../disk/hash';
import { hashOfFile } from '../disk/write-files';
import type { StoredObjects } from '../store/objects';
import { lastSynced, type SyncState } from '../store/synced';

/** The extension that such a workbook is exported under. */
export const CONVERTED = 'xlsx';

/** It goes by the file as it was last seen, because an earlier version of the project may have it in another format. */
export function isReadOnlySource(source: Source, objects: StoredObjects, { synced }: SyncState): boolean {
  const seen = lastSynced(source, synced);
  return isReadOnly(source.fileName, () => objects.getBytes(objects.has(seen) ? seen : source.bytes));
}

/** The same content, in the format that is written. */
export const inWrittenFormat = ({ fileName }: Source, bytes: Buffer): Buffer =>
  formatFor(extensionOf(fileName)).conversion?.convert(bytes) ?? bytes;

/**
 * Says what an export does with such a source, which would otherwise be written to `file`. An untouched one is copied,
 * and any other becomes an xlsx beside that place. `linked` has the sources by `fileKey`, and `places` where they go.
 */
export function readOnlyPlacer(
  linked: ReadonlyMap<string, Source>,
  places: string[],
  format: string | undefined,
) {
  const taken = new Set([...linked.keys(), ...places.map(fileKey)]);
  return (source: Source, file: string, bytes: Buffer) => {
    const isUntouched = !format && hashOf(bytes) === source.bytes && extensionOf(file) !== CONVERTED;
    const changesSource = linked.has(fileKey(file)) && hashOfFile(file) !== source.bytes;
    if (isUntouched && !changesSource) return { file, bytes, notices: [] };
    const { dir, name } = path.parse(file);
    const fileOf = (stem: string) => path.join(dir, `${stem}.${CONVERTED}`);
    const converted = fileOf(freeName(name, (stem) => taken.has(fileKey(fileOf(stem)))));
    taken.add(fileKey(converted));
    const notice = problem('exportedAsXlsx', { name: path.basename(converted) }, { place: source.fileName });
    return { file: converted, bytes: inWrittenFormat(source, bytes), notices: [notice] };
  };
}
