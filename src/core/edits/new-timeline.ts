// Makes a timeline, and changes the model that plays one.
import { z } from 'zod';
import type { ModelInfo } from '../../sdk';
import { refuse, unlessRefused, UserError } from '../base/problems';
import { findModel } from '../binding/field-values';
import type { ScenarioDraft } from '../binding/questions';
import { refuseOpenQuestions } from '../binding/review';
import { filterParams } from '../binding/row-filter';
import { withoutUndeclared } from '../binding/undeclared';
import { pickEntries } from '../base/records';
import { translator, type Language } from '../i18n/translator';
import type { Draft } from '../project/draft';
import { bindingSchema, nameSchema, paramsSchema, type Binding, type Scenario } from '../project/settings';
import { findColumn, formatRowName } from '../tables/address';
import { ancestorsOf } from '../tables/family';
import { freeName } from '../tables/names';
import { fittingLength, TAIL_SECONDS } from '../timelines/proposal/length';
import { defaultModel, hasOwnTimes, sharedBinding, withOwnTables } from '../timelines/proposal/propose';
import type { TimelineDraft } from '../timelines/proposal/spawns';
import { DEFAULT_SEGMENT, STARTER_SEGMENTS } from '../timelines/proposal/starter';
import { timelineScenario } from '../timelines/view/read';
import { checkLength, MAX_LENGTH, SPAWNS_MODEL, WAVES_MODEL } from '../timelines/view/timeline';
import { change } from './change';
import { saveScenario } from './scenario-edits';
import {
  addKeyedRow,
  addNamedRows,
  addStageRows,
  isForDirector,
  keysOf,
  languageSchema,
  makeStarters,
  makeTable,
} from './starter-tables';
import { addTimelineRules } from './timeline-rules';

const TRIALS = 2000;

function timelineModel(models: readonly ModelInfo[], name: string): ModelInfo {
  const model = findModel(models, name);
  return model.timeline ? model : refuse('notATimelineModel', { name });
}

/** Binds the inputs that the model needs: to the user's own tables, else to another timeline's, else to new ones. */
function withNeededTables(
  draft: Draft,
  model: ModelInfo,
  given: TimelineDraft,
  language: Language,
  made: readonly string[] = [],
): Binding {
  const { binding: own, doubts } = withOwnTables(draft.snapshot, model, given);
  const open = doubts.filter(({ input }) => !given.binding[input]);
  if (open.length > 0) throw new UserError(open.map(({ problem }) => problem));
  const isNeeded = (input: string) => !model.inputs[input]!.optional || made.includes(input);
  const found = { ...pickEntries(sharedBinding(draft.snapshot, model), isNeeded), ...own };
  // A new table of stages starts empty, because each timeline adds its own row to it.
  const { stage } = model.inputs;
  const inputs = made.includes('stage')
    ? { ...model.inputs, stage: { ...stage!, starter: { ...stage!.starter!, rows: [] } } }
    : model.inputs;
  const missing = Object.entries(inputs).filter(([input]) => isNeeded(input) && !found[input]);
  const binding = { ...found, ...makeStarters(draft, model, missing, language) };
  refuseOpenQuestions(draft.snapshot, model, { binding, params: given.params });
  // Rows for missing enemies are added only to a table that Steelyard made, never to one from the game's files.
  if (isNeeded('enemies') && !draft.snapshot.head(binding.enemies!.table).source)
    addNamedRows(draft, model, binding, 'enemies');
  return binding;
}

/** The kind of player that plays by default. The first timeline of `waves` brings some. */
function segmentFor(draft: Draft, { name: model }: ModelInfo): string | undefined {
  const segments = () => draft.snapshot.all('segments').filter((other) => other.model === model);
  if (model === WAVES_MODEL && segments().length === 0)
    for (const segment of STARTER_SEGMENTS) draft.add('segments', { ...segment, model });
  return segments().find(({ name }) => name === DEFAULT_SEGMENT)?.name;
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

/** Whether the spawns are nested in a table of the game's own stages, or name its rows. */
function hasGameStages({ snapshot }: Draft, binding: Binding): boolean {
  const { stage, triggers } = binding;
  const isAbove =
    triggers &&
    ancestorsOf(snapshot, snapshot.head(triggers.table)).some(({ name }) => name === stage?.table);
  return stage !== undefined && (isAbove || filterParams(binding).has('stage') || !stage.fields.durationSec);
}

interface NewTimeline extends TimelineDraft {
  name: string;
  durationSec?: number;
  language: Language;
}

/**
 * A timeline of phases and timed spawns. It gets the tables that it lacks, and a row with its length. A game's own
 * spawns get no length unless one is asked for, because a made-up one would cut off those that are later moved past it.
 */
function withPhasesAndMode(
  draft: Draft,
  models: readonly ModelInfo[],
  model: ModelInfo,
  timeline: NewTimeline,
): ScenarioDraft {
  const { name, durationSec: length, binding: given, params, language } = timeline;
  // A one-word name is joined to its ending, as in `ForestPhases`. A longer one gets a space: `Forest run Phases`.
  const stem = name[0]!.toUpperCase() + name.slice(1) + (/^\w+$/.test(name) ? '' : ' ');
  const own = (part: string, ending: string) =>
    given[part] ??
    makeTable(draft, model, part, { ...model.inputs[part]!.starter!, name: stem + ending }, language);
  const parts = { phases: own('phases', 'Phases'), triggers: own('triggers', 'Triggers') };
  const isFitted =
    !length && !given.stage && given.triggers && draft.snapshot.table(given.triggers.table).rows.length > 0;
  const binding = withNeededTables(draft, model, { ...timeline, binding: { ...parts, ...given } }, language, [
    ...(isFitted ? [] : ['stage']),
    ...(isForDirector(given) ? ['director'] : []),
  ]);
  if (isFitted) return { binding, params: { tailSec: TAIL_SECONDS, ...params } };
  if (!given.triggers && draft.snapshot.head(binding.enemies!.table).key.length === 1) {
    const head = draft.snapshot.head(binding.triggers!.table);
    draft.changeColumn(head.id, findColumn(head, 'enemyType').id, {
      type: 'reference',
      references: binding.enemies!.table,
    });
  }
  const stage = binding.stage!;
  const modes = keysOf(draft, stage);
  const mode = String(params.stage ?? freeName(name.toUpperCase(), (key) => modes.includes(key)));
  const isNew = !modes.includes(mode);
  if (isNew) {
    const durationSec = length ?? fittingLength(draft.snapshot, models, { binding, params });
    addKeyedRow(draft, model.inputs.stage!, stage, mode, { durationSec });
  }
  if (filterParams(binding).has('stage')) addStageRows(draft, models, { binding, params });
  return {
    binding,
    params: {
      ...params,
      ...(!isNew && length && { lengthSec: length }),
      stage: formatRowName({ key: [mode] }),
    },
  };
}

const tablesSchema = z.object({
  binding: bindingSchema.default({}),
  /** The inputs for which the user has turned down the table that was proposed. */
  declined: z.array(z.string()).default([]),
  /** The language of the new tables' descriptions and of the rules' names. */
  language: languageSchema,
});

export const addTimeline = change(
  'add',
  tablesSchema.extend({
    name: nameSchema,
    /** If it is left out, `waves` plays rows that have their own times, and `spawns` adds up anything else. */
    model: z.string().optional(),
    /** If it is left out, the timeline is made long enough for its spawns. */
    durationSec: z.number().positive().max(MAX_LENGTH).optional(),
    params: paramsSchema.default({}),
  }),
  (draft, timeline, { models }) => {
    const { name, durationSec, binding, params, language } = timeline;
    const model =
      timeline.model === undefined
        ? defaultModel(draft.snapshot, models, timeline)
        : timelineModel(models, timeline.model);
    checkLength(model.name, durationSec);
    const isScripted = model.name === WAVES_MODEL && hasOwnTimes(binding) && !hasGameStages(draft, binding);
    if (!isScripted && !binding.triggers && !binding.waves && !binding.rates) refuse('timelineNeedsTable');
    const bound = isScripted
      ? withPhasesAndMode(draft, models, model, timeline)
      : {
          binding: withNeededTables(draft, model, timeline, language),
          params: { ...params, ...(durationSec && { lengthSec: durationSec }) },
        };
    const trials = model.name === SPAWNS_MODEL ? 1 : TRIALS;
    addScenario(
      draft,
      models,
      { name, model: model.name, ...bound, segment: segmentFor(draft, model), trials, seed: 1 },
      language,
    );
    return { name, id: draft.snapshot.scenario(name).id };
  },
);

/**
 * Gives a timeline another model. `binding` answers the questions that an earlier try raised. With
 * `params`, it is the whole new binding instead, as the set-up screen has it.
 */
export const playTimelineWith = change(
  'save',
  tablesSchema.extend({ scenario: z.string(), model: z.string(), params: paramsSchema.optional() }),
  (draft, { scenario: name, model: wanted, binding: answers, params, declined, language }, { models }) => {
    const { id, segment: earlier, ...scenario } = timelineScenario(draft.snapshot, models, name);
    const model = timelineModel(models, wanted);
    const kept = withoutUndeclared(model, params ? { binding: answers, params } : scenario);
    const answered = Object.entries(answers).map(([input, bound]) => {
      const old = kept.binding[input]?.table === bound.table ? kept.binding[input] : undefined;
      return [input, { ...old, ...bound, fields: { ...old?.fields, ...bound.fields } }];
    });
    const given = {
      binding: { ...kept.binding, ...Object.fromEntries(answered) },
      params: kept.params,
      declined,
    };
    const binding = withNeededTables(draft, model, given, language);
    const segment = model.name === scenario.model ? earlier : segmentFor(draft, model);
    const trials = scenario.model === SPAWNS_MODEL && scenario.trials === 1 ? TRIALS : scenario.trials;
    const changed = {
      ...scenario,
      model: model.name,
      binding,
      params: kept.params,
      trials,
      ...(segment && { segment }),
    };
    draft.apply(saveScenario(draft.snapshot, models, changed, id));
    return { name };
  },
);
