import type { Command } from 'commander';
import { formatBand, formatRange, formatValue } from '../../core/i18n/figures';
import { PERCENTILES, type Percentile } from '../../core/project/settings';
import type { Metric } from '../../core/simulation/result';
import type { RunResult } from '../../main/jobs/run';
import {
  collect,
  command,
  paramOption,
  paramsOf,
  PROJECT,
  seedOption,
  trialsOption,
  versionOption,
  wholeNumber,
  type Pairs,
} from '../options';
import { english, print, printJson, printTable, report } from '../output';
import { withProgress } from '../progress';
import { withProject } from '../session';

interface RunOptions {
  trials?: number;
  seed?: number;
  jobs?: number;
  version?: string;
  segment?: string;
  param?: Pairs;
  set?: string[];
  json?: boolean;
}

const percentileNames = Object.keys(PERCENTILES) as Percentile[];

function metricJson({
  isFlagged,
  flag: bound,
  mean: { value, low, high },
  distribution,
  count,
  estimate,
  exact,
}: Metric) {
  const percentiles = distribution
    ? percentileNames.map((name) => [name, distribution.percentiles[name].value])
    : [];
  const flag = isFlagged ? english.text(bound!.label) : undefined;
  return { mean: value, low, high, ...Object.fromEntries(percentiles), count, estimate, exact, flag };
}

function resultJson(
  scenario: string,
  { seed, trials, metrics, targets, segment, params, assumptions }: RunResult,
) {
  return {
    scenario,
    seed,
    trials,
    metrics: Object.fromEntries(metrics.map((metric) => [metric.name, metricJson(metric)])),
    targets: targets.map(({ name, value, low, high, min, max, verdict }) => ({
      name,
      value,
      low,
      high,
      min,
      max,
      verdict,
    })),
    segment: segment ?? null,
    params,
    assumptions: assumptions.map(english.text),
  };
}

function printResult(scenario: string, result: RunResult): void {
  const { trials, seed, segment, metrics, targets, assumptions, assumed } = result;
  print(
    `${scenario}: ${trials.toLocaleString('en')} trials, seed ${seed}${segment ? `, segment ${segment}` : ''}\n`,
  );
  printTable(
    ['Metric', 'Mean', '95% interval', ...percentileNames, 'On paper'],
    metrics.map(({ name, mean, unit, distribution, estimate }) => [
      name,
      formatValue(mean.value, unit, english, mean),
      formatRange(mean, unit, english),
      ...percentileNames.map((percentile) =>
        distribution ? formatValue(distribution.percentiles[percentile].value, unit, english) : '',
      ),
      estimate === undefined ? '' : formatValue(estimate, unit, english),
    ]),
  );
  if (targets.length > 0) {
    print('');
    printTable(
      ['Target', 'Wanted', 'Value', 'Verdict'],
      targets.map((target) => {
        const { unit } = metrics.find(({ name }) => name === target.metric)!;
        return [
          target.name,
          formatBand(target, unit, english),
          formatValue(target.value, unit, english, target),
          target.verdict,
        ];
      }),
    );
  }
  const unbound = assumed.map(
    ({ input, field, value }) =>
      `${english.text(input)} ${english.text(field).toLowerCase()}: ${english.text(value)}`,
  );
  const lines = [
    ...assumptions.map(english.text),
    ...(unbound.length > 0 ? [`Not bound. ${unbound.join('; ')}.`] : []),
  ];
  print(`\nAssumptions\n${lines.map((line) => `- ${line}`).join('\n')}`);
}

export function addRunCommand(program: Command): void {
  command(
    program,
    'run',
    'simulate a scenario',
    "example:deckbuilder fight --param monsters=10001 --set 'MonsterList[10001].n_HP=18'",
  )
    .argument(...PROJECT)
    .argument('<scenario>', "the scenario's name")
    .addOption(trialsOption())
    .addOption(seedOption())
    .option('--jobs <N>', 'worker processes (default: one for each core)', wholeNumber(1, 256))
    .addOption(versionOption())
    .option('--segment <NAME>', 'play as this kind of player')
    .addOption(paramOption())
    .option('--set <ADDRESS=VALUE>', 'change a cell for this run only; repeatable', collect)
    .action((target: string, scenario: string, options: RunOptions) =>
      withProject(target, options, async (api) => {
        const { trials, seed, segment, version } = options;
        const request = {
          version,
          scenario,
          trials,
          seed,
          segment,
          params: paramsOf(options.param),
          assignments: options.set,
        };
        const result = await withProgress((update) =>
          api.runScenario(request, {
            onProgress: (partial) => update(partial.trials / partial.plannedTrials),
          }),
        );
        report('warning', result.warnings);
        if (options.json) printJson(resultJson(scenario, result));
        else printResult(scenario, result);
      }),
    );
}
