// Helpers that are shared by the commands that work on one table.
import type { CellRef } from '../../core/base/cell-ref';
import { findNamed, type Problem } from '../../core/base/problems';
import { findColumn, formatRowName, parseCellAddress } from '../../core/tables/address';
import type { Api } from '../../main/api';
import { projectCommand, type JsonOption } from './options';
import { printProblems, printOutcome } from './output';
import { withProject, type ProjectInfo } from './session';

type TableInfo = ProjectInfo['tables'][number];

export const tableCommand: typeof projectCommand = (...args) =>
  projectCommand(...args).argument('<table>', "the table's name");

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

export function withTable<T>(
  target: string,
  name: string,
  work: (api: Api, table: TableInfo) => Promise<T>,
): Promise<T> {
  return withProject(target, {}, (api, { tables }) => work(api, findNamed(tables, name, 'unknownTable')));
}

/** Applies a change to a table, and prints the size of that table, or of the new table if the change made one. */
export function changeTable(
  target: string,
  name: string,
  options: JsonOption,
  change: (api: Api, table: TableInfo) => Promise<{ warnings: Problem[]; table?: number }>,
): Promise<void> {
  return withTable(target, name, async (api, table) => {
    const changed = await change(api, table);
    printProblems('warning', changed.warnings);
    await printTableSize(api, changed.table ?? table.id, options);
  });
}
