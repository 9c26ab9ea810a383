import path from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { findNamed, refuse } from '../../core/base/problems';
import { TIMELINE_FORMATS } from '../../core/timelines/export';
import {
  formatClock,
  MAX_LENGTH,
  PARTS,
  parseClock,
  WAVES_MODEL,
  type Part,
} from '../../core/timelines/view/timeline';
import type { Api } from '../../main/api';
import {
  bindOption,
  defaultOption,
  parseBinding,
  refuseOpen,
  unitOption,
  type BindingOptions,
} from '../common/binding-options';
import {
  collect,
  overwriteOption,
  paramOption,
  paramsOf,
  type Pairs,
  type JsonOption,
} from '../common/options';
import { print, printable, printJson, printTable, printOutcome, printWarnings } from '../common/output';
import type { ProjectInfo } from '../common/session';
import { projectCommand } from '../common/subcommand';

const SCENARIO = ['<scenario>', "the timeline's scenario"] as const;

function parseLength(text: string): number {
  const seconds = parseClock(text);
  if (seconds && seconds <= MAX_LENGTH) return seconds;
  throw new InvalidArgumentError(
    'It must be a length above 0 and up to 10 hours, such as 8:00, 8min or 480.',
  );
}

async function printTimeline(api: Api, scenario: string, { json }: JsonOption): Promise<void> {
  const { mode, durationSec, phases, triggers } = await api.readTimeline({ scenario });
  const fieldsOf = ({ part, row, time, texts, ...fields }: Record<string, unknown>) => fields;
  if (json)
    return printJson({
      name: scenario,
      mode,
      durationSec,
      phases: phases.map(fieldsOf),
      triggers: triggers.map(fieldsOf),
    });
  print(printable(`${scenario} (${mode}), ${formatClock(durationSec)}`));
  for (const items of [phases, triggers]) {
    const fields = Object.keys(items[0]?.texts ?? {});
    print('');
    if (items.length > 0)
      printTable(
        ['Time', ...fields],
        items.map(({ time, texts }) => [formatClock(time), ...fields.map((field) => texts[field]!)]),
      );
  }
}

interface NewTimeline extends JsonOption, Omit<BindingOptions, 'where'>, Partial<Record<Part, string>> {
  length?: number;
  where?: string[];
  param?: Pairs;
}

async function addTimeline(api: Api, project: ProjectInfo, name: string, options: NewTimeline) {
  const model = findNamed((await api.describeApp()).models, WAVES_MODEL, 'unknownModel');
  const tables = PARTS.flatMap((part): Pairs => (options[part] === undefined ? [] : [[part, options[part]]]));
  const where = (options.where ?? []).map((text): Pairs[number] => {
    const [, input = '', formula = ''] = /^(\w+)=(.*)/s.exec(text) ?? [];
    // `stage` is also an input's name, but timelines never filter that input, so `stage=3` filters the triggers.
    return input !== 'stage' && input in model.inputs ? [input, formula] : ['triggers', text];
  });
  const params = paramsOf(options.param);
  const flags = {
    bind: [...tables, ...(options.bind ?? [])],
    where,
    unit: options.unit,
    default: options.default,
  };
  const { doubts, ...proposed } = await api.proposeTimeline({
    model: model.name,
    binding: await parseBinding(api, model, project, flags, params),
    params,
  });
  refuseOpen(await api.reviewBinding({ model: model.name, ...proposed }), doubts);
  const made = await api.addTimeline({ name, durationSec: options.length, ...proposed });
  printWarnings(made.warnings);
  await printTimeline(api, made.name, options);
}

export function addTimelineCommands(program: Command): void {
  projectCommand(program, 'timeline', 'print a timeline', 'example:waves blitz')
    .argument(...SCENARIO)
    .projectAction(({ api }, scenario: string, options: JsonOption) => printTimeline(api, scenario, options));

  projectCommand(
    program,
    'add-timeline',
    'make a timeline with its scenario and rules, from nothing or from tables',
    'game.steelyard forest --length 10:00',
    'game.steelyard cave --triggers Waves --where "Stage = 3"',
  )
    .argument('<name>', "the timeline's name")
    .option('--length <M:SS>', 'how long a run lasts (default: long enough for every trigger)', parseLength)
    .option('--phases <TABLE>', 'a table of phases, whose columns are matched by name')
    .option('--triggers <TABLE>', 'a table of triggers, whose columns are matched by name')
    .option(
      '--where <FORMULA>',
      'only these rows of the triggers, or with phases=FORMULA of the phases',
      collect,
    )
    .addOption(bindOption())
    .addOption(unitOption())
    .addOption(defaultOption())
    .addOption(paramOption())
    .projectAction(({ api, project }, name: string, options: NewTimeline) =>
      addTimeline(api, project, name, options),
    );

  projectCommand(
    program,
    'stretch-timeline',
    'give a timeline a new length, and scale all of its times to match',
    'game.steelyard blitz 6:00',
  )
    .argument(...SCENARIO)
    .argument('<length>', 'the new length, as m:ss or in seconds', parseLength)
    .projectAction(async ({ api }, scenario: string, durationSec: number, options: JsonOption) => {
      printWarnings((await api.stretchTimeline({ scenario, durationSec })).warnings);
      await printTimeline(api, scenario, options);
    });

  projectCommand(
    program,
    'export-timeline',
    'write timelines as JSON or as a TypeScript module',
    'example:waves --out CombatTimeline.ts',
    'example:waves blitz --out blitz.json',
  )
    .argument('[scenario...]', 'the timelines (default: all)')
    .requiredOption('--out <FILE>', 'the file to write, ending in .json or .ts')
    .addOption(overwriteOption())
    .projectAction(
      async (
        { api },
        scenarios: string[],
        { out, overwrite, json }: JsonOption & { out: string; overwrite?: boolean },
      ) => {
        const format =
          TIMELINE_FORMATS.find((known) => path.extname(out).toLowerCase() === `.${known}`) ??
          refuse('timelineFormat', {}, { place: out });
        const written = await api.exportTimelines({
          scenarios,
          format,
          folder: path.dirname(out),
          name: path.parse(out).name,
          overwrite,
        });
        printOutcome(json, written, `Wrote ${written.file}.`);
      },
    );
}
