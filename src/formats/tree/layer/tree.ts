// The one tree that every nested format is read into. A format only parses text and spells values. The rest of this
// folder turns trees into tables, and edits to those tables into text.
import type { Notation } from '../../../core/tables/table';

/** A value with its place in the text. An object's children are properties, whose children are a name and a value. */
export interface TreeNode {
  type: 'object' | 'array' | 'property' | 'string' | 'number' | 'boolean' | 'null';
  offset: number;
  length: number;
  /** A string's content, without its quotes and escapes. */
  value?: unknown;
  children?: TreeNode[];
}

export interface Tree {
  text: string;
  root: TreeNode;
  /** The file's path from its folder, if it is one of a set. */
  name?: string;
  /** Whether the root is a stand-in array for a file that has a value on each line. */
  isLines?: boolean;
}

/** A node together with the tree that it is in. */
export interface Located {
  tree: Tree;
  node: TreeNode;
}

/** The text that a container's child should have, and its position among the model's children, or null if it is new. */
export interface Entry {
  origin: number | null;
  text: string;
}

/** What a nested format has to supply. Where a `model` is given, the new text keeps its spacing and comments. */
export interface TreeSyntax {
  parse(text: string, extension: string): Tree;
  /** A node as the text of one cell. A list or an object is written as JSON. */
  cellText(node: TreeNode, text: string): string;
  /** A cell's text as a value. It is of the given `kind` if the text allows that. */
  spellValue(cell: string, notation: Notation, kind: TreeNode['type'] | undefined, model?: Located): string;
  spellProperty(name: string, value: string, model?: Located): string;
  spellContainer(type: 'object' | 'array', entries: Entry[], model?: Located): string;
}

export const endOf = (node: TreeNode): number => node.offset + node.length;
export const sourceOf = ({ tree, node }: Located): string => tree.text.slice(node.offset, endOf(node));
export const nameOf = (property: TreeNode): string => property.children![0]!.value as string;
/** A property's value, or an array's item itself. */
export const contentOf = (child: TreeNode): TreeNode =>
  child.type === 'property' ? child.children![1]! : child;
export const contents = (container: TreeNode): TreeNode[] => container.children!.map(contentOf);
/** A property's name, or an item's position. */
export const stepTo = (child: TreeNode, at: number): string =>
  child.type === 'property' ? nameOf(child) : String(at);

const AMOUNT = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
/** A number, or one in quotes, as games with very large numbers keep them. */
export const isAmount = ({ type, value }: TreeNode): boolean =>
  type === 'number' || (type === 'string' && AMOUNT.test(value as string));
export const isRecord = (node: TreeNode): boolean => node.type === 'object';
export const isContainer = (node: TreeNode): boolean => node.type === 'object' || node.type === 'array';
export const holdsRecords = (node: TreeNode): boolean =>
  node.type === 'array' && node.children!.some(isRecord);
export const fieldsOf = (record: TreeNode): string[] => record.children!.map(nameOf);

/** Of two properties with one name, the last is the one that counts. */
export function childAt(container: TreeNode | undefined, step: string): TreeNode | undefined {
  if (container?.type === 'array') return container.children![Number(step)];
  const property =
    container?.type === 'object' && container.children!.findLast((child) => nameOf(child) === step);
  return property ? contentOf(property) : undefined;
}

export const nodeAt = (root: TreeNode | undefined, path: readonly string[]): TreeNode | undefined =>
  path.reduce(childAt, root);

/** Whether these are records of one kind: on average, each has at least half of its fields in common with another. */
export function areAlike(records: readonly TreeNode[]): boolean {
  const counts = new Map<string, number>();
  const names = records.flatMap(fieldsOf);
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.length > 0 && names.filter((name) => counts.get(name)! > 1).length * 2 >= names.length;
}
