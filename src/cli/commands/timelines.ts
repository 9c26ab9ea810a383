import path from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { findNamed, refuse } from '../../core/problems';
import { matchColumns } from '../../core/matching/columns';
import { TIMELINE_FORMATS } from '../../core/timelines/export';
import { formatClock, PARTS, parseClock, TIMELINE_MODEL, type Part } from '../../core/timelines/timeline';
import type { Api } from '../../main/api';
import type { Json } from '../editing';
import { command, overwriteOption, PROJECT } from '../options';
import { print, printable, printJson, printTable, report } from '../output';
import { withProject } from '../session';

const SCENARIO = ['<scenario>', "the timeline's scenario"] as const;

function length(text: string): number {
  const seconds = parseClock(text);
  if (seconds) return seconds;
  throw new InvalidArgumentError('It must be a length above 0, such as 8:00 or 480.');
}

async function printTimeline(api: Api, scenario: string, { json }: Json): Promise<void> {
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

export function addTimelineCommands(program: Command): void {
  command(program, 'timeline', 'print a timeline', 'example:waves blitz')
    .argument(...PROJECT)
    .argument(...SCENARIO)
    .action((target: string, scenario: string, options: Json) =>
      withProject(target, {}, (api) => printTimeline(api, scenario, options)),
    );

  command(
    program,
    'add-timeline',
    'make a timeline with its scenario and rules, from nothing or from tables',
    'game.steelyard forest --length 10:00',
    'game.steelyard cave --length 480 --phases CavePhases --triggers CaveTriggers',
  )
    .argument(...PROJECT)
    .argument('<name>', "the timeline's name")
    .requiredOption('--length <M:SS>', 'how long a run lasts', length)
    .option('--phases <TABLE>', 'a table of phases, whose columns are matched by name')
    .option('--triggers <TABLE>', 'a table of triggers, whose columns are matched by name')
    .action(
      (target: string, name: string, options: Json & { length: number } & Partial<Record<Part, string>>) =>
        withProject(target, {}, async (api, { tables }) => {
          const { inputs } = findNamed((await api.describeApp()).models, TIMELINE_MODEL, 'unknownModel');
          const given = PARTS.flatMap((part) => {
            const table =
              options[part] === undefined ? undefined : findNamed(tables, options[part], 'unknownTable');
            return table
              ? [[part, { table: table.name, fields: matchColumns(inputs[part]!, table).fields }]]
              : [];
          });
          const made = await api.addTimeline({
            name,
            durationSec: options.length,
            binding: Object.fromEntries(given),
          });
          report('warning', made.warnings);
          await printTimeline(api, made.name, options);
        }),
    );

  command(
    program,
    'stretch-timeline',
    'give a timeline a new length, with every time keeping its share',
    'game.steelyard blitz 6:00',
  )
    .argument(...PROJECT)
    .argument(...SCENARIO)
    .argument('<length>', 'as m:ss or in seconds', length)
    .action((target: string, scenario: string, durationSec: number, options: Json) =>
      withProject(target, {}, async (api) => {
        report('warning', (await api.stretchTimeline({ scenario, durationSec })).warnings);
        await printTimeline(api, scenario, options);
      }),
    );

  command(
    program,
    'export-timeline',
    'write timelines as JSON or as a TypeScript module',
    'example:waves --out CombatTimeline.ts',
    'example:waves blitz --out blitz.json',
  )
    .argument(...PROJECT)
    .argument('[scenario...]', 'the timelines (default: all)')
    .requiredOption('--out <FILE>', 'ending in .json or .ts')
    .addOption(overwriteOption())
    .action(
      (
        target: string,
        scenarios: string[],
        { out, overwrite, json }: Json & { out: string; overwrite?: boolean },
      ) =>
        withProject(target, {}, async (api) => {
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
          if (json) printJson(written);
          else print(printable(`Wrote ${written.file}.`));
        }),
    );
}
