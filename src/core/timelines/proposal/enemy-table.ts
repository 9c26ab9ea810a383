// Finds the user's table of enemies, by the names that the spawns use.
import { EVIDENT, isSpawnWord, scoreName, spawnMeanings } from '../../vocabulary/spawn-names';
import { best, coverage, type Survey, type SurveyedColumn, type SurveyedTable } from './survey';

export interface EnemyTable {
  table: SurveyedTable;
  /** The column that holds the names. */
  id: SurveyedColumn;
}

/** Things that have HP and do not spawn in waves. */
const OTHERS = ['player', 'hero', 'tower', 'turret', 'building', 'item', 'skill', 'weapon', 'level'];

const hasHp = (table: SurveyedTable): boolean =>
  table.columns.some(({ meanings }) => scoreName(meanings, 'hp') > 0) ||
  table.children.some((child) => (child.has('level') || child.head.parent!.kind === 'map') && hasHp(child));
const isNamedForEnemies = (table: SurveyedTable) =>
  table.has('enemy', 'boss') && !table.has('spawn', 'wave', 'group', 'pool');

const likely = new WeakMap<Survey, SurveyedTable[]>();

/** The tables that could list enemies. A list of a wave's units cannot, as its rows are spawns. */
export function enemyTablesOf(survey: Survey): SurveyedTable[] {
  const isLikely = (table: SurveyedTable) =>
    (hasHp(table) || (isNamedForEnemies(table) && !table.parent)) && !table.has('wave') && !table.isStarter;
  if (!likely.has(survey)) likely.set(survey, survey.tables.filter(isLikely));
  return likely.get(survey)!;
}

const idColumnsOf = (table: SurveyedTable) =>
  table.columns.filter(
    (column) =>
      table.head.key.includes(column.column.id) ||
      (Math.max(column.score('kind'), column.score('enemy')) > 0 && column.isUnique),
  );

/** The column of this table that holds most of the names. The key wins among equals. */
export const idColumnOf = (table: SurveyedTable, names: readonly string[]): SurveyedColumn | undefined =>
  best(idColumnsOf(table), (column) => coverage(names, column) * (column === table.key ? 1.01 : 1));

/** The table whose rows these names stand for. `from` is the table that names them. */
export function findEnemyTable(
  from: SurveyedTable,
  names: readonly string[],
  references: readonly (string | undefined)[] = [],
): EnemyTable | undefined {
  // Small numbers are the keys of every table, so they prove little.
  const areCommon = names.every((name) => /^\d{1,2}$/.test(name));
  const others = enemyTablesOf(from.survey).filter(
    (table) => table !== from && !from.ancestors.includes(table),
  );
  const found = others.flatMap((table) => {
    const id = idColumnOf(table, names);
    if (!id) return [];
    const [share, isNamed] = [coverage(names, id), isNamedForEnemies(table)];
    const isReferred = references.includes(table.name);
    if (!isNamed && !isReferred && (share < 0.5 || (areCommon && !table.has('character')))) return [];
    const evidence = Number(isNamed) + 2 * Number(hasHp(table)) - 2 * Number(table.has(...OTHERS));
    return { table, id, score: 2 + 4 * share + evidence + Number(isReferred) / 4 + from.nearness(table) };
  });
  return best(found, ({ score }) => score);
}

export const namesEnemies = (column: SurveyedColumn): boolean => {
  const found = findEnemyTable(column.table, column.names, [column.column.references]);
  return found !== undefined && coverage(column.names, found.id) >= 0.5;
};

/** The enemy that a column such as `goblin`, `goblinCount` or `enemies.goblin` would count. */
function countedName({ name }: SurveyedColumn): string {
  const words = name
    .split('.')
    .at(-1)!
    .split(/(?<=[a-z])(?=[A-Z])|(?=[_ ])|(?<=[_ ])/);
  const isCount = (word: string) => scoreName(spawnMeanings(word), 'count') > EVIDENT || word === 'of';
  return words
    .filter((word) => !isCount(word))
    .join('')
    .replace(/^[_ ]+|[_ ]+$/g, '');
}

/** Among columns of whole numbers, those that each count one kind of enemy, by that enemy's name. */
export function countColumns(table: SurveyedTable, free: readonly SurveyedColumn[]) {
  const whole = free.filter(
    (one) => one.isNumbers && one.values.every((value) => Number.isInteger(value) && value >= 0),
  );
  const spellings = whole.flatMap((one) => [
    countedName(one),
    countedName(one).replace(/e?s$/, ''),
    countedName(one).replace(/s$/, ''),
  ]);
  const { id } = findEnemyTable(table, spellings) ?? {};
  const listed = whole.flatMap((column) => {
    const name = countedName(column).toLowerCase();
    const found = id?.texts.find(
      (text) => text && ['', 's', 'es'].some((end) => text.toLowerCase() + end === name),
    );
    return found ? [[found, column] as const] : [];
  });
  if (listed.length > 0) return new Map(listed);
  // `speed` is a kind of enemy only in a table that gives no other figures.
  const hasFigures = whole.some((column) => column.has('hp', 'gold', 'reward', 'damage'));
  const kinds = [
    'boss',
    'elite',
    'normal',
    'mini',
    'ranged',
    'melee',
    'enemy',
    ...(hasFigures ? [] : ['speed', 'defence', 'shield']),
  ];
  const isCounted = (column: SurveyedColumn) =>
    !/^[xyz]$/i.test(countedName(column)) &&
    spawnMeanings(countedName(column)).length > 0 &&
    spawnMeanings(countedName(column)).every((word) => !isSpawnWord(word) || kinds.includes(word));
  const named = whole.filter(isCounted);
  return new Map(named.length > 1 ? named.map((column) => [countedName(column), column]) : []);
}
