// A Unity file is a run of YAML documents, one for each object. Parsing is slow, so they are first told apart by patterns.
import { refuseSyntax } from '../layer/refuse-syntax';
import { reusing } from '../layer/reuse-trees';
import { contents, type TreeNode } from '../layer/tree';
import { parseYamlDocument } from '../yaml/document';

const FORMAT = 'Unity YAML';
export const CLASS = {
  gameObject: '1',
  transform: '4',
  script: '114',
  rectTransform: '224',
  instance: '1001',
};

export interface Pointer {
  /** Up to 64 bits, so it stays text. */
  id: string;
  guid?: string;
  type?: string;
}

export interface UnityDocument {
  classId: string;
  id: string;
  /** Whether it only stands in for an object of another prefab. */
  isStripped: boolean;
  /** The whole file, and where the document's header, its body and the next document start. */
  text: string;
  head: number;
  start: number;
  end: number;
}

const HEADER = /^--- !u!(\d+) &(-?\d+)( stripped)?.*/gm;
export const POINTER = String.raw`\{fileID: (-?\d+)(?:,\s+guid: ([\da-f]{32}),\s+type: (\d+))?\}`;
/** Unity closes a text that ends in a line break at the start of a line, which YAML does not allow. */
const LOOSE_QUOTE = /(?<![\r\n])[\r\n]+(?='(?![^\r\n]))/g;

export const isUnityText = (text: string): boolean => /^(?:%YAML|--- !u!)/.test(text);

/** A small file gives the same documents each time, so that each is parsed only once. */
export const documentsOf = reusing((text): UnityDocument[] => {
  const headers = [...text.matchAll(HEADER)];
  return headers.map(({ 0: line, 1: classId, 2: id, 3: stripped, index }, at) => ({
    classId: classId!,
    id: id!,
    isStripped: stripped !== undefined,
    text,
    head: index,
    start: index + line.length,
    end: headers[at + 1]?.index ?? text.length,
  }));
});

export const bodyOf = ({ text, start, end }: UnityDocument): string => text.slice(start, end);

export const pointersIn = (text: string): Pointer[] =>
  [...text.matchAll(new RegExp(POINTER, 'g'))].map(([, id, guid, type]) => ({ id: id!, guid, type }));

const patterns = new Map<string, RegExp>();

/** The references under the first of Unity's own fields with this name: its value, or the items of its list. */
export function pointersAt(document: UnityDocument, name: string): Pointer[] {
  if (!patterns.has(name))
    patterns.set(name, new RegExp(String.raw`^ +${name}:(?: ${POINTER}|(?:\r?\n +- ${POINTER})*)`, 'm'));
  return pointersIn(patterns.get(name)!.exec(bodyOf(document))?.[0] ?? '');
}

export const idAt = (document: UnityDocument, name: string) => pointersAt(document, name)[0]?.id;

export const isScript = ({ classId, isStripped }: UnityDocument): boolean =>
  classId === CLASS.script && !isStripped;

/** A script in a library shares its guid with the others there. */
export function scriptOf(document: UnityDocument): string {
  const [{ id = '0', guid = '' } = {}] = pointersAt(document, 'm_Script');
  return id === '11500000' ? guid : `${guid}#${id}`;
}

/** The scripts of Unity's packages have no fields but such as start with `m_`. */
export const hasOwnFields = (document: UnityDocument): boolean =>
  /^ {2}(?!m_|serializedVersion:|references:)[^\s-][^\s:]*:/m.test(bodyOf(document));

/** The lines of a script's fields, which follow Unity's own. */
export const fieldsText = (document: UnityDocument): string =>
  bodyOf(document).replace(/^[^]*?\n {2}m_Name:.*(?:\s+m_EditorClassIdentifier:.*)?/, '');

/** The object that an asset's file is named after. */
export function mainOf(documents: readonly UnityDocument[]): UnityDocument | undefined {
  return documents.find(({ id }) => id === '11400000') ?? documents[0];
}

/** The object's fields. Every scalar is a string, as it is written. */
export function parseDocument(document: UnityDocument): TreeNode {
  const { text, start, end } = document;
  const body = bodyOf(document);
  const masked = body.replace(LOOSE_QUOTE, (breaks) => ' '.repeat(breaks.length));
  const root = parseYamlDocument(masked === body ? text : text.slice(0, start) + masked, start, end, {
    format: FORMAT,
    readPlain: (value) => ({ type: 'string', value }),
  });
  const [fields, other] = root.type === 'object' ? contents(root) : [];
  return fields?.type === 'object' && !other
    ? fields
    : refuseSyntax(FORMAT, text, other?.offset ?? start, 'indent');
}

/** A scalar's text, with the line breaks that were masked before its closing quote. */
export function textIn(text: string, { value, offset, length }: TreeNode): string {
  const end = offset + length;
  if (text[end - 1] !== "'" || text[end - 2] !== '\n') return value as string;
  const source = text.slice(offset, end - 1);
  const breaks = source.slice(source.trimEnd().length).split('\n').length - 1;
  return (value as string).trimEnd() + ('\n'.repeat(breaks - 1) || ' ');
}
