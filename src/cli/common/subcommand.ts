import { Command, Option } from 'commander';
import { findNamed, type Problem } from '../../core/base/problems';
import type { Api } from '../../main/api';
import { PROJECT } from './options';
import { printWarnings } from './output';
import { withProject, type ProjectInfo } from './session';
import { printTableSize, type TableInfo } from './table-commands';

/** What a command does with what was opened for it, its remaining arguments, and then its options. */
type Action<Opened, Args extends unknown[], Result = void> = (
  opened: Opened & { api: Api },
  ...args: Args
) => Promise<Result>;

/** A subcommand that can open the project and the table which its first arguments name. */
export class Subcommand extends Command {
  choiceOption(flags: string, description: string, choices: readonly string[]): this {
    return this.addOption(new Option(flags, description).choices(choices));
  }

  /** Opens the project, as `--version`, `--trust` and `--jobs` say if the command has them. */
  projectAction<Args extends unknown[]>(action: Action<{ project: ProjectInfo }, Args>): this {
    return this.action((target: string, ...args: unknown[]) =>
      withProject(target, this.opts(), (api, project) => action({ api, project }, ...(args as Args))),
    );
  }

  tableAction<Args extends unknown[]>(action: Action<{ table: TableInfo }, Args>): this {
    return this.projectAction(({ api, project }, name: string, ...args: Args) =>
      action({ api, table: findNamed(project.tables, name, 'unknownTable') }, ...args),
    );
  }

  /** Changes the table, and prints the size of that table, or of the new table if the change made one. */
  changeAction<Args extends unknown[]>(
    change: Action<{ table: TableInfo }, Args, { warnings: Problem[]; table?: number }>,
  ): this {
    return this.tableAction(async ({ api, table }, ...args: Args) => {
      const changed = await change({ api, table }, ...args);
      printWarnings(changed.warnings);
      await printTableSize(api, changed.table ?? table.id, this.opts());
    });
  }
}

/** Adds a subcommand with what every one has: the `--json` flag, and examples in its help. */
export function command(program: Command, name: string, summary: string, ...examples: string[]): Subcommand {
  const subcommand = new Subcommand(name).copyInheritedSettings(program);
  program.addCommand(subcommand);
  return subcommand
    .description(summary)
    .option('--json', 'print one JSON value and nothing else')
    .addHelpText(
      'after',
      `\nExample:\n${examples.map((example) => `  steelyard ${name} ${example}`).join('\n')}`,
    );
}

/** Adds a subcommand whose first argument is a project. */
export const projectCommand: typeof command = (...args) => command(...args).argument(...PROJECT);

/** Adds a subcommand whose first arguments are a project and one of its tables. */
export const tableCommand: typeof command = (...args) =>
  projectCommand(...args).argument('<table>', "the table's name");
