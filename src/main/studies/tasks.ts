// The workers' side of a study, apart from playing trials.
import { withRowNamesOf } from '../../core/edits/follow-rows';
import { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import type { SavedTarget } from '../../core/project/settings';
import type { KnobSpec } from '../../core/project/study';
import { resolveRequest, type RunRequest, type WhatIf } from '../../core/scenarios/request';
import type { Interval } from '../../core/stats/intervals';
import { findSums } from '../../core/studies/find-sums';
import type { Knob } from '../../core/studies/knobs';
import { linesBetween } from '../../core/studies/lines-between';
import { listKnobs } from '../../core/studies/list-knobs';
import { resolveKnobs } from '../../core/studies/resolve-knobs';
import { compileTarget } from '../../core/targets/measures';
import { figureOfTarget, resolveTarget } from '../../core/targets/targets';
import type { Point } from '../../core/tuning/problem';
import { playableModels } from '../own-models/load';
import { modelsOf } from '../own-models/trust';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { exactWork } from './exact-work';
import { inspect, type InspectJob } from './inspect-points';
import { sideWork } from './side-work';
import { changedBy, withWhatIf } from './what-if';

export const studyTasks = {
  ...exactWork,
  ...sideWork,

  /** If no knobs are given, every number that the first request reads becomes one. */
  resolveKnobs: (job: SnapshotRef & { whatIf: WhatIf; requests: RunRequest[]; knobs: KnobSpec[] }) =>
    withSnapshot(job, 'read', (snapshot) => {
      const models = playableModels(snapshot);
      const runs = job.requests.map((request) => resolveRequest(snapshot, models, request));
      const changed = changedBy(snapshot, job.whatIf);
      return resolveKnobs(changed, runs, job.knobs.length > 0 ? job.knobs : listKnobs(changed, runs[0]!));
    }),

  findSums: (job: SnapshotRef & { whatIf: WhatIf; knobs: Knob[] }) =>
    withWhatIf(job, job.whatIf, (changed) => findSums(changed, job.knobs)),

  inspectPoints: (job: InspectJob & { points: Point[] }) =>
    withSnapshot(job, 'read', (snapshot) => inspect(snapshot, playableModels(snapshot), job, job.points)),

  /** Works out targets whose figure or bounds are formulas, which may read the tables. */
  evaluateTarget: (job: SnapshotRef & { whatIf: WhatIf; target: SavedTarget; figures: Interval[] }) =>
    withWhatIf(job, job.whatIf, (changed) => {
      const { min, max } = resolveTarget(changed, job.target);
      return { min, max, ...figureOfTarget(changed, job.target, job.figures) };
    }),

  /** Returns a text that differs between two states if the target's band or formula may differ between them. */
  targetInputs: (job: SnapshotRef & { whatIf: WhatIf; target: SavedTarget }) =>
    withWhatIf(job, job.whatIf, (changed) => {
      const { min, max } = resolveTarget(changed, job.target);
      const { tables } = compileTarget(changed, job.target);
      return JSON.stringify([min, max, tables.map((id) => changed.head(id).groups)]);
    }),

  /** The lines name rows as `working` has them, since that is where they will be decided. */
  linesBetween: (job: SnapshotRef & { before: Hash; working: Hash }) =>
    withSnapshot(job, 'read', (after) => {
      const models = modelsOf(after);
      const { lines, others } = linesBetween(after.at(job.before), after, models);
      const draft = new Draft(after);
      const id = draft.add('proposals', { name: '', rationale: '', lines });
      const renamed = withRowNamesOf(draft.snapshot, after.at(job.working), models);
      return { lines: renamed.byId('proposals', id)!.lines, others };
    }),
};

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof studyTasks> {}
}
