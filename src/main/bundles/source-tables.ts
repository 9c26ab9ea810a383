// Which tables a bundle ties to a source's file, and whether that file can carry their edits.
import { UserError } from '../../core/base/problems';
import type { Hash } from '../../core/project/objects';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { textOf, withoutHelpers } from '../../core/tables/table';
import { extensionOf, formatFor } from '../../formats';
import type { EarlierFile } from '../../formats/common/format';
import { readFile } from '../../formats/read-file';
import { isEdited } from '../edits/store-table';
import { partOf, tablesOf, unlinkedTablesOf, withEarlierRows, writeBack } from '../sources/write-back';
import type { StoredObjects } from '../store/objects';
import { editOf } from '../../core/project/edit-of';

/** A child table whose field the source has lost is among them only if an earlier state has one of its rows. */
export function tiedTables(snapshot: Snapshot, objects: StoredObjects, source: Source): TableHead[] {
  const [tied, states] = [[...tablesOf(snapshot, source)], new Map<Hash, EarlierFile>()];
  for (const head of unlinkedTablesOf(snapshot, source)) {
    const { earlier } = withEarlierRows(editOf(snapshot, head), head, source, objects, states);
    if (earlier && tied.some(({ id }) => id === head.parent!.table)) tied.push(head);
  }
  return tied;
}

/**
 * Returns a text source with the edits written into it, or null if reading that back would give different tables, as
 * when a row is still empty or the encoding lacks a character.
 */
export function asText(snapshot: Snapshot, objects: StoredObjects, source: Source): Buffer | null {
  // The stored ranges of regions hold only for the original bytes.
  if (!formatFor(extensionOf(source.fileName)).isText || source.reading.regions?.length) return null;
  try {
    const bytes = writeBack(snapshot, objects, source);
    const edited = tiedTables(snapshot, objects, source).filter(isEdited);
    const read = edited.length > 0 ? readFile(bytes, source.fileName, source.reading).tables : [];
    const survives = (head: TableHead) => {
      const { columns, rows } = withoutHelpers(snapshot.table(head.name));
      const found = read.find(({ part }) => part === partOf(head));
      const wanted = [
        columns.map(({ name }) => name),
        rows.map((row) => columns.map((column) => textOf(row, column))),
      ];
      return JSON.stringify([found?.columns.map(({ name }) => name), found?.rows]) === JSON.stringify(wanted);
    };
    return edited.every(survives) ? bytes : null;
  } catch (error) {
    if (error instanceof UserError && !error.is('damagedProject')) return null;
    throw error;
  }
}
