// When a file renumbers its keys, references to them follow. But whoever edited it may have renumbered the references
// too, in a file that was pulled earlier. Following again would point them at the wrong rows, so the user is asked.
import type { ConflictResolver } from '../../core/merge/conflicts';
import { diffTables } from '../../core/project/changed-rows';
import type { Draft } from '../../core/project/draft';
import type { SetCell } from '../../core/project/operations';
import { nameRow } from '../../core/tables/address';
import { textOf } from '../../core/tables/table';
import { identityOfRow, keysIn } from '../../core/usages/usages';

const SHOWN_ROWS = 8;

/** Call it after merging files into the draft. `read` has the ids of the sources whose files had changed. */
export function confirmRenumbering(draft: Draft, read: readonly number[], resolver: ConflictResolver): void {
  const { start, snapshot } = draft;
  for (const [id, { cells, earlier }] of diffTables(start, snapshot)) {
    const link = start.byId('tables', id)?.source;
    if (!link || read.includes(link.source)) continue;
    const table = snapshot.table(id);
    for (const column of table.columns.filter((own) => own.references && cells.has(own.id))) {
      const target = snapshot.all('tables').find(({ name }) => name === column.references);
      if (!target) continue;
      const keys = new Set(snapshot.table(target.id).rows.map((row) => identityOfRow(target, row)));
      const followed = table.rows.flatMap((row, index) => {
        const old = cells.get(column.id)!.has(row.id) && earlier.get(row.id);
        return old ? { row, index, was: textOf(old, column), now: textOf(row, column) } : [];
      });
      // A key that names no row any more cannot have been renumbered already.
      const stillFit = followed.every(({ was }) => keysIn(was, column).every((key) => keys.has(key)));
      if (followed.length === 0 || !stillFit) continue;
      const shown = followed.slice(0, SHOWN_ROWS);
      const answer = resolver.ask({
        kind: 'bothChanged',
        subject: 'column',
        name: `${table.name}.${column.name}`,
        field: ['renumbered'],
        headings: shown.map(({ row, index }) => nameRow(table, row, index)),
        mine: shown.map(({ was }) => was),
        theirs: shown.map(({ now }) => now),
      });
      if (answer !== 'mine') continue;
      draft.apply(
        followed.map(({ row, was, now }): SetCell => {
          return { kind: 'setCell', table: id, row: row.id, column: column.id, before: now, after: was };
        }),
      );
      // The notice of how many references followed is no longer true.
      const notice = draft.warnings.findIndex(
        ({ code, details }) => code === 'keysFollowed' && details.table === target.name,
      );
      if (notice >= 0) draft.warnings.splice(notice, 1);
    }
  }
}
