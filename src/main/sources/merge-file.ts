// Merges a file's edits into the tables that came from it.
import { hashOf } from '../disk/hash';
import { extensionOf, formatFor } from '../../formats';
import { isSameData, type ConflictResolver } from '../../core/merge/conflicts';
import { keysRenamedSince } from '../../core/merge/find-renames';
import { renumberHead } from '../../core/merge/heads';
import { followRenames, onlyInFiles, type TableRenames } from '../../core/merge/renames';
import { Draft } from '../../core/project/draft';
import { countRows } from '../../core/project/pages';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import { fromIdRanges, type Source } from '../../core/project/source';
import { choicesForTable, type Choices } from '../../core/sources/choices';
import { keyNamesOf } from '../../core/tables/table';
import { type ReadFile, readFile, withKeys, type ReadTable } from '../../formats/read-file';
import { isEdited, storeSource, storeTable } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import { mergeInto } from '../versions/merge';
import { Naming } from './naming';
import { choicesToReadAgain } from './read-again';
import { baseOfTheirs, type FileStates } from './outdated-copies';
import { tablesOf } from './write-back';

/** New choices for reading a file. With `forget`, everything is detected afresh. */
interface NewReading {
  choices: Choices;
  forget?: boolean;
}

interface SourceBytes {
  source: Source;
  bytes: Buffer;
  anew?: NewReading;
  /** What the game's other files say now, if these bytes are not to be read with what they said before. */
  game?: Pick<Choices, 'declared'>;
  /** The same, for bytes that take only the names of new files from there. */
  laterGame?: Pick<Choices, 'declared'>;
}

/** An outside edit to a source. */
export type SourceEdit = Omit<SourceBytes, 'bytes'> & { bytes: FileStates };

/** The project may have written a reference to a file that is newer than its reading. Its name is then no outside edit. */
function nameNewTargets({ tables }: ReadFile, fileName: string, readLater: () => ReadFile): void {
  const { unknownReference } = formatFor(extensionOf(fileName));
  let later: ReadTable[] | undefined;
  for (const { part, columns, rows } of unknownReference ? tables : [])
    rows.forEach((row, at) =>
      row.forEach((text, column) => {
        if (!unknownReference!.test(text)) return;
        const other = (later ??= readLater().tables).find((table) => table.part === part);
        const position = other?.columns.findIndex(({ name }) => name === columns[column]!.name) ?? -1;
        if (other?.rows.length === rows.length && position >= 0) row[column] = other.rows[at]![position]!;
      }),
    );
}

/** Puts the source's tables into the draft as its bytes have them, and returns the remarks on reading those. */
function putFile(
  draft: Draft,
  naming: Naming,
  objects: StoredObjects,
  { source: earlier, bytes, anew, game, laterGame }: SourceBytes,
) {
  const { start } = draft;
  const source = { ...earlier, choices: anew?.choices ?? earlier.choices };
  const choices = anew?.forget ? source.choices : choicesToReadAgain(start, objects, source, bytes);
  const read = readFile(bytes, source.fileName, { ...choices, ...game });
  if (laterGame && hashOf(bytes) !== source.bytes && !isSameData(laterGame.declared, choices.declared))
    nameNewTargets(read, source.fileName, () =>
      readFile(bytes, source.fileName, { ...choices, ...laterGame }),
    );
  const linked = tablesOf(start, source);
  // A table keeps its key, because an edit could make another column look like one.
  const keptKey = (table: ReadTable) => {
    const previous = linked.find((head) => head.source!.part === table.part);
    const kept =
      previous && keyNamesOf(previous).map((name) => table.columns.findIndex((own) => own.name === name));
    const isRekeyed =
      anew?.forget ||
      !isSameData(choicesForTable(source.choices, table).key, choicesForTable(earlier.choices, table).key);
    return kept?.includes(-1) || isRekeyed ? undefined : kept;
  };
  const stored = new Map<string, TableHead>();
  for (const table of withKeys(read.tables, keptKey)) {
    const [chosen, parent] = [
      choicesForTable(source.choices, table),
      table.parent && stored.get(table.parent.part),
    ];
    if (chosen.skip || (table.parent && !parent)) continue;
    const { name, previous } = naming.destination(table, source.fileName, source, chosen.name, parent);
    const place = {
      id: previous?.id ?? draft.snapshot.nextId('tables'),
      name,
      source: source.id,
      parent: parent?.id,
    };
    stored.set(table.part, storeTable(objects, table, place));
    draft.put('tables', place.id, stored.get(table.part)!);
  }
  const storedIds = new Set([...stored.values()].map(({ id }) => id));
  for (const { id, parent, source: link } of linked) {
    // A child table means nothing without its field, so it goes when the file no longer has that.
    if (parent && !stored.has(link!.part)) draft.put('tables', id, null);
    else if (!storedIds.has(id)) draft.changeHead(id, { source: undefined });
  }
  draft.put('sources', source.id, { ...source, ...storeSource(objects, bytes, read) });
  return read.remarks;
}

function withFiles(start: Snapshot, objects: StoredObjects, files: readonly SourceBytes[]) {
  const draft = new Draft(start);
  const naming = new Naming(
    start,
    start.all('sources').flatMap(({ path }) => path ?? []),
  );
  const remarks = files.map((file) => putFile(draft, naming, objects, file));
  return { snapshot: draft.snapshot, remarks };
}

/** Returns the snapshot with the source's tables exactly as these bytes have them, without formulas, helpers or notes. */
export function withFile(start: Snapshot, objects: StoredObjects, source: Source, bytes: Buffer) {
  const { snapshot, remarks } = withFiles(start, objects, [{ source, bytes }]);
  return { snapshot, remarks: remarks.flat() };
}

/** Gives the tables read from the project's own bytes the project's ids, so that the merge can match rows by id. */
function useProjectIds(base: Draft, mine: Snapshot, source: Source): void {
  for (const head of tablesOf(base.start, source)) {
    const link = mine.byId('tables', head.id)?.source;
    if (!link) continue;
    const [rows, read] = [fromIdRanges(link.rowIds), head.source!];
    const isAligned = rows.length === countRows(head.groups) && link.columnIds.length === head.columns.length;
    const isSame =
      JSON.stringify([link.rowIds, link.columnIds]) === JSON.stringify([read.rowIds, read.columnIds]);
    if (isSame && isAligned) continue;
    // If the bytes were read in another way and gave other rows, those get ids that the project does not use.
    const to = isAligned
      ? { row: (id: number) => rows[id - 1]!, column: (id: number) => link.columnIds[id]! }
      : {
          row: (id: number) => -id,
          column: (id: number) => id + 1 + Math.max(...mine.head(head.id).columns.map((column) => column.id)),
        };
    base.put('tables', head.id, renumberHead(mine.objects, head, to));
  }
}

/** Marks the project's reference columns in tables read from a file, so that they follow renamed keys too. */
function useProjectReferences(read: Draft, mine: Snapshot, source: Source): void {
  for (const head of tablesOf(read.start, source))
    for (const { name, references, type, item, separator } of mine.byId('tables', head.id)?.columns ?? []) {
      const column = references && head.columns.find((own) => own.name === name);
      if (column) read.changeColumn(head.id, column.id, { references, type, item, separator });
    }
}

const namesReferredTo = (heads: readonly TableHead[]) =>
  new Set(heads.flatMap(({ columns }) => columns.map(({ references }) => references)));

/** Finds keys that the project has renamed in tables that these sources refer to. They may still have the old ones. */
function keysRenamedHere(mine: Snapshot, objects: StoredObjects, sources: Source[]): TableRenames[] {
  const named = namesReferredTo(sources.flatMap((source) => tablesOf(mine, source)));
  const alone = sources.length === 1 ? sources[0]!.id : undefined;
  const heads = mine
    .all('tables')
    .filter((head) => head.source && head.source.source !== alone && named.has(head.name) && isEdited(head));
  if (heads.length === 0) return [];
  const others = [...new Set(heads.map(({ source }) => mine.byId('sources', source!.source)!))];
  const files = others.map((source) => ({ source, bytes: objects.getBytes(source.bytes) }));
  const read = new Draft(withFiles(mine, objects, files).snapshot);
  for (const other of others) useProjectIds(read, mine, other);
  return heads.flatMap(({ id, name }) => {
    const keys = keysRenamedSince(read.snapshot.table(id), mine.table(id));
    return keys.length > 0 ? { id, from: name, to: name, columns: [], keys } : [];
  });
}

/**
 * Merges outside edits into their sources' tables, and returns for each what had to be guessed in reading it. `file`
 * says which side's bytes later writes will patch. With `renamesKeys`, a key that is referred to differs between a file
 * and the project. That has to be followed before the next file is merged, so the result holds only for a single one.
 */
export function mergeFiles(
  draft: Draft,
  objects: StoredObjects,
  edits: readonly SourceEdit[],
  { resolver, file }: { resolver: ConflictResolver; file: 'mine' | 'theirs' },
) {
  const mine = draft.snapshot;
  const sources = edits.map(({ source }) => source);
  const ids = sources.map(({ id }) => id);
  const base = withFiles(
    mine,
    objects,
    edits.map(({ source, bytes, game }) => ({
      source,
      laterGame: game,
      bytes: baseOfTheirs(mine, objects, source, bytes, resolver),
    })),
  );
  const theirs = withFiles(
    base.snapshot,
    objects,
    edits.map((edit) => ({ ...edit, bytes: edit.bytes.theirs })),
  );
  const [past, incoming] = [new Draft(base.snapshot), new Draft(theirs.snapshot)];
  for (const source of sources) {
    // A table that only the incoming file supplies is removed from the base, as the sides share no earlier state of it.
    const linked = (side: Snapshot) => tablesOf(side, source).map(({ id }) => id);
    for (const id of linked(theirs.snapshot))
      if (!linked(base.snapshot).includes(id)) past.put('tables', id, null);
    if (base.snapshot.byId('sources', source.id)!.bytes === mine.byId('sources', source.id)?.bytes)
      useProjectIds(past, mine, source);
  }
  const renames = { tables: keysRenamedHere(mine, objects, sources), settings: [] };
  const [before, after] = [past, incoming].map((read) => {
    for (const source of sources) useProjectReferences(read, mine, source);
    return onlyInFiles(followRenames(read.snapshot, renames, []), ids);
  });
  const merged = mergeInto(draft, { base: before!, theirs: after!, resolver, read: { sources: ids, file } });
  const targets = namesReferredTo(mine.all('tables'));
  const renamesKeys =
    renames.tables.some(({ id }) => ids.includes(mine.head(id).source!.source)) ||
    merged.some(
      ({ head, renames: sides = {} }) =>
        targets.has(head.name) && Object.values(sides).some(({ keys }) => keys.length > 0),
    );
  const remarks = theirs.remarks.map((found, at) => {
    const known = new Set(base.remarks[at]!.map(({ code, part }) => `${code} ${part}`));
    return found.filter(({ code, part }) => !known.has(`${code} ${part}`));
  });
  return { remarks, renamesKeys };
}
