<script lang="ts">
  import { tick } from 'svelte';
  import { errorsInBoundTables } from '../../../core/rules/report';
  import { isHeadline } from '../../../core/runner/result';
  import type { RunResult, SegmentResult } from '../../../main/runs/run';
  import { api } from '../../backend/api';
  import HistogramView from '../../charts/HistogramView.svelte';
  import SeriesView from '../../charts/SeriesView.svelte';
  import Checkbox from '../../kit/Checkbox.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { app, type ScenarioInfo } from '../../state/app.svelte';
  import { byValue } from '../../state/by-value.svelte';
  import { showDialog } from '../../state/dialogs.svelte';
  import { liveJob } from '../../state/job.svelte';
  import type { WhatIf } from '../../state/runs.svelte';
  import { t, text } from '../../state/words.svelte';
  import { findings } from '../problems/findings.svelte';
  import TargetForm from '../targets/TargetForm.svelte';
  import { moveToColumn } from './metric-layout';
  import TargetsByParam from './TargetsByParam.svelte';
  import ColumnCharts from './ColumnCharts.svelte';
  import Headline from './Headline.svelte';
  import MatrixView from './MatrixView.svelte';
  import MetricTable from './MetricTable.svelte';
  import MetricTables from './MetricTables.svelte';
  import ObservedPlays from './ObservedPlays.svelte';
  import ReplayView, { type TrialChoice } from './ReplayView.svelte';
  import SheetView from './SheetView.svelte';
  import Targets from './Targets.svelte';

  const {
    scenario,
    result,
    previous,
    whatIf,
  }: { whatIf: WhatIf; scenario: ScenarioInfo; result: RunResult; previous: RunResult | null } = $props();
  let picked = $state<TrialChoice>('median');
  let replay = $state<HTMLElement>();

  const headlines = $derived(result.metrics.filter(isHeadline));
  let wantsSegments = $state<boolean>();
  const hasSegments = $derived(app.project?.segments.some(({ model }) => model === scenario.model));
  const showsSegments = $derived(
    wantsSegments ?? result.metrics.some(({ table }) => table?.chart?.bySegment),
  );
  const inputs = byValue(() =>
    hasSegments && showsSegments
      ? { request: { ...whatIf, scenario: scenario.name }, simulated: app.project?.simulated }
      : null,
  );
  const bySegment = liveJob<SegmentResult[]>(() => {
    const request = inputs()?.request;
    return request && ((options) => api.runSegments(request, options));
  });
  const segments = $derived(
    bySegment.partial ?? (bySegment.status === 'done' ? bySegment.result : undefined) ?? [],
  );
  const segmentHeadlines = $derived(
    segments.flatMap(({ segment, metrics }) => moveToColumn(metrics.filter(isHeadline), segment)),
  );
  const sameName =
    ({ name }: { name: string }) =>
    (other: { name: string }) =>
      other.name === name;

  const showAssumptions = () =>
    document.getElementById('assumptions')?.scrollIntoView({ behavior: 'smooth' });

  async function showTrial(trial: number) {
    picked = trial;
    await tick();
    replay?.scrollIntoView({ behavior: 'smooth', block: 'nearest' });
  }
</script>

<Targets {scenario} {result} />
<ProblemList
  level="warning"
  problems={[...errorsInBoundTables(findings.report, scenario), ...result.warnings]}
/>
<div class="headlines">
  {#each headlines as metric (metric.name)}
    <Headline {metric} previous={previous?.metrics.find(sameName(metric))} method={result.estimateMethod} />
  {/each}
</div>
<p class="small muted">
  {result.isExact
    ? t(result.hasEstimatedTimes ? 'result.basisEstimated' : 'result.basisExact')
    : t('result.basis', { count: result.trials, seed: String(result.seed) })}
  {text(result.assumptions[0] ?? '')}
  <button class="link" onclick={showAssumptions}>{t('result.allAssumptions')}</button>
</p>
{#if hasSegments}
  <div class="row">
    <Checkbox
      label={t('result.everySegment')}
      checked={showsSegments}
      onchange={(isOn) => (wantsSegments = isOn)}
    />
    {#if bySegment.status === 'running'}<span class="small muted">{t('target.pending')}</span>{/if}
  </div>
  <ProblemList problems={bySegment.problems} />
{/if}
{#if segmentHeadlines.length > 0}
  <section class="card" aria-label={t('segment.any')}><MetricTable metrics={segmentHeadlines} /></section>
{/if}
{#if result.observed}<ObservedPlays {scenario} observed={result.observed} />{/if}
<TargetsByParam {scenario} {whatIf} />
<div class="charts">
  <MetricTables {result} {previous} {segments} isCharted />
  {#each headlines.filter(({ distribution, count }) => distribution && count > 0) as metric (metric.name)}
    <HistogramView
      {metric}
      previous={previous?.metrics.find(sameName(metric))}
      observed={result.observed?.metrics.find(sameName(metric))?.distribution?.bars}
      targets={result.targets.filter((target) => target.metric === metric.name)}
      onband={(band) =>
        showDialog(TargetForm, { given: { scenario: scenario.name, metric: metric.name, ...band } })}
      onpick={result.replays ? showTrial : undefined}
    />
  {/each}
  {#each result.series as series (series.name)}
    <SeriesView {series} previous={previous?.series.find(sameName(series))} />
  {/each}
  {#each result.sheets as sheet (sheet.name)}<SheetView {sheet} origin={result.origin} />{/each}
  <MetricTables {result} {previous} {segments} isCharted={false} />
  <ColumnCharts {result} {previous} />
  {#each result.matrices as matrix (matrix.name)}<MatrixView {matrix} />{/each}
</div>
{#if result.replays}
  <div bind:this={replay}><ReplayView origin={result.origin} replays={result.replays} bind:picked /></div>
{/if}

<style>
  .headlines {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(170px, 1fr));
    gap: var(--s3);
  }
</style>
