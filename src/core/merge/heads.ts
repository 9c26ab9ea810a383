// Merges stored tables, and keeps them tied to their source files.
import { computedCells } from '../project/computed';
import type { Objects } from '../project/objects';
import { readRows, storeRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { fromIdRanges, toIdRanges, type IdRanges, type SourceLink } from '../project/source';
import { cellKey } from '../sources/excel-formulas';
import { putText, type Row } from '../tables/table';
import { mapSides, type ConflictResolver, type Side, type Triple } from './conflicts';
import type { TableSide } from './aligned-table';
import type { TableRenames } from './renames';
import { mergeTable, type Renumbering, type TableOptions } from './table';

/** Whether a side has written the formula at a `cellKey` of one of its sources. */
export type IsWritten = (side: Side, source: number, cell: string) => boolean;

function load(
  snapshot: Snapshot,
  head: TableHead,
  isWritten: (source: number, cell: string) => boolean,
): TableSide {
  const table = { ...snapshot.table(head.id), source: head.source };
  const cells = computedCells(snapshot, head);
  if (cells.length === 0) return table;
  const { source, part, sheet, rowIds, columnIds } = head.source!;
  const records = fromIdRanges(sheet!.records);
  const recordOf = new Map(fromIdRanges(rowIds).map((id, at) => [id, records[at]!]));
  const computed = cells.map(({ row, column, formula: text }) => {
    const cell = cellKey(part, recordOf.get(row)!, sheet!.firstColumn + columnIds.indexOf(column));
    return [`${row} ${column}`, { text, isWritten: isWritten(source, cell) }] as const;
  });
  return { ...table, computed: new Map(computed) };
}

function renumberRows(objects: Objects, groups: TableHead['groups'], columns: number[], to: Renumbering) {
  const renumber = ({ id, cells }: Row) => {
    const row: Row = { id: to.row(id), cells: [] };
    for (const column of columns) putText(row, to.column(column), cells[column] ?? '');
    return row;
  };
  return storeRows(objects, readRows(objects, groups).map(renumber));
}

function renumberLink(objects: Objects, link: SourceLink, to: Renumbering): SourceLink {
  const rows = (runs: IdRanges) => toIdRanges(fromIdRanges(runs).map(to.row));
  const { sheet, columnIds } = link;
  return {
    ...link,
    rowIds: rows(link.rowIds),
    columnIds: columnIds.map(to.column),
    sheet: sheet && {
      ...sheet,
      groups: renumberRows(objects, sheet.groups, columnIds, to),
      computed: sheet.computed.map(([column, runs]) => [to.column(column), rows(runs)]),
    },
  };
}

/** Gives new row and column ids to a table that was just read from a file. */
export function renumberHead(objects: Objects, head: TableHead, to: Renumbering): TableHead {
  const ids = head.columns.map(({ id }) => id);
  return {
    ...head,
    columns: head.columns.map((column) => ({ ...column, id: to.column(column.id) })),
    key: head.key.map(to.column),
    groups: renumberRows(objects, head.groups, ids, to),
    source: head.source && renumberLink(objects, head.source, to),
  };
}

export interface MergedHead {
  head: TableHead;
  /** The names and keys of each side that are different in the result. */
  renames?: Triple<TableRenames>;
  /**
   * Set if the table took their link: their table, and a copy with the result's ids that shows whether it is
   * edited.
   */
  theirs?: { original: TableHead; renumbered: TableHead };
}

/** `file` is the side whose link to a source the result takes. */
export function mergeHeads(
  snapshots: Record<Side, Snapshot>,
  heads: Triple<TableHead>,
  resolver: ConflictResolver,
  options: TableOptions & { isWritten: IsWritten },
): MergedHead {
  const { objects } = snapshots.mine;
  const sides = mapSides(heads, (head, side) =>
    load(snapshots[side], head, (source, cell) => options.isWritten(side, source, cell)),
  );
  const { table, renumbering, renames } = mergeTable({ ...sides, theirs: sides.theirs! }, resolver, options);
  const { rows, ...shape } = table;
  const head = { ...heads.mine, ...shape, groups: storeRows(objects, rows) };
  if (options.file === 'mine') return { head, renames };
  const original = heads.theirs!;
  if (!original.source) return { head: { ...head, source: undefined }, renames };
  const renumbered = renumberHead(objects, original, renumbering);
  return { head: { ...head, source: renumbered.source }, renames, theirs: { original, renumbered } };
}
