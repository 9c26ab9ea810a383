<!-- Charts a scenario's targets together when they set a band on a metric for several values of one parameter. -->
<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import type { AnnotationOptions } from 'chartjs-plugin-annotation';
  import { pickEntries } from '../../../core/base/records';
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
  import { byValue } from '../../state/by-value.svelte';
  import { latestResult, liveJob } from '../../state/job.svelte';
  import type { WhatIf } from '../../state/runs.svelte';
  import { t, text, words } from '../../state/words.svelte';

  const { scenario, whatIf }: { scenario: ScenarioInfo; whatIf: WhatIf } = $props();
  const own = $derived(
    app.project?.targets.filter(
      (target) => target.scenario === scenario.name && Object.keys(target.params ?? {}).length === 1,
    ) ?? [],
  );
  const param = $derived(Object.keys(own[0]?.params ?? {})[0] ?? '');
  const groups = $derived(
    [
      ...Map.groupBy(
        own.filter(({ params }) => param in params!),
        ({ metric, statistic }) => `${metric} ${statistic}`,
      ).values(),
    ].filter((group) => group.length > 1),
  );
  const inputs = byValue(() => ({
    targets: groups.flat().map(({ name }) => name),
    whatIf,
    simulated: app.project?.simulated,
  }));
  const job = liveJob<CheckResult>(() => {
    const { targets, whatIf } = inputs();
    const { params = {}, ...tried } = whatIf;
    const state = { ...tried, params: pickEntries(params, (name) => name !== param) };
    return targets.length > 0 && ((options) => api.checkTargets({ targets, state }, options));
  });

  const { shown, isOutdated } = $derived(latestResult(job));
  const valueOf = ({ params }: TargetResult['target']) => String(params?.[param]);
  const values = $derived([...new Set(groups.flat().map(valueOf))].sort((a, b) => Number(a) - Number(b)));
  const rows = $derived(
    groups.map((group) =>
      values.map((value) =>
        shown?.targets.find(({ name }) => name === group.find((target) => valueOf(target) === value)?.name),
      ),
    ),
  );
  const nameOf = (at: number) =>
    text(rows[at]!.find((targetResult) => targetResult?.label)?.label ?? groups[at]![0]!.metric!);
  const unit = $derived(shown?.targets.find((targetResult) => targetResult.unit)?.unit);
  const along = $derived(text(app.model(scenario.model)?.params[param]?.label ?? param));

  function build(theme: Theme): ChartConfiguration {
    const marks = rows.flatMap((row, at) =>
      row.flatMap((targetResult, column): AnnotationOptions[] => {
        if (typeof targetResult?.value !== 'number') return [];
        const x = barCentre(column, at, rows.length);
        const colour = theme.series(at);
        const sign = targetResult.isSettled
          ? { met: '✓', missed: '✕', unsure: '?' }[targetResult.verdict]
          : '';
        return [
          whisker(x, targetResult, colour),
          {
            type: 'point',
            xValue: x,
            yValue: targetResult.value,
            radius: 4,
            backgroundColor: colour,
            borderColor: theme.surface,
          },
          {
            type: 'label',
            xValue: x,
            yValue: targetResult.value,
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
          data: row.map((targetResult) =>
            targetResult
              ? [targetResult.min ?? targetResult.value ?? 0, targetResult.max ?? targetResult.value ?? 0]
              : null,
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
                const targetResult = rows[datasetIndex]![dataIndex];
                return (
                  targetResult &&
                  t('target.summary', {
                    metric: nameOf(datasetIndex),
                    value: describeFigure(targetResult, unit, words),
                    band: formatBand(targetResult, unit, words),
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
      row.flatMap((targetResult, column) => {
        if (!targetResult) return [];
        const { value, low, high, min, max } = targetResult;
        return [[nameOf(at), values[column]!, value, low, high, min, max]];
      }),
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
