<!-- Shows the tables whose columns have different units: a chart of the chosen column, above the whole table. -->
<script lang="ts">
  import type { Metric } from '../../../core/runner/result';
  import type { RunResult } from '../../../main/runs/run';
  import Toggle from '../../kit/Toggle.svelte';
  import { t, text } from '../../state/words.svelte';
  import MetricChart from './MetricChart.svelte';
  import MetricTable from './MetricTable.svelte';

  const { result, previous }: { result: RunResult; previous: RunResult | null } = $props();
  const tablesIn = (metrics: Metric[] = []) =>
    Map.groupBy(
      metrics.filter(({ table }) => table?.chart?.byColumn),
      ({ table }) => text(table!.label),
    );
  const columnOf = ({ table }: Metric) => text(table!.column);
  const earlier = $derived(tablesIn(previous?.metrics));
  const chosen = $state<Record<string, number>>({});
</script>

{#each tablesIn(result.metrics) as [title, metrics] (title)}
  {const columns = $derived([...new Set(metrics.map(columnOf))])}
  {const column = $derived(columns[chosen[title] ?? 0] ?? columns[0])}
  {const drawn = (some: Metric[] = []) => some.filter((metric) => columnOf(metric) === column)}
  <div class="wide">
    <MetricChart
      {title}
      metrics={drawn(metrics)}
      previous={drawn(earlier.get(title))}
      targets={result.targets}
      isOpen
    >
      <div class="row choice">
        <Toggle
          label={t('chart.column')}
          value={column}
          options={columns.map((name) => [name, name])}
          onchange={(name) => (chosen[title] = columns.indexOf(name))}
        />
      </div>
      <MetricTable {metrics} subjects={result.subjects} />
    </MetricChart>
  </div>
{/each}

<style>
  .wide {
    grid-column: 1 / -1;
    min-width: 0;
  }

  .choice {
    justify-content: center;
    margin-block: 8px;
  }
</style>
