// Reads files into a list of operations. Nothing in the project changes until they are committed.
import path from 'node:path';
import { findNamed, problem, problemsOf, type Problem } from '../../core/problems';
import { applyOperations, putItem, type Operation } from '../../core/project/operations';
import type { Collection, Items, Snapshot } from '../../core/project/snapshot';
import { choicesFor, mergeChoices, type Choices } from '../../core/sources/choices';
import { findReferences } from '../../core/sources/references';
import type { Source } from '../../core/sources/source';
import type { ColumnSpec } from '../../core/tables/table';
import { relativePath } from '../files';
import { extensionOf, formatFor } from '../formats';
import { SAMPLE_ROWS, type Remark } from '../formats/format';
import { readFile, type ReadFile, type ReadTable } from '../formats/read-file';
import type { StoredObjects } from '../store/objects';
import { tablesOf } from './export';
import { findFiles, readBytes } from './find-files';
import { Naming } from './naming';
import { isEdited, storeSource, storeTable } from './store-table';

export interface ImportRequest {
  paths: string[];
  /** For every file. */
  choices?: Choices;
  /** For single files, in place of whatever was remembered for them. */
  perFile?: { file: string; choices: Choices }[];
  /** Whether to drop the choices remembered from earlier imports. */
  forget?: boolean;
  /** Files under this folder are temporary copies, and their paths are not kept. */
  stagingFolder?: string;
}

export interface ImportedTable extends Pick<ReadTable, 'part' | 'layout' | 'above' | 'rowNumbers'> {
  name: string;
  skipped: boolean;
  updates: boolean;
  rows: number;
  columns: ColumnSpec[];
  key: string[];
  sample: string[][];
}

export interface ImportedFile {
  file: string;
  /** The choices that were applied, and all that was detected. */
  choices: Choices;
  reading: Choices;
  tables: ImportedTable[];
  remarks: Remark[];
  /** Why the file cannot be read. It then changes nothing. */
  problems: Problem[];
}

export interface ImportProgress {
  done: number;
  total: number;
  file: string;
}

class Import {
  readonly operations: Operation[] = [];
  snapshot: Snapshot;
  readonly #objects: StoredObjects;
  readonly #folder: string;
  readonly #request: ImportRequest;
  readonly #naming: Naming;
  /** Columns whose type was only inferred, by table. */
  readonly #untyped = new Map<number, string[]>();

  constructor(
    snapshot: Snapshot,
    objects: StoredObjects,
    folder: string,
    request: ImportRequest,
    files: string[],
  ) {
    this.snapshot = snapshot;
    this.#objects = objects;
    this.#folder = folder;
    this.#request = request;
    this.#naming = new Naming(
      snapshot,
      files.map((file) => relativePath(folder, file)),
    );
  }

  #put<C extends Collection>(collection: C, id: number, item: Items[C] | null): void {
    const operation = putItem(this.snapshot, collection, id, item);
    this.operations.push(operation);
    this.snapshot = applyOperations(this.snapshot, [operation]);
  }

  add(file: string, onProgress: (share: number) => void): ImportedFile {
    const { choices: shared = {}, perFile, forget, stagingFolder } = this.#request;
    const [fileName, relative] = [path.basename(file), relativePath(this.#folder, file)];
    const old = this.#naming.sourceFor(relative, fileName);
    const own = perFile?.find((entry) => entry.file === file)?.choices ?? (forget ? undefined : old?.choices);
    const choices = mergeChoices(own ?? {}, shared);
    const result: ImportedFile = { file, choices, reading: {}, tables: [], remarks: [], problems: [] };

    let bytes, read;
    try {
      formatFor(extensionOf(file));
      bytes = readBytes(file);
      read = readFile(bytes, fileName, choices, onProgress);
    } catch (error) {
      return { ...result, problems: problemsOf(error).map((found) => ({ place: file, ...found })) };
    }

    const isStaged = stagingFolder !== undefined && file.startsWith(stagingFolder + path.sep);
    const source: Source = {
      id: old?.id ?? this.snapshot.nextId('sources'),
      fileName,
      path: isStaged ? old?.path : relative,
      choices,
      ...storeSource(this.#objects, bytes, read),
    };
    const remarks = read.remarks.filter(({ part }) => !choicesFor(choices, part ?? '').skip);
    const earlier = tablesOf(this.snapshot, source);
    const tables = read.tables.map((table) => this.#addTable(table, read, source, old, remarks));
    // Links to the old bytes mean nothing in the new ones.
    for (const { id, source: link } of earlier) {
      if (tables.some(({ part, skipped }) => part === link?.part && !skipped)) continue;
      const { source: current, ...head } = this.snapshot.byId('tables', id)!;
      if (current?.part !== link?.part) continue;
      this.#put('tables', id, head);
      remarks.push(problem('leftBehind', { name: head.name }));
    }
    this.#put('sources', source.id, source);
    return { ...result, reading: read.reading, tables, remarks };
  }

  #addTable(
    table: ReadTable,
    { formulas }: ReadFile,
    source: Source,
    old: Source | undefined,
    remarks: Remark[],
  ): ImportedTable {
    const { part, columns, layout, rows, above, rowNumbers } = table;
    const chosen = choicesFor(source.choices, part);
    const key = table.key.map((column) => columns[column]!.name);
    const summary = {
      part,
      columns,
      key,
      layout,
      above,
      rowNumbers,
      rows: rows.length,
      sample: rows.slice(0, SAMPLE_ROWS),
    };
    if (chosen.skip)
      return {
        ...summary,
        name: chosen.name ?? table.name ?? source.fileName,
        skipped: true,
        updates: false,
      };

    const { name, previous, wanted } = this.#naming.destination(table, source.fileName, old, chosen.name);
    if (wanted) remarks.push({ ...problem('nameTaken', { name, wanted }), part, choice: 'name' });
    const id = previous?.id ?? this.snapshot.nextId('tables');
    const before = previous && this.snapshot.table(previous.name);
    const head = storeTable(this.#objects, table, { id, name, source: source.id }, formulas, before);
    if (previous && isEdited(previous) && JSON.stringify(previous.groups) !== JSON.stringify(head.groups)) {
      remarks.push({ ...problem('replacesEdits', { name }), part });
    }
    const lost =
      previous?.columns.filter((column) => !columns.some((other) => other.name === column.name)) ?? [];
    if (lost.length > 0) {
      remarks.push({
        ...problem('replacesColumns', { name, columns: lost.map((column) => column.name).join(', ') }),
        part,
      });
    }
    this.#put('tables', id, head);
    this.#untyped.set(
      id,
      columns.filter((_, column) => !table.typed[column]).map((column) => column.name),
    );
    return { ...summary, name, skipped: false, updates: previous !== undefined };
  }

  finish(files: ImportedFile[]): void {
    for (const [id, names] of this.#untyped) {
      const head = this.snapshot.byId('tables', id)!;
      const columns = findReferences(this.snapshot, head, names);
      if (columns === head.columns) continue;
      this.#put('tables', id, { ...head, columns });
      files
        .flatMap(({ tables }) => tables)
        .find(({ name, skipped }) => name === head.name && !skipped)!.columns = columns;
    }
    const used = new Set(this.snapshot.all('tables').map((head) => head.source?.source));
    for (const { id } of this.snapshot.all('sources')) if (!used.has(id)) this.#put('sources', id, null);
  }
}

/** A sheet or column named for all files may be missing from some, but one that none has is a mistake. */
function checkNames(files: ImportedFile[], { parts = [], ...shared }: Choices): void {
  const tables = files.flatMap((file) => file.tables);
  if (tables.length === 0) return;
  const sheets = tables.map(({ part }) => ({ name: part }));
  for (const { part } of parts) findNamed(sheets, part, 'unknownSheet');
  const named = [shared, ...parts].flatMap(({ key = [], types = [] }) => [
    ...key,
    ...types.map(({ column }) => column),
  ]);
  const columns = tables.flatMap((table) => table.columns);
  for (const name of named) {
    findNamed(columns, name, 'unknownColumn', {
      table: tables
        .slice(0, 3)
        .map((table) => table.name)
        .join(', '),
    });
  }
}

export function planImport(
  snapshot: Snapshot,
  objects: StoredObjects,
  projectFolder: string,
  request: ImportRequest,
  onProgress: (progress: ImportProgress) => void,
) {
  const paths = findFiles(request.paths);
  const plan = new Import(snapshot, objects, projectFolder, request, paths);
  const files = paths.map((file, index) => {
    const report = (share: number) => onProgress({ done: index + share, total: paths.length, file });
    report(0);
    return plan.add(file, report);
  });
  checkNames(files, request.choices ?? {});
  plan.finish(files);
  return { operations: plan.operations, files };
}
