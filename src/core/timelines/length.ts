import type { ModelInfo } from '../../sdk';
import type { ScenarioDraft } from '../binding/questions';
import { paramsInFilter, withFilter } from '../binding/row-filter';
import type { Snapshot } from '../project/snapshot';
import { readNamedInputs } from './read';
import { PARTS, TIME_FIELDS, TIMELINE_MODEL, USUAL_LENGTH } from './timeline';

/** The last trigger's enemies get at least this many seconds to arrive and be fought. */
const TAIL_SECONDS = 30;

/** A length that takes in every trigger and phase. Row filters with parameters other than `@stage` are ignored. */
export function fittingLength(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  { binding, params }: ScenarioDraft,
): number {
  const read = Object.entries(binding).map(([input, bound]) => [
    input,
    paramsInFilter(bound).some(({ name }) => name !== 'stage') ? withFilter(bound, undefined) : bound,
  ]);
  const scenario = {
    model: TIMELINE_MODEL,
    binding: Object.fromEntries(read),
    params: { stage: params.stage ?? '' },
  };
  const { inputs } = readNamedInputs(snapshot, models, scenario, [...PARTS]);
  if (inputs.triggers!.length === 0) return USUAL_LENGTH;
  const last = PARTS.flatMap((part) =>
    inputs[part]!.map((row) => Number(row[TIME_FIELDS[part]]) || 0),
  ).reduce((a, b) => Math.max(a, b));
  return (Math.ceil(last / TAIL_SECONDS) + 1) * TAIL_SECONDS;
}
