import type { Pieces } from '../../text/form';
import { contentOf, endOf, nameOf, type TreeNode } from '../layer/tree';

/**
 * Cuts the text into each value, and what leads up to it: the comma, spaces, comments and its name. That lead is named
 * by position, so that reordering properties counts as a change of formatting.
 */
export function piecesOf(text: string, root: TreeNode): Pieces {
  const pieces: Pieces = [];
  let copied = 0;
  const cut = (place: string, end: number) => {
    pieces.push([place, text.slice(copied, end)]);
    copied = end;
  };
  const walk = (node: TreeNode, path: string) => {
    if (!node.children) return cut(path, endOf(node));
    const counts = new Map<string, number>();
    node.children.forEach((child, at) => {
      cut(`Before item ${at + 1} of ${path}`, contentOf(child).offset);
      const name = child.type === 'property' ? JSON.stringify(nameOf(child)) : `${at}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      walk(contentOf(child), `${path}[${name}]${counts.get(name)! > 1 ? ` (${counts.get(name)})` : ''}`);
    });
    cut(`The end of ${path}`, endOf(node));
  };
  cut('The start of the file', root.offset);
  walk(root, '$');
  cut('The end of the file', text.length);
  return pieces;
}
