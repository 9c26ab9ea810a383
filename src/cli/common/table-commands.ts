// Helpers that are shared by the commands that work on one table.
import { findColumn } from '../../core/tables/address';
import type { Api } from '../../main/api';
import type { JsonOption } from './options';
import { printOutcome } from './output';
import type { ProjectInfo } from './session';

export type TableInfo = ProjectInfo['tables'][number];

export const columnId = (table: TableInfo, name: string | undefined): number | undefined =>
  name === undefined ? undefined : findColumn(table, name).id;

export const rowIds = async (api: Api, table: TableInfo, names: string[]): Promise<number[]> =>
  (await api.findRows({ table: table.id, names })).map(({ id }) => id);

export async function printTableSize(api: Api, id: number, { json }: JsonOption): Promise<void> {
  const { name, rows, columns } = (await api.describeProject())!.tables.find((table) => table.id === id)!;
  printOutcome(
    json,
    { name, rows, columns: columns.map((column) => column.name) },
    `Changed ${name}. Rows: ${rows}. Columns: ${columns.length}.`,
  );
}
