// Reads XML as a tree, in which each element knows its place in the text. It passes over faults in the markup.
import { Parser } from 'htmlparser2';

export interface XmlTree {
  /** With its namespace prefix, if it has one. */
  tag: string;
  /** Without its namespace prefix. Attributes keep theirs. */
  name: string;
  attributes: Record<string, string>;
  children: XmlTree[];
  text: string;
  start: number;
  innerStart: number;
  innerEnd: number;
  /** Null if the element is never closed. */
  end: number | null;
}

/** A long list, such as a sheet's rows. To save memory, its items are handed to `visit` and left out of the tree. */
export interface LongList {
  name: string;
  visit(item: XmlTree, list: XmlTree): void;
}

interface XmlHandlers {
  list?: LongList;
  onOpen?(depth: number): void;
  onUnclosed?(isInList: boolean): void;
}

/** Far deeper than any real file. Deeper elements are attached at this depth, so that no walk overflows the stack. */
const MAX_DEPTH = 100;

function newTree(tag: string, attributes: XmlTree['attributes'], start: number, innerStart: number): XmlTree {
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
export function parseXml(xml: string, { list, onUnclosed, onOpen }: XmlHandlers = {}): XmlTree {
  const open = [newTree('', {}, 0, 0)];
  const innermost = () => open[Math.min(open.length, MAX_DEPTH) - 1]!;
  let openList: XmlTree | undefined;
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        const tree = newTree(tag, attributes, xml.lastIndexOf('<', parser.endIndex), parser.endIndex + 1);
        if (tree.name === list?.name) openList = tree;
        open.push(tree);
        onOpen?.(open.length - 1);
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
        else onUnclosed?.(openList !== undefined);
        if (tree === openList) openList = undefined;
        if (innermost() === openList) list!.visit(tree, innermost());
        else innermost().children.push(tree);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return open[0]!;
}
