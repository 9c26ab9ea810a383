// Rewrites parts of a JSON text, and keeps the spacing and comments around them.
import { parseTree, type Node } from 'jsonc-parser';
import { lineEndOf } from '../../text/encoding';
import { arrange, type Child } from './arrange';
import { contentOf, endOf, nameOf } from './document';
import { compact } from './read';

export const sourceOf = (node: Node, text: string): string => text.slice(node.offset, endOf(node));

/** What stands before, between and after a container's children, within `start` and `end`. */
function gapsOf({ children = [] }: Node, text: string, start: number, end: number): string[] {
  return [start, ...children.map(endOf)].map((from, at) => text.slice(from, children[at]?.offset ?? end));
}

export function rewriteChildren(container: Node, text: string, children: Child[]): string {
  const [open, close] = [container.offset, endOf(container) - 1];
  return text[open]! + arrange(gapsOf(container, text, open + 1, close), children) + text[close]!;
}

/** Rewrites the rows of JSON Lines. A comment at the top is about the whole file, so it stays there. */
export function rewriteLines(container: Node, text: string, children: Child[]): string {
  const start = container.children![0]?.offset ?? 0;
  const gaps = gapsOf(container, text, start, text.length);
  return text.slice(0, start) + arrange(gaps, children, lineEndOf(text)).trimStart();
}

/** A property with another name or value, and the same spacing around its colon. */
export function rewriteProperty(model: Node | undefined, text: string, name: string, value: string): string {
  if (!model) return `${JSON.stringify(name)}: ${value}`;
  const key = model.children![0]!;
  const written = nameOf(model) === name ? sourceOf(key, text) : JSON.stringify(name);
  return written + text.slice(endOf(key), contentOf(model).offset) + value;
}

/** `node` with the value `json`. Inside an array or object, only what differs is written anew. */
export function rewriteValue(node: Node, text: string, json: string): string {
  const wanted = parseTree(json, [], { allowTrailingComma: true })!;
  const merge = (old: Node | undefined, next: Node): string => {
    if (old?.type !== next.type || !next.children) return compact(next, json);
    const before = old.children!;
    const children = next.children.map((child, at): Child => {
      const found =
        child.type === 'property' ? before.findIndex((other) => nameOf(other) === nameOf(child)) : at;
      const previous = before[found];
      const value = merge(previous && contentOf(previous), contentOf(child));
      const written =
        child.type === 'property'
          ? rewriteProperty(previous ?? before[0], text, nameOf(child), value)
          : value;
      return { origin: previous ? found : null, text: written };
    });
    return rewriteChildren(old, text, children);
  };
  return merge(node, wanted);
}
