import fs from 'node:fs';
import type { Command } from 'commander';
import { changesJson, printChanges } from '../common/diff-output';
import {
  mergeWithAnswers,
  HAS_CONFLICTS,
  printConflicts,
  unanswered,
  withAnswerOptions,
  type AnswerOptions,
} from '../common/conflicts';
import type { JsonOption } from '../common/options';
import { print, printable, printJson, printWarnings } from '../common/output';
import { projectCommand } from '../common/subcommand';

type MergeOptions = JsonOption & AnswerOptions & { preview?: boolean };

/** Tells a project file from a variant, whose name may contain a slash (`feature/bosses`) or match a local file. */
const isCopy = (name: string) => /\.steelyard$/i.test(name) || (/[\\/]/.test(name) && fs.existsSync(name));

export function addMergeCommands(program: Command): void {
  withAnswerOptions(
    projectCommand(
      program,
      'merge',
      "merge a version, a variant or a colleague's copy; exits with 1 on conflicts",
      "game.steelyard 'harder bosses'",
      "game.steelyard from-kim.steelyard --prefer theirs --value 'Units[orc].hp=35'",
    ),
  )
    .argument('<version>', 'a version, a variant, or the path of a copy of the project')
    .option('--preview', 'show what would change, and change nothing')
    .projectAction(async ({ api }, other: string, options: MergeOptions) => {
      const theirs = isCopy(other) ? { file: other } : { version: other };
      const { name, isDone, isUpToDate, changes, conflicts, warnings } = await mergeWithAnswers(
        options,
        (request) => api.merge({ theirs, ...request }),
      );
      const open = unanswered(conflicts);
      if (open.length > 0) process.exitCode = HAS_CONFLICTS;
      printWarnings(warnings);
      if (options.json)
        return printJson({ merged: isDone, upToDate: isUpToDate, conflicts, ...changesJson(changes) });
      if (isUpToDate) return print(printable(`${name} is merged already.`));
      if (isDone || options.preview) {
        printChanges(changes);
        print('');
      }
      if (open.length > 0) printConflicts(open);
      else print(isDone ? printable(`Merged ${name}.`) : 'No conflicts are open. Nothing was changed.');
    });
}
