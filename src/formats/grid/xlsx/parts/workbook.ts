// What all the sheets of a workbook share.
import { refuse } from '../../../../core/base/problems';
import { Archive } from './archive';
import { dateKind, type DateKind } from './dates';
import { descendants, isOn, linkIdOf, parseTree, type Tree } from './tree';
import { decodeString, itemsOf } from './xml';

export interface Workbook {
  archive: Archive;
  /** The name of the part that lists the sheets. */
  main: string;
  sheets: { name: string; part: string }[];
  strings: string[];
  /** By the index of a cell's style. */
  dateKinds: (DateKind | null)[];
  from1904: boolean;
  /** What each defined name stands for, by its name in capitals. One name may be defined for several sheets. */
  definedNames: Map<string, string[]>;
}

/** The plain text of a rich string, without Japanese phonetic guides. */
export const richText = (string: Tree): string =>
  descendants(string, 't', 'rPh')
    .map(({ name, text }) => (name === 't' ? decodeString(text) : ''))
    .join('');

function readDateKinds(xml: string): Workbook['dateKinds'] {
  const formats = itemsOf(xml, 'numFmts', 'numFmt');
  const codes = new Map(
    formats.map(({ attributes }) => [Number(attributes.numFmtId), attributes.formatCode]),
  );
  return itemsOf(xml, 'cellXfs', 'xf').map((style) => {
    const id = Number(style.attributes.numFmtId ?? 0);
    return dateKind(id, codes.get(id));
  });
}

export function openWorkbook(bytes: Buffer): Workbook {
  const archive = Archive.unpack(bytes);
  const main = archive.relatedNames('', 'officeDocument')[0] ?? 'xl/workbook.xml';
  const tree = parseTree(archive.read(main));
  const related = archive.related(main);
  const sheets = descendants(tree, 'sheet').flatMap((sheet) => {
    const link = related.find(({ id }) => id === linkIdOf(sheet));
    return link?.kind === 'worksheet'
      ? [{ name: decodeString(sheet.attributes.name ?? ''), part: link.name }]
      : [];
  });
  if (sheets.length === 0) refuse('damagedWorkbook');
  const named = Map.groupBy(descendants(tree, 'definedName'), (defined) =>
    (defined.attributes.name ?? '').toUpperCase(),
  );
  const strings: string[] = [];
  parseTree(archive.readRelated(main, 'sharedStrings'), {
    name: 'sst',
    visit: (item) => item.name === 'si' && strings.push(richText(item)),
  });
  return {
    archive,
    main,
    sheets,
    strings,
    dateKinds: readDateKinds(archive.readRelated(main, 'styles')),
    from1904: isOn(descendants(tree, 'workbookPr')[0]?.attributes.date1904),
    definedNames: new Map([...named].map(([name, found]) => [name, found.map(({ text }) => text)])),
  };
}
