// Turns a request to run a scenario, with any what-if, into a model and its checked input.
import { z } from 'zod';
import type { Model, ModelInfo } from '../../sdk';
import { findNamed, problem, refuse, unlessRefused } from '../base/problems';
import type { CheckedInput } from '../binding/binding';
import { findModel, resolveParams } from '../binding/field-values';
import { warnOfIllustrativeCells } from '../binding/illustrative';
import { applicable } from '../binding/models';
import { refuseOpenQuestions } from '../binding/review';
import { modelAsBound } from '../binding/row-filter';
import { cellEditSchema, editCells, resolveAssignments, setValues } from '../edits/cells';
import { applyProposalLines } from '../edits/proposals';
import { settle } from '../edits/settle';
import { Draft } from '../project/draft';
import {
  newValueSchema,
  paramsSchema,
  seedSchema,
  trialsSchema,
  type NewValue,
  type Scenario,
  type Segment,
} from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { LINE_SIDES, lineSchema } from '../project/study';
import type { StaysWhole } from '../project/whole-columns';
import { resolveTarget, targetAppliesTo } from '../targets/targets';
import { bindWithLinks, type ResolveLink } from './linked';
import { storeWorkbookResults } from '../edits/workbook-results';
import { refuseStale } from '../formulas/stale';
import { workbooksIn } from '../workbooks/open';
import { bindScenario } from '../spawns/bind';
import { describeTimelineReading } from '../timelines/reading';

const whatIfSchema = z.object({
  edits: z.array(cellEditSchema).optional(),
  /** `ADDRESS=VALUE`, as people write it. */
  assignments: z.array(z.string()).optional(),
  /** These values are set after the edits and the assignments. */
  values: z.array(newValueSchema).optional(),
  /** One side of a proposal's lines. It comes last, as it may add and remove rows. */
  proposed: z.object({ side: z.enum(LINE_SIDES), lines: z.array(lineSchema) }).optional(),
  /** Lets a study measure a change to locked cells, which it is not going to apply. */
  ignoreLocks: z.boolean().optional(),
});
export type WhatIf = z.infer<typeof whatIfSchema>;

/** The optional fields override the saved scenario for this run only. */
export const runRequestSchema = whatIfSchema.extend({
  scenario: z.string(),
  version: z.string().optional(),
  segment: z.string().optional(),
  params: paramsSchema.optional(),
  trials: trialsSchema.optional(),
  seed: seedSchema.optional(),
  /** A study judges targets itself, and sets this so that a broken target which it does not use is ignored. */
  omitTargets: z.boolean().optional(),
});
export type RunRequest = z.infer<typeof runRequestSchema> & {
  /** Stands in for the saved scenario of that name, so that it can be checked before it is saved. */
  unsaved?: Scenario;
};

/** Returns the same what-if with these values set after its own. */
export const withValues = <T extends WhatIf>(whatIf: T, values: readonly NewValue[]): T => ({
  ...whatIf,
  values: [...(whatIf.values ?? []), ...values],
});

/**
 * Returns the snapshot with the what-if applied, and the parameters that its assignments set. With `staysWhole`,
 * a formula's fractional result widens its column as it does after an edit.
 */
export function applyWhatIf(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  { edits = [], assignments = [], values = [], proposed, ignoreLocks }: WhatIf,
  staysWhole?: StaysWhole,
) {
  const assigned = resolveAssignments(snapshot, assignments);
  const draft = new Draft(snapshot);
  editCells(draft, [...edits, ...assigned.edits], { overwriteFormulas: true, models });
  setValues(draft, values, { overwriteFormulas: true, models });
  if (proposed) applyProposalLines(draft, proposed.lines, proposed.side, { overwriteFormulas: true, models });
  // A project from a release that did not calculate workbooks may have outdated results.
  for (const source of workbooksIn(snapshot).keys()) unlessRefused(() => storeWorkbookResults(draft, source));
  if (draft.operations.length > 0) settle(draft, { ignoreLocks, models, staysWhole });
  return { snapshot: draft.snapshot, params: assigned.params };
}

export type ResolvedRequest = ReturnType<typeof resolveRequest>;

/** `saved` is the project without the what-if. `waiting` are the scenarios that take figures from this one. */
function resolveScenario(
  { snapshot, saved }: { snapshot: Snapshot; saved: Snapshot },
  models: readonly Model[],
  request: Pick<RunRequest, 'scenario' | 'segment' | 'params' | 'unsaved'>,
  waiting: readonly string[] = [],
): { scenario: Scenario; model: Model; segment?: Segment; input: CheckedInput } {
  const scenario = request.unsaved ?? snapshot.scenario(request.scenario);
  const trail = [...waiting, scenario.name];
  if (waiting.includes(scenario.name)) refuse('linkCircle', { names: trail.join(' → ') });
  const model = modelAsBound(findModel(models, scenario.model), scenario.binding);
  const segmentName = request.segment ?? scenario.segment;
  const segments = snapshot.all('segments').filter((segment) => segment.model === model.name);
  const segment = segmentName ? findNamed(segments, segmentName, 'unknownSegment') : undefined;
  const params = resolveParams(model, [scenario.params, segment?.params ?? {}, request.params ?? {}]);
  // Open questions are asked of the saved tables, since a value that is only tried out should raise none.
  refuseOpenQuestions(saved, model, { binding: scenario.binding, params });
  const resolveLink: ResolveLink = (link) => {
    const { scenario: other, ...resolved } = resolveScenario({ snapshot, saved }, models, link, trail);
    return { ...resolved, seed: other.seed, trials: other.trials, segment: resolved.segment?.name };
  };
  const input = bindWithLinks(snapshot, resolveLink, (playLink) =>
    bindScenario(snapshot, model, scenario.binding, params, playLink),
  );
  refuseStale(
    snapshot,
    input.cells.map(({ cell }) => cell),
  );
  return { scenario, model, segment, input };
}

export function resolveRequest(original: Snapshot, models: readonly Model[], request: RunRequest) {
  const { snapshot, params: assigned } = applyWhatIf(original, models, request);
  const given = { ...request.params, ...assigned };
  const { scenario, model, segment, input } = resolveScenario({ snapshot, saved: original }, models, {
    ...request,
    params: given,
  });
  const { params } = input;
  const usedParams = new Map(
    applicable(model, model.params, params).filter(
      ([, param]) => param.kind !== 'rows' || scenario.binding[param.input],
    ),
  );
  const unusedParams = Object.keys(given).filter((name) => !usedParams.has(name));
  const reading = model.timeline
    ? describeTimelineReading(snapshot, { binding: scenario.binding, params })
    : [];
  const targets = snapshot
    .all('targets')
    .filter(
      (target) =>
        target.scenario === scenario.name && targetAppliesTo(target, { segment: segment?.name, params }),
    );
  return {
    snapshot,
    model,
    scenario: scenario.name,
    binding: scenario.binding,
    segment: segment?.name,
    seed: request.seed ?? scenario.seed,
    trials: request.trials ?? scenario.trials,
    targets: request.omitTargets ? [] : targets.map((target) => resolveTarget(snapshot, target)),
    input: { ...input, notes: [...reading, ...input.notes] },
    warnings: [
      ...warnOfIllustrativeCells(snapshot, input.cells),
      ...unusedParams.map((name) =>
        problem('idleParam', { label: model.params[name]!.label }, { place: `@${name}` }),
      ),
    ],
  };
}
