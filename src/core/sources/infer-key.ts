// Infers a table's key from the names of its columns, and from which of them have no repeated values.
import { parseNumber } from '../tables/numbers';
import { isNumeric, type ColumnSpec } from '../tables/table';
import { firstPositions } from '../base/repeats';

const MAX_KEY_COLUMNS = 3;
const MAX_CANDIDATES = 6;

const ID =
  /^(?:[nlse]_)?(?:---|id|key|slug|uid|guid|idx|index|no|code|아이디|번호|키|코드|인덱스|编号|番号)$/i;
const ENDS_IN_ID =
  /[a-z](?:ID|Id|Key|Code|Index|No)$|[_ .](?:id|key|code|index|no|ID)$|[^ -~](?:ID|Id|id)$|번호$|코드$|编号$/;
const NAMES_A_ROW = /(?:name|이름|명칭|名前|名称|名字)$/i;
const COUNTS_ROWS =
  /(?:level|lv|tier|star|stage|rank|grade|wave|step|day|floor|slot|type|레벨|단계|등급|等级|レベル)$/i;

export const isIdName = (name: string): boolean => ID.test(name) || ENDS_IN_ID.test(name);

/** A lower rank is likelier to be part of a key. It is null for a column such as HP, which is never taken as a key. */
function rank({ name, type }: ColumnSpec, position: number): number | null {
  if (type === 'list' || type === 'nested' || type === 'boolean') return null;
  if (ID.test(name)) return 0;
  if (type === 'decimal') return null;
  if (ENDS_IN_ID.test(name)) return position < 3 ? 1 : 4;
  if (position === 0) return 2;
  if (NAMES_A_ROW.test(name)) return 3;
  return position < 4 && COUNTS_ROWS.test(name) ? 5 : null;
}

type Rows = readonly (readonly string[])[];

/** Whether a column of a workbook with formulas holds amounts, which are tuned or follow, and not numbers of rows. */
function isMeasure(column: ColumnSpec, texts: string[], isCalculated: boolean): boolean {
  if (!isNumeric(column) || isIdName(column.name) || texts.length === 0) return false;
  const isCounter = COUNTS_ROWS.test(column.name);
  if (isCounter && !isCalculated) return false;
  const numbers = [...new Set(texts.flatMap((text) => parseNumber(text, column.decimalComma) ?? []))];
  numbers.sort((a, b) => a - b);
  if (numbers.length < 2) return numbers[0] !== 1;
  const steps = numbers.slice(1).map((number, at) => number - numbers[at]!);
  const step = isCounter ? steps.at(-1) : 1;
  const counts = steps.filter((other) => other === step).length * 2 > steps.length;
  // Codes such as 1001 and 2001 are all of one length, and are not round as prices are.
  const areCodes =
    !isCalculated &&
    numbers[0]! > 1000 &&
    String(numbers[0]).length === String(numbers.at(-1)).length &&
    numbers.some((number) => number % 5 !== 0);
  return !counts && !areCodes;
}

/** What each row holds in these columns, as one text. */
export function keyTexts(rows: Rows, columns: number[], separator: string): string[] {
  const textIn = (row: readonly string[], at: number) => row[at]?.trim() ?? '';
  return columns.length === 1
    ? rows.map((row) => textIn(row, columns[0]!))
    : rows.map((row) => columns.map((at) => textIn(row, at)).join(separator));
}

/** The number of distinct keys that these columns give, blank ones aside, as a share of the rows. */
function distinctShare(rows: Rows, columns: number[]): number {
  const keys = keyTexts(rows, columns, '\0');
  const firsts = firstPositions(keys);
  let distinct = 0;
  for (let at = 0; at < keys.length; at++)
    if (firsts[at] === at && keys[at] !== '' && keys[at]![0] !== '\0') distinct++;
  return rows.length === 0 ? 1 : distinct / rows.length;
}

function* combinations(items: number[], size: number): Generator<number[]> {
  if (size === 0) return yield [];
  for (const [at, item] of items.entries()) {
    for (const rest of combinations(items.slice(at + 1), size - 1)) yield [item, ...rest];
  }
}

/**
 * `key` is empty if no likely columns tell the rows apart. `isUnique` says that it is one column with no repeats.
 * With `hasGroups`, a name such as `boss.name` is a field of an inner object, and does not name the row.
 * `isComputed` is given for a workbook that has formulas.
 */
export function inferKey(
  columns: readonly ColumnSpec[],
  rows: Rows,
  hasGroups = false,
  isComputed?: (row: number, column: number) => boolean,
): { key: number[]; isUnique?: boolean } {
  // Neither an empty column nor Luban's column of markers counts as the first.
  const isUsed = (at: number) =>
    !columns[at]!.name.startsWith('##') && (rows.length === 0 || rows.some((row) => row[at]?.trim()));
  const used = [...columns.keys()].filter(isUsed);
  const holdsAmounts = (at: number) =>
    isComputed !== undefined &&
    isMeasure(
      columns[at]!,
      rows.map((row) => row[at] ?? ''),
      rows.some((_, row) => isComputed(row, at)),
    );
  const ranked = used
    .map((at, position) => ({
      at,
      rank: hasGroups && columns[at]!.name.includes('.') ? null : rank(columns[at]!, position),
    }))
    .filter(
      (column): column is { at: number; rank: number } => column.rank !== null && !holdsAmounts(column.at),
    )
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_CANDIDATES);
  const [best] = ranked;
  if (!best) return { key: [] };

  const bestShare = distinctShare(rows, [best.at]);
  // A column called "id" is the key even with a few repeats, so that the user is shown them as mistakes.
  if (bestShare === 1 || (best.rank === 0 && bestShare > 0.6))
    return { key: [best.at], isUnique: bestShare === 1 };
  const isKey = (key: number[]) => distinctShare(rows, key) === 1;
  const single = ranked.slice(1).find(({ at, rank }) => rank <= 3 && isKey([at]));
  if (single) return { key: [single.at], isUnique: true };
  const candidates = ranked.map(({ at }) => at).sort((a, b) => a - b);
  for (let size = 2; size <= MAX_KEY_COLUMNS; size++) {
    for (const key of combinations(candidates, size)) if (isKey(key)) return { key };
  }
  return { key: best.rank === 0 ? [best.at] : [] };
}
