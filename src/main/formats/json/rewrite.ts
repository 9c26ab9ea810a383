// Rewrites parts of a JSON text, and keeps the spacing and comments around them.
import { createScanner, parseTree, type Node } from 'jsonc-parser';
import { contentOf, endOf, nameOf } from './document';
import { compact } from './read';

/** A child of an array or object as it should be written, and which of the old children it is. */
export interface Child {
  origin: number | null;
  text: string;
}

export const sourceOf = (node: Node, text: string): string => text.slice(node.offset, endOf(node));

/** What stands between two children, on either side of the comma. */
function splitGap(gap: string): [before: string, after: string] {
  const scanner = createScanner(gap, true);
  scanner.scan();
  const at = scanner.getTokenOffset();
  return gap[at] === ',' ? [gap.slice(0, at), gap.slice(at + 1)] : ['', gap];
}

const trailingSpace = (gap: string) => /(?:\r?\n)?[ \t]*$/.exec(gap.slice(-400))![0];

export function rewriteChildren(container: Node, text: string, children: Child[]): string {
  const old = container.children!;
  const [open, close] = [text[container.offset]!, text[endOf(container) - 1]!];
  const gapAfter = (at: number) =>
    text.slice(at < 0 ? container.offset + 1 : endOf(old[at]!), old[at + 1]?.offset ?? endOf(container) - 1);
  const unmoved = children.length === old.length && children.every(({ origin }, at) => origin === at);
  if (unmoved)
    return open + gapAfter(-1) + children.map((child, at) => child.text + gapAfter(at)).join('') + close;

  const leadOf = (at: number) => (at === 0 ? gapAfter(-1) : splitGap(gapAfter(at - 1))[1]);
  const usualLead = old.length > 0 ? trailingSpace(leadOf(Math.min(1, old.length - 1))) : '';
  const kept = new Set(children.map(({ origin }) => origin));
  let passed = 0;
  /** The comments in front of deleted children, which may well be about their neighbours. */
  const orphanedUpTo = (end: number) => {
    let comments = '';
    for (; passed < end; passed++) if (!kept.has(passed)) comments += leadOf(passed).trimEnd();
    return comments;
  };
  const onOwnLine = (comments: string, next: string) =>
    comments.includes('//') && !/^[ \t]*\r?\n/.test(next) ? `${comments}\n${next}` : comments + next;

  const parts = children.map(({ origin, text: content }, at) => {
    let lead = origin === null ? usualLead : leadOf(origin);
    if (lead.trim() === '' && (at === 0) !== (origin === 0))
      lead = at === 0 ? trailingSpace(gapAfter(-1)) : usualLead;
    const beforeComma = origin === null || origin === old.length - 1 ? '' : splitGap(gapAfter(origin))[0];
    return onOwnLine(orphanedUpTo(origin ?? 0), lead) + content + beforeComma;
  });
  const tail = gapAfter(old.length - 1);
  const ending = children.length === 0 ? splitGap(tail).join('') : tail;
  const [beforeComma, afterComma] = splitGap(ending);
  const comma = beforeComma.length + afterComma.length < ending.length ? ',' : '';
  return (
    open + parts.join(',') + beforeComma + comma + onOwnLine(orphanedUpTo(old.length), afterComma) + close
  );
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
