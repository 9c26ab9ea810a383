// Checks the tuner's points against constraints, sums, rules and locks. It runs in a worker.
import { UserError } from '../../core/base/problems';
import { Book } from '../../core/formulas/book';
import type { Snapshot } from '../../core/project/snapshot';
import { valuesOf } from '../../core/project/study';
import { resolveRequest, withValues, type RunRequest, type WhatIf } from '../../core/scenarios/request';
import { evaluateConstraints } from '../../core/studies/constraints';
import { sumMisses } from '../../core/studies/find-sums';
import { keepSums, type KnobsAndSums, type Slack } from '../../core/studies/keep-sums';
import type { Point } from '../../core/tuning/problem';
import type { Model } from '../../sdk';
import { checkerFor } from '../edits/checker';
import type { SnapshotRef } from '../store/job-view';
import { changedBy } from './what-if';

export interface InspectJob extends SnapshotRef, KnobsAndSums {
  opening: string;
  whatIf: WhatIf;
  /** One request for each scenario that must stay playable. They all have that what-if. */
  requests: RunRequest[];
  constraints: string[];
}

/** How far a sum may be off and still count as the same, as a share of its total. */
const SUM_TOLERANCE = 1e-9;

/** Says of each point whether it keeps the constraints, sums, rules and locks, and with how much slack. */
export function inspect(
  snapshot: Snapshot,
  models: readonly Model[],
  job: InspectJob,
  points: readonly Point[],
) {
  const { opening, requests, knobs, constraints, whatIf } = job;
  const checker = checkerFor(opening);
  const errorsIn = (state: Snapshot) =>
    new Map(
      checker
        .check(state, 1)
        .flatMap(({ severity, waived, rule, table, count }) =>
          severity === 'error' && !waived ? [[`${rule} ${table}`, count]] : [],
        ),
    );
  const start = changedBy(snapshot, whatIf);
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
        const changed = changedBy(start, { values });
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
