// A part as a tree, to describe it. Nothing is written from one, so it need not keep how the part was spelled.
import { unescapeXml } from '../parts/xml';

export interface Tree {
  /** Without its namespace prefix. Attributes keep theirs. */
  name: string;
  attributes: Record<string, string>;
  children: Tree[];
  text: string;
}

const TOKEN = /<(\/?)(?:[\w.-]+:)?([\w.-]+)((?:[^<>"']|"[^"]*"|'[^']*')*)>|<[?!][^>]*>|([^<]+)/g;
const ATTRIBUTE = /([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
/** Far deeper than any real part. What lies below is taken as lying at this depth. */
const MAX_DEPTH = 100;

export const attributesOf = (text: string): Tree['attributes'] =>
  Object.fromEntries(
    [...text.matchAll(ATTRIBUTE)].map(([, name, double, single]) => [name, unescapeXml(double ?? single!)]),
  );

/** The elements at the top of `xml` are the children of the result. */
export function parseTree(xml: string): Tree {
  const open: Tree[] = [{ name: '', attributes: {}, children: [], text: '' }];
  for (const [, closes, name, attributes = '', text] of xml.matchAll(TOKEN)) {
    const parent = open[Math.min(open.length, MAX_DEPTH) - 1]!;
    if (text !== undefined) parent.text += unescapeXml(text);
    else if (closes && open.length > 1) open.pop();
    else if (name && !closes) {
      const node = { name, attributes: attributesOf(attributes), children: [], text: '' };
      parent.children.push(node);
      if (!attributes.endsWith('/')) open.push(node);
    }
  }
  return open[0]!;
}

/** The children of the part's one top element. */
export const topElements = (xml: string): Tree[] => parseTree(xml).children[0]?.children ?? [];

export const childOf = (tree: Tree | undefined, name: string): Tree | undefined =>
  tree?.children.find((child) => child.name === name);

export const descendants = (tree: Tree, name: string): Tree[] =>
  tree.children.flatMap((child) => (child.name === name ? [child] : descendants(child, name)));

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';
