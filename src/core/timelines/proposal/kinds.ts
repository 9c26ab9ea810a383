// Tells from the roles of a table's columns which part of a timeline it is.
import { EVIDENT, scales } from '../../vocabulary/spawn-names';
import { namesEnemies } from './enemy-table';
import type { Roles, RolesOf } from './roles';
import type { SurveyedColumn, SurveyedTable } from './survey';

/** The parts that hold rows with times, of which a timeline needs `triggers` or `rates`. */
type Kind = 'triggers' | 'rates' | 'mixKeys' | 'hpKeys' | 'bosses' | 'mix';

export const hpFactorOf = (table: SurveyedTable): SurveyedColumn | undefined =>
  table.columns.find(
    (column) =>
      scales([...column.meanings, ...(table.has('hp') ? table.meanings : [])], 'hp') &&
      column.score('time') === 0,
  );

/** A keyframe's `value` means what the name of its table says. */
export const valueOf = (table: SurveyedTable): SurveyedColumn | undefined =>
  table.columns.find((column) => column.meanings.length === 0 && column.isNumbers);

/** A table of skills has a prefab, a count and a cooldown too. Something has to say that these are enemies, or waves. */
export function isAboutSpawns(
  table: SurveyedTable,
  { wave, enemy, bosses, counts, time, count, rate }: Roles,
): boolean {
  const isNamed = [table, ...table.ancestors].some((one) =>
    one.has('wave', 'spawn', 'event', 'stage', 'level'),
  );
  const isTimed =
    time !== undefined && time.score('time') > EVIDENT && (count ?? rate ?? bosses) !== undefined;
  return (
    isNamed ||
    isTimed ||
    Boolean(wave ?? counts) ||
    (enemy !== undefined && (enemy.has('enemy') || namesEnemies(enemy)))
  );
}

export function kindOf(table: SurveyedTable, rolesOf: RolesOf): Kind | undefined {
  const {
    time,
    enemy,
    bosses,
    count,
    counts,
    batch,
    repeats,
    interval,
    rate,
    weight,
    wave,
    end,
    duration,
    delay,
    lead,
  } = rolesOf(table);
  const amount = count ?? counts ?? repeats;
  if (
    time &&
    (table.has('boss') || !enemy) &&
    (enemy ?? bosses) &&
    !interval &&
    !rate &&
    !counts &&
    (table.has('boss') || !amount)
  )
    return 'bosses';
  if (time && !amount && !wave && !end && !duration) {
    const isCurve = table.has('keyframe') || !enemy;
    if (isCurve ? (rate ?? interval) : rate && !weight) return 'rates';
    if (!enemy && table.has('rate', 'interval') && !table.has('hp') && valueOf(table)) return 'rates';
    if (weight && !rate && !interval && !batch) return 'mixKeys';
    if (!enemy && hpFactorOf(table)) return 'hpKeys';
  }
  if (enemy && (weight ?? rate) && !amount && !time && !interval && !batch && !duration && !wave)
    return 'mix';
  // Enemies that each have a pace, and nothing that counts or ends it, are a pool that the game's code draws from.
  const isPool =
    (interval ?? rate) && !(amount ?? time ?? wave ?? duration ?? end) && !table.parent && enemy?.isUnique;
  if (isPool) return undefined;
  if (counts || (enemy && (amount ?? batch ?? interval ?? rate ?? time ?? delay ?? lead ?? wave)))
    return 'triggers';
  if (enemy && (table.has('wave') || table.parent?.has('wave'))) return 'triggers';
  const isWave = wave !== undefined || table.has('wave', 'spawn') || Boolean(table.parent?.has('wave'));
  return (isWave && (amount ?? batch ?? rate)) ||
    (isWave && interval && duration) ||
    (time && amount && interval)
    ? 'triggers'
    : undefined;
}
