// Finds the columns by which tables of stages, waves and spawns name each other's rows.
import { EVIDENT } from '../../vocabulary/spawn-names';
import type { RolesOf } from './roles';
import { best, coverage, type SurveyedColumn, type SurveyedTable } from './survey';

/** Whether a column's values are those by which another table's column names its rows. */
export const leadsTo = (column: SurveyedColumn | undefined, target: SurveyedColumn | undefined) =>
  column !== undefined && target !== undefined && coverage(column.names, target) >= 0.8;

/** The column by which a table of waves or stages is named from elsewhere. */
export const idOf = (table: SurveyedTable, own: SurveyedColumn | undefined): SurveyedColumn | undefined =>
  own ?? table.key ?? table.columns.find((column) => column.meanings.join() === 'id');

interface WaveLink {
  waves: SurveyedTable;
  /** The spawns' column. */
  from: SurveyedColumn;
  /** The waves' column. It lists groups if `isList`, and otherwise numbers the wave. */
  to: SurveyedColumn;
  isList: boolean;
}

/** How rows of spawns that are not nested in their waves name them, or are named by them. */
export function linkOf(
  triggers: SurveyedTable,
  waves: SurveyedTable,
  rolesOf: RolesOf,
): WaveLink | undefined {
  const [own, theirs] = [rolesOf(triggers), rolesOf(waves)];
  // Two tables that both count their waves' enemies are two sets of waves.
  if (theirs.count && own.count && !own.enemy) return undefined;
  const from =
    own.wave ?? triggers.columns.find(({ column }) => column.references === waves.name && !own.stage);
  const to = [waves.key, theirs.wave].find((column) => leadsTo(from, column));
  if (from && to && (waves.has('wave') || to === theirs.wave)) return { waves, from, to, isList: false };
  const id = idOf(triggers, own.group);
  const list = waves.columns.find(
    (column) =>
      (column.score('group') > EVIDENT ||
        column.column.references === triggers.name ||
        column.meanings.join() === 'spawn') &&
      leadsTo(column, id),
  );
  return list && (waves.has('wave') || theirs.wave)
    ? { waves, from: id!, to: list, isList: true }
    : undefined;
}

/** A table of stages that a column of another table names. */
export function stagesNamedBy(column: SurveyedColumn): SurveyedTable | undefined {
  const { table } = column;
  const isOwn = (other: SurveyedTable) =>
    other !== table && !other.parent && other.key && !other.has('wave', 'spawn');
  const scoreOf = (other: SurveyedTable) => {
    const isNamed =
      other.meanings.length === 1 &&
      other.has(
        ...(column.has('level') ? ['stage', 'level'] : ['stage', ...(column.isNumbers ? [] : ['level'])]),
      );
    const isReferred = column.column.references === other.name;
    if (
      (!isNamed && !isReferred) ||
      !isOwn(other) ||
      other.isStarter ||
      coverage(column.names, other.key!) < 1
    )
      return 0;
    // A table of levels with the EXP that each needs is about the player.
    if (other.has('level') && other.columns.some((one) => one.has('exp') && !one.has('reward', 'clear')))
      return 0;
    return 1 + Number(isNamed) + table.nearness(other);
  };
  return best(table.survey.tables, scoreOf);
}

/** The columns of a table of stages that list its waves. */
export const waveListOf = (
  stages: SurveyedTable,
  waves: SurveyedTable,
  rolesOf: RolesOf,
): SurveyedColumn | undefined =>
  stages.columns.find(
    (column) =>
      column !== stages.key &&
      (column.column.references === waves.name ||
        (column.has('wave') && !column.has('count', 'num') && column.score('wave') > 0)) &&
      (!column.isNumbers || column.has('id')) &&
      column !== rolesOf(stages).count &&
      leadsTo(column, waves.key ?? rolesOf(waves).wave),
  );
