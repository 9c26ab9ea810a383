// Finds where a formula compares a column with a fixed value, which may be a key: `where Drops.itemId = 104`.
import type { Node } from '../syntax/parse';
import type { Book } from './book';
import type { Mention } from './compiler';
import { identityOf } from './results';

export function childrenOf(node: Node): Node[] {
  if (node.kind === 'literal') return [];
  if (node.kind === 'path') return node.from ? [node.from] : [];
  if (node.kind === 'index') return [node.from, ...node.keys];
  return node.kind === 'call' && node.where ? [...node.args, node.where] : node.args;
}

/** `mentions` are those that compiling the formula gave, which say what column each name means. */
export function comparedValues(book: Book, node: Node, mentions: readonly Mention[]): Mention[] {
  const inner = childrenOf(node).flatMap((child) => comparedValues(book, child, mentions));
  const isEquality = node.kind === 'operation' && (node.operator === '=' || node.operator === '<>');
  const isSearch = node.kind === 'call' && node.name.text.toLowerCase() === 'contains';
  if (!isEquality && !isSearch) return inner;
  const literal = node.args.find((arg) => arg.kind === 'literal');
  const path = node.args.find((arg) => arg.kind === 'path');
  const named = mentions.find(({ kind, end }) => kind === 'column' && end === path?.end);
  if (!literal || named?.kind !== 'column') return inner;
  const { table, column } = named;
  // In anything but a list, `contains` looks for a piece of text.
  const isList = book.sheet(table).head.columns.some(({ id, type }) => id === column && type === 'list');
  if (isSearch && !isList) return inner;
  const { start, end } = literal;
  return [...inner, { kind: 'value', table, column, value: identityOf(literal.value), start, end }];
}
