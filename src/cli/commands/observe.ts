import type { Command } from 'commander';
import { findNamed, refuse } from '../../core/base/problems';
import { spellPart } from '../../core/diff/facts';
import { describeFigure } from '../../core/i18n/figures';
import { matchMetrics } from '../../core/matching/metrics';
import { OBSERVED, ROW_FILTER } from '../../core/project/settings';
import type { PlaysComparison } from '../../core/scenarios/observed-plays';
import { describeDelta } from '../../core/studies/describe';
import { findColumn } from '../../core/tables/address';
import { collectPair, trustOption, type Pairs, type JsonOption } from '../common/options';
import { english, print, printJson, printTable, printOutcome, printWarnings } from '../common/output';
import { projectCommand } from '../common/subcommand';

export const observedJson = ({ metrics }: PlaysComparison) =>
  Object.fromEntries(
    metrics.map(({ name, count, mean: { value, low, high }, gap, differs }) => [
      name,
      { mean: value, low, high, count, gap: gap.value, gapLow: gap.low, gapHigh: gap.high, differs },
    ]),
  );

export function printObserved({ table, metrics }: PlaysComparison): void {
  const { t } = english;
  print(t('observed.against', { table }));
  printTable(
    [
      t('target.metric'),
      t('observed.simulated'),
      t('observed.observed'),
      t('observed.plays'),
      t('observed.gap'),
      '',
    ],
    metrics.map(({ name, unit, simulated, mean, count, gap, differs }) => [
      name,
      describeFigure(simulated, unit, english),
      describeFigure(mean, unit, english),
      `${count}`,
      describeDelta(gap, unit, english),
      gap.low === null ? '' : t(differs ? 'observed.differs' : 'observed.agrees'),
    ]),
  );
}

export function addObserveCommand(program: Command): void {
  projectCommand(
    program,
    'observe',
    'compare a scenario with a table of real plays, one play to a row; see also tune --fit',
    "game.steelyard boss Plays --metric win=Result --where 'Stage = 4'",
  )
    .argument('<scenario>', "the scenario's name")
    .argument('[table]', "the table of plays; leave it out to remove the scenario's observed plays")
    .option(
      '--metric <METRIC=COLUMN>',
      'the column that holds a metric, or METRIC==FORMULA; other metrics are matched by name; repeatable',
      collectPair,
    )
    .option('--where <FORMULA>', 'only the plays for which this is true')
    .addOption(trustOption())
    .projectAction(
      async (
        { api, project },
        name: string,
        tableName: string | undefined,
        options: JsonOption & { metric?: Pairs; where?: string; trust: boolean },
      ) => {
        const { id, ...scenario } = findNamed(project.scenarios, name, 'unknownScenario');
        const { [OBSERVED]: earlier, ...binding } = scenario.binding;
        if (tableName === undefined) {
          await api.saveScenario({ id, scenario: { ...scenario, binding } });
          return printOutcome(options.json, { observed: null }, 'The scenario has no observed plays now.');
        }
        const [table, metrics] = [
          findNamed(project.tables, tableName, 'unknownTable'),
          await api.listMetrics({ scenario: name }),
        ];
        const given = (options.metric ?? []).map(([metric, source]) => [
          findNamed(metrics, metric, 'unknownObserved').name,
          source.startsWith('=') ? { formula: source.slice(1).trim() } : findColumn(table, source).name,
        ]);
        const fields = matchMetrics(metrics, table, Object.fromEntries(given));
        if (Object.keys(fields).length === 0) refuse('noObservedColumns', { table: table.name });
        if (options.where) fields[ROW_FILTER] = { formula: options.where };
        await api.saveScenario({
          id,
          scenario: { ...scenario, binding: { ...binding, [OBSERVED]: { table: table.name, fields } } },
        });
        const { observed, warnings } = await api.runScenario({ scenario: name });
        printWarnings(warnings);
        if (options.json) return printJson({ fields, observed: observedJson(observed!) });
        printTable(
          ['Metric', 'Source'],
          Object.entries(fields).map(([metric, source]) => [metric, spellPart(source)]),
        );
        print('');
        printObserved(observed!);
      },
    );
}
