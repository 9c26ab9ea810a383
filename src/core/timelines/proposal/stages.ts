// Finds the columns that divide a table of waves into stages, so that only one stage is read at a time.
import type { ModelInfo } from '../../../sdk';
import { paramNameFor } from '../../binding/ask-rows';
import { groupingColumns } from '../../binding/groups';
import { columnsReadBy } from '../../binding/field-sources';
import {
  ALL_ROWS,
  filterByParams,
  filterOf,
  paramsInFilter,
  requiredValues,
  withFilter,
} from '../../binding/row-filter';
import type { BoundInput } from '../../project/settings';
import { rises, type Roles } from './roles';
import type { SurveyedColumn, SurveyedTable } from './survey';

const varies = (column: SurveyedColumn) =>
  column.table.split([column]).length > column.table.split([]).length;

/** Whether the waves' numbers or times start again where this column changes, and only there. */
function restarts(column: SurveyedColumn, others: readonly SurveyedColumn[], clock: SurveyedColumn): boolean {
  const { table } = column;
  const runs = table.split([...others, column]);
  const starts = new Set(runs.map(([first]) => clock.numbers[first!]));
  if (runs.some((run) => run.at(-1)! - run[0]! >= run.length)) return false;
  const isOrdered = rises(clock, table.split(others));
  return (
    runs.length < table.rows.length &&
    rises(clock, runs) &&
    (!isOrdered || (starts.size === 1 && runs.length > 1))
  );
}

/** The columns whose values together name a stage. The last is the stage's own, if any is named so. */
export function stageColumns(table: SurveyedTable, roles: Roles): SurveyedColumn[] {
  const clock = roles.wave ?? roles.time;
  const used = Object.values(roles);
  const free = table.columns.filter(
    (column) => !used.includes(column) && !column.parts && !column.column.inside,
  );
  const isStage = (column: SurveyedColumn) =>
    column.score('stage') > 1 && (column === roles.stage || free.includes(column));
  const found = [
    ...table.columns.filter(isStage),
    ...(roles.mode && !roles.mode.isNumbers ? [roles.mode] : []),
  ].filter(varies);
  const grouping = groupingColumns(
    table.head,
    table.rows,
    free.map(({ column }) => column),
    { expectsGroups: true },
  );
  // Times also start again for each lane or squad, so without waves' numbers only a name is evidence enough.
  const unnamed = roles.wave ? [roles.group, ...free.filter(({ column }) => grouping.includes(column))] : [];
  const doubtful = [
    roles.level,
    roles.mode,
    ...free.filter(({ column }) => column.role === 'file'),
    ...unnamed,
  ];
  for (const column of doubtful) {
    if (!column || found.includes(column) || !varies(column)) continue;
    const isLevel =
      column === roles.level && column.column.id === table.head.columns[0]!.id && !column.isUnique;
    if (clock ? restarts(column, found, clock) : isLevel) found.push(column);
  }
  // A stage's name beside its id says nothing more, and a difficulty that each stage has only one of is no choice.
  const needed = found.reduceRight((kept, column) => {
    const others = kept.filter((other) => other !== column);
    return others.length > 0 && table.split(others).length === table.split(kept).length ? others : kept;
  }, found);
  return needed.sort((a, b) => a.column.id - b.column.id);
}

/** Whether all that divides a table's rows is its waves and their groups, so that nobody need be asked which are meant. */
export function isOneStage(table: SurveyedTable, { wave, group }: Roles, bound: BoundInput): boolean {
  const read = columnsReadBy(table.survey.snapshot, bound);
  const unread = table.head.columns.filter(({ id }) => !read.includes(id));
  const dividing = groupingColumns(table.head, table.rows, unread, { expectsGroups: false });
  return (
    dividing.length > 0 &&
    dividing.every(({ id }) => wave && (id === wave.column.id || id === group?.column.id))
  );
}

/** What a filter of the user's says about the stage. */
export interface Choice {
  /** Whether it picks its rows in a way that no one stage stands for. */
  isFree: boolean;
  /** The stage that it names. */
  stage?: string;
  /** Whether it says nothing else. */
  isOnlyStage?: boolean;
}

/** `names` are the columns that name the table's stage. It is undefined if the filter reads none of them. */
export function choiceIn(
  table: SurveyedTable,
  bound: BoundInput | undefined,
  names: readonly string[],
): Choice | undefined {
  const filter = bound && filterOf(bound);
  if (filter === undefined) return undefined;
  if (paramsInFilter(bound!).length > 0)
    return { isFree: !paramsInFilter(bound!).some(({ name }) => name === 'stage') };
  const read = columnsReadBy(table.survey.snapshot, withFilter({ table: table.name, fields: {} }, filter));
  const [required, columns] = [
    requiredValues(bound!, {}),
    table.head.columns.filter(({ id }) => read.includes(id)),
  ];
  if (filter !== ALL_ROWS && !columns.some(({ name }) => names.includes(name))) return undefined;
  const stage = names.length === 1 ? required.get(names[0]!) : undefined;
  return {
    isFree: stage === undefined,
    stage,
    isOnlyStage: columns.length === 1 && !/\b(?:and|or)\b/i.test(filter.replace(/".*"/s, '')),
  };
}

/** Narrows an input to one stage, besides any filter that it has. `params` pick the table's first stage. */
export function withStageFilter(model: ModelInfo, bound: BoundInput, columns: readonly SurveyedColumn[]) {
  const own = columns.findLast((column) => column.has('stage', 'level')) ?? columns.at(-1)!;
  const named = columns.map(
    (column) => [column, column === own ? 'stage' : paramNameFor(model, column.name)] as const,
  );
  const first = own.texts.findIndex((_, at) => columns.every(({ texts }) => texts[at] !== ''));
  const [formula, other] = [filterByParams(named.map(([{ name }, param]) => [name, param])), filterOf(bound)];
  return {
    bound: withFilter(bound, other === undefined ? formula : `${formula} and (${other})`),
    params: Object.fromEntries(named.map(([{ texts }, param]) => [param, texts[first] ?? ''])),
  };
}
