// Edits a part's XML in place, so that whatever is not edited stays exactly as it was written.
import { refuse } from '../../../../core/base/problems';
import { descendants, parseTree, type Tree } from './tree';

export interface Element extends Pick<Tree, 'tag' | 'attributes'> {
  /** The attributes exactly as they are written in the start tag. */
  rawAttributes: string;
  inner: string;
}

/** An element, and its place in the text in which it was found. */
export interface FoundElement extends Element {
  start: number;
  end: number;
}

type AttributeChanges = Record<string, string | number | null>;

/** `tree` must have been parsed from `xml`. */
export function elementOf(
  xml: string,
  { tag, attributes, start, innerStart, innerEnd, end }: Tree,
): FoundElement {
  if (end === null) refuse('damagedWorkbook');
  const rawAttributes = xml.slice(
    start + 1 + tag.length,
    innerStart - (end === innerStart ? '/>' : '>').length,
  );
  return { tag, attributes, rawAttributes, inner: xml.slice(innerStart, innerEnd), start, end };
}

/** The outermost elements of this name. `name` may list several, separated by `|`. */
export const elements = (xml: string, name: string): FoundElement[] =>
  descendants(parseTree(xml), ...name.split('|')).map((tree) => elementOf(xml, tree));

export const element = (xml: string, name: string): FoundElement | undefined => elements(xml, name)[0];

/** The `item` elements inside the first `list` element. */
export const itemsOf = (xml: string, list: string, item: string): FoundElement[] =>
  elements(element(xml, list)?.inner ?? '', item);

export const newElement = (tag: string, attributes: AttributeChanges, inner = ''): Element =>
  withAttributes({ tag, attributes: {}, rawAttributes: '', inner }, attributes);

export const writeElement = ({ tag, rawAttributes, inner }: Element): string =>
  inner === '' ? `<${tag}${rawAttributes}/>` : `<${tag}${rawAttributes}>${inner}</${tag}>`;

/** `change` returns each element's replacement, as an element or as XML, or null to leave it as it is. */
export function replaceElements(
  xml: string,
  name: string,
  change: (found: FoundElement) => Element | string | null,
): string {
  let copied = 0;
  const pieces = elements(xml, name).flatMap((found) => {
    const changed = change(found);
    if (changed === null) return [];
    const before = xml.slice(copied, found.start);
    copied = found.end;
    return [before, typeof changed === 'string' ? changed : writeElement(changed)];
  });
  return pieces.join('') + xml.slice(copied);
}

export const prefixOf = ({ tag }: Element): string => tag.slice(0, tag.indexOf(':') + 1);

const ATTRIBUTE = /\s([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g;

/** The offsets of an attribute in `rawAttributes`, including the space before it. */
function spanOf(name: string, rawAttributes: string): [start: number, end: number] {
  ATTRIBUTE.lastIndex = 0;
  for (let match; (match = ATTRIBUTE.exec(rawAttributes));)
    if (match[1] === name) return [match.index, ATTRIBUTE.lastIndex];
  return refuse('damagedWorkbook');
}

/** Sets attributes, and removes those given as null. The others stay exactly as they were written. */
export function withAttributes(
  { tag, attributes: before, rawAttributes, inner }: Element,
  changes: AttributeChanges,
): Element {
  const attributes = { ...before };
  for (const name in changes) {
    const value = changes[name]?.toString();
    if (value === before[name]) continue;
    const written = value === undefined ? '' : ` ${name}="${escapeXml(value)}"`;
    const [start, end] =
      name in before ? spanOf(name, rawAttributes) : [rawAttributes.length, rawAttributes.length];
    rawAttributes = rawAttributes.slice(0, start) + written + rawAttributes.slice(end);
    if (value === undefined) delete attributes[name];
    else attributes[name] = value;
  }
  return { tag, attributes, rawAttributes, inner };
}

export const unescapeXml = (text: string): string => parseTree(text).text;

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (char) => ESCAPES[char]!);

/** Excel writes a character that XML cannot hold in the form `_x000D_`. */
export const decodeString = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));

export const encodeString = (text: string): string =>
  escapeXml(text).replace(/_(?=x[\da-fA-F]{4}_)|(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, (char) => {
    return `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  });
