// Decides which cells hold quantities. `1:30` and `2B` may also be a ratio and a code, so the whole column is judged.
import { cleanTyped } from './number-style';
import { plainNumber } from './numbers';
import { mayBeQuantity, readQuantity, type Quantity } from './quantities';
import { isNumeric, isWholeColumn, sampledRows, textOf, type Column, type Row } from './table';
import { isPlaceholder, isTbd } from './values';

const TIME_NAME =
  /\b(?:cd|at|start|end|secs?|seconds|minutes|wait|period|length|respawn)\b|time|duration|cooldown|delay|interval|시간|시각|쿨|간격|주기|지연|시작|종료/;
const CODE_NAME = /\b(?:ids?|key|code|name|ratio|aspect|odds|resolution)$|(?:코드|아이디|이름|비율|해상도)$/;
const PAIR_NAME =
  /\b(?:ratio|split|score|items?|rewards?|drops?|loot|costs?|materials?)\b|보상|재료|아이템|비용/;
/** Names that end like this hold goods: `startItems` and `firstTimeReward` are not times, though `rewardTime` is. */
const GOODS_NAME = /(?:\b(?:items?|rewards?|drops?|loot|materials?)|보상|재료|아이템)$/;

const PAIR = /^(\d+):(\d+)$/;
const LETTERED = /^\d+[A-Za-z]$/;

/** Splits a column's name into lower-case words: `n_SpawnTime` becomes `n spawn time`. */
const wordsOf = (name: string) =>
  name
    .normalize()
    .replace(/(?<=[a-z])(?=[A-Z])|[^\p{L}]+/gu, ' ')
    .trim()
    .toLowerCase();

/** Whether cells such as `1:30` are ratios, or ids with counts. */
function holdsPairs(name: string, cells: readonly string[]): boolean {
  const pairs = cells.filter((cell) => PAIR.test(cell)).map((cell) => cell.split(':') as [string, string]);
  // Nobody writes a count or a ratio with a zero in front.
  if (pairs.length === 0 || pairs.some((pair) => pair.some((part) => part.startsWith('0')))) return false;
  return (
    PAIR_NAME.test(name) ||
    cells.some((cell) => /^[^:~]+:\d+$/.test(cell) && !readQuantity(cell)) ||
    pairs.every(([first]) => first.length > 2) ||
    (pairs.length > 1 && pairs.every(([first, second]) => Number(first) + Number(second) === 100))
  );
}

function holdsCodes({ name }: Column, cells: readonly string[]): boolean {
  const words = wordsOf(name);
  if (CODE_NAME.test(words)) return true;
  if (TIME_NAME.test(words) && !GOODS_NAME.test(words)) return false;
  // In a column that also holds `1A` or `1C`, `1B` is a code and not a billion.
  return holdsPairs(words, cells) || cells.some((cell) => LETTERED.test(cell) && !readQuantity(cell));
}

const filled = (texts: readonly string[]) =>
  texts.map(cleanTyped).filter((text) => text !== '' && !isTbd(text) && !isPlaceholder(text));

/** How the quantities in a column are read. */
export interface QuantityReading extends Pick<Column, 'decimalComma' | 'bareM'> {
  /** Nothing but plain numbers is read, as the other cells are ratios, pairs or codes. */
  isPlain?: boolean;
}

/** Whether editing this cell could change what `quantityReading` decides about its column. */
export const mayChangeReading = (text: string): boolean => /[:,]\d|\d[A-Za-z]$/.test(cleanTyped(text));

/** Decides how a column's quantities are read, from its name and a sample of its cells. */
export function quantityReading(column: Column, texts: readonly string[]): QuantityReading {
  const { type, bareM, decimalComma } = column;
  if (isNumeric(column)) return { bareM, decimalComma };
  if (type !== 'text' && type !== 'enum') return { isPlain: true, decimalComma };
  // The cells of a formula column are not sampled, because a recalculation changes them while they are being read.
  const cells = column.formula === undefined ? filled(texts.filter((text) => /[\d０-９]/.test(text))) : [];
  if (holdsCodes(column, cells)) return { isPlain: true, decimalComma };
  const needsComma = (cell: string) =>
    /[^\d,]/.test(cell) && !readQuantity(cell) && readQuantity(cell, { decimalComma: true });
  return { bareM, decimalComma: decimalComma || cells.some(needsComma) || undefined };
}

export function readCellQuantity(
  text: string,
  column: Column,
  reading: QuantityReading,
): Quantity | 'unclear' | null {
  const { isPlain, decimalComma } = reading;
  if (!mayBeQuantity(text) || (isPlain && plainNumber(text.trim(), decimalComma) === null)) return null;
  if (isNumeric(column)) {
    const read = readQuantity(text, reading);
    // In a column of whole numbers, `9x` is a typing error and not a multiplier.
    return read !== 'unclear' && read?.unit === 'times' && isWholeColumn(column) ? null : read;
  }
  return readQuantity(text, reading) ?? (decimalComma ? readQuantity(text, { bareM: reading.bareM }) : null);
}

const readings = new WeakMap<readonly Row[], WeakMap<Column, QuantityReading>>();

/** Reads a cell as a quantity. Pass all of the table's rows, so that a filter does not change how it is read. */
export function quantityOf(
  { rows }: { rows: readonly Row[] },
  column: Column,
  text: string,
): Quantity | 'unclear' | null {
  const known = readings.get(rows) ?? readings.set(rows, new WeakMap()).get(rows)!;
  if (!known.has(column)) {
    const texts = sampledRows(rows.length, (from, to) => rows.slice(from, to)).map((row) =>
      textOf(row, column),
    );
    known.set(column, quantityReading(column, texts));
  }
  return readCellQuantity(text, column, known.get(column)!);
}

/** Whether a column is one of numbers or, going by the sample `texts`, mostly of quantities. */
export function holdsQuantities(column: Column, texts: readonly string[]): boolean {
  if (isNumeric(column)) return true;
  const reading = quantityReading(column, texts);
  const cells = reading.isPlain ? [] : filled(texts);
  const read = cells.filter((cell) => readCellQuantity(cell, column, reading));
  // Plain digits in a column of text were made text on purpose, as `007` is.
  return read.length * 2 >= cells.length && read.some((cell) => !/^[\d.,+-]+$/.test(cell));
}
