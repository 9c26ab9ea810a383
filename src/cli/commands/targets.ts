import type { Command } from 'commander';
import { describeTarget } from '../../core/studies/describe';
import { paramOption, paramsOf, versionOption, type Pairs, type JsonOption } from '../common/options';
import { english, printJson, printTable, printOutcome } from '../common/output';
import { parseTarget, TOLERANCE } from '../common/simulation';
import { projectCommand } from '../common/subcommand';

export function addTargetCommands(program: Command): void {
  projectCommand(program, 'targets', 'list the targets', 'example:deckbuilder')
    .addOption(versionOption())
    .projectAction(async ({ project: { targets } }, options: JsonOption & { version?: string }) => {
      if (options.json) return printJson(targets.map(({ id, ...saved }) => saved));
      printTable(
        ['Target', 'Measures', 'Min', 'Max'],
        targets.map((saved) => [
          saved.name,
          describeTarget({ target: saved }, english),
          `${saved.goal ?? saved.min ?? ''}`,
          `${saved.goal ?? saved.max ?? ''}`,
        ]),
      );
    });

  projectCommand(
    program,
    'add-target',
    'save a target: a band or a goal for a metric, a formula, a cell or a column',
    'game.steelyard fight.win=0.6:0.8',
    "game.steelyard 'geared.dps / anchor.dps - 1=0.8:1.2' --name Gear",
    "game.steelyard 'Weapons[*].DPS=10 + 2 * Tier' --tolerance 5%",
  )
    .argument(
      '<SCENARIO.METRIC=MIN:MAX>',
      'the target; either bound may be empty, and METRIC.p90 means a percentile; or ADDRESS=GOAL or ADDRESS=MIN:MAX',
    )
    .option('--name <NAME>', 'the name of the target (default: what it measures)')
    .option(...TOLERANCE)
    .option('--segment <NAME>', 'judge the target for this kind of player')
    .addOption(paramOption())
    .projectAction(
      async (
        { api, project },
        band: string,
        {
          name,
          tolerance,
          segment,
          param,
          json,
        }: JsonOption & { name?: string; tolerance?: string; segment?: string; param?: Pairs },
      ) => {
        const saved = {
          ...parseTarget(band, project, tolerance),
          ...(name && { name }),
          segment,
          params: param && paramsOf(param),
        };
        await api.saveTarget({ target: saved });
        printOutcome(json, { name: saved.name }, 'Saved the target.');
      },
    );
}
