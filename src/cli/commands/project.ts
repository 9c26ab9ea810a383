import path from 'node:path';
import type { Command } from 'commander';
import { overwriteOption, versionOption } from '../common/options';
import { print, printJson, printOutcome } from '../common/output';
import { withSession } from '../common/session';
import { command, projectCommand } from '../common/subcommand';

export function addProjectCommands(program: Command): void {
  command(
    program,
    'new',
    'create a project, empty or as a copy; never overwrites',
    'game.steelyard --from example:deckbuilder',
  )
    .argument('<file>', 'the project file to create')
    .option('--from <PROJECT>', 'copy this project, bundle or example')
    .action((file: string, options: { from?: string; json?: boolean }) =>
      withSession({}, async (api) => {
        if (options.from !== undefined) await api.openProject({ target: options.from });
        await api.createProject({ file, copyOpen: options.from !== undefined });
        printOutcome(options.json, { file: path.resolve(file) }, `Created ${file}.`);
      }),
    );

  projectCommand(
    program,
    'bundle',
    'write the whole project as text, for git',
    'game.steelyard --out balance/',
  )
    .requiredOption('--out <DIR>', 'the folder to write')
    .addOption(overwriteOption())
    .addOption(versionOption())
    .projectAction(
      async (
        { api, project: { tables } },
        options: { out: string; version?: string; overwrite?: boolean; json?: boolean },
      ) => {
        await api.writeBundle({
          folder: options.out,
          version: options.version,
          overwrite: options.overwrite,
        });
        if (options.json)
          printJson({ folder: path.resolve(options.out), tables: tables.map(({ name }) => name) });
        else print(`Wrote the bundle to ${options.out}.`);
      },
    );
}
