import { refuse } from '../../core/base/problems';
import type { Commit } from '../../core/history/revision';
import type { Snapshot } from '../../core/project/snapshot';
import type { DiskState } from '../sources/read-source';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { locateSources } from './locate-sources';
import { mergeFiles } from './merge-driver';
import { readRevisionFiles } from './revision-files';
import { snapshotWithFiles } from './revision-snapshot';

type RepositoryJob = SnapshotRef & Pick<DiskState, 'projectFolder'>;

const locate = (working: Snapshot, { projectFolder }: RepositoryJob) =>
  locateSources(working, projectFolder) ?? refuse('noRepository');

export const gitTasks = {
  mergeFiles,

  /** The result is null if no source file lies in a repository. */
  listRevisions: (job: RepositoryJob) =>
    withSnapshot(job, 'read', (working) => {
      const located = locateSources(working, job.projectFolder);
      return located?.repository.listRevisions(located.paths) ?? null;
    }),

  findCommit: (job: RepositoryJob & { revision: string }) =>
    withSnapshot(job, 'read', (working) => locate(working, job).repository.findCommit(job.revision)),

  readCommit: (job: RepositoryJob & DiskState & { commit: Commit }) =>
    withSnapshot(job, 'add objects', (working, objects) => {
      const { contents, warnings } = readRevisionFiles(
        working,
        objects,
        locate(working, job),
        job.commit,
        job,
      );
      return { snapshot: snapshotWithFiles(working, objects, contents).hash, warnings };
    }),
};

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof gitTasks> {}
}
