// Proposes a new timeline's length, and which of the user's tables it uses for its enemies, player, levels and director.
import type { ModelInfo } from '../../../sdk';
import { isRequired } from '../../binding/match-columns';
import type { ScenarioDraft } from '../../binding/questions';
import { paramsInFilter, withFilter } from '../../binding/row-filter';
import { isStarterTable } from '../../binding/sample-table';
import { proposeBinding } from '../../matching/propose';
import type { Binding } from '../../project/settings';
import type { Snapshot } from '../../project/snapshot';
import { readNamedInputs } from '../view/read';
import { isTimeline, PARTS, TIME_FIELDS, WAVES_MODEL, USUAL_LENGTH } from '../view/timeline';

/** For these inputs, a table that seems to fit is used, or asked about if that is in doubt. */
const ASKED = ['enemies', 'player'];
/** Games use these names for other things too, so a table is used for them only if it has every required field. */
const TAKEN_IF_WHOLE = ['levels', 'director'];

/** The inputs of the project's first timeline that a new one can share, leaving out tables that are gone. */
export function sharedBinding(snapshot: Snapshot): Binding {
  const { binding = {} } = snapshot.all('scenarios').find(({ model }) => model === WAVES_MODEL) ?? {};
  return Object.fromEntries(
    Object.entries(binding).filter(
      ([input, { table }]) =>
        ['stage', ...ASKED, ...TAKEN_IF_WHOLE].includes(input) &&
        snapshot.all('tables').some(({ name }) => name === table),
    ),
  );
}

/** Proposes a binding for a new timeline. An input for which the user has no table is left unbound. */
export function proposeTimeline(snapshot: Snapshot, model: ModelInfo, given: ScenarioDraft) {
  const isOwn = (table: string) => !isStarterTable(snapshot, snapshot.head(table));
  const shared = Object.entries(sharedBinding(snapshot)).filter(
    ([input, { table }]) => input !== 'stage' && isOwn(table) && !given.binding[input],
  );
  const chosen = { ...Object.fromEntries(shared), ...given.binding };
  const proposed = proposeBinding(snapshot, model, { ...given, binding: chosen });
  const isWhole = (input: string) =>
    Object.entries(model.inputs[input]!.fields).every(
      ([name, field]) => !isRequired(field) || name in proposed.binding[input]!.fields,
    ) && !proposed.doubts.some((doubt) => doubt.input === input);
  const taken = Object.entries(proposed.binding).filter(
    ([input, { table }]) =>
      chosen[input] ||
      (isOwn(table) && (ASKED.includes(input) || (TAKEN_IF_WHOLE.includes(input) && isWhole(input)))),
  );
  return {
    binding: { ...Object.fromEntries(taken), ...Object.fromEntries(shared) },
    params: proposed.params,
    doubts: proposed.doubts.filter(
      ({ input }) => given.binding[input] || (ASKED.includes(input) && !chosen[input]),
    ),
  };
}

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
    model: WAVES_MODEL,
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
