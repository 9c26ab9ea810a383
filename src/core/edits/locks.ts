// Locks are enforced by comparing the project before and after a change, so that no way of editing can bypass them.
import { problem, UserError, type Problem } from '../base/problems';
import { diffTable } from '../project/changed-rows';
import { findRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { formatAddress, nameRow } from '../tables/address';
import { withoutHelpers, type Column } from '../tables/table';

const MAX_NAMED = 20;

const shapeOf = (column?: Column) =>
  JSON.stringify([column?.name, column?.type, column?.formula, column?.helper]);

function lockViolations({ objects }: Snapshot, old: TableHead, now: TableHead | undefined): Problem[] {
  const table = old.name;
  const tableLocked = problem(old.lock === 'rows' ? 'rowsLocked' : 'tableLocked', { table });
  const lockOn = (column: Column) => {
    if (column.locked) return problem('columnLocked', { table, name: column.name });
    const isHeld = old.lock === 'all' ? !column.helper : old.lock === 'rows' && old.key.includes(column.id);
    return isHeld ? tableLocked : undefined;
  };
  const held = old.columns.filter(lockOn);
  if (!old.lock && held.length === 0) return [];
  if (!now) return [old.lock ? tableLocked : lockOn(held[0]!)!];

  const reshaped = held.find(
    (column) => shapeOf(column) !== shapeOf(now.columns.find(({ id }) => id === column.id)),
  );
  if (reshaped) return [lockOn(reshaped)!];
  const diff = diffTable(objects, old, now);
  const [before, after] = [old, now].map((head) =>
    withoutHelpers(head)
      .columns.map(({ id }) => id)
      .join(),
  );
  const isRearranged = old.lock === 'all' && (diff.reordered || before !== after);
  if (
    isRearranged ||
    (old.lock && (diff.added.size + diff.removed.size > 0 || old.key.join() !== now.key.join()))
  )
    return [tableLocked];
  return held
    .filter(({ helper }) => !helper)
    .flatMap((column) => {
      const ids = new Set([...(diff.cells.get(column.id) ?? [])].slice(0, MAX_NAMED));
      return findRows(objects, old.groups, ids).map(({ row, index }) => ({
        ...lockOn(column)!,
        place: formatAddress(table, nameRow(old, row, index), column.name),
        cell: { table: old.id, row: row.id, column: column.id },
      }));
    });
}

/** Only the locks in `before` count, so one step cannot both unlock a table and edit it. */
export function checkLocks(before: Snapshot, after: Snapshot): void {
  if (before.root.tables === after.root.tables) return;
  const same = new Set(after.root.tables);
  const problems = before
    .all('tables')
    .flatMap((old, at) =>
      same.has(before.root.tables![at]!) ? [] : lockViolations(after, old, after.byId('tables', old.id)),
    );
  if (problems.length > 0) throw new UserError(problems.slice(0, MAX_NAMED));
}
