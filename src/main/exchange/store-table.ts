import type { Hash, Objects } from '../../core/project/objects';
import { storeRows } from '../../core/project/pages';
import type { TableHead } from '../../core/project/snapshot';
import { alignTable } from '../../core/sources/align';
import { toRuns } from '../../core/sources/source';
import type { Table } from '../../core/tables/table';
import type { ReadTable } from '../formats/read-file';
import { hashOf } from '../store/objects';

/** Of all that an export would write. Types and keys are not in it, as they change no file. */
export const fingerprint = ({ columns, groups }: Pick<TableHead, 'columns' | 'groups'>): Hash =>
  hashOf(JSON.stringify([columns.map(({ id, name, description }) => [id, name, description]), groups]));

export const isEdited = (head: TableHead): boolean => head.source?.asRead !== fingerprint(head);

/** Stores a table as it was read from a source. Rows that were in `previous` keep their ids. */
export function storeTable(
  objects: Objects,
  read: ReadTable,
  { id, name, source }: { id: number; name: string; source: number },
  previous?: Table,
): TableHead {
  const { columns, key, rows } = alignTable(read, previous);
  const groups = storeRows(objects, rows);
  const link = {
    source,
    part: read.part,
    rowIds: toRuns(rows.map((row) => row.id)),
    columnIds: columns.map((column) => column.id),
    asRead: fingerprint({ columns, groups }),
  };
  return { id, name, columns, key, groups, source: link };
}
