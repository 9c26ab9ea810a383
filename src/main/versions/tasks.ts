import type { CellRef } from '../../core/base/cell-ref';
import type { Problem } from '../../core/base/problems';
import type { Changes } from '../../core/diff/changes';
import { settingFacts } from '../../core/diff/facts';
import { tablesThatDiffer } from '../../core/diff/heads';
import { compareSnapshots, type DiffView } from '../../core/diff/project';
import { cellHistory } from '../../core/history/cell-history';
import type { Version } from '../../core/history/graph';
import { restore, type RestoreRequest } from '../../core/history/restore';
import { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import { finishDraft } from '../edits/finish-draft';
import { modelsOf } from '../own-models/trust';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { fetchCopy, type CopyRequest } from './fetch-copy';
import { planMerge, type MergeRequest } from './merge';

export type Diff = Changes & { warnings: Problem[] };

export const versionTasks = {
  diffSnapshots: (job: SnapshotRef & { before: Hash; view: DiffView }): Diff =>
    withSnapshot(job, 'read', (after) => ({
      ...compareSnapshots(after.at(job.before), after, modelsOf(after), job.view),
      warnings: [],
    })),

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

  planRestore: (job: SnapshotRef & { earlier: Hash; what: RestoreRequest }) =>
    withSnapshot(job, 'add objects', (working) => {
      const draft = new Draft(working);
      const name = restore(draft, working.at(job.earlier), job.what, modelsOf(working));
      // A restored table has its own overrides. A restored cell is treated as typed, so it may become an override.
      const operations = finishDraft(draft, { adopt: job.what.row !== undefined });
      return { name, operations, warnings: draft.warnings };
    }),

  fetchCopy: (job: SnapshotRef & CopyRequest) =>
    withSnapshot(job, 'add objects', (working, objects) => fetchCopy(working, objects, job)),

  planMerge: (job: SnapshotRef & MergeRequest & { preview?: boolean }) =>
    withSnapshot(job, job.preview ? 'read' : 'add objects', (working) => planMerge(working, job)),
};

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof versionTasks> {}
}
