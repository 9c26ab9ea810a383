<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import { formatValue } from '../../core/i18n/figures';
  import type { Measurements } from '../../core/runner/result';
  import { t, text, words } from '../state/words.svelte';
  import ChartCard from './ChartCard.svelte';
  import { axisTitle, dashOf, legend, scale, shading, translucent, wholeShare, type Theme } from './theme';

  type Series = Measurements['series'][number];
  const LEVELS = ['p10', 'p50', 'p90'] as const;

  const { series, previous }: { series: Series; previous?: Series } = $props();
  const { x, lines, trials, isInterval, isExact } = $derived(series.bands);
  const spell = (value: number | null) => formatValue(value, series.y.unit, words);
  const points = (xs: number[], ys: (number | null)[]) => ys.map((y, at) => ({ x: xs[at]!, y }));

  function build(theme: Theme): ChartConfiguration {
    const medians = lines.map(({ p50 }, at) => ({
      label: text(series.lines[at]!),
      data: points(x, p50),
      borderColor: theme.series(at),
      borderDash: dashOf(at),
      borderWidth: 2,
    }));
    const bands = lines.flatMap(({ p10, p90 }, at) => [
      { data: points(x, p10), borderWidth: 0 },
      {
        data: points(x, p90),
        borderWidth: 0,
        fill: '-1',
        backgroundColor: translucent(theme.series(at), lines.length > 2 ? 0.08 : 0.18),
      },
    ]);
    const ghosts = (previous?.bands.lines ?? []).map(({ p50 }, at) => ({
      label: at === 0 ? t('result.previous') : undefined,
      data: points(previous!.bands.x, p50),
      borderColor: theme.muted,
      borderDash: [3, 3],
      borderWidth: 1,
    }));
    const heights = [...bands, ...ghosts].flatMap(({ data }) => data.map(({ y }) => y ?? 0));
    const max = wholeShare(series.y.unit, Math.max(...heights));
    return {
      type: 'line',
      data: { datasets: [...medians, ...bands, ...ghosts] },
      options: {
        elements: { point: { radius: 0, hoverRadius: 0 }, line: { stepped: !series.isSmooth } },
        interaction: { mode: 'nearest', axis: 'x', intersect: false },
        scales: {
          x: scale(theme, series.x, { min: 0, max: x.at(-1) }),
          y: scale(theme, series.y, series.y.isRank ? { reverse: true, min: 1 } : { beginAtZero: true, max }),
        },
        plugins: {
          legend: legend(theme),
          annotation: { annotations: shading(theme, series.stretches ?? []) },
          tooltip: {
            displayColors: false,
            filter: ({ datasetIndex }) => datasetIndex < lines.length,
            callbacks: {
              title: ([item]) => (item ? formatValue(x[item.dataIndex]!, series.x.unit, words) : ''),
              label({ dataset, datasetIndex, dataIndex }) {
                const [from, median, to] = LEVELS.map((level) =>
                  spell(lines[datasetIndex]![level][dataIndex]!),
                );
                if (isExact) return `${dataset.label}: ${median}`;
                return `${dataset.label}: ${median} (${t('common.range', { from, to })})`;
              },
            },
          },
        },
      },
    };
  }

  const exactTable = () => [
    [axisTitle(series.x), ...series.lines.map((name) => text(name))],
    ...x.map((moment, at) => [moment, ...lines.map(({ p50 }) => p50[at])]),
  ];
  const table = () => [
    [
      axisTitle(series.x),
      ...series.lines.flatMap((name) =>
        LEVELS.map((level) => `${text(name)}: ${t(isInterval ? `interval.${level}` : `statistic.${level}`)}`),
      ),
    ],
    ...x.map((moment, at) => [moment, ...lines.flatMap((line) => LEVELS.map((level) => line[level][at]))]),
  ];
</script>

<ChartCard title={text(series.label)} {build} table={isExact ? exactTable : table}>
  <p class="small muted">
    {t(isExact ? 'chart.exact' : isInterval ? 'chart.interval' : 'chart.bands', { trials })}
  </p>
</ChartCard>
