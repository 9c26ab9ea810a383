import { z } from 'zod';
import { translator, type Language } from '../i18n/translator';
import type { Input, ModelInfo } from '../model';
import { Refusal } from '../problems';
import type { Draft } from '../project/draft';
import { saveScenario } from '../project/scenario-edits';
import { bindingSchema, nameSchema, type Binding, type Scenario } from '../project/settings';
import { findModel } from '../simulation/field-values';
import { findColumn, formatRowName } from '../tables/address';
import { freeName } from '../tables/names';
import { addTimelineRules } from '../timelines/rules';
import { DEFAULT_SEGMENT, STARTER_SEGMENTS } from '../timelines/starter';
import { isTimeline, TIMELINE_MODEL } from '../timelines/timeline';
import { change } from './change';
import { addKeyedRow, addNamedRows, keysOf, languageSchema, makeStarters, makeTable } from './starter-tables';

const TRIALS = 2000;

/** Those of the project's other timelines, or else new ones. */
function sharedTables(draft: Draft, model: ModelInfo, language: Language): Binding {
  const { phases, triggers, ...existing } = draft.snapshot.all('scenarios').find(isTimeline)?.binding ?? {};
  const { stage, enemies, player, levels, director } = model.inputs as Record<string, Input>;
  // Each timeline adds its own mode.
  const shared = {
    stage: { ...stage!, starter: { ...stage!.starter!, rows: [] } },
    enemies,
    player,
    levels,
    director,
  };
  const isThere = (input: string) =>
    draft.snapshot.all('tables').some(({ name }) => name === existing[input]?.table);
  const missing = Object.entries(shared as Record<string, Input>).filter(([input]) => !isThere(input));
  return { ...existing, ...makeStarters(draft, missing, language) };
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
    if (!(error instanceof Refusal)) throw error;
  }
}

export const addTimeline = change(
  'add',
  z.object({
    name: nameSchema,
    durationSec: z.number().positive().max(36_000),
    /** The tables of `phases` and `triggers`. One that is left out is made. */
    binding: bindingSchema.default({}),
    /** Of the new tables' descriptions and the rules' names. */
    language: languageSchema,
  }),
  (draft, { name, durationSec, binding: given, language }, { models }) => {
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
    const binding: Binding = {
      phases: own('phases', 'Phases'),
      triggers: own('triggers', 'Triggers'),
      ...sharedTables(draft, model, language),
    };
    if (!given.triggers) {
      const head = draft.snapshot.head(binding.triggers!.table);
      draft.changeColumn(head.id, findColumn(head, 'enemyType').id, {
        type: 'reference',
        references: binding.enemies!.table,
      });
    }
    // A game's own table is left alone.
    if (!draft.snapshot.head(binding.enemies!.table).source) addNamedRows(draft, model, binding, 'enemies');
    const mode = freeName(name.toUpperCase(), (key) => keysOf(draft, binding.stage!).includes(key));
    addKeyedRow(draft, model.inputs.stage!, binding.stage!, mode, { durationSec });

    const segments = () => draft.snapshot.all('segments');
    if (!segments().some(isTimeline))
      for (const segment of STARTER_SEGMENTS) draft.add('segments', { ...segment, model: TIMELINE_MODEL });
    const segment = segments().find((other) => isTimeline(other) && other.name === DEFAULT_SEGMENT)?.name;
    const params = { stage: formatRowName({ key: [mode] }) };
    const scenario = { name, model: TIMELINE_MODEL, binding, params, segment, trials: TRIALS, seed: 1 };
    addScenario(draft, models, scenario, language);
    return { name, id: draft.snapshot.scenario(name).id };
  },
);
