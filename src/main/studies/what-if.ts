// A study's what-ifs, as a worker applies them.
import type { Snapshot } from '../../core/project/snapshot';
import { applyWhatIf, type WhatIf } from '../../core/scenarios/request';
import { contextOf } from '../edits/worker-planner';
import { withSnapshot, type SnapshotRef } from '../store/job-view';

export function changedBy(snapshot: Snapshot, whatIf: WhatIf): Snapshot {
  const { models, staysWhole } = contextOf(snapshot);
  return applyWhatIf(snapshot, models, whatIf, staysWhole).snapshot;
}

/** Runs `work` on the job's snapshot with a what-if applied. */
export const withWhatIf = <T>(job: SnapshotRef, whatIf: WhatIf, work: (changed: Snapshot) => T) =>
  withSnapshot(job, 'read', (snapshot) => work(changedBy(snapshot, whatIf)));
