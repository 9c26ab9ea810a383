import path from 'node:path';
import { at, problem, type Problem } from '../../core/problems';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import { computedCells, formulaState } from '../../core/sources/computed';
import { fromRuns, type Source } from '../../core/sources/source';
import { freeName } from '../../core/tables/names';
import { replaceFiles, safeFileName } from '../files';
import { extensionOf, formatFor } from '../formats';
import type { TableEdit } from '../formats/format';
import type { StoredObjects } from '../store/objects';
import { isEdited } from './store-table';

export interface ExportRequest {
  folder: string;
  /** All of them, where none is named. */
  tables?: string[];
  /** An extension. A table whose source has it is written back as usual. */
  format?: string;
}

export const tablesOf = (snapshot: Snapshot, source: Source): TableHead[] =>
  snapshot.all('tables').filter((head) => head.source?.source === source.id);

export function editOf(snapshot: Snapshot, head: TableHead): TableEdit {
  const { part = '', rowIds = [], columnIds = [] } = head.source ?? {};
  const table = snapshot.table(head.name);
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

const warnOfStale = (code: 'resultsCleared' | 'staleExported', cells: number, place: string): Problem[] =>
  cells > 0 ? [problem(code, { cells }, { place })] : [];

export function exportTables(
  snapshot: Snapshot,
  objects: StoredObjects,
  { folder, tables = [], format }: ExportRequest,
) {
  const heads =
    tables.length > 0 ? [...new Set(tables.map((name) => snapshot.head(name)))] : snapshot.all('tables');
  const sourceOf = ({ source: link }: TableHead) => {
    const source = link && snapshot.byId('sources', link.source);
    return source && (!format || extensionOf(source.fileName) === format) ? source : undefined;
  };
  const nameFile = fileNamer();
  const sources = new Set(heads.flatMap((head) => sourceOf(head) ?? []));
  const writtenBack = [...sources].map((source) => ({
    file: path.join(folder, nameFile(source.fileName)),
    tables: tablesOf(snapshot, source).map(({ name }) => name),
    bytes: writeBack(snapshot, objects, source),
    warnings: tablesOf(snapshot, source).some(isEdited)
      ? warnOfStale('resultsCleared', formulaState(snapshot, source.id).stale.size, source.fileName)
      : [],
  }));
  const extension = format ?? 'csv';
  const created = heads
    .filter((head) => !sourceOf(head))
    .map((head) => ({
      file: path.join(folder, nameFile(`${head.name}.${extension}`)),
      tables: [head.name],
      bytes: formatFor(extension).create(snapshot.table(head.name), extension),
      warnings: warnOfStale(
        'staleExported',
        computedCells(snapshot, head).filter(({ stale }) => stale).length,
        head.name,
      ),
    }));
  const files = [...writtenBack, ...created];
  replaceFiles(files);
  return {
    files: files.map(({ file, tables }) => ({ file, tables })),
    warnings: files.flatMap(({ warnings }) => warnings),
  };
}
