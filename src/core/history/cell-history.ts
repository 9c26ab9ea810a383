import type { CellRef } from '../base/cell-ref';
import { rowsIn } from '../project/areas';
import { columnOf } from '../project/draft';
import type { Snapshot } from '../project/snapshot';
import { parseNumber } from '../tables/numbers';
import { isNumeric, textOf } from '../tables/table';
import { columnIn, rowFinder, tableIn } from './counterparts';
import type { Version } from './graph';

export interface CellHistoryEntry {
  /** The version is missing for a change that has not been saved in one yet. */
  version?: Version;
  text: string;
  value: number | null;
}

/** Each version that gave the cell a new text, the oldest first. `versions` are the ancestors of `working`. */
export function cellHistory(
  working: Snapshot,
  versions: readonly Version[],
  cell: CellRef,
): CellHistoryEntry[] {
  const head = working.head(cell.table);
  const [column, { row }] = [columnOf(head, cell.column), rowsIn(working, head, [cell.row])[0]!];
  const findRow = rowFinder(working, head, row);
  const textIn = (snapshot: Snapshot) => {
    const table = tableIn(snapshot, working, head);
    const [oldColumn, oldRow] = table ? [columnIn(table, head, column), findRow(table)] : [];
    return oldColumn && oldRow && textOf(oldRow, oldColumn);
  };
  const texts = new Map(versions.map(({ id, snapshot }) => [id, textIn(working.at(snapshot))]));
  const entries: Omit<CellHistoryEntry, 'value'>[] = [];
  for (const version of versions) {
    const text = texts.get(version.id);
    const last = entries.at(-1);
    const isLastAutomatic = last?.version!.automatic && last.version!.automatic !== 'start';
    // A version that has the text of one of its parents, as a merge does, did not make the change.
    if (text !== undefined && !version.parents.some((id) => texts.get(id) === text))
      entries.push({ version, text });
    // An edit in an automatic version is credited to the next version that somebody saved, which gives its reason.
    else if (isLastAutomatic && last.text === text && !version.automatic) last.version = version;
  }
  if (entries.at(-1)?.text !== textOf(row, column)) {
    const isSaved = texts.get(versions.at(-1)!.id) === textOf(row, column);
    entries.push({ version: isSaved ? versions.at(-1) : undefined, text: textOf(row, column) });
  }
  return entries.map((entry) => ({
    ...entry,
    value: isNumeric(column) ? parseNumber(entry.text, column.decimalComma) : null,
  }));
}
