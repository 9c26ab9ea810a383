// Restoring one table undoes its renames and additions, while the rest of the project stays as it is. Whatever
// names one of its columns or rows is updated, and what cannot be updated is reported.
import type { ModelInfo } from '../../sdk';
import { UserError } from '../base/problems';
import { compareHeads } from '../diff/heads';
import { nameRows, reportUsages } from '../edits/deleting';
import { renameColumn } from '../edits/follow-renames';
import { setCells } from '../edits/follow-keys';
import { followRows } from '../edits/follow-rows';
import { deleteRows } from '../edits/rows';
import { recalculated } from '../edits/unfollowed-keys';
import { Book } from '../formulas/book';
import { placeOf } from '../project/areas';
import type { Draft } from '../project/draft';
import type { SetCell } from '../project/operations';
import type { Snapshot, TableHead } from '../project/snapshot';
import { builtInChecks } from '../rules/built-in';
import { nameRow } from '../tables/address';
import { isPlaceColumn } from '../tables/family';
import { keyColumns, textOf } from '../tables/table';
import { usagesOfColumn, usagesOfTable, type Usage } from '../usages/usages';
import { columnIn } from './counterparts';

const BREAKAGES: string[] = ['keyNotFollowed', 'restoreBreaks', 'restoredDangles', 'stillUsedMore'];

/** Uses inside the table do not matter, because its own formulas and cells are about to be replaced. */
const isOutside = (head: TableHead) => (usage: Usage) =>
  usage.collection !== 'tables' || usage.id !== head.id;

function takeBackColumns(draft: Draft, old: TableHead, now: TableHead): void {
  for (const column of now.columns.filter((own) => !columnIn(old, now, own))) {
    const usages = usagesOfColumn(draft.snapshot, now, column).filter(isOutside(now));
    reportUsages(draft, `${now.name}.${column.name}`, usages, false, 'restoreBreaks');
  }
  for (const column of now.columns) {
    // A column counts as renamed only where no other has taken its earlier name.
    const { name } = columnIn(old, now, column) ?? column;
    if (name !== column.name) renameColumn(draft, draft.head(now.id), column, name);
  }
}

function takeBackRows(
  draft: Draft,
  models: readonly ModelInfo[],
  earlier: Snapshot,
  old: TableHead,
  table: number,
) {
  const [head, before, after] = [draft.head(table), earlier.table(old.id), draft.snapshot.table(table)];
  const changes = compareHeads([earlier, draft.snapshot], old, head).rows;
  const added = changes.flatMap((change) =>
    change.before ? [] : { row: after.rows[change.after!.index]!, index: change.after!.index },
  );
  if (added.length > 0) {
    const name = nameRows(
      head,
      added.map(({ row, index }) => nameRow(head, row, index)),
    );
    const usages = deleteRows(draft, models, head, added).filter(isOutside(head));
    reportUsages(draft, name, usages, false, 'restoreBreaks');
  }
  const [oldKey, key] = [keyColumns(old), keyColumns(head)];
  if (oldKey.map(({ name }) => name).join() !== key.map(({ name }) => name).join()) {
    const usages = key
      .flatMap((column) => usagesOfColumn(draft.snapshot, head, column))
      .filter(isOutside(head));
    return reportUsages(draft, `${head.name}.${key[0]?.name}`, usages, false, 'restoreBreaks');
  }
  const edits = changes.flatMap((change) => {
    const [was, row] = [before.rows[change.before?.index ?? -1], after.rows[change.after?.index ?? -1]];
    return (was && row ? key : []).flatMap((column, at): SetCell[] => {
      const texts = { before: textOf(row!, column), after: textOf(was!, oldKey[at]!) };
      return texts.before === texts.after || isPlaceColumn(column)
        ? []
        : [{ kind: 'setCell', table, row: row!.id, column: column.id, ...texts }];
    });
  });
  setCells(draft, models, table, edits);
}

/** The references and formulas of a table that lead nowhere, by their place. */
function danglingIn(snapshot: Snapshot, table: number): Map<string, Usage> {
  const book = new Book(snapshot);
  const { head, rows } = book.sheet(table);
  const placed = new Map(rows.map((row, index) => [row.id, { row, index }]));
  const faults = builtInChecks(book)
    .filter(
      ({ sheet, rule }) => sheet.head.id === table && (rule === 'reference' || rule === 'formula-error'),
    )
    .flatMap(({ check }) => (Array.isArray(check) ? check : check.run(() => [...placed.values()])));
  return new Map(
    faults.map(({ row, column: id }) => {
      const column = head.columns.find((own) => own.id === id)!;
      const { place: name, cell } =
        row === undefined
          ? { place: `${head.name}.${column.name}`, cell: undefined }
          : placeOf(head, { ...placed.get(row)!, column });
      return [`${placed.get(row!)?.index} ${column.name}`, { collection: 'tables', id: table, name, cell }];
    }),
  );
}

interface TableRestoring {
  earlier: Snapshot;
  /** The table then and now. One is missing if the table has been added or deleted since. */
  old?: TableHead;
  now?: TableHead;
  onlyIfUnused?: boolean;
}

/** Updates the rest of the project around a call of `putBack`, which replaces the table itself. */
export function followRestoredTable(
  draft: Draft,
  models: readonly ModelInfo[],
  { earlier, old, now, onlyIfUnused }: TableRestoring,
  putBack: () => void,
): void {
  const id = now?.id ?? draft.snapshot.nextId('tables');
  if (now && !old) reportUsages(draft, now.name, usagesOfTable(draft.snapshot, now), false, 'restoreBreaks');
  if (now && old) {
    takeBackColumns(draft, old, now);
    takeBackRows(draft, models, earlier, old, id);
    // The renames were undone only so that their uses would follow. `putBack` needs the table as it was before.
    draft.put('tables', id, now);
  }
  putBack();
  followRows(draft, models, { byContent: true });
  if (old) {
    const known = danglingIn(earlier, old.id);
    const found = [...danglingIn(recalculated(draft, draft.snapshot, false), id)];
    const usages = found.flatMap(([place, usage]) => (known.has(place) ? [] : usage));
    reportUsages(draft, draft.head(id).name, usages, false, 'restoredDangles');
  }
  const breakages = draft.warnings.filter(({ code }) => BREAKAGES.includes(code));
  if (onlyIfUnused && breakages.length > 0) throw new UserError(breakages);
}
