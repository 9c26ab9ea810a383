import { fromIdRanges } from '../project/source';
import { z } from 'zod';
import type { ModelInfo } from '../../sdk';
import type { Read } from '../formulas/book';
import { rowsIn, rowsSchema } from '../project/areas';
import type { Draft } from '../project/draft';
import type { SpliceRows } from '../project/operations';
import { countRows, maxRowId, type PlacedRow } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { nameRow } from '../tables/address';
import {
  ancestorColumns,
  childrenOf,
  indexPaths,
  isCounter,
  joinPath,
  parentPathReader,
  rowPaths,
  rowsByParent,
} from '../tables/family';
import { isResult, putTag, putText, textOf, type Row, type Table } from '../tables/table';
import { changedFormulas } from '../usages/formula-effects';
import { mentionsIn, type FormulaHolder } from '../usages/formula-holders';
import { distinct, usagesOfRows, type Usage } from '../usages/usages';
import { writeCells } from './cells';
import { change } from './change';
import { deletingSchema, nameRows, reportUsages } from './deleting';
import { followParents } from './follow-parents';
import { keyAssigner } from './new-keys';
import { computedTest } from '../project/computed';

const MAX_ADDED = 100_000;

/** Where new rows go: before or after the row with this id, or with neither, at the end of the table. */
const placeSchema = z.object({ table: z.int(), before: z.int().optional(), after: z.int().optional() });

function positionOf(draft: Draft, { table, before, after }: z.infer<typeof placeSchema>): number {
  const [head, beside] = [draft.head(table), before ?? after];
  if (beside === undefined) return countRows(head.groups);
  return rowsIn(draft.snapshot, head, [beside])[0]!.index + (before === undefined ? 1 : 0);
}

/** A deleted row's id is never reused, or an export would take the new row for the old one. */
export function nextRowId(draft: Draft, table: number): number {
  const { groups, source, earlier = [] } = draft.head(table);
  const inUse = Math.max(maxRowId(groups), maxRowId(draft.start.byId('tables', table)?.groups ?? []));
  const ends = [
    ...(source?.rowIds ?? []).map(([first, count]) => first + count),
    ...earlier.flatMap(({ rows }) => rows.map(([id]) => id + 1)),
  ];
  return ends.reduce((next, end) => Math.max(next, end), inUse + 1);
}

/** Gives the rows their ids, and puts them at `index` or at the end. */
export function insertRows(
  draft: Draft,
  table: number,
  rows: Omit<Row, 'id'>[],
  index?: number,
): PlacedRow[] {
  const [first, start] = [nextRowId(draft, table), index ?? countRows(draft.head(table).groups)];
  const after = rows.map((row, at) => ({ id: first + at, ...row }));
  if (after.length > 0) draft.apply([{ kind: 'spliceRows', table, index: start, before: [], after }]);
  return after.map((row, at) => ({ row, index: start + at }));
}

/** Removes each stretch of adjacent rows in one operation. Over 20 stretches, one operation rewrites them all. */
export function removeRows(draft: Draft, table: number, rows: PlacedRow[]): void {
  const splices: SpliceRows[] = [];
  for (const { row, index } of rows.toSorted((a, b) => a.index - b.index)) {
    const last = splices.at(-1);
    if (last && last.index + last.before.length === index) last.before.push(row);
    else splices.push({ kind: 'spliceRows', table, index, before: [row], after: [] });
  }
  if (splices.length <= 20) return draft.apply(splices.reverse());
  const [{ index: start }, last] = [splices[0]!, splices.at(-1)!];
  const gone = new Set(rows.map(({ row }) => row.id));
  const before = rowsIn(draft.snapshot, draft.head(table), {
    start,
    end: last.index + last.before.length,
  }).map(({ row }) => row);
  draft.apply([
    { kind: 'spliceRows', table, index: start, before, after: before.filter(({ id }) => !gone.has(id)) },
  ]);
}

/** Removes rows, and returns what used them. */
export function deleteRows(
  draft: Draft,
  models: readonly ModelInfo[],
  head: TableHead,
  rows: PlacedRow[],
): Usage[] {
  const before = draft.snapshot;
  const usages = usagesOfRows(before, models, head, rows);
  removeRows(draft, head.id, rows);
  // A formula can also find a row by its key in a condition: `first(Items.price where Items.id = dropId)`.
  const searching = mentionsIn(before).filter(({ mentions }) =>
    mentions.some(
      (mention) =>
        mention.kind === 'column' && mention.table === head.id && head.key.includes(mention.column),
    ),
  );
  const isSearching = ({ text }: FormulaHolder, reads: Read[]) =>
    searching.some((holder) => holder.text === text) &&
    reads.some(
      ({ table, column, reach }) => table === head.id && reach === 'any' && head.key.includes(column!),
    );
  return distinct([...usages, ...changedFormulas(before, draft.snapshot, isSearching)]);
}

/** Makes copies of rows, with new keys. Their formula results are cleared, while overrides and notes stay. */
export function copyRows(draft: Draft, head: TableHead, rows: Row[]): Omit<Row, 'id'>[] {
  const [giveKey, isComputed] = [keyAssigner(draft, head), computedTest(draft.snapshot.objects, head)];
  return rows.map((row) => {
    const copy = { ...row, cells: [...row.cells] };
    giveKey(copy);
    for (const column of head.columns)
      if (isResult(row, column) || isComputed(row, column)) putText(copy, column.id, '');
    const { id, ...content } = copy;
    return content;
  });
}

/** Rows of a table, and their copies in the same table or in a later state of it. */
export interface Copies {
  heads: [TableHead, TableHead];
  pairs: readonly [original: number, copy: number][];
}

/** Gives each new row a copy of the rows that its original has in one child table of `from`. */
export function copyChildRows(
  draft: Draft,
  from: Snapshot,
  { heads: [oldHead, head], pairs }: Copies,
  [oldChild, child]: Copies['heads'],
): Copies {
  followParents(draft);
  const [oldParent, parent] = [from.table(oldHead.id), draft.snapshot.table(head.id)];
  const byId = <T>({ rows }: Table, values: T[]) => new Map(rows.map(({ id }, at) => [id, values[at]!]));
  const [children, paths] = [
    byId(oldParent, rowsByParent(oldParent, from.table(oldChild.id))),
    byId(parent, rowPaths(parent)),
  ];
  const originals = pairs.flatMap(([original, copy]) =>
    children.get(original)!.map((row) => ({ row, path: paths.get(copy)! })),
  );
  const columns = child.columns.flatMap((column) => {
    const old = oldChild.columns.find(({ name }) => name === column.name);
    return old ? { column, old } : [];
  });
  const copies = originals.map(({ row, path }) => {
    const copy: Row = { id: 0, cells: [] };
    for (const { column, old } of columns) {
      putText(copy, column.id, isResult(row, old) && column.formula !== undefined ? '' : textOf(row, old));
      putTag(copy, column.id, row.tags?.[old.id] ?? null);
    }
    ancestorColumns(child).forEach(({ id }, depth) => putText(copy, id, path[depth]!));
    const { id, ...content } = copy;
    return content;
  });
  const added = insertRows(draft, child.id, copies);
  return { heads: [oldChild, child], pairs: added.map(({ row }, at) => [originals[at]!.row.id, row.id]) };
}

function noteOriginals(draft: Draft, { heads: [, { id }], pairs }: Copies): void {
  const { source, originals = {} } = draft.head(id);
  if (!source || pairs.length === 0) return;
  if (!source.sheet && draft.snapshot.byId('sources', source.source)?.reading.nested !== 'tables') return;
  const inFile = new Set(fromIdRanges(source.rowIds));
  const unwritten = Object.entries(originals).filter(([copy]) => !inFile.has(Number(copy)));
  const added = pairs.map(([original, copy]) => [
    copy,
    inFile.has(original) ? original : (originals[original] ?? original),
  ]);
  draft.changeHead(id, { originals: Object.fromEntries([...unwritten, ...added]) });
}

/** Gives each new row a copy of its original's children, at any depth, except in the `skipped` tables. */
export function copyChildren(draft: Draft, copies: Copies, skipped: readonly number[] = []): void {
  noteOriginals(draft, copies);
  for (const child of childrenOf(draft.start, copies.heads[0]).filter(({ id }) => !skipped.includes(id)))
    copyChildren(draft, copyChildRows(draft, draft.start, copies, [child, draft.head(child.id)]));
}

/** Child rows that are dropped among another parent's rows become that parent's. */
function adoptedAt(draft: Draft, head: TableHead, index: number, rows: Row[]): Row[] {
  if (!head.parent) return rows;
  const paths = rowPaths(draft.snapshot.table(head.parent.table));
  const [indexes, parentPathOf] = [indexPaths(paths), parentPathReader(head)];
  const parentOf = (row?: Row) => row && indexes.get(joinPath(parentPathOf(row)));
  const { rows: others } = draft.snapshot.table(head.id);
  const [above, below] = [parentOf(others[index - 1]), parentOf(others[index])];
  return rows.map((row) => {
    const own = parentOf(row)!;
    if (own >= (above ?? 0) && own <= (below ?? Infinity)) return row;
    // A row goes in front of the one that it is dropped on.
    const path = paths[below ?? above!]!;
    const copy = { ...row, cells: [...row.cells] };
    ancestorColumns(head).forEach(({ id }, depth) => putText(copy, id, path[depth]!));
    return copy;
  });
}

const inTableOrder = (rows: PlacedRow[]) => rows.toSorted((a, b) => a.index - b.index);
const idsOf = (rows: PlacedRow[]) => rows.map(({ row }) => row.id);

export const rowChanges = {
  /** Adds `count` rows, each with the texts in `cells`, which are indexed by column id. */
  addRows: change(
    'addRows',
    placeSchema.extend({
      count: z.int().min(1).max(MAX_ADDED).default(1),
      cells: z.array(z.string()).default([]),
    }),
    (draft, { count, cells, ...place }, context) => {
      const head = draft.head(place.table);
      const { name, columns } = head;
      // A child row that is added beside another has the same parent.
      const [beside] = rowsIn(draft.snapshot, head, [place.before ?? place.after ?? []].flat());
      const blank: Row = { id: 0, cells: [] };
      for (const column of beside ? ancestorColumns(head) : [])
        putText(blank, column.id, textOf(beside!.row, column));
      const empty = Array.from({ length: count }, () => ({ cells: [...blank.cells] }));
      const added = insertRows(draft, place.table, empty, positionOf(draft, place));
      const given = columns.filter((column) => cells[column.id] && !isCounter(column));
      const written = added.flatMap((placed) =>
        given.map((column) => ({ ...placed, column, text: cells[column.id]! })),
      );
      writeCells(draft, place.table, written, context);
      return { name, added: idsOf(added) };
    },
  ),

  duplicateRows: change(
    'duplicateRows',
    z.object({ table: z.int(), rows: rowsSchema }),
    (draft, { table, rows }) => {
      const head = draft.head(table);
      const originals = inTableOrder(rowsIn(draft.snapshot, head, rows));
      const copies = copyRows(
        draft,
        head,
        originals.map(({ row }) => row),
      );
      const added = idsOf(insertRows(draft, table, copies, (originals.at(-1)?.index ?? 0) + 1));
      copyChildren(draft, { heads: [head, head], pairs: added.map((id, at) => [originals[at]!.row.id, id]) });
      return { name: head.name, added };
    },
  ),

  /** `to` is a position in the table as it is now: the rows go in front of the one that is there. */
  moveRows: change(
    'moveRows',
    z.object({ table: z.int(), rows: rowsSchema, to: z.int().min(0) }),
    (draft, { table, rows, to }) => {
      const head = draft.head(table);
      const moved = inTableOrder(rowsIn(draft.snapshot, head, rows));
      const index = Math.min(to, countRows(head.groups)) - moved.filter((placed) => placed.index < to).length;
      removeRows(draft, table, moved);
      const after = adoptedAt(
        draft,
        draft.head(table),
        index,
        moved.map(({ row }) => row),
      );
      draft.apply([{ kind: 'spliceRows', table, index, before: [], after }]);
      return { name: head.name };
    },
  ),

  deleteRows: change(
    'deleteRows',
    deletingSchema.extend({ rows: rowsSchema }),
    (draft, { table, rows, onlyIfUnused }, { models }) => {
      const head = draft.head(table);
      const gone = rowsIn(draft.snapshot, head, rows);
      const usages = deleteRows(draft, models, head, gone);
      reportUsages(
        draft,
        nameRows(
          head,
          gone.map(({ row, index }) => nameRow(head, row, index)),
        ),
        usages,
        onlyIfUnused,
      );
      return { name: head.name };
    },
  ),
};
