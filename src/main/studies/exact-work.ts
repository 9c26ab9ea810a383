// The workers' side of targets and studies that read only cells. Each job tries all of its values in one task.
import { ifRefused, problem, refuse, unlessRefused, UserError, type Outcome } from '../../core/base/problems';
import { Book } from '../../core/formulas/book';
import { refKey } from '../../core/formulas/trace';
import type { NewValue, SavedTarget } from '../../core/project/settings';
import { valuesOf, type KnobSpec, type Study } from '../../core/project/study';
import { withValues, type WhatIf } from '../../core/scenarios/request';
import { findResult } from '../../core/seek/find-result';
import { rankInputs } from '../../core/seek/inputs';
import { seek, type SeekRequest } from '../../core/seek/seek';
import type { Interval } from '../../core/stats/intervals';
import { checkTimeUnit, quantityAt, readCellTarget, textAt, unitAt } from '../../core/studies/cell-targets';
import { judgeExactly, readingsOf } from '../../core/studies/exact-targets';
import { freeKnobs, keepSums } from '../../core/studies/keep-sums';
import { numbersBehind } from '../../core/studies/list-knobs';
import { labelCells, parseTableAddress, pickCells } from '../../core/studies/pick-cells';
import { addressOf, lastingLabelOf } from '../../core/tables/cell-label';
import { resolveKnobs } from '../../core/studies/resolve-knobs';
import { watchCells } from '../../core/studies/watched-cells';
import type { Point, Reading } from '../../core/tuning/problem';
import { search } from '../../core/tuning/search';
import { contextOf } from '../edits/worker-planner';
import { withSnapshot, type SnapshotRef } from '../store/job-view';
import { inspect, type InspectJob } from './inspect-points';
import { changedBy, withWhatIf } from './what-if';

type Job = SnapshotRef & { whatIf: WhatIf };

/** Reading a point costs so little that each full run of a tuning's budget buys this many. */
const POINTS_PER_RUN = 100;

/** Runs the tuner's search where no target plays a scenario. A reading counts as one trial, and has no error. */
function searchExactly(
  job: InspectJob & Pick<Study, 'aim' | 'budget'> & { targets: readonly SavedTarget[] },
) {
  const judgeWith = (values: NewValue[]) =>
    withWhatIf(job, withValues(job.whatIf, values), (changed) =>
      job.targets.map((target) => judgeExactly(changed, target)),
    );
  const start = judgeWith([]);
  const known = new Map<string, Reading[] | null>();
  const read = (point: Point) =>
    unlessRefused(() => judgeWith(valuesOf(keepSums(job, point).lines, 'after')))?.flatMap((judged, at) =>
      readingsOf(judged, start[at]!),
    ) ?? null;
  return search({
    dimensions: freeKnobs(job),
    aim: job.aim,
    budget: job.budget * POINTS_PER_RUN,
    trials: 1,
    async measure(point) {
      if (!known.has(point.join())) known.set(point.join(), read(point));
      return known.get(point.join())!;
    },
    inspect: async (points) =>
      withSnapshot(job, 'read', (snapshot) => inspect(snapshot, [], job, points)).map(
        ({ isAllowed, slacks }) => ({
          isAllowed,
          slacks: slacks.map(({ slack }) => slack),
        }),
      ),
    onProgress: () => {},
    isStopped: () => false,
  });
}

export const exactWork = {
  searchExactly,

  judgeExactly: (job: Job & { target: SavedTarget }) =>
    withWhatIf(job, job.whatIf, (changed) => judgeExactly(changed, job.target)),

  checkExactTarget: ({ target, ...job }: SnapshotRef & { target: SavedTarget }): void =>
    withSnapshot(job, 'read', (snapshot) => {
      if (target.cells === undefined) return void judgeExactly(snapshot, target);
      const onCells = { ...target, cells: target.cells };
      checkTimeUnit(onCells, readCellTarget(snapshot, onCells));
    }),

  /** If no knobs are given, every number that the cells rest on becomes one. */
  prepareCells: (job: Job & { cells: string; knobs: KnobSpec[] }) =>
    withWhatIf(job, job.whatIf, (changed) => {
      const watched = watchCells(changed, job.cells);
      const own = new Set(watched.map(({ cell }) => refKey(cell)));
      const behind = () =>
        numbersBehind(
          changed,
          watched.map(({ cell }) => cell),
        )
          .filter(
            ({ table, row, column }) => !own.has(refKey({ table: table.id, row: row.id, column: column.id })),
          )
          .map((cell) => ({ address: addressOf(cell) }));
      const specs = job.knobs.length > 0 ? job.knobs : behind();
      if (specs.length === 0) refuse('nothingBehind', {}, { place: job.cells });
      return { watched, knobs: resolveKnobs(changed, [], specs) };
    }),

  /** For each set of values, the figures of the watched cells by their `refKey`. */
  readCellsWith: (job: Job & { cells: string; points: NewValue[][] }) =>
    withWhatIf(job, job.whatIf, (start) =>
      job.points.map((values): Outcome<Map<string, Interval>> =>
        ifRefused(
          () => {
            const watched = watchCells(
              changedBy(start, { values, ignoreLocks: job.whatIf.ignoreLocks }),
              job.cells,
            );
            if (watched.some(({ figure }) => figure.value !== null))
              return { value: new Map(watched.map(({ cell, figure }) => [refKey(cell), figure])) };
            const { label, text, name: place, cell } = watched[0]!;
            throw new UserError([problem('notANumber', { label, text }, { place, cell })]);
          },
          (problems) => ({ problems }),
        ),
      ),
    ),

  listInputs: (job: Job & { cells: string }) =>
    withWhatIf(job, job.whatIf, (changed) => {
      const address = parseTableAddress(job.cells);
      const [cells, isColumn] = [pickCells(new Book(changed), address), !('row' in address)];
      const first = cells[0] ?? refuse('targetOfNoCells', {}, { place: job.cells });
      return {
        label: labelCells(changed, address),
        /** What a target on the cells is called, unless the user names it. */
        name: isColumn ? labelCells(changed, address) : lastingLabelOf(first),
        /** What a single cell holds now. */
        now: isColumn
          ? undefined
          : { text: textAt(first), value: quantityAt(first)?.value ?? null, unit: unitAt(first) },
        inputs: rankInputs(changed, contextOf(changed), cells, isColumn),
      };
    }),

  findResult: (job: SnapshotRef & { knobs: KnobSpec[]; preferred: string[] }) =>
    withWhatIf(job, {}, (snapshot) => findResult(snapshot, contextOf(snapshot), job)),

  seek: (job: Job & SeekRequest) =>
    withWhatIf(job, job.whatIf, (changed) => seek(changed, contextOf(changed), job)),
};
