import type { Command } from 'commander';
import { problem, refuse } from '../../core/base/problems';
import { WORKING } from '../../core/history/graph';
import { explain } from '../../core/i18n/explain';
import { parseKnob } from '../../core/project/knob-address';
import { describeSeeking, reasonsOf, verdictOfSought } from '../../core/seek/describe';
import type { Seeking } from '../../core/seek/seek';
import type { CellTarget } from '../../core/studies/cell-targets';
import { describeCell, describeCellBand } from '../../core/studies/describe-results';
import type { Api } from '../../main/api';
import { versionOption, type JsonOption } from '../common/options';
import { english, print, printable, printJson, printTable, printWarnings } from '../common/output';
import { cellJson, parseTarget, subjectOf, TOLERANCE } from '../common/simulation';
import { projectCommand } from '../common/subcommand';

interface SeekOptions extends JsonOption {
  vary?: string;
  tolerance?: string;
  fractions?: boolean;
  apply?: boolean;
  save?: string;
  version?: string;
}

async function printInputs(api: Api, cells: string, { version, json }: SeekOptions): Promise<void> {
  const { inputs } = await api.listInputs({ cells, state: { version } });
  if (inputs.length === 0) refuse('nothingBehind', {}, { place: cells });
  if (json)
    return printJson({
      inputs: inputs.map(({ address, label, text, isLocked }) => ({
        address,
        label,
        text,
        locked: isLocked,
      })),
    });
  printTable(
    ['Input', 'Now', ''],
    inputs.map(({ address, text = '', isLocked }) => [address, text, isLocked ? 'locked' : '']),
    { whole: true },
  );
  print('\nThese are the inputs behind it, the likeliest first. Choose one with --vary.');
}

function printSeeking(found: Seeking, target: CellTarget): void {
  const { rows, unit, mayTakeFractions } = found;
  print(`${printable(describeSeeking(found, english))}\n`);
  printTable(
    ['Cell', 'Wanted', 'Before', 'After', 'Input before', 'Input after', 'Verdict'],
    rows.map(({ before, after, input }, at) => [
      before.address,
      describeCellBand(target, after, unit, english),
      ...[before, after].map((side) => describeCell(side, unit, english)),
      input?.before ?? '–',
      input?.after ?? '–',
      verdictOfSought(rows[at]!),
    ]),
  );
  for (const reason of reasonsOf(found)) {
    const hint = reason.code === 'seekNoWholeNumber' && mayTakeFractions ? ' (Or add --fractions.)' : '';
    print(`\n${printable(`${reason.place}: ${explain(reason, english)}`)}${hint}`);
  }
}

export function addSeekCommand(program: Command): void {
  projectCommand(
    program,
    'seek',
    'find the input that gives a cell, or each cell of a column, its goal',
    "game.steelyard 'Levels[30].Hours=40' --vary 'Levels[30].Exp'",
    "game.steelyard 'Weapons[*].DPS=10 + 2 * Tier' --vary 'Weapons[*].Damage' --tolerance 5% --apply",
  )
    .argument(
      '<ADDRESS=GOAL>',
      'the goal, which may be a formula of the row or MIN:MAX; or the name of a saved target on cells',
    )
    .option(
      '--vary <ADDRESS[=MIN:MAX[:STEP]]>',
      'the cell or the column to change (default: only list those that would do)',
    )
    .option(...TOLERANCE)
    .option('--fractions', 'allow fractions in an input that has been a whole number so far')
    .option('--apply', 'put the values into the project')
    .option('--save <NAME>', 'keep the goal as a target')
    .addOption(versionOption())
    .projectAction(async ({ api, project }, text: string, options: SeekOptions) => {
      const { vary, tolerance, apply, save, json, version = WORKING } = options;
      if ((apply ?? save) && version !== WORKING) refuse('onlyWorking');
      const saved = project.targets.find(({ name }) => name === text);
      const isOnlyListing = vary === undefined && !apply && save === undefined;
      if (isOnlyListing && !saved && !text.includes('=') && subjectOf(text, project).cells)
        return printInputs(api, text, options);
      const given = saved ?? parseTarget(text, project);
      const cells = given.cells ?? refuse('seekNeedsCells', {}, { place: text });
      if (isOnlyListing) return printInputs(api, cells, options);
      const target = {
        cells,
        min: given.min,
        max: given.max,
        goal: given.goal,
        tolerance: tolerance ?? given.tolerance,
      };
      const input = parseKnob(vary ?? refuse('noKnobs'));
      const found = await api.seek({ target, input, allowsFractions: options.fractions, state: { version } });
      const { met, rows, changes, edits } = found;
      if (save !== undefined) await api.saveTarget({ target: { name: save, ...target } });
      if (apply && edits.length > 0)
        printWarnings([
          ...(await api.editCells({ edits })).warnings,
          ...(met ? [] : [problem('appliedUnmet')]),
        ]);
      if (json)
        return printJson({
          met,
          changes,
          rows: rows.map(({ before, after, reason }) => ({
            ...cellJson(after),
            before: before.value,
            reason: reason?.code,
          })),
        });
      printSeeking(found, target);
      if (changes.length > 0)
        print(apply ? '\nApplied.' : '\nNothing was changed. To apply these values, add --apply.');
    });
}
