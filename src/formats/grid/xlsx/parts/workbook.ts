// What all the sheets of a workbook share.
import { refuse } from '../../../../core/base/problems';
import { Archive } from './archive';
import { dateKind, type DateKind } from './dates';
import { attribute, decodeString, element, elements, replaceElements, unescapeXml } from './xml';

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

/** The text of a string and its runs of formatting, without the reading aids of Japanese text. */
export const richText = (xml: string): string =>
  elements(xml.includes('rPh') ? replaceElements(xml, 'rPh', () => '') : xml, 't')
    .map(({ inner }) => decodeString(inner))
    .join('');

function readDateKinds(styles: string): Workbook['dateKinds'] {
  const formats = elements(element(styles, 'numFmts')?.inner ?? '', 'numFmt');
  const codes = new Map(
    formats.map((format) => [Number(attribute(format, 'numFmtId')), attribute(format, 'formatCode')]),
  );
  return elements(element(styles, 'cellXfs')?.inner ?? '', 'xf').map((style) => {
    const id = Number(attribute(style, 'numFmtId') ?? 0);
    return dateKind(id, codes.get(id));
  });
}

export function openWorkbook(bytes: Buffer): Workbook {
  const archive = Archive.unpack(bytes);
  const main = archive.related('').find(({ kind }) => kind === 'officeDocument')?.name ?? 'xl/workbook.xml';
  const xml = archive.read(main);
  const related = archive.related(main);
  const partOf = (kind: string) => archive.read(related.find((link) => link.kind === kind)?.name ?? '');
  const sheets = elements(xml, 'sheet').flatMap((sheet) => {
    const link = related.find(({ id }) => id === attribute(sheet, '\\w+:id'));
    return link?.kind === 'worksheet'
      ? [{ name: decodeString(attribute(sheet, 'name') ?? ''), part: link.name }]
      : [];
  });
  if (sheets.length === 0) refuse('damagedWorkbook');
  const named = Map.groupBy(elements(xml, 'definedName'), (defined) =>
    (attribute(defined, 'name') ?? '').toUpperCase(),
  );
  return {
    archive,
    main,
    sheets,
    strings: elements(partOf('sharedStrings'), 'si').map(({ inner }) => richText(inner)),
    dateKinds: readDateKinds(partOf('styles')),
    from1904: /\sdate1904=["'](?:1|true)/.test(xml),
    definedNames: new Map(
      [...named].map(([name, found]) => [name, found.map(({ inner }) => unescapeXml(inner))]),
    ),
  };
}
