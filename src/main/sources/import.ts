// Plans an import as a list of operations. The project does not change until they are committed.
import path from 'node:path';
import { findNamed, problem, problemsOf, type Problem } from '../../core/base/problems';
import { checkLocks } from '../../core/edits/locks';
import { ConflictResolver, type Answers, type Conflict } from '../../core/merge/conflicts';
import { diffTable } from '../../core/project/changed-rows';
import { Draft } from '../../core/project/draft';
import { storeRows } from '../../core/project/pages';
import { findReferences } from '../../core/project/references';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { carryOver } from '../../core/sources/carry-over';
import { choicesFor, mergeChoices, type Choices } from '../../core/sources/choices';
import { withoutHelpers, type ColumnSpec } from '../../core/tables/table';
import { extensionOf, formatFor } from '../../formats';
import { SAMPLE_ROWS, type Remark } from '../../formats/common/format';
import { readFile, type ReadFile, type ReadTable } from '../../formats/read-file';
import { relativePath } from '../disk/files';
import { finishDraft } from '../edits/finish-draft';
import { isEdited, keepUnedited, storeSource, storeTable } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import type { SyncState } from '../store/synced';
import { findFiles, readBytes } from './find-files';
import {
  isAnotherFile,
  keepsTableOverFile,
  mergeAgain,
  movedLinks,
  newOverrides,
  copyOrSeparate,
  type SourceUpdate,
} from './import-again';
import { Naming } from './naming';
import type { SeenFileList } from './planned-file';
import { choicesToReadAgain } from './read-again';
import { confirmRenumbering } from './renumbered-references';
import { tablesOf } from './write-back';

export interface ImportRequest extends SyncState, Answers {
  projectFolder: string;
  /** The files that the project has exported. */
  seen: SeenFileList;
  paths: string[];
  /** The choices for reading every file. */
  choices?: Choices;
  /** Choices for single files, which replace those remembered from earlier imports. */
  perFile?: { file: string; choices: Choices }[];
  /** Whether to drop the choices remembered from earlier imports. */
  forget?: boolean;
  /** Whether a file replaces the edits to its tables, instead of being merged with them. */
  overwrite?: boolean;
  /** Files under this folder are temporary copies, and their paths are not kept. */
  stagingFolder?: string;
}

export interface ImportedTable extends Pick<ReadTable, 'part' | 'layout' | 'above' | 'rowNumbers'> {
  name: string;
  skipped: boolean;
  updates: boolean;
  /** Whether it is merged into the existing table, rather than replacing it. */
  merges?: boolean;
  rows: number;
  columns: ColumnSpec[];
  key: string[];
  sample: string[][];
}

export interface ImportedFile {
  file: string;
  /** `choices` are what the user chose, and `reading` adds all that was detected. */
  choices: Choices;
  reading: Choices;
  tables: ImportedTable[];
  remarks: Remark[];
  /** Conflicts between the file and the project's edits. Nothing is imported until all are answered. */
  conflicts: Conflict[];
  /** Why the file cannot be read. Such a file changes nothing. */
  problems: Problem[];
}

export interface ImportProgress {
  done: number;
  total: number;
  file: string;
}

function summaryOf({ part, columns, key, layout, rows, above, rowNumbers }: ReadTable) {
  const names = key.map((column) => columns[column]!.name);
  const sample = rows.slice(0, SAMPLE_ROWS);
  return { part, columns, key: names, layout, above, rowNumbers, rows: rows.length, sample };
}

function skipped(table: ReadTable, { choices, fileName }: Source): ImportedTable {
  const name = choicesFor(choices, table.part).name ?? table.name ?? fileName;
  return { ...summaryOf(table), name, skipped: true, updates: false };
}

class Import extends Draft {
  readonly synced: Record<string, string> = {};
  readonly resolver: ConflictResolver;
  readonly #objects: StoredObjects;
  readonly #request: ImportRequest;
  readonly #naming: Naming;
  /** Columns whose type was only inferred, by table. */
  readonly #untyped = new Map<number, string[]>();
  /** Each table as its file has it, before anything was carried over. */
  readonly #asRead = new Map<number, TableHead>();

  constructor(snapshot: Snapshot, objects: StoredObjects, request: ImportRequest, files: string[]) {
    super(snapshot);
    this.#objects = objects;
    this.#request = request;
    this.resolver = new ConflictResolver(request);
    this.#naming = new Naming(
      snapshot,
      files.map((file) => relativePath(request.projectFolder, file)),
    );
  }

  addFile(file: string, onProgress: (share: number) => void): ImportedFile {
    const { projectFolder } = this.#request;
    const old = this.#naming.sourceFor(relativePath(projectFolder, file), path.basename(file), projectFolder);
    return this.#addFileAs(file, old, onProgress);
  }

  #addFileAs(file: string, old: Source | undefined, onProgress: (share: number) => void): ImportedFile {
    const { choices: shared = {}, perFile, forget, overwrite, stagingFolder, projectFolder } = this.#request;
    const [fileName, relative] = [path.basename(file), relativePath(projectFolder, file)];
    const own = perFile?.find((entry) => entry.file === file)?.choices ?? (forget ? undefined : old?.choices);
    const choices = mergeChoices(own ?? {}, shared);
    const result = { file, choices, reading: {}, tables: [], remarks: [], conflicts: [], problems: [] };
    const before = this.snapshot;
    const asked = this.resolver.conflicts.length;
    const takeBackQuestions = this.resolver.checkpoint();

    try {
      formatFor(extensionOf(file));
      const bytes = readBytes(file);
      const toRead =
        old && !forget ? choicesToReadAgain(before, this.#objects, old, bytes, choices) : choices;
      const read = readFile(bytes, fileName, toRead, onProgress);
      let isCopy = stagingFolder !== undefined && file.startsWith(stagingFolder + path.sep);
      const source: Source = {
        id: old?.id ?? before.nextId('sources'),
        fileName,
        path: isCopy ? old?.path : relative,
        choices,
        ...storeSource(this.#objects, bytes, read),
      };
      if (old && !overwrite) {
        const update = { old, now: source, isCopy, file };
        const role = isAnotherFile(before, update, read, projectFolder)
          ? 'separate'
          : copyOrSeparate(before, update, this.#request, this.resolver);
        if (role === 'separate')
          return {
            ...this.#addFileAs(file, undefined, onProgress),
            conflicts: this.resolver.conflicts.slice(asked),
          };
        if (role === 'copy') [isCopy, source.path] = [true, old.path];
      }
      const remarks = read.remarks.filter(({ part }) => !choicesFor(choices, part ?? '').skip);
      const tables = this.tentatively(() => {
        const imported =
          old && !overwrite
            ? this.#mergeSource(read, { old, now: source, isCopy, file }, remarks)
            : this.#addSource(read, source, old, remarks);
        checkLocks(before, this.snapshot);
        return imported;
      });
      remarks.push(...movedLinks(before, this.snapshot, source.id));
      if (!isCopy) this.synced[relative] = source.bytes;
      const conflicts = this.resolver.conflicts.slice(asked);
      return { ...result, reading: read.reading, tables, remarks, conflicts };
    } catch (error) {
      takeBackQuestions();
      return { ...result, problems: problemsOf(error).map((found) => ({ place: file, ...found })) };
    }
  }

  #mergeSource(read: ReadFile, sources: SourceUpdate, remarks: Remark[]): ImportedTable[] {
    const before = this.snapshot;
    const news = mergeAgain(this, this.#objects, sources, this.#request, this.resolver);
    remarks.push(...(news ?? []));
    const heads = tablesOf(this.snapshot, sources.old);
    return read.tables.map((table) => {
      const head = heads.find(({ source }) => source!.part === table.part);
      if (!head) return skipped(table, sources.now);
      const previous = before.byId('tables', head.id);
      this.#naming.take(head.name);
      if (news) this.#noteUntyped(head.id, table);
      if (previous)
        remarks.push(...this.#lostColumns(previous).map((loss) => ({ ...loss, part: table.part })));
      const updates = previous !== undefined;
      return { ...summaryOf(table), name: head.name, skipped: false, updates, merges: true };
    });
  }

  #addSource(read: ReadFile, source: Source, old: Source | undefined, remarks: Remark[]): ImportedTable[] {
    const before = this.snapshot;
    const tables = read.tables.map((table) => this.#addTable(table, read, source, old, remarks));
    // A table that the new file lacks is unlinked, because its link describes the old bytes.
    for (const { id, source: link } of tablesOf(before, source)) {
      if (tables.some((table) => table.part === link?.part && !table.skipped)) continue;
      const { source: current, ...head } = this.head(id);
      if (current?.part !== link?.part) continue;
      this.put('tables', id, head);
      remarks.push(problem('leftBehind', { name: head.name }));
    }
    this.put('sources', source.id, source);
    return tables;
  }

  #addTable(
    table: ReadTable,
    { formulas }: ReadFile,
    source: Source,
    old: Source | undefined,
    remarks: Remark[],
  ): ImportedTable {
    const { part } = table;
    const chosen = choicesFor(source.choices, part);
    if (chosen.skip) return skipped(table, source);

    const { snapshot, operations } = this;
    const { name, previous, wanted } = this.#naming.destination(table, source.fileName, old, chosen.name);
    if (wanted) remarks.push({ ...problem('nameTaken', { name, wanted }), part, choice: 'name' });
    const id = previous?.id ?? this.snapshot.nextId('tables');
    const before = previous && this.snapshot.table(previous.name);
    const head = storeTable(this.#objects, table, { id, name, source: source.id }, formulas, before);
    this.put('tables', id, head);
    if (
      before &&
      !this.#request.overwrite &&
      keepsTableOverFile(snapshot, previous, this.snapshot, this.resolver)
    ) {
      Object.assign(this, { snapshot, operations });
      source.choices = mergeChoices(source.choices, { parts: [{ part, skip: true }] });
      return skipped(table, source);
    }
    this.#asRead.set(id, head);
    if (before) {
      const { rows: carried, ...shape } = carryOver(this.snapshot.table(id), before);
      const isSame = carried === this.snapshot.table(id).rows;
      this.changeHead(id, { ...shape, groups: isSame ? head.groups : storeRows(this.#objects, carried) });
      const losses = [...this.#lostEdits(previous), ...this.#lostColumns(previous)];
      remarks.push(...losses.map((loss) => ({ ...loss, part })));
    }
    this.#noteUntyped(id, table);
    return { ...summaryOf(table), name, skipped: false, updates: previous !== undefined };
  }

  #noteUntyped(id: number, { columns, typed }: ReadTable): void {
    this.#untyped.set(
      id,
      columns.filter((_, column) => !typed[column]).map((column) => column.name),
    );
  }

  #lostEdits(previous: TableHead): Problem[] {
    const diff = isEdited(previous) ? diffTable(this.#objects, previous, this.head(previous.id)) : undefined;
    return diff && (diff.reordered || diff.cells.size > 0)
      ? [problem('replacesEdits', { name: previous.name })]
      : [];
  }

  #lostColumns(previous: TableHead): Problem[] {
    const { columns } = this.head(previous.id);
    const lost = withoutHelpers(previous).columns.filter(
      ({ id }) => !columns.some((column) => column.id === id),
    );
    const details = { name: previous.name, columns: lost.map((column) => column.name).join(', ') };
    return lost.length > 0 ? [problem('replacesColumns', details)] : [];
  }

  /** Recalculates formulas. Where a file's value differs from its formula's result, the value is kept as an override. */
  #settle(tables: { name: string; part: string; remarks: Remark[] }[]): void {
    finishDraft(this);
    for (const { name, part, remarks } of tables) {
      const cells = newOverrides(this.start, this.snapshot, name);
      if (cells > 0) remarks.push({ ...problem('keptAsOverrides', { name, cells }), part });
    }
    for (const head of this.#asRead.values()) keepUnedited(this, head);
  }

  finish(files: ImportedFile[]): void {
    const imported = files.flatMap(({ tables, remarks }) =>
      tables.filter((table) => !table.skipped).map(({ name, part }) => ({ name, part, remarks })),
    );
    for (const [id, names] of this.#untyped) {
      // The table's file could not be imported.
      if (!imported.some(({ name }) => name === this.snapshot.byId('tables', id)?.name)) {
        this.#asRead.delete(id);
        continue;
      }
      const head = this.snapshot.byId('tables', id)!;
      const columns = findReferences(this.snapshot, head, names);
      if (columns === head.columns) continue;
      this.put('tables', id, { ...head, columns });
      const shown = files
        .flatMap(({ tables }) => tables)
        .find((table) => table.name === head.name && !table.skipped)!;
      shown.columns = shown.columns.map((read) => columns.find(({ name }) => name === read.name) ?? read);
    }
    const asked = this.resolver.conflicts.length;
    const changed = this.start
      .all('sources')
      .filter(({ id, bytes }) => this.snapshot.byId('sources', id)?.bytes !== bytes);
    confirmRenumbering(
      this,
      changed.map(({ id }) => id),
      this.resolver,
    );
    files
      .find(({ problems }) => problems.length === 0)
      ?.conflicts.push(...this.resolver.conflicts.slice(asked));
    this.dropUnusedSources();
    this.#settle(imported);
  }
}

/** Refuses a choice that names a sheet or a column which none of the files has. It may be missing from some. */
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
  const table = tables
    .slice(0, 3)
    .map(({ name }) => name)
    .join(', ');
  for (const name of named) findNamed(columns, name, 'unknownColumn', { table });
}

export function planImport(
  snapshot: Snapshot,
  objects: StoredObjects,
  request: ImportRequest,
  onProgress: (progress: ImportProgress) => void,
) {
  const paths = findFiles(request.paths);
  const plan = new Import(snapshot, objects, request, paths);
  const files = paths.map((file, index) => {
    const report = (share: number) => onProgress({ done: index + share, total: paths.length, file });
    report(0);
    return plan.addFile(file, report);
  });
  checkNames(files, request.choices ?? {});
  plan.finish(files);
  return { operations: plan.resolver.isSettled ? plan.compacted() : null, files, synced: plan.synced };
}
