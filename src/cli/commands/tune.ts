import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import { findNamed, problem, UserError, refuse } from '../../core/base/problems';
import { WORKING } from '../../core/history/graph';
import { parseKnob } from '../../core/project/knob-address';
import { valuesOf, type Study } from '../../core/project/study';
import { fittingTargets } from '../../core/scenarios/observed-plays';
import { lineTable, targetTable } from '../../core/studies/result-tables';
import { describeLimit, describeTuning, describeVerifying } from '../../core/studies/describe';
import type { Api } from '../../main/api';
import { verifyingTrials, type Tuning } from '../../core/studies/results';
import { OVERWRITE_FORMULAS, collect, positiveNumber, type JsonOption } from '../common/options';
import { english, print, printBlocks, printJson, printTable, printWarnings } from '../common/output';
import { interceptInterrupt } from '../common/session';
import {
  parseTarget,
  simulationCommand,
  stateOf,
  TOLERANCE,
  warnOfIllustrative,
  withShareProgress,
  type SimulationOptions,
} from '../common/simulation';
import { projectCommand } from '../common/subcommand';
import { targetChangeJson } from './compare';
import { VARY } from './sweep';

interface TuneOptions extends SimulationOptions, Partial<Pick<Study, 'aim' | 'budget'>> {
  vary?: string[];
  target?: string[];
  constraint?: string[];
  tolerance?: string;
  fit?: string;
  apply?: boolean;
  overwriteFormulas?: boolean;
  save?: string;
  propose?: string;
}

function printTuning(tuning: Tuning): void {
  const { changes, targets, others, limits } = tuning;
  const { t } = english;
  printBlocks([
    { kind: 'heading', level: 2, text: describeTuning(tuning, english) },
    { kind: 'list', items: limits.map((limit) => describeLimit(limit, english)) },
    ...(changes.length > 0 ? [lineTable(changes, english)] : []),
    {
      kind: 'heading',
      level: 2,
      text: describeVerifying(tuning, english),
    },
    targetTable(targets, english),
    ...(others.length > 0
      ? [{ kind: 'heading', level: 2, text: t('study.others') } as const, targetTable(others, english)]
      : []),
  ]);
}

async function fitTargets(api: Api, scenario: string, options: SimulationOptions) {
  const { observed, warnings } = await api.runScenario({ scenario, ...stateOf(options), trials: 1 });
  const targets = observed ? fittingTargets(scenario, observed) : [];
  if (targets.length === 0)
    throw new UserError([...(observed ? warnings : []), problem('nothingToFit', { name: scenario })]);
  return targets;
}

export function addTuneCommands(program: Command): void {
  simulationCommand(
    program,
    'tune',
    'search for values that meet targets, and verify them on fresh seeds; Ctrl+C stops with the best so far',
    "example:deckbuilder --param monsters=10002 --param guard=1 --vary 'MonsterList[10002].n_HP=1:33:1' --target fight.win=0.6:0.8",
    'game.steelyard bosses --propose "Boss pass"',
  )
    .argument('[study]', 'a saved tuning; --vary and --target replace its knobs and targets')
    .option(...VARY)
    .option(
      '--target <SCENARIO.METRIC=MIN:MAX>',
      'a target to meet instead of the saved targets, which may also be ADDRESS=GOAL; repeatable',
      collect,
    )
    .option(...TOLERANCE)
    .option(
      '--constraint <FORMULA>',
      "a condition that must stay true; name a knob with --vary 'a=ADDRESS=MIN:MAX'; repeatable",
      collect,
    )
    .choiceOption('--aim <AIM>', 'aim for the smallest change that works, or for the middle of each band', [
      'nearest',
      'middle',
    ])
    .option('--fit <SCENARIO>', "match this scenario's observed plays instead of the saved targets")
    .option('--budget <N>', 'what the search may spend, in full runs (default: 40)', positiveNumber)
    .option('--apply', 'put the values into the project')
    .option(...OVERWRITE_FORMULAS)
    .option('--propose <NAME>', 'save the values as a proposal')
    .option('--save <NAME>', 'save these settings as a study')
    .projectAction(async ({ api, project }, name: string | undefined, options: TuneOptions) => {
      const study = name === undefined ? undefined : findNamed(project.studies, name, 'unknownStudy');
      if (study && study.kind !== 'tune') refuse('notATuning', { name });
      const { apply, save, propose, version = WORKING } = options;
      if ((apply ?? save ?? propose) && version !== WORKING) refuse('onlyWorking');
      for (const [wanted, taken] of [
        [save, project.studies],
        [propose, project.proposals],
      ] as const)
        if (taken.some((other) => other.name === wanted)) refuse('nameInUse', { name: wanted });
      const fitting = options.fit === undefined ? [] : await fitTargets(api, options.fit, options);
      const given = [
        ...fitting,
        ...(options.target ?? []).map((text) => parseTarget(text, project, options.tolerance)),
      ];
      const inline = given.length > 0 ? given : undefined;
      const settings = {
        knobs: options.vary?.map(parseKnob) ?? study?.knobs,
        constraints: [...(study?.constraints ?? []), ...(options.constraint ?? [])],
        aim: options.aim ?? (options.fit === undefined ? study?.aim : ('middle' as const)),
        budget: options.budget ?? study?.budget,
      };
      const [state, lane] = [{ ...stateOf(options), trials: options.trials ?? study?.trials }, randomUUID()];
      interceptInterrupt(() => void api.stopTuning({ lane }));
      const tuning = await withShareProgress((progress) =>
        api.tune({ ...settings, targets: inline ?? study?.targets, state, lane }, progress),
      );
      const { met, changes, targets, others, limits, seed } = tuning;
      const names = targets.map(({ after }) => after.name);

      printWarnings(tuning.warnings);
      const played = inline?.flatMap((target) => target.scenario ?? []);
      await warnOfIllustrative(api, options, played?.length ? played : undefined);
      if (save !== undefined) {
        for (const target of inline ?? [])
          await api.saveTarget({
            target: { ...target, segment: state.segment, params: options.param && state.params },
          });
        await api.saveStudy({ study: { name: save, ...settings, targets: names, trials: state.trials } });
      }
      if (propose !== undefined)
        await api.saveProposal({
          proposal: {
            name: propose,
            lines: changes,
            rationale: english.t('proposal.tunedFor', { targets: names.join(', ') }),
          },
        });
      if (apply)
        printWarnings([
          ...(
            await api.assign({
              values: valuesOf(changes, 'after'),
              overwriteFormulas: options.overwriteFormulas,
            })
          ).warnings,
          ...(met ? [] : [problem('appliedUnmet')]),
        ]);
      if (options.json)
        printJson({
          met,
          changes,
          targets: targets.map(targetChangeJson),
          others: others.map(targetChangeJson),
          limits,
          seed,
          trials: verifyingTrials(tuning),
        });
      else printTuning(tuning);
      if (!options.json && changes.length > 0)
        print(apply ? '\nApplied.' : '\nNothing was changed. To apply these values, add --apply.');
    });

  projectCommand(program, 'studies', 'list the saved studies', 'game.steelyard').projectAction(
    async ({ project: { studies } }, { json }: JsonOption) => {
      if (json) return printJson(studies.map(({ id, ...study }) => study));
      printTable(
        ['Study', 'Kind', 'Values', 'Targets'],
        studies.map(({ name, kind, knobs, targets }) => [
          name,
          kind,
          `${knobs.length}`,
          `${targets.length || ''}`,
        ]),
      );
    },
  );
}
