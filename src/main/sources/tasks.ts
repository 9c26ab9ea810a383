import { linkedSources } from '../../core/project/linked-sources';
import { hashOf } from '../disk/hash';
import { tryWriting } from '../disk/write-files';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { diffFiles } from './compare-files';
import { planExport, previewExport, type ExportRequest } from './export';
import { planTimelines, type TimelineExport } from './export-timelines';
import type { ImportRequest } from './import';
import { planImport, type ImportProgress } from './plan-import';
import { readSource, unlessMissing, type DiskState } from './read-source';
import { scanGames } from './game-files';
import type { ScanChoices } from './scan';
import { findLeftOver, readPictures } from './sheet-pictures';
import { planPull } from './sync';
import { previewSync } from './sync-preview';
import type { SyncRequest } from './sync-request';
import { planWriteBack } from './sync-write';

export const sourceTasks = {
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
  scanPaths: (job: ScanChoices & { paths: string[] }) => {
    const { engine, leftOut, named, found } = scanGames(job);
    return { engine, leftOut, files: named.length + found.length };
  },
  /** The hash of what each source holds on disk, or undefined where it is missing. */
  hashSources: (job: SnapshotRef & DiskState & { sources: number[] }) =>
    withSnapshot(job, 'read', (snapshot, objects) =>
      linkedSources(snapshot, job.sources).map((source) =>
        unlessMissing(() => hashOf(readSource(snapshot, objects, source, job).bytes)),
      ),
    ),
  readPictures,
  findLeftOver,
  writeFiles: tryWriting,
  diffFiles,
  previewSync: (job: SnapshotRef & SyncRequest) =>
    withSnapshot(job, 'read', (working, objects) => previewSync(working, objects, job)),

  planPull: (job: SnapshotRef & SyncRequest) =>
    withSnapshot(job, 'add objects', (working, objects) => {
      const { pulled, ...plan } = planPull(working, objects, job);
      return plan;
    }),

  planWriteBack: (job: SnapshotRef & SyncRequest) =>
    withSnapshot(job, 'read', (working, objects) => planWriteBack(working, objects, job)),
};

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof sourceTasks> {}
}
