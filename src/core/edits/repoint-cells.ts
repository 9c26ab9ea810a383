import { diffTable } from '../project/changed-rows';
import type { Draft } from '../project/draft';
import type { SetCell } from '../project/operations';
import { isResult, textOf } from '../tables/table';
import type { Pointer } from '../usages/usages';

/** A column whose cells hold a table's keys. With `rows`, only the cells of those rows do. */
export type KeyCells = Pointer & { rows?: ReadonlySet<number> };

/** The edits that bring a column of references up to date with renamed rows. */
export function repointColumn(
  draft: Draft,
  { from, column, rows }: KeyCells,
  rewrite: (text: string) => string,
): SetCell[] {
  // A reference that this same change has written is already meant for the new keys, and is left alone.
  const { cells } = diffTable(
    draft.snapshot.objects,
    draft.start.byId('tables', from.id),
    draft.head(from.id),
  );
  return draft.snapshot.table(from.id).rows.flatMap((row): SetCell[] => {
    const before = textOf(row, column);
    const isLeft = isResult(row, column) || cells.get(column.id)?.has(row.id) || (rows && !rows.has(row.id));
    const after = isLeft ? before : rewrite(before);
    return after === before
      ? []
      : [{ kind: 'setCell', table: from.id, row: row.id, column: column.id, before, after }];
  });
}
