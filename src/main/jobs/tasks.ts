// All the work that is too slow for the process that owns the window.
import path from 'node:path';
import type { ChangeName } from '../../core/changes';
import type { QueryName } from '../../core/queries';
import { loadCode } from '../code/load';
import { exportTables, type ExportRequest } from '../exchange/export';
import { exportTimelines, type TimelineExport } from '../exchange/export-timelines';
import { planImport, type ImportProgress, type ImportRequest } from '../exchange/import';
import { readBundle } from '../exchange/read-bundle';
import { writeBundle } from '../exchange/write-bundle';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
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
      planImport(snapshot, objects, path.dirname(job.file), job, progress),
    ),
  export: (job: SnapshotRef & ExportRequest) =>
    withSnapshot(job, 'read', (snapshot, objects) => exportTables(snapshot, objects, job)),
  exportTimelines: (job: SnapshotRef & TimelineExport) =>
    withSnapshot(job, 'read', (snapshot) => exportTimelines(snapshot, job)),
  planChange: (job: SnapshotRef & { name: ChangeName; input: unknown }) =>
    withSnapshot(job, 'add objects', (snapshot) => planChange(snapshot, job.name, job.input)),
  answerQuery: (job: SnapshotRef & { name: QueryName; input: unknown }) =>
    withSnapshot(job, 'read', (snapshot) => answerQuery(snapshot, job.name, job.input)),
  checkRules(job: SnapshotRef & { opening: string; limit?: number }) {
    return withSnapshot(job, 'read', (snapshot) => checkerFor(job.opening).check(snapshot, job.limit));
  },
  readBundle: (job: SnapshotRef & { folder: string }) =>
    withSnapshot(job, 'add objects', (_, objects) => readBundle(objects, job.folder)),
  writeBundle: (job: SnapshotRef & { folder: string }) =>
    withSnapshot(job, 'read', (snapshot, objects) => writeBundle(snapshot, objects, job.folder)),
};

export type Tasks = typeof tasks;
