import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { readBundle } from './read-bundle';
import { planBundle, type BundleRequest } from './write-bundle';

export const bundleTasks = {
  readBundle: (job: SnapshotRef & { folder: string }) =>
    withSnapshot(job, 'add objects', (_, objects) => readBundle(objects, job.folder)),
  planBundle: (job: SnapshotRef & BundleRequest) =>
    withSnapshot(job, 'read', (snapshot, objects) => planBundle(snapshot, objects, job)),
};

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof bundleTasks> {}
}
