// What all the sheets of a workbook share.
import type { WorkbookCells } from '../../../../core/excel/cells';
import { refuse } from '../../../../core/base/problems';
import type { Archive } from './archive';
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
  /** Whether a number is read with the 15 digits that Excel shows, and not with all that the file has. */
  shortNumbers: boolean;
  definedNames: WorkbookCells['names'];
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

export function openWorkbook(archive: Archive): Workbook {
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
  // A name's sheet is counted among all sheets, those that hold only a chart included.
  const sheetNames = descendants(tree, 'sheet').map(({ attributes }) => decodeString(attributes.name ?? ''));
  const definedNames = descendants(tree, 'definedName').map(({ attributes, text }) => ({
    name: attributes.name ?? '',
    sheet: sheetNames[Number(attributes.localSheetId)],
    text,
  }));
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
    shortNumbers: true,
    from1904: isOn(descendants(tree, 'workbookPr')[0]?.attributes.date1904),
    definedNames,
  };
}
