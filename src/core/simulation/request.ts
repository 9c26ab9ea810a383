// From "run this scenario, but…" to a model and its checked input.
import { z } from 'zod';
import type { Model } from '../model';
import { findNamed, problem } from '../problems';
import { cellEditSchema, editCells, resolveAssignments } from '../changes/cells';
import { settle } from '../changes/settle';
import { Draft } from '../project/draft';
import { paramsSchema, seedSchema, trialsSchema } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { staleAmong } from '../sources/computed';
import { bindInputs } from './binding';
import { findModel, resolveParams } from './field-values';
import { resolveTarget } from './targets';

/** All but `scenario` applies to this run only. */
export const runRequestSchema = z.object({
  scenario: z.string(),
  version: z.string().optional(),
  segment: z.string().optional(),
  params: paramsSchema.optional(),
  trials: trialsSchema.optional(),
  seed: seedSchema.optional(),
  edits: z.array(cellEditSchema).optional(),
  /** `ADDRESS=VALUE`, as people write it. */
  assignments: z.array(z.string()).optional(),
});
export type RunRequest = z.infer<typeof runRequestSchema>;

export function resolveRequest(snapshot: Snapshot, models: readonly Model[], request: RunRequest) {
  const scenario = snapshot.scenario(request.scenario);
  const model = findModel(models, scenario.model);
  const segmentName = request.segment ?? scenario.segment;
  const segments = snapshot.all('segments').filter((segment) => segment.model === model.name);
  const segment = segmentName ? findNamed(segments, segmentName, 'unknownSegment') : undefined;

  const assigned = resolveAssignments(snapshot, request.assignments ?? []);
  const draft = new Draft(snapshot);
  editCells(draft, [...(request.edits ?? []), ...assigned.edits], { overwriteFormulas: true, models });
  if (draft.operations.length > 0) settle(draft);
  const changed = draft.snapshot;
  const params = resolveParams(model, [
    scenario.params,
    segment?.params ?? {},
    request.params ?? {},
    assigned.params,
  ]);
  const input = bindInputs(changed, model, scenario.binding, params);
  const targets = snapshot
    .all('targets')
    .filter(
      (target) => target.scenario === scenario.name && (!target.segment || target.segment === segment?.name),
    )
    .map((target) => resolveTarget(changed, target));
  return {
    model,
    segment: segment?.name,
    seed: request.seed ?? scenario.seed,
    trials: request.trials ?? scenario.trials,
    targets,
    input,
    warnings: staleAmong(changed, input.cells).map(({ cell, address, text }) =>
      problem('staleInput', { text }, { place: address, cell }),
    ),
  };
}
