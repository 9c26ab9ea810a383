<script lang="ts">
  import { notableDifferences } from '../../../core/studies/result-tables';
  import { describeChange } from '../../../core/studies/describe';
  import { describeSide } from '../../../core/studies/describe-results';
  import type { Comparison } from '../../../main/studies/compare';
  import HistogramView from '../../charts/HistogramView.svelte';
  import SeriesView from '../../charts/SeriesView.svelte';
  import { latestResult, type Job } from '../../state/job.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import TargetRow from '../targets/TargetRow.svelte';

  const { job }: { job: Job<Comparison> } = $props();
  const { shown } = $derived(latestResult(job));
  const differences = $derived(notableDifferences(shown?.differences ?? []));
  const moved = $derived(differences.filter(({ isDetectable }) => isDetectable).length);
  const findSameName = <T extends { name: string }>(items: T[], { name }: T) =>
    items.find((item) => item.name === name);
</script>

{#if shown}
  {const { before, after } = $derived(shown)}
  <section class="card stack tight" aria-label={t('study.differences')}>
    <h2>
      {shown.plannedTrials === 0
        ? moved > 0
          ? t('study.changed', { count: moved })
          : t('study.sameCells')
        : shown.isSame
          ? t('study.sameInputs')
          : moved > 0
            ? t('study.moved', { count: moved })
            : t('impact.noChange', { count: shown.trials })}
    </h2>
    <table class="plain" hidden={differences.length === 0}>
      <thead>
        <tr>
          <th scope="col">{t(shown.plannedTrials === 0 ? 'target.cells' : 'target.metric')}</th>
          {#each ['before', 'after', 'difference'] as const as column (column)}<th class="number" scope="col">
              {t(`diff.${column}`)}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each differences as difference (difference.name)}
          <tr>
            <th scope="row" title={difference.texts && difference.name}>{text(difference.label)}</th>
            <td class="number">{describeSide(difference, 'before', words)}</td>
            <td class="number">{describeSide(difference, 'after', words)}</td>
            <td class={['number', difference.isDetectable ? 'moved' : 'muted']}>
              {describeChange(difference, words)}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="small muted">
      {#if shown.plannedTrials === 0}
        {const same = $derived(shown.differences.length - differences.length)}
        {#if moved > 0 && same > 0}{t('study.unchanged', { count: same })} ·{/if}
        {t('study.exact')}
      {:else}
        {t('result.basis', { count: shown.trials, seed: String(shown.seed) })}
        {t('impact.method')}
      {/if}
    </p>
  </section>
  {#if shown.targets.length > 0}
    <ul class="card" aria-label={t('target.list')}>
      {#each shown.targets as change (change.after.name)}<TargetRow {...change} />{/each}
    </ul>
  {/if}
  <div class="charts">
    {#each after.metrics.filter(({ distribution, count }) => distribution && count > 0) as metric (metric.name)}
      <HistogramView
        {metric}
        previous={findSameName(before.metrics, metric)}
        targets={shown.targets.flatMap(({ after: targetResult }) =>
          targetResult.target.metric === metric.name ? targetResult : [],
        )}
      />
    {/each}
    {#each after.series as series (series.name)}<SeriesView
        {series}
        previous={findSameName(before.series, series)}
      />{/each}
  </div>
{/if}

<style>
  table.plain thead th {
    position: static;
  }
  table.plain .moved {
    font-weight: 600;
  }
</style>
