// Spells JSON values, and keeps the spacing, quotes and comments of the text that they replace.
import { lineEndOf } from '../../text/encoding';
import {
  contentOf,
  endOf,
  nameOf,
  sourceOf,
  type Entry,
  type Located,
  type TreeNode,
  type TreeSyntax,
} from '../layer/tree';
import { arrange } from './arrange';
import { literal } from './literal';
import { parseJsonTree } from './parse';

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** JSON5's `0x1F`, `+1`, `.5` and `5.` as a cell can hold them. Any other number stays as the file has it. */
function plainDigits(number: string): string {
  if (!/^\+|^-?(?:0[xX]|\.)|\.(?!\d)/.test(number)) return number;
  const [sign, digits] = [number.startsWith('-') ? '-' : '', number.replace(/^[+-]/, '')];
  return (
    sign +
    (/^0x/i.test(digits) ? BigInt(digits).toString() : digits.replace(/^\./, '0.').replace(/\.(?!\d)/, '.0'))
  );
}

/** Writes a value on one line and without comments, but with every number and string as the file has it. */
function compact(node: TreeNode, text: string): string {
  const parts = () => node.children!.map((child) => compact(child, text));
  if (node.type === 'array') return `[${parts().join(',')}]`;
  if (node.type === 'object') return `{${parts().join(',')}}`;
  if (node.type === 'property') return parts().join(':');
  const written = text.slice(node.offset, endOf(node));
  if (node.type === 'number') return plainDigits(written);
  return node.type === 'string' && !written.startsWith('"') ? JSON.stringify(node.value) : written;
}

/** A JSON string in single quotes, if the text that it replaces has those. */
function quotedLike(json: string, model: string): string {
  if (!model.startsWith("'") || !json.startsWith('"')) return json;
  return `'${json.slice(1, -1).replace(/\\.|'/g, (found) => (found === '\\"' ? '"' : found === "'" ? "\\'" : found))}'`;
}

function spellProperty(name: string, value: string, model?: Located): string {
  if (!model) return `${JSON.stringify(name)}: ${value}`;
  const { tree, node } = model;
  const key = node.children![0]!;
  const written = sourceOf({ tree, node: key });
  const isBare = IDENTIFIER.test(written) && IDENTIFIER.test(name);
  const spelled = nameOf(node) === name ? written : isBare ? name : quotedLike(JSON.stringify(name), written);
  return spelled + tree.text.slice(endOf(key), contentOf(node).offset) + value;
}

/** What stands before, between and after a container's children, within `start` and `end`. */
function gapsOf({ tree, node: { children = [] } }: Located, start: number, end: number): string[] {
  return [start, ...children.map(endOf)].map((from, at) =>
    tree.text.slice(from, children[at]?.offset ?? end),
  );
}

function spellContainer(type: 'object' | 'array', entries: Entry[], model?: Located): string {
  const [open, close] = type === 'array' ? '[]' : '{}';
  if (!model) return open + entries.map(({ text }) => text).join(', ') + close;
  const { tree, node } = model;
  if (tree.isLines && node === tree.root) {
    // A comment at the top is about the whole file, so it stays there.
    const start = node.children![0]?.offset ?? 0;
    return (
      tree.text.slice(0, start) +
      arrange(gapsOf(model, start, tree.text.length), entries, lineEndOf(tree.text)).trimStart()
    );
  }
  const inside = arrange(gapsOf(model, node.offset + 1, endOf(node) - 1), entries);
  const isEmptied = node.children!.length > 0 && inside.trim() === '' && node !== tree.root;
  return open + (isEmptied ? '' : inside) + close;
}

/** The value `json` in the place of `model`. Inside an array or object, only what differs is written anew. */
function rewriteValue({ tree, node }: Located, json: string): string {
  const merge = (old: TreeNode | undefined, next: TreeNode): string => {
    if (!next.children || old?.type !== next.type) {
      const [text, written] = [compact(next, json), old ? sourceOf({ tree, node: old }) : ''];
      return old && compact(old, tree.text) === text ? written : quotedLike(text, written);
    }
    const before = old.children!;
    const entries = next.children.map((child, at): Entry => {
      const found =
        child.type === 'property' ? before.findIndex((other) => nameOf(other) === nameOf(child)) : at;
      const previous = before[found];
      const value = merge(previous && contentOf(previous), contentOf(child));
      const model = previous ?? before[0];
      const text =
        child.type === 'property'
          ? spellProperty(nameOf(child), value, model && { tree, node: model })
          : value;
      return { origin: previous ? found : null, text };
    });
    return spellContainer(next.type as 'object' | 'array', entries, { tree, node: old });
  };
  return merge(node, parseJsonTree(json, 'json').root);
}

export const jsonSyntax: TreeSyntax = {
  parse: parseJsonTree,
  cellText: (node, text) =>
    node.type === 'null' ? '' : node.type === 'string' ? (node.value as string) : compact(node, text),
  spellValue(cell, notation, kind, model) {
    const json = literal(cell, notation, kind);
    return model ? rewriteValue(model, json) : json;
  },
  spellProperty,
  spellContainer,
};
