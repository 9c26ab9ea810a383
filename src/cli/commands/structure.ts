import { Option, type Command } from 'commander';
import { findNamed } from '../../core/problems';
import { prefixType } from '../../core/sources/declared-types';
import { findColumn, findRow, parseRowNames } from '../../core/tables/address';
import { COLUMN_TYPES, type ColumnType } from '../../core/tables/table';
import type { Api } from '../../main/api';
import { collectPair, command, PROJECT, type Pairs } from '../options';
import { print, printJson, report } from '../output';
import { withProject, type ProjectInfo } from '../session';

type TableInfo = ProjectInfo['tables'][number];

async function rowIds(api: Api, shape: TableInfo, names: string[]): Promise<number[]> {
  const table = { ...shape, rows: await api.readRows({ table: shape.id }) };
  return names
    .flatMap((name) => parseRowNames(name, table))
    .map((name) => table.rows[findRow(table, name)]!.id);
}

/** Changes a table, and prints how large it then is. */
function reshape(
  target: string,
  name: string,
  json: boolean | undefined,
  change: (api: Api, table: TableInfo) => Promise<unknown>,
) {
  return withProject(target, {}, async (api, { tables }) => {
    await change(api, findNamed(tables, name, 'unknownTable'));
    const { rows, columns } = findNamed((await api.describeProject())!.tables, name, 'unknownTable');
    if (json) printJson({ name, rows, columns: columns.map((column) => column.name) });
    else print(`Changed ${name}. Rows: ${rows}. Columns: ${columns.length}.`);
  });
}

export function addStructureCommands(program: Command): void {
  const tableCommand = (name: string, summary: string, example: string) =>
    command(program, name, summary, example)
      .argument(...PROJECT)
      .argument('<table>', "the table's name");

  tableCommand('add-row', 'add a row', 'game.steelyard MonsterList n_ID=11009 n_HP=7 --after 11007')
    .argument('[COLUMN=VALUE...]', 'its cells; the others stay empty', collectPair)
    .option('--after <KEY>', 'the row to put it after (default: the last)')
    .action(
      (target: string, name: string, pairs: Pairs | undefined, options: { after?: string; json?: boolean }) =>
        reshape(target, name, options.json, async (api, table) => {
          const cells: string[] = [];
          for (const [column, text] of pairs ?? []) cells[findColumn(table, column).id] = text;
          const [after] = options.after === undefined ? [] : await rowIds(api, table, [options.after]);
          await api.addRow({ table: table.id, cells: Array.from(cells, (text) => text ?? ''), after });
        }),
    );

  tableCommand('delete-row', 'delete rows', "game.steelyard MonsterList 11003 '#1'")
    .argument('<key...>', 'the rows, by key or as #position')
    .action((target: string, name: string, keys: string[], options: { json?: boolean }) =>
      reshape(target, name, options.json, async (api, table) =>
        api.deleteRows({ table: table.id, rows: await rowIds(api, table, keys) }),
      ),
    );

  tableCommand('add-column', 'add a column', 'game.steelyard MonsterList n_Gold --description 골드')
    .argument('<column>', 'its name')
    .addOption(
      new Option('--type <TYPE>', 'its type (default: as its prefix says, or text)').choices(COLUMN_TYPES),
    )
    .option('--description <TEXT>', 'for the description row')
    .option('--after <COLUMN>', 'the column to put it after (default: the last)')
    .action(
      (
        target: string,
        name: string,
        column: string,
        options: { type?: ColumnType; description?: string; after?: string; json?: boolean },
      ) =>
        reshape(target, name, options.json, (api, table) => {
          const { type = prefixType(column) ?? 'text', description } = options;
          const after = options.after === undefined ? undefined : findColumn(table, options.after).id;
          return api.addColumn({ table: table.id, name: column, type, description, after });
        }),
    );

  tableCommand('delete-column', 'delete a column, and say what used it', 'game.steelyard MonsterList n_Exp')
    .argument('<column>', 'its name')
    .action((target: string, name: string, column: string, options: { json?: boolean }) =>
      reshape(target, name, options.json, async (api, table) => {
        report(
          'warning',
          (await api.deleteColumn({ table: table.id, column: findColumn(table, column).id })).warnings,
        );
      }),
    );
}
