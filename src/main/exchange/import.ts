// Reads files into a list of operations. Nothing in the project changes until they are committed.
import path from 'node:path';
import { checkLocks } from '../../core/changes/locks';
import { settle } from '../../core/changes/settle';
import { findNamed, problem, problemsOf, type Problem } from '../../core/problems';
import { diffTable } from '../../core/project/diff';
import { Draft } from '../../core/project/draft';
import type { SetTag } from '../../core/project/operations';
import { storeRows } from '../../core/project/pages';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import { carryOver } from '../../core/sources/carry-over';
import { choicesFor, mergeChoices, type Choices } from '../../core/sources/choices';
import { findReferences } from '../../core/sources/references';
import type { Source } from '../../core/sources/source';
import { withoutHelpers, type ColumnSpec } from '../../core/tables/table';
import { modelsOf } from '../code/trust';
import { relativePath } from '../files';
import { extensionOf, formatFor } from '../formats';
import { SAMPLE_ROWS, type Remark } from '../formats/format';
import { readFile, type ReadFile, type ReadTable } from '../formats/read-file';
import type { StoredObjects } from '../store/objects';
import { tablesOf } from './export';
import { findFiles, readBytes } from './find-files';
import { Naming } from './naming';
import { isEdited, keepUnedited, storeSource, storeTable } from './store-table';

export interface ImportRequest {
  projectFolder: string;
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

class Import extends Draft {
  readonly synced: Record<string, string> = {};
  readonly #objects: StoredObjects;
  readonly #folder: string;
  readonly #request: ImportRequest;
  readonly #naming: Naming;
  /** Columns whose type was only inferred, by table. */
  readonly #untyped = new Map<number, string[]>();
  /** Each table as its file has it, before anything was carried over. */
  readonly #asRead = new Map<number, TableHead>();

  constructor(
    snapshot: Snapshot,
    objects: StoredObjects,
    folder: string,
    request: ImportRequest,
    files: string[],
  ) {
    super(snapshot);
    this.#objects = objects;
    this.#folder = folder;
    this.#request = request;
    this.#naming = new Naming(
      snapshot,
      files.map((file) => relativePath(folder, file)),
    );
  }

  addFile(file: string, onProgress: (share: number) => void): ImportedFile {
    const { choices: shared = {}, perFile, forget, stagingFolder } = this.#request;
    const [fileName, relative] = [path.basename(file), relativePath(this.#folder, file)];
    const old = this.#naming.sourceFor(relative, fileName);
    const own = perFile?.find((entry) => entry.file === file)?.choices ?? (forget ? undefined : old?.choices);
    const choices = mergeChoices(own ?? {}, shared);
    const result: ImportedFile = { file, choices, reading: {}, tables: [], remarks: [], problems: [] };

    try {
      formatFor(extensionOf(file));
      const bytes = readBytes(file);
      const read = readFile(bytes, fileName, choices, onProgress);
      const isStaged = stagingFolder !== undefined && file.startsWith(stagingFolder + path.sep);
      const source: Source = {
        id: old?.id ?? this.snapshot.nextId('sources'),
        fileName,
        path: isStaged ? old?.path : relative,
        choices,
        ...storeSource(this.#objects, bytes, read),
      };
      const added = this.tentatively(() => this.#addSource(read, source, old));
      if (!isStaged) this.synced[relative] = source.bytes;
      return { ...result, reading: read.reading, ...added };
    } catch (error) {
      return { ...result, problems: problemsOf(error).map((found) => ({ place: file, ...found })) };
    }
  }

  #addSource(read: ReadFile, source: Source, old: Source | undefined) {
    const before = this.snapshot;
    const remarks = read.remarks.filter(({ part }) => !choicesFor(source.choices, part ?? '').skip);
    const tables = read.tables.map((table) => this.#addTable(table, read, source, old, remarks));
    // Links to the old bytes mean nothing in the new ones.
    for (const { id, source: link } of tablesOf(before, source)) {
      if (tables.some(({ part, skipped }) => part === link?.part && !skipped)) continue;
      const { source: current, ...head } = this.head(id);
      if (current?.part !== link?.part) continue;
      this.put('tables', id, head);
      remarks.push(problem('leftBehind', { name: head.name }));
    }
    this.put('sources', source.id, source);
    checkLocks(before, this.snapshot);
    return { tables, remarks };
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
    this.put('tables', id, head);
    this.#asRead.set(id, head);
    if (before) {
      const { rows: carried, ...shape } = carryOver(this.snapshot.table(id), before);
      const isSame = carried === this.snapshot.table(id).rows;
      this.changeHead(id, { ...shape, groups: isSame ? head.groups : storeRows(this.#objects, carried) });
      remarks.push(...this.#lossesOf(previous).map((loss) => ({ ...loss, part })));
    }
    this.#untyped.set(
      id,
      columns.filter((_, column) => !table.typed[column]).map((column) => column.name),
    );
    return { ...summary, name, skipped: false, updates: previous !== undefined };
  }

  #lossesOf(previous: TableHead): Problem[] {
    const { name } = previous;
    const head = this.head(previous.id);
    const diff = isEdited(previous) ? diffTable(this.#objects, previous, head) : undefined;
    const lost = withoutHelpers(previous).columns.filter(
      ({ id }) => !head.columns.some((column) => column.id === id),
    );
    return [
      ...(diff && (diff.reordered || diff.cells.size > 0) ? [problem('replacesEdits', { name })] : []),
      ...(lost.length > 0
        ? [problem('replacesColumns', { name, columns: lost.map((column) => column.name).join(', ') })]
        : []),
    ];
  }

  /** Formulas catch up with the files. A value in a file that is not its formula's result stays, as an override. */
  #settle(tables: { name: string; part: string; remarks: Remark[] }[]): void {
    const planned = this.operations.length;
    settle(this, { models: modelsOf(this.snapshot) });
    const adopted = this.operations
      .slice(planned)
      .filter((step) => step.kind === 'setTag' && step.after?.override);
    for (const [id, cells] of Map.groupBy(adopted, (step) => (step as SetTag).table)) {
      const { name } = this.head(id);
      const found = tables.find((table) => table.name === name);
      found?.remarks.push({ ...problem('keptAsOverrides', { name, cells: cells.length }), part: found.part });
    }
    for (const head of this.#asRead.values()) keepUnedited(this, head);
  }

  finish(files: ImportedFile[]): void {
    const imported = files.flatMap(({ tables, remarks }) =>
      tables.filter(({ skipped }) => !skipped).map(({ name, part }) => ({ name, part, remarks })),
    );
    for (const [id, names] of this.#untyped) {
      // Its file was refused, and taken back.
      if (!imported.some(({ name }) => name === this.snapshot.byId('tables', id)?.name)) {
        this.#asRead.delete(id);
        continue;
      }
      const head = this.snapshot.byId('tables', id)!;
      const columns = findReferences(this.snapshot, head, names);
      if (columns === head.columns) continue;
      this.put('tables', id, { ...head, columns });
      files
        .flatMap(({ tables }) => tables)
        .find(({ name, skipped }) => name === head.name && !skipped)!.columns = columns.filter(
        ({ helper }) => !helper,
      );
    }
    this.dropUnusedSources();
    this.#settle(imported);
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
  request: ImportRequest,
  onProgress: (progress: ImportProgress) => void,
) {
  const paths = findFiles(request.paths);
  const plan = new Import(snapshot, objects, request.projectFolder, request, paths);
  const files = paths.map((file, index) => {
    const report = (share: number) => onProgress({ done: index + share, total: paths.length, file });
    report(0);
    return plan.addFile(file, report);
  });
  checkNames(files, request.choices ?? {});
  plan.finish(files);
  return { operations: plan.compacted(), files, synced: plan.synced };
}
