import { findNodeAtLocation, parseTree, type NodeType } from 'jsonc-parser';
import { refuse } from '../base/problems';
import { findColumn } from './address';
import { cleanTyped, spellNumber } from './number-style';
import type { Column, TableShape } from './table';
import { nestsTooDeep, parseBoolean, parseJson } from './values';

/** Reads `cost.gold` as the field `gold` of the nested column `cost`, unless a column has that whole name. */
export function findColumnPath(table: TableShape, name: string): { column: Column; path: string[] } {
  const holds = (column: Column) =>
    (column.type === 'nested' || column.type === 'list') && name.startsWith(`${column.name}.`);
  const outer = table.columns.some((column) => column.name === name) ? undefined : table.columns.find(holds);
  return outer
    ? { column: outer, path: name.slice(outer.name.length + 1).split('.') }
    : { column: findColumn(table, name), path: [] };
}

function findNode(json: string, path: readonly string[]) {
  let node = nestsTooDeep(json) ? undefined : parseTree(json);
  for (const step of path) node &&= findNodeAtLocation(node, [node.type === 'array' ? Number(step) : step]);
  return node;
}

const nodeAt = (json: string, path: readonly string[]) =>
  findNode(json, path) ?? refuse('noNestedValue', { path: path.join('.') });

export function readNested(json: string, path: readonly string[]): string {
  if (path.length === 0) return json;
  const node = nodeAt(json, path);
  return node.type === 'string' ? node.value : json.slice(node.offset, node.offset + node.length);
}

/** Like `readNested`, but empty where the cell has nothing at that path. */
export function nestedText(json: string, path: readonly string[]): string {
  if (path.length === 0) return json;
  return (findNode(json, path)?.type ?? 'null') === 'null' ? '' : readNested(json, path);
}

/** The path to each plain value in a nested cell. Fields with a dot in their name have no address, and are skipped. */
export function nestedPaths(json: string): string[][] {
  const below = (value: unknown, path: string[]): string[][] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([step, inner]) =>
          step.includes('.') ? [] : below(inner, [...path, step]),
        )
      : [path];
  return below(parseJson(json), []).filter((path) => path.length > 0);
}

/** Spells the text that replaces a number or a boolean as one too, or returns nothing where it cannot be one. */
function spellLike(kind: NodeType, typed: string): string | null | undefined {
  if (kind === 'number') return spellNumber(typed, { type: 'decimal' }, { percent: false });
  return kind === 'boolean' ? parseBoolean(cleanTyped(typed))?.toString() : null;
}

/** The kind of value that all of these cells have at a path, where they have one. */
function sharedKind(cells: readonly string[], path: readonly string[]): NodeType | undefined {
  const kinds = new Set(cells.flatMap((json) => findNode(json, path)?.type ?? []));
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

/**
 * Replaces one value in a nested cell's text. Items of a list count from 0. `others` gives more cells of the column: if
 * they all have a number at this path, text that corrects a TBD there is stored as a number.
 */
export function replaceNested(
  json: string,
  path: readonly string[],
  text: string,
  others: () => string[] = () => [],
): string {
  if (path.length === 0) return text;
  const node = nodeAt(json, path);
  const kind = (node.type === 'string' && sharedKind(others(), path)) || node.type;
  const written =
    spellLike(kind, text) ??
    (node.type !== 'string' && parseJson(text) !== undefined ? text.trim() : JSON.stringify(text));
  return json.slice(0, node.offset) + written + json.slice(node.offset + node.length);
}
