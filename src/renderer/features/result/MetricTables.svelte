<!-- Shows a result's tables of metrics, as charts where the model asks for that. -->
<script lang="ts">
  import type { Metric } from '../../../core/runner/result';
  import type { RunResult, SegmentResult } from '../../../main/runs/run';
  import { t, text } from '../../state/words.svelte';
  import { layOutMetrics, moveToColumn } from './metric-layout';
  import MetricChart from './MetricChart.svelte';
  import MetricTable from './MetricTable.svelte';

  interface Props {
    result: RunResult;
    previous: RunResult | null;
    segments: SegmentResult[];
    /** If true, only the tables that are charts are shown. If false, only the plain tables are. */
    isCharted: boolean;
  }

  const { result, previous, segments, isCharted }: Props = $props();
  const inTable = (title: string, metrics: Metric[] = []) =>
    metrics.filter(({ table }) => table && text(table.label) === title);
  const titles = $derived(
    new Set(
      result.metrics.flatMap(({ table }) =>
        table && !table.chart?.byColumn && Boolean(table.chart) === isCharted ? text(table.label) : [],
      ),
    ),
  );

  /** Returns a table's metrics. A chart with one column also gets a column for each segment. */
  function withSegments(title: string): Metric[] {
    const own = inTable(title, result.metrics);
    if (segments.length === 0 || !isCharted || layOutMetrics(own).columns.length > 1) return own;
    const { chart, column: y } = own[0]!.table!;
    const sides = [...(result.segment ? [] : [{ segment: t('result.asSet'), metrics: own }]), ...segments];
    return sides
      .flatMap(({ segment, metrics }) => moveToColumn(inTable(title, metrics), segment))
      .map((metric) => ({ ...metric, table: { ...metric.table!, chart: { ...chart!, y } } }));
  }

  /** Half the page fits about this many characters of a row's name and figures. */
  const HALF_WIDTH = 40;
  const FIGURE_WIDTH = 7;

  function isWide(metrics: Metric[]): boolean {
    const { columns, rows } = layOutMetrics(metrics);
    const longestWord = Math.max(...rows.flatMap(({ name }) => name.split(' ').map(({ length }) => length)));
    return (
      longestWord + columns.length * FIGURE_WIDTH > HALF_WIDTH ||
      metrics.length > 60 ||
      metrics.some(({ table }) => table!.showsSpread)
    );
  }
</script>

{#each titles as title (title)}
  {const metrics = $derived(withSegments(title))}
  {#if isCharted}
    <MetricChart {title} {metrics} previous={inTable(title, previous?.metrics)} targets={result.targets}>
      <MetricTable {metrics} subjects={result.subjects} />
    </MetricChart>
  {:else}
    <section class={['card', { wide: isWide(metrics) }]} aria-label={title}>
      <h2>{title}</h2>
      <MetricTable {metrics} subjects={result.subjects} />
    </section>
  {/if}
{/each}
