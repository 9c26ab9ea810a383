// Gives the columns of one table their roles, from their names and from what they hold.
import { EVIDENT, isSpawnWord, scales, scoreName, type Role } from '../../vocabulary/spawn-names';
import { countColumns, findEnemyTable, namesEnemies } from './enemy-table';
import { best, type SurveyedColumn, type SurveyedTable } from './survey';

export type Roles = Partial<Record<Role, SurveyedColumn>> & {
  /** In a table with a column of counts for each enemy: those columns, by the enemy's name. */
  counts?: Map<string, SurveyedColumn>;
  /** In a table such as `enemy1, count1, enemy2, count2`: the pairs after the first. */
  pairs?: { enemy: SurveyedColumn; count?: SurveyedColumn }[];
};

export type RolesOf = (table: SurveyedTable) => Roles;

const AMOUNTS: Role[] = [
  'time',
  'end',
  'duration',
  'interval',
  'lead',
  'pause',
  'delay',
  'rate',
  'batch',
  'repeats',
  'firstShare',
];
const AMOUNTS_OR_LISTS: Role[] = ['count', 'weight'];
const NAMES: Role[] = ['wave', 'name', 'stage', 'level', 'mode', 'group', 'enemy', 'elites', 'bosses'];

function canHold(column: SurveyedColumn, role: Role): boolean {
  // Without its count a group would spawn without end, so a cell such as `8-10` has to be reported.
  if (role === 'count' && column.has('count') && column.score(role) > EVIDENT && !column.isNumbers)
    return !column.isEmpty && !column.isFlag && !namesEnemies(column);
  // A column `Times` of `0:30` or of 0, 30 and 90 does not say how many times.
  if (role === 'repeats' && /times$/i.test(column.name) && seemsTimes(column)) return false;
  // A unit alone, as in `Stun (sec)`, does not make a column the rows' time.
  if (role === 'time' && hasOnlyUnit(column) && !rises(column, column.table.split([]))) return false;
  if (role === 'group' && column.isLists && namesEnemies(column)) return false;
  if (AMOUNTS.includes(role)) return column.isNumbers && !column.isEmpty;
  if (AMOUNTS_OR_LISTS.includes(role)) return (column.isNumbers || column.isNumberLists) && !column.isEmpty;
  if (column.isFlag || column.column.type === 'decimal')
    return role === 'wave' && column.values.every(Number.isInteger) && !column.isFlag;
  if (role === 'elites' || role === 'bosses')
    return column.isEmpty || !column.isNumbers || column.has('id') || isId(column);
  if (role === 'enemy') return !column.isEmpty && !isCount(column);
  // Where each wave is a file, a number that nobody has changed does not make them one wave.
  if (role === 'wave' && column.table.key?.column.role === 'file') return column.isUnique;
  // A wave's number rises or repeats. One that does neither counts its enemies.
  return (
    role !== 'wave' ||
    !column.has('count') ||
    column.values.every((value, at, all) => value <= (all[at - 1] ?? 0) + 1)
  );
}

const seemsTimes = (column: SurveyedColumn) =>
  column.texts.some((text) => text.includes(':')) ||
  (column.values[0] === 0 && rises(column, column.table.split([]), true));

const hasOnlyUnit = ({ meanings }: SurveyedColumn) =>
  meanings.length > 1 && meanings.filter(isSpawnWord).join() === 'sec';

/** A `boss` column of 0 and 1 marks or counts bosses, and does not name them. */
const isId = (column: SurveyedColumn) => column.values.some((value) => value > 1) && namesEnemies(column);

/** A column of numbers that is named only `enemies` counts them, unless a table of enemies has those numbers. */
const isCount = (column: SurveyedColumn) =>
  column.meanings.every((word) => ['enemy', 'spawn', 'total'].includes(word)) &&
  /s$/i.test(column.name) &&
  column.values.length > 0 &&
  column.isNumbers &&
  !namesEnemies(column);

function scoreOf(column: SurveyedColumn, role: Role): number {
  const isBare = role === 'count' && column.has('enemy') && isCount(column);
  const named = isBare ? EVIDENT + 0.5 : column.score(role);
  if (named === 0 || (named < EVIDENT && NAMES.includes(role) && role !== 'enemy') || !canHold(column, role))
    return 0;
  // Of `bossBlueprint` and `bossPrefab`, the one that leads to a table is the enemy.
  const leads = ['enemy', 'elites', 'bosses'].includes(role) && namesEnemies(column);
  return named + (leads ? 0.4 : 0);
}

/** The column that names enemies although its name does not say so, such as `type` or a map's `key`. */
function unnamedEnemy(
  table: SurveyedTable,
  free: SurveyedColumn[],
  roles: Roles,
): SurveyedColumn | undefined {
  const isOwnKey = (column: SurveyedColumn) => column === table.key && !table.parent;
  const byValues = free.filter(
    (column) =>
      !column.isFlag &&
      (column.score('kind') > EVIDENT
        ? !(isOwnKey(column) && column.isNumbers)
        : !column.isNumbers && !column.has('boss', 'elite')) &&
      namesEnemies(column),
  );
  const isSpawn =
    (roles.count ?? roles.weight) &&
    (table.has('enemy', 'spawn', 'group', 'wave') || roles.wave || roles.time || table.parent?.has('wave'));
  const isKind = (column: SurveyedColumn) =>
    column.score('kind') > EVIDENT &&
    !column.isEmpty &&
    (column.has('type') || (table.parent !== undefined && !table.has('wave')));
  return byValues[0] ?? (isSpawn ? best(free.filter(isKind), (column) => column.score('kind')) : undefined);
}

/** Columns such as `enemy1` and `count1` that share a number, in its order. One pair alone is no such series. */
function numberedPairs(table: SurveyedTable): NonNullable<Roles['pairs']> {
  const isDigits = (word: string) => /^\d+$/.test(word);
  const numbered = Map.groupBy(table.columns, ({ meanings }) => meanings.find(isDigits) ?? '');
  const named = (columns: SurveyedColumn[], role: Role) =>
    columns.find(
      ({ meanings }) =>
        scoreName(
          meanings.filter((word) => !isDigits(word)),
          role,
        ) > EVIDENT,
    );
  const pairs = [...numbered]
    .sort(([a], [b]) => Number(a) - Number(b))
    .flatMap(([, columns]) => {
      const [enemy, count] = [named(columns, 'enemy') ?? named(columns, 'kind'), named(columns, 'count')];
      return enemy && (count || enemy.has('enemy')) ? { enemy, count } : [];
    });
  return pairs.length > 1 ? pairs : [];
}

/** `pinned` are the roles that the user has given, and `taken` the columns that they use for something else. */
export function assignRoles(
  table: SurveyedTable,
  pinned: Roles = {},
  taken: readonly SurveyedColumn[] = [],
): Roles {
  const [first, ...pairs] = pinned.enemy ? [] : numberedPairs(table);
  const roles: Roles = { ...(first && { ...first, pairs }), ...pinned };
  const paired = pairs.flatMap(({ enemy, count }) => [enemy, count]);
  const isFree = (column: SurveyedColumn) =>
    !taken.includes(column) && !paired.includes(column) && !Object.values(roles).includes(column);
  const matches = table.columns
    .filter((column) => !scales(column.meanings, 'hp') && !scales(column.meanings, 'speed'))
    .flatMap((column) =>
      [...NAMES, ...AMOUNTS, ...AMOUNTS_OR_LISTS].map((role) => ({
        column,
        role,
        score: scoreOf(column, role),
      })),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const assign = (from: typeof matches) => {
    for (const { column, role } of from) if (!roles[role] && isFree(column)) roles[role] = column;
  };
  assign(matches.filter(({ score, role }) => score > EVIDENT && role !== 'name'));

  const isAboutWaves = roles.wave ?? roles.time ?? (table.has('wave') || undefined);
  if (!roles.enemy && isAboutWaves) {
    const counts = countColumns(
      table,
      table.columns.filter((column) => isFree(column) && column !== table.key),
    );
    // Beside a plain count, columns that no table lists as enemies are more likely their figures.
    const isListed = findEnemyTable(table, [...counts.keys()]) !== undefined;
    if (counts.size > 0 && (!roles.count || isListed || roles.count.has('total'))) roles.counts = counts;
  }
  const counted = [...(roles.counts?.values() ?? [])];
  assign(matches.filter(({ column, role }) => role !== 'name' && !counted.includes(column)));
  if (!roles.counts) roles.enemy ??= unnamedEnemy(table, table.columns.filter(isFree), roles);
  assign(matches.filter(({ role }) => role === 'name'));

  // Of `amount` and `spawnAmount`, the second is how many come with each spawn.
  const second = matches.find(
    ({ role, column, score }) => role === 'count' && score > EVIDENT && isFree(column),
  )?.column;
  if (
    second &&
    roles.count &&
    !roles.batch &&
    !pinned.count &&
    second.has('spawn') !== roles.count.has('spawn')
  )
    [roles.count, roles.batch] = second.has('spawn') ? [roles.count, second] : [second, roles.count];

  // With `burstSize` beside it, `burstCount` is the number of bursts.
  const other = matches.find(
    ({ role, column, score }) => role === 'batch' && score > EVIDENT && isFree(column),
  )?.column;
  if (other && roles.batch && !roles.repeats && !pinned.batch) {
    const isSize = other.has('size', 'per', 'enemy');
    [roles.batch, roles.repeats] = isSize ? [other, roles.batch] : [roles.batch, other];
  }
  return roles;
}

/** Whether the numbers never fall within any of these runs of rows, and do rise somewhere. */
export function rises(column: SurveyedColumn, runs: readonly number[][], strictly = false): boolean {
  const steps = runs.flatMap((run) => {
    const values = run.flatMap((at) => column.numbers[at] ?? []);
    return values.slice(1).map((value, at) => value - values[at]!);
  });
  return (
    steps.every((step) => (strictly ? step > 0 : step >= 0)) &&
    (steps.length === 0 || steps.some((step) => step > 0))
  );
}
