<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import { formatValue } from '../../../core/i18n/figures';
  import type { Replay } from '../../../core/runner/trial-runner';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { axisTitle, dashOf, legend, marker, scale, type Theme } from '../../charts/theme';
  import { text, words } from '../../state/words.svelte';

  const { tracks, playhead }: { tracks: Replay['tracks'][number]; playhead?: number } = $props();

  function build(theme: Theme): ChartConfiguration {
    const end = Math.max(0, ...tracks.paths.map(({ x }) => x.at(-1) ?? 0));
    const datasets = tracks.paths.map(({ x, y }, at) => ({
      label: text(tracks.lines[at]!),
      data: [...x.map((moment, index) => ({ x: moment, y: y[index]! })), { x: end, y: y.at(-1) ?? 0 }],
      borderColor: theme.series(at),
      borderDash: dashOf(at),
      borderWidth: 2,
    }));
    return {
      type: 'line',
      data: { datasets },
      options: {
        elements: { point: { radius: 0 }, line: { stepped: true } },
        interaction: { mode: 'nearest', intersect: false },
        scales: {
          x: scale(theme, tracks.x, { min: 0, max: end * 1.02 }),
          y: scale(theme, tracks.y, { beginAtZero: true }),
        },
        plugins: {
          legend: legend(theme),
          annotation: { annotations: playhead === undefined ? [] : [marker(theme, playhead)] },
          tooltip: {
            displayColors: false,
            callbacks: { title: ([item]) => formatValue(item?.parsed.x ?? null, tracks.x.unit, words) },
          },
        },
      },
    };
  }

  const table = () => [
    ['', axisTitle(tracks.x), axisTitle(tracks.y)],
    ...tracks.paths.flatMap(({ x, y }, at) =>
      x.map((moment, index) => [text(tracks.lines[at]!), moment, y[index]!]),
    ),
  ];
</script>

<ChartCard title={text(tracks.label)} {build} {table} />
