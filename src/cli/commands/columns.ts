import { Option, type Command } from 'commander';
import { findColumn } from '../../core/tables/address';
import { BARE_M_MEANINGS, COLUMN_TYPES, type ColumnType, type Notation } from '../../core/tables/table';
import { tableCommand, type Subcommand } from '../common/subcommand';
import { columnId } from '../common/table-commands';
import type { JsonOption } from '../common/options';

interface ColumnOptions extends JsonOption {
  type?: ColumnType;
  description?: string;
  references?: string;
  bareM?: Notation['bareM'];
  formula?: string;
  helper?: boolean;
  filled?: boolean;
  keepValues?: boolean;
}

const withColumnOptions = (command: Subcommand) =>
  command
    .choiceOption(
      '--type <TYPE>',
      "the column's type (default for a new column: from its name's prefix)",
      COLUMN_TYPES,
    )
    .option('--description <TEXT>', "the column's description")
    .option('--references <TABLE>', 'the table that the column refers to by key')
    .choiceOption('--bare-m <MEANING>', 'what the m of a cell such as 5m stands for', BARE_M_MEANINGS)
    .option('--formula <FORMULA>', "the formula that fills the column; '' removes it and keeps the values")
    .addOption(
      new Option(
        '--helper',
        'make it a helper column, which is never exported (the default for a new formula column)',
      ).conflicts('filled'),
    )
    .option('--filled', 'make it an exported column, in which a typed cell overrides the formula');

const editOf = <Options extends ColumnOptions>({ json, helper, filled, ...edit }: Options) => ({
  ...edit,
  helper: filled ? false : helper,
});

export function addColumnCommands(program: Command): void {
  const columnCommand = (name: string, summary: string, ...examples: string[]) =>
    tableCommand(program, name, summary, ...examples).argument('<column>', "the column's name");

  withColumnOptions(
    columnCommand(
      'add-column',
      'add a column',
      'game.steelyard MonsterList n_Gold --description 골드',
      "game.steelyard MonsterList Threat --formula 'DPS * EffectiveHP'",
    ),
  )
    .option('--after <COLUMN>', 'the column to put it after (default: the last)')
    .changeAction(({ api, table }, column: string, options: ColumnOptions & { after?: string }) =>
      api.addColumn({
        ...editOf(options),
        table: table.id,
        name: column,
        after: columnId(table, options.after),
      }),
    );

  withColumnOptions(
    columnCommand(
      'edit-column',
      'rename a column, change its type, or give it a formula',
      'game.steelyard MonsterList n_HP --name n_Health',
      "game.steelyard MonsterList n_Exp --formula 'round(n_HP / 3)'",
    ),
  )
    .option('--name <NAME>', 'the new name; formulas, rules and scenarios are updated to match')
    .option(
      '--keep-values',
      'when adding a formula, fill only empty and TBD cells, and keep the rest as overrides',
    )
    .changeAction(({ api, table }, column: string, options: ColumnOptions & { name?: string }) =>
      api.editColumn({ ...editOf(options), table: table.id, column: findColumn(table, column).id }),
    );

  columnCommand('duplicate-column', 'copy a column', 'game.steelyard MonsterList n_HP --name n_HardHP')
    .option('--name <NAME>', 'the name of the copy')
    .changeAction(({ api, table }, column: string, options: { name?: string }) =>
      api.duplicateColumn({ table: table.id, column: findColumn(table, column).id, name: options.name }),
    );

  columnCommand('move-column', 'move a column', 'game.steelyard MonsterList n_Exp --before n_HP')
    .option('--before <COLUMN>', 'the column to put it in front of (default: it goes to the end)')
    .changeAction(({ api, table }, column: string, options: { before?: string }) =>
      api.moveColumns({
        table: table.id,
        columns: [findColumn(table, column).id],
        before: columnId(table, options.before),
      }),
    );

  columnCommand(
    'delete-column',
    'delete a column, and say what used it',
    'game.steelyard MonsterList n_Exp',
  ).changeAction(({ api, table }, column: string) =>
    api.deleteColumns({ table: table.id, columns: [findColumn(table, column).id] }),
  );
}
