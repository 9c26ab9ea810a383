// Changes and queries, as the main process and the workers both run them.
import { changes, type ChangeName } from '../../core/changes';
import type { Change } from '../../core/changes/change';
import { settle } from '../../core/changes/settle';
import { changedTables } from '../../core/project/diff';
import { Draft } from '../../core/project/draft';
import type { Hash, Objects } from '../../core/project/objects';
import type { Operation } from '../../core/project/operations';
import { Snapshot } from '../../core/project/snapshot';
import { queries, type QueryName } from '../../core/queries';
import type { Query } from '../../core/queries/query';
import { modelsOf } from '../code/trust';
import { keepUnedited } from '../exchange/store-table';

/** About 8,000 rows, which keeps the main process within a frame or two. */
const QUICK_OBJECTS = 128;
/** A step with more operations is logged as whole tables. */
const LOGGED_OPERATIONS = 2000;

/** What ends every plan. Returns the operations to log. */
export function conclude(draft: Draft, options?: { adopt: boolean }): Operation[] {
  settle(draft, options);
  for (const [old] of changedTables(draft.start, draft.snapshot)) if (old) keepUnedited(draft, old);
  const size = draft.operations.reduce(
    (sum, step) => sum + (step.kind === 'spliceRows' ? 1 + step.before.length + step.after.length : 1),
    0,
  );
  return size > LOGGED_OPERATIONS ? draft.compacted() : draft.operations;
}

export function planChange(snapshot: Snapshot, name: ChangeName, input: unknown) {
  const { action, plan } = changes[name] as Change;
  const draft = new Draft(snapshot);
  const result = plan(draft, input, { models: modelsOf(snapshot) });
  return {
    label: { action, name: result.name },
    operations: conclude(draft),
    result: { ...result, warnings: draft.warnings },
  };
}

export const answerQuery = (snapshot: Snapshot, name: QueryName, input: unknown): unknown =>
  (queries[name] as Query).answer(snapshot, input, { models: modelsOf(snapshot) });

export class TooLarge extends Error {}

/** The same snapshot, but work on it throws `TooLarge` once it has touched more than a few pages of rows. */
export function rationed({ objects, hash }: Snapshot): Snapshot {
  const pages = new Set<Hash>();
  const count = (found: Hash, value: unknown) => {
    if (Array.isArray(value) && pages.add(found).size > QUICK_OBJECTS) throw new TooLarge();
    return found;
  };
  const counting: Objects = {
    get<T>(wanted: Hash) {
      const value = objects.get<T>(wanted);
      count(wanted, value);
      return value;
    },
    put: (value) => count(objects.put(value), value),
  };
  return new Snapshot(counting, hash);
}
