// Updates whatever refers to moved cells: formats, validations, links, names and charts.
import { withPlace } from '../../../core/base/problems';
import type { Axis } from '../layout/axis';
import type { Moves } from '../layout/moves';
import type { SheetPlan } from '../layout/plan-sheet';
import { moveFormula, moveRule, type SheetMoves } from './moves';
import type { Archive } from './parts/archive';
import { isOn, linkIdOf } from './parts/tree';
import { filteredArea } from './patch-filters';
import { moveWidths } from './patch-widths';
import { areaOf, changeReferences } from '../../../core/excel/addresses';
import {
  element,
  elements,
  escapeXml,
  replaceElements,
  unescapeXml,
  withAttributes,
  writeElement,
  type Element,
} from './parts/xml';

export function changeFormulasIn(xml: string, names: string, change: (formula: string) => string): string {
  return replaceElements(xml, names, (found) => {
    // In Excel's extensions, a validation's formula is wrapped once more.
    if (found.inner.includes('<')) return { ...found, inner: changeFormulasIn(found.inner, 'f', change) };
    const formula = unescapeXml(found.inner);
    const changed = change(formula);
    return changed === formula ? null : { ...found, inner: escapeXml(changed) };
  });
}

/** Moves the ranges in one attribute of these elements. An element whose cells were all deleted is removed. */
export function changeAttributeIn(
  xml: string,
  names: string,
  name: string,
  move: (text: string) => string,
): string {
  return replaceElements(xml, names, (found) => {
    const ranges = found.attributes[name];
    const moved = ranges && move(ranges);
    if (moved === ranges) return null;
    return moved ? withAttributes(found, { [name]: moved }) : '';
  });
}

export const moveRangeIn = (xml: string, names: string, moves: Moves): string =>
  changeAttributeIn(xml, names, 'ref', (range) => moves.range(range, false));

/** Updates the formulas in the XML around `sheetData`, which can refer to any sheet. Call it before `moveSheetRanges`. */
export function moveSheetFormulas(xml: string, sheet: string, moves: SheetMoves): string {
  const move = (formula: string) => moveFormula(formula, sheet, moves);
  const moved = replaceElements(xml, 'conditionalFormatting|dataValidation|f', (found) => {
    const ranges = found.attributes.sqref ?? element(found.inner, 'sqref')?.inner;
    return changeFormulasIn(xml.slice(found.start, found.end), 'formula|formula1|formula2|f', (formula) =>
      ranges ? moveRule(formula, ranges, sheet, moves) : move(formula),
    );
  });
  // A link with a relationship id points into another file, so its location is left alone.
  return replaceElements(changeAttributeIn(moved, 'cfvo', 'val', move), 'hyperlink', (link) => {
    const location = link.attributes.location;
    if (!location || linkIdOf(link) || move(location) === location) return null;
    return withAttributes(link, { location: move(location) });
  });
}

/** Corrects the `count` of a list of `item` elements, and removes the list if it is empty, as Excel requires. */
export const recount = (xml: string, item: string): string =>
  replaceElements(xml, `${item}s`, (found) => {
    const count = elements(found.inner, item).length;
    if (count === 0) return '';
    const isRight = [undefined, `${count}`].includes(found.attributes.count);
    return isRight ? null : withAttributes(found, { count });
  });

/** Excel's extensions give their ranges in a child element. Excel refuses a list or an extension that is left empty. */
function moveExtensions(xml: string, moves: Moves): string {
  const moved = replaceElements(
    xml,
    'dataValidation|conditionalFormatting|sparkline|ignoredError|protectedRange',
    (found) => {
      const ranges = element(found.inner, 'sqref')?.inner.trim();
      if (!ranges) return null;
      const inner = moves.ranges(ranges);
      return (
        inner && { ...found, inner: replaceElements(found.inner, 'sqref', (old) => ({ ...old, inner })) }
      );
    },
  );
  const withoutEmptyGroups = replaceElements(moved, 'sparklineGroup', (group) =>
    element(group.inner, 'sparkline') ? null : '',
  );
  const lists = [
    'dataValidation',
    'conditionalFormatting',
    'sparklineGroup',
    'ignoredError',
    'protectedRange',
  ];
  const counted = lists.reduce(recount, withoutEmptyGroups);
  const dropEmpty = (text: string, name: string) =>
    replaceElements(text, name, ({ inner }) => (inner.trim() === '' ? '' : null));
  return ['ext', 'extLst'].reduce(dropEmpty, counted);
}

/** A break comes before the row or column that it names. Excel requires breaks to be in order. */
function moveBreaks(list: Element, axes: Axis[]): Element | string {
  const move = (line: number) => axes.reduce((moved, axis) => axis.toOrNext(moved), line);
  const breaks = new Map(
    elements(list.inner, 'brk').map((found) => [move(Number(found.attributes.id ?? 0)), found]),
  );
  const kept = [...breaks].filter(([id]) => id > 0).sort(([a], [b]) => a - b);
  const inner = kept.map(([id, found]) => writeElement(withAttributes(found, { id }))).join('');
  const manualBreakCount = kept.filter(([, found]) => isOn(found.attributes.man)).length;
  return inner && withAttributes({ ...list, inner }, { count: kept.length, manualBreakCount });
}

/** Moves a cell that an attribute names, as a what-if's input is. If the cell is gone, the attribute `flag` says so. */
export function moveInput(found: Element, name: string, flag: string, moves: Moves): Element {
  const cell = found.attributes[name];
  const moved = cell && moves.range(cell, false);
  return cell ? withAttributes(found, moved ? { [name]: moved } : { [flag]: 1 }) : found;
}

/** Updates the ranges in the XML around `sheetData`. */
export function moveSheetRanges(xml: string, plan: SheetPlan): string {
  const { moves } = plan;
  let moved = replaceElements(xml, 'dimension', () => '');
  moved = moveRangeIn(moved, 'hyperlink', moves);
  const withRanges = 'conditionalFormatting|dataValidation|ignoredError|protectedRange';
  moved = changeAttributeIn(moved, withRanges, 'sqref', (ranges) => moves.ranges(ranges.trim()));
  moved = replaceElements(moved, 'cols', (list) => moveWidths(list, plan));
  moved = replaceElements(moved, 'rowBreaks', (list) => moveBreaks(list, moves.linesOf('row')));
  moved = replaceElements(moved, 'colBreaks', (list) => moveBreaks(list, moves.linesOf('column')));
  moved = replaceElements(moved, 'inputCells', (input) => moveInput(input, 'r', 'deleted', moves));
  return ['col', 'hyperlink'].reduce(recount, moveExtensions(moved, moves));
}

/** Excel keeps the range of a sheet's filter a second time, under a name of its own. */
const moveFilterName = (formula: string, moves: SheetMoves) =>
  changeReferences(formula, ({ sheet = '', corners }) => {
    const own = moves.sheets.get(sheet.toUpperCase())?.cells;
    if (!own || own.isUnchanged) return corners;
    const area = filteredArea(areaOf(corners), own);
    const corner = (row: number, column: number) => ({ row, column, rowIsFixed: true, columnIsFixed: true });
    return area && [corner(area.top, area.left), corner(area.bottom, area.right)];
  });

/** Updates defined names, charts and pivot caches, which can refer to any sheet. */
export function moveSharedParts(archive: Archive, main: string, moves: SheetMoves): void {
  const move = (formula: string) => moveFormula(formula, '', moves);
  archive.change(main, (xml) =>
    replaceElements(xml, 'definedName', ({ attributes, start, end }) =>
      changeFormulasIn(xml.slice(start, end), 'definedName', (formula) =>
        attributes.name === '_xlnm._FilterDatabase'
          ? moveFilterName(formula, moves)
          : withPlace(attributes.name ?? '', () => move(formula)),
      ),
    ),
  );
  for (const name of archive.names) {
    if (/\/charts\/[^/]+\.xml$/.test(name)) archive.change(name, (xml) => changeFormulasIn(xml, 'f', move));
    if (!/pivotCacheDefinition[^/]*\.xml$/.test(name)) continue;
    archive.change(name, (xml) => {
      const source = moves.sheets.get(
        (element(xml, 'worksheetSource')?.attributes.sheet ?? '').toUpperCase(),
      );
      // A cache must name a source, even if its cells are gone.
      const moveSource = (range: string) => source?.cells.range(range, true) || range;
      return changeAttributeIn(xml, 'worksheetSource', 'ref', moveSource);
    });
  }
}
