// Proposes a whole timeline: how it reads the game's waves, and which tables feed what its model adds to them.
import type { ModelInfo } from '../../../sdk';
import { problem } from '../../base/problems';
import { pickEntries } from '../../base/records';
import { findModel } from '../../binding/field-values';
import { isRequired } from '../../binding/match-columns';
import type { OpenQuestion, ScenarioDraft } from '../../binding/questions';
import { isStarterTable } from '../../binding/sample-table';
import { proposeBinding } from '../../matching/propose';
import type { Binding } from '../../project/settings';
import type { Snapshot } from '../../project/snapshot';
import { childrenOf } from '../../tables/family';
import { topScorers } from '../../vocabulary/phrases';
import { SPAWNS_MODEL, WAVES_MODEL } from '../view/timeline';
import { findSpawnTables } from './find';
import { withNeededLength } from './length';
import { proposeSpawns, type TimelineDraft } from './spawns';
import { Survey } from './survey';

/** For these inputs, a table that seems to fit is used, or asked about if that is in doubt. */
const ASKED = ['enemies', 'player'];
/** Games use these names for other things too, so a table is used for them only if it has every required field. */
const TAKEN_IF_WHOLE = ['levels', 'director'];

/** Whether the spawns, if there are any, are rows that each have their own time in seconds. */
export const hasOwnTimes = ({ waves, rates, triggers }: Binding): boolean =>
  !waves && !rates && (!triggers || triggers.fields.triggerSec !== undefined);

/** The inputs of the project's earlier timelines of this model that a new one can share. */
export function sharedBinding(snapshot: Snapshot, model: ModelInfo): Binding {
  const shared = snapshot.all('scenarios').flatMap(({ model: name, binding }) =>
    Object.entries(name === model.name && name !== SPAWNS_MODEL ? binding : {}).filter(([input, bound]) => {
      const head = snapshot.all('tables').find((table) => table.name === bound.table);
      if (!head || !['stage', ...ASKED, ...TAKEN_IF_WHOLE].includes(input)) return false;
      // A game's own stages, and enemies that its waves scale, belong to those waves.
      const isModes =
        hasOwnTimes(binding) && bound.fields.durationSec && childrenOf(snapshot, head).length === 0;
      return input === 'stage'
        ? isModes
        : input !== 'enemies' || hasOwnTimes(binding) || isStarterTable(snapshot, head);
    }),
  );
  return Object.fromEntries(shared.toReversed());
}

/** Adds the user's tables for the model's own inputs and fields. An input for which they have none is left unbound. */
export function withOwnTables(snapshot: Snapshot, model: ModelInfo, given: TimelineDraft) {
  const isOwn = (table: string) => !isStarterTable(snapshot, snapshot.head(table));
  const isOpen = (input: string) => !given.binding[input] && !given.declined?.includes(input);
  const shared = Object.entries(sharedBinding(snapshot, model)).filter(
    ([input, { table }]) => input !== 'stage' && isOwn(table) && isOpen(input),
  );
  const chosen = { ...Object.fromEntries(shared), ...given.binding };
  const proposed = proposeBinding(snapshot, model, { binding: chosen, params: given.params });
  const isAsked = (input: string) =>
    ASKED.includes(input) || (model.name !== WAVES_MODEL && !model.inputs[input]!.optional);
  const isWhole = (input: string) =>
    Object.entries(model.inputs[input]!.fields).every(
      ([name, field]) => !isRequired(field) || name in proposed.binding[input]!.fields,
    ) && !proposed.doubts.some((doubt) => doubt.input === input);
  const taken = Object.entries(proposed.binding).filter(
    ([input, { table }]) =>
      chosen[input] ||
      (isOpen(input) &&
        isOwn(table) &&
        (isAsked(input) || (TAKEN_IF_WHOLE.includes(input) && isWhole(input)))),
  );
  return {
    binding: { ...Object.fromEntries(taken), ...Object.fromEntries(shared) },
    params: proposed.params,
    doubts: proposed.doubts.filter(
      ({ input }) => given.binding[input] || (isAsked(input) && isOpen(input) && !chosen[input]),
    ),
  };
}

/** Rows with their own times are played by `waves`, if it can use the user's enemies. Anything else is only added up. */
export function defaultModel(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  draft: TimelineDraft,
): ModelInfo {
  const [waves, { triggers }] = [findModel(models, WAVES_MODEL), draft.binding];
  const isPlayed = () => {
    if (!triggers) return true;
    const { enemies } = withOwnTables(snapshot, waves, draft).binding;
    return (
      triggers.fields.enemyType &&
      triggers.fields.density &&
      (!enemies || (enemies.fields.hp && enemies.fields.damage))
    );
  };
  return hasOwnTimes(draft.binding) && isPlayed() ? waves : findModel(models, SPAWNS_MODEL);
}

/** `doubts` with a field name a guess that the user should check. Those without are tables for them to choose. */
export function proposeTimeline(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  given: TimelineDraft & { model?: string },
) {
  const named = given.model === undefined ? undefined : findModel(models, given.model);
  const spawns = proposeSpawns(new Survey(snapshot), named ?? findModel(models, WAVES_MODEL), given);
  const model = named ?? defaultModel(snapshot, models, { ...given, ...spawns });
  const own = withOwnTables(snapshot, model, { ...given, ...spawns });
  const isRead = spawns.doubts.every(({ field }) => field !== undefined);
  const fitted = isRead ? withNeededLength(snapshot, models, own) : { params: own.params, doubts: [] };
  return {
    model: model.name,
    binding: own.binding,
    params: fitted.params,
    doubts: [...spawns.doubts, ...own.doubts, ...fitted.doubts],
  };
}

/** Completes a scenario of any model. One that plays a timeline gets the project's waves, if it names none. */
export function proposeScenario(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  model: ModelInfo,
  given: ScenarioDraft,
) {
  if (!model.timeline) return proposeBinding(snapshot, model, given);
  const survey = new Survey(snapshot);
  const isChosen = Boolean(given.binding.triggers ?? given.binding.waves ?? given.binding.rates);
  const found = isChosen ? [] : topScorers(findSpawnTables(survey), ({ score }) => score);
  const [first, rival] = found.map(({ table }) => table);
  const spawns = rival ? { ...given, doubts: [] } : proposeSpawns(survey, model, { ...given, table: first });
  const { binding, params, doubts } = proposeBinding(snapshot, model, spawns);
  if (!rival) {
    const fitted = withNeededLength(snapshot, models, { binding, params });
    return {
      binding,
      params: fitted.params,
      doubts: [...spawns.doubts, ...doubts, ...fitted.doubts],
    };
  }
  const details = { label: model.inputs.triggers!.label, names: found.map(({ table }) => table).join(', ') };
  const asked: OpenQuestion = {
    input: 'triggers',
    problem: problem('whichTable', details, { place: 'triggers' }),
    answers: [],
  };
  return {
    binding: pickEntries(binding, (input) => input !== 'triggers'),
    params,
    doubts: [asked, ...doubts.filter(({ input }) => input !== 'triggers')],
  };
}
