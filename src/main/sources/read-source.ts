// Reads what a source holds on disk now. For a set of files, that includes deciding which files belong to it.
import fs from 'node:fs';
import path from 'node:path';
import { ifRefused, problem, refuse, unlessRefused, UserError, type Problem } from '../../core/base/problems';
import { linkedSources, type LinkedSource } from '../../core/project/linked-sources';
import type { Snapshot } from '../../core/project/snapshot';
import { extensionOf, formatFor } from '../../formats';
import { isFileSet, packFiles, unpackFiles } from '../../formats/common/file-set';
import { checkFileSize } from '../../formats/read-file';
import { isWithin, pathBelow, sourceExists } from '../disk/files';
import type { StoredObjects } from '../store/objects';
import { lastSynced, type SyncedFiles } from '../store/synced';
import { readBytes, scanPaths } from './scan';

/** The fields that a set's records have in common are judged by this many of its files. */
const SAMPLED_FILES = 30;
/** Two records are of one kind if they share this much of the longer one's fields. */
const MIN_LIKENESS = 0.6;

export const areSameKind = (fields: readonly string[], usual: ReadonlySet<string>): boolean =>
  fields.filter((field) => usual.has(field)).length >=
  Math.max(2, Math.max(fields.length, usual.size) * MIN_LIKENESS);

export const recordIn = (file: string, bytes: Buffer) =>
  formatFor(extensionOf(file)).recordIn?.(bytes, extensionOf(file));

export interface DiskState {
  projectFolder: string;
  synced: SyncedFiles;
}

export interface SourceOnDisk {
  bytes: Buffer;
  /** The files of a set that could not be read. Their rows stay as they were. */
  warnings: Problem[];
}

/** The full paths of the files that the project's other sources hold. */
function filesOfOthers(
  snapshot: Snapshot,
  objects: StoredObjects,
  own: LinkedSource,
  { projectFolder, synced }: DiskState,
) {
  const files = linkedSources(snapshot).flatMap((source) => {
    const file = path.resolve(projectFolder, source.path);
    if (source.id === own.id || !isFileSet(file)) return file;
    return [...unpackFiles(objects.getBytes(lastSynced(source, synced)))!.keys()].map((name) =>
      path.join(file, '..', name),
    );
  });
  return new Set(files);
}

/** A file may join a set if no other source holds it, the user has not left it out, and its record is like the set's. */
export function newcomerTests(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: LinkedSource,
  state: DiskState,
) {
  const folder = path.dirname(path.resolve(state.projectFolder, source.path));
  const others = filesOfOthers(snapshot, objects, source, state);
  const sample = [source.bytes, lastSynced(source, state.synced)]
    .flatMap((hash) => [...unpackFiles(objects.getBytes(hash))!])
    .slice(0, SAMPLED_FILES);
  const kinds = sample.map(([name, bytes]) => new Set(unlessRefused(() => recordIn(name, bytes))?.fields));
  return {
    isFree: (name: string) =>
      !others.has(path.join(folder, name)) &&
      !source.choices.without?.some((left) => `${name}/`.startsWith(`${left}/`)),
    isAlike: (record: ReturnType<typeof recordIn>) =>
      record !== undefined && kinds.some((kind) => areSameKind(record.fields, kind)),
  };
}

/** A set keeps the files that it had, and takes in each new one whose record is like theirs. */
function readSet(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: LinkedSource,
  state: DiskState,
): SourceOnDisk {
  const pattern = path.resolve(state.projectFolder, source.path);
  const folder = path.dirname(pattern);
  const last = unpackFiles(objects.getBytes(lastSynced(source, state.synced)))!;
  const [files, warnings] = [new Map<string, Buffer>(), [] as Problem[]];
  const take = (name: string, belongs: (record: ReturnType<typeof recordIn>) => boolean) => {
    const [file, old] = [path.join(folder, name), last.get(name)];
    const read = () => {
      const bytes = readBytes(file);
      return old?.equals(bytes) || belongs(recordIn(file, bytes)) ? bytes : old && refuse('notOneRecord');
    };
    const bytes = ifRefused(read, (problems) => {
      warnings.push(...[...problems, problem('fileSkipped')].map((found) => ({ ...found, place: file })));
      return old;
    });
    if (bytes) files.set(name, bytes);
  };

  const { found, leftOut } = scanPaths(
    [folder],
    { include: [...last.keys()].map((name) => path.join(folder, name)) },
    path.basename(pattern).startsWith('**') ? Infinity : 0,
  );
  const listed = found.map((file) => pathBelow(folder, file));
  // The files in a folder that cannot be opened have not been deleted.
  const mayExist = (file: string) =>
    fs.existsSync(file) || leftOut.some((left) => left.reason === 'unreadable' && isWithin(left.path, file));
  const [isListed, listedInLowerCase] = [new Set(listed), new Set(listed.map((name) => name.toLowerCase()))];
  for (const name of last.keys()) {
    // On Windows and macOS, a file that was renamed in letter case alone still answers to its old name.
    const exists =
      isListed.has(name) || (!listedInLowerCase.has(name.toLowerCase()) && mayExist(path.join(folder, name)));
    if (exists) take(name, (record) => record !== undefined);
  }
  const newcomers = listed.filter((name) => !last.has(name) && extensionOf(name) === extensionOf(pattern));
  if (newcomers.length > 0) {
    const { isFree, isAlike } = newcomerTests(snapshot, objects, source, state);
    for (const name of newcomers.filter(isFree)) take(name, isAlike);
  }
  if (files.size === 0 && last.size > 0) refuse('sourceMissing', {}, { place: source.path });
  const bytes = packFiles(files);
  checkFileSize(bytes.length);
  return { bytes, warnings };
}

export function readSource(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: LinkedSource,
  state: DiskState,
): SourceOnDisk {
  const file = path.resolve(state.projectFolder, source.path);
  if (!sourceExists(file)) refuse('sourceMissing', {}, { place: source.path });
  return isFileSet(file)
    ? readSet(snapshot, objects, source, state)
    : { bytes: readBytes(file), warnings: [] };
}

export const unlessMissing = <T>(read: () => T): T | undefined =>
  ifRefused(read, (problems) => {
    if (problems[0]!.code !== 'sourceMissing') throw new UserError(problems);
    return undefined;
  });
