<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { formatMargin, formatValue } from '../../core/i18n/figures';
  import type { Metric } from '../../core/simulation/result';
  import Badge from '../kit/Badge.svelte';
  import { t, text, words } from '../state/words.svelte';

  const { title, metrics }: { title: string; metrics: Metric[] } = $props();
  const columns = $derived([...Map.groupBy(metrics, ({ table }) => text(table!.column)).keys()]);
  const rows = $derived([...Map.groupBy(metrics, ({ table }) => text(table!.row))]);
</script>

<section class="card" aria-label={title}>
  <h2>{title}</h2>
  <table class="plain">
    <thead>
      <tr>
        <td></td>{#each columns as column (column)}<th class="number" scope="col">{column}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as [row, inRow] (row)}
        <tr>
          <th scope="row">
            {row}
            {#each inRow.filter(({ isFlagged }) => isFlagged) as { name, flag } (name)}<Badge
                tone="bad"
                icon={TriangleAlert}
                label={text(flag!.label)}
              />{/each}
          </th>
          {#each columns as column (column)}
            {const metric = $derived(inRow.find(({ table }) => text(table!.column) === column))}
            <td
              class="number"
              title={metric?.hits === undefined
                ? undefined
                : t('result.hitsOf', { hits: metric.hits, trials: metric.count })}
            >
              {#if metric}
                {formatValue(metric.mean.value, metric.unit, words, metric.mean)}
                <span class="small muted">{formatMargin(metric.mean, metric.unit, words)}</span>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  table.plain thead th {
    position: static;
  }
  td span {
    display: inline-block;
  }
  section {
    overflow-x: auto;
  }
</style>
