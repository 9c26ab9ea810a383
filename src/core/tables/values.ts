import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import { exactNumber, isWholeNumber, plainNumber, shortDecimals } from './numbers';
import { isNumeric, type Notation } from './table';

export type Value = number | string | boolean | null | Value[] | { [key: string]: Value };

export type Cell =
  | { state: 'value'; value: Value }
  | { state: 'empty' }
  | { state: 'tbd'; owner: string }
  /** Text that the column's type cannot hold. It is kept, and marked. */
  | { state: 'invalid' };

const TBD = /^TBD(?:\s*\((.*)\))?$/i;
const TRUE = /^(?:true|yes|y|1)$/i;
const FALSE = /^(?:false|no|n|0)$/i;
const INVALID: Cell = { state: 'invalid' };

export const isTbd = (text: string): boolean => TBD.test(text.trim());

/** What people put where a number is missing. */
export const isPlaceholder = (text: string): boolean =>
  /^(?:[-–—?*.x]+|n\/?a|null|nil|none|nan|inf|todo|#.{1,12}[!?A]|없음|미정)$/i.test(text.trim());

export function parseBoolean(text: string): boolean | null {
  return TRUE.test(text) ? true : FALSE.test(text) ? false : null;
}

const BOOLEAN_SPELLINGS = 'true/false TRUE/FALSE True/False 1/0 Y/N y/n yes/no Yes/No YES/NO'
  .split(' ')
  .map((pair) => pair.split('/'));

/** Spells a boolean as `texts`, the other cells of its column, do: `TRUE`, `Y`, `1` and so on. */
export const spellBoolean = (value: boolean, texts: readonly string[]): string =>
  (BOOLEAN_SPELLINGS.find((pair) => pair.some((text) => texts.includes(text))) ?? BOOLEAN_SPELLINGS[0]!)[
    value ? 0 : 1
  ]!;

/** Most cells are short plain numbers, so testing for those first spares the slower tests. */
function isShortNumber(text: string, notation: Notation): boolean {
  const decimals = isNumeric(notation) ? shortDecimals(text) : -1;
  return decimals === 0 || (decimals > 0 && notation.type === 'decimal' && !notation.decimalComma);
}

export function parseCell(text: string, notation: Notation): Cell {
  if (isShortNumber(text, notation)) return { state: 'value', value: Number(text) };
  const trimmed = text.trim();
  if (trimmed === '') return { state: 'empty' };
  const tbd = TBD.exec(trimmed);
  if (tbd) return { state: 'tbd', owner: tbd[1] ?? '' };
  const value = parseValue(text, trimmed, notation);
  return value === undefined ? INVALID : { state: 'value', value };
}

/** The position of the first text that the type cannot hold, or -1. */
export function firstInvalid(texts: readonly string[], notation: Notation): number {
  if (notation.type === 'text' || notation.type === 'enum') return -1;
  return texts.findIndex(
    (text) => !isShortNumber(text, notation) && parseCell(text, notation).state === 'invalid',
  );
}

/** A cell's value as JSON output shows it: null when empty, and the cell's text when it is TBD or invalid. */
export function valueOf(text: string, notation: Notation): Value {
  const cell = parseCell(text, notation);
  return cell.state === 'value' ? cell.value : cell.state === 'empty' ? null : text;
}

function parseValue(text: string, trimmed: string, notation: Notation): Value | undefined {
  if (isNumeric(notation)) {
    const plain = plainNumber(trimmed, notation.decimalComma);
    if (plain === null || !Number.isFinite(Number(plain))) return undefined;
    return notation.type === 'decimal' || isWholeNumber(plain) ? exactNumber(plain) : undefined;
  }
  const item: Notation = { type: notation.item ?? 'text', decimalComma: notation.decimalComma };
  switch (notation.type) {
    case 'boolean':
      return parseBoolean(trimmed) ?? undefined;
    case 'reference':
      return parseValue(trimmed, trimmed, item);
    case 'list': {
      if (notation.separator) {
        const parts = splitItems(trimmed, notation.separator);
        // Among numbers, an empty item is one that was forgotten.
        return isNumeric(item) && parts.includes('') ? undefined : parts.map((part) => valueOf(part, item));
      }
      const list = parseJson(trimmed);
      return Array.isArray(list) ? list : undefined;
    }
    case 'nested':
      // Unreal's `(R=1,G=0.5)` is structured too, but only its own engine reads it.
      return /^\(.*\)$/s.test(trimmed) ? trimmed : parseJson(trimmed);
    default:
      return notation.padded ? trimmed : text;
  }
}

/** A separator at the end of a list starts no further item. */
export function splitItems(text: string, separator: string): string[] {
  const parts = text.split(separator).map((part) => part.trim());
  return parts.at(-1) === '' ? parts.slice(0, -1) : parts;
}

export const MAX_NESTING = 64;

/** Checks the depth before parsing, because the recursive parser would overflow the stack on very deep JSON. */
export function nestsTooDeep(json: string): boolean {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const char = json[index];
    if (inString) {
      if (char === '\\') index++;
      else if (char === '"' || char === '\n') inString = false;
    } else if (char === '"') inString = true;
    else if (char === '[' || char === '{') {
      if (++depth > MAX_NESTING) return true;
    } else if ((char === ']' || char === '}') && depth > 0) depth--;
  }
  return false;
}

export function parseJson(json: string): Value | undefined {
  if (nestsTooDeep(json)) return undefined;
  const errors: ParseError[] = [];
  const tree = parseTree(json, errors, { allowTrailingComma: true });
  return tree && errors.length === 0 ? nodeValue(tree, json) : undefined;
}

function nodeValue(node: Node, json: string): Value {
  const children = node.children ?? [];
  if (node.type === 'number') return exactNumber(json.slice(node.offset, node.offset + node.length));
  if (node.type === 'array') return children.map((child) => nodeValue(child, json));
  if (node.type !== 'object') return node.value as Value;
  return Object.fromEntries(
    children.map(({ children: [name, value] = [] }) => [name?.value, value ? nodeValue(value, json) : null]),
  );
}

/** In a workbook with formulas, a dash among numbers stands for none, and a formula gives whatever text its author chose. */
export const isMeantInWorkbook = (text: string, isResult: boolean): boolean =>
  /^\s*[-–—]\s*$/.test(text) || (isResult && !isExcelError(text));

export const isExcelError = (text: string): boolean => /^#[A-Z/\d]+[!?]?$/.test(text);
