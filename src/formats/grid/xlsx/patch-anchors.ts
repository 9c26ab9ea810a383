// Updates whatever refers to moved cells: formats, validations, links, notes, charts and pictures.
import type { Axis } from './axis';
import { moveFormula, moveRule, type Moves, type SheetMoves } from './moves';
import type { Archive } from './parts/archive';
import { linkIdOf } from './parts/tree';
import { parseArea } from './parts/references';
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
function changeAttributeIn(xml: string, names: string, name: string, move: (text: string) => string): string {
  return replaceElements(xml, names, (found) => {
    const ranges = found.attributes[name];
    const moved = ranges && move(ranges);
    if (moved === ranges) return null;
    return moved ? withAttributes(found, { [name]: moved }) : '';
  });
}

const moveRangeIn = (xml: string, names: string, moves: Moves, grows: boolean) =>
  changeAttributeIn(xml, names, 'ref', (range) => moves.range(range, grows));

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
  return replaceElements(moved, 'hyperlink', (link) => {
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

/** A filter numbers its columns from its own left edge. A condition is removed if its column has left the filter. */
function moveConditions(filter: Element, moves: Moves): Element | null {
  const range = filter.attributes.ref;
  const moved = range && moves.range(range, true);
  if (!moved || moves.columns.isUnchanged) return null;
  const [before, after] = [parseArea(range), parseArea(moved)];
  const inner = replaceElements(filter.inner, 'filterColumn', (condition) => {
    const place = moves.columns.to(before.left + Number(condition.attributes.colId));
    const stays = place !== null && place >= after.left && place <= after.right;
    return stays ? withAttributes(condition, { colId: place - after.left }) : '';
  });
  return { ...filter, inner };
}

export function moveFilters(xml: string, moves: Moves): string {
  // Excel's record of the last sort is removed, because the rows may no longer be in that order.
  const unsorted = replaceElements(xml, 'sortState', () => '');
  const filtered = replaceElements(unsorted, 'autoFilter', (filter) => moveConditions(filter, moves));
  return moveRangeIn(filtered, 'autoFilter', moves, true);
}

/** Excel requires column widths to be in order and not to overlap. */
function moveWidths(list: Element, columns: Axis): Element {
  const widths = elements(list.inner, 'col').flatMap((width) =>
    columns
      .pieces(Number(width.attributes.min) - 1, Number(width.attributes.max) - 1)
      .map(([first, last]) => ({ first, width: withAttributes(width, { min: first + 1, max: last + 1 }) })),
  );
  widths.sort((a, b) => a.first - b.first);
  return { ...list, inner: widths.map(({ width }) => writeElement(width)).join('') };
}

/** Updates the ranges in the XML around `sheetData`. */
export function moveSheetRanges(xml: string, moves: Moves): string {
  let moved = replaceElements(xml, 'dimension', () => '');
  moved = moveRangeIn(moveFilters(moved, moves), 'hyperlink', moves, false);
  const withRanges = 'conditionalFormatting|dataValidation|ignoredError|protectedRange';
  moved = changeAttributeIn(moved, withRanges, 'sqref', (ranges) => moves.ranges(ranges));
  moved = replaceElements(moved, 'sqref', (found) => ({
    ...found,
    inner: moves.ranges(found.inner) || found.inner,
  }));
  moved = replaceElements(moved, 'cols', (list) => moveWidths(list, moves.columns));
  const items = ['col', 'hyperlink', 'dataValidation', 'ignoredError', 'protectedRange'];
  return items.reduce((text, item) => recount(text, item), moved);
}

/** Moves the row or column numbers of a shape's corners. A corner on a deleted one goes to the next. */
function moveNumbers(xml: string, name: string, axis: Axis): string {
  const [first = 0, last = first] = elements(xml, name).map(({ inner }) => Number(inner));
  // After a reorder, both corners move together, or the picture would stretch or flip. A small one follows its first
  // row.
  const start = last - first > 1 ? axis.span(first, last)?.[0] : undefined;
  const move = (origin: number) =>
    axis.isReordered ? (start ?? axis.toOrNext(first)) + origin - first : axis.toOrNext(origin);
  return replaceElements(xml, name, (found) => {
    const origin = Number(found.inner);
    return Number.isInteger(origin) ? { ...found, inner: `${move(origin)}` } : null;
  });
}

/** Updates the notes and drawings of one sheet. */
export function moveRelatedParts(archive: Archive, sheetPart: string, moves: Moves): void {
  const moveShape = (shape: Element, row: string, column: string) => ({
    ...shape,
    inner: moveNumbers(moveNumbers(shape.inner, row, moves.rows), column, moves.columns),
  });
  const isGone = (shape: string) =>
    moves.rows.to(Number(element(shape, 'Row')?.inner ?? Infinity)) === null ||
    moves.columns.to(Number(element(shape, 'Column')?.inner ?? Infinity)) === null;
  const changes: Record<string, (xml: string) => string> = {
    comments: (xml) => moveRangeIn(xml, 'comment', moves, false),
    threadedComment: (xml) => moveRangeIn(xml, 'threadedComment', moves, false),
    drawing: (xml) =>
      replaceElements(xml, 'twoCellAnchor|oneCellAnchor', (shape) => moveShape(shape, 'row', 'col')),
    // The boxes of notes.
    vmlDrawing: (xml) =>
      replaceElements(xml, 'shape', (shape) =>
        isGone(shape.inner) ? '' : moveShape(shape, 'Row', 'Column'),
      ),
  };
  for (const { kind, name } of archive.related(sheetPart)) {
    if (Object.hasOwn(changes, kind)) archive.change(name, changes[kind]!);
  }
}

/** Updates defined names, charts and pivot caches, which can refer to any sheet. */
export function moveSharedParts(archive: Archive, main: string, moves: SheetMoves): void {
  const move = (formula: string) => moveFormula(formula, '', moves);
  archive.change(main, (xml) => changeFormulasIn(xml, 'definedName', move));
  for (const name of archive.names) {
    if (/\/charts\/[^/]+\.xml$/.test(name)) archive.change(name, (xml) => changeFormulasIn(xml, 'f', move));
    if (!/pivotCacheDefinition[^/]*\.xml$/.test(name)) continue;
    archive.change(name, (xml) => {
      const source = moves.get((element(xml, 'worksheetSource')?.attributes.sheet ?? '').toUpperCase());
      return source ? moveRangeIn(xml, 'worksheetSource', source.cells, true) : xml;
    });
  }
}
