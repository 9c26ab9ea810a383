import type { Command } from 'commander';
import { problemsOf, UserError, refuse } from '../../core/base/problems';
import { applicable } from '../../core/binding/models';
import type { UnitChoice } from '../../core/binding/ask-numbers';
import { describeUnit } from '../../core/binding/describe-reading';
import { checkParams, findDeclared, findModel } from '../../core/binding/field-values';
import { filterOf, spellFilter, modelAsBound } from '../../core/binding/row-filter';
import { questionOf } from '../../core/matching/tables';
import type { Binding, Params } from '../../core/project/settings';
import type { ModelInfo } from '../../sdk';
import {
  bindOption,
  defaultOption,
  parseBinding,
  refuseOpen,
  splitTarget,
  unitOption,
  type BindingOptions,
} from '../common/binding-options';
import {
  collectPair,
  paramFileOption,
  paramOption,
  paramsOf,
  seedOption,
  trialsOption,
  trustOption,
  type Pairs,
} from '../common/options';
import { english, print, printable, printJson, printTable, printWarnings } from '../common/output';
import { projectCommand } from '../common/subcommand';
import { knownModels } from './models';

const LISTED_METRICS = 8;

interface ScenarioOptions extends BindingOptions {
  model: string;
  link?: Pairs;
  param?: Pairs;
  paramFile?: Pairs;
  segment?: string;
  trials?: number;
  seed?: number;
  replace?: boolean;
  createTables?: boolean;
  trust: boolean;
  json?: boolean;
}

/** Reads `hero=account`, and after it `hero.segment=free` and `hero.days=PlayDay`. */
function addLinks(model: ModelInfo, binding: Binding, pairs: Pairs): void {
  for (const [target, value] of pairs.toSorted(
    ([a], [b]) => Number(a.includes('.')) - Number(b.includes('.')),
  )) {
    const [input, part] = splitTarget(target);
    const { label } = findDeclared(model.inputs, input, 'unknownInput', model.name);
    const bound = binding[input] ?? refuse('unboundInput', { label, name: input });
    const from =
      part === undefined ? { scenario: value } : (bound.from ?? refuse('linkOfNothing', { name: input }));
    bound.from =
      part === undefined
        ? from
        : part === 'segment'
          ? { ...from, segment: value }
          : { ...from, params: { ...bound.from?.params, [part]: value } };
  }
}

function printBinding(model: ModelInfo, binding: Binding, params: Params, units: UnitChoice[]): void {
  const rows = applicable(model, model.inputs, params).flatMap(([input, { fields }]) =>
    !binding[input]
      ? [[input, '(not bound)']]
      : applicable(model, fields, params).map(([name, field]) => {
          const { unit, example = 0 } = units.find((one) => one.input === input && one.field === name) ?? {};
          const reading =
            unit && field.kind === 'number' ? `, in ${describeUnit(field, unit, example, english)}` : '';
          const source = binding[input]?.fields[name];
          const standIn = model.inputs[input]!.settings
            ? `the row of this name in ${binding[input]!.table}, or ${field.default ?? 'none'}`
            : 'defaultFrom' in field
              ? `as ${field.defaultFrom}`
              : String(field.default) || 'none';
          return [
            `${input}.${name}`,
            typeof source === 'string'
              ? `${binding[input]!.table}.${source}${reading}`
              : !source
                ? `(not bound: ${standIn})`
                : 'formula' in source
                  ? `=${source.formula}${reading}`
                  : source.constant,
          ];
        }),
  );
  const filters = Object.entries(binding).flatMap(([input, bound]) =>
    filterOf(bound) === undefined ? [] : [[input, `the rows where ${spellFilter(bound, params)}`]],
  );
  printTable(['Input', 'Source'], [...filters, ...rows], { whole: true });
}

const listed = (metrics: string[]) =>
  metrics.slice(0, LISTED_METRICS).join(', ') +
  (metrics.length > LISTED_METRICS ? `, and ${metrics.length - LISTED_METRICS} more` : '');

export function addScenarioCommands(program: Command): void {
  projectCommand(program, 'scenarios', 'list the scenarios', 'example:deckbuilder')
    .addOption(trustOption())
    .projectAction(async ({ api, project }, options: { json?: boolean; trust: boolean }) => {
      const models = await knownModels(api, project);
      const scenarios = [];
      for (const { name, model, params, trials, seed, binding } of project.scenarios) {
        // A scenario whose tables are unfinished is still listed.
        const metrics = await api.listMetrics({ scenario: name }).catch((error: unknown) => {
          printWarnings(problemsOf(error).slice(0, 1), () => `(Scenario ${name} cannot run.)`);
          return [];
        });
        const info = models.find((known) => known.name === model);
        const declared = info ? applicable(info, info.params, params) : [];
        const defaults = Object.fromEntries(declared.map(([key, param]) => [key, param.default ?? '']));
        scenarios.push({
          name,
          model,
          params: { ...defaults, ...params },
          metrics: metrics.map((metric) => metric.name),
          trials,
          seed,
          binding,
        });
      }
      if (options.json) return printJson(scenarios);
      const settings = project.scenarios.map(({ params }) =>
        Object.entries(params)
          .map((pair) => pair.join('='))
          .join(' '),
      );
      printTable(
        ['Scenario', 'Model', 'Parameters', 'Metrics'],
        scenarios.map(({ name, model, metrics }, at) => [name, model, settings[at]!, listed(metrics)]),
      );
    });

  projectCommand(
    program,
    'scenario',
    'create a scenario; inputs that are not bound are matched by name, in English, Korean, Japanese and Chinese',
    'game.steelyard boss --model battle --bind hero=Heroes --bind monster=Enemies \\\n    --bind monster.hp=Enemies.Vitality --param monsters=dragon',
  )
    .argument('<name>', "the scenario's name")
    .requiredOption('--model <M>', 'the model to simulate with, such as battle')
    .addOption(bindOption())
    .option(
      '--where <INPUT=FORMULA>',
      'only the rows for which the formula holds; a new @name in it becomes a parameter; repeatable',
      collectPair,
    )
    .addOption(unitOption())
    .addOption(defaultOption())
    .option(
      '--link <INPUT=SCENARIO>',
      "lets an input's formulas name that scenario's metrics; also input.segment=NAME and input.PARAM=FORMULA",
      collectPair,
    )
    .addOption(paramOption())
    .addOption(paramFileOption())
    .option('--segment <NAME>', 'the segment that plays by default')
    .addOption(trialsOption())
    .addOption(seedOption())
    .option('--create-tables', 'make the tables that are missing, with illustrative values')
    .addOption(trustOption())
    .option('--replace', 'replace a scenario of the same name')
    .projectAction(async ({ api, project }, name: string, options: ScenarioOptions) => {
      const model = findModel(await knownModels(api, project), options.model);
      if (!options.replace && project.scenarios.some((other) => other.name === name.trim()))
        refuse('nameInUse', { name });
      const typed = paramsOf(options.param, options.paramFile);
      const given = await parseBinding(api, model, project, options, typed);
      const { doubts, ...proposed } = await api.proposeBinding({
        model: model.name,
        binding: given,
        params: checkParams(modelAsBound(model, given), typed),
      });
      const { params } = proposed;
      const draft = { model: model.name, ...proposed };
      // A table that need not be bound is left out rather than asked for.
      const passed = doubts.filter(({ input, field }) => !field && model.inputs[input]!.optional);
      const { units, unused, ...review } = await api.reviewBinding(draft);
      refuseOpen(
        review,
        doubts.filter((doubt) => !passed.includes(doubt)),
      );
      const { binding, warnings } = options.createTables
        ? await api.addStarterTables(draft)
        : { ...draft, warnings: [] };
      addLinks(model, binding, options.link ?? []);
      const { segment, trials = questionOf(model, params)?.trials, seed } = options;
      const scenario = {
        name,
        model: model.name,
        binding,
        params,
        segment,
        trials,
        seed,
      };
      const id = options.replace ? project.scenarios.find((other) => other.name === name)?.id : undefined;
      const problems = await api
        .listMetrics({ scenario: name.trim(), unsaved: scenario })
        .then(() => [], problemsOf);
      if (problems.some(({ code }) => code === 'whichChoice')) throw new UserError(problems);
      await api.saveScenario({ id, scenario });
      printWarnings([...passed.map(({ problem }) => problem), ...warnings, ...problems]);
      if (options.json) return printJson(scenario);
      print(`Created the scenario ${name}.\n`);
      printBinding(model, binding, params, units);
      for (const [input, columns] of Object.entries(unused))
        if (columns.length > 0) print(`\n${printable(`Not used by ${input}: ${columns.join(', ')}`)}`);
    });
}
