<!-- Where a scenario's metrics have a band for each of several values of a parameter: all of them in one chart. -->
<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import type { AnnotationOptions } from 'chartjs-plugin-annotation';
  import { formatBand, describeFigure } from '../../../core/i18n/figures';
  import type { TargetResult } from '../../../core/studies/results';
  import type { CheckResult } from '../../../main/studies/check';
  import { api } from '../../backend/api';
  import ChartCard from '../../charts/ChartCard.svelte';
  import {
    BARS_WIDTH,
    barCentre,
    categories,
    legend,
    scale,
    translucent,
    whisker,
    type Theme,
  } from '../../charts/theme';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { app, type ScenarioInfo } from '../../state/app.svelte';
  import { latest, streamed } from '../../state/job.svelte';
  import type { WhatIf } from '../../state/runs.svelte';
  import { t, text, words } from '../../state/words.svelte';

  const { scenario, whatIf }: { scenario: ScenarioInfo; whatIf: WhatIf } = $props();
  const own = $derived(
    app.project?.targets.filter(
      (target) => target.scenario === scenario.name && Object.keys(target.params ?? {}).length === 1,
    ) ?? [],
  );
  const param = $derived(Object.keys(own[0]?.params ?? {})[0] ?? '');
  const families = $derived(
    [
      ...Map.groupBy(
        own.filter(({ params }) => param in params!),
        ({ metric, statistic }) => `${metric} ${statistic}`,
      ).values(),
    ].filter((family) => family.length > 1),
  );
  const question = $derived(
    JSON.stringify([families.flat().map(({ name }) => name), whatIf, app.project?.simulated]),
  );
  const job = streamed<CheckResult>(() => {
    const [targets, { params = {}, ...tried }] = JSON.parse(question) as [string[], WhatIf];
    const state = {
      ...tried,
      params: Object.fromEntries(Object.entries(params).filter(([name]) => name !== param)),
    };
    return targets.length > 0 && ((options) => api.checkTargets({ targets, state }, options));
  });

  const { shown, isOutdated } = $derived(latest(job));
  const valueOf = ({ params }: TargetResult['target']) => String(params?.[param]);
  const values = $derived([...new Set(families.flat().map(valueOf))].sort((a, b) => Number(a) - Number(b)));
  const rows = $derived(
    families.map((family) =>
      values.map((value) =>
        shown?.targets.find(({ name }) => name === family.find((target) => valueOf(target) === value)?.name),
      ),
    ),
  );
  const nameOf = (at: number) =>
    text(rows[at]!.find((judged) => judged?.label)?.label ?? families[at]![0]!.metric!);
  const unit = $derived(shown?.targets.find((judged) => judged.unit)?.unit);
  const along = $derived(text(app.model(scenario.model)?.params[param]?.label ?? param));

  function build(theme: Theme): ChartConfiguration {
    const marks = rows.flatMap((row, at) =>
      row.flatMap((judged, column): AnnotationOptions[] => {
        if (typeof judged?.value !== 'number') return [];
        const x = barCentre(column, at, rows.length);
        const colour = theme.series(at);
        const sign = judged.isSettled ? { met: '✓', missed: '✕', unsure: '?' }[judged.verdict] : '';
        return [
          whisker(x, judged, colour),
          {
            type: 'point',
            xValue: x,
            yValue: judged.value,
            radius: 4,
            backgroundColor: colour,
            borderColor: theme.surface,
          },
          {
            type: 'label',
            xValue: x,
            yValue: judged.value,
            xAdjust: 12,
            content: sign,
            color: theme.text,
            font: { size: 11 },
            padding: 0,
          },
        ];
      }),
    );
    return {
      type: 'bar',
      data: {
        labels: values,
        datasets: rows.map((row, at) => ({
          label: nameOf(at),
          data: row.map((judged) =>
            judged ? [judged.min ?? judged.value ?? 0, judged.max ?? judged.value ?? 0] : null,
          ),
          backgroundColor: translucent(theme.series(at), 0.3),
          categoryPercentage: BARS_WIDTH,
        })),
      },
      options: {
        interaction: { mode: 'nearest', axis: 'x', intersect: false },
        scales: {
          x: categories(theme, along),
          y: scale(theme, { label: t('study.value'), unit }),
        },
        plugins: {
          legend: legend(theme, 8),
          annotation: { annotations: marks },
          tooltip: {
            callbacks: {
              label({ datasetIndex, dataIndex }) {
                const judged = rows[datasetIndex]![dataIndex];
                return (
                  judged &&
                  t('target.summary', {
                    metric: nameOf(datasetIndex),
                    value: describeFigure(judged, unit, words),
                    band: formatBand(judged, unit, words),
                  })
                );
              },
            },
          },
        },
      },
    };
  }

  const table = () => [
    [
      t('target.metric'),
      along,
      t('study.value'),
      t('interval.p10'),
      t('interval.p90'),
      t('target.min'),
      t('target.max'),
    ],
    ...rows.flatMap((row, at) =>
      row.flatMap((judged, column) =>
        judged
          ? [
              [
                nameOf(at),
                values[column]!,
                ...[judged.value, judged.low, judged.high, judged.min, judged.max].map((cell) => cell ?? ''),
              ],
            ]
          : [],
      ),
    ),
  ];
</script>

<ProblemList problems={job.problems} />
{#if shown}
  <div class={{ outdated: isOutdated }}>
    <ChartCard
      title={t('target.across', { label: along })}
      subtitle={t('target.acrossHint')}
      {build}
      {table}
    />
  </div>
{/if}
