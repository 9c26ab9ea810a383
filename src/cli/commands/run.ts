import type { Command } from 'commander';
import { formatBand, formatRange, formatValue } from '../../core/i18n/figures';
import { PERCENTILES, type Percentile } from '../../core/project/settings';
import type { Metric } from '../../core/simulation/result';
import type { RunResult } from '../../main/jobs/run';
import { english, print, printJson, printTable, report } from '../output';
import { withProgress } from '../progress';
import { withProject } from '../session';
import { simulatingCommand, stateOf, targetJson, type Simulating } from '../simulating';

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
    targets: targets.map(targetJson),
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
  simulatingCommand(
    program,
    'run',
    'simulate a scenario',
    "example:deckbuilder fight --param monsters=10001 --set 'MonsterList[10001].n_HP=18'",
  )
    .argument('<scenario>', "the scenario's name")
    .action((target: string, scenario: string, options: Simulating) =>
      withProject(target, options, async (api) => {
        const request = { scenario, ...stateOf(options) };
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
