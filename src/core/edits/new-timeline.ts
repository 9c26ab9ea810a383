import { z } from 'zod';
import type { Input, ModelInfo } from '../../sdk';
import { UserError, refuse } from '../base/problems';
import { findModel } from '../binding/field-values';
import { refuseWhileOpen, type Draft as BindingDraft } from '../binding/questions';
import { translator, type Language } from '../i18n/translator';
import type { Draft } from '../project/draft';
import { bindingSchema, nameSchema, paramsSchema, type Binding, type Scenario } from '../project/settings';
import { findColumn, formatRowName } from '../tables/address';
import { freeName } from '../tables/names';
import { fittingLength } from '../timelines/length';
import { proposeTimeline, sharedBinding } from '../timelines/propose';
import { DEFAULT_SEGMENT, STARTER_SEGMENTS } from '../timelines/starter';
import { isTimeline, MAX_LENGTH, TIMELINE_MODEL } from '../timelines/timeline';
import { change } from './change';
import { saveScenario } from './scenario-edits';
import { addKeyedRow, addNamedRows, keysOf, languageSchema, makeStarters, makeTable } from './starter-tables';
import { addTimelineRules } from './timeline-rules';

const TRIALS = 2000;

/** The user's own tables, or else those of the project's other timelines, or else new ones. */
function withSharedTables(
  draft: Draft,
  model: ModelInfo,
  { binding: given, params }: BindingDraft,
  declined: readonly string[],
  language: Language,
): Binding {
  const { binding: own, doubts } = proposeTimeline(draft.snapshot, model, { binding: given, params });
  const open = doubts.filter(({ input }) => !given[input] && !declined.includes(input));
  if (open.length > 0) throw new UserError(open.map(({ problem }) => problem));
  const taken = Object.entries(own).filter(([input]) => !declined.includes(input));
  const found = { ...sharedBinding(draft.snapshot), ...Object.fromEntries(taken), ...given };
  const { stage, enemies, player, levels, director } = model.inputs as Record<string, Input>;
  // Each timeline adds its own mode.
  const shared = {
    stage: { ...stage!, starter: { ...stage!.starter!, rows: [] } },
    enemies,
    player,
    levels,
    director,
  };
  const missing = Object.entries(shared as Record<string, Input>).filter(([input]) => !found[input]);
  return { ...found, ...makeStarters(draft, missing, language) };
}

/** A new scenario that is a timeline gets its rules, unless its length cannot be read yet: a run then says why. */
export function addScenario(
  draft: Draft,
  models: readonly ModelInfo[],
  scenario: Scenario,
  language: Language,
): void {
  draft.apply(saveScenario(draft.snapshot, models, scenario));
  if (!isTimeline(scenario)) return;
  try {
    draft.tentatively(() => addTimelineRules(draft, models, scenario.name, translator(language)));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

export const addTimeline = change(
  'add',
  z.object({
    name: nameSchema,
    /** Without it, the length fits the triggers. */
    durationSec: z.number().positive().max(MAX_LENGTH).optional(),
    /** A table of `phases` or `triggers` that is left out is made. */
    binding: bindingSchema.default({}),
    params: paramsSchema.default({}),
    /** Inputs for which the table that seems to be the user's own is not meant. */
    declined: z.array(z.string()).default([]),
    /** Of the new tables' descriptions and the rules' names. */
    language: languageSchema,
  }),
  (draft, { name, durationSec: length, binding: given, params: chosen, declined, language }, { models }) => {
    const model = findModel(models, TIMELINE_MODEL);
    // `ForestPhases` reads as one name, as in a game's files. `Forest runPhases` would not.
    const stem = name[0]!.toUpperCase() + name.slice(1) + (/^\w+$/.test(name) ? '' : ' ');
    const own = (part: string, ending: string) =>
      given[part] ??
      makeTable(
        draft,
        model.inputs[part]!,
        { ...model.inputs[part]!.starter!, name: stem + ending },
        language,
      );
    const parts = { phases: own('phases', 'Phases'), triggers: own('triggers', 'Triggers') };
    const binding = withSharedTables(
      draft,
      model,
      { binding: { ...parts, ...given }, params: chosen },
      declined,
      language,
    );
    refuseWhileOpen(draft.snapshot, model, { binding, params: chosen });
    if (!given.triggers && draft.snapshot.head(binding.enemies!.table).key.length === 1) {
      const head = draft.snapshot.head(binding.triggers!.table);
      draft.changeColumn(head.id, findColumn(head, 'enemyType').id, {
        type: 'reference',
        references: binding.enemies!.table,
      });
    }
    // A game's own table is left alone.
    if (!draft.snapshot.head(binding.enemies!.table).source) addNamedRows(draft, model, binding, 'enemies');
    const modes = keysOf(draft, binding.stage!);
    const mode = String(chosen.stage ?? freeName(name.toUpperCase(), (key) => modes.includes(key)));
    const durationSec = length ?? fittingLength(draft.snapshot, models, { binding, params: chosen });
    if (!modes.includes(mode)) addKeyedRow(draft, model.inputs.stage!, binding.stage!, mode, { durationSec });
    else if (length !== undefined) refuse('nameInUse', { name: mode });

    const segments = () => draft.snapshot.all('segments');
    if (!segments().some(isTimeline))
      for (const segment of STARTER_SEGMENTS) draft.add('segments', { ...segment, model: TIMELINE_MODEL });
    const segment = segments().find((other) => isTimeline(other) && other.name === DEFAULT_SEGMENT)?.name;
    const params = { ...chosen, stage: formatRowName({ key: [mode] }) };
    const scenario = { name, model: TIMELINE_MODEL, binding, params, segment, trials: TRIALS, seed: 1 };
    addScenario(draft, models, scenario, language);
    return { name, id: draft.snapshot.scenario(name).id };
  },
);
