// Reads the lists that tables of spawns keep in one cell: `101&102`, `[70, 30]` or `bat:5, rat:3`.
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

/** Takes an item such as `bat:5` or `bat x5` apart. */
export function splitAmount(item: string): { name: string; amount?: string } {
  const [, name = item, amount] = WITH_AMOUNT.exec(item) ?? [];
  return { name, amount };
}
