// Reads the XML of a workbook's part as a tree, in which each element knows its place in the text.
import { Parser } from 'htmlparser2';
import { refuse } from '../../../../core/base/problems';

export interface Tree {
  /** With its namespace prefix, if it has one. */
  tag: string;
  /** Without its namespace prefix. Attributes keep theirs. */
  name: string;
  attributes: Record<string, string>;
  children: Tree[];
  text: string;
  start: number;
  innerStart: number;
  innerEnd: number;
  /** Null if the element is never closed. */
  end: number | null;
}

/** A long list, such as a sheet's rows. To save memory, its items are handed to `visit` and left out of the tree. */
interface LongList {
  name: string;
  visit(item: Tree): void;
}

/** Far deeper than any real part. Deeper elements are attached at this depth, so that no walk overflows the stack. */
const MAX_DEPTH = 100;

function newTree(tag: string, attributes: Tree['attributes'], start: number, innerStart: number): Tree {
  const name = tag.slice(tag.indexOf(':') + 1);
  return {
    tag,
    name,
    attributes,
    children: [],
    text: '',
    start,
    innerStart,
    innerEnd: innerStart,
    end: null,
  };
}

/** The elements at the top of `xml` are the children of the result. */
export function parseTree(xml: string, list?: LongList): Tree {
  const open = [newTree('', {}, 0, 0)];
  const innermost = () => open[Math.min(open.length, MAX_DEPTH) - 1]!;
  let openList: Tree | undefined;
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        const tree = newTree(tag, attributes, xml.lastIndexOf('<', parser.endIndex), parser.endIndex + 1);
        if (tree.name === list?.name) openList = tree;
        open.push(tree);
      },
      ontext(text) {
        // XML reads every line end as a line feed, unless it is written as an entity.
        const hasReturn = text.includes('\r') && xml[parser.startIndex] !== '&';
        innermost().text += hasReturn ? text.replace(/\r\n?/g, '\n') : text;
      },
      onclosetag(_, isImplied) {
        // The parser also closes a start tag that is cut off, which it never reported as open.
        if (open.length === 1) return;
        const tree = open.pop()!;
        if (!isImplied) {
          tree.innerEnd = xml.lastIndexOf('<', parser.endIndex);
          tree.end = xml.indexOf('>', parser.endIndex) + 1;
        } else if (xml[tree.innerStart - 2] === '/') tree.end = tree.innerStart;
        else if (openList) refuse('damagedWorkbook');
        if (tree === openList) openList = undefined;
        if (innermost() === openList) list!.visit(tree);
        else innermost().children.push(tree);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return open[0]!;
}

/** The children of the part's one top element. */
export const topElements = (xml: string): Tree[] => parseTree(xml).children[0]?.children ?? [];

export const childOf = (tree: Tree | undefined, name: string): Tree | undefined =>
  tree?.children.find((child) => child.name === name);

/** The outermost elements that have one of these names. */
export function descendants(tree: Tree, ...names: string[]): Tree[] {
  const found: Tree[] = [];
  const visit = (child: Tree): unknown =>
    names.includes(child.name) ? found.push(child) : child.children.forEach(visit);
  tree.children.forEach(visit);
  return found;
}

/** The id of the relationship that an element points to, whatever its prefix. */
export const linkIdOf = ({ attributes }: Pick<Tree, 'attributes'>): string | undefined =>
  Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';
