// Works out what a grid must become for an edited table, in terms that a text file and a sheet can both carry out.
import { typeWord } from '../../../core/sources/declared-types';
import { textOf, type Column } from '../../../core/tables/table';
import type { TableEdit } from '../format';
import type { Grid } from './read-grid';
import type { Cells } from './row-kinds';

export interface PlannedRecord {
  /** Null for a new row. */
  origin: number | null;
  /** The record whose looks a new row takes. Otherwise the origin. */
  model: number;
  /** The index of the table's row, where this is one. */
  row: number | null;
  /** New text by position in the result. */
  changes: Map<number, string>;
}

export interface GridPlan {
  /** Where each column of the result stood, or null for a new one. Any further columns follow as they are. */
  columns: (number | null)[];
  /** How many columns of the original `columns` accounts for. */
  originalWidth: number;
  /** Whether a column was added, deleted or moved. */
  reshaped: boolean;
  records: PlannedRecord[];
}

const DEFAULT_WORDS: Partial<Record<Column['type'], string>> = {
  integer: 'int',
  long: 'long',
  decimal: 'float',
  boolean: 'bool',
};

/** What the rows above the data say of a new or renamed column. */
function headChanges({ table: read, placement }: Grid, edit: TableEdit, record: number, cells: Cells) {
  const changes = new Map<number, string>();
  edit.table.columns.forEach((column, at) => {
    const before = read.columns[edit.columnOrigins[at] ?? -1];
    const put = (text: string) => changes.set(placement.firstColumn + at, text);
    if (record === placement.header && before?.name !== column.name) put(column.name);
    if (record === placement.descriptionRow && (before?.description ?? '') !== column.description)
      put(column.description);
    if (record === placement.typeRow && !before) {
      put(
        cells.find((word) => /^\w+$/.test(word) && typeWord(word) === column.type) ??
          DEFAULT_WORDS[column.type] ??
          'string',
      );
    }
  });
  return changes;
}

export function planGrid(records: readonly Cells[], grid: Grid, edit: TableEdit): GridPlan {
  const { table: read, placement } = grid;
  const { firstColumn } = placement;
  const isData = new Set(placement.records);
  const planned: PlannedRecord[] = [];
  let next = 0;
  /** Titles, comments and blank rows stay where they are among the rows. */
  const keepUpTo = (end: number) => {
    for (; next < Math.min(end, records.length); next++) {
      if (isData.has(next)) continue;
      planned.push({
        origin: next,
        model: next,
        row: null,
        changes: headChanges(grid, edit, next, records[next]!),
      });
    }
  };

  keepUpTo(placement.data);
  const lastKept = edit.rowOrigins.findLastIndex((origin) => origin !== null);
  let model = placement.records[0] ?? -1;
  edit.table.rows.forEach((row, index) => {
    const rowOrigin = edit.rowOrigins[index] ?? -1;
    const origin = placement.records[rowOrigin] ?? null;
    if (origin !== null) keepUpTo((model = origin));
    else if (index > lastKept) keepUpTo(placement.records.at(-1) ?? 0);
    const changes = new Map<number, string>();
    edit.table.columns.forEach((column, at) => {
      const before = read.rows[rowOrigin]?.[edit.columnOrigins[at] ?? -1] ?? '';
      const text = textOf(row, column);
      if (text !== before) changes.set(firstColumn + at, column.padded ? text.replace(/^(?=\S)/, ' ') : text);
    });
    planned.push({ origin, model, row: index, changes });
  });
  keepUpTo(records.length);

  const originalWidth = firstColumn + read.columns.length;
  const columns = [
    ...Array(firstColumn).keys(),
    ...edit.columnOrigins.map((at) => (at === null ? null : firstColumn + at)),
  ];
  const reshaped = columns.length !== originalWidth || columns.some((origin, at) => origin !== at);
  return { columns, originalWidth, reshaped, records: planned };
}
