import { Option, type Command } from 'commander';
import type { CellRef } from '../../core/base/cell-ref';
import { findNamed } from '../../core/base/problems';
import type { Trace } from '../../core/formulas/trace';
import { findColumn, formatAddress, nameRow } from '../../core/tables/address';
import { MARKS, type Mark } from '../../core/tables/table';
import type { Api } from '../../main/api';
import { projectCommand, tableCommand } from '../common/subcommand';
import { columnId, rowIds } from '../common/table-commands';
import { OVERWRITE_FORMULAS, collect, wholeNumber, positiveNumber, type JsonOption } from '../common/options';
import {
  english,
  print,
  printable,
  printJson,
  printTable,
  printOutcome,
  printWarnings,
} from '../common/output';
import { isUsersTag } from '../../core/tables/table';
import type { ProjectInfo } from '../common/session';

const ADDRESS = ['<address>', 'a cell, written Table[key].column'] as const;

interface TraceTree extends Pick<Trace, 'address' | 'text' | 'override' | 'inherited' | 'more'> {
  formula: string | null;
  inputs: TraceTree[];
}

async function traceTree(api: Api, cell: CellRef, depth: number): Promise<TraceTree> {
  const { address, text, formula = null, override, inherited, more, inputs } = await api.traceCell(cell);
  const deeper =
    depth > 0 ? await Promise.all(inputs.map((input) => traceTree(api, input.cell, depth - 1))) : [];
  return {
    address,
    text,
    formula,
    override,
    inherited,
    inputs: deeper,
    more: more + inputs.length - deeper.length,
  };
}

function printTree(
  { address, text, formula, override, inherited, inputs, more }: TraceTree,
  indent = '',
): void {
  const origin =
    formula === null
      ? inherited === undefined
        ? ''
        : `  (inherited from ${inherited})`
      : `  (${override ? 'typed over ' : ''}= ${formula})`;
  print(printable(`${indent}${address}: ${text}${origin}`));
  for (const input of inputs) printTree(input, `${indent}  `);
  if (more > 0) print(`${indent}  … and ${more} more`);
}

async function listNotes(api: Api, { tables }: ProjectInfo) {
  const notes = [];
  for (const table of tables)
    for (const [index, row] of (await api.readRows({ table: table.id })).entries())
      for (const { id, name } of row.tags ? table.columns : []) {
        const { note = null, mark = null, override = false } = row.tags![id] ?? {};
        if (isUsersTag(row.tags![id]))
          notes.push({
            address: formatAddress(table.name, nameRow(table, row, index), name),
            note,
            mark,
            override,
          });
      }
  return notes;
}

export function addCellCommands(program: Command): void {
  const adjust = tableCommand(
    program,
    'adjust',
    'do arithmetic on a column',
    "game.steelyard MonsterList n_HP '*1.1' --row 10001 --row 10002",
    'game.steelyard MonsterList f_Cooldown --step 0.5',
  )
    .argument('<column>', "the column's name")
    .argument('[change]', "*1.1, +5, -10%, /2, or a formula of `value` such as 'value - 5'", '')
    .option('--row <KEY>', 'only this row; repeatable', collect)
    .option('--step <N>', 'round to a multiple of this', positiveNumber)
    .option('--total <N>', 'scale the results so that they add up to this', positiveNumber)
    .option(...OVERWRITE_FORMULAS)
    .tableAction(
      async (
        { api, table },
        column: string,
        formula: string,
        { json, row, ...options }: JsonOption & { row?: string[]; step?: number; total?: number },
      ) => {
        const areas = [
          { rows: row ? await rowIds(api, table, row) : {}, columns: [findColumn(table, column).id] },
        ];
        const { changed, warnings } = await api.adjustCells({
          table: table.id,
          areas,
          formula,
          ...options,
        });
        printWarnings(warnings);
        printOutcome(json, { changed }, `Cells changed: ${changed}.`);
      },
    );

  // Commander would read `-10%` or `-=5` as an option. A leading space makes it an ordinary argument.
  const parseOptions = adjust.parseOptions.bind(adjust);
  adjust.parseOptions = (args) =>
    parseOptions(args.map((arg) => (/^-(?:=|[\d.]+%)/.test(arg) ? ` ${arg}` : arg)));

  projectCommand(
    program,
    'find',
    'search cells and notes, or replace text',
    'example:deckbuilder Boss',
    'game.steelyard Melee --replace Close --table MonsterList',
  )
    .argument('<text>', 'what to look for')
    .option('--table <NAME>', 'only in this table; repeatable', collect)
    .option('--match-case', 'treat upper and lower case as different')
    .option('--whole-cell', 'match only cells that contain exactly this text')
    .option('--replace <TEXT>', 'replace each match with this text')
    .projectAction(
      async (
        { api, project },
        text: string,
        { json, table, replace, ...options }: JsonOption & { table?: string[]; replace?: string },
      ) => {
        const tables = (
          table?.map((name) => findNamed(project.tables, name, 'unknownTable')) ?? project.tables
        ).map(({ id }) => id);
        if (replace !== undefined) {
          const { changed, warnings } = await api.replaceText({ text, tables, by: replace, ...options });
          printWarnings(warnings);
          return printOutcome(json, { changed }, `Cells changed: ${changed}.`);
        }
        const { hits, count } = await api.search({ text, tables, ...options });
        if (json) return printJson({ count, matches: hits.map(({ cell, ...hit }) => hit) });
        printTable(
          ['Cell', 'Text'],
          hits.map((hit) => [hit.address + (hit.inNote ? ' (note)' : ''), hit.text]),
        );
        if (count > hits.length) print(`… and ${count - hits.length} more`);
      },
    );

  projectCommand(
    program,
    'note',
    'put a note or a mark on a cell, or list all notes, marks and overrides',
    "game.steelyard 'MonsterList[10002].n_HP' 'From the playtest' --mark estimated",
    'game.steelyard',
  )
    .argument('[address]', ADDRESS[1])
    .argument('[text]', "the note; '' removes it")
    .choiceOption('--mark <MARK>', 'how sure the value is', [...MARKS, 'none'])
    .projectAction(
      async (
        { api, project },
        address: string | undefined,
        note: string | undefined,
        { json, mark }: JsonOption & { mark?: Mark | 'none' },
      ) => {
        if (address !== undefined) {
          const { table, row, column } = await api.findCell({ address });
          await api.noteCells({
            table,
            areas: [{ rows: [row], columns: [column] }],
            note,
            mark: mark === 'none' ? null : mark,
          });
        }
        const notes = await listNotes(api, project);
        if (json) return printJson(notes);
        const lines = notes.map((found) => [
          found.address,
          found.mark ?? '',
          found.override ? 'yes' : '',
          found.note ?? '',
        ]);
        printTable(['Cell', 'Mark', 'Override', 'Note'], lines);
      },
    );

  projectCommand(
    program,
    'trace',
    'show the cells that a value is calculated from',
    "example:deckbuilder 'MonsterList[10002].DPS'",
  )
    .argument(...ADDRESS)
    .option('--depth <N>', 'how many levels of formulas to follow', wholeNumber(1, 10), 3)
    .projectAction(async ({ api }, address: string, { json, depth }: JsonOption & { depth: number }) =>
      (json ? printJson : printTree)(await traceTree(api, await api.findCell({ address }), depth)),
    );

  tableCommand(
    program,
    'usages',
    'list what refers to a table, a column or a row',
    'example:deckbuilder MonsterList --row 10002',
  )
    .addOption(new Option('--column <COLUMN>', 'what refers to this column').conflicts('row'))
    .option('--row <KEY>', 'what refers to this row')
    .tableAction(async ({ api, table }, options: JsonOption & { column?: string; row?: string }) => {
      const [row] = await rowIds(api, table, [options.row ?? []].flat());
      const { usages, count } = await api.findUsages({
        table: table.id,
        row,
        column: columnId(table, options.column),
      });
      const found = usages.map((usage) => ({
        kind: english.t(`usage.${usage.collection}`),
        name: usage.name,
      }));
      if (options.json) return printJson({ count, usages: found });
      printTable(
        ['Kind', 'Used by'],
        found.map((usage) => [usage.kind, usage.name]),
      );
      if (count > found.length) print(`… and ${count - found.length} more`);
    });
}
