import { findNodeAtLocation, parseTree, type NodeType } from 'jsonc-parser';
import { refuse } from '../problems';
import { findColumn } from './address';
import { cleanTyped, spellNumber } from './number-style';
import type { Column, TableShape } from './table';
import { nestsTooDeep, parseBoolean, parseJson } from './values';

/** Reads `cost.gold` as the way into a nested column `cost`, unless a column has that very name. */
export function findColumnPath(table: TableShape, name: string): { column: Column; path: string[] } {
  const holds = (column: Column) =>
    (column.type === 'nested' || column.type === 'list') && name.startsWith(`${column.name}.`);
  const outer = table.columns.some((column) => column.name === name) ? undefined : table.columns.find(holds);
  return outer
    ? { column: outer, path: name.slice(outer.name.length + 1).split('.') }
    : { column: findColumn(table, name), path: [] };
}

function nodeAt(json: string, path: readonly string[]) {
  let node = nestsTooDeep(json) ? undefined : parseTree(json);
  for (const step of path) node &&= findNodeAtLocation(node, [node.type === 'array' ? Number(step) : step]);
  return node ?? refuse('noNestedValue', { path: path.join('.') });
}

export function readNested(json: string, path: readonly string[]): string {
  if (path.length === 0) return json;
  const node = nodeAt(json, path);
  return node.type === 'string' ? node.value : json.slice(node.offset, node.offset + node.length);
}

/** A number or a truth value stays one, however its replacement was typed. */
function spellLike(kind: NodeType, typed: string): string | null | undefined {
  if (kind === 'number') return spellNumber(typed, { type: 'decimal' }, { percent: false });
  return kind === 'boolean' ? parseBoolean(cleanTyped(typed))?.toString() : null;
}

/** A nested cell's text with one value in it replaced. Items of a list count from 0. */
export function replaceNested(json: string, path: readonly string[], text: string): string {
  if (path.length === 0) return text;
  const node = nodeAt(json, path);
  const written =
    spellLike(node.type, text) ??
    (node.type !== 'string' && parseJson(text) !== undefined ? text.trim() : JSON.stringify(text));
  return json.slice(0, node.offset) + written + json.slice(node.offset + node.length);
}
