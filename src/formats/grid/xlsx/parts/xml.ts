// Just enough XML for a workbook's parts. It works on the text itself, because whatever is not edited must stay as
// it is, which no parser that builds a tree and writes it out again can promise.
import { refuse } from '../../../../core/base/problems';

export interface Element {
  /** With its namespace prefix, if it has one. */
  tag: string;
  attributes: string;
  inner: string;
  start: number;
  end: number;
}

const openers = new Map<string, RegExp>();

/** Elements of one name, which must not nest in each other. `name` may list several, parted by `|`. */
export function elements(xml: string, name: string): Element[] {
  const opener =
    openers.get(name) ??
    new RegExp(`<((?:\\w+:)?(?:${name}))(?=[\\s/>])((?:[^<>"']|"[^"<]*"|'[^'<]*')*)>`, 'g');
  openers.set(name, opener);
  opener.lastIndex = 0;
  const found: Element[] = [];
  for (let match; (match = opener.exec(xml));) {
    const [, tag = '', attributes = ''] = match;
    if (attributes.endsWith('/')) {
      found.push({
        tag,
        attributes: attributes.slice(0, -1),
        inner: '',
        start: match.index,
        end: opener.lastIndex,
      });
      continue;
    }
    const close = xml.indexOf(`</${tag}>`, opener.lastIndex);
    if (close < 0) refuse('damagedWorkbook');
    found.push({
      tag,
      attributes,
      inner: xml.slice(opener.lastIndex, close),
      start: match.index,
      end: close + tag.length + 3,
    });
    opener.lastIndex = close + tag.length + 3;
  }
  return found;
}

export const element = (xml: string, name: string): Element | undefined => elements(xml, name)[0];

export const writeElement = ({
  tag,
  attributes,
  inner,
}: Pick<Element, 'tag' | 'attributes' | 'inner'>): string =>
  inner === '' ? `<${tag}${attributes}/>` : `<${tag}${attributes}>${inner}</${tag}>`;

/** `change` gives the new text of an element, or null to leave it. */
export function replaceElements(
  xml: string,
  name: string,
  change: (found: Element) => string | null,
): string {
  let copied = 0;
  const pieces = elements(xml, name).flatMap((found) => {
    const text = change(found);
    if (text === null) return [];
    const before = xml.slice(copied, found.start);
    copied = found.end;
    return [before, text];
  });
  return pieces.join('') + xml.slice(copied);
}

export const prefixOf = ({ tag }: Element): string => tag.slice(0, tag.indexOf(':') + 1);

const patterns = new Map<string, RegExp>();

function attributePattern(name: string): RegExp {
  if (!patterns.has(name)) patterns.set(name, new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`));
  return patterns.get(name)!;
}

export function attribute({ attributes }: Pick<Element, 'attributes'>, name: string): string | undefined {
  const match = attributePattern(name).exec(attributes);
  return match ? unescapeXml(match[1] ?? match[2]!) : undefined;
}

/** Sets attributes, and removes those given as null. */
export function withAttributes<T extends Pick<Element, 'attributes'>>(
  found: T,
  changes: Record<string, string | number | null>,
): T {
  let { attributes } = found;
  for (const [name, value] of Object.entries(changes)) {
    const written = value === null ? '' : ` ${name}="${escapeXml(String(value))}"`;
    const pattern = attributePattern(name);
    attributes = pattern.test(attributes) ? attributes.replace(pattern, () => written) : attributes + written;
  }
  return { ...found, attributes };
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export function unescapeXml(text: string): string {
  if (!text.includes('&') && !text.includes('<')) return text;
  return text.replace(
    /<!\[CDATA\[(.*?)(?:\]\]>|$)|&(?:#(x?)([\da-f]{1,7})|(amp|lt|gt|quot|apos));/gis,
    (whole, data, hex, code, name) => {
      if (code === undefined) return data ?? ENTITIES[name] ?? whole;
      const point = parseInt(code, hex ? 16 : 10);
      return point <= 0x10ffff ? String.fromCodePoint(point) : whole;
    },
  );
}

export const escapeXml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');

/** A cell's text, in which Excel writes what XML cannot hold as `_x000D_`. */
export const decodeString = (xml: string): string =>
  unescapeXml(xml.replace(/\r\n?/g, '\n')).replace(/_x([\da-f]{4})_/gi, (_, code) =>
    String.fromCharCode(parseInt(code, 16)),
  );

export const encodeString = (text: string): string =>
  escapeXml(text).replace(/_(?=x[\da-fA-F]{4}_)|(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, (char) => {
    return `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  });
