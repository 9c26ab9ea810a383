// All the work that is too slow for the process that owns the window.
import path from 'node:path';
import { computedCells } from '../../core/sources/computed';
import { exportTables, type ExportRequest } from '../exchange/export';
import { planImport, type ImportProgress, type ImportRequest } from '../exchange/import';
import { readBundle } from '../exchange/read-bundle';
import { writeBundle } from '../exchange/write-bundle';
import { withSnapshot, type SnapshotRef } from '../store/project';
import { simulationTasks } from './simulation-tasks';

export const tasks = {
  ...simulationTasks,
  import: (
    job: SnapshotRef & ImportRequest & { preview: boolean },
    progress: (state: ImportProgress) => void,
  ) =>
    withSnapshot(job, job.preview ? 'read' : 'add objects', (snapshot, objects) =>
      planImport(snapshot, objects, path.dirname(job.file), job, progress),
    ),
  export: (job: SnapshotRef & ExportRequest) =>
    withSnapshot(job, 'read', (snapshot, objects) => exportTables(snapshot, objects, job)),
  computedCells: (job: SnapshotRef & { table: string }) =>
    withSnapshot(job, 'read', (snapshot) => computedCells(snapshot, snapshot.head(job.table))),
  readBundle: (job: SnapshotRef & { folder: string }) =>
    withSnapshot(job, 'add objects', (_, objects) => readBundle(objects, job.folder)),
  writeBundle: (job: SnapshotRef & { folder: string }) =>
    withSnapshot(job, 'read', (snapshot, objects) => writeBundle(snapshot, objects, job.folder)),
};

export type Tasks = typeof tasks;
