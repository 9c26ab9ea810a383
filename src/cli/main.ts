import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { problemsOf, type Problem, type ProblemCode } from '../core/base/problems';
import { addAppCommands } from './commands/app';
import { addCellCommands } from './commands/cells';
import { addCheckCommand } from './commands/check';
import { addColumnCommands } from './commands/columns';
import { addCompareCommands } from './commands/compare';
import { addDeleteCommands } from './commands/delete-settings';
import { addDiffCommand } from './commands/diff';
import { addGitCommands } from './commands/git';
import { addImportExportCommands } from './commands/import-export';
import { addMergeCommands } from './commands/merge';
import { addModelCommands } from './commands/models';
import { addObserveCommand } from './commands/observe';
import { addProjectCommands } from './commands/project';
import { addProposalCommands } from './commands/proposals';
import { addReportCommands } from './commands/report';
import { addRowCommands } from './commands/rows';
import { addRuleCommands } from './commands/rules';
import { addRunCommand } from './commands/run';
import { addScenarioCommands } from './commands/scenarios';
import { addSeekCommand } from './commands/seek';
import { addSweepCommands } from './commands/sweep';
import { addSyncCommands } from './commands/sync';
import { addTableEditCommands } from './commands/table-edits';
import { addTableCommands } from './commands/tables';
import { addTargetCommands } from './commands/targets';
import { addNewTimelineCommand } from './commands/add-timeline';
import { addStagesCommand } from './commands/stages';
import { addTimelineCommands } from './commands/timelines';
import { addTuneCommands } from './commands/tune';
import { addVersionCommands } from './commands/versions';
import { answerHint } from './common/binding-options';
import { printProblems } from './common/output';

const BAD_INPUT = 2;

/** Messages are shared with the app and name no flags, so these hints add what to type. */
const HINTS: Partial<Record<ProblemCode, string>> = {
  computedCell: '(Add --overwrite-formulas.)',
  columnLocked: '(See steelyard unlock --help.)',
  rowsLocked: '(See steelyard unlock --help.)',
  tableLocked: '(See steelyard unlock --help.)',
  sourceChanged: '(Or add --overwrite.)',
  unseenContent: '(Or add --overwrite.)',
  misfitNotWritten: '(Or add --force.)',
  errorNotWritten: '(Or add --force.)',
  resultNotWritten: '(To write anyway, add --force.)',
  unknownVariant: '(To create one, add --from working.)',
  notText: '(Use --encoding.)',
  brokenText: '(Use import --encoding.)',
  unboundInput: '(Use --bind INPUT=Table, or --create-tables.)',
  whichTable: '(Use --bind INPUT=Table.)',
  whichColumn: '(Use --bind INPUT.FIELD=Table.column, --bind INPUT.FIELD==FORMULA or --default INPUT.FIELD.)',
  columnMisfits: '(Use --bind INPUT.FIELD=Table.column, --bind INPUT.FIELD=NUMBER or --default INPUT.FIELD.)',
  filterParamEmpty: '(Use --param NAME=VALUE.)',
  untrustedModel: '(Read it with steelyard model, then add --trust.)',
  noObservedColumns: '(Use --metric METRIC=COLUMN.)',
  untrustedFile: '(Add --trust.)',
  unboundField: '(Use --bind INPUT.FIELD=Table.column.)',
};

const quoted = (name: unknown) => (/^[\p{L}\p{N}_.-]+$/u.test(String(name)) ? name : JSON.stringify(name));

function hintFor(problem: Problem) {
  const {
    code,
    details: { table, column, name },
  } = problem;
  if (code === 'fileWouldBeDeleted') return `(Add --delete ${quoted(name)}.)`;
  return code === 'unclearM'
    ? `(Run steelyard edit-column PROJECT ${quoted(table)} ${quoted(column)} --bare-m minutes, millions or metres.)`
    : (HINTS[code] ?? answerHint(problem, program.args[0]));
}

const program = new Command('steelyard')
  .description(description)
  .version(version)
  // This lets a subcommand have its own `--version` option.
  .enablePositionalOptions()
  .helpCommand(true)
  .exitOverride()
  .addHelpText('after', '\nExample:\n  steelyard run example:deckbuilder fight');

for (const add of [
  addProjectCommands,
  addImportExportCommands,
  addTableCommands,
  addCellCommands,
  addRowCommands,
  addColumnCommands,
  addTableEditCommands,
  addRuleCommands,
  addVersionCommands,
  addDiffCommand,
  addMergeCommands,
  addGitCommands,
  addSyncCommands,
  addScenarioCommands,
  addModelCommands,
  addObserveCommand,
  addTimelineCommands,
  addNewTimelineCommand,
  addStagesCommand,
  addRunCommand,
  addCheckCommand,
  addTargetCommands,
  addDeleteCommands,
  addCompareCommands,
  addSweepCommands,
  addSeekCommand,
  addTuneCommands,
  addProposalCommands,
  addReportCommands,
  addAppCommands,
]) {
  add(program);
}

// A closed pipe, as after `| head`, is not an error.
process.stdout.on('error', () => {});

try {
  // `from` is explicit because commander would otherwise detect Electron in the installed app and misread argv.
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (!(error instanceof CommanderError)) printProblems('error', problemsOf(error), hintFor);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
}
