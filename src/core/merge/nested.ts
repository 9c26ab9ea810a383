// Merges a cell that holds a JSON object, where the two sides have changed different values in it.
import { parseTree, type Node } from 'jsonc-parser';
import { parseJson } from '../tables/values';
import { isSameData, type Side } from './conflicts';

interface Part {
  node: Node;
  json: string;
}

const textOf = ({ node, json }: Part) => json.slice(node.offset, node.offset + node.length);
const isSame = (a: Part, b: Part) => isSameData(parseJson(textOf(a)), parseJson(textOf(b)));

const propertiesOf = ({ node, json }: Part) =>
  new Map(
    node.children!.map(({ children }) => [children![0]!.value as string, { node: children![1]!, json }]),
  );

/** Merges objects property by property. A list counts as one value, because its items have no names to match by. */
function mergeParts(base: Part, mine: Part, theirs: Part): string | undefined {
  if (isSame(base, theirs) || isSame(mine, theirs)) return textOf(mine);
  if (isSame(base, mine)) return textOf(theirs);
  if ([base, mine, theirs].some(({ node }) => node.type !== 'object')) return undefined;
  const [old, own, other] = [propertiesOf(base), propertiesOf(mine), propertiesOf(theirs)];
  const keepsNames = (side: typeof old) =>
    side.size === old.size && [...old.keys()].every((name) => side.has(name));
  // Values are patched into the text of the side that added or removed properties. Only one side may have done so.
  if (!keepsNames(other)) return keepsNames(own) ? mergeParts(base, theirs, mine) : undefined;
  if ([...old].some(([name, part]) => !own.has(name) && !isSame(part, other.get(name)!))) return undefined;

  let text = textOf(mine);
  for (const [name, part] of [...own].sort(([, a], [, b]) => b.node.offset - a.node.offset)) {
    const merged = old.has(name) ? mergeParts(old.get(name)!, part, other.get(name)!) : textOf(part);
    if (merged === undefined) return undefined;
    const start = part.node.offset - mine.node.offset;
    text = text.slice(0, start) + merged + text.slice(start + part.node.length);
  }
  return text;
}

/** Returns undefined if both sides have changed the same value, or if a side is not JSON. */
export function mergeNested({ base, mine, theirs }: Record<Side, string>): string | undefined {
  const texts = [base, mine, theirs];
  if (texts.some((json) => parseJson(json) === undefined)) return undefined;
  const [old, own, other] = texts.map((json) => ({
    json,
    node: parseTree(json, [], { allowTrailingComma: true })!,
  }));
  return mergeParts(old!, own!, other!);
}
