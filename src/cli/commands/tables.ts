import type { Command } from 'commander';
import { keyNamesOf, textOf } from '../../core/tables/table';
import { valueOf } from '../../core/tables/values';
import { OVERWRITE_FORMULAS, versionOption, type JsonOption } from '../common/options';
import { printJson, printTable, printOutcome, printWarnings } from '../common/output';
import { projectCommand, tableCommand } from '../common/subcommand';

export function addTableCommands(program: Command): void {
  projectCommand(program, 'tables', 'list the tables', 'example:deckbuilder')
    .addOption(versionOption())
    .projectAction(async ({ project }, options: JsonOption & { version?: string }) => {
      const tables = project.tables.map((table) => ({
        name: table.name,
        rows: table.rows,
        key: keyNamesOf(table),
        columns: table.columns.map(({ name, type, description, references, formula, helper, locked }) => ({
          name,
          type,
          description,
          references,
          formula,
          helper,
          locked,
        })),
        lock: table.lock ?? null,
        source: table.fileName ?? null,
      }));
      if (options.json) return printJson(tables);
      printTable(
        ['Table', 'Rows', 'Columns', 'Key', 'Source'],
        tables.map(({ name, rows, columns, key, source }) => [
          name,
          `${rows}`,
          `${columns.length}`,
          key.join(', '),
          source ?? '',
        ]),
      );
    });

  tableCommand(program, 'show', 'print one table', 'example:deckbuilder MonsterList')
    .addOption(versionOption())
    .tableAction(
      async ({ api, table: { id, name, columns } }, options: JsonOption & { version?: string }) => {
        const rows = (await api.readRows({ table: id, version: options.version })).map((row) =>
          columns.map((column) => textOf(row, column)),
        );
        const request = { table: id, version: options.version };
        printWarnings([...(await api.findChangedHeadings(request)), ...(await api.findStale(request))]);
        const names = columns.map((column) => column.name);
        if (!options.json) return printTable(names, rows);
        const values = rows.map((texts) => texts.map((text, at) => valueOf(text, columns[at]!)));
        printJson({ name, columns: names, rows, values });
      },
    );

  projectCommand(
    program,
    'set',
    'edit cells; if any edit fails, nothing is changed',
    "game.steelyard 'MonsterList[10002].n_HP=28'",
    'game.steelyard @guard=1 --scenario fight',
  )
    .argument('<ADDRESS=VALUE...>', 'a cell, written Table[key].column, and its new text')
    .option('--scenario <NAME>', 'the scenario that the @parameters belong to')
    .option(...OVERWRITE_FORMULAS)
    .projectAction(
      async (
        { api },
        assignments: string[],
        { json, ...options }: JsonOption & { scenario?: string; overwriteFormulas?: boolean },
      ) => {
        const { warnings, changed } = await api.assign({ assignments, ...options });
        printWarnings(warnings);
        printOutcome(json, { changed }, `Changed ${changed} ${changed === 1 ? 'value' : 'values'}.`);
      },
    );
}
