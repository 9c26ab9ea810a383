// Patches a source's edited tables into its bytes, and says what the user should know of the result.
import { problem, refuse, withPlace, type Problem, type ProblemCode } from '../../core/base/problems';
import type { Hash } from '../../core/project/objects';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { isFailedResult, isOfWrongType } from '../../core/rules/built-in';
import { choicesFor } from '../../core/sources/choices';
import { ancestorsOf, withDescendants } from '../../core/tables/family';
import { isResult, textOf, withoutHelpers, type Column, type Row } from '../../core/tables/table';
import { isTbd, isMeantInWorkbook } from '../../core/tables/values';
import { extensionOf, formatFor } from '../../formats';
import { isFileSet } from '../../formats/common/file-set';
import type { EarlierFile, TableEdit, WriteOptions } from '../../formats/common/format';
import { isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import { editOf } from '../../core/project/edit-of';
import { describeDistrust, placeName } from '../../core/workbooks/distrust';
import { resultsLostByWriting, staleCells } from '../../core/workbooks/results';

const tablesBySource = new WeakMap<object, Map<number | undefined, TableHead[]>>();

export function tablesOf(snapshot: Snapshot, { id }: Source): TableHead[] {
  const all = snapshot.all('tables');
  if (!tablesBySource.has(all))
    tablesBySource.set(
      all,
      Map.groupBy(all, ({ source }) => source?.source),
    );
  return tablesBySource.get(all)!.get(id) ?? [];
}

export const partOf = ({ source, earlier }: TableHead): string => (source ?? earlier?.[0])?.part ?? '';

/** Adds to an edit where its rows that the source's bytes lack have their text. `files` has the states read so far. */
export function withEarlierRows(
  edit: TableEdit,
  { earlier = [] }: TableHead,
  source: Source,
  objects: StoredObjects,
  files: Map<Hash, EarlierFile>,
): TableEdit {
  const kindOf = ({ fileName }: Source) => `${extensionOf(fileName)} ${isFileSet(fileName)}`;
  for (const { source: hash, part, rows } of earlier) {
    const old = objects.get<Source>(hash);
    if (part !== edit.part || kindOf(old) !== kindOf(source)) continue;
    const origins = new Map(rows);
    const positions = edit.table.rows.flatMap(({ id }, at) =>
      origins.has(id) ? [[at, origins.get(id)!] as const] : [],
    );
    if (positions.length === 0) continue;
    if (!files.has(hash)) files.set(hash, { bytes: objects.getBytes(old.bytes), reading: old.reading });
    (edit.earlier ??= new Map()).set(files.get(hash)!, new Map(positions));
  }
  return edit;
}

/** A child table outlives its field if the last record that had it was deleted. These are those that have rows again. */
export const unlinkedTablesOf = (snapshot: Snapshot, source: Source): TableHead[] =>
  tablesOf(snapshot, source)
    .flatMap((head) => (head.parent ? [] : withDescendants(snapshot, head)))
    .filter((child) => !child.source && child.groups.length > 0);

/** A source's bytes, with the edits to all of its tables in them. */
export function writeBack(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: Source,
  options?: WriteOptions,
): Buffer {
  const original = objects.getBytes(source.bytes);
  const [heads, unlinked] = [tablesOf(snapshot, source), unlinkedTablesOf(snapshot, source)];
  // A record is written together with its children, so an edit to one table of a family brings in all of them.
  const rootOf = (head: TableHead) => (ancestorsOf(snapshot, head)[0] ?? head).id;
  const edited = new Set([...heads, ...unlinked].filter(isEdited).map(rootOf));
  const files = new Map<Hash, EarlierFile>();
  const edits = [...heads, ...unlinked]
    .filter((head) => edited.has(rootOf(head)))
    .map((head) => {
      const edit = withEarlierRows(editOf(snapshot, head), head, source, objects, files);
      // Its rows have nowhere to go, unless one of them shows how the field was written.
      if (!head.source && !edit.earlier)
        refuse('fieldIsGone', { table: head.name, name: head.parent!.field });
      return edit;
    });
  if (edits.length === 0) return original;
  const extension = extensionOf(source.fileName);
  return withPlace(source.fileName, () =>
    formatFor(extension).patch(original, extension, source.reading, edits, options),
  );
}

const warn = (code: ProblemCode, cells: number, place: string): Problem[] =>
  cells > 0 ? [problem(code, { cells }, { place })] : [];

/** Warns of cells that the game will not read as numbers. */
function warnOfCells(snapshot: Snapshot, { id, name, source }: TableHead): Problem[] {
  const { columns, rows } = withoutHelpers(snapshot.table(id));
  const count = (column: Column, test: (text: string, column: Column, row: Row) => unknown) =>
    rows.filter((row) => test(textOf(row, column), column, row)).length;
  const isMisfit = (text: string, column: Column, row: Row) =>
    isOfWrongType(text, column, row) &&
    !(source?.sheet && (isResult(row, column) || isMeantInWorkbook(text, false)));
  const faults = columns.flatMap((column) => [
    ...warn('errorsExported', count(column, isFailedResult), `${name}.${column.name}`),
    ...warn('misfitsExported', count(column, isMisfit), `${name}.${column.name}`),
  ]);
  const undecided = columns.reduce((sum, column) => sum + count(column, isTbd), 0);
  return [...faults, ...warn('tbdExported', undecided, name)];
}

/** Deleting a table takes no sheet out of a workbook, as other sheets and the game may depend on it. */
export function warnOfDeletedTables({ reading, choices, fileName }: Source, heads: TableHead[]): Problem[] {
  return (reading.parts ?? [])
    .filter(
      ({ part }) => !choicesFor(choices, part).skip && !heads.some(({ source }) => source?.part === part),
    )
    .map(({ part }) => problem('partStays', { name: part }, { place: fileName }));
}

export function warningsOfWriting(snapshot: Snapshot, source: Source): Problem[] {
  const heads = tablesOf(snapshot, source);
  const cleared = heads.some(isEdited) ? resultsLostByWriting(snapshot, source.id).length : 0;
  return [
    ...warn('resultsCleared', cleared, source.fileName),
    ...heads.flatMap((head) => warnOfCells(snapshot, head)),
  ];
}

const LISTED_RESULTS = 200;

/** The results that writing a workbook would leave empty. They stop the write, unless that is forced. */
export function lostResults(snapshot: Snapshot, source: Source): Problem[] {
  const lost = tablesOf(snapshot, source).some(isEdited) ? resultsLostByWriting(snapshot, source.id) : [];
  return lost.slice(0, LISTED_RESULTS).map(({ place, cause }) =>
    problem('resultNotWritten', describeDistrust(cause), {
      place: `${source.fileName}: ${placeName(place)}`,
    }),
  );
}

/** The warnings for a table that is exported as a new file. */
export function warningsOfCreating(snapshot: Snapshot, head: TableHead): Problem[] {
  const stale = staleCells(snapshot).filter(({ cell }) => cell.table === head.id);
  return [...warn('staleExported', stale.length, head.name), ...warnOfCells(snapshot, head)];
}
