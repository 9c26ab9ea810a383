// How columns are headed in the grid and in the form: `stats.hp` stands as `hp` under `stats`.
import { isCounter } from '../../../../core/tables/family';
import type { Column } from '../../../../core/tables/table';
import type { TableInfo } from '../../../state/app.svelte';

type Named = Pick<Column, 'name' | 'description'>;

export interface Heading {
  /** It is empty for a column that is in no group. */
  group: string;
  label: string;
}

/** A dot that ends a word or stands in a number, as in `No.`, `avg. hit` and `x1.5`, separates no fields. */
const isPath = (name: string) => !/(?:^|[\s.])\.|\.(?:\s|$)|(?:^|[^.\d])\d+\.\d/.test(name);

export function headingOf({ name, description }: Named): Heading {
  const steps = isPath(name) ? name.split('.') : [name];
  const last = steps.pop()!;
  // A place in a list says nothing, so its description is shown if it has one.
  const isPlace = steps.length > 0 && /^\d+$/.test(last);
  return { group: steps.join(' › '), label: (isPlace && description) || last };
}

/** Splits items into runs of neighbours that have the same group. */
export function groupRuns<Item>(items: readonly Item[], groupOf: (item: Item) => string) {
  const runs: { group: string; items: Item[] }[] = [];
  for (const item of items) {
    const group = groupOf(item);
    if (runs.at(-1)?.group === group) runs.at(-1)!.items.push(item);
    else runs.push({ group, items: [item] });
  }
  return runs;
}

/** Whether the column's cells follow from the order of the rows, and so cannot be typed over. */
export const isNumbered = (column: Pick<Column, 'role'>): boolean =>
  isCounter(column) || column.role === 'id';

/** Whether a column names a sheet's loose cells, by the addresses that they had at their import. */
export const namesCells = ({ movedCells, columns }: TableInfo, { id }: Column): boolean =>
  movedCells !== undefined && columns[0]?.id === id;
