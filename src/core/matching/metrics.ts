import type { Field, Text, Unit } from '../../sdk';
import type { TableShape } from '../tables/table';
import { matchColumns } from '../binding/match-columns';

/** Which column of a table of plays holds which metric. */
export function matchMetrics(
  metrics: readonly {
    name: string;
    label: Text;
    unit?: Unit;
    isShare: boolean;
    alert?: Text;
    table?: unknown;
  }[],
  table: TableShape,
  given?: Parameters<typeof matchColumns>[2],
) {
  const fields = metrics
    .filter(({ alert, table: place }) => !alert && !place)
    .map(({ name, label, unit, isShare }): [string, Field] => [
      name,
      isShare
        ? { kind: 'boolean', label, aliases: [`is ${name}`, 'result'], default: false }
        : {
            kind: 'number',
            label,
            unit,
            aliases: unit === 'seconds' ? ['time', 'duration'] : [],
            default: 0,
          },
    ]);
  return matchColumns({ fields: Object.fromEntries(fields) }, table, given).fields;
}
