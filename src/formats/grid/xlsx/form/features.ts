// Describes a sheet's validations, conditional formats, drawings, views and page set-up.
import type { Form } from '../../../common/format';
import type { Archive } from '../parts/archive';
import { areaName, cellName, parseArea } from '../../../../core/excel/addresses';
import type { Area } from '../../../../core/excel/cells';
import type { Sheet } from '../parts/sheet';
import { linkDescriber, otherParts } from './linked-parts';
import { withTolerance, describeXml, type Lookup } from './describe-xml';
import type { Aspects, Styles } from './styles';
import { childOf, descendants, parseTree, topElements, type Tree } from '../parts/tree';

/** Elements and parts that are described here in another way, by `cellForms`, or by `outsideSheet`. */
const SKIPPED_ELEMENTS = [
  'dimension',
  'cols',
  'sheetFormatPr',
  'mergeCells',
  'hyperlinks',
  'drawing',
  'legacyDrawing',
  'tableParts',
];
const SKIPPED_PARTS = ['hyperlink', 'drawing', 'vmlDrawing', 'comments'];
const RULE_LISTS = ['dataValidations', 'conditionalFormatting', 'conditionalFormattings'];
/** Excel writes these margins into a sheet that has none. */
const USUAL_MARGINS = { left: 0.7, right: 0.7, top: 0.75, bottom: 0.75 };
/** In points. */
const NOTE_TOLERANCE = 8;

/** Normalises ranges, so that the same cells give the same text however they were divided. */
function joinRanges(ranges: string[]): string {
  const areas = ranges.flatMap((list) => list.split(' ').filter(Boolean)).map(parseArea);
  const edges = [...new Set(areas.flatMap(({ left, right }) => [left, right + 1]))].sort((a, b) => a - b);
  const joined: Area[] = [];
  const byRows = new Map<string, Area>();
  areas.sort((a, b) => a.top - b.top);
  edges.slice(0, -1).forEach((left, at) => {
    const strip: Area[] = [];
    for (const { top, bottom } of areas.filter((area) => area.left <= left && area.right >= left)) {
      const last = strip.at(-1);
      if (last && top <= last.bottom + 1) last.bottom = Math.max(last.bottom, bottom);
      else strip.push({ top, bottom, left, right: edges[at + 1]! - 1 });
    }
    for (const area of strip) {
      const rows = `${area.top} ${area.bottom}`;
      const beside = byRows.get(rows);
      if (beside?.right === left - 1) beside.right = area.right;
      else {
        byRows.set(rows, area);
        joined.push(area);
      }
    }
  });
  return joined.map(areaName).join(' ');
}

/** Removes what LibreOffice writes even where it has no effect: an operator for a list, and a second limit. */
function plainValidation(rule: Tree): Tree {
  const { type, operator = 'between' } = rule.attributes;
  const compares = type !== 'list' && type !== 'custom';
  const hasTwoLimits = compares && /between/i.test(operator);
  return {
    ...rule,
    attributes: { ...rule.attributes, operator: compares ? operator : 'between' },
    // In Excel's extensions, a formula is wrapped once more.
    children: rule.children
      .filter(({ name }) => hasTwoLimits || name !== 'formula2')
      .map((child) => ({ ...(childOf(child, 'f') ?? child), name: child.name })),
  };
}

/** Maps the description of each validation and conditional format to the cells that it applies to. */
function rulesOf(around: Tree, styles: Styles): Aspects {
  const rangesOf = (tree: Tree) => tree.attributes.sqref ?? childOf(tree, 'sqref')?.text ?? '';
  const rules = [
    ...descendants(around, 'dataValidation').map((rule) => ({
      rule: describeXml(plainValidation(rule)),
      ranges: rangesOf(rule),
    })),
    ...descendants(around, 'conditionalFormatting').flatMap((list) =>
      descendants(list, 'cfRule').map((rule) => ({
        rule: `${describeXml(rule, styles.lookup)} ${styles.differential(rule.attributes.dxfId)}`.trim(),
        ranges: rangesOf(list),
      })),
    ),
  ];
  const grouped = [...Map.groupBy(rules, ({ rule }) => rule)];
  return Object.fromEntries(
    grouped.map(([rule, uses]) => [rule, joinRanges(uses.map(({ ranges }) => ranges))]),
  );
}

function drawingsOf(archive: Archive, part: string): string[] {
  const link = linkDescriber(archive, part);
  return topElements(archive.read(part)).map((anchor) => {
    // Outside a group, a shape's own position only repeats its anchor.
    const isGroup = descendants(anchor, 'grpSp').length > 0;
    const place = (tree: Tree) =>
      tree.name === 'xfrm' && !isGroup ? describeXml({ ...tree, name: 'turned', children: [] }) : undefined;
    return describeXml(anchor, { link, element: place });
  });
}

/** Describes note boxes and form controls. A note's position is left out, because it shifts with the rows around it. */
function shapesOf(xml: string): [place: string, Aspects][] {
  return descendants(parseTree(xml), 'shape').map((shape, at) => {
    const data = childOf(shape, 'ClientData');
    if (data?.attributes.ObjectType !== 'Note') return [`control ${at + 1}`, { settings: describeXml(data) }];
    const [row, column] = ['Row', 'Column'].map((name) => Number(childOf(data, name)?.text));
    const sizes = [...(shape.attributes.style ?? '').matchAll(/\b(?:width|height):\s*([\d.]+)pt/g)];
    const size = sizes.map(([, points]) => withTolerance(points!, NOTE_TOLERANCE)).join(' by ');
    const shown = childOf(data, 'Visible') && { shown: 'always' };
    return [`the note on ${cellName(row!, column!)}`, { size, ...shown }];
  });
}

export function featureForms(archive: Archive, sheet: Sheet, styles: Styles): Form {
  const children = sheet.frame.children.filter(({ name }) => name !== 'sheetData');
  const around = { ...sheet.frame, children };
  const lookup: Lookup = {
    link: linkDescriber(archive, sheet.part),
    element(tree) {
      const isUsual = ([side, size]: [string, number]) =>
        Math.abs(Number(tree.attributes[side]) - size) < 0.01;
      if (tree.name === 'pageMargins' && Object.entries(USUAL_MARGINS).every(isUsual)) return '';
      return RULE_LISTS.includes(tree.name) ? '' : styles.lookup.element!(tree);
    },
  };
  const own: Aspects = { ...otherParts(archive, sheet.part, SKIPPED_PARTS), ...rulesOf(around, styles) };
  for (const tree of children) {
    const text = SKIPPED_ELEMENTS.includes(tree.name) ? '' : describeXml(tree, lookup);
    if (text) own[tree.name] = [own[tree.name], text].filter(Boolean).join(' ');
  }
  const form: Form = new Map([[sheet.name, own]]);
  const add = (place: string, look: Aspects) =>
    form.set(`${sheet.name}, ${place}`, { ...form.get(`${sheet.name}, ${place}`), ...look });
  for (const { attributes } of descendants(around, 'hyperlink'))
    if (attributes.tooltip) add(`the link in ${attributes.ref}`, { tip: attributes.tooltip });
  for (const { kind, name } of archive.related(sheet.part)) {
    if (kind === 'drawing')
      drawingsOf(archive, name).forEach((drawing, at) => add(`chart or picture ${at + 1}`, { drawing }));
    if (kind === 'vmlDrawing') for (const [place, look] of shapesOf(archive.read(name))) add(place, look);
    for (const note of kind === 'comments' ? descendants(parseTree(archive.read(name)), 'comment') : [])
      add(`the note on ${note.attributes.ref}`, { 'text runs': styles.runs(note) });
  }
  return form;
}
