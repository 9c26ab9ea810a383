// All the work that is too slow for the process that owns the window.
import type { ChangeName } from '../../core/changes';
import type { QueryName } from '../../core/queries';
import { loadCode } from '../code/load';
import { planExport, previewExport, type ExportRequest } from '../exchange/export';
import { planTimelines, type TimelineExport } from '../exchange/export-timelines';
import { planImport, type ImportProgress, type ImportRequest } from '../exchange/import';
import { readBundle } from '../exchange/read-bundle';
import { planBundle, type BundleRequest } from '../exchange/write-bundle';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { tryWriting } from '../write-files';
import { checkerFor } from './checking';
import { diffTasks } from './diff-tasks';
import { answerQuery, planChange } from './planning';
import { simulationTasks } from './simulation-tasks';
import { studyTasks } from './study-tasks';
import { versionTasks } from './version-tasks';

export const tasks = {
  ...simulationTasks,
  ...studyTasks,
  ...versionTasks,
  ...diffTasks,
  loadCode,
  import: (
    job: SnapshotRef & ImportRequest & { preview: boolean },
    progress: (state: ImportProgress) => void,
  ) =>
    withSnapshot(job, job.preview ? 'read' : 'add objects', (snapshot, objects) =>
      planImport(snapshot, objects, job, progress),
    ),
  planExport: (job: SnapshotRef & ExportRequest) =>
    withSnapshot(job, 'read', (snapshot, objects) => planExport(snapshot, objects, job)),
  previewExport: (job: SnapshotRef & ExportRequest) =>
    withSnapshot(job, 'read', (snapshot, objects) => previewExport(snapshot, objects, job)),
  planTimelines: (job: SnapshotRef & TimelineExport) =>
    withSnapshot(job, 'read', (snapshot) => planTimelines(snapshot, job)),
  writeFiles: tryWriting,
  planChange: (job: SnapshotRef & { name: ChangeName; input: unknown }) =>
    withSnapshot(job, 'add objects', (snapshot) => planChange(snapshot, job.name, job.input)),
  answerQuery: (job: SnapshotRef & { name: QueryName; input: unknown }) =>
    withSnapshot(job, 'read', (snapshot) => answerQuery(snapshot, job.name, job.input)),
  checkRules(job: SnapshotRef & { opening: string; limit?: number }) {
    return withSnapshot(job, 'read', (snapshot) => checkerFor(job.opening).check(snapshot, job.limit));
  },
  readBundle: (job: SnapshotRef & { folder: string }) =>
    withSnapshot(job, 'add objects', (_, objects) => readBundle(objects, job.folder)),
  planBundle: (job: SnapshotRef & BundleRequest) =>
    withSnapshot(job, 'read', (snapshot, objects) => planBundle(snapshot, objects, job)),
};

export type Tasks = typeof tasks;
