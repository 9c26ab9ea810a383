<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { formatMargin, formatValue, describeFigure } from '../../../core/i18n/figures';
  import { bestMeanOf, isUnplayed, type Metric } from '../../../core/runner/result';
  import type { RunResult } from '../../../main/runs/run';
  import Badge from '../../kit/Badge.svelte';
  import ScrollingTable from '../../kit/ScrollingTable.svelte';
  import { revealCell } from '../../state/tabs.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import { layOutMetrics } from './metric-layout';
  import { describeSample } from './describe-sample';

  /** A table with more rows than this scrolls and can be sorted. */
  const FEW_ROWS = 12;

  const { metrics, subjects = {} }: { metrics: Metric[]; subjects?: RunResult['subjects'] } = $props();
  const { columns, rows } = $derived(layOutMetrics(metrics));
  const isLong = $derived(rows.length > FEW_ROWS);
  let order = $state<{ column: number; sign: number }>();
  const sorted = $derived.by(() => {
    if (!order) return rows;
    const { column, sign } = order;
    const rankOf = ({ cells }: (typeof rows)[number]) =>
      sign * (cells[column]?.exact ?? cells[column]?.mean.value ?? sign * Number.MAX_VALUE);
    return rows.toSorted((a, b) => rankOf(a) - rankOf(b));
  });
  const sortBy = (column: number) => (order = { column, sign: order?.column === column ? -order.sign : -1 });
</script>

<ScrollingTable maxHeight="420px" tabindex={isLong ? 0 : undefined}>
  <thead>
    <tr>
      <td></td>
      {#each columns as column, at (column)}
        {const sign = $derived(order?.column === at ? order.sign : 0)}
        <th
          class="number"
          scope="col"
          aria-sort={sign === 0 ? undefined : sign < 0 ? 'descending' : 'ascending'}
        >
          {#if isLong}<button class="link" onclick={() => sortBy(at)}>
              {column}{['↓', '', '↑'][sign + 1]}
            </button>{:else}{column}{/if}
        </th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each sorted as { name: row, cells } (row)}
      {const cell = $derived(cells.flatMap((metric) => (metric && subjects[metric.name]?.cell) ?? [])[0])}
      <tr>
        <th scope="row">
          {#if cell}<button class="link" onclick={() => revealCell(cell)}>{row}</button>{:else}{row}{/if}
          {#each cells as metric, at (at)}
            {#if metric?.flag}<Badge tone="bad" icon={TriangleAlert} label={text(metric.flag.label)} />{/if}
          {/each}
        </th>
        {#each cells as metric, at (at)}
          <td class="number" title={metric && describeSample(metric)}>
            {#if metric}
              {const mean = $derived(bestMeanOf(metric))}
              {formatValue(mean.value, metric.unit, words, mean)}
              {const margin = $derived(formatMargin(mean, metric.unit, words))}
              {#if margin && !isUnplayed(metric)}<span class="small muted">{margin}</span>{/if}
              {#if metric.table!.showsSpread && metric.distribution && metric.count > 0}
                {const [p50, p90, p99] = $derived(
                  (['p50', 'p90', 'p99'] as const).map((at) =>
                    formatValue(metric.distribution!.percentiles[at].value, metric.unit, words),
                  ),
                )}
                <span class="small muted below">{t('result.spread', { p50, p90, p99 })}</span>
              {/if}
              {#if mean.isExact && !isUnplayed(metric)}
                <span class="small muted below">
                  {t('sampling.simulated')}
                  {describeFigure(metric.mean, metric.unit, words)}
                </span>
              {/if}
            {/if}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</ScrollingTable>

<style>
  td span {
    display: inline-block;
  }
  td .below {
    display: block;
  }
  th button {
    text-align: inherit;
  }
</style>
