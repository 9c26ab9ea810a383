// Merges stored tables, and keeps them tied to their source files.
import { computedTest } from '../project/computed';
import { earlierRows, placesIn } from '../project/earlier-rows';
import type { Objects } from '../project/objects';
import { readRows, storeRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { fromIdRanges, toIdRanges, type IdRanges, type SourceLink } from '../project/source';
import { isInFamily } from '../row-matching/match-family';
import { putText, type Row } from '../tables/table';
import { mapSides, SIDES, type ConflictResolver, type Side, type Triple } from './conflicts';
import type { TableSide } from './aligned-table';
import { finishChildren, prepareSides, type MergedRows } from './family';
import type { TableRenames } from './renames';
import { mergeTable, type Renumbering, type TableOptions } from './table';
import { cellKey } from '../sources/workbook-file';

/** Whether a side has written the formula at a `cellKey` of one of its sources. */
export type IsWritten = (side: Side, source: number, cell: string) => boolean;

function load(
  snapshot: Snapshot,
  head: TableHead,
  isWritten: (source: number, cell: string) => boolean,
): TableSide {
  const table = { ...snapshot.table(head.id), source: head.source };
  if (!head.source?.sheet) return table;
  const { source, part, rowIds, columnIds } = head.source;
  const file = snapshot.objects.openWorkbook(snapshot.byId('sources', source)!);
  const texts = new Map(file.formulas.map((formula) => [cellKey(formula), formula.text]));
  const origins = new Map(fromIdRanges(rowIds).map((id, at) => [id, at]));
  const isComputed = computedTest(snapshot.objects, head);
  const computed = table.rows.flatMap((row) =>
    table.columns
      .filter((column) => isComputed(row, column))
      .map(({ id }) => {
        // A new row's formula is a copy, which is in no file yet.
        const place = origins.has(row.id) && file.placeOf(part, origins.get(row.id)!, columnIds.indexOf(id));
        const cell = place ? cellKey(place) : '';
        return [
          `${row.id} ${id}`,
          { text: texts.get(cell) ?? '', isWritten: isWritten(source, cell) },
        ] as const;
      }),
  );
  return { ...table, computed: new Map(computed) };
}

function renumberRows(objects: Objects, groups: TableHead['groups'], columns: number[], to: Renumbering) {
  const renumber = ({ id, cells, tags }: Row) => {
    const row: Row = { id: to.row(id), cells: [] };
    for (const column of columns) putText(row, to.column(column), cells[column] ?? '');
    if (tags)
      row.tags = Object.fromEntries(
        columns.flatMap((column) => (tags[column] ? [[to.column(column), tags[column]]] : [])),
      );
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
  /** Set if the rows were merged, and the table has a parent or children. */
  rows?: MergedRows;
  /** The rows that one side deleted along with their text, and that were kept: their ids on each side and here. */
  rescued?: (Triple<number> & { id: number })[];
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
  options: TableOptions & { isWritten: IsWritten; parent?: MergedRows; ignoresFamily?: boolean },
): MergedHead {
  const { objects } = snapshots.mine;
  const loaded = mapSides(heads, (head, side) =>
    load(snapshots[side], head, (source, cell) => options.isWritten(side, source, cell)),
  );
  const hasFamily =
    !options.ignoresFamily && SIDES.some((side) => heads[side] && isInFamily(snapshots[side], heads[side]));
  const sides = hasFamily ? prepareSides(snapshots, loaded, options.parent) : loaded;
  const { renumbering, renames, ...merged } = mergeTable(
    { ...sides, theirs: sides.theirs! },
    resolver,
    options,
  );
  const arranged = options.parent ? finishChildren(merged, options.parent.table) : merged;
  if (options.parent)
    for (const side of SIDES) {
      // The rows were sorted by their parents after they were merged.
      const positions = new Map(arranged.origins.map((ids, at) => [ids[side], at]));
      if (renames[side]) renames[side].destinations = loaded[side]?.rows.map(({ id }) => positions.get(id));
    }
  const { rows, ...shape } = arranged.table;
  const head = { ...heads.mine, ...shape, groups: storeRows(objects, rows) };
  const original = options.file === 'mine' ? undefined : heads.theirs;
  const theirs = original?.source && { original, renumbered: renumberHead(objects, original, renumbering) };
  const source = original ? theirs?.renumbered.source : head.source;
  const places = mapSides(snapshots, (snapshot, side) => placesIn(snapshot, heads[side]));
  const earlier = earlierRows({ source }, rows, (_, at) => {
    const ids = arranged.origins[at]!;
    return places.mine!(ids.mine) ?? places.theirs!(ids.theirs);
  });
  const theirCopies = arranged.origins.flatMap((ids, at) => {
    const copied = ids.mine === undefined ? heads.theirs?.originals?.[ids.theirs!] : undefined;
    return copied === undefined ? [] : [[rows[at]!.id, renumbering.row(copied)] as const];
  });
  if (theirCopies.length > 0) head.originals = { ...head.originals, ...Object.fromEntries(theirCopies) };
  const isEarlier = new Set(earlier?.flatMap((state) => state.rows.map(([id]) => id)));
  const rescued = arranged.origins.flatMap((ids, at) =>
    isEarlier.has(rows[at]!.id) && ids.base !== undefined && !(ids.mine && ids.theirs)
      ? { ...ids, id: rows[at]!.id }
      : [],
  );
  return {
    head: { ...head, source, earlier },
    rescued,
    renames,
    rows: hasFamily ? arranged : undefined,
    theirs,
  };
}
