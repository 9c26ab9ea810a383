// Infers a column's type from its cells.
import { plainNumber, shortDecimals } from '../tables/numbers';
import { readQuantity } from '../tables/quantities';
import type { ColumnType, Notation } from '../tables/table';
import { isPlaceholder, isTbd, parseJson, splitItems } from '../tables/values';

/** A column with this share of numbers is a column of numbers with mistakes in it. */
const NUMERIC_SHARE = 0.75;
/** If cells such as `5s` are rarer than this among plain numbers, they are taken for mistakes. */
const QUANTITY_SHARE = 0.05;
const MAX_ENUM_VALUES = 16;
const INT32 = 2 ** 31;
const SEPARATOR = /[;|,]/;
const MAY_BE_NUMBER = /^[\d+\-.,\u2212０-９．，＋－]/;

/** A quick path for the many columns whose cells are all like `12` or `0.5`. It returns null for any other. */
function shortNumberType(texts: readonly string[]): 'integer' | 'decimal' | null {
  let most = -1;
  for (let at = 0; at < texts.length; at++) {
    const decimals = shortDecimals(texts[at]!);
    if (decimals < 0) return null;
    if (decimals > most) most = decimals;
  }
  return most < 0 ? null : most > 0 ? 'decimal' : 'integer';
}

/**
 * For each column whose cells are all like `12` or `0.25`, returns the cell with the most decimals. Unless the
 * decimal mark is a comma, that cell alone decides the column's mark and type. Three decimals could be a thousands
 * group.
 */
export function typicalNumbers(rows: readonly (readonly string[])[], width: number): (string | undefined)[] {
  const typical = new Array<string | undefined>(width).fill(undefined);
  const most = new Int8Array(width).fill(-1);
  const open = [...typical.keys()];
  for (let row = 0; row < rows.length && open.length > 0; row++) {
    const cells = rows[row]!;
    for (let nth = open.length - 1; nth >= 0; nth--) {
      const at = open[nth]!;
      const decimals = shortDecimals(cells[at]!);
      if (decimals < 0 || decimals > 2) {
        typical[at] = undefined;
        open.splice(nth, 1);
      } else if (decimals > most[at]!) {
        typical[at] = cells[at];
        most[at] = decimals;
      }
    }
  }
  return typical;
}

function filledCells(texts: readonly string[]): string[] {
  const cells: string[] = [];
  for (let at = 0; at < texts.length; at++) {
    const cell = texts[at]!.trim();
    if (cell !== '' && !isTbd(cell)) cells.push(cell);
  }
  return cells;
}

function numberType(cells: readonly string[], decimalComma: boolean, share: number): ColumnType | null {
  let allowedMisses = Math.floor(cells.length * (1 - share));
  let type: ColumnType = 'integer';
  for (const cell of cells) {
    // A leading zero marks a code: `007` is not 7.
    if (/^[+-]?0\d/.test(cell)) return null;
    const plain = plainNumber(cell, decimalComma);
    if (plain === null || !Number.isFinite(Number(plain))) {
      if (allowedMisses-- === 0) return null;
    } else if (/[.eE]/.test(plain)) type = 'decimal';
    else if (type === 'integer' && Math.abs(Number(plain)) >= INT32) type = 'long';
  }
  return type;
}

function listOf(cells: readonly string[], decimalComma: boolean, declared: boolean): Notation | null {
  if (cells.every((cell) => cell.startsWith('[') && Array.isArray(parseJson(cell)))) return { type: 'list' };
  for (const separator of cells.some((cell) => SEPARATOR.test(cell)) ? [';', '|', ','] : []) {
    if (!cells.some((cell) => cell.includes(separator))) continue;
    const items = cells.flatMap((cell) => splitItems(cell, separator));
    const item = numberType(filledCells(items), decimalComma && separator !== ',', 1);
    // Words between commas are more often a sentence than a list.
    const areNames = separator !== ',' && items.every((name) => /^[\p{L}\p{N}_.:-]+$/u.test(name));
    if (item || areNames || declared) return { type: 'list', separator, item: item ?? 'text' };
  }
  return declared
    ? { type: 'list', separator: ';', item: numberType(cells, decimalComma, 1) ?? 'text' }
    : null;
}

const isNested = (cell: string) =>
  /^\(.*=.*\)$|^\(\)$/s.test(cell) || (/^[[{]/.test(cell) && parseJson(cell) !== undefined);

export function wordType(texts: readonly string[], cells = filledCells(texts)): 'enum' | 'text' {
  const values = new Set<string>();
  if (cells.some((cell) => values.add(cell).size > MAX_ENUM_VALUES)) return 'text';
  const few = values.size > 1 && values.size * 3 <= cells.length;
  return few && [...values].every((value) => /^\p{L}[\p{L}\p{N}_]{0,31}$/u.test(value)) ? 'enum' : 'text';
}

/** If all cells are like `101,102,103`, which may be a list or a number: the first one with a comma. Otherwise -1. */
export function firstListOrNumber(texts: readonly string[]): number {
  const fits = (text: string) => /^(?:[1-9]\d\d(?:,[1-9]\d\d)*)?$/.test(text.trim()) || isTbd(text);
  return texts.every(fits) ? texts.findIndex((text) => text.includes(',')) : -1;
}

/** Whether cells such as `1.2K` among the numbers are how the column is written, rather than a slip. */
function hasQuantities(cells: readonly string[], decimalComma: boolean): boolean {
  const isWritten = (cell: string) => {
    const read = readQuantity(cell, { decimalComma });
    return read === 'unclear' || (read !== null && !/^\d+x$/.test(cell));
  };
  const others = cells.filter((cell) => plainNumber(cell, decimalComma) === null);
  return others.length >= cells.length * QUANTITY_SHARE && others.every(isWritten);
}

function detect(texts: readonly string[], decimalComma: boolean): Notation {
  const short = !decimalComma && shortNumberType(texts);
  if (short) return { type: short };
  const cells = filledCells(texts);
  if (cells.length === 0) return { type: texts.some(isTbd) ? 'decimal' : 'text' };
  // Amounts tend to end in 0 and ids do not, so `101,102,103` is read as a list of ids.
  if (!decimalComma && firstListOrNumber(cells) >= 0 && !cells.some((cell) => /,\d\d0$/.test(cell))) {
    return { type: 'list', separator: ',', item: 'integer' };
  }
  const everyNumber = numberType(cells, decimalComma, 1);
  if (everyNumber) return { type: everyNumber };
  if (cells.every((cell) => /^(?:true|false|yes|no)$/i.test(cell))) return { type: 'boolean' };
  const list = listOf(cells, decimalComma, false);
  if (list) return list;
  if (cells.every(isNested)) return { type: 'nested' };
  // Words seldom start with a digit, a sign or a point, and then need no closer look.
  if (!cells.some((cell) => MAY_BE_NUMBER.test(cell))) return { type: wordType(texts, cells) };
  const figures = cells.filter((cell) => !isPlaceholder(cell));
  if (figures.length > 0 && hasQuantities(figures, decimalComma)) return { type: 'text' };
  return {
    type: (figures.length > 0 && numberType(figures, decimalComma, NUMERIC_SHARE)) || wordType(texts, cells),
  };
}

/** How to read a column: as the type that was declared or chosen, or else as its cells suggest. */
export function inferNotation(texts: readonly string[], decimalComma: boolean, type?: ColumnType): Notation {
  let notation: Notation = type ? { type } : detect(texts, decimalComma);
  if (type === 'list') notation = listOf(filledCells(texts), decimalComma, true)!;
  if (type === 'reference') notation = { type, item: numberType(filledCells(texts), false, 1) ?? 'text' };
  const numeric = ['integer', 'long', 'decimal'].includes(notation.item ?? notation.type);
  return decimalComma && numeric && notation.separator !== ',' ? { ...notation, decimalComma } : notation;
}
