import type { Problem } from '../../core/base/problems';
import type { Block } from '../../core/documents/document';
import { sheetBlocks } from '../../core/documents/sheets';
import { explain } from '../../core/i18n/explain';
import { describeFigure, formatValue } from '../../core/i18n/figures';
import type { Translator } from '../../core/i18n/translator';
import { PERCENTILES, type Percentile } from '../../core/project/settings';
import { bestMeanOf, type Metric } from '../../core/runner/result';
import { differenceTable, notableDifferences, tableOf, targetTable } from '../../core/studies/result-tables';
import type { TargetResult } from '../../core/studies/results';
import { describeCase } from '../../core/targets/case';
import type { RunResult } from '../runs/run';
import type { Impact } from '../studies/impact';
import { bulletChart, histogramChart, seriesChart } from './charts';

/** If a model's table of metrics is longer than this, a report shows only the flagged ones. */
const LONGEST_TABLE = 200;

export const heading = (text: string, level: 2 | 3 = 2): Block => ({ kind: 'heading', level, text });
export const paragraph = (text: string): Block => ({ kind: 'paragraph', text });
const list = (items: string[]): Block[] => (items.length > 0 ? [{ kind: 'list', items }] : []);

export const problemList = (problems: readonly Problem[], words: Translator): Block[] =>
  list(
    problems
      .slice(0, 10)
      .map((problem) => [problem.place, explain(problem, words)].filter(Boolean).join(': ')),
  );

export function targetSection(
  targets: readonly { before?: TargetResult; after: TargetResult }[],
  words: Translator,
): Block[] {
  if (targets.length === 0) return [];
  const tally = (['met', 'missed', 'unsure'] as const).flatMap((verdict) => {
    const count = targets.filter(({ after }) => after.verdict === verdict).length;
    return count > 0 ? words.t(`target.${verdict}`, { count }) : [];
  });
  return [
    heading(`${words.t('target.list')}: ${tally.join(', ')}`),
    targetTable(targets, words),
    ...bulletChart(targets, words),
  ];
}

export function impactSection({ cases, untouched }: Impact, words: Translator): Block[] {
  const { t } = words;
  const differences = cases.flatMap((which) =>
    notableDifferences(which.differences)
      .filter(({ isHeadline }, at) => isHeadline || at < 8)
      .map((difference) => ({ ...difference, of: describeCase(which) })),
  );
  const runs = new Set(
    cases.flatMap(({ scenario, trials, seed, isExact }) =>
      trials > 0 && !isExact
        ? `${scenario}: ${t('report.trialsAndSeed', { trials, seed: String(seed) })}`
        : [],
    ),
  );
  return [
    ...(differences.length > 0
      ? [
          differenceTable(differences, words),
          paragraph(
            runs.size > 0 ? `${t('impact.method')} ${[...runs].join('; ')}.` : `${t('study.exact')}.`,
          ),
        ]
      : []),
    ...list(
      cases.flatMap((which) =>
        which.failure ? `${describeCase(which)}: ${t(`impact.${which.failure.side}Fails`)}` : [],
      ),
    ),
    ...(untouched > 0
      ? [paragraph(t(cases.length > 0 ? 'impact.untouched' : 'impact.noneReads', { count: untouched }))]
      : []),
  ];
}

export function runSection(result: RunResult, words: Translator): Block[] {
  const { t, text } = words;
  const percentiles = Object.keys(PERCENTILES) as Percentile[];
  const tables = Map.groupBy(result.metrics, ({ table }) => table && text(table.label));
  const isOfLongTable = ({ table }: Metric) => table && tables.get(text(table.label))!.length > LONGEST_TABLE;
  const metrics = result.metrics.filter((metric) =>
    metric.alert ? metric.hits : metric.flag || !isOfLongTable(metric),
  );
  const rows = metrics.map(({ label, mean, exact, unit, distribution, flag }) => [
    text(label) + (flag ? ` (${text(flag.label)})` : ''),
    describeFigure(bestMeanOf({ mean, exact }), unit, words),
    ...percentiles.map((name) =>
      distribution ? formatValue(distribution.percentiles[name].value, unit, words) : '',
    ),
  ]);
  const captionOf = ({ label, condition }: Metric) =>
    [label, condition ?? ''].map(text).filter(Boolean).join(', ');
  const played = [
    result.isExact
      ? t(result.hasEstimatedTimes ? 'result.basisEstimated' : 'study.exact')
      : t('report.trialsAndSeed', { trials: result.trials, seed: String(result.seed) }),
    describeCase({ segment: result.segment }),
  ];
  return [
    paragraph(played.filter(Boolean).join(' · ')),
    ...problemList(result.warnings, words),
    tableOf(
      [t('target.metric'), ...(['mean', ...percentiles] as const).map((name) => t(`statistic.${name}`))],
      rows,
      [1, 2, 3, 4, 5],
    ),
    ...metrics
      .filter(({ table }) => !table)
      .flatMap((metric) => histogramChart(metric, captionOf(metric), words)),
    ...result.sheets.flatMap((sheet) => sheetBlocks(sheet, words)),
    ...result.series.flatMap((series) => seriesChart(series, words)),
  ];
}

/** An assumption that several scenarios share is listed once. */
export function assumptionSection(
  byScenario: [name: string, assumptions: string[]][],
  words: Translator,
): Block[] {
  const holders = Map.groupBy(
    byScenario.flatMap(([name, assumptions]) => assumptions.map((assumption) => ({ name, assumption }))),
    ({ assumption }) => assumption,
  );
  const items = [...holders].map(([assumption, own]) =>
    own.length === byScenario.length
      ? assumption
      : `${assumption} (${own.map(({ name }) => name).join(', ')})`,
  );
  return items.length > 0 ? [heading(words.t('report.assumptions')), ...list(items)] : [];
}
