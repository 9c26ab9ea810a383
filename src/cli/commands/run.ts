import type { Command } from 'commander';
import type { Problem } from '../../core/base/problems';
import { isFigure, sheetBlocks } from '../../core/documents/sheets';
import { explain } from '../../core/i18n/explain';
import {
  formatBand,
  formatExact,
  formatRange,
  formatValue,
  oddsAgainst,
  describeFigure,
} from '../../core/i18n/figures';
import { PERCENTILES, type Percentile } from '../../core/project/settings';
import { bestMeanOf, isUnplayed, type Metric } from '../../core/runner/result';
import type { RunResult, SegmentResult } from '../../main/runs/run';
import {
  english,
  print,
  printable,
  printBlocks,
  printJson,
  printTable,
  printWarnings,
} from '../common/output';
import { withProgress } from '../common/progress';
import { simulationCommand, stateOf, targetJson, type SimulationOptions } from '../common/simulation';
import { observedJson, printObserved } from './observe';

const percentileNames = Object.keys(PERCENTILES) as Percentile[];

function metricJson({ flag, mean, distribution, count, estimate, exact, missable }: Metric) {
  const { value, low, high, doubt } = mean;
  const percentiles = distribution
    ? percentileNames.map((name) => [name, distribution.percentiles[name].value])
    : [];
  return {
    mean: value,
    low,
    high,
    ...Object.fromEntries(percentiles),
    count,
    estimate,
    exact,
    doubt,
    missable,
    flag: flag && english.text(flag.label),
  };
}

const metricsJson = (metrics: Metric[]) =>
  Object.fromEntries(metrics.map((metric) => [metric.name, metricJson(metric)]));

const linesOf = ({ rows, columns, cells }: RunResult['matrices'][number]) =>
  rows.map((_, at) => cells.slice(at * columns.length, (at + 1) * columns.length));

const matrixJson = (matrix: RunResult['matrices'][number]) => ({
  rows: matrix.rows.map(english.text),
  columns: matrix.columns.map(english.text),
  cells: linesOf(matrix).map((line) => line.map(({ value, low, high }) => ({ mean: value, low, high }))),
});

const isIllustrative = ({ code }: Problem) => code === 'restsOnIllustrative';

function resultJson(scenario: string, result: RunResult, segments?: SegmentResult[]) {
  const { seed, trials, metrics, matrices, sheets, targets, segment, params, assumptions, observed } = result;
  return {
    scenario,
    seed,
    trials,
    metrics: metricsJson(metrics),
    targets: targets.map(targetJson),
    segment: segment ?? null,
    observed: observed && observedJson(observed),
    params,
    illustrative: result.warnings.some(isIllustrative),
    assumptions: assumptions.map(english.text),
    matrices: Object.fromEntries(matrices.map((matrix) => [matrix.name, matrixJson(matrix)])),
    sheets: Object.fromEntries(
      sheets.map(({ name, columns, rows }) => [
        name,
        {
          columns: columns.map(english.text),
          rows: rows.map((row) => row.map((cell) => (isFigure(cell) ? cell.value : english.text(cell)))),
        },
      ]),
    ),
    segments:
      segments &&
      Object.fromEntries(
        segments.map(({ segment, metrics }) => [segment, { metrics: metricsJson(metrics) }]),
      ),
  };
}

/** Prints the metrics as a table, leaving out any column that is empty for all of them. */
function printMetrics(metrics: Metric[], segments: SegmentResult[]): void {
  const columns: [string, (metric: Metric) => string | false | undefined][] = [
    ['Metric', ({ name }) => name],
    ['Mean', ({ mean, unit }) => formatValue(mean.value, unit, english, mean)],
    ['95% interval', ({ mean, unit }) => formatRange(mean, unit, english)],
    ...percentileNames.map((name): (typeof columns)[number] => [
      name,
      ({ distribution, unit }) =>
        distribution && formatValue(distribution.percentiles[name].value, unit, english),
    ]),
    ['On paper', ({ estimate, unit }) => estimate !== undefined && formatValue(estimate, unit, english)],
    ['Exact', ({ exact, unit }) => exact !== undefined && formatExact(exact, unit, english)],
    [
      'May miss',
      ({ missable }) => missable !== undefined && `under 1 in ${oddsAgainst(missable).toLocaleString('en')}`,
    ],
    ['Doubt', ({ mean: { doubt }, exact }) => exact === undefined && doubt && english.t(`doubt.${doubt}`)],
    ['Flag', ({ flag }) => flag && english.text(flag.label)],
    ...segments.map(({ segment, metrics: own }): (typeof columns)[number] => [
      segment,
      ({ name, unit }) =>
        own
          .filter((other) => other.name === name)
          .map((other) => describeFigure(bestMeanOf(other), unit, english))[0],
    ]),
  ];
  const filled = columns.filter(([, cellOf]) => metrics.some(cellOf));
  printTable(
    filled.map(([name]) => name),
    metrics.map((metric) => filled.map(([, cellOf]) => cellOf(metric) || '')),
  );
}

/** Prints the exact metrics. Those of a table such as `wave3.hp` share a line with the rest of their row. */
function printUnplayed(metrics: Metric[], { isExact: isFirst, hasEstimatedTimes }: RunResult): void {
  const spell = (metric?: Metric) => (metric ? formatExact(metric.exact!, metric.unit, english) : '');
  const isInGrid = ({ name, table }: Metric) => table?.chart?.byColumn && name.includes('.');
  const single = metrics.filter((metric) => !isInGrid(metric));
  if (single.length > 0 && !isFirst) print('');
  if (single.length > 0)
    printTable(
      ['Metric', hasEstimatedTimes ? 'Value' : 'Exact', ''],
      single.map((metric) => [metric.name, spell(metric), english.text(metric.note ?? '')]),
    );
  const inGrid = metrics.filter(isInGrid);
  const endingOf = ({ name }: Metric) => name.slice(name.lastIndexOf('.'));
  const endings = [...new Set(inGrid.map(endingOf))];
  if (inGrid.length === 0) return;
  print('');
  printTable(
    ['Metric', ...endings],
    [...Map.groupBy(inGrid, ({ name }) => name.slice(0, name.lastIndexOf('.')))].map(([row, own]) => [
      row,
      ...endings.map((ending) => spell(own.find((metric) => endingOf(metric) === ending))),
    ]),
  );
}

function printResult(scenario: string, result: RunResult, segments: SegmentResult[] = []): void {
  const { trials, seed, segment, metrics, matrices, targets, assumptions, assumed } = result;
  print(
    `${scenario}: ${result.isExact ? `${result.hasEstimatedTimes ? 'estimated' : 'exact'}, with no trials` : `${trials.toLocaleString('en')} trials, seed ${seed}`}${segment ? `, segment ${segment}` : ''}\n`,
  );
  const invented = result.warnings.find(isIllustrative);
  if (invented) print(`${printable(explain(invented, english))}\n`);
  if (!result.isExact)
    printMetrics(
      metrics.filter((metric) => !isUnplayed(metric)),
      segments,
    );
  printUnplayed(metrics.filter(isUnplayed), result);
  for (const matrix of matrices) {
    print(`\n${english.text(matrix.label)}`);
    printTable(
      ['', ...matrix.columns.map(english.text)],
      linesOf(matrix).map((line, at) => [
        english.text(matrix.rows[at]!),
        ...line.map((cell) => describeFigure(cell, 'share', english)),
      ]),
    );
  }
  for (const sheet of result.sheets) {
    print('');
    printBlocks(sheetBlocks(sheet, english));
  }
  if (result.observed) {
    print('');
    printObserved(result.observed);
  }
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
  simulationCommand(
    program,
    'run',
    'simulate a scenario',
    "example:deckbuilder fight --param monsters=10001 --set 'MonsterList[10001].n_HP=18'",
  )
    .argument('<scenario>', "the scenario's name")
    .option('--every-segment', 'play as each kind of player too')
    .projectAction(
      async ({ api }, scenario: string, options: SimulationOptions & { everySegment?: boolean }) => {
        const request = { scenario, ...stateOf(options) };
        const result = await withProgress((update) =>
          api.runScenario(request, {
            onProgress: (partial) => update(partial.trials / partial.plannedTrials),
          }),
        );
        printWarnings(result.warnings);
        const segments = options.everySegment ? await api.runSegments(request) : undefined;
        if (options.json) printJson(resultJson(scenario, result, segments));
        else printResult(scenario, result, segments);
      },
    );
}
