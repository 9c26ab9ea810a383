import { z } from 'zod';
import type { Input, ModelInfo } from '../../sdk';
import { refuse, unlessRefused, UserError } from '../base/problems';
import { findModel } from '../binding/field-values';
import { refuseOpenQuestions } from '../binding/review';
import type { ScenarioDraft } from '../binding/questions';
import { translator, type Language } from '../i18n/translator';
import type { Draft } from '../project/draft';
import { bindingSchema, nameSchema, paramsSchema, type Binding, type Scenario } from '../project/settings';
import { findColumn, formatRowName } from '../tables/address';
import { freeName } from '../tables/names';
import { fittingLength, proposeTimeline, sharedBinding } from '../timelines/proposal/propose';
import { DEFAULT_SEGMENT, STARTER_SEGMENTS } from '../timelines/proposal/starter';
import { MAX_LENGTH, WAVES_MODEL } from '../timelines/view/timeline';
import { change } from './change';
import { saveScenario } from './scenario-edits';
import { addKeyedRow, addNamedRows, keysOf, languageSchema, makeStarters, makeTable } from './starter-tables';
import { addTimelineRules } from './timeline-rules';

const TRIALS = 2000;

/** Binds the inputs that timelines share: to the user's own tables, else to another timeline's, else to new ones. */
function withSharedTables(
  draft: Draft,
  model: ModelInfo,
  { binding: given, params }: ScenarioDraft,
  declined: readonly string[],
  language: Language,
): Binding {
  const { binding: own, doubts } = proposeTimeline(draft.snapshot, model, { binding: given, params });
  const open = doubts.filter(({ input }) => !given[input] && !declined.includes(input));
  if (open.length > 0) throw new UserError(open.map(({ problem }) => problem));
  const taken = Object.entries(own).filter(([input]) => !declined.includes(input));
  const found = { ...sharedBinding(draft.snapshot), ...Object.fromEntries(taken), ...given };
  const { stage, enemies, player, levels, director } = model.inputs as Record<string, Input>;
  // A new table of stages starts empty, because each timeline adds its own row to it.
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

/** Saves a new scenario. A timeline also gets its rules, unless it cannot be read yet, which its first run explains. */
export function addScenario(
  draft: Draft,
  models: readonly ModelInfo[],
  scenario: Scenario,
  language: Language,
): void {
  draft.apply(saveScenario(draft.snapshot, models, scenario));
  if (scenario.model !== WAVES_MODEL) return;
  unlessRefused(() =>
    draft.tentatively(() => addTimelineRules(draft, models, scenario.name, translator(language))),
  );
}

export const addTimeline = change(
  'add',
  z.object({
    name: nameSchema,
    /** If it is left out, the timeline is made long enough for its triggers. */
    durationSec: z.number().positive().max(MAX_LENGTH).optional(),
    /** If it binds no table of `phases` or `triggers`, a new one is made. */
    binding: bindingSchema.default({}),
    params: paramsSchema.default({}),
    /** The inputs for which the user has turned down the table that was proposed. */
    declined: z.array(z.string()).default([]),
    /** The language of the new tables' descriptions and of the rules' names. */
    language: languageSchema,
  }),
  (draft, { name, durationSec: length, binding: given, params: chosen, declined, language }, { models }) => {
    const model = findModel(models, WAVES_MODEL);
    // A one-word name is joined to its ending, as in `ForestPhases`. A longer one gets a space: `Forest run Phases`.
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
    refuseOpenQuestions(draft.snapshot, model, { binding, params: chosen });
    if (!given.triggers && draft.snapshot.head(binding.enemies!.table).key.length === 1) {
      const head = draft.snapshot.head(binding.triggers!.table);
      draft.changeColumn(head.id, findColumn(head, 'enemyType').id, {
        type: 'reference',
        references: binding.enemies!.table,
      });
    }
    // Rows for missing enemies are added only to a table that Steelyard made, never to one from the game's files.
    if (!draft.snapshot.head(binding.enemies!.table).source) addNamedRows(draft, model, binding, 'enemies');
    const modes = keysOf(draft, binding.stage!);
    const mode = String(chosen.stage ?? freeName(name.toUpperCase(), (key) => modes.includes(key)));
    const durationSec = length ?? fittingLength(draft.snapshot, models, { binding, params: chosen });
    if (!modes.includes(mode)) addKeyedRow(draft, model.inputs.stage!, binding.stage!, mode, { durationSec });
    else if (length !== undefined) refuse('nameInUse', { name: mode });

    const segments = () => draft.snapshot.all('segments');
    if (!segments().some((other) => other.model === WAVES_MODEL))
      for (const segment of STARTER_SEGMENTS) draft.add('segments', { ...segment, model: WAVES_MODEL });
    const segment = segments().find(
      (other) => other.model === WAVES_MODEL && other.name === DEFAULT_SEGMENT,
    )?.name;
    const params = { ...chosen, stage: formatRowName({ key: [mode] }) };
    const scenario = { name, model: WAVES_MODEL, binding, params, segment, trials: TRIALS, seed: 1 };
    addScenario(draft, models, scenario, language);
    return { name, id: draft.snapshot.scenario(name).id };
  },
);
