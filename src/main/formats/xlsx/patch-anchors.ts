// Keeps everything that points at cells on those cells: formats, validations, tables, notes, charts and pictures.
import { freeName } from '../../../core/tables/names';
import type { Archive } from './archive';
import { moveFormula, type Axis, type Moves, type SheetMoves } from './moves';
import type { SheetEdit } from './patch-cells';
import { parseArea } from './references';
import {
  attribute,
  element,
  elements,
  escapeXml,
  replaceElements,
  unescapeXml,
  withAttributes,
  writeElement,
} from './xml';

export function moveFormulasIn(xml: string, names: string, ownSheet: string, moves: SheetMoves): string {
  return replaceElements(xml, names, (found) => {
    const formula = unescapeXml(found.inner);
    const moved = found.inner.includes('<') ? formula : moveFormula(formula, ownSheet, moves);
    return moved === formula ? null : writeElement({ ...found, inner: escapeXml(moved) });
  });
}

/** An element whose cells are all gone goes too. */
function moveRangesIn(xml: string, names: string, name: string, moves: Moves, grows: boolean): string {
  return replaceElements(xml, names, (found) => {
    const ranges = attribute(found, name);
    const moved = ranges && moves.ranges(ranges, grows);
    return moved === undefined || moved === ranges
      ? null
      : moved && writeElement(withAttributes(found, { [name]: moved }));
  });
}

/** A list that states its length must state it rightly, and may not be empty. */
export const recount = (xml: string, list: string, item: string): string =>
  replaceElements(xml, list, (found) => {
    const count = elements(found.inner, item).length;
    if (count === 0) return '';
    return [undefined, `${count}`].includes(attribute(found, 'count'))
      ? null
      : writeElement(withAttributes(found, { count }));
  });

function moveFilters(xml: string, moves: Moves): string {
  // A filter counts its columns from its own left edge, which no longer holds once columns move.
  const unfiltered = moves.columns.isStill ? xml : replaceElements(xml, 'filterColumn', () => '');
  return moveRangesIn(
    replaceElements(unfiltered, 'sortState', () => ''),
    'autoFilter',
    'ref',
    moves,
    true,
  );
}

/** For the parts of a sheet before and after its cells. */
export function moveSheetRanges(xml: string, moves: Moves): string {
  let moved = replaceElements(xml, 'dimension', () => '');
  moved = moveRangesIn(moveFilters(moved, moves), 'hyperlink', 'ref', moves, false);
  moved = moveRangesIn(
    moved,
    'conditionalFormatting|dataValidation|ignoredError|protectedRange',
    'sqref',
    moves,
    true,
  );
  moved = replaceElements(moved, 'sqref', (found) =>
    writeElement({ ...found, inner: moves.ranges(found.inner, true) || found.inner }),
  );
  moved = replaceElements(moved, 'col', (found) => {
    const span = moves.columns.span(Number(attribute(found, 'min')) - 1, Number(attribute(found, 'max')) - 1);
    return span ? writeElement(withAttributes(found, { min: span[0] + 1, max: span[1] + 1 })) : '';
  });
  const lists = {
    cols: 'col',
    hyperlinks: 'hyperlink',
    dataValidations: 'dataValidation',
    ignoredErrors: 'ignoredError',
    protectedRanges: 'protectedRange',
  };
  return Object.entries(lists).reduce((text, [list, item]) => recount(text, list, item), moved);
}

/** Excel repairs a workbook whose table does not list exactly the names in its header cells. */
function moveTable(xml: string, { plan, moves }: SheetEdit): string {
  const table = element(xml, 'table');
  const range = table && attribute(table, 'ref');
  const moved = range && moves.ranges(range, true);
  if (!moved) return xml;
  const [before, after] = [parseArea(range), parseArea(moved)];
  const inner = replaceElements(moveFilters(table.inner, moves), 'tableColumns', (list) => {
    const old = elements(list.inner, 'tableColumn');
    let lastId = Math.max(...old.map((column) => Number(attribute(column, 'id'))));
    const columns = Array.from({ length: after.right - after.left + 1 }, (_, offset) => {
      const place = after.left + offset;
      const kept = old.find((_, index) => moves.columns.to(before.left + index) === place);
      const name = plan.records[after.top]?.changes.get(place);
      const column = kept ?? withAttributes({ ...old[0]!, attributes: '', inner: '' }, { id: ++lastId });
      const unnamed = freeName('Column', (taken) => old.some((other) => attribute(other, 'name') === taken));
      return writeElement(
        kept && name === undefined ? kept : withAttributes(column, { name: name ?? unnamed }),
      );
    });
    return writeElement(withAttributes({ ...list, inner: columns.join('') }, { count: columns.length }));
  });
  return (
    xml.slice(0, table.start) +
    writeElement(withAttributes({ ...table, inner }, { ref: moved })) +
    xml.slice(table.end)
  );
}

/** Numbers of rows or columns from 0. What stood on a deleted one goes to the next. */
const moveNumbers = (xml: string, name: string, axis: Axis) =>
  replaceElements(xml, name, (found) => {
    const origin = Number(found.inner);
    return Number.isInteger(origin)
      ? writeElement({ ...found, inner: `${axis.span(origin, Infinity)?.[0] ?? origin}` })
      : null;
  });

/** For the parts that belong to a sheet. */
export function moveRelatedParts(archive: Archive, sheetPart: string, edit: SheetEdit): void {
  const { moves } = edit;
  const isGone = (shape: string) =>
    moves.rows.to(Number(element(shape, 'Row')?.inner ?? Infinity)) === null ||
    moves.columns.to(Number(element(shape, 'Column')?.inner ?? Infinity)) === null;
  const changes: Record<string, (xml: string) => string> = {
    table: (xml) => moveTable(xml, edit),
    comments: (xml) => moveRangesIn(xml, 'comment', 'ref', moves, false),
    threadedComment: (xml) => moveRangesIn(xml, 'threadedComment', 'ref', moves, false),
    drawing: (xml) => moveNumbers(moveNumbers(xml, 'row', moves.rows), 'col', moves.columns),
    // The boxes of notes.
    vmlDrawing(xml) {
      const kept = replaceElements(xml, 'shape', ({ inner }) => (isGone(inner) ? '' : null));
      return moveNumbers(moveNumbers(kept, 'Row', moves.rows), 'Column', moves.columns);
    },
  };
  for (const { kind, name } of archive.related(sheetPart)) {
    if (Object.hasOwn(changes, kind) && (kind === 'table' || !moves.isStill))
      archive.change(name, changes[kind]!);
  }
}

/** For the parts that can point into any sheet. */
export function moveSharedParts(archive: Archive, main: string, moves: SheetMoves): void {
  archive.change(main, (xml) => moveFormulasIn(xml, 'definedName', '', moves));
  for (const name of archive.names) {
    if (/\/charts\/[^/]+\.xml$/.test(name))
      archive.change(name, (xml) => moveFormulasIn(xml, 'f', '', moves));
    if (!/pivotCacheDefinition[^/]*\.xml$/.test(name)) continue;
    archive.change(name, (xml) => {
      const source = moves.get(
        (attribute(element(xml, 'worksheetSource') ?? { attributes: '' }, 'sheet') ?? '').toUpperCase(),
      );
      return source ? moveRangesIn(xml, 'worksheetSource', 'ref', source, true) : xml;
    });
  }
}
