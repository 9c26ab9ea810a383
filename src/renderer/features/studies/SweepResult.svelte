<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import { formatBand, formatValue, describeFigure } from '../../../core/i18n/figures';
  import { STATISTICS } from '../../../core/project/settings';
  import { valuesOf } from '../../../core/project/study';
  import { describePoints } from '../../../core/studies/describe';
  import { api } from '../../backend/api';
  import type { Band } from '../../charts/band-drag';
  import ChartCard from '../../charts/ChartCard.svelte';
  import Button from '../../kit/Button.svelte';
  import { translatedOptions } from '../../kit/lists';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Select from '../../kit/Select.svelte';
  import { notifyUndoable, applyEdit } from '../../kit/edits';
  import { showDialog } from '../../state/dialogs.svelte';
  import { latestResult } from '../../state/job.svelte';
  import { knobLabel, lineLabel } from '../../state/labels';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import TargetForm from '../targets/TargetForm.svelte';
  import type { StudyEditor } from './editor.svelte';
  import MetricSelect from './MetricSelect.svelte';
  import { isInside, sweepLine, sweepMap } from './sweep-charts';

  const { editor }: { editor: StudyEditor } = $props();
  const study = $derived(editor.study);
  const sweep = $derived(latestResult(editor.jobs.sweep).shown);
  const moves = (name: string) =>
    new Set(sweep!.points.flatMap(({ figures }) => figures[name]?.mean?.value ?? [])).size > 1;
  const metric = $derived(
    [study.metric, study.cells ? undefined : sweep?.targets[0]?.metric].flatMap(
      (wanted) => sweep?.metrics.find(({ name }) => name === wanted) ?? [],
    )[0] ??
      (study.cells ? sweep?.metrics.find(({ name }) => moves(name)) : undefined) ??
      sweep?.metrics[0],
  );
  const statistic = $derived((metric?.hasPercentiles && study.statistic) || 'mean');
  const bands = $derived(
    sweep?.targets.filter((target) => target.metric === metric?.name && target.statistic === statistic) ?? [],
  );
  const points = $derived(
    sweep?.points.map(({ at, figures }) => ({ at, figure: figures[metric!.name]?.[statistic] })) ?? [],
  );
  const values = $derived(points.flatMap(({ figure }) => figure?.value ?? []));
  const failed = $derived(sweep?.points.filter(({ problems }) => problems.length > 0) ?? []);
  const knobs = $derived(
    sweep?.knobs.map((knob) => ({
      ...knob,
      title: (knob.label ?? knobLabel(knob.address, sweep.scenario)) + (knob.isFactor ? ' (×)' : ''),
    })) ?? [],
  );

  /** Suggests the point nearest to the current values, preferring one that meets the target. */
  const suggested = $derived.by(() => {
    const distance = ({ at }: (typeof points)[number]) =>
      Math.hypot(...knobs.map(({ start, min, max }, axis) => (at[axis]! - start) / (max - min || 1)));
    const playable = points.filter(({ figure }) => figure).sort((a, b) => distance(a) - distance(b));
    return playable.find(({ figure }) => isInside(figure!.value, bands)) ?? playable[0];
  });
  // The chosen point is stored by its values and not its index, because new bounds give different points.
  const addresses = $derived(knobs.map(({ address }) => address).join('\n'));
  const picked = $derived(editor.chosen?.addresses === addresses ? editor.chosen.at : suggested?.at);
  const pickedPoint = $derived(points.find(({ at }) => String(at) === String(picked)));

  const apply = (at: number[]) =>
    tryOrNotify(async () => {
      if (editor.isOutdated) return;
      const { lines } = await api.describeKnobs({
        scenario: sweep!.scenario,
        cells: study.cells,
        knobs: $state.snapshot(study.knobs),
        state: { segment: study.segment },
        at,
      });
      if (
        lines.length === 0 ||
        !(await applyEdit(undefined, (consent) =>
          api.assign({ values: valuesOf(lines, 'after'), ...consent }),
        ))
      )
        return;
      await notifyUndoable(
        lines.length > 2
          ? t('study.applied', { count: lines.length })
          : lines.map((line) => `${lineLabel(line)}: ${line.before} → ${line.after}`).join(', '),
      );
    });

  const addTarget = (band: Band) =>
    showDialog(TargetForm, {
      given: study.cells
        ? { cells: metric!.name, ...band }
        : { scenario: sweep!.scenario, segment: study.segment, metric: metric!.name, statistic, ...band },
    });
  const table = () => [
    [...knobs.map(({ title }) => title), text(metric!.label), t('interval.p10'), t('interval.p90')],
    ...points.map(({ at, figure }) => [...at, figure?.value, figure?.low, figure?.high]),
  ];
</script>

{#if sweep && metric}
  {const isMap = $derived(sweep.knobs.length > 1)}
  {const swept = $derived({ knobs, points, metric, bands, onpick: apply })}
  <div class="row">
    <MetricSelect metrics={sweep.metrics} value={metric.name} onchange={(name) => (study.metric = name)} />
    {#if metric.hasPercentiles}
      <span>
        <Select
          aria-label={t('target.statistic')}
          value={statistic}
          options={translatedOptions('statistic', STATISTICS)}
          onchange={(name) => (study.statistic = name)}
        />
      </span>
    {/if}
    <span class="small muted">
      {describePoints(sweep, words)}
    </span>
  </div>
  <div class="chart">
    {#key isMap}
      <ChartCard
        title={text(metric.label)}
        subtitle={t(isMap ? 'study.clickToApply' : 'study.sweepGestures')}
        build={(theme) =>
          isMap ? (sweepMap(swept, theme) as unknown as ChartConfiguration) : sweepLine(swept, theme)}
        {table}
        band={isMap ? undefined : { axis: 'y', keep: addTarget }}
      >
        {#if isMap && values.length > 0}
          <p class="row small muted key">
            {formatValue(Math.min(...values), metric.unit, words)}<span class="ramp"></span>{formatValue(
              Math.max(...values),
              metric.unit,
              words,
            )}
            {#if bands[0]}<span class="contour"></span>{t('target.wanted', {
                band: formatBand(bands[0], metric.unit, words),
              })}{/if}
            <span>○ {t('versions.now')}</span>
          </p>
        {/if}
      </ChartCard>
    {/key}
  </div>
  <div class="row">
    <span>
      <Select
        aria-label={t('study.point')}
        value={String(picked)}
        options={[
          ...(picked && !pickedPoint
            ? [[String(picked), `${picked.join(', ')}: ${t('study.notSwept')}`] as const]
            : []),
          ...points.map(
            ({ at, figure }) =>
              [
                String(at),
                `${at.join(', ')}: ${figure ? describeFigure(figure, metric.unit, words) : t('study.unplayable')}${isInside(figure?.value, bands) ? ' ✓' : ''}`,
              ] as const,
          ),
        ]}
        onchange={(at) => Object.assign(editor, { chosen: { addresses, at: at.split(',').map(Number) } })}
      />
    </span>
    <Button
      label={t('study.applyPoint')}
      disabled={!picked || (pickedPoint && !pickedPoint.figure)}
      onclick={() => apply(picked!)}
    />
  </div>
  {#if failed[0]}
    <p class="small muted">{t('study.unplayablePoints', { count: failed.length })}</p>
    <ProblemList level="warning" problems={failed[0].problems.slice(0, 1)} />
  {/if}
{/if}

<style>
  .chart {
    --chart-height: clamp(280px, 48vh, 720px);
  }
  .key {
    justify-content: center;
  }
  .ramp {
    width: 90px;
    height: 10px;
    background: linear-gradient(to right, color-mix(in srgb, var(--trigger) 8%, transparent), var(--trigger));
  }
  .contour {
    width: 14px;
    margin-left: var(--s3);
    border-top: 2.5px solid var(--spike);
  }
</style>
