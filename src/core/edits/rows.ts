import { z } from 'zod';
import type { ModelInfo } from '../../sdk';
import type { Read } from '../formulas/compiler';
import { rowsIn, rowsSchema } from '../project/areas';
import type { Draft } from '../project/draft';
import type { SpliceRows } from '../project/operations';
import { countRows, maxRowId, type PlacedRow } from '../project/pages';
import type { TableHead } from '../project/snapshot';
import { nameRow } from '../tables/address';
import { isResult, putText, type Row } from '../tables/table';
import { changedFormulas } from '../usages/formula-effects';
import { mentionsIn, type FormulaHolder } from '../usages/formula-holders';
import { distinct, usagesOfRows, type Usage } from '../usages/usages';
import { writeCells } from './cells';
import { change } from './change';
import { deletingSchema, nameRows, reportUsages } from './deleting';
import { keyAssigner } from './new-keys';

const MAX_ADDED = 100_000;

/** Where new rows go: before or after the row with this id, or with neither, at the end of the table. */
const placeSchema = z.object({ table: z.int(), before: z.int().optional(), after: z.int().optional() });

function positionOf(draft: Draft, { table, before, after }: z.infer<typeof placeSchema>): number {
  const [head, beside] = [draft.head(table), before ?? after];
  if (beside === undefined) return countRows(head.groups);
  return rowsIn(draft.snapshot, head, [beside])[0]!.index + (before === undefined ? 1 : 0);
}

/** Gives the rows their ids, and puts them at `index` or at the end. */
export function insertRows(
  draft: Draft,
  table: number,
  rows: Omit<Row, 'id'>[],
  index?: number,
): PlacedRow[] {
  const { groups, source } = draft.head(table);
  // A deleted row's id is never reused, or an export would take the new row for the old one.
  const lastId = (source?.rowIds ?? []).reduce(
    (max, [first, count]) => Math.max(max, first + count - 1),
    Math.max(maxRowId(groups), maxRowId(draft.start.byId('tables', table)?.groups ?? [])),
  );
  const start = index ?? countRows(groups);
  const after = rows.map((row, at) => ({ id: lastId + 1 + at, ...row }));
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
  const giveKey = keyAssigner(draft, head);
  return rows.map((row) => {
    const copy = { ...row, cells: [...row.cells] };
    giveKey(copy);
    for (const column of head.columns) if (isResult(row, column)) putText(copy, column.id, '');
    const { id, ...content } = copy;
    return content;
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
      const { name, columns } = draft.head(place.table);
      const empty = Array.from({ length: count }, () => ({ cells: [] }));
      const added = insertRows(draft, place.table, empty, positionOf(draft, place));
      const given = columns.filter(({ id }) => cells[id]);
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
      return {
        name: head.name,
        added: idsOf(insertRows(draft, table, copies, (originals.at(-1)?.index ?? 0) + 1)),
      };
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
      draft.apply([{ kind: 'spliceRows', table, index, before: [], after: moved.map(({ row }) => row) }]);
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
