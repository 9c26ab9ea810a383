// Cells that the game would not be able to read. They stop a write, unless the game's file holds them already.
import { problem, UserError, type Problem } from '../../core/base/problems';
import { placeOf } from '../../core/project/areas';
import type { Hash } from '../../core/project/objects';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import { fromIdRanges } from '../../core/project/source';
import { isFailedResult, isOfWrongType } from '../../core/rules/built-in';
import { VALUE_COLUMN } from '../../core/tables/locate';
import { strayKindTest } from '../../core/tables/nested-kinds';
import { parseNumber } from '../../core/tables/numbers';
import { textOf, withoutHelpers, type Column, type Row } from '../../core/tables/table';
import { isPlaceholder, isTbd, parseJson, isExcelError } from '../../core/tables/values';
import { readFile } from '../../formats/read-file';
import { isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import { lastSynced, type SyncedFiles } from '../store/synced';

const MOST_LISTED = 200;
const SHOWN_CHARACTERS = 200;

/** What a table's file holds, as it was read or last written. */
function fileOf(snapshot: Snapshot, objects: StoredObjects, head: TableHead, synced: SyncedFiles) {
  const source = head.source && snapshot.byId('sources', head.source.source);
  const read = (hash: Hash) => {
    try {
      const { tables } = readFile(objects.getBytes(hash), source!.fileName, source!.reading);
      return tables.find(({ part }) => part === head.source!.part);
    } catch (error) {
      if (error instanceof UserError && !error.is('damagedProject')) return undefined;
      throw error;
    }
  };
  const [asRead, asWritten] = source
    ? [...new Set([source.bytes, lastSynced(source, synced)])].map(read)
    : [];
  /** How often each text stands in a column. */
  const textsIn = (column: Column) => {
    const counts = new Map<string, number>();
    const columns = [
      asRead?.rows.map((cells) => cells[head.source!.columnIds.indexOf(column.id)]),
      asWritten?.rows.map((cells) => cells[asWritten.columns.findIndex(({ name }) => name === column.name)]),
    ];
    for (const texts of columns)
      for (const [text = '', cells] of Map.groupBy(texts ?? [], (text) => text))
        counts.set(text, Math.max(cells.length, counts.get(text) ?? 0));
    return counts;
  };
  const origins = new Map(fromIdRanges(head.source?.rowIds ?? []).map((id, at) => [id, at]));
  const kindOf = (row: Row, column: Column) =>
    asRead?.kindAt?.(origins.get(row.id) ?? -1, head.source!.columnIds.indexOf(column.id));
  return { textsIn, kindOf };
}

/** Whether a cell still holds a number, a boolean or a list, if that is what its file had there. */
function keepsKind(text: string, kind: string | undefined): boolean {
  if (text === '' || isTbd(text)) return true;
  if (kind === 'number') return parseNumber(text) !== null;
  if (kind === 'boolean') return /^(?:true|false)$/i.test(text.trim());
  return (kind !== 'array' && kind !== 'object') || typeof parseJson(text) === 'object';
}

export function unreadableCells(
  snapshot: Snapshot,
  objects: StoredObjects,
  head: TableHead,
  synced: SyncedFiles,
): Problem[] {
  const table = withoutHelpers(snapshot.table(head.id));
  let read: ReturnType<typeof fileOf> | undefined;
  const file = () => (read ??= fileOf(snapshot, objects, head, synced));
  return table.columns.flatMap((column) => {
    const heldInFile = () => file().textsIn(column);
    // Settings of several kinds share one column of text, so each is judged by the kind that it had.
    const isMixed = column.name === VALUE_COLUMN && ['text', 'enum'].includes(column.type) && isEdited(head);
    // A list or JSON cell with text in place of a number still parses, so its items are compared with those in the
    // file.
    const isStray =
      ['list', 'nested'].includes(column.type) && isEdited(head)
        ? strayKindTest(heldInFile().keys(), column)
        : () => false;
    let hadErrors: boolean | undefined;
    const faulty = table.rows.flatMap((row, index) => {
      const text = textOf(row, column);
      const isCalculated = Boolean(row.tags?.[column.id]?.calculated);
      // A column whose formulas gave errors in Excel too is not one that the game relies on.
      if (
        isCalculated &&
        (!isExcelError(text) || (hadErrors ??= [...heldInFile().keys()].some(isExcelError)))
      )
        return [];
      const hasFailed = isFailedResult(text, column, row) || isCalculated;
      const hasLostKind = isMixed && !keepsKind(text, file().kindOf(row, column));
      return hasFailed || isOfWrongType(text, column, row) || isStray(text) || hasLostKind
        ? { row, index, text, hasFailed }
        : [];
    });
    if (faulty.length === 0) return [];
    const held = heldInFile();
    return [...Map.groupBy(faulty, ({ text }) => text)]
      .flatMap(([text, cells]) => {
        // A column that writes "-" for nothing may do so in a new row too.
        const isCustom = held.has(text) && isPlaceholder(text) && !cells[0]!.hasFailed;
        return isCustom || cells.length <= (held.get(text) ?? 0) ? [] : cells;
      })
      .slice(0, MOST_LISTED)
      .map(({ row, index, text, hasFailed }) =>
        problem(
          hasFailed ? 'errorNotWritten' : 'misfitNotWritten',
          { text: text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text },
          placeOf(head, { row, index, column }),
        ),
      );
  });
}
