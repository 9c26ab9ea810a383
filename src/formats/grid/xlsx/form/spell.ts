// Puts XML into words that do not depend on which program saved it. Whatever is not listed here counts, so a change to
// a feature that Steelyard has never heard of is noticed too.
import type { Tree } from '../parts/tree';

const ANY = '*';

/** By element: attributes with the values that they have when left out, or `*` for those that nobody sets on purpose. */
const UNSAID: Record<string, Record<string, string>> = {
  sheetPr: { codeName: ANY, filterMode: ANY, enableFormatConditionsCalculation: ANY },
  outlinePr: { summaryBelow: '1', summaryRight: '1' },
  pageSetUpPr: { autoPageBreaks: ANY },
  sheetView: {
    tabSelected: ANY,
    topLeftCell: ANY,
    view: ANY,
    workbookViewId: ANY,
    colorId: '64',
    defaultGridColor: '1',
    zoomScale: ANY,
    zoomScaleNormal: ANY,
    zoomScalePageLayoutView: ANY,
    zoomScaleSheetLayoutView: ANY,
    showGridLines: '1',
    showRowColHeaders: '1',
    showZeros: '1',
    showOutlineSymbols: '1',
    showRuler: '1',
    showWhiteSpace: '1',
  },
  pane: { topLeftCell: ANY, activePane: ANY, state: ANY },
  printOptions: { gridLinesSet: ANY },
  pageMargins: { header: ANY, footer: ANY },
  // The paper and the resolution come from the printer of whoever saved the file.
  pageSetup: {
    paperSize: '1 9',
    horizontalDpi: ANY,
    verticalDpi: ANY,
    'r:id': ANY,
    usePrinterDefaults: ANY,
    useFirstPageNumber: ANY,
    scale: '100',
    fitToWidth: '1',
    fitToHeight: '1',
    firstPageNumber: '0 1',
    copies: '1',
    pageOrder: 'downThenOver',
    orientation: 'default portrait',
    cellComments: 'none',
    errors: 'displayed',
  },
  headerFooter: { alignWithMargins: ANY, scaleWithDoc: '1' },
  dataValidation: { sqref: ANY, errorStyle: 'stop', operator: 'between', imeMode: 'noControl', type: 'none' },
  cfRule: { priority: ANY, id: ANY, dxfId: ANY, aboveAverage: '1', rank: '0', text: '' },
  cfvo: { gte: '1' },
  alignment: { horizontal: 'general', vertical: 'bottom' },
  protection: { locked: '1' },
  calcPr: {
    calcId: ANY,
    fullCalcOnLoad: ANY,
    concurrentCalc: ANY,
    calcCompleted: ANY,
    calcOnSave: ANY,
    calcMode: 'auto',
    refMode: ANY,
    iterateCount: '100',
    iterateDelta: '0.001 0.0001',
    fullPrecision: '1',
  },
  table: { id: ANY, headerRowCount: '1', totalsRowShown: ANY },
  tableColumn: { id: ANY },
  cNvPr: { id: ANY },
  pivotCacheDefinition: { refreshedBy: ANY, refreshedDate: ANY, refreshedVersion: ANY },
  pivotTableDefinition: { cacheId: ANY, updatedVersion: ANY },
  pivotCache: { cacheId: ANY },
};

/** Counts, ids and the language of the editor, in any element. */
const BOOKKEEPING = /^(?:xmlns|xr\d*:|mc:|x14ac:|xml:space$|count$|lang$|altLang$|dirty$|uri$)|DxfId$/;

/** Where the cursor was, what a chart last showed, and ids that each save gives out anew. */
const LEFT_OUT = new Set([
  'selection',
  'sortState',
  'phoneticPr',
  'numCache',
  'strCache',
  'multiLvlStrCache',
  'axId',
  'crossAx',
  'uniqueId',
  'creationId',
  'lang',
  'printSettings',
  'sheetDataSet',
  'sqref',
  'id',
]);

/** Elements that say nothing by being there, but only by what is in them. */
const CONTAINERS = new Set([
  ...Object.keys(UNSAID),
  'sheetViews',
  'oddHeader',
  'oddFooter',
  'evenHeader',
  'evenFooter',
  'firstHeader',
  'firstFooter',
  'workbookProtection',
  'extLst',
  'ext',
  'rowBreaks',
  'colBreaks',
  'tableParts',
]);

/** How far saving may move a size: margins are in inches, and a drawing's offsets in 1/914,400 of one. */
const SLACK: Record<string, number> = {
  pageMargins: 0.01,
  colOff: 20_000,
  rowOff: 20_000,
  off: 20_000,
  ext: 20_000,
};

/** In these, an attribute that is 0 means the same as one that is left out. Elsewhere, as in a chart, it may not. */
const isOffByDefault = (name: string) =>
  name in UNSAID || ['sheetProtection', 'workbookProtection', 'tableStyleInfo'].includes(name);

export const roughly = (size: number | string, slack: number): string => `${Number(size)}±${slack}`;

/** Gives the words for an element or an attribute that needs more than its own text, such as a colour or a link. */
export interface Lookup {
  element?(tree: Tree): string | undefined;
  link?(id: string): string;
}

export function spell(tree: Tree | undefined, lookup: Lookup = {}): string {
  if (!tree || LEFT_OUT.has(tree.name)) return '';
  const { name } = tree;
  const known = lookup.element?.(tree);
  if (known !== undefined) return known;
  const sized = (value: string) =>
    name in SLACK && !Number.isNaN(Number(value)) ? roughly(value, SLACK[name]!) : value;
  const attributes = Object.entries(tree.attributes).flatMap(([key, written]) => {
    const value = written === 'true' ? '1' : written === 'false' ? '0' : written;
    const unsaid = UNSAID[name]?.[key] ?? (isOffByDefault(name) ? '0' : undefined);
    if (BOOKKEEPING.test(key) || unsaid === ANY || unsaid?.split(' ').includes(value)) return [];
    return key.startsWith('r:') && lookup.link ? lookup.link(value) : `${key}=${sized(value)}`;
  });
  const text = tree.text.trim();
  const children = tree.children.map((child) => spell(child, lookup));
  const parts = [...attributes.sort(), text && sized(text), ...children].filter(Boolean);
  if (parts.length === 0) return CONTAINERS.has(name) ? '' : name;
  return `${name}(${parts.join(' ')})`;
}

const MEASURE = /(#[\dA-F]{6}\b|-?[\d.]+±[\d.]+)/;
/** Programs round a theme's lighter and darker colours differently. */
const COLOUR_SLACK = 2;

export function isAlike(one: string, other: string): boolean {
  const [first, second] = [one.split(MEASURE), other.split(MEASURE)];
  const isNear = (a: string, b: string) => {
    if (!a.startsWith('#')) return Math.abs(parseFloat(a) - parseFloat(b)) <= Number(a.split('±')[1]);
    const channel = (colour: string, at: number) => parseInt(colour.slice(at, at + 2), 16);
    return [1, 3, 5].every((at) => Math.abs(channel(a, at) - channel(b, at)) <= COLOUR_SLACK);
  };
  return (
    first.length === second.length &&
    first.every((part, at) => part === second[at] || (at % 2 === 1 && isNear(part, second[at]!)))
  );
}
