// Finds the columns that divide a table into groups, such as pools or stages. Spreadsheets often name a group only on
// its first row, and leave the cells below it empty.
import { simplify } from '../tables/names';
import { putText, textOf, type Column, type Row, type TableShape } from '../tables/table';

const any = (words: string) => `(?:${words.replaceAll(' ', '|')})`;
const BEFORE = any(
  'drop loot reward spawn wave enemy monster game gacha 드롭 드랍 보상 스폰 웨이브 가챠 뽑기',
);
const GROUP = any(
  'group pool gacha banner table stage map zone chapter dungeon world mode difficulty 그룹 풀 가챠 뽑기 배너 테이블 스테이지 맵 지역 챕터 던전 월드 모드 난이도 グループ ガチャ ステージ 难度 关卡 卡池 组',
);
const AFTER = any('type kind id index idx no num number name key code 타입 종류 번호 이름 명 코드 番号 编号');
const GROUP_NAME = new RegExp(`^${BEFORE}?${GROUP}${AFTER}?$`);

const isGroupName = ({ name }: Column) => GROUP_NAME.test(simplify(name));

const namesIn = (rows: readonly Row[], column: Column) => rows.map((row) => textOf(row, column).trim());

/**
 * Says whether a column names each group on its `first` row only, or on `each` row. It is `mixed` if some rows repeat
 * the name and others leave it out, so that an empty cell may or may not mean the group above.
 */
export function groupNamingOf(rows: readonly Row[], column: Column): 'first' | 'each' | 'mixed' {
  const names = namesIn(rows, column);
  if (!names[0] || !names.includes('')) return 'each';
  return names.some((name, at) => name !== '' && name === names[at - 1]) ? 'mixed' : 'first';
}

/** For each row, the index of the nearest row at or above it that names a group. */
export function groupStartRows(rows: readonly Row[], column: Column): number[] {
  let last = 0;
  return namesIn(rows, column).map((name, at) => (name === '' ? last : (last = at)));
}

/** Whether an empty cell means the group above. That is never so in a column such as one that marks bosses. */
export const namesGroupsOnce = (table: TableShape, rows: readonly Row[], column: Column): boolean =>
  (column.id === table.columns[0]!.id || table.key.includes(column.id) || isGroupName(column)) &&
  column.type !== 'boolean' &&
  groupNamingOf(rows, column) === 'first';

/** Returns the rows with each group's name copied into the empty cells below it, in these columns. */
export function withGroupsFilled(table: TableShape, rows: readonly Row[], columns: Column[]): readonly Row[] {
  const sparse = columns.filter((column) => namesGroupsOnce(table, rows, column));
  if (sparse.length === 0) return rows;
  const filled = rows.map((row) => ({ ...row, cells: [...row.cells] }));
  for (const column of sparse)
    groupStartRows(rows, column).forEach((from, at) =>
      putText(filled[at]!, column.id, textOf(rows[from]!, column)),
    );
  return filled;
}

/**
 * Finds the `unused` columns that divide the rows into several groups. `within` is a column that the model already
 * groups by. Being the table's first column counts as evidence only if the model `expectsGroups`.
 */
export function groupingColumns(
  table: TableShape,
  rows: readonly Row[],
  unused: readonly Column[],
  { within, expectsGroups }: { within?: Column; expectsGroups: boolean },
): Column[] {
  const namesOf = (column: Column) => namesIn(withGroupsFilled(table, rows, [column]), column);
  const outer = within ? namesOf(within) : [];
  const dividesRows = (column: Column) => {
    if (!['integer', 'long', 'text', 'enum', 'reference'].includes(column.type)) return false;
    const names = namesOf(column);
    const { size } = new Set(names.map((name, at) => `${outer[at]}\0${name}`));
    return size > Math.max(1, new Set(outer).size) && size < rows.length;
  };
  const named = unused.filter((column) => isGroupName(column) && dividesRows(column));
  if (named.length > 0) return named;
  const inBlocks = (column: Column) => {
    const names = namesOf(column);
    return names.filter((name, at) => name !== names[at - 1]).length === new Set(names).size;
  };
  // The last column of a key is skipped, because it identifies rows within a group.
  const isLeadingColumn = (column: Column) =>
    table.key.slice(0, -1).includes(column.id) ||
    (expectsGroups && column.id === table.columns[0]!.id && inBlocks(column));
  return unused.filter((column) => isLeadingColumn(column) && dividesRows(column)).slice(0, 1);
}
