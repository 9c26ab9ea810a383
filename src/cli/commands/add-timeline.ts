import type { Command } from 'commander';
import { refuse } from '../../core/base/problems';
import { findModel } from '../../core/binding/field-values';
import type { ScenarioDraft } from '../../core/binding/questions';
import { filterByParams, filterParams, listValues } from '../../core/binding/row-filter';
import type { Params } from '../../core/project/settings';
import { WAVES_MODEL } from '../../core/timelines/view/timeline';
import type { Api } from '../../main/api';
import {
  bindOption,
  defaultOption,
  parseBinding,
  refuseOpen,
  unitOption,
  type BindingOptions,
} from '../common/binding-options';
import { collect, paramOption, paramsOf, trustOption, type JsonOption, type Pairs } from '../common/options';
import { english, printable, printWarnings } from '../common/output';
import type { ProjectInfo } from '../common/session';
import { printTimeline } from '../common/print-timeline';
import { projectCommand } from '../common/subcommand';
import { knownModels } from './models';
import { parseLength } from './timelines';

interface NewTimeline extends JsonOption, Omit<BindingOptions, 'where'> {
  triggers?: string;
  phases?: string;
  model?: string;
  length?: number;
  where?: string[];
  param?: Pairs;
}

/** On stderr, so that what scripts read is only the timeline. */
async function printReading(api: Api, scenario: string, { binding, params }: ScenarioDraft): Promise<void> {
  const sentences = (await api.describeTimelineReading({ scenario })).map((sentence) =>
    english.text(sentence),
  );
  const picked = [...new Set([...filterParams(binding).keys(), 'stage'])].filter((name) => name in params);
  if (picked.length > 0)
    sentences.push(`It shows ${picked.map((name) => `--param ${name}=${params[name]}`).join(' ')}.`);
  for (const sentence of sentences) process.stderr.write(`${printable(sentence)}\n`);
}

/** The app shows which stage it picked. A script would not see that, so it has to name one. */
async function refuseUnchosenStage(api: Api, { binding }: ScenarioDraft, given: Params): Promise<void> {
  const open = [...filterParams(binding)].filter(([name]) => !(name in given));
  const [, { table = '', column = '' } = {}] = open[0] ?? [];
  const values = column ? await api.groupValues({ table, column }) : [];
  if (values.length < 2) return;
  const formula = filterByParams(open.map(([name, compared]) => [compared.column ?? name, name]));
  const params = open.map(([name]) => name).join(' ');
  refuse('whichRows', { input: 'triggers', table, column, names: listValues(values), formula, params });
}

async function addTimeline(api: Api, project: ProjectInfo, name: string, options: NewTimeline) {
  const { triggers: table, phases, length, bind = [] } = options;
  const model = findModel(await knownModels(api, project), options.model ?? WAVES_MODEL);
  const params = { ...paramsOf(options.param), ...(length && { lengthSec: length }) };
  const isDeclined = ([target, source]: Pairs[number]) => source === '' && target in model.inputs;
  const asked = {
    model: options.model,
    table,
    params,
    declined: bind.filter(isDeclined).map(([input]) => input),
  };

  // A flag may name a field without its table, which is then the one that is proposed without flags.
  const { binding: found } = await api.proposeTimeline(asked);
  const guessed = { ...(found.triggers && { waves: found.triggers }), ...found };
  const filtered =
    ['waves', 'triggers', 'rates', 'stage'].find((input) => found[input]?.table === table) ?? 'triggers';
  const where = (options.where ?? []).map((text): Pairs[number] => {
    const [, input = '', formula = ''] = /^(\w+)=(.*)/s.exec(text) ?? [];
    // `stage` is also an input's name, but `stage=3` is far more likely to be about a column.
    return input !== 'stage' && input in model.inputs ? [input, formula] : [filtered, text];
  });
  const tables: Pairs = phases === undefined ? [] : [['phases', phases]];
  const flags = { ...options, bind: [...tables, ...bind.filter((pair) => !isDeclined(pair))], where };
  const binding = await parseBinding(api, model, project, flags, params, guessed);

  const { doubts, ...proposed } = await api.proposeTimeline({ ...asked, binding });
  if (where.length === 0) await refuseUnchosenStage(api, proposed, params);
  const review = await api.reviewBinding(proposed);
  refuseOpen(review, doubts);
  if (length) delete proposed.params.lengthSec;
  const made = await api.addTimeline({ name, durationSec: length, declined: asked.declined, ...proposed });
  await printReading(api, made.name, proposed);
  printWarnings([...doubts.map(({ problem }) => problem), ...review.unread, ...made.warnings]);
  await printTimeline(api, made.name, options);
}

export function addNewTimelineCommand(program: Command): void {
  projectCommand(
    program,
    'add-timeline',
    'make a timeline from any table of a game’s waves, or from nothing',
    'game.steelyard cave --triggers Waves --param stage=3',
    'game.steelyard cave --triggers Waves --bind waves.pauseAfter=5',
    'game.steelyard forest --length 10:00',
  )
    .argument('<name>', "the timeline's name")
    .option(
      '--triggers <TABLE>',
      'any one table of the waves; the others, and what the columns mean, are found from it',
    )
    .option('--phases <TABLE>', 'a table of phases, whose columns are matched by name')
    .option(
      '--length <M:SS>',
      'how long a stage lasts (default: as its table says, or long enough for its spawns)',
      parseLength,
    )
    .option(
      '--model <NAME>',
      'the model that plays it (default: waves for rows with their own times, or else spawns)',
    )
    .option(
      '--where <FORMULA>',
      'only these rows of that table, or with phases=FORMULA of the phases',
      collect,
    )
    .addOption(bindOption())
    .addOption(unitOption())
    .addOption(defaultOption())
    .addOption(paramOption())
    .addOption(trustOption())
    .projectAction(({ api, project }, name: string, options: NewTimeline) =>
      addTimeline(api, project, name, options),
    );
}
