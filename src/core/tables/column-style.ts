// Writes what was typed or pasted as the rest of its column is written, since that is what the game is known to read.
import { cleanTyped, numberStyleOf, readTypedNumber, spellNumber } from './number-style';
import { inDigits } from './quantities';
import { isNumeric, type Notation } from './table';
import { isTbd, parseBoolean, parseCell, parseJson, spellBoolean } from './values';

/** The characters that may separate a list's items, the likeliest first. */
export const SEPARATORS = [';', '|', ','];

const NAME = /^[\p{L}\p{N}\p{M}_.-]+$/u;
/** Matches `101,102`, which is more likely two ids than one number. `1,200` does not match. */
const IDS = /^[1-9]\d\d(?:,[1-9]\d\d)+$/;

/** Rewrites typed text in a column's style. It returns undefined for text that the column cannot hold. */
type Speller = (typed: string) => string | undefined;

function numberSpeller(notation: Notation, texts: readonly string[]): Speller {
  const style = numberStyleOf(texts, notation);
  return (typed) => spellNumber(inDigits(typed, notation), notation, style) ?? undefined;
}

function booleanSpeller(texts: readonly string[]): Speller {
  const spellings = [...new Set(texts.map((text) => text.trim()))].filter(
    (text) => parseBoolean(text) !== null,
  );
  return (typed) => {
    const text = cleanTyped(typed);
    if (parseBoolean(text) !== null && (spellings.length === 0 || spellings.includes(text))) return text;
    const value =
      parseBoolean(text) ??
      (/^(?:on|o|참|예)$/i.test(text) ? true : /^(?:off|x|거짓|아니[오요])$/i.test(text) ? false : null);
    return value === null ? undefined : spellBoolean(value, spellings);
  };
}

/** The items of a list that was typed with one of these marks between them, or as one item. */
function splitList(text: string, marks: readonly string[], { decimalComma }: Notation): string[] | undefined {
  const isNumber = (part: string) => readTypedNumber(part, decimalComma) !== null;
  const clean = cleanTyped(text);
  if (isNumber(clean) && (decimalComma || !IDS.test(clean))) return [clean];
  const mark = marks.find((candidate) => clean.includes(candidate));
  const parts = (mark ? clean.split(mark) : [clean]).map((part) => part.trim());
  return parts.every((part) => isNumber(part) || NAME.test(part)) ? parts : undefined;
}

/** A leading zero marks a code, which is not a number. */
const spellItem = (text: string, item: Notation): string | null =>
  /^0\d/.test(text) ? null : spellNumber(text, item, { percent: false });

function jsonListSpeller(notation: Notation, texts: readonly string[]): Speller {
  const items = texts.flatMap((text) => parseJson(text) ?? []);
  const quotesAll = items.length > 0 && items.every((item) => typeof item === 'string');
  const glue = texts.some((text) => text.includes(', ')) ? ', ' : ',';
  const spell = (part: string) =>
    (quotesAll ? null : (spellItem(part, { type: 'decimal' }) ?? /^(?:true|false|null)$/.exec(part)?.[0])) ??
    JSON.stringify(part);
  return (typed) => {
    const whole = [typed.trim(), cleanTyped(typed)].find((text) => Array.isArray(parseJson(text)));
    if (whole) return whole;
    const inner = cleanTyped(typed).replace(/^\[(.*)\]$/s, '$1');
    const parts = splitList(inner, SEPARATORS, notation);
    if (parts) return `[${parts.map(spell).join(glue)}]`;
    return parseJson(`[${typed}]`) ? `[${typed.trim()}]` : undefined;
  };
}

function partedListSpeller(notation: Notation, separator: string, texts: readonly string[]): Speller {
  const item: Notation = { type: notation.item ?? 'text', decimalComma: notation.decimalComma };
  const parted = texts.filter((text) => text.includes(separator));
  const glue = parted.length > 0 && parted.every((text) => text.includes(`${separator} `)) ? ' ' : '';
  // A mark that the cells hold beside the separator is part of their items, as in `gem;2|gold;50`.
  const foreign = SEPARATORS.filter((mark) => !texts.some((text) => text.includes(mark)));
  const spell = (part: string) => (isNumeric(item) ? spellItem(part.trim(), item) : null) ?? part.trim();
  const itemsIn = (typed: string): string[] => {
    const json = typed.trim().startsWith('[') ? parseJson(typed) : undefined;
    const isItem = (part: unknown) => typeof part !== 'object' && !String(part).includes(separator);
    if (Array.isArray(json) && json.every(isItem) && !texts.some((text) => text.includes('[')))
      return json.map(String);
    const text = isNumeric(item) ? cleanTyped(typed) : typed;
    // Until some cell has the separator, it is only a default, and the column takes the one that is typed.
    if (text.includes(separator) || parted.length === 0) return text.split(separator);
    // Between words, a comma is more often part of a sentence.
    const marks = foreign.filter((mark) => mark !== ',' || isNumeric(item));
    return (marks.some((mark) => cleanTyped(text).includes(mark)) && splitList(text, marks, item)) || [text];
  };
  return (typed) =>
    parted.length === 0 && IDS.test(cleanTyped(typed))
      ? cleanTyped(typed)
      : itemsIn(typed)
          .map(spell)
          .join(separator + glue);
}

function spellerFor(notation: Notation, texts: readonly string[]): Speller {
  const { type, separator, item = 'text' } = notation;
  if (isNumeric(notation)) return numberSpeller(notation, texts);
  if (type === 'boolean') return booleanSpeller(texts);
  if (type === 'reference') return spellerFor({ ...notation, type: item, item: undefined }, texts);
  if (type !== 'list') return (typed) => typed.trim();
  return separator ? partedListSpeller(notation, separator, texts) : jsonListSpeller(notation, texts);
}

/**
 * Returns a function that rewrites typed text in the style of `texts`, which are cells of the column. It changes the
 * spelling and never the value, and it leaves text that does not fit the column as it was typed.
 */
export function columnSpeller(notation: Notation, texts: readonly string[]): (typed: string) => string {
  const spell = spellerFor(
    notation,
    texts.filter((text) => parseCell(text, notation).state === 'value'),
  );
  return (typed) => {
    if (typed.trim() === '') return '';
    const text = isTbd(typed) ? typed.trim() : spell(typed);
    return text === undefined ? typed : notation.padded && text ? ` ${text}` : text;
  };
}
