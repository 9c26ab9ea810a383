// The workers' side of judging one target, or watching the same cells, in two states whose rows and names may differ.
import type { CellRef } from '../../core/base/cell-ref';
import type { Hash } from '../../core/project/objects';
import type { WhatIf } from '../../core/scenarios/request';
import { carryCells, carryTargets } from '../../core/studies/carry-targets';
import { Counterparts } from '../../core/studies/counterparts';
import { watchInBoth } from '../../core/studies/watched-cells';
import { modelsOf } from '../own-models/trust';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { changedBy, withWhatIf } from './what-if';

/** `namedIn` is the snapshot whose names and positions the targets or the address use. */
type Job = SnapshotRef & { whatIf: WhatIf; namedIn: Hash };

export const sideWork = {
  carryTargets: (job: Job) =>
    withSnapshot(job, 'read', (snapshot) => {
      const named = snapshot.at(job.namedIn);
      return carryTargets(named, changedBy(snapshot, job.whatIf), modelsOf(named));
    }),

  laterRows: (job: Job & { cells: CellRef[] }) =>
    withWhatIf(job, job.whatIf, (changed) =>
      new Counterparts(changed, changed.at(job.namedIn)).rowIds(job.cells),
    ),

  watchInBoth: ({ before, ...job }: Job & { cells: string; before: { snapshot: Hash; whatIf: WhatIf } }) =>
    withWhatIf(job, job.whatIf, (after) =>
      watchInBoth(
        changedBy(after.at(before.snapshot), before.whatIf),
        after,
        carryCells(after.at(job.namedIn), after, job.cells),
      ),
    ),
};
