<!-- Charts a table of metrics, with its rows along the x axis, their intervals, and their target bands. -->
<script lang="ts">
  import type { ChartConfiguration, ChartDataset } from 'chart.js';
  import type { AnnotationOptions } from 'chartjs-plugin-annotation';
  import type { Snippet } from 'svelte';
  import { describeFigure } from '../../../core/i18n/figures';
  import type { Metric, RunTargetResult } from '../../../core/runner/result';
  import ChartCard from '../../charts/ChartCard.svelte';
  import {
    BARS_WIDTH,
    barCentre,
    categories,
    dashOf,
    legend,
    legendKey,
    scale,
    shading,
    targetArea,
    translucent,
    whisker,
    wholeShare,
    type Theme,
  } from '../../charts/theme';
  import { t, text, words } from '../../state/words.svelte';
  import { layOutMetrics } from './metric-layout';

  interface Props {
    title: string;
    metrics: Metric[];
    previous: Metric[];
    targets: RunTargetResult[];
    /** If true, `children` are shown at once, and not only after a click. */
    isOpen?: boolean;
    children: Snippet;
  }

  const { title, metrics, previous, targets, isOpen = false, children }: Props = $props();
  const { columns, rows } = $derived(layOutMetrics(metrics));
  const { unit, table: first } = $derived(metrics[0]!);
  const isLine = $derived(first!.chart!.kind === 'line');
  const means = $derived(metrics.map(({ mean }) => mean.value ?? 0));
  // The axis goes below zero only for clearly negative values, and not for noise around zero.
  const isSigned = $derived(Math.min(...means) < -0.01 * Math.max(...means));
  const along = (column: number, part: 'value' | 'low' | 'high') =>
    rows.map(({ cells }) => cells[column]?.mean[part] ?? null);
  const bands = $derived(
    rows.map(
      ({ place, cells }) =>
        targets.find(({ metric, statistic }) => metric === cells[0]?.name && statistic === 'mean') ??
        place.band,
    ),
  );

  /** Caps the axis, so that the wide interval of a figure from very few trials does not flatten the others. */
  const ceiling = $derived.by(() => {
    const top = Math.max(...means, ...bands.map((band) => band?.max ?? 0));
    const most = 1.5 * top;
    const highest = Math.max(...metrics.map(({ mean }) => mean.high ?? 0));
    return wholeShare(unit, top) ?? (most > 0 && highest > most ? Number(most.toPrecision(2)) : undefined);
  });

  function datasetsOf(theme: Theme, column: number): ChartDataset[] {
    const [colour, label, data] = [theme.series(column), columns[column], along(column, 'value')];
    if (!isLine)
      return [
        {
          label,
          data,
          backgroundColor: translucent(colour, 0.7),
          categoryPercentage: BARS_WIDTH,
          maxBarThickness: 36,
        },
      ];
    const edge = { borderWidth: 0, pointRadius: 0, pointHitRadius: 0, pointHoverRadius: 0 };
    return [
      {
        label,
        data,
        borderColor: colour,
        backgroundColor: colour,
        borderDash: dashOf(column),
        borderWidth: 2,
        pointRadius: 2,
      },
      { ...edge, data: along(column, 'low') },
      { ...edge, data: along(column, 'high'), fill: '-1', backgroundColor: translucent(colour, 0.15) },
    ];
  }

  function marksOf(theme: Theme): AnnotationOptions[] {
    const stretches = [...Map.groupBy(rows.entries(), ([, { place }]) => text(place.stretch ?? ''))].flatMap(
      ([label, own]) => (label ? { label, from: own[0]![0] - 0.5, to: own.at(-1)![0] + 0.5 } : []),
    );
    const boxes = bands.flatMap((band, at) =>
      band
        ? targetArea(theme, 0.25, {
            xMin: at - 0.5,
            xMax: at + 0.5,
            yMin: band.min ?? undefined,
            yMax: band.max ?? undefined,
          })
        : [],
    );
    const whiskers = rows.flatMap(({ cells }, row) =>
      cells.flatMap((metric, at) =>
        !isLine && metric?.count ? whisker(barCentre(row, at, cells.length), metric.mean, theme.text) : [],
      ),
    );
    return [...shading(theme, stretches), ...boxes, ...whiskers];
  }

  function build(theme: Theme): ChartConfiguration {
    const earlier = rows.map(
      ({ cells }) => previous.find(({ name }) => name === cells[0]?.name)?.mean.value ?? null,
    );
    const ghost = {
      type: 'line',
      label: t('result.previous'),
      data: earlier,
      borderColor: theme.muted,
      borderDash: [3, 3],
      borderWidth: 1,
      showLine: isLine,
      pointRadius: isLine ? 0 : 4,
    } as const;
    const datasets = [
      ...columns.flatMap((_, column) => datasetsOf(theme, column)),
      ...(previous.length > 0 ? [{ ...ghost, borderDash: [3, 3] }] : []),
      ...(bands.some(Boolean) ? [legendKey(t('chart.band'), translucent(theme.good, 0.4), 8)] : []),
    ];
    return {
      type: isLine ? 'line' : 'bar',
      data: { labels: rows.map(({ name }) => name), datasets },
      options: {
        interaction: { mode: 'index', intersect: false },
        scales: {
          x: categories(theme, first!.chart!.x, isLine ? 0 : 60),
          y: scale(
            theme,
            { label: columns.length === 1 ? first!.column : (first!.chart!.y ?? title), unit },
            isSigned ? { beginAtZero: true } : { min: 0, max: ceiling },
          ),
        },
        plugins: {
          legend: {
            ...legend(theme, isLine ? 1 : 8),
            display: datasets.filter(({ label }) => label).length > 1,
          },
          annotation: { annotations: marksOf(theme) },
          tooltip: {
            filter: ({ dataset }) => columns.includes(dataset.label!),
            callbacks: {
              label({ dataset, dataIndex }) {
                const metric = rows[dataIndex]!.cells[columns.indexOf(dataset.label!)];
                return metric && `${dataset.label}: ${describeFigure(metric.mean, unit, words)}`;
              },
            },
          },
        },
      },
    } as ChartConfiguration;
  }

  const table = () => [
    [
      text(first!.chart!.x),
      ...columns.flatMap((column) => [
        column,
        `${column}: ${t('interval.p10')}`,
        `${column}: ${t('interval.p90')}`,
      ]),
    ],
    ...rows.map(({ name, cells }) => [
      name,
      ...cells.flatMap((metric) => (['value', 'low', 'high'] as const).map((part) => metric?.mean[part])),
    ]),
  ];
</script>

<ChartCard {title} {build} {table}>
  {#if isOpen}{@render children()}{:else}<details>
      <summary class="small muted">{t('chart.figures')}</summary>
      {@render children()}
    </details>{/if}
</ChartCard>
