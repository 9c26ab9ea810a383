<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import { formatMargin, formatRange, formatValue } from '../../core/i18n/figures';
  import type { Metric } from '../../core/runner/result';
  import type { Bar } from '../../core/stats/histogram';
  import { shareInterval, type Interval } from '../../core/stats/intervals';
  import { t, text, words } from '../state/words.svelte';
  import type { Band } from './band-drag';
  import ChartCard from './ChartCard.svelte';
  import { axisTitle, legend, legendKey, marker, scale, targetArea, translucent, type Theme } from './theme';

  interface Props {
    metric: Metric;
    previous?: Metric;
    /** The histogram of the plays observed in the real game. */
    observed?: Bar[];
    targets: Band[];
    onband?(band: Band): void;
    onpick?(trial: number): void;
  }

  const { metric, previous, observed = [], targets, onpick, onband }: Props = $props();
  const { bars, discrete, percentiles } = $derived(metric.distribution!);
  const centre = ({ from, to }: Bar) => (from + to) / 2;
  const width = (list: Bar[]) => list[0]!.to - list[0]!.from;
  const spell = (value: number) => formatValue(value, metric.unit, words);
  // No margin is shown when the interval is one point, as it often is when a metric takes only a few values.
  const marginOf = (found: Interval) =>
    found.low === null || found.high === null || found.low === found.high
      ? ''
      : ` ${formatMargin(found, metric.unit, words)}`;
  const nameOf = (bar: Bar) =>
    discrete ? spell(centre(bar)) : t('common.range', { from: spell(bar.from), to: spell(bar.to) });

  /**
   * Returns another histogram's outline, rescaled to this one's bar width so that heights compare, and capped at
   * 100%.
   */
  function outlineOf(before: Bar[]) {
    if (before.length === 0) return [];
    const stretch = before.length > 1 && bars.length > 1 ? width(bars) / width(before) : 1;
    const steps = before.flatMap(({ from, to, share }) =>
      [from, to].map((x) => ({ x, y: Math.min(1, share * stretch) })),
    );
    return [{ x: before[0]!.from, y: 0 }, ...steps, { x: before.at(-1)!.to, y: 0 }];
  }

  /** An outline with no points gets no label, which keeps it out of the legend. */
  const lineOf = (label: string, data: { x: number; y: number }[], borderColor: string) => ({
    type: 'line' as const,
    label: data.length > 0 ? label : '',
    data,
    borderColor,
    pointRadius: 0,
    pointHitRadius: 0,
  });

  function build(theme: Theme): ChartConfiguration {
    const [outline, plays] = [outlineOf(previous?.distribution?.bars ?? []), outlineOf(observed)];
    const reach = [bars[0]!.from, bars.at(-1)!.to, ...[...outline, ...plays].map(({ x }) => x)];
    const span = Math.max(...reach) - Math.min(...reach);
    // The axis grows only for marks near the data, because a distant one would squeeze the bars to nothing.
    const isNear = (value?: number | null): value is number =>
      typeof value === 'number' && reach.some((x) => Math.abs(x - value) <= span);
    const marks = [metric.estimate, ...targets.flatMap(({ min, max }) => [min, max])].filter(isNear);
    const edges = [...reach, ...marks.flatMap((mark) => [mark - span * 0.04, mark + span * 0.04])];
    const [min, max] = [Math.min(...edges), Math.max(...edges)];
    const bands = targets.map((target) =>
      targetArea(theme, 0.12, { xMin: target.min ?? min, xMax: target.max ?? max }),
    );
    const across = scale(theme, metric, { offset: false, min, max });
    const isWhole = discrete && bars.every((bar) => Number.isInteger(centre(bar)));
    const paper = isNear(metric.estimate) ? [marker(theme, metric.estimate)] : [];
    const keys = [
      ...paper.map(() => legendKey(t('result.onPaper'), theme.text, 1.5)),
      ...bands.slice(0, 1).map(() => legendKey(t('target.title'), translucent(theme.good, 0.3), 5)),
    ];
    return {
      type: 'bar',
      data: {
        datasets: [
          {
            data: bars.map((bar) => ({ x: centre(bar), y: bar.share })),
            order: 2,
            backgroundColor: translucent(theme.series(0), 0.8),
            barPercentage: bars.length > 1 ? 0.9 : 0.2,
            categoryPercentage: 1,
          },
          { ...lineOf(t('result.previous'), outline, theme.muted), borderWidth: 1.25, borderDash: [3, 3] },
          { ...lineOf(t('observed.observed'), plays, theme.series(1)), borderWidth: 2 },
          ...keys,
        ],
      },
      options: {
        scales: {
          x: { ...across, ticks: { ...across.ticks, precision: isWhole ? 0 : undefined } },
          y: scale(theme, { label: t('chart.shareOfTrials'), unit: 'share' }),
        },
        onClick(_, [hit]) {
          const trial = hit?.datasetIndex === 0 ? bars[hit.index]!.trial : null;
          if (trial !== null) onpick?.(trial);
        },
        onHover: (_, [hit], { canvas }) => (canvas.style.cursor = hit && onpick ? 'pointer' : ''),
        plugins: {
          legend: legend(theme),
          annotation: { annotations: [...bands, ...paper] },
          tooltip: {
            displayColors: false,
            filter: ({ datasetIndex }) => datasetIndex === 0,
            callbacks: {
              title: ([item]) => (item ? nameOf(bars[item.dataIndex]!) : ''),
              label({ dataIndex }) {
                const share = shareInterval(Math.round(bars[dataIndex]!.share * metric.count), metric.count);
                return `${formatValue(share.value, 'share', words, share)} ${formatMargin(share, 'share', words)}`;
              },
              footer: () =>
                [onpick && t('chart.clickToReplay'), onband && t('target.dragForTarget')].flatMap(
                  (line) => line ?? [],
                ),
            },
          },
        },
      },
    };
  }

  const table = () => [
    [
      t('chart.from', { label: axisTitle(metric) }),
      t('chart.to', { label: axisTitle(metric) }),
      t('chart.shareOfTrials'),
    ],
    ...bars.map(({ from, to, share }) => [from, to, share]),
  ];
</script>

<ChartCard
  title={text(metric.label)}
  subtitle={metric.condition && text(metric.condition)}
  {build}
  {table}
  band={onband && { axis: 'x', keep: onband }}
>
  <dl class="small">
    {#each ['p10', 'p50', 'p90', 'p99'] as const as name (name)}
      <div title={t('result.interval', { range: formatRange(percentiles[name], metric.unit, words) })}>
        <dt class="muted">{t(`statistic.${name}`)}</dt>
        <dd>
          {formatValue(percentiles[name].value, metric.unit, words)}<span class="muted">
            {marginOf(percentiles[name])}
          </span>
        </dd>
      </div>
    {/each}
  </dl>
</ChartCard>

<style>
  dl {
    display: flex;
    justify-content: space-between;
    gap: var(--s2);
    margin-top: var(--s1);
  }
  dd {
    font-weight: 600;
  }
  span {
    font-weight: normal;
  }
</style>
