import { settle, type SettleOptions } from '../../core/edits/settle';
import { changedTables } from '../../core/project/changed-rows';
import type { Draft } from '../../core/project/draft';
import type { Operation } from '../../core/project/operations';
import { modelsOf } from '../own-models/trust';
import { keepUnedited } from './store-table';

/** A step with more operations than this is stored as whole tables, which is shorter. */
const MAX_STORED_OPERATIONS = 2000;

/** Every plan ends with this call, which settles the draft and returns the operations to commit. */
export function finishDraft(
  draft: Draft,
  options?: Pick<SettleOptions, 'adopt' | 'staysWhole'>,
): Operation[] {
  settle(draft, { ...options, models: modelsOf(draft.snapshot) });
  for (const [old] of changedTables(draft.start, draft.snapshot)) if (old) keepUnedited(draft, old);
  const size = draft.operations.reduce(
    (sum, step) => sum + (step.kind === 'spliceRows' ? 1 + step.before.length + step.after.length : 1),
    0,
  );
  return size > MAX_STORED_OPERATIONS ? draft.compacted() : draft.operations;
}
