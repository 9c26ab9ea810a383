import { formatKnobAddress } from '../../../core/project/knob-address';
import { isNumeric, type Column } from '../../../core/tables/table';
import type { TableInfo } from '../../state/app.svelte';

/** The columns that may hold a figure. */
export const figuresOf = ({ columns, key }: TableInfo): Column[] =>
  columns.filter(
    ({ id, role, type }) => !key.includes(id) && !role && !['boolean', 'reference'].includes(type),
  );

/** The column that is most likely a result: the last with a formula, or else the last of numbers. */
export function likelyCells(tables: readonly TableInfo[]): string {
  const all = tables.flatMap((table) =>
    figuresOf(table)
      .toReversed()
      .map((column) => ({ table, column })),
  );
  const found =
    all.find(({ column }) => column.formula) ?? all.find(({ column }) => isNumeric(column)) ?? all[0];
  return formatKnobAddress({ table: (found?.table ?? tables[0]!).name, column: found?.column.name ?? '' });
}
