// Proposes a length for a stage whose tables state none.
import { scheduleOf, timeOfRow, timelineInputs, type ModelInfo } from '../../../sdk';
import { problem, unlessRefused } from '../../base/problems';
import { pickEntries } from '../../base/records';
import { findModel, resolveParams } from '../../binding/field-values';
import type { OpenQuestion, ScenarioDraft } from '../../binding/questions';
import { modelAsBound, paramsInFilter, withFilter } from '../../binding/row-filter';
import { withoutUndeclared } from '../../binding/undeclared';
import type { Snapshot } from '../../project/snapshot';
import { readStage } from '../../spawns/bind';
import { formatClock, SPAWNS_MODEL, USUAL_LENGTH } from '../view/timeline';

/** The last spawn's enemies get at least this many seconds to arrive and be fought. */
export const TAIL_SECONDS = 30;

/** Reads only when things come, which needs neither the model's own tables nor the enemies. */
function readTimes(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  { binding: all, params }: ScenarioDraft,
) {
  const spawns = findModel(models, SPAWNS_MODEL);
  const timed = pickEntries(all, (input) => input !== 'enemies' && Object.hasOwn(timelineInputs, input));
  const draft = withoutUndeclared(spawns, { binding: timed, params });
  const model = modelAsBound(spawns, draft.binding);
  const { plan, report } = readStage(snapshot, model, draft.binding, resolveParams(model, [draft.params]));
  return { plan, problems: report.problems };
}

/** A length that takes in every spawn and phase. Row filters with parameters other than `@stage` are ignored. */
export function fittingLength(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  { binding, params }: ScenarioDraft,
): number {
  const read = Object.entries(pickEntries(binding, (input) => input !== 'stage')).map(([input, bound]) => [
    input,
    paramsInFilter(bound).some(({ name }) => name !== 'stage') ? withFilter(bound, undefined) : bound,
  ]);
  const { plan } = readTimes(snapshot, models, {
    binding: Object.fromEntries(read),
    params: { stage: params.stage ?? '' },
  });
  const { groups, lengthSec } = scheduleOf(plan);
  if (groups.length === 0) return USUAL_LENGTH;
  const last = plan.phases.reduce(
    (latest, { values }) => Math.max(latest, timeOfRow(values, plan) ?? 0),
    lengthSec,
  );
  return (Math.ceil(last / TAIL_SECONDS) + 1) * TAIL_SECONDS;
}

/** Gives a length to a stage that cannot be read without one: its times are shares, or its last spawns never stop. */
export function withNeededLength(snapshot: Snapshot, models: readonly ModelInfo[], draft: ScenarioDraft) {
  const kept = { params: draft.params, doubts: [] as OpenQuestion[] };
  const read = unlessRefused(() => readTimes(snapshot, models, draft));
  if (!read) return kept;
  const { plan, problems } = read;
  const has = (code: string) => problems.some((found) => found.code === code);
  const holds = plan.rates.at(-1)?.values.between === 'step' && plan.rates.at(-1)!.values.rate !== 0;
  if (plan.lengthSec !== null || !(has('shareNeedsLength') || has('groupNeverEnds') || holds)) return kept;
  const { waves, groups, streams, lengthSec: last } = scheduleOf(plan);
  const starts = [
    ...(waves.length > 0 ? waves : groups).map(({ start }) => start),
    ...streams.flatMap(({ pace }) => pace.map(({ time }) => time)),
  ];
  const [latest = 0, before = latest - TAIL_SECONDS] = [...new Set(starts)].sort((a, b) => b - a);
  // The last stretch is given as long as the one before it had.
  const lengthSec = has('shareNeedsLength') ? USUAL_LENGTH : Math.max(last, 2 * latest - before);
  const assumed = problem('lengthAssumed', { length: formatClock(lengthSec) }, { place: '@lengthSec' });
  return {
    params: { ...draft.params, lengthSec },
    doubts: [{ input: 'stage', field: 'durationSec', problem: assumed, answers: [] }],
  };
}
