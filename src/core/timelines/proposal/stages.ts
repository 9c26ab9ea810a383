// Finds the columns that divide a table of waves into stages, so that only one stage is read at a time.
import type { ModelInfo } from '../../../sdk';
import { paramNameFor } from '../../binding/ask-rows';
import { groupingColumns } from '../../binding/groups';
import { filterByParams } from '../../binding/row-filter';
import { rises, type Roles } from './roles';
import type { SurveyedColumn, SurveyedTable } from './survey';

const varies = (column: SurveyedColumn) => column.table.split([column]).length > column.table.split([]).length;

/** Whether the waves' numbers or times start again where this column changes, and only there. */
function restarts(column: SurveyedColumn, others: readonly SurveyedColumn[], clock: SurveyedColumn): boolean {
  const { table } = column;
  const runs = table.split([...others, column]);
  const starts = new Set(runs.map(([first]) => clock.numbers[first!]));
  const isOrdered = rises(clock, table.split(others));
  return runs.length < table.rows.length && rises(clock, runs) && (!isOrdered || (starts.size === 1 && runs.length > 1));
}

/** The columns whose values together name a stage. The last is the stage's own, if any is named so. */
export function stageColumns(table: SurveyedTable, roles: Roles): SurveyedColumn[] {
  const clock = roles.wave ?? roles.time;
  const used = Object.values(roles);
  const free = table.columns.filter((column) => !used.includes(column) && !column.parts && !column.column.inside);
  const isStage = (column: SurveyedColumn) => column.score('stage') > 1 && (column === roles.stage || free.includes(column));
  const found = [...table.columns.filter(isStage), ...(roles.mode && !roles.mode.isNumbers ? [roles.mode] : [])].filter(varies);
  const grouping = groupingColumns(table.head, table.rows, free.map(({ column }) => column), { expectsGroups: true });
  const doubtful = [roles.level, roles.mode, roles.group, ...free.filter(({ column }) => grouping.includes(column) || column.role === 'file')];
  for (const column of doubtful) {
    if (!column || found.includes(column) || !varies(column)) continue;
    const isLevel = column === roles.level && column.column.id === table.head.columns[0]!.id && !column.isUnique;
    if (clock ? restarts(column, found, clock) : isLevel) found.push(column);
  }
  // A stage's name beside its id says nothing more, and a difficulty that each stage has only one of is no choice.
  const needed = found.reduceRight((kept, column) => {
    const others = kept.filter((other) => other !== column);
    return others.length > 0 && table.split(others).length === table.split(kept).length ? others : kept;
  }, found);
  return needed.sort((a, b) => a.column.id - b.column.id);
}

/** The filter that picks one stage, and its parameters' values for the table's first. */
export function stageFilter(model: ModelInfo, columns: readonly SurveyedColumn[]) {
  const own = columns.findLast((column) => column.has('stage', 'level')) ?? columns.at(-1)!;
  const named = columns.map((column) => [column, column === own ? 'stage' : paramNameFor(model, column.name)] as const);
  const first = Math.max(0, own.texts.findIndex((_, at) => columns.every(({ texts }) => texts[at] !== '')));
  return {
    formula: filterByParams(named.map(([{ name }, param]) => [name, param])),
    params: Object.fromEntries(named.map(([{ texts }, param]) => [param, texts[first] ?? ''])),
  };
}
