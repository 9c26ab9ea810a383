// Works out the files of an export.
import path from 'node:path';
import { problem, problemsOf, type Problem } from '../../core/base/problems';
import { matchSources } from '../../core/diff/match';
import { linkedSources } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { usesPrefixes } from '../../core/sources/declared-types';
import { withoutHelpers } from '../../core/tables/table';
import { countApostrophes, extensionOf, formatFor } from '../../formats';
import { isFileSet, stemOf } from '../../formats/common/file-set';
import type { WriteOptions } from '../../formats/common/format';
import { readFile } from '../../formats/read-file';
import { fileKey, relativePath } from '../disk/files';
import { hashOf } from '../disk/hash';
import { hashOfFile, type FileWrite } from '../disk/write-files';
import type { StoredObjects } from '../store/objects';
import { mayBeReplaced, type SyncState } from '../store/synced';
import { fileNamer, placeSources } from './export-paths';
import { seenContents, type PlannedFile, type SeenFileList } from './planned-file';
import { CONVERTED, isReadOnlySource, readOnlyPlacer } from './read-only';
import { readSource, unlessMissing } from './read-source';
import { withUsesBlocked, type SourceChange } from './files-in-use';
import { planSource } from './sync-write';
import { unreadableCells } from './unreadable-cells';
import { tablesOf, warningsOfCreating } from './write-back';
import { namesRemoved, overSource, withMembers } from './write-set';
import { findStaleIn } from '../../core/formulas/stale';

export interface ExportRequest extends SyncState, WriteOptions {
  folder: string;
  /** The names of the tables to export. If none is given, all are exported. */
  tables?: string[];
  /** The extension to export under. A table whose source already has it is patched into that source's bytes. */
  format?: string;
  /** Whether to write over content that Steelyard has not seen. */
  overwrite?: boolean;
  /** The hashes of unseen files that the user has been shown and has agreed to replace. */
  consented?: Hash[];
  /** The files of sets that the user has agreed to delete, by their paths from the set's folder. */
  deletes?: string[];
  projectFolder: string;
  /** The working snapshot. It has the sources' current paths, even when an older version is exported. */
  working: Hash;
  seen: SeenFileList;
}

export interface ExportedFile extends PlannedFile {
  bytes: Buffer;
  tables: string[];
  /** How many of its cells need an apostrophe to keep a spreadsheet from running them. */
  apostrophes: number;
  /** For a set: one hash for what its files hold now, by which the user can agree to replace them. */
  hashOnDisk?: Hash;
}

function locatedSources(snapshot: Snapshot, working: Snapshot): Source[] {
  const sources = snapshot.all('sources');
  const now = new Map(matchSources(sources, working.all('sources')).pairs);
  return sources.map((source) => ({ ...source, path: (now.get(source) ?? source).path }));
}

/** Whether the table's own file has a row of descriptions, which a converted one then keeps. */
function hasDescriptionRow(objects: StoredObjects, head: TableHead, source?: Source): boolean {
  if (!source || !head.columns.some(({ description }) => description)) return false;
  const { tables } = readFile(objects.getBytes(source.bytes), source.fileName, source.reading);
  return tables.some(
    ({ part, columns }) => part === head.source!.part && columns.some(({ description }) => description),
  );
}

export function planExport(
  snapshot: Snapshot,
  objects: StoredObjects,
  request: ExportRequest,
): ExportedFile[] {
  const { folder, tables = [], format, projectFolder, apostrophes, consented = [] } = request;
  const working = snapshot.at(request.working);
  const sources = locatedSources(snapshot, working);
  const heads =
    tables.length > 0 ? [...new Set(tables.map((name) => snapshot.head(name)))] : snapshot.all('tables');
  const sourcesById = new Map(sources.map((source) => [source.id, source]));
  const originOf = ({ source: link }: TableHead) => link && sourcesById.get(link.source);
  const isReadOnly = (source: Source) => isReadOnlySource(source, objects, request);
  const isWrittenBack = (source?: Source) =>
    source && (!format || (isReadOnly(source) ? CONVERTED : extensionOf(source.fileName)) === format);
  const wanted = new Set(heads.map(originOf).filter(isWrittenBack) as Source[]);

  const places = placeSources(sources, projectFolder, folder);
  const nameFile = fileNamer([...wanted].flatMap(({ id }) => places.get(id)?.join('/') ?? []));
  const unlinkedPlace = ({ fileName }: Source) =>
    isFileSet(fileName) ? [nameFile(stemOf(fileName)), `*.${extensionOf(fileName)}`] : [nameFile(fileName)];
  const linked = new Map(
    linkedSources(working).map((source) => [fileKey(path.resolve(projectFolder, source.path)), source]),
  );
  const seenIn = seenContents(request.seen);

  /**
   * Says which contents the file may replace. Any exported file may land on a source, as a sheet named like a CSV file
   * can.
   */
  function guard(file: string, own: Hash[]): Pick<PlannedFile, 'file' | 'replaces' | 'refusal'> {
    const source = linked.get(fileKey(file));
    if (request.overwrite) return { file, replaces: 'anything' };
    if (source)
      return { file, replaces: [...mayBeReplaced(source, request), ...consented], refusal: 'sourceChanged' };
    return { file, replaces: [...own, ...seenIn(file), ...consented] };
  }

  const isOverwritten = (file: string) =>
    request.overwrite ||
    (consented.length > 0 && !isFileSet(file) && consented.includes(hashOfFile(file) ?? ''));

  const placeCopy = readOnlyPlacer(
    linked,
    [...places.values()].map((names) => path.join(folder, ...names)),
    format,
  );

  const inPlace: SourceChange[] = [];
  const writtenBack = [...wanted].map((source): ExportedFile => {
    const file = path.join(folder, ...(places.get(source.id) ?? unlinkedPlace(source)));
    const isItself = source.path !== undefined && linked.get(fileKey(file))?.path === source.path;
    const { reading, ...planned } = planSource(snapshot, objects, source, request);
    const exported = {
      ...planned,
      ...guard(file, [source.bytes, ...mayBeReplaced(source, request)]),
      source: isItself ? { ...planned.source, dropsOutsideEdits: isOverwritten(file) } : undefined,
      tables: tablesOf(snapshot, source).map(({ name }) => name),
      apostrophes: 0,
    };
    if (isReadOnly(source)) {
      const { notices, ...copy } = placeCopy(source, file, exported.bytes);
      const foreseen = [...exported.foreseen, ...notices];
      return {
        ...exported,
        ...(copy.file !== file && { refusal: undefined, ...guard(copy.file, []) }),
        ...copy,
        foreseen,
        source: undefined,
      };
    }
    const itself = linked.get(fileKey(file));
    const onDisk =
      itself && isFileSet(file)
        ? unlessMissing(() => readSource(working, objects, itself, request).bytes)
        : undefined;
    if (itself) inPlace.push({ source: itself, before: onDisk, after: exported.bytes });
    if (!isFileSet(file)) return exported;
    const hashes = [source.bytes, ...(exported.replaces === 'anything' ? [] : exported.replaces)];
    const known = hashes.flatMap((hash) => (objects.has(hash) ? objects.getBytes(hash) : []));
    const plan = (own: typeof exported) =>
      itself
        ? overSource(own, onDisk, request.deletes)
        : withMembers(own, { known, deletes: request.deletes });
    const guarded = plan(exported);
    const hash = onDisk ? hashOf(onDisk) : hashOfMembers(guarded);
    // A set that was changed outside has no plan until the user agrees, but they must see what that would delete.
    const shown = onDisk && { deletes: namesRemoved(onDisk, exported.bytes) };
    if (!consented.includes(hash)) return { ...guarded, ...shown, hashOnDisk: hash };
    return plan({
      ...exported,
      replaces: 'anything',
      source: exported.source && { ...exported.source, dropsOutsideEdits: true },
    });
  });
  const extension = format ?? 'csv';
  const created = heads
    .filter((head) => !isWrittenBack(originOf(head)))
    .map((head): ExportedFile => {
      const table = withoutHelpers(snapshot.table(head.id));
      const describe = request.describe || hasDescriptionRow(objects, head, originOf(head));
      const lacksRow =
        !describe && extension !== 'json' && usesPrefixes(table.columns.map(({ name }) => name));
      return {
        foreseen: lacksRow ? [problem('noDescriptionRow', {}, { place: head.name })] : [],
        ...guard(path.join(folder, nameFile(`${head.name}.${extension}`)), []),
        bytes: formatFor(extension).create!(table, extension, { describe, apostrophes }),
        tables: [head.name],
        apostrophes: countApostrophes(table, extension, { describe }),
        warnings: warningsOfCreating(snapshot, head),
        unreadable: [
          ...unreadableCells(snapshot, objects, head, request.synced),
          ...findStaleIn(snapshot, head.id),
        ],
      };
    });
  return [...withUsesBlocked(writtenBack, inPlace, projectFolder), ...created];
}

/**
 * What writing would do to the file on disk. `unseen` means that it has somebody else's content, and would be refused.
 */
export type FileState = 'new' | 'same' | 'changed' | 'unseen';

const hashOfMembers = ({ members = [] }: PlannedFile) =>
  hashOf(members.map(({ file }) => hashOfFile(file)).join());

function stateOfSet({ members = [], blocked = [] }: PlannedFile): FileState {
  const states = new Set(members.map((member) => stateOf(member, hashOfFile(member.file))));
  if (states.has('unseen') || blocked.some(({ code }) => code === 'sourceChanged')) return 'unseen';
  return states.size > 1 ? 'changed' : ([...states][0] ?? 'same');
}

function stateOf({ bytes, replaces }: FileWrite, onDisk?: Hash): FileState {
  if (onDisk === undefined) return 'new';
  if (bytes !== null && onDisk === hashOf(bytes)) return 'same';
  return replaces.includes(onDisk) ? 'changed' : 'unseen';
}

export function previewExport(snapshot: Snapshot, objects: StoredObjects, request: ExportRequest) {
  return planExport(snapshot, objects, { ...request, overwrite: false }).map((planned) => {
    const { file, tables, apostrophes, foreseen = [], unreadable = [], deletes = [] } = planned;
    const name = relativePath(request.folder, file);
    const about = {
      file,
      name,
      tables,
      apostrophes,
      foreseen,
      unreadable,
      deletes,
      problems: [] as Problem[],
    };
    try {
      const hash = planned.hashOnDisk ?? hashOfFile(file);
      return { ...about, state: planned.members ? stateOfSet(planned) : stateOf(planned, hash), hash };
    } catch (error) {
      return { ...about, state: 'unseen' as FileState, hash: undefined, problems: problemsOf(error) };
    }
  });
}
