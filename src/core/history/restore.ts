// Brings back all of an earlier snapshot, or one table, row or cell of it.
import { z } from 'zod';
import type { ModelInfo } from '../../sdk';
import { findNamed, UserError, refuse } from '../base/problems';
import type { RowChange } from '../diff/changes';
import { matchSources, matchTables } from '../diff/match';
import { compareHeads } from '../diff/heads';
import { listPairs } from '../row-matching/pairing';
import { writeCells } from '../edits/cells';
import { reportUsages } from '../edits/deleting';
import { deleteRows, insertRows } from '../edits/rows';
import { ConflictResolver } from '../merge/conflicts';
import { mergeHeads } from '../merge/heads';
import { bringBack } from '../merge/returning-rows';
import type { Draft } from '../project/draft';
import { COLLECTIONS, type Snapshot, type TableHead } from '../project/snapshot';
import { isSameState, type Source } from '../project/source';
import { findColumn, findRow, formatAddress, nameRow, parseRowNames } from '../tables/address';
import {
  ancestorColumns,
  isPlaceColumn,
  joinPath,
  parentPathReader,
  withDescendants,
} from '../tables/family';
import { isResult, putTag, putText, textOf, type Row, type Table } from '../tables/table';
import { columnIn } from './counterparts';
import { pathsToday, withPathsToday } from './restore-family';
import { followRestoredTable } from './restore-names';
import { computedTest } from '../project/computed';

/** Without a table, everything is restored. A row is named as in an address, or given by its current id. */
export const restoreRequestSchema = z.object({
  table: z.string().optional(),
  row: z.union([z.string(), z.int()]).optional(),
  column: z.string().optional(),
  /** If restoring a part would break something, this refuses and says what. Without it, that is only a warning. */
  onlyIfUnused: z.boolean().optional(),
});
export type RestoreRequest = z.infer<typeof restoreRequestSchema>;

/** Today's source for each earlier one, by the earlier one's id. */
const sourcesNow = (earlier: Snapshot, { start }: Draft) =>
  new Map(
    matchSources(earlier.all('sources'), start.all('sources')).pairs.map(([old, now]) => [old.id, now]),
  );

/** A restored source keeps its current path, because the project may have been moved or copied since. */
const withCurrentPath = (source: Source, now?: Source): Source =>
  now ? { ...source, path: now.path } : source;

function restoreAll(draft: Draft, earlier: Snapshot): void {
  const now = sourcesNow(earlier, draft);
  for (const collection of COLLECTIONS)
    if (collection !== 'sources' && collection !== 'models')
      draft.putAll(collection, earlier.all(collection));
  const folders = new Map(draft.snapshot.all('models').map(({ name, folder }) => [name, folder]));
  draft.putAll(
    'models',
    earlier.all('models').map((model) => ({ ...model, folder: folders.get(model.name) ?? model.folder })),
  );
  draft.putAll(
    'sources',
    earlier.all('sources').map((source) => withCurrentPath(source, now.get(source.id))),
  );
  // The settings were restored with the tables, so the row names in them need no updating.
  draft.rowsNamedIn = draft.snapshot;
}

function restoreTable(
  draft: Draft,
  earlier: Snapshot,
  old: TableHead | undefined,
  now: TableHead | undefined,
  restored: ReadonlySet<number>,
): void {
  const { snapshot } = draft;
  if (!old) draft.put('tables', now!.id, null);
  else {
    const wanted = old.source && earlier.byId('sources', old.source.source);
    const current = wanted && sourcesNow(earlier, draft).get(wanted.id);
    const isShared = snapshot
      .all('tables')
      .some((head) => !restored.has(head.id) && current && head.source?.source === current.id);
    const place = { id: now?.id ?? snapshot.nextId('tables'), name: now?.name ?? old.name };
    if (isShared && !isSameState(current, wanted)) {
      // The workbook's other sheets are not restored, so the old cells are merged into today's table and keep its file.
      const heads = { base: now, mine: now, theirs: old };
      const sides = { base: snapshot, mine: snapshot, theirs: earlier };
      const { head } = mergeHeads(sides, heads, new ConflictResolver({ prefer: 'theirs' }), {
        file: 'mine',
        relation: 'related',
        isWritten: () => false,
        ignoresFamily: true,
      });
      draft.put('tables', place.id, { ...head, ...place });
    } else {
      const id = current?.id ?? snapshot.nextId('sources');
      if (wanted && !isShared) draft.put('sources', id, { ...withCurrentPath(wanted, current), id });
      draft.put('tables', place.id, {
        ...old,
        ...place,
        source: old.source && { ...old.source, source: id },
      });
    }
  }
  draft.dropUnusedSources();
}

/** Finds the row's entry in the diff. A name is looked up in the earlier table first. */
function findChange(rows: RowChange[], before: Table, after: Table, row: string | number): RowChange {
  if (typeof row === 'number')
    return rows.find((change) => change.after?.id === row) ?? refuse('changedSince');
  const indexIn = (table: Table) => findRow(table, parseRowNames(row, table)[0] ?? { position: 0 });
  try {
    const index = indexIn(before);
    return rows.find((change) => change.before?.index === index)!;
  } catch (error) {
    if (!(error instanceof UserError) || error.is('repeatedKey')) throw error;
    const index = indexIn(after);
    return rows.find((change) => change.after?.index === index)!;
  }
}

function restoreRow(
  draft: Draft,
  earlier: Snapshot,
  [old, now]: TableHead[],
  { row, column, onlyIfUnused }: RestoreRequest,
  models: readonly ModelInfo[],
): string {
  const [before, after] = [earlier.table(old!.id), draft.snapshot.table(now!.id)];
  const { rows } = compareHeads([earlier, draft.snapshot], old, now, true);
  const change = findChange(rows, before, after, row!);
  const [oldRow, ownRow] = [before.rows[change.before?.index ?? -1], after.rows[change.after?.index ?? -1]];
  const name = ownRow
    ? nameRow(after, ownRow, change.after!.index)
    : nameRow(before, oldRow!, change.before!.index);
  const wanted = column === undefined ? after.columns : [findColumn(after, column)];
  const pairs = wanted.flatMap((own) => {
    const earlierColumn = columnIn(old!, now!, own);
    return earlierColumn && !own.helper && !isPlaceColumn(own) ? { own, earlierColumn } : [];
  });
  const place = column === undefined ? `${after.name}[${name}]` : formatAddress(after.name, name, column);
  if (column !== undefined && (!oldRow || !ownRow || pairs.length === 0))
    refuse('notOnBothSides', {}, { place });
  // Writing an empty text makes a cell follow its formula again.
  const [wasComputed, isComputed] = [old!, now!].map((head) => computedTest(earlier.objects, head));
  function textFor({ own, earlierColumn }: (typeof pairs)[number]): string {
    if (now!.source?.sheet && wasComputed!(oldRow!, earlierColumn)) {
      if (!ownRow || ownRow.tags?.[own.id]?.override) return '';
      if (isComputed!(ownRow, own)) {
        const differs = textOf(ownRow, own) !== textOf(oldRow!, earlierColumn);
        return differs && column !== undefined
          ? refuse('resultNotRestored', {}, { place })
          : textOf(ownRow, own);
      }
    }
    return own.formula !== undefined && isResult(oldRow!, earlierColumn)
      ? ''
      : textOf(oldRow!, earlierColumn);
  }

  if (!oldRow) {
    const usages = deleteRows(draft, models, now!, [{ row: ownRow!, index: change.after!.index }]);
    reportUsages(draft, place, usages, onlyIfUnused, 'restoreBreaks');
  } else if (ownRow) {
    const cells = pairs.map((pair) => ({
      row: ownRow,
      index: change.after!.index,
      column: pair.own,
      text: textFor(pair),
      isExact: true,
    }));
    writeCells(draft, after.id, cells, { models, overwriteFormulas: true, onlyIfUnused });
  } else {
    const copy: Row = { id: 0, cells: [] };
    for (const pair of pairs) {
      putText(copy, pair.own.id, textFor(pair));
      putTag(copy, pair.own.id, oldRow.tags?.[pair.earlierColumn.id] ?? null);
    }
    const above = rows.slice(0, rows.indexOf(change)).findLast((other) => other.after);
    if (old!.parent && now!.parent) {
      const paths = pathsToday([earlier, draft.snapshot], old!.parent.table, now!.parent.table);
      const path =
        paths.get(joinPath(parentPathReader(old!)(oldRow))) ?? refuse('parentIsGone', {}, { place });
      ancestorColumns(now!).forEach(({ id }, depth) => putText(copy, id, path[depth]!));
    }
    const { id, ...content } = copy;
    const [added] = insertRows(draft, after.id, [content], (above?.after!.index ?? -1) + 1);
    bringBack(draft, earlier, { heads: [old!, now!], pairs: [[oldRow.id, added!.row.id]] });
  }
  return place;
}

type TablePair = [old: TableHead | undefined, now: TableHead | undefined];

/** Restores a table together with its children, which are part of its rows. `tables` pairs all tables then and now. */
function restoreFamily(
  draft: Draft,
  earlier: Snapshot,
  tables: TablePair[],
  [old, now]: TablePair,
  onlyIfUnused: boolean | undefined,
  models: readonly ModelInfo[],
): void {
  const family = now ? withDescendants(draft.snapshot, now) : [];
  const pairs = [
    ...(old ? withDescendants(earlier, old) : []).map((head) => tables.find(([then]) => then === head)!),
    ...tables.filter(([then, head]) => !then && family.includes(head!)),
  ];
  const ids = new Map(tables.flatMap(([then, head]) => (then && head ? [[then.id, head.id]] : [])));
  const parentNow = ({ parent, name }: TableHead) =>
    parent && { ...parent, table: ids.get(parent.table) ?? refuse('parentIsGone', {}, { place: name }) };
  const paths = old?.parent && pathsToday([earlier, draft.snapshot], old.parent.table, parentNow(old)!.table);
  const restored = new Set(pairs.flatMap(([, head]) => head?.id ?? []));
  for (const [then, head] of pairs) {
    if (then && !head) ids.set(then.id, draft.snapshot.nextId('tables'));
    if (then) restored.add(ids.get(then.id)!);
    const linked = then && paths ? withPathsToday(earlier, then, paths, ancestorColumns(old).length) : then;
    followRestoredTable(draft, models, { earlier, old: then, now: head, onlyIfUnused }, () =>
      restoreTable(draft, earlier, linked && { ...linked, parent: parentNow(linked) }, head, restored),
    );
  }
}

/** Returns the name of the part that was restored, if it was only a part. */
export function restore(
  draft: Draft,
  earlier: Snapshot,
  what: RestoreRequest,
  models: readonly ModelInfo[],
): string | undefined {
  if (what.table === undefined) return void restoreAll(draft, earlier);
  const tables = listPairs(matchTables(earlier.all('tables'), draft.snapshot.all('tables')));
  const named = [1, 0].flatMap((side) =>
    tables.flatMap((pair) => (pair[side] ? { name: pair[side].name, pair } : [])),
  );
  const { name, pair } = findNamed(named, what.table, 'unknownTable');
  const [old, now] = pair;
  if (what.row !== undefined) {
    if (!old || !now) refuse('notOnBothSides', {}, { place: name });
    return restoreRow(draft, earlier, [old, now], what, models);
  }
  restoreFamily(draft, earlier, tables, pair, what.onlyIfUnused, models);
  return now?.name ?? name;
}
