// Describes a workbook's formatting as text that does not depend on which program saved it.
import type { Form } from '../../../common/format';
import type { Sheet } from '../parts/sheet';
import type { Workbook } from '../parts/workbook';
import { cellForms } from './cells';
import { featureForms } from './features';
import { linkDescriber, otherParts } from './linked-parts';
import { describeXml } from './describe-xml';
import { Styles, type Aspects } from './styles';
import { descendants, parseTree, topElements } from '../parts/tree';

/** Elements that are described elsewhere, or that only record the window and the program that saved the file. */
const SKIPPED_ELEMENTS = [
  'fileVersion',
  'workbookPr',
  'AlternateContent',
  'revisionPtr',
  'bookViews',
  'sheets',
  'definedNames',
  'extLst',
];
const SKIPPED_PARTS = [
  'worksheet',
  'sharedStrings',
  'styles',
  'theme',
  'vbaProject',
  'sheetMetadata',
  'person',
];
/** The properties of a document that people fill in. */
const PROPERTIES = ['title', 'subject', 'keywords', 'description', 'category'];

function settingsOf({ archive, main, definedNames }: Workbook): Aspects {
  const top = topElements(archive.read(main));
  const link = linkDescriber(archive, main);
  const hidden = top
    .flatMap((tree) => descendants(tree, 'sheet'))
    .filter(({ attributes: { state = 'visible' } }) => state !== 'visible');
  const printed = Map.groupBy(
    definedNames.filter(({ name }) => /^_xlnm\.print/i.test(name)),
    ({ name }) => name.toUpperCase(),
  );
  const hasDrawings = archive.names.some((name) => /\/drawings\/[^/]+\.xml$/.test(name));
  const theme = hasDrawings && parseTree(archive.readRelated(main, 'theme'));
  const properties = topElements(archive.read('docProps/core.xml'));
  const settings = [
    ...top
      .filter(({ name }) => !SKIPPED_ELEMENTS.includes(name))
      .map((tree) => [tree.name, describeXml(tree, { link })]),
    ...hidden.map(({ attributes }) => [`sheet ${attributes.name}`, attributes.state]),
    ...[...printed].map(([name, areas]) => [
      name,
      areas
        .map(({ text }) => text)
        .sort()
        .join('; '),
    ]),
    ...properties.filter(({ name }) => PROPERTIES.includes(name)).map(({ name, text }) => [name, text]),
    // Cell colours are resolved to hex, but drawings refer to the theme, so it matters only if there are drawings.
    ['theme', theme && describeXml(descendants(theme, 'clrScheme')[0])],
  ];
  return {
    ...Object.fromEntries(settings.filter(([, value]) => value)),
    ...otherParts(archive, main, SKIPPED_PARTS),
  };
}

export function workbookForm(workbook: Workbook, sheets: Sheet[]): Form {
  const { archive, main } = workbook;
  const styles = new Styles(workbook);
  const strings = archive.readRelated(main, 'sharedStrings');
  const richStrings = descendants(parseTree(strings), 'si').map((item) =>
    descendants(item, 'rPr').length > 0 ? styles.runs(item) : '',
  );
  return new Map([
    ['The workbook', settingsOf(workbook)],
    ['The normal style', styles.looks[0] ?? {}],
    ...sheets.flatMap((sheet) => [
      ...featureForms(archive, sheet, styles),
      ...cellForms(sheet, styles, richStrings),
    ]),
  ]);
}
