// Merges stored tables, and keeps them tied to their source files.
import type { Kinship } from '../diff/match';
import type { Objects } from '../project/objects';
import { readRows, storeRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { computedCells } from '../sources/computed';
import { fromRuns, toRuns, type Runs, type SourceLink } from '../sources/source';
import { putText, type Row } from '../tables/table';
import { mapSides, type Referee, type Side, type Triple } from './conflicts';
import { mergeTable, type Renumbering, type TableSide } from './table';

const REFERENCE = /\$?\b[A-Z]{1,3}\$?\d+\b(?!\()/g;

function load(snapshot: Snapshot, head: TableHead): TableSide {
  const computed = computedCells(snapshot, head).map(
    ({ row, column, formula }) => [`${row} ${column}`, formula.replace(REFERENCE, '@')] as const,
  );
  return {
    ...snapshot.table(head.id),
    source: head.source,
    computed: computed.length > 0 ? new Map(computed) : undefined,
  };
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
  const rows = (runs: Runs) => toRuns(fromRuns(runs).map(to.row));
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

export interface MergedHead {
  head: TableHead;
  /** Where the table now has their link: their table under the result's ids, which tells whether it is as read. */
  theirs?: { original: TableHead; renumbered: TableHead };
}

/** `file` is the side whose link to a source the result takes. */
export function mergeHeads(
  snapshots: Record<Side, Snapshot>,
  heads: Triple<TableHead>,
  referee: Referee,
  options: { file: 'mine' | 'theirs'; kinship: Kinship },
): MergedHead {
  const { objects } = snapshots.mine;
  const sides = mapSides(heads, (head, side) => load(snapshots[side], head));
  const { table, renumbering } = mergeTable({ ...sides, theirs: sides.theirs! }, referee, options);
  const { rows, ...shape } = table;
  const head = { ...heads.mine, ...shape, groups: storeRows(objects, rows) };
  if (options.file === 'mine') return { head };
  const original = heads.theirs!;
  if (!original.source) return { head: { ...head, source: undefined } };
  const source = renumberLink(objects, original.source, renumbering);
  const ids = original.columns.map(({ id }) => id);
  const columns = original.columns.map((column) => ({ ...column, id: renumbering.column(column.id) }));
  const renumbered = {
    ...original,
    columns,
    groups: renumberRows(objects, original.groups, ids, renumbering),
  };
  return { head: { ...head, source }, theirs: { original, renumbered } };
}
