// Patches a source's edited tables into its bytes, and says what the user should know of the result.
import { problem, refuse, withPlace, type Problem, type ProblemCode } from '../../core/base/problems';
import { computedCells, formulaState } from '../../core/project/computed';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import { fromIdRanges, type Source } from '../../core/project/source';
import { isFailedResult, isOfWrongType } from '../../core/rules/built-in';
import { choicesFor } from '../../core/sources/choices';
import { ancestorsOf, childrenOf, parentIndexes } from '../../core/tables/family';
import { textOf, withoutHelpers, type Column, type Row } from '../../core/tables/table';
import { isTbd } from '../../core/tables/values';
import { extensionOf, formatFor } from '../../formats';
import type { TableEdit, WriteOptions } from '../../formats/common/format';
import { isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';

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

export function editOf(snapshot: Snapshot, head: TableHead): TableEdit {
  const { part = '', rowIds = [], columnIds = [] } = head.source ?? {};
  const table = withoutHelpers(snapshot.table(head.id));
  const origins = new Map(fromIdRanges(rowIds).map((id, index) => [id, index]));
  return {
    part,
    table,
    rowOrigins: table.rows.map(({ id }) => origins.get(id) ?? null),
    columnOrigins: table.columns.map(({ id }) => (columnIds.includes(id) ? columnIds.indexOf(id) : null)),
    parents: head.parent && parentIndexes(snapshot.table(head.parent.table), table),
  };
}

/** A source's bytes, with the edits to all of its tables in them. */
export function writeBack(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: Source,
  options?: WriteOptions,
): Buffer {
  const original = objects.getBytes(source.bytes);
  const heads = tablesOf(snapshot, source);
  // A child table outlives its field if the last record that had it was deleted. Its rows then have nowhere to go.
  for (const child of heads.flatMap((head) => childrenOf(snapshot, head)))
    if (!child.source && child.groups.length > 0)
      refuse('fieldIsGone', { table: child.name, name: child.parent!.field });
  // A record is written together with its children, so an edit to one table of a family brings in all of them.
  const rootOf = (head: TableHead) => (ancestorsOf(snapshot, head)[0] ?? head).id;
  const edited = new Set(heads.filter(isEdited).map(rootOf));
  const edits = heads.filter((head) => edited.has(rootOf(head))).map((head) => editOf(snapshot, head));
  if (edits.length === 0) return original;
  const extension = extensionOf(source.fileName);
  const { stale } = formulaState(snapshot, source.id);
  return withPlace(source.fileName, () =>
    formatFor(extension).patch(original, extension, source.reading, edits, stale, options),
  );
}

const warn = (code: ProblemCode, cells: number, place: string): Problem[] =>
  cells > 0 ? [problem(code, { cells }, { place })] : [];

/** Warns of cells that the game will not read as numbers. */
function warnOfCells(snapshot: Snapshot, { id, name }: TableHead): Problem[] {
  const { columns, rows } = withoutHelpers(snapshot.table(id));
  const count = (column: Column, test: (text: string, column: Column, row: Row) => unknown) =>
    rows.filter((row) => test(textOf(row, column), column, row)).length;
  const faults = columns.flatMap((column) => [
    ...warn('errorsExported', count(column, isFailedResult), `${name}.${column.name}`),
    ...warn('misfitsExported', count(column, isOfWrongType), `${name}.${column.name}`),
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
  const cleared = heads.some(isEdited) ? formulaState(snapshot, source.id).stale.size : 0;
  return [
    ...warn('resultsCleared', cleared, source.fileName),
    ...heads.flatMap((head) => warnOfCells(snapshot, head)),
  ];
}

/** The warnings for a table that is exported as a new file. */
export function warningsOfCreating(snapshot: Snapshot, head: TableHead): Problem[] {
  const stale = computedCells(snapshot, head).filter((cell) => cell.stale);
  return [...warn('staleExported', stale.length, head.name), ...warnOfCells(snapshot, head)];
}
