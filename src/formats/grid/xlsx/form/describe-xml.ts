// Describes XML as text that does not depend on which program saved it. Only what is listed here is ignored, so a
// change to a feature that Steelyard does not know is still noticed.
import type { Tree } from '../parts/tree';

const ANY = '*';

/**
 * The default values of each element's attributes, separated by spaces. `*` ignores an attribute that users do not set.
 */
const DEFAULT_ATTRIBUTES: Record<string, Record<string, string>> = {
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

/** Attributes that are ignored in every element: counts, ids and the editor's language. */
const BOOKKEEPING = /^(?:xmlns|xr\d*:|mc:|x14ac:|xml:space$|count$|lang$|altLang$|dirty$|uri$)|DxfId$/;

/** Elements that hold only the cursor's position, a chart's cached values, or ids that change with every save. */
const IGNORED_ELEMENTS = new Set([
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

/** Elements that are ignored when they are empty. */
const CONTAINERS = new Set([
  ...Object.keys(DEFAULT_ATTRIBUTES),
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

/** How much saving may change a size. Margins are in inches, and a drawing's offsets in 1/914,400 of an inch. */
const TOLERANCES: Record<string, number> = {
  pageMargins: 0.01,
  colOff: 20_000,
  rowOff: 20_000,
  off: 20_000,
  ext: 20_000,
};

/** In these, an attribute that is 0 means the same as one that is left out. Elsewhere, as in a chart, it may not. */
const isOffByDefault = (name: string) =>
  name in DEFAULT_ATTRIBUTES || ['sheetProtection', 'workbookProtection', 'tableStyleInfo'].includes(name);

/** Writes a size in the form `12±0.5`, which `isAlike` compares within that tolerance. */
export const withTolerance = (size: number | string, tolerance: number): string =>
  `${Number(size)}±${tolerance}`;

/** Describes elements and attributes that refer to something else, such as a colour or a link. */
export interface Lookup {
  element?(tree: Tree): string | undefined;
  link?(id: string): string;
}

export function describeXml(tree: Tree | undefined, lookup: Lookup = {}): string {
  if (!tree || IGNORED_ELEMENTS.has(tree.name)) return '';
  const { name } = tree;
  const known = lookup.element?.(tree);
  if (known !== undefined) return known;
  const sized = (value: string) =>
    name in TOLERANCES && !Number.isNaN(Number(value)) ? withTolerance(value, TOLERANCES[name]!) : value;
  const attributes = Object.entries(tree.attributes).flatMap(([key, written]) => {
    const value = written === 'true' ? '1' : written === 'false' ? '0' : written;
    const defaults = DEFAULT_ATTRIBUTES[name]?.[key] ?? (isOffByDefault(name) ? '0' : undefined);
    if (BOOKKEEPING.test(key) || defaults === ANY || defaults?.split(' ').includes(value)) return [];
    return key.startsWith('r:') && lookup.link ? lookup.link(value) : `${key}=${sized(value)}`;
  });
  const text = tree.text.trim();
  const children = tree.children.map((child) => describeXml(child, lookup));
  const parts = [...attributes.sort(), text && sized(text), ...children].filter(Boolean);
  if (parts.length === 0) return CONTAINERS.has(name) ? '' : name;
  return `${name}(${parts.join(' ')})`;
}

const MEASURE = /(#[\dA-F]{6}\b|-?[\d.]+±[\d.]+)/;
/** Programs round a theme's lighter and darker colours differently. */
const COLOUR_TOLERANCE = 2;

export function isAlike(one: string, other: string): boolean {
  const [first, second] = [one.split(MEASURE), other.split(MEASURE)];
  const isNear = (a: string, b: string) => {
    if (!a.startsWith('#')) return Math.abs(parseFloat(a) - parseFloat(b)) <= Number(a.split('±')[1]);
    const channel = (colour: string, at: number) => parseInt(colour.slice(at, at + 2), 16);
    return [1, 3, 5].every((at) => Math.abs(channel(a, at) - channel(b, at)) <= COLOUR_TOLERANCE);
  };
  return (
    first.length === second.length &&
    first.every((part, at) => part === second[at] || (at % 2 === 1 && isNear(part, second[at]!)))
  );
}
