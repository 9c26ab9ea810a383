// Plans how an edited table changes its grid. Both the delimited writer and the xlsx writer carry out this plan.
import { textOf } from '../../../core/tables/table';
import type { TableEdit, WriteOptions } from '../../common/format';
import { planHead } from './plan-head';
import { marksNeeded } from './plan-marks';
import { noteChanges } from './plan-notes';
import type { Grid } from './read-grid';
import { isBlank, type Cells, type Mark } from './row-kinds';
import { findUnmoved } from './find-unmoved';

export interface PlannedRecord {
  /** A head row holds the columns' names, types or descriptions. A note is a title, a comment or a blank row. */
  kind: 'head' | 'data' | 'note';
  /** The record's index in the original file, or null for a new row. */
  origin: number | null;
  /** The record whose formatting a new row copies. For an existing row, this is its origin. */
  template: number;
  /** New text by position in the result. */
  changes: Map<number, string>;
  /** Set if a reader would mistake this record for something else. */
  mark?: Mark;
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

/** The text that a cell will have after the edit. */
export const plannedText = (
  records: readonly Cells[],
  { columns, originalWidth }: GridPlan,
  { origin, changes }: PlannedRecord,
  place: number,
): string => {
  const column = place < columns.length ? columns[place] : place - columns.length + originalWidth;
  return changes.get(place) ?? records[origin ?? -1]?.[column ?? -1] ?? '';
};

/** `texts` has an entry for each column of the table, which is undefined if the cell is unchanged. */
function changesOf(texts: (string | undefined)[], { placement }: Grid, { table }: TableEdit) {
  const changes = new Map<number, string>();
  texts.forEach((text, at) => {
    if (text === undefined) return;
    changes.set(placement.firstColumn + at, table.columns[at]!.padded ? text.replace(/^(?=\S)/, ' ') : text);
  });
  return changes;
}

function planRecords(records: readonly Cells[], grid: Grid, edit: TableEdit, columns: GridPlan['columns']) {
  const { table: read, placement } = grid;
  const isData = new Set(placement.records);
  const head = planHead(records, grid, edit);
  const planned: PlannedRecord[] = [];
  let next = 0;
  const keepUpTo = (end: number) => {
    for (; next < Math.min(end, records.length); next++) {
      if (isData.has(next)) continue;
      const kind = placement.headRows.includes(next) ? 'head' : 'note';
      const changes =
        kind === 'head' || head.has(next)
          ? changesOf(head.get(next) ?? [], grid, edit)
          : noteChanges(records, next, grid, columns);
      planned.push({ kind, origin: next, template: next, changes });
    }
  };

  // Comments and blank rows divide the data into sections. They are placed so that the fewest rows change section.
  const unmoved = findUnmoved(
    edit.rowOrigins.map((origin) => (origin === null ? null : placement.records[origin]! - origin)),
  );
  keepUpTo(placement.data);
  const lastKept = edit.rowOrigins.findLastIndex((origin) => origin !== null);
  let template = placement.records[edit.rowOrigins.find((origin) => origin !== null) ?? 0] ?? -1;
  edit.table.rows.forEach((row, index) => {
    const rowOrigin = edit.rowOrigins[index] ?? -1;
    const origin = placement.records[rowOrigin] ?? null;
    template = origin ?? template;
    if (unmoved.has(index)) keepUpTo(template);
    else if (index > lastKept) keepUpTo(placement.records.at(-1) ?? 0);
    const texts = edit.table.columns.map((column, at) => {
      const text = textOf(row, column);
      return text === (read.rows[rowOrigin]?.[edit.columnOrigins[at] ?? -1] ?? '') ? undefined : text;
    });
    const original = origin ?? placement.records[edit.rowModels?.[index] ?? -1];
    planned.push({
      kind: 'data',
      origin,
      template: original ?? template,
      changes: changesOf(texts, grid, edit),
    });
  });
  keepUpTo(records.length);
  return planned;
}

/** Gives a file that has a header, but no row of descriptions, one under its head. */
function addDescriptions(plan: GridPlan, grid: Grid, edit: TableEdit): void {
  const { header, descriptionRow, headRows } = grid.placement;
  const descriptions = edit.table.columns.map(({ description }) => description);
  if (header < 0 || descriptionRow >= 0 || isBlank(descriptions)) return;
  const changes = changesOf(descriptions, grid, edit);
  plan.records.splice(headRows.at(-1)! + 1, 0, { kind: 'head', origin: null, template: header, changes });
}

/**
 * Marks the records that a reader would mistake after the edit. An untouched one that was mistakable before is left
 * alone.
 */
function addMarks(plan: GridPlan, records: readonly Cells[], { placement, table, frame }: Grid): void {
  const { firstColumn, descriptionRow, data } = placement;
  const planned = plan.records.map((record) =>
    record.origin !== null && record.changes.size === 0 && !plan.reshaped
      ? records[record.origin]!
      : plan.columns.map((_, at) => plannedText(records, plan, record, at)),
  );
  const hasComments =
    table.layout.marks ||
    plan.records.some(
      ({ kind, origin }) => kind === 'note' && origin! >= data && !isBlank(records[origin!]!),
    );
  const marks = marksNeeded(planned, {
    rows: plan.records.flatMap(({ kind }, place) => (kind === 'data' ? place : [])),
    descriptionRow: plan.records.findIndex(
      ({ kind, origin }) => kind === 'head' && (origin ?? descriptionRow) === descriptionRow,
    ),
    firstColumn,
    hasComments,
  });
  if (marks.size === 0) return;
  const before = marksNeeded(records, { rows: placement.records, descriptionRow, firstColumn, hasComments });
  for (const [place, mark] of marks) {
    if (frame?.layout === 'pairs' && !isBlank(planned[place]!)) continue;
    const record = plan.records[place]!;
    const isRewritten = plan.reshaped || record.changes.has(firstColumn) || isBlank(planned[place]!);
    if (isRewritten || !before.has(record.origin ?? -1)) record.mark = mark;
  }
}

export function planGrid(
  records: readonly Cells[],
  grid: Grid,
  edit: TableEdit,
  { describe }: WriteOptions = {},
): GridPlan {
  const { firstColumn } = grid.placement;
  const originalWidth = firstColumn + grid.table.columns.length;
  const columns = [
    ...Array(firstColumn).keys(),
    ...edit.columnOrigins.map((at) => (at === null ? null : firstColumn + at)),
  ];
  const reshaped = columns.length !== originalWidth || columns.some((origin, at) => origin !== at);
  const plan = { columns, originalWidth, reshaped, records: planRecords(records, grid, edit, columns) };
  if (describe) addDescriptions(plan, grid, edit);
  // A mark belongs to a row of the sheet.
  if (grid.frame?.layout !== 'columns') addMarks(plan, records, grid);
  return plan;
}
