// Parses JSON, JSONC and JSON Lines into trees that remember their offsets, and finds the tables in them.
import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import { refuse } from '../../../core/base/problems';
import { MAX_NESTING, nestsTooDeep } from '../../../core/tables/values';
import { refuseSyntax } from './syntax';

const MAX_WRAPPING = 3;
const MAX_TABLES = 100;

export interface JsonTable {
  /** The property names that lead to the table, joined by slashes. */
  part: string;
  /** An array, an object of rows by key, or for JSON Lines a stand-in array that spans the file. */
  container: Node;
  isLines: boolean;
}

export const endOf = (node: Node): number => node.offset + node.length;
export const nameOf = (property: Node): string => property.children![0]!.value as string;
/** A property's value, or an array's item itself. */
export const contentOf = (child: Node): Node => (child.type === 'property' ? child.children![1]! : child);

function parse(text: string): { root: Node | undefined; error: ParseError | undefined } {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  // Unity and Python write NaN and Infinity. As numbers of the same length they keep every offset, and cells are cut
  // from the original text.
  const words = errors.filter(({ offset, length }) =>
    /^(?:NaN|Infinity)$/.test(text.slice(offset, offset + length)),
  );
  if (words.length === 0) return { root, error: errors[0] };
  const chars = text.split('');
  for (const { offset, length } of words) chars.fill('0', offset, offset + length)[offset + 1] = '.';
  return parse(chars.join(''));
}

function shift(node: Node, by: number): Node {
  return { ...node, offset: node.offset + by, children: node.children?.map((child) => shift(child, by)) };
}

function parseLines(text: string): JsonTable {
  const children = [...text.matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) => {
    const { root, error } = parse(line);
    if (error) refuseSyntax(text, error, index);
    return root ? [shift(root, index)] : [];
  });
  return { part: '', container: { type: 'array', offset: 0, length: text.length, children }, isLines: true };
}

const isRecord = (node: Node) => node.type === 'object';
const isScalar = (node: Node) => node.type !== 'object' && node.type !== 'array';
const contents = (node: Node) => node.children!.map(contentOf);

/** `{"orc": {…}, "elf": {…}}`, where the values are rows that have fields in common. */
function isKeyed(node: Node): boolean {
  const rows = contents(node);
  if (rows.length === 0 || !rows.every((row) => isRecord(row) || row.type === 'null') || !rows.some(isRecord))
    return false;
  const records = rows.filter(isRecord);
  const names = records.flatMap((row) => row.children!.map(nameOf));
  if (records.length > 1) return new Set(names).size < names.length;
  return contents(records[0]!).some(isScalar) && !contents(records[0]!).some(holdsRecords);
}

const holdsRecords = (node: Node) => node.type === 'array' && node.children!.some(isRecord);

function tablesIn(node: Node, path: string[]): JsonTable[] {
  const table = { part: path.join('/'), container: node, isLines: false };
  if (node.type === 'array') return path.length === 0 || holdsRecords(node) ? [table] : [];
  if (!isRecord(node) || path.length > MAX_WRAPPING) return [];
  if (isKeyed(node)) return [table];
  // Lists by id, such as each monster's drops, are one table and not hundreds.
  const isById =
    node.children!.length > MAX_TABLES || node.children!.every((property) => /^\d+$/.test(nameOf(property)));
  if (isById && contents(node).some(holdsRecords)) return [table];
  const inner = node.children!.flatMap((property) =>
    tablesIn(contentOf(property), [...path, nameOf(property)]),
  );
  if (inner.length > 0 || path.length > 0) return inner;
  const [only, second] = node.children!;
  if (only && !second && contentOf(only).type === 'array')
    return [{ ...table, part: nameOf(only), container: contentOf(only) }];
  // Plain settings become a table of names and values.
  return [table];
}

/** The tree of a text in which `findTables` has found tables. */
export function rootOf(text: string, extension: string): Node {
  const [first] = findTables(text, extension);
  return first!.isLines ? first!.container : parse(text).root!;
}

export function findTables(text: string, extension: string): JsonTable[] {
  if (nestsTooDeep(text)) refuse('nestedTooDeep', { limit: MAX_NESTING });
  if (extension === 'jsonl' || extension === 'ndjson') return [parseLines(text)];
  const { root, error } = parse(text);
  if (error) {
    const firstEndsItsLine =
      root?.type === 'object' &&
      error.offset >= endOf(root) &&
      !/[\r\n]/.test(text.slice(root.offset, endOf(root)));
    return firstEndsItsLine ? [parseLines(text)] : refuseSyntax(text, error);
  }
  const tables = root ? tablesIn(root, []) : [];
  if (tables.length === 0) refuse('noTable');
  return tables.filter(({ part }, at) => tables.findLastIndex((other) => other.part === part) === at);
}
