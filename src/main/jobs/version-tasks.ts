import type { Changes } from '../../core/diff/changes';
import { settingFacts } from '../../core/diff/facts';
import { compareSnapshots, tablesThatDiffer, type DiffView } from '../../core/diff/project';
import type { Problem } from '../../core/problems';
import { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import type { CellRef } from '../../core/tables/table';
import { cellHistory } from '../../core/versions/cell-history';
import type { Version } from '../../core/versions/graph';
import { restore, type Restoring } from '../../core/versions/restore';
import { modelsOf } from '../code/trust';
import { diffFiles } from '../exchange/compare-files';
import { planPull, previewSync, type SyncRequest } from '../exchange/sync';
import { planWriteBack } from '../exchange/sync-write';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { fetchCopy, type CopyRequest } from '../versions/fetch-copy';
import { planMerge, type MergeRequest } from '../versions/merge';
import { conclude } from './planning';

export type Diff = Changes & { warnings: Problem[] };

export const versionTasks = {
  diffSnapshots: (job: SnapshotRef & { before: Hash; view: DiffView }): Diff =>
    withSnapshot(job, 'read', (after) => ({
      ...compareSnapshots(after.at(job.before), after, modelsOf(after), job.view),
      warnings: [],
    })),

  diffFiles,

  /** For each pair of snapshots, the names of the tables and settings that differ. */
  touchedBetween: (job: SnapshotRef & { pairs: [Hash, Hash][] }) =>
    withSnapshot(job, 'read', (working) =>
      job.pairs.map(([from, to]) => {
        const [before, after] = [working.at(from), working.at(to)];
        const tables = tablesThatDiffer(before, after).map(([old, now]) => (now ?? old)!);
        return [...new Set([...tables, ...settingFacts(before, after)].map(({ name }) => name))];
      }),
    ),

  cellHistory: (job: SnapshotRef & { versions: Version[]; cell: CellRef }) =>
    withSnapshot(job, 'read', (working) => cellHistory(working, job.versions, job.cell)),

  planRestore: (job: SnapshotRef & { earlier: Hash; what: Restoring }) =>
    withSnapshot(job, 'add objects', (working) => {
      const draft = new Draft(working);
      const name = restore(draft, working.at(job.earlier), job.what, modelsOf(working));
      // Whole tables bring their own overrides. A cell is as if it had been typed.
      return {
        name,
        operations: conclude(draft, { adopt: job.what.row !== undefined }),
        warnings: draft.warnings,
      };
    }),

  fetchCopy: (job: SnapshotRef & CopyRequest) =>
    withSnapshot(job, 'add objects', (working, objects) => fetchCopy(working, objects, job)),

  planMerge: (job: SnapshotRef & MergeRequest & { preview?: boolean }) =>
    withSnapshot(job, job.preview ? 'read' : 'add objects', (working) => planMerge(working, job)),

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
