// Reads the lists that tables of spawns keep in one cell: `101&102`, `[70, 30]` or `bat:5, rat:3`.
import { meansNoRow } from '../project/references';
import { parseJson } from '../tables/values';

/** The first of these that a cell has separates its items, so that `0,5;1,5` is two numbers. */
const SEPARATORS = ['&', '|', ';', '\n', ',', '+', '/'];

export const separatorIn = (text: string): string | undefined =>
  SEPARATORS.find((mark) => text.includes(mark));

/** The items of a cell. A list of lists is laid end to end. */
export function splitItems(text: string): string[] {
  const json = text.startsWith('[') ? parseJson(text) : undefined;
  const separator = separatorIn(text) ?? (/^[\d.\s]+$/.test(text) ? /\s+/ : undefined);
  const items = Array.isArray(json)
    ? (json as unknown[]).flat(Infinity).map(String)
    : separator
      ? text.split(separator)
      : [text];
  return items.map((item) => item.trim()).filter(Boolean);
}

const WITH_AMOUNT = /^(.*\S)(?:\s*[:*×=]\s*|\s+[xX]\s*)(\d+(?:\.\d+)?%?)$/;

const AMOUNT_FIRST = /^(\d+)(?:\s*[*×]\s*|\s*[xX]\s+|\s+)(\p{L}.*)$/u;

/** Takes an item such as `bat:5`, `bat x5`, `5 bat` or `5x bat` apart. */
export function splitAmount(item: string): { name: string; amount?: string } {
  const [, name, amount] = WITH_AMOUNT.exec(item) ?? [];
  if (name !== undefined) return { name, amount };
  const [, first, rest = item] = AMOUNT_FIRST.exec(item) ?? [];
  return { name: rest, amount: first };
}

/** Gives an item another name, and keeps its number as it is spelled. */
export function withName(item: string, name: string): string {
  const old = splitAmount(item).name;
  return item.startsWith(old) ? name + item.slice(old.length) : item.slice(0, -old.length) + name;
}

/** Whether a text is what designers type in a cell to show that they left it empty on purpose. */
export const isBlankMark = (text: string): boolean => /^(?:[-–—―－]+|[x×]|없음|なし|无)$/i.test(text.trim());

/** Whether a name stands for no enemy, wave or group. */
export const meansNone = (name: string): boolean => meansNoRow(name) || isBlankMark(name);
