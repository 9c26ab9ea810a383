// Runs the entries of the two registries, changes and queries. The main process and the workers share this code.
import { changes, type ChangeName } from '../../core/edits';
import type { Change, EditContext } from '../../core/edits/change';
import { Draft } from '../../core/project/draft';
import type { Snapshot } from '../../core/project/snapshot';
import { wholeColumnTest, type TypeRowReader } from '../../core/project/whole-columns';
import { queries, type QueryName } from '../../core/queries';
import type { Query } from '../../core/queries/query';
import { modelsOf } from '../own-models/trust';
import { finishDraft } from './finish-draft';
import { NeedsWorker } from '../store/needs-worker';

/** `readTypeRow` is used only when a fraction goes into a column of whole numbers, whose file may declare that type. */
export function createPlanner(readTypeRow: (snapshot: Snapshot) => TypeRowReader) {
  const contextOf = (snapshot: Snapshot): EditContext => ({
    models: modelsOf(snapshot),
    staysWhole: wholeColumnTest(snapshot, readTypeRow(snapshot)),
  });
  return {
    contextOf,
    planChange(snapshot: Snapshot, name: ChangeName, input: unknown) {
      const { action, actionFor, plan } = changes[name] as Change;
      const draft = new Draft(snapshot);
      const context = contextOf(snapshot);
      const result = plan(draft, input, context);
      const label = { action: actionFor?.(input) ?? action, name: result.name };
      const step = { label, operations: finishDraft(draft, context) };
      return { step, result: { ...result, warnings: draft.warnings } };
    },
    answerQuery: (snapshot: Snapshot, name: QueryName, input: unknown): unknown =>
      (queries[name] as Query).answer(snapshot, input, contextOf(snapshot)),
  };
}

/** The main process leaves the reading of source files to a worker, so that it can start without loading the formats. */
export const mainPlanner = createPlanner(() => () => {
  throw new NeedsWorker();
});
