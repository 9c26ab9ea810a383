// Puts imported files into a draft, as new tables or merged with those that the project has.
import path from 'node:path';
import { problem, problemsOf, unlessRefused, type Problem } from '../../core/base/problems';
import { checkLocks } from '../../core/edits/locks';
import { ConflictResolver, type Answers } from '../../core/merge/conflicts';
import { diffTable } from '../../core/project/changed-rows';
import { Draft } from '../../core/project/draft';
import { storeRows } from '../../core/project/pages';
import { ReferenceFinder } from '../../core/project/references';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { carryOver } from '../../core/sources/carry-over';
import { choicesFor, choicesForTable, mergeChoices, type Choices } from '../../core/sources/choices';
import { underPresentParents } from '../../core/tables/family';
import { isNumeric, withoutHelpers, type ColumnSpec } from '../../core/tables/table';
import { extensionOf, formatFor } from '../../formats';
import { fileNameOf, unpackRecords } from '../../formats/common/file-set';
import type { Remark } from '../../formats/common/format';
import { checkFileSize, readFile, type ReadFile, type ReadTable } from '../../formats/read-file';
import { relativePath } from '../disk/files';
import { finishDraft } from '../edits/finish-draft';
import { isEdited, keepUnedited, storeSource, storeTable } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import type { SyncState } from '../store/synced';
import { declaredFor, gameFolder, levelsToGame } from './game-files';
import type { FoundSource } from './group-files';
import { skipped, summaryOf, type ImportedFile, type ImportedTable } from './imported-file';
import { findSameData } from './same-data';
import { readBytes, type ScanChoices } from './scan';
import {
  isAnotherFile,
  keepsTableOverFile,
  mergeAgain,
  movedLinks,
  newOverrides,
  onlyEditIn,
  copyOrSeparate,
  type SourceUpdate,
} from './import-again';
import { mergeInBatches } from './merge-batches';
import { mergeFiles, type SourceEdit } from './merge-file';
import { Naming } from './naming';
import type { SeenFileList } from './planned-file';
import { choicesToReadAgain } from './read-again';
import { confirmRenumbering } from './renumbered-references';
import { tablesOf } from './write-back';

export interface ImportRequest extends SyncState, Answers, ScanChoices {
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
  /** Whether files with one record each stay separate tables, instead of forming sets. A list names the sets. */
  separateFiles?: boolean | string[];
  /** Files under this folder are temporary copies, and their paths are not kept. */
  stagingFolder?: string;
}

export class Import extends Draft {
  readonly synced: Record<string, string> = {};
  readonly resolver: ConflictResolver;
  readonly #objects: StoredObjects;
  readonly #request: ImportRequest;
  readonly #naming: Naming;
  /** Columns whose type was only inferred, by table. */
  readonly #untyped = new Map<number, string[]>();
  /** Each table as its file has it, before anything was carried over. */
  readonly #asRead = new Map<number, TableHead>();
  /** Changed files that wait to be merged together. */
  readonly #waiting: { edit: SourceEdit; update: SourceUpdate; read: ReadFile; shown: ImportedFile }[] = [];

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

  addFile(found: FoundSource, onProgress: (share: number) => void): ImportedFile {
    const { projectFolder } = this.#request;
    const old = this.#naming.sourceFor(
      relativePath(projectFolder, found.file),
      fileNameOf(found.file),
      projectFolder,
    );
    return this.#addFileAs(found, old, onProgress);
  }

  #addFileAs(found: FoundSource, old: Source | undefined, onProgress: (share: number) => void): ImportedFile {
    const { file, warnings = [], without = [] } = found;
    const { choices: shared = {}, perFile, forget, overwrite, stagingFolder, projectFolder } = this.#request;
    const [fileName, relative] = [fileNameOf(file), relativePath(projectFolder, file)];
    const own = perFile?.find((entry) => entry.file === file)?.choices ?? (forget ? undefined : old?.choices);
    const isNested = unlessRefused(() => formatFor(extensionOf(file)).recordIn);
    const nested = old && !forget ? old.choices.nested : 'tables';
    const { nested: chosen = nested, without: earlier, ...others } = mergeChoices(own ?? {}, shared);
    const gameLevels = levelsToGame(file, this.#request.paths, this.#request);
    // Regions that are given for one sheet leave those of the others as they were.
    const regions = shared.regions?.concat(
      own?.regions?.filter(
        ({ sheet }) => sheet && shared.regions!.every((given) => given.sheet && given.sheet !== sheet),
      ) ?? [],
    );
    const choices = {
      ...others,
      ...(regions && { regions }),
      ...(gameLevels !== undefined && {
        gameLevels: Math.max(gameLevels, (!forget && old?.choices.gameLevels) || 0),
      }),
      ...(without.length > 0 && { without }),
      ...(isNested && chosen && { nested: chosen }),
    };
    const members = found.bytes && unpackRecords(found.bytes)!.size;
    const result = {
      file,
      ...(members && { members }),
      choices,
      reading: {},
      tables: [],
      remarks: [],
      conflicts: [],
      problems: [],
    };
    const before = this.snapshot;
    const asked = this.resolver.conflicts.length;
    const takeBackQuestions = this.resolver.checkpoint();

    try {
      formatFor(extensionOf(file));
      const bytes = found.bytes ?? readBytes(file);
      checkFileSize(bytes.length);
      const toRead =
        old && !forget ? choicesToReadAgain(before, this.#objects, old, bytes, choices) : choices;
      const declared = declaredFor(file, bytes, gameFolder(file, choices.gameLevels), this.#request);
      const read = readFile(bytes, fileName, { ...toRead, declared }, onProgress);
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
            ...this.#addFileAs(found, undefined, onProgress),
            conflicts: this.resolver.conflicts.slice(asked),
          };
        if (role === 'copy') [isCopy, source.path] = [true, old.path];
      }
      const remarks: Remark[] = [
        ...warnings,
        ...read.remarks.filter(({ part }) => !choicesFor(choices, part ?? '').skip),
      ];
      const { declared: stored, ...reading } = read.reading;
      const update = old && !overwrite ? { old, now: source, isCopy, file } : undefined;
      const edit = update && onlyEditIn(update, this.#objects, this.#request);
      if (edit) {
        this.#waiting.push({ edit, update, read, shown: { ...result, reading, remarks } });
        return this.#waiting.at(-1)!.shown;
      }
      const tables = this.tentatively(() => {
        const news = update && mergeAgain(this, this.#objects, update, this.#request, this.resolver);
        const imported = update
          ? this.#describeMerged(read, update, before, news, remarks)
          : this.#addSource(read, source, old, remarks);
        if (old || imported.some(({ updates }) => updates)) checkLocks(before, this.snapshot);
        return imported;
      });
      if (tables.some(({ updates }) => updates))
        remarks.push(...movedLinks(before, this.snapshot, source.id));
      if (!isCopy) this.synced[relative] = source.bytes;
      const conflicts = this.resolver.conflicts.slice(asked);
      return { ...result, reading, tables, remarks, conflicts };
    } catch (error) {
      takeBackQuestions();
      return { ...result, problems: problemsOf(error).map((found) => ({ place: file, ...found })) };
    }
  }

  /** Merges the files that were kept waiting, and completes what was reported of them. */
  mergeWaiting(): void {
    const { resolver } = this;
    mergeInBatches(this, resolver, this.#waiting, {
      merge: (batch) => {
        const [before, asked, warned] = [this.snapshot, resolver.conflicts.length, this.warnings.length];
        const edits = batch.map(({ edit }) => ({
          ...edit,
          source: before.byId('sources', edit.source.id) ?? edit.source,
        }));
        const { renamesKeys } = mergeFiles(this, this.#objects, edits, { resolver, file: 'theirs' });
        const [conflicts, news] = [resolver.conflicts.slice(asked), this.warnings.splice(warned)];
        // Each question and warning is shown with its own file.
        if (batch.length > 1 && (renamesKeys || conflicts.length + news.length > 0)) return false;
        checkLocks(before, this.snapshot);
        for (const { update, read, shown } of batch) {
          const tables = this.#describeMerged(read, update, before, news, shown.remarks);
          Object.assign(shown, { tables, conflicts });
          this.synced[update.now.path!] = update.now.bytes;
        }
        return true;
      },
      fail: ({ shown }, error) => {
        const problems = problemsOf(error).map((found) => ({ place: shown.file, ...found }));
        Object.assign(shown, { reading: {}, remarks: [], problems });
      },
    });
  }

  /** `news` are the merge's remarks, and are missing if there was nothing to merge. */
  #describeMerged(
    read: ReadFile,
    sources: SourceUpdate,
    before: Snapshot,
    news: Remark[] | undefined,
    remarks: Remark[],
  ): ImportedTable[] {
    remarks.push(...(news ?? []));
    const heads = tablesOf(this.snapshot, sources.old);
    return read.tables.map((table) => {
      const head = heads.find(({ source }) => source!.part === table.part);
      if (!head) return skipped(table, sources.now);
      const previous = before.byId('tables', head.id);
      this.#naming.take(head.name);
      if (news) this.#noteUntyped(head.id, table, sources.now);
      if (previous)
        remarks.push(...this.#lostColumns(previous).map((loss) => ({ ...loss, part: table.part })));
      const updates = previous !== undefined;
      return { ...summaryOf(table), name: head.name, skipped: false, updates, merges: true };
    });
  }

  #addSource(read: ReadFile, source: Source, old: Source | undefined, remarks: Remark[]): ImportedTable[] {
    const before = this.snapshot;
    const stored = new Map<string, TableHead>();
    const tables = read.tables.map((table) => this.#addTable(table, source, old, remarks, stored));
    // A table that the new file lacks is unlinked, because its link describes the old bytes.
    for (const { id, source: link } of old ? tablesOf(before, source) : []) {
      if (tables.some((table) => table.part === link?.part && !table.skipped)) continue;
      const { source: current, ...head } = this.head(id);
      if (current?.part !== link?.part) continue;
      this.put('tables', id, head.parent ? null : head);
      if (!head.parent) remarks.push(problem('leftBehind', { name: head.name }));
    }
    this.put('sources', source.id, source);
    return tables;
  }

  #addTable(
    table: ReadTable,
    source: Source,
    old: Source | undefined,
    remarks: Remark[],
    stored: Map<string, TableHead>,
  ): ImportedTable {
    const { part } = table;
    const [chosen, parent] = [
      choicesForTable(source.choices, table),
      table.parent && stored.get(table.parent.part),
    ];
    if (chosen.skip || (table.parent && !parent)) return skipped(table, source);

    const { snapshot, operations } = this;
    const { name, previous, wanted } = this.#naming.destination(
      table,
      source.fileName,
      old,
      chosen.name,
      parent,
    );
    if (wanted) remarks.push({ ...problem('nameTaken', { name, wanted }), part, choice: 'name' });
    const id = previous?.id ?? this.snapshot.nextId('tables');
    const before =
      previous && underPresentParents(this.start, this.snapshot, this.snapshot.table(previous.id));
    const head = storeTable(
      this.#objects,
      table,
      { id, name, source: source.id, parent: parent?.id },
      before,
    );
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
    stored.set(part, head);
    if (before) {
      const { rows: carried, ...shape } = carryOver(this.snapshot.table(id), before);
      const isSame = carried === this.snapshot.table(id).rows;
      this.changeHead(id, { ...shape, groups: isSame ? head.groups : storeRows(this.#objects, carried) });
      const losses = [...this.#lostEdits(previous), ...this.#lostColumns(previous)];
      remarks.push(...losses.map((loss) => ({ ...loss, part })));
    }
    this.#noteUntyped(id, table, source);
    return { ...summaryOf(table), name, skipped: false, updates: previous !== undefined };
  }

  #noteUntyped(id: number, { part, columns, typed }: ReadTable, { choices }: Source): void {
    // That a JSON value is a string or a list does not say that it is no reference.
    const isOpen = (column: ColumnSpec, at: number) =>
      !typed[at] ||
      (choices.nested === 'tables' &&
        !isNumeric(column) &&
        !choicesFor(choices, part).types?.some((chosen) => chosen.column === column.name));
    this.#untyped.set(
      id,
      columns.filter(isOpen).map(({ name }) => name),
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
  #settle(tables: { id: number; name: string; part: string; remarks: Remark[] }[]): void {
    finishDraft(this);
    for (const { id, name, part, remarks } of tables) {
      const cells = newOverrides(this.start, this.snapshot, id);
      if (cells > 0) remarks.push({ ...problem('keptAsOverrides', { name, cells }), part });
    }
    for (const head of this.#asRead.values()) keepUnedited(this, head);
  }

  finish(files: ImportedFile[]): void {
    const ids = new Map(this.snapshot.all('tables').map(({ name, id }) => [name, id]));
    const imported = files.flatMap(({ tables, remarks }) =>
      tables.flatMap((shown) =>
        shown.skipped ? [] : { id: ids.get(shown.name)!, name: shown.name, part: shown.part, remarks, shown },
      ),
    );
    const byId = new Map(imported.map((table) => [table.id, table]));
    const references = new ReferenceFinder(this.snapshot);
    for (const [id, names] of this.#untyped) {
      const { shown } = byId.get(id) ?? {};
      // The table's file could not be imported.
      if (!shown) {
        this.#asRead.delete(id);
        continue;
      }
      const head = this.head(id);
      const columns = references.columnsOf(head, names);
      if (columns === head.columns) continue;
      this.put('tables', id, { ...head, columns });
      shown.columns = shown.columns.map((read) => columns.find(({ name }) => name === read.name) ?? read);
    }
    const added = imported.flatMap(({ id, shown }) => (shown.updates ? [] : this.head(id)));
    for (const [id, remark] of findSameData(this.snapshot, added)) byId.get(id)!.remarks.push(remark);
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
