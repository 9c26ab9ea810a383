import type { CellRef } from '../base/cell-ref';
import { rowsIn } from '../project/areas';
import { columnOf } from '../project/draft';
import type { Snapshot } from '../project/snapshot';
import { parseNumber } from '../tables/numbers';
import { isNumeric, textOf } from '../tables/table';
import { columnIn, rowFinder, tableIn } from './counterparts';
import type { Version } from './graph';

export interface CellMoment {
  /** Missing for a change that is in no version yet. */
  version?: Version;
  text: string;
  value: number | null;
}

/** Each version that gave the cell a new text, the oldest first. `versions` are all that `working` comes from. */
export function cellHistory(working: Snapshot, versions: readonly Version[], cell: CellRef): CellMoment[] {
  const head = working.head(cell.table);
  const [column, { row }] = [columnOf(head, cell.column), rowsIn(working, head, [cell.row])[0]!];
  const findRow = rowFinder(working, head, row);
  const textIn = (snapshot: Snapshot) => {
    const table = tableIn(snapshot, working, head);
    const [oldColumn, oldRow] = table ? [columnIn(table, head, column), findRow(table)] : [];
    return oldColumn && oldRow && textOf(oldRow, oldColumn);
  };
  const texts = new Map(versions.map(({ id, snapshot }) => [id, textIn(working.at(snapshot))]));
  const moments: Omit<CellMoment, 'value'>[] = [];
  for (const version of versions) {
    const text = texts.get(version.id);
    const last = moments.at(-1);
    // A merge only passes on what was typed elsewhere.
    if (text !== undefined && !version.parents.some((id) => texts.get(id) === text))
      moments.push({ version, text });
    // An automatic version holds an edit whose reason comes with the next one that somebody saves.
    else if (
      last &&
      last.text === text &&
      last.version!.automatic &&
      last.version!.automatic !== 'start' &&
      !version.automatic
    )
      last.version = version;
  }
  if (moments.at(-1)?.text !== textOf(row, column)) {
    const isSaved = texts.get(versions.at(-1)!.id) === textOf(row, column);
    moments.push({ version: isSaved ? versions.at(-1) : undefined, text: textOf(row, column) });
  }
  return moments.map((moment) => ({
    ...moment,
    value: isNumeric(column) ? parseNumber(moment.text, column.decimalComma) : null,
  }));
}
