import { diffTable } from '../../core/project/changed-rows';
import type { Draft } from '../../core/project/draft';
import type { Hash, Objects } from '../../core/project/objects';
import { storeRows } from '../../core/project/pages';
import type { TableHead } from '../../core/project/snapshot';
import { toIdRanges, type IdRanges } from '../../core/project/source';
import { assignIds } from '../../core/sources/assign-ids';
import { inheritedFrom, withoutHelpers, type Row, type Table } from '../../core/tables/table';
import type { ReadFile, ReadTable } from '../../formats/read-file';
import { hashOf } from '../disk/hash';
import type { StoredObjects } from '../store/objects';

const headerOf = ({ columns }: Pick<TableHead, 'columns'>) =>
  columns.filter(({ helper }) => !helper).map(({ id, name, description }) => [id, name, description]);

/** Of all that an export would write. Types and keys are not in it, as they change no file. */
export const fingerprint = (head: Pick<TableHead, 'columns' | 'groups'>): Hash =>
  hashOf(JSON.stringify([headerOf(head), head.groups]));

export const isEdited = (head: TableHead): boolean => head.source?.asRead !== fingerprint(head);

/** Helpers and notes live in the same pages as the cells, but a table that has only gained those is as it was read. */
export function keepUnedited(draft: Draft, old: TableHead): void {
  const head = draft.head(old.id);
  if (
    !head.source ||
    head.source.asRead !== old.source?.asRead ||
    isEdited(old) ||
    !isEdited(head) ||
    JSON.stringify(headerOf(old)) !== JSON.stringify(headerOf(head))
  )
    return;
  const { reordered, cells, tags, earlier } = diffTable(draft.snapshot.objects, old, head);
  if (reordered || withoutHelpers(head).columns.some(({ id }) => cells.has(id))) return;
  // A value that has replaced a workbook's formula changes the file, even if the formula gave that value.
  const isTypedAnew = (row: Row) =>
    head.columns.some(
      ({ id }) =>
        tags.get(id)?.has(row.id) && row.tags?.[id]?.override !== earlier.get(row.id)!.tags?.[id]?.override,
    );
  if (head.source.sheet && tags.size > 0 && draft.snapshot.table(head.id).rows.some(isTypedAnew)) return;
  // A value that is now inherited, or no longer is, changes the file even if its text is the same.
  const isInheritedAnew = (row: Row) =>
    head.columns.some(
      (column) =>
        tags.get(column.id)?.has(row.id) &&
        inheritedFrom(row, column) !== inheritedFrom(earlier.get(row.id)!, column),
    );
  if (head.source.lineage && tags.size > 0 && draft.snapshot.table(head.id).rows.some(isInheritedAnew))
    return;
  draft.changeHead(head.id, { source: { ...head.source, asRead: fingerprint(head) } });
}

/** For each column, the ids of the rows in which it holds a formula's result. */
function computedIn({ columns, rows }: Pick<Table, 'columns' | 'rows'>) {
  return columns.flatMap(({ id }): [number, IdRanges][] => {
    const computed = rows.filter(({ tags }) => tags?.[id]?.calculated);
    return computed.length > 0 ? [[id, toIdRanges(computed.map((row) => row.id))]] : [];
  });
}

export const storeSource = (objects: StoredObjects, bytes: Buffer, { reading }: ReadFile) => ({
  bytes: objects.putBytes(bytes),
  reading,
});

/** Stores a table as it was read from a source. Rows that were in `previous` keep their ids. `parent` is a table's id. */
export function storeTable(
  objects: Objects,
  read: ReadTable,
  { id, name, source, parent }: { id: number; name: string; source: number; parent?: number },
  previous?: Table,
): TableHead {
  const table = assignIds(read, previous);
  const { columns, key, rows } = table;
  const computed = read.isComputed && computedIn(table);
  const groups = storeRows(objects, rows);
  const link = {
    source,
    part: read.part,
    rowIds: toIdRanges(rows.map((row) => row.id)),
    columnIds: columns.map((column) => column.id),
    asRead: fingerprint({ columns, groups }),
    ...(read.lineage && { lineage: objects.put(read.lineage) }),
    sheet: computed && {
      labels: { columns: columns.map(({ name, description }) => ({ name, description })) },
      groups,
      computed,
    },
  };
  const { field, kind } = read.parent ?? {};
  return {
    id,
    name,
    columns,
    key,
    groups,
    source: link,
    ...(parent !== undefined && { parent: { table: parent, field: field!, kind: kind! } }),
  };
}
