import type { Metric } from '../../../core/runner/result';
import { text } from '../../state/words.svelte';

/** Arranges the metrics of one table into its rows and columns. */
export function layOutMetrics(metrics: readonly Metric[]) {
  const columnOf = ({ table }: Metric) => text(table!.column);
  const columns = [...new Set(metrics.map(columnOf))];
  const rows = [...Map.groupBy(metrics, ({ table }) => text(table!.row))].map(([name, own]) => ({
    name,
    place: own[0]!.table!,
    cells: columns.map((column) => own.find((metric) => columnOf(metric) === column)),
  }));
  return { columns, rows };
}

/** Returns the metrics placed in the named column. A metric that is in no table gets a row named by its label. */
export const moveToColumn = (metrics: readonly Metric[], column: string): Metric[] =>
  metrics.map((metric) => ({ ...metric, table: { label: '', row: metric.label, ...metric.table, column } }));
