import path from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { refuse } from '../../core/base/problems';
import { TIMELINE_FORMATS } from '../../core/timelines/export';
import { MAX_LENGTH, parseClock } from '../../core/timelines/view/timeline';
import { overwriteOption, paramOption, paramsOf, type JsonOption, type Pairs } from '../common/options';
import { printOutcome, printWarnings } from '../common/output';
import { printTimeline } from '../common/print-timeline';
import { projectCommand } from '../common/subcommand';

const SCENARIO = ['<scenario>', "the timeline's scenario"] as const;

export function parseLength(text: string): number {
  const seconds = parseClock(text);
  if (seconds && seconds <= MAX_LENGTH) return seconds;
  throw new InvalidArgumentError(
    `It must be a length above 0 and up to ${MAX_LENGTH.toLocaleString('en-US')} seconds, such as 8:00, 8min or 480.`,
  );
}

export function addTimelineCommands(program: Command): void {
  projectCommand(
    program,
    'timeline',
    'print a timeline, with its totals',
    'example:waves blitz',
    'game.steelyard campaign --param stage=5',
  )
    .argument(...SCENARIO)
    .addOption(paramOption())
    .projectAction(({ api }, scenario: string, options: JsonOption & { param?: Pairs }) =>
      printTimeline(api, scenario, options, paramsOf(options.param)),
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
