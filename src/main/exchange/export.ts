import fs from 'node:fs';
import path from 'node:path';
import { at, problem, refuse, type Problem } from '../../core/problems';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import { computedCells, formulaState } from '../../core/sources/computed';
import { fromRuns, type Source } from '../../core/sources/source';
import { freeName } from '../../core/tables/names';
import { textOf, withoutHelpers, type Column, type Row } from '../../core/tables/table';
import { isFailedResult, isMisfit } from '../../core/rules/built-in';
import { isTbd } from '../../core/tables/values';
import { replaceFiles, safeFileName } from '../files';
import { extensionOf, formatFor } from '../formats';
import type { TableEdit } from '../formats/format';
import { hashOf, type StoredObjects } from '../store/objects';
import { lastSynced, type SyncedFiles } from '../store/synced';
import { readBytes } from './find-files';
import { isEdited } from './store-table';

export interface ExportRequest {
  folder: string;
  /** All of them, where none is named. */
  tables?: string[];
  /** An extension. A table whose source has it is written back as usual. */
  format?: string;
  /** Whether to write over a source file that somebody has changed since it was imported. */
  overwrite?: boolean;
  projectFolder: string;
  synced: SyncedFiles;
}

export const tablesOf = (snapshot: Snapshot, source: Source): TableHead[] =>
  snapshot.all('tables').filter((head) => head.source?.source === source.id);

export function editOf(snapshot: Snapshot, head: TableHead): TableEdit {
  const { part = '', rowIds = [], columnIds = [] } = head.source ?? {};
  const table = withoutHelpers(snapshot.table(head.name));
  const origins = new Map(fromRuns(rowIds).map((id, index) => [id, index]));
  return {
    part,
    table,
    rowOrigins: table.rows.map(({ id }) => origins.get(id) ?? null),
    columnOrigins: table.columns.map(({ id }) => (columnIds.includes(id) ? columnIds.indexOf(id) : null)),
  };
}

/** A source's bytes, with the edits to all of its tables in them. */
export function writeBack(snapshot: Snapshot, objects: StoredObjects, source: Source): Buffer {
  const original = objects.getBytes(source.bytes);
  const edits = tablesOf(snapshot, source)
    .filter(isEdited)
    .map((head) => editOf(snapshot, head));
  if (edits.length === 0) return original;
  const extension = extensionOf(source.fileName);
  const { stale } = formulaState(snapshot, source.id);
  return at(source.fileName, () =>
    formatFor(extension).patch(original, extension, source.reading, edits, stale),
  );
}

/** Hands out file names that are safe, and different even where case does not count. */
export function fileNamer(): (name: string) => string {
  const given = new Set<string>();
  return (wanted) => {
    const { name, ext } = path.parse(safeFileName(wanted));
    const free = freeName(name, (stem) => given.has((stem + ext).toLowerCase())) + ext;
    given.add(free.toLowerCase());
    return free;
  };
}

function isSourceFile(source: Source, file: string, { projectFolder }: ExportRequest): boolean {
  if (!source.path) return false;
  const places = [path.resolve(projectFolder, source.path), file];
  const [original, given] = places.map((place) => (fs.existsSync(place) ? fs.realpathSync(place) : place));
  return original === given;
}

function checkUnchanged(source: Source, file: string, request: ExportRequest): void {
  if (isSourceFile(source, file, request) && hashOf(readBytes(file)) !== lastSynced(source, request.synced))
    refuse('sourceChanged', {}, { place: file });
}

/** Sources of one name, such as a client's and a server's, go into folders named as their own are. */
function placeSources(
  sources: Source[],
  request: ExportRequest,
  nameFile: (name: string) => string,
): Map<Source, string> {
  const parentOf = (source: Source) =>
    path.basename(path.dirname(path.resolve(request.projectFolder, source.path ?? '.')));
  const place = (source: Source) => {
    const namesakes = sources.filter(
      ({ fileName }) => fileName.toLowerCase() === source.fileName.toLowerCase(),
    );
    const parents = new Set(namesakes.map((other) => parentOf(other).toLowerCase()));
    const names =
      namesakes.length > 1 && parents.size === namesakes.length
        ? [parentOf(source), source.fileName].map(safeFileName)
        : [nameFile(source.fileName)];
    return path.join(request.folder, ...names);
  };
  return new Map(sources.map((source) => [source, place(source)]));
}

const warnOfStale = (code: 'resultsCleared' | 'staleExported', cells: number, place: string): Problem[] =>
  cells > 0 ? [problem(code, { cells }, { place })] : [];

/** Of cells that the game will not read as numbers. */
function warnOfCells(snapshot: Snapshot, name: string): Problem[] {
  const { columns, rows } = withoutHelpers(snapshot.table(name));
  const warn = (code: 'errorsExported' | 'misfitsExported' | 'tbdExported', cells: number, place: string) =>
    cells > 0 ? [problem(code, { cells }, { place })] : [];
  const count = (column: Column, test: (text: string, column: Column, row: Row) => unknown) =>
    rows.filter((row) => test(textOf(row, column), column, row)).length;
  const faults = columns.flatMap((column) => [
    ...warn('errorsExported', count(column, isFailedResult), `${name}.${column.name}`),
    ...warn('misfitsExported', count(column, isMisfit), `${name}.${column.name}`),
  ]);
  const undecided = columns.reduce((sum, column) => sum + count(column, isTbd), 0);
  return [...faults, ...warn('tbdExported', undecided, name)];
}

export function warningsOfWriting(snapshot: Snapshot, source: Source): Problem[] {
  const heads = tablesOf(snapshot, source);
  const cleared = heads.some(isEdited) ? formulaState(snapshot, source.id).stale.size : 0;
  return [
    ...warnOfStale('resultsCleared', cleared, source.fileName),
    ...heads.flatMap(({ name }) => warnOfCells(snapshot, name)),
  ];
}

export function exportTables(snapshot: Snapshot, objects: StoredObjects, request: ExportRequest) {
  const { folder, tables = [], format } = request;
  const heads =
    tables.length > 0 ? [...new Set(tables.map((name) => snapshot.head(name)))] : snapshot.all('tables');
  const sourceOf = ({ source: link }: TableHead) => {
    const source = link && snapshot.byId('sources', link.source);
    return source && (!format || extensionOf(source.fileName) === format) ? source : undefined;
  };
  const nameFile = fileNamer();
  const sources = new Set(heads.flatMap((head) => sourceOf(head) ?? []));
  const places = placeSources([...sources], request, nameFile);
  const writtenBack = [...sources].map((source) => ({
    file: places.get(source)!,
    tables: tablesOf(snapshot, source).map(({ name }) => name),
    bytes: writeBack(snapshot, objects, source),
    warnings: warningsOfWriting(snapshot, source),
    path: isSourceFile(source, places.get(source)!, request) ? source.path : undefined,
  }));
  const extension = format ?? 'csv';
  const created = heads
    .filter((head) => !sourceOf(head))
    .map((head) => ({
      file: path.join(folder, nameFile(`${head.name}.${extension}`)),
      tables: [head.name],
      bytes: formatFor(extension).create(withoutHelpers(snapshot.table(head.name)), extension),
      warnings: warnOfStale(
        'staleExported',
        computedCells(snapshot, head).filter(({ stale }) => stale).length,
        head.name,
      ).concat(warnOfCells(snapshot, head.name)),
    }));
  const files = [...writtenBack, ...created];
  // Any file may land on any source, as when a sheet is exported under the name of a CSV file.
  for (const { file } of request.overwrite ? [] : files.filter(({ file }) => fs.existsSync(file)))
    for (const source of snapshot.all('sources')) checkUnchanged(source, file, request);
  replaceFiles(files);
  return {
    files: files.map(({ file, tables }) => ({ file, tables })),
    /** Those that went over their sources. */
    written: writtenBack.flatMap(({ path, bytes }) => (path ? { path, bytes } : [])),
    warnings: files.flatMap(({ warnings }) => warnings),
  };
}
