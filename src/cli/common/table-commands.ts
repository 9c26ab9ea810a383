// Helpers that are shared by the commands that work on one table.
import type { CellRef } from '../../core/base/cell-ref';
import { findNamed } from '../../core/base/problems';
import { findColumn, formatRowName, parseCellAddress } from '../../core/tables/address';
import type { Api } from '../../main/api';
import type { JsonOption } from './options';
import { printOutcome } from './output';
import type { ProjectInfo } from './session';

export type TableInfo = ProjectInfo['tables'][number];

export const columnId = (table: TableInfo, name: string | undefined): number | undefined =>
  name === undefined ? undefined : findColumn(table, name).id;

export const rowIds = async (api: Api, table: TableInfo, names: string[]): Promise<number[]> =>
  (await api.findRows({ table: table.id, names })).map(({ id }) => id);

export async function cellAt(api: Api, { tables }: ProjectInfo, text: string): Promise<CellRef> {
  const address = parseCellAddress(text);
  const table = findNamed(tables, address.table, 'unknownTable');
  const [row] = await rowIds(api, table, [formatRowName(address.row)]);
  return { table: table.id, row: row!, column: findColumn(table, address.column).id };
}

export async function printTableSize(api: Api, id: number, { json }: JsonOption): Promise<void> {
  const { name, rows, columns } = (await api.describeProject())!.tables.find((table) => table.id === id)!;
  printOutcome(
    json,
    { name, rows, columns: columns.map((column) => column.name) },
    `Changed ${name}. Rows: ${rows}. Columns: ${columns.length}.`,
  );
}
