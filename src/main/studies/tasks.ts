// The workers' side of a study, apart from playing trials.
import { UserError } from '../../core/base/problems';
import { withRowNamesOf } from '../../core/edits/follow-rows';
import { Book } from '../../core/formulas/book';
import { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import type { SavedTarget } from '../../core/project/settings';
import type { Snapshot } from '../../core/project/snapshot';
import { valuesOf, type KnobSpec } from '../../core/project/study';
import {
  applyWhatIf,
  resolveRequest,
  withValues,
  type RunRequest,
  type WhatIf,
} from '../../core/scenarios/request';
import type { Interval } from '../../core/stats/intervals';
import { evaluateConstraints } from '../../core/studies/constraints';
import { findSums, sumMisses } from '../../core/studies/find-sums';
import { keepSums, type KnobsAndSums, type Slack } from '../../core/studies/keep-sums';
import type { Knob } from '../../core/studies/knobs';
import { linesBetween } from '../../core/studies/lines-between';
import { listKnobs } from '../../core/studies/list-knobs';
import { resolveKnobs } from '../../core/studies/resolve-knobs';
import { compileTarget } from '../../core/targets/measures';
import { resolveTarget } from '../../core/targets/targets';
import type { Point } from '../../core/tuning/problem';
import { checkerFor } from '../edits/checker';
import { playableModels } from '../own-models/load';
import { modelsOf } from '../own-models/trust';
import { withSnapshot, type SnapshotRef } from '../store/job-view';

interface InspectJob extends SnapshotRef, KnobsAndSums {
  opening: string;
  /** One request for each scenario that must stay playable. They all have the same what-if. */
  requests: RunRequest[];
  constraints: string[];
  points: Point[];
}

/** How far a sum may be off and still count as the same, as a share of its total. */
const SUM_TOLERANCE = 1e-9;

/** Says of each point whether it keeps the constraints, sums, rules and locks, and with how much slack. */
function inspect(snapshot: Snapshot, job: InspectJob) {
  const { opening, requests, knobs, constraints, points } = job;
  const [checker, models] = [checkerFor(opening), playableModels(snapshot)];
  const errorsIn = (state: Snapshot) =>
    new Map(
      checker
        .check(state, 1)
        .flatMap(({ severity, waived, rule, table, count }) =>
          severity === 'error' && !waived ? [[`${rule} ${table}`, count]] : [],
        ),
    );
  const start = applyWhatIf(snapshot, models, requests[0]!).snapshot;
  const named = (point: Point) =>
    Object.fromEntries(knobs.flatMap(({ name }, at) => (name ? [[name, point[at]!]] : [])));
  const unknown = evaluateConstraints(
    new Book(start),
    constraints,
    named(knobs.map((knob) => knob.start)),
  ).slacks.map(({ limit }) => ({ limit, slack: NaN }));
  const missesAtStart = sumMisses(start);
  // A sum must keep its total or reach the rule's total, even if the rule is waived or only a warning.
  const sumSlacks = (state: Snapshot): Slack[] =>
    sumMisses(state).map(({ rule, misses }, at) => {
      const isKept = [...misses].every(([group, miss]) =>
        [0, missesAtStart[at]!.misses.get(group)!].some(
          (allowed) => Math.abs(miss - allowed) <= SUM_TOLERANCE,
        ),
      );
      return { limit: { rule }, slack: isKept ? NaN : -1 };
    });
  const unknownSums = sumSlacks(start);
  try {
    const known = errorsIn(start);
    return points.map((point) => {
      const kept = keepSums(job, point);
      const values = valuesOf(kept.lines, 'after');
      let slacks: Slack[] = [...unknown, ...kept.slacks, ...unknownSums];
      try {
        const changed = applyWhatIf(start, models, { values }).snapshot;
        const weighed = evaluateConstraints(new Book(changed), constraints, named(kept.settings));
        slacks = [...weighed.slacks, ...kept.slacks, ...sumSlacks(changed)];
        const holds = weighed.holds && !slacks.some(({ slack }) => slack < -SUM_TOLERANCE);
        if (holds)
          for (const request of requests) resolveRequest(snapshot, models, withValues(request, values));
        return {
          slacks,
          isAllowed:
            holds && [...errorsIn(changed)].every(([rule, count]) => count <= (known.get(rule) ?? 0)),
        };
      } catch (error) {
        if (error instanceof UserError) return { slacks, isAllowed: false };
        throw error;
      }
    });
  } finally {
    // The checker continues from the last snapshot it saw, and the what-ifs' snapshots end with this task.
    checker.check(snapshot, 1);
  }
}

/** Runs `work` on the job's snapshot with a what-if applied. */
const withWhatIf = <T>(job: SnapshotRef, whatIf: WhatIf, work: (changed: Snapshot) => T) =>
  withSnapshot(job, 'read', (snapshot) => work(applyWhatIf(snapshot, modelsOf(snapshot), whatIf).snapshot));

export const studyTasks = {
  /** If no knobs are given, every number that the first request reads becomes one. */
  resolveKnobs: (job: SnapshotRef & { requests: RunRequest[]; knobs: KnobSpec[] }) =>
    withSnapshot(job, 'read', (snapshot) => {
      const models = playableModels(snapshot);
      const runs = job.requests.map((request) => resolveRequest(snapshot, models, request));
      const changed = applyWhatIf(snapshot, models, job.requests[0]!).snapshot;
      return resolveKnobs(changed, runs, job.knobs.length > 0 ? job.knobs : listKnobs(changed, runs[0]!));
    }),

  findSums: (job: SnapshotRef & { requests: RunRequest[]; knobs: Knob[] }) =>
    withWhatIf(job, job.requests[0]!, (changed) => findSums(changed, job.knobs)),

  inspectPoints: (job: InspectJob) => withSnapshot(job, 'read', (snapshot) => inspect(snapshot, job)),

  /** Works out targets whose figure or bounds are formulas, which may read the tables. */
  evaluateTarget: (job: SnapshotRef & { whatIf: WhatIf; target: SavedTarget; figures: Interval[] }) =>
    withWhatIf(job, job.whatIf, (changed) => {
      const { min, max } = resolveTarget(changed, job.target);
      return { min, max, ...compileTarget(changed, job.target).combine(job.figures) };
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
