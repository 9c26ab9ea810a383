import type { Command } from 'commander';
import { findColumn, parseList } from '../../core/tables/address';
import { tableCommand } from '../common/subcommand';
import { columnId, printTableSize } from '../common/table-commands';
import { wholeNumber, type JsonOption } from '../common/options';
import { printOutcome, printWarnings } from '../common/output';

export function addTableEditCommands(program: Command): void {
  tableCommand(
    program,
    'add-table',
    'add an empty table',
    'game.steelyard Levels n_Level l_Cost',
    'game.steelyard Constants name f_Value --constants',
  )
    .argument('<column...>', 'its columns; the first is the key')
    .option(
      '--constants',
      'make each row a constant for formulas, with its name in the first column and its value in the second',
    )
    .projectAction(
      async ({ api }, name: string, names: string[], options: JsonOption & { constants?: boolean }) => {
        const columns = names.map((column) => ({ name: column }));
        await printTableSize(
          api,
          (await api.addTable({ name, columns, constants: options.constants })).table,
          options,
        );
      },
    );

  tableCommand(
    program,
    'edit-table',
    'rename a table, or choose its key or its constants',
    'game.steelyard MonsterList --name Monsters',
    'game.steelyard GlobalValue --constants f_Value',
  )
    .option('--name <NAME>', 'the new name; formulas, references, rules and scenarios are updated to match')
    .option('--key <COLUMNS>', "the key's columns, comma-separated; '' for no key")
    .option(
      '--constants <COLUMN>',
      "make each row a constant, with its value in this column; '' turns this off",
    )
    .changeAction(({ api, table }, options: { name?: string; key?: string; constants?: string }) => {
      const key =
        options.key === undefined
          ? undefined
          : parseList(options.key).map(({ text }) => findColumn(table, text).id);
      const constants = options.constants === '' ? null : columnId(table, options.constants);
      return api.editTable({ table: table.id, name: options.name, key, constants });
    });

  tableCommand(
    program,
    'duplicate-table',
    'copy a table, with its formulas and rules',
    'game.steelyard MonsterList HardMonsters',
  )
    .argument('[name]', 'the name of the copy')
    .changeAction(({ api, table }, copy: string | undefined) =>
      api.duplicateTable({ table: table.id, name: copy }),
    );

  tableCommand(program, 'move-table', 'move a table in the list', 'game.steelyard MonsterList 1')
    .argument('<position>', 'the new position, counted from 1', wholeNumber(1))
    .changeAction(({ api, table }, position: number) => api.moveTable({ table: table.id, to: position - 1 }));

  tableCommand(
    program,
    'delete-table',
    'delete a table, and say what used it',
    'game.steelyard HardMonsters',
  ).tableAction(async ({ api, table }, { json }: JsonOption) => {
    printWarnings((await api.deleteTable({ table: table.id })).warnings);
    printOutcome(json, { name: table.name }, `Deleted ${table.name}.`);
  });

  for (const locked of [true, false]) {
    const [verb, summary] = locked
      ? ['lock', 'protect a table or some of its columns from changes']
      : ['unlock', 'remove a lock'];
    const lock = tableCommand(
      program,
      verb,
      summary,
      'game.steelyard CardList e_CardType',
      `game.steelyard CardList${locked ? ' --rows' : ''}`,
    )
      .argument('[column...]', 'only these columns')
      .changeAction(async ({ api, table }, names: string[], options: { rows?: boolean }) => {
        const columns = names.map((column) => findColumn(table, column).id);
        if (columns.length > 0) await api.lockColumns({ table: table.id, columns, locked });
        if (columns.length > 0 && !options.rows) return { warnings: [] };
        return api.lockTable({ table: table.id, lock: !locked ? null : options.rows ? 'rows' : 'all' });
      });
    if (locked)
      lock.option('--rows', 'lock only the set of rows: none can be added or deleted, and no key can change');
  }
}
