<script lang="ts">
  import { tick } from 'svelte';
  import type { RunResult } from '../../main/jobs/run';
  import ProblemList from '../kit/ProblemList.svelte';
  import type { ScenarioInfo } from '../state/app.svelte';
  import { ask } from '../state/dialogs.svelte';
  import { t, text } from '../state/words.svelte';
  import TargetForm from '../targets/TargetForm.svelte';
  import BandsAcross from './BandsAcross.svelte';
  import Headline from './Headline.svelte';
  import HistogramView from './HistogramView.svelte';
  import MatrixView from './MatrixView.svelte';
  import ReplayView, { type Pick } from './ReplayView.svelte';
  import type { WhatIf } from './run.svelte';
  import SeriesView from './SeriesView.svelte';
  import MetricTable from './MetricTable.svelte';
  import Targets from './Targets.svelte';

  const {
    scenario,
    result,
    previous,
    whatIf,
  }: { whatIf: WhatIf; scenario: ScenarioInfo; result: RunResult; previous: RunResult | null } = $props();
  let picked = $state<Pick>('median');
  let replay = $state<HTMLElement>();

  const headlines = $derived(result.metrics.filter(({ alert, table }) => !alert && !table));
  const tables = $derived([
    ...Map.groupBy(
      result.metrics.filter(({ table }) => table),
      ({ table }) => text(table!.label),
    ),
  ]);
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
<ProblemList level="warning" problems={result.warnings} />
<div class="headlines">
  {#each headlines as metric (metric.name)}
    <Headline {metric} previous={previous?.metrics.find(sameName(metric))} method={result.estimateMethod} />
  {/each}
</div>
<p class="small muted">
  {t('result.basis', { count: result.trials, seed: String(result.seed) })}
  {text(result.assumptions[0] ?? '')}
  <button class="link" onclick={showAssumptions}>{t('result.allAssumptions')}</button>
</p>
<BandsAcross {scenario} {whatIf} />
<div class="charts">
  {#each headlines.filter(({ distribution, count }) => distribution && count > 0) as metric (metric.name)}
    <HistogramView
      {metric}
      previous={previous?.metrics.find(sameName(metric))}
      targets={result.targets.filter((target) => target.metric === metric.name)}
      onband={(band) => ask(TargetForm, { given: { scenario: scenario.name, metric: metric.name, ...band } })}
      onpick={result.replays ? showTrial : undefined}
    />
  {/each}
  {#each result.series as series (series.name)}
    <SeriesView {series} previous={previous?.series.find(sameName(series))} />
  {/each}
  {#each tables as [title, metrics] (title)}<MetricTable {title} {metrics} />{/each}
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
