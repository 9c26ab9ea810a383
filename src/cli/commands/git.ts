// Git's merge driver and the commands that set it up and rerun it, so that users need no shell quoting or
// redirects.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';
import { refuse } from '../../core/base/problems';
import type { Side } from '../../core/merge/conflicts';
import {
  mergeWithAnswers,
  HAS_CONFLICTS,
  printConflicts,
  unanswered,
  withAnswerOptions,
  type AnswerOptions,
} from '../common/conflicts';
import type { JsonOption } from '../common/options';
import { print, printable, printJson, printProblems, printOutcome, printWarnings } from '../common/output';
import { choicesFrom, guessHint, withReadingOptions, type ReadingOptions } from '../common/reading-options';
import { withSession } from '../common/session';
import { command, type Subcommand } from '../common/subcommand';

type FileOptions = JsonOption & AnswerOptions & ReadingOptions & { preview?: boolean };

/** This module imports the file formats, so it is loaded on demand to keep `--help` fast. */
const loadGit = () => import('../../main/git/run-git');

function mergeFiles(files: Record<Side, string>, { name = files.mine, ...options }: FileOptions) {
  return withSession({}, async (api) => {
    const { isDone, isBase, conflicts, problems, warnings } = await mergeWithAnswers(options, (request) =>
      api.mergeFiles({ files, name, choices: choicesFrom(options), ...request }),
    );
    const open = unanswered(conflicts);
    if (open.length + problems.length > 0) process.exitCode = HAS_CONFLICTS;
    // Git is only merging common ancestors here. The real merge follows, and reports any conflicts.
    if (isBase && !options.json) return;
    printWarnings(warnings, guessHint);
    printProblems('error', problems);
    if (options.json) printJson({ merged: isDone, conflicts });
    else if (open.length > 0) printConflicts(open);
    else if (problems.length === 0)
      print(isDone ? printable(`Merged ${name}.`) : 'No conflicts are open. Nothing was changed.');
  });
}

async function setUp(options: JsonOption & { global?: boolean; command: string }): Promise<void> {
  const { git } = await loadGit();
  const { ancestorsDriver } = await import('../../main/git/ancestors');
  // Git runs these commands with its own `sh`, even on Windows, so POSIX quoting is right everywhere.
  const driver = `${options.command} merge-file %O %A %B --name %P`;
  const settings = {
    'merge.steelyard.driver': driver,
    'merge.steelyard.recursive': 'steelyard-ancestors',
    'merge.steelyard-ancestors.driver': ancestorsDriver(driver),
    'difftool.steelyard.cmd': `${options.command} diff "$LOCAL" "$REMOTE"`,
  };
  for (const setting of Object.entries(settings))
    git(['config', options.global ? '--global' : '--local', ...setting]);
  printOutcome(
    options.json,
    { settings },
    'Git is set up. Files marked "merge=steelyard" in .gitattributes are now merged cell by cell.',
  );
}

/**
 * Merges a conflicted file again from git's index, where stage 1 is the base (if there is one) and stage 3 is
 * theirs.
 */
async function resolve(file: string, options: FileOptions): Promise<void> {
  const { git, gitLines } = await loadGit();
  const entries = gitLines(['ls-files', '--unmerged', '--', `:(literal)${file}`]).map((line) =>
    line.split(/\s/),
  );
  const [base, mine, theirs] = ['1', '2', '3'].map(
    (stage) => entries.find((entry) => entry[2] === stage)?.[1],
  );
  if (!mine || !theirs) refuse('notInConflict', {}, { place: file });
  const [inRepository] = String(git(['ls-files', '-z', '--full-name', '--', `:(literal)${file}`])).split(
    '\0',
  );
  const scratch = await fs.promises.mkdtemp(path.join(os.tmpdir(), 'steelyard-'));
  try {
    const copy = (side: Side, id?: string) => {
      // `--filters` gives the file as a checkout would: with local line endings, and fetched from Git LFS.
      const content = id ? git(['cat-file', '--filters', `--path=${inRepository}`, id]) : '';
      fs.writeFileSync(path.join(scratch, side), content);
      return path.join(scratch, side);
    };
    await mergeFiles({ base: copy('base', base), mine: file, theirs: copy('theirs', theirs) }, options);
  } finally {
    await fs.promises.rm(scratch, { recursive: true, force: true });
  }
}

const withMergeOptions = (target: Subcommand) =>
  withReadingOptions(withAnswerOptions(target)).option('--preview', 'look for conflicts, and change nothing');

export function addGitCommands(program: Command): void {
  withMergeOptions(
    command(
      program,
      'merge-file',
      "merge three states of a table file into MINE, as git's merge driver; exits with 1 on conflicts",
      'base.csv Units.csv theirs.csv',
      '%O %A %B --name %P',
    ),
  )
    .argument('<base>', 'the common ancestor of both files')
    .argument('<mine>', 'your file, which is replaced by the result')
    .argument('<theirs>', 'their file')
    .option('--name <FILE>', "the file's real name, whose extension gives its format (default: mine)")
    .action((base: string, mine: string, theirs: string, options: FileOptions) =>
      mergeFiles({ base, mine, theirs }, options),
    );

  command(program, 'git-setup', 'set git up to merge and compare table files by cell', '--global')
    .option('--global', 'for all your repositories, and not only this one')
    .option(
      '--command <TEXT>',
      'the command that git runs to start Steelyard; use forward slashes in a path',
      'steelyard',
    )
    .action(setUp);

  withMergeOptions(
    command(
      program,
      'git-resolve',
      'settle the conflicts that git left in a table file; exits with 1 on conflicts',
      'Tables/Units.csv --value "Units[orc].hp=38" --prefer theirs',
    ),
  )
    .argument('<file>', 'the file in conflict, which is replaced by the result')
    .action(resolve);
}
