// Finds what still depends on an old key after `follow-keys.ts` has updated all that it can.
import type { ModelInfo } from '../../sdk';
import type { Read } from '../formulas/book';
import { recalculate } from '../formulas/recalculate';
import { Draft } from '../project/draft';
import { applyOperations } from '../project/operations';
import type { Snapshot, TableHead } from '../project/snapshot';
import { formatRowName } from '../tables/address';
import { keyOf } from '../tables/table';
import { timelinesOfEnemies } from '../usages/enemy-names';
import { changedFormulas, formulaReads } from '../usages/formula-effects';
import { mentionsIn, type FormulaHolder } from '../usages/formula-holders';
import { modelPointersInto } from '../usages/model-pointers';
import { namedRowsIn } from '../usages/row-names';
import {
  distinct,
  identityOfRow,
  pointersInto,
  usagesOfEnemies,
  usagesOfKeys,
  type Pointer,
} from '../usages/usages';
import { nameRows, reportUsages } from './deleting';
import { followParents } from './follow-parents';

/** The keys of one table that have changed. */
export interface KeyChange {
  head: TableHead;
  /** Each renamed key, by the `identityOf` of its old value. */
  renamed: Map<string, { from: string[]; to: string[] }>;
  /** The columns whose cells were updated to the new keys. */
  pointers: Pointer[];
  /** How many cells, formulas and settings were updated. */
  followed: number;
}

/** Whether a formula searches a table by key. One that reads only its own key, such as `id * 100`, does not. */
const matchesByKey = (head: TableHead, reads: readonly Read[]) =>
  reads.some(({ table, column }) => table === head.id && head.key.includes(column!)) &&
  reads.some(({ reach }) => reach === 'any');

/** Whether anything may name a row of this table. Most tables fail this quick test, and need no references updated. */
export const mayBeNamed = (snapshot: Snapshot, models: readonly ModelInfo[], head: TableHead): boolean =>
  pointersInto(snapshot, head).length > 0 ||
  namedRowsIn(snapshot, models).some((named) => named.head.id === head.id) ||
  mentionsIn(snapshot).some(({ mentions }) =>
    mentions.some(({ table, kind }) => table === head.id && kind !== 'table' && kind !== 'column'),
  ) ||
  formulaReads(snapshot).some((reads) => matchesByKey(head, reads)) ||
  modelPointersInto(snapshot, models, head).length > 0 ||
  timelinesOfEnemies(snapshot, models, head).length > 0;

/** The snapshot as it will be once its formulas are recalculated. */
export function recalculated(
  { start, linked, operations }: Draft,
  snapshot: Snapshot,
  adopt = true,
): Snapshot {
  const trial = Object.assign(new Draft(snapshot), { linked, operations });
  followParents(trial);
  return applyOperations(trial.snapshot, recalculate(start, trial.snapshot, { adopt }));
}

/**
 * Reports what still names a key that is gone, and each formula whose results the renaming has changed. Working the
 * formulas out finds every way in which one can depend on a key, such as `Items[dropId + 1]` or `where itemId < 200`.
 */
export function reportUnfollowed(
  draft: Draft,
  models: readonly ModelInfo[],
  withOldKeys: Snapshot,
  changes: KeyChange[],
  onlyIfUnused?: boolean,
): void {
  const [before, after] = [recalculated(draft, withOldKeys), recalculated(draft, draft.snapshot)];
  for (const { head, renamed, pointers } of changes) {
    const kept = new Set(after.table(head.id).rows.map((row) => identityOfRow(head, row)));
    const gone = before.table(head.id).rows.filter((row) => !kept.has(identityOfRow(head, row)));
    const isPointer = ({ table, column }: Read) =>
      pointers.some((pointer) => pointer.from.id === table && pointer.column.id === column);
    const isSuspected = (_: FormulaHolder, reads: Read[]) =>
      renamed.size > 0 && (matchesByKey(head, reads) || reads.some(isPointer));
    const usages = distinct([
      ...usagesOfKeys(after, models, after.head(head.id), gone),
      ...usagesOfEnemies(after, models, after.head(head.id), gone, true),
      ...changedFormulas(before, after, isSuspected, (key) => renamed.get(key)?.to[0] ?? key),
    ]);
    const keys = [...[...renamed.values()].map(({ from }) => from), ...gone.map((row) => keyOf(head, row))];
    const names = [...new Set(keys.map((key) => formatRowName({ key })))];
    reportUsages(draft, nameRows(head, names), usages, onlyIfUnused, 'keyNotFollowed');
  }
}
