import type { Command } from 'commander';
import { findColumn } from '../../core/tables/address';
import { tableCommand } from '../common/subcommand';
import { rowIds } from '../common/table-commands';
import { collectPair, type Pairs } from '../common/options';

const KEYS = ['<key...>', 'the rows, by key or as #position'] as const;

export function addRowCommands(program: Command): void {
  tableCommand(program, 'add-row', 'add a row', 'game.steelyard MonsterList n_ID=11009 n_HP=7 --after 11007')
    .argument('[COLUMN=VALUE...]', 'values for the new row; other cells stay empty', collectPair)
    .option('--after <KEY>', 'the row to put it after (default: the last)')
    .changeAction(async ({ api, table }, pairs: Pairs | undefined, options: { after?: string }) => {
      const cells: string[] = [];
      for (const [column, text] of pairs ?? []) cells[findColumn(table, column).id] = text;
      const [after] = options.after === undefined ? [] : await rowIds(api, table, [options.after]);
      return api.addRows({ table: table.id, cells: Array.from(cells, (text) => text ?? ''), after });
    });

  tableCommand(
    program,
    'duplicate-row',
    'copy rows, each with the next free key',
    'game.steelyard MonsterList 11003',
  )
    .argument(...KEYS)
    .changeAction(async ({ api, table }, keys: string[]) =>
      api.duplicateRows({ table: table.id, rows: await rowIds(api, table, keys) }),
    );

  tableCommand(program, 'move-row', 'move rows', 'game.steelyard MonsterList 14014 --before 11001')
    .argument(...KEYS)
    .option('--before <KEY>', 'the row to put them in front of (default: they go to the end)')
    .changeAction(async ({ api, table }, keys: string[], options: { before?: string }) => {
      const [before] = await api.findRows({ table: table.id, names: [options.before ?? []].flat() });
      return api.moveRows({
        table: table.id,
        rows: await rowIds(api, table, keys),
        to: before?.index ?? table.rows,
      });
    });

  tableCommand(
    program,
    'delete-row',
    'delete rows, and say what used them',
    "game.steelyard MonsterList 11003 '#1'",
  )
    .argument(...KEYS)
    .changeAction(async ({ api, table }, keys: string[]) =>
      api.deleteRows({ table: table.id, rows: await rowIds(api, table, keys) }),
    );
}
