<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import type { AnnotationOptions } from 'chartjs-plugin-annotation';
  import { describeFigure } from '../../../core/i18n/figures';
  import { describeChange, describePoints } from '../../../core/studies/describe';
  import {
    scaledDelta,
    isScaled,
    metricThatMoves,
    movesMetric,
    rankKnobs,
    sideNote,
    SIDES,
    wasPlayed,
  } from '../../../core/studies/rank-knobs';
  import type { Sensitivity } from '../../../main/studies/sensitivity';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { legend, marker, scale, translucent, type Theme } from '../../charts/theme';
  import { latestResult } from '../../state/job.svelte';
  import { knobLabel } from '../../state/labels';
  import { lastResult } from '../../state/last-result';
  import { revealCell } from '../../state/tabs.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import type { StudyEditor } from './editor.svelte';
  import MetricSelect from './MetricSelect.svelte';

  const MAX_BARS = 20;

  const { editor }: { editor: StudyEditor } = $props();
  const found = $derived(latestResult(editor.jobs.sensitivity).shown);
  const metric = $derived(
    found?.metrics.find(({ name }) => name === editor.study.metric) ??
      (found && metricThatMoves(found.metrics, found.knobs)),
  );
  const nameOf = (knob: Sensitivity['knobs'][number]) =>
    knob.label ?? knobLabel(knob.address, editor.study.scenario);
  const deltaOf = (knob: Sensitivity['knobs'][number], side: (typeof SIDES)[number]) =>
    scaledDelta(knob[side], metric!.name);
  const ranked = $derived(found && metric ? rankKnobs(found.knobs, metric.name) : []);
  const moving = $derived(ranked.filter((knob) => movesMetric(knob, metric!.name)));
  const shown = $derived(moving.slice(0, MAX_BARS));
  const idle = $derived(ranked.filter((knob) => wasPlayed(knob, metric!.name)).length - moving.length);
  /** Notes that explain each bar that is missing from the chart, and each value that could not be simulated. */
  const notes = $derived(
    ranked.flatMap((knob) =>
      SIDES.filter((side) => knob[side] || shown.includes(knob) || !wasPlayed(knob, metric!.name)).flatMap(
        (side) => {
          const note = sideNote(knob, side, words);
          return note ? `${nameOf(knob)}: ${note}` : [];
        },
      ),
    ),
  );

  function goTo({ cell }: Sensitivity['knobs'][number]) {
    if (editor.study.cells) lastResult.address = metric!.name;
    return cell && revealCell(cell);
  }

  function build(theme: Theme): ChartConfiguration {
    const whiskers = shown.flatMap((knob, row) =>
      SIDES.flatMap((side, nth): AnnotationOptions[] => {
        const { low = null, high = null } = deltaOf(knob, side) ?? {};
        const y = row + (nth - 0.5) * 0.4;
        if (low === null || high === null || low === high) return [];
        return [
          {
            type: 'line',
            xMin: low,
            xMax: high,
            yMin: y,
            yMax: y,
            borderColor: theme.text,
            borderWidth: 1.5,
          },
        ];
      }),
    );
    return {
      type: 'bar',
      data: {
        labels: shown.map(
          (knob) =>
            `${nameOf(knob)}  ${SIDES.map((side) => knob[side]?.value ?? knob.start).join('–')}${isScaled(knob) ? ' *' : ''}`,
        ),
        datasets: SIDES.map((side, nth) => ({
          label: t(`study.${side}`),
          data: shown.map((knob) => deltaOf(knob, side)?.value ?? null),
          backgroundColor: translucent(theme.series(1 - nth), 0.8),
        })),
      },
      options: {
        indexAxis: 'y',
        interaction: { mode: 'index', axis: 'y', intersect: false },
        onClick: (_, [hit]) => void (hit && goTo(shown[hit.index]!)),
        onHover: (_, [hit], { canvas }) =>
          (canvas.style.cursor = hit && shown[hit.index]!.cell ? 'pointer' : ''),
        scales: {
          x: scale(theme, { label: t('study.changeIn', { label: metric!.label }), unit: metric!.unit }),
          y: {
            ticks: { color: theme.text, autoSkip: false },
            grid: { color: theme.line },
            border: { color: theme.line },
          },
        },
        plugins: {
          legend: legend(theme, 8),
          annotation: { annotations: [marker(theme, 0), ...whiskers] },
          tooltip: {
            callbacks: {
              label({ dataIndex, datasetIndex }) {
                const [knob, side] = [shown[dataIndex]!, SIDES[datasetIndex]!];
                const delta = knob[side]?.deltas[metric!.name];
                return delta
                  ? `${knob.start} → ${knob[side]!.value}: ${describeChange({ delta, unit: metric!.unit, ...delta }, words)}`
                  : sideNote(knob, side, words);
              },
            },
          },
        },
      },
    };
  }

  const table = () => [
    [
      t('study.value'),
      t('proposal.current'),
      ...SIDES.flatMap((side) => [
        t(`study.${side}`),
        t('diff.difference'),
        t('interval.p10'),
        t('interval.p90'),
        t('study.perTenth'),
      ]),
    ],
    ...ranked.map((knob) => [
      knobLabel(knob.address, editor.study.scenario),
      knob.start,
      ...SIDES.flatMap((side) => [
        knob[side]?.value,
        ...(['value', 'low', 'high'] as const).map((part) => knob[side]?.deltas[metric!.name]?.[part]),
        deltaOf(knob, side)?.value,
      ]),
    ]),
  ];
</script>

{#if found && metric}
  <div class="row">
    <MetricSelect
      metrics={found.metrics}
      value={metric.name}
      onchange={(name) => Object.assign(editor.study, { metric: name })}
    />
    <span>{t('study.nowAt', { figure: describeFigure(found.base[metric.name]!, metric.unit, words) })}</span>
    <span class="small muted">
      {describePoints(found, words)}
    </span>
  </div>
  {#if shown.length > 0}
    <div style:--chart-height="{100 + shown.length * 28}px">
      <ChartCard
        title={t('study.whatMoves', { label: metric.label })}
        subtitle={t(found.trials > 0 ? 'study.tornadoHint' : 'study.barHint')}
        {build}
        {table}
      />
    </div>
  {/if}
  <p class="muted">
    {#if moving.length > shown.length}{t('study.smaller', { count: moving.length - shown.length })}{/if}
    {#if idle > 0}{t('study.noEffect', {
        count: idle,
        label: text(metric.label),
      })}{/if}
  </p>
  <ul class="small muted">
    {#if shown.some(isScaled)}<li>{t('study.scaled')}</li>{/if}
    {#each notes as note, at (at)}<li>{note}</li>{/each}
  </ul>
{/if}
