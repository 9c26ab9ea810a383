// Changes and queries, as the main process and the workers both run them.
import { changes, type ChangeName } from '../../core/edits';
import type { Change, Surroundings } from '../../core/edits/change';
import { settle, type Settling } from '../../core/edits/settle';
import { changedTables } from '../../core/project/changed-rows';
import { Draft } from '../../core/project/draft';
import type { Hash, Objects } from '../../core/project/objects';
import type { Operation } from '../../core/project/operations';
import { Snapshot } from '../../core/project/snapshot';
import { wholeColumnTest, type TypeRowReader } from '../../core/project/whole-columns';
import { queries, type QueryName } from '../../core/queries';
import type { Query } from '../../core/queries/query';
import { modelsOf } from '../own-models/trust';
import { keepUnedited } from './store-table';

/** About 8,000 rows, which keeps the main process within a frame or two. */
const QUICK_OBJECTS = 128;
/** A step with more operations is logged as whole tables. */
const LOGGED_OPERATIONS = 2000;

/** What ends every plan. Returns the operations to log. */
export function conclude(draft: Draft, options?: Pick<Settling, 'adopt' | 'staysWhole'>): Operation[] {
  settle(draft, { ...options, models: modelsOf(draft.snapshot) });
  for (const [old] of changedTables(draft.start, draft.snapshot)) if (old) keepUnedited(draft, old);
  const size = draft.operations.reduce(
    (sum, step) => sum + (step.kind === 'spliceRows' ? 1 + step.before.length + step.after.length : 1),
    0,
  );
  return size > LOGGED_OPERATIONS ? draft.compacted() : draft.operations;
}

export class TooLarge extends Error {}

/** `readTypeRow` is asked only when a fraction meets a column of whole numbers whose file may declare that type. */
export function planner(readTypeRow: (snapshot: Snapshot) => TypeRowReader) {
  const surroundingsOf = (snapshot: Snapshot): Surroundings => ({
    models: modelsOf(snapshot),
    staysWhole: wholeColumnTest(snapshot, readTypeRow(snapshot)),
  });
  return {
    planChange(snapshot: Snapshot, name: ChangeName, input: unknown) {
      const { action, plan } = changes[name] as Change;
      const draft = new Draft(snapshot);
      const surroundings = surroundingsOf(snapshot);
      const result = plan(draft, input, surroundings);
      return {
        label: { action, name: result.name },
        operations: conclude(draft, surroundings),
        result: { ...result, warnings: draft.warnings },
      };
    },
    answerQuery: (snapshot: Snapshot, name: QueryName, input: unknown): unknown =>
      (queries[name] as Query).answer(snapshot, input, surroundingsOf(snapshot)),
  };
}

/** For the main process, which leaves reading a file to a worker and so starts without loading the formats. */
export const quickPlanner = planner(() => () => {
  throw new TooLarge();
});

/** The same snapshot, but work on it throws `TooLarge` once it has touched more than a few pages of rows. */
export function withPageLimit({ objects, hash }: Snapshot): Snapshot {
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
