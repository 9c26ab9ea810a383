import type { ChangeName } from '../../core/edits';
import type { QueryName } from '../../core/queries';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { checkerFor } from './checker';
import { answerQuery, planChange } from './worker-planner';

export const editTasks = {
  planChange: (job: SnapshotRef & { name: ChangeName; input: unknown }) =>
    withSnapshot(job, 'add objects', (snapshot) => planChange(snapshot, job.name, job.input)),
  answerQuery: (job: SnapshotRef & { name: QueryName; input: unknown }) =>
    withSnapshot(job, 'read', (snapshot) => answerQuery(snapshot, job.name, job.input)),
  checkRules(job: SnapshotRef & { opening: string; limit?: number }) {
    return withSnapshot(job, 'read', (snapshot) => checkerFor(job.opening).check(snapshot, job.limit));
  },
};

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof editTasks> {}
}
