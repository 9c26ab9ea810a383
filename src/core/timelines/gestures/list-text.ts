// Changes one item of a list in a cell, and leaves the rest as it was typed.
import { separatorIn, splitAmount, splitItems } from '../../spawns/lists';
import { writeNumber } from '../../tables/numbers';
import { parseJson } from '../../tables/values';

const JSON_ITEM = /"(?:[^"\\]|\\.)*"|[^\s,[\]]+/g;

const isJson = (text: string) => text.startsWith('[') && Array.isArray(parseJson(text));

/** Where each item starts and ends. */
function spansOf(text: string): [start: number, end: number][] {
  if (isJson(text))
    return [...text.matchAll(JSON_ITEM)].flatMap(({ 0: item, index }) =>
      item === '""' ? [] : [[index, index + item.length]],
    );
  let end = 0;
  return splitItems(text).map((item) => {
    const start = text.indexOf(item, end);
    return [start, (end = start + item.length)];
  });
}

/** An item as its list writes it. In JSON, a number stays bare unless the item beside it is quoted. */
const spellItem = (text: string, item: string, beside: string) =>
  isJson(text) && (beside.startsWith('"') || typeof parseJson(item) !== 'number')
    ? JSON.stringify(item)
    : item;

export function replaceItem(text: string, position: number, change: (item: string) => string): string {
  const [start, end] = spansOf(text)[position] ?? [];
  if (start === undefined) return appendItem(text, change(''));
  const old = text.slice(start, end);
  const item = change(isJson(text) && old.startsWith('"') ? String(parseJson(old)) : old);
  return text.slice(0, start) + spellItem(text, item, old) + text.slice(end);
}

export function removeItem(text: string, position: number): string {
  const spans = spansOf(text);
  const [own, before, after] = [spans[position], spans[position - 1], spans[position + 1]];
  if (!own) return text;
  if (after) return text.slice(0, own[0]) + text.slice(after[0]);
  return before ? text.slice(0, before[1]) + text.slice(own[1]) : isJson(text) ? '[]' : '';
}

/** `others` are the column's other cells, and `separator` its own. They show the style for a list that is still short. */
export function appendItem(text: string, item: string, others: string[] = [], separator?: string): string {
  const model = [text, ...others].find((any) => spansOf(any).length > 1);
  const [first, second] = model === undefined ? [] : spansOf(model);
  const usual = isJson(text) ? ',' : (separator ?? separatorIn(text) ?? ';');
  const gap = second ? model!.slice(first![1], second[0]) : usual;
  const last = spansOf(text).at(-1);
  if (!last) return [text, ...others].some(isJson) ? `[${spellItem('[]', item, '')}]` : item;
  const added = spellItem(text, item, text.slice(...last));
  return (
    text.slice(0, last[1]) +
    (isJson(text) && !/^\s*,\s*$/.test(gap) ? ',' : gap) +
    added +
    text.slice(last[1])
  );
}

/** A number in the style of the one that it replaces, as in `70%`, `0,5` or `1.0`. */
export function spellLike(old: string, value: number, decimalComma = false): string {
  const hasComma = decimalComma || old.includes(',');
  if (old.endsWith('%')) return `${writeNumber(value * 100, hasComma)}%`;
  const point = /[.,]0$/.exec(old)?.[0] ?? '';
  return writeNumber(value, hasComma) + (Number.isInteger(value) ? point : '');
}

/** Gives an item such as `bat:5` or `bat` another number. */
export function withAmount(item: string, value: number): string {
  const { name, amount } = splitAmount(item);
  if (amount === undefined) return `${item}:${writeNumber(value)}`;
  if (item.startsWith(name)) return item.slice(0, -amount.length) + spellLike(amount, value);
  // Only a whole number can stand before the name.
  return Number.isInteger(value) ? value + item.slice(amount.length) : `${name}:${writeNumber(value)}`;
}
