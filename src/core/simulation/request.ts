// From "run this scenario, but…" to a model and its checked input.
import { z } from 'zod';
import type { Model } from '../model';
import { findNamed, problem } from '../problems';
import { cellEditSchema, planEdits, resolveAssignments } from '../project/edits';
import { applyOperations } from '../project/operations';
import { paramsSchema, seedSchema, trialsSchema } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { staleAmong } from '../sources/computed';
import { bindInputs } from './binding';
import { resolveParams } from './field-values';

/** All but `scenario` applies to this run only. */
export const runRequestSchema = z.object({
  scenario: z.string(),
  segment: z.string().optional(),
  params: paramsSchema.optional(),
  trials: trialsSchema.optional(),
  seed: seedSchema.optional(),
  edits: z.array(cellEditSchema).optional(),
  /** `ADDRESS=VALUE`, as people write it. */
  assignments: z.array(z.string()).optional(),
});
export type RunRequest = z.infer<typeof runRequestSchema>;

export const findModel = (models: readonly Model[], name: string): Model =>
  findNamed(models, name, 'unknownModel');

export function resolveRequest(snapshot: Snapshot, models: readonly Model[], request: RunRequest) {
  const scenario = snapshot.scenario(request.scenario);
  const model = findModel(models, scenario.model);
  const segmentName = request.segment ?? scenario.segment;
  const segments = snapshot.all('segments').filter((segment) => segment.model === model.name);
  const segment = segmentName ? findNamed(segments, segmentName, 'unknownSegment') : undefined;

  const assigned = resolveAssignments(snapshot, request.assignments ?? []);
  const { operations } = planEdits(snapshot, [...(request.edits ?? []), ...assigned.edits], {
    overwriteFormulas: true,
  });
  const changed = applyOperations(snapshot, operations);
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
    );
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
