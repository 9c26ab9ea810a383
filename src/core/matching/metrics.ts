import type { Field } from '../../sdk';
import { matchColumns } from '../binding/match-columns';
import { isHeadline, type Metric } from '../runner/result';
import type { TableShape } from '../tables/table';

/** Guesses which column of a table of observed plays holds each metric. */
export function matchMetrics(
  metrics: readonly (Pick<Metric, 'name' | 'label' | 'unit' | 'alert' | 'table'> & { isShare: boolean })[],
  table: TableShape,
  given?: Parameters<typeof matchColumns>[2],
) {
  const fields = metrics.filter(isHeadline).map(({ name, label, unit, isShare }): [string, Field] => {
    if (isShare) return [name, { kind: 'boolean', label, aliases: [`is ${name}`, 'result'], default: false }];
    const aliases = unit === 'seconds' ? ['time', 'duration'] : [];
    return [name, { kind: 'number', label, unit, aliases, default: 0 }];
  });
  return matchColumns({ fields: Object.fromEntries(fields) }, table, given).fields;
}
