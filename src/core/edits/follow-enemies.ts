// When an enemy gets a new name, updates the timelines that spawn it.
import type { ModelInfo } from '../../sdk';
import type { Draft } from '../project/draft';
import type { SetCell } from '../project/operations';
import type { Snapshot, TableHead } from '../project/snapshot';
import type { Column } from '../tables/table';
import { isTbd } from '../tables/values';
import { EnemyRenamer, enemyNameOf, namingColumn, timelinesOfEnemies } from '../usages/enemy-names';
import { modelPointersInto } from '../usages/model-pointers';
import { repointColumn } from './repoint-cells';

/** Renames enemies in the timelines that name them by their key, or else `by` this column. Returns how many changed. */
export function renameInBindings(
  draft: Draft,
  models: readonly ModelInfo[],
  head: TableHead,
  enemies: EnemyRenamer,
  by?: Column,
): number {
  let count = 0;
  for (const scenario of timelinesOfEnemies(draft.snapshot, models, head)) {
    const binding =
      namingColumn(scenario.binding, head)?.id === by?.id && enemies.inBinding(scenario.binding);
    if (!binding) continue;
    draft.put('scenarios', scenario.id, { ...scenario, binding });
    count++;
  }
  return count;
}

/** Follows edits of a column by which a timeline names its enemies in place of their key. Returns how many places changed. */
export function followEnemyNames(
  draft: Draft,
  models: readonly ModelInfo[],
  before: Snapshot,
  head: TableHead,
  edits: SetCell[],
): number {
  const columns = timelinesOfEnemies(before, models, head).flatMap(
    ({ binding }) => namingColumn(binding, head) ?? [],
  );
  return [...new Set(columns)].reduce((count, by) => {
    const own = edits.filter(({ column }) => column === by.id);
    if (own.length === 0) return count;
    const [old, now] = [before, draft.snapshot].map((snapshot) =>
      Map.groupBy(snapshot.table(head.id).rows, (row) => enemyNameOf(head, row, by)),
    );
    const names = own
      .map((edit) => [edit.before.trim(), edit.after.trim()] as const)
      .filter(
        ([from, to]) =>
          from &&
          to &&
          !isTbd(from) &&
          !isTbd(to) &&
          !now!.has(from) &&
          old!.get(from)?.length === 1 &&
          now!.get(to)?.length === 1,
      );
    const enemies = new EnemyRenamer(before, head, new Map(names), by);
    const cells = modelPointersInto(before, models, head, by)
      .filter(({ isShared }) => !isShared)
      .flatMap((pointer) => repointColumn(draft, pointer, (text) => enemies.inText(text)));
    draft.apply(cells);
    return count + cells.length + renameInBindings(draft, models, head, enemies, by);
  }, 0);
}
