// Finds the tables of a project that hold waves.
import { rolesIn } from './given';
import { kindOf } from './kinds';
import type { RolesOf } from './roles';
import { findTables } from './structure';
import type { Survey, SurveyedTable } from './survey';

/** Names alone rule out most tables, so that their rows are never read. */
const seemsAboutSpawns = (table: SurveyedTable) =>
  [table, ...table.ancestors].some((one) => one.has('wave', 'spawn', 'event')) ||
  table.columns.some((column) => column.has('wave', 'spawn')) ||
  (table.columns.some((column) => column.has('enemy')) &&
    table.columns.some(
      (column) => column.score('time') > 0 || column.score('interval') > 0 || column.score('delay') > 0,
    ));

function likelihood(table: SurveyedTable, rolesOf: RolesOf): number {
  const kind = seemsAboutSpawns(table) ? kindOf(table, rolesOf) : undefined;
  if (kind !== 'triggers' && kind !== 'rates') return 0;
  const { enemy, counts, count, batch, interval, rate, time, delay, lead, duration, wave } = rolesOf(table);
  const isNamed = [table, ...table.ancestors].some((one) => one.has('wave')) || wave !== undefined;
  const says = [
    enemy ?? counts ?? (kind === 'rates' || undefined),
    count ?? counts ?? batch ?? rate,
    time ?? interval ?? delay ?? lead ?? duration,
  ].filter(Boolean).length;
  const score = says + (isNamed ? 1.5 : table.has('spawn') ? 1 : 0);
  // A table of enemies may well have a spawn time and a count, but it has a row for each enemy.
  const isEnemies =
    !isNamed && !table.has('spawn', 'event') && table.has('enemy', 'character') && !table.parent;
  return score < 2.5 || isEnemies ? 0 : score;
}

/** A table for each set of waves, the likeliest first: the waves' own table, or else that of the spawns or rates. */
export function findSpawnTables(survey: Survey): { table: string; score: number }[] {
  const rolesOf = rolesIn(survey);
  const cores = survey.tables
    .map((table) => ({ table, score: likelihood(table, rolesOf) }))
    .filter(({ score }) => score > 0);
  // Of a sheet and the nested copy that a game's build makes of it, designers edit the sheet.
  const ranked = cores
    .map(({ table, score }) => ({ table, score: score - table.ancestors.length / 100 }))
    .sort((a, b) => b.score - a.score);
  const seen = new Set<SurveyedTable>();
  return ranked.flatMap(({ table, score }) => {
    if (seen.has(table)) return [];
    const tables = findTables(table, table, {}, rolesOf);
    const shown = tables.waves ?? table;
    const isNew = !seen.has(shown);
    for (const part of Object.values(tables)) seen.add(part);
    return isNew ? { table: shown.name, score } : [];
  });
}
