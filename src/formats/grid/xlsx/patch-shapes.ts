// Moves what lies over a sheet's cells: notes, pictures, charts, controls and pivot tables.
import { areaName, parseArea } from '../../../core/excel/addresses';
import type { Axis } from '../layout/axis';
import type { Moves } from '../layout/moves';
import { moveFormula, type SheetMoves } from './moves';
import type { Archive } from './parts/archive';
import type { Sheet } from './parts/sheet';
import { element, elements, replaceElements, type Element } from './parts/xml';
import { changeAttributeIn, changeFormulasIn, moveRangeIn } from './patch-anchors';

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

/** A shape goes with the cells under its first corner. */
function moveShape(shape: Element, row: string, column: string, moves: Moves): Element {
  const inner = moves.steps.reduce((xml, step) => {
    const numberOf = (name: string) => Number(element(xml, name)?.inner ?? 0);
    const axis = step.axisAt({ row: numberOf(row), column: numberOf(column) });
    return moveNumbers(xml, step.direction === 'row' ? row : column, axis);
  }, shape.inner);
  return { ...shape, inner };
}

/** Moves the shapes of a drawing, or the controls that a sheet lists itself. */
export const moveAnchors = (xml: string, moves: Moves): string =>
  replaceElements(xml, 'twoCellAnchor|oneCellAnchor|anchor', (shape) =>
    moveShape(shape, 'row', 'col', moves),
  );

/** Moves the box of a note as far as its cell, or that of a control as far as its first corner. */
function moveBox(shape: Element, moves: Moves): Element | string {
  const [row, column] = ['Row', 'Column'].map((name) => element(shape.inner, name)?.inner);
  if (row && column && !moves.to({ row: Number(row), column: Number(column) })) return '';
  const inner = replaceElements(shape.inner, 'Anchor', (anchor) => {
    // The numbers are the left, top, right and bottom edges, each followed by an offset in pixels.
    const numbers = anchor.inner.split(',').map(Number);
    if (numbers.length !== 8 || !numbers.every(Number.isInteger)) return null;
    const origin = { row: Number(row ?? numbers[2]), column: Number(column ?? numbers[0]) };
    const place = moves.toOrNext(origin);
    const across = Math.max(-numbers[0]!, place.column - origin.column);
    const down = Math.max(-numbers[2]!, place.row - origin.row);
    return {
      ...anchor,
      inner: numbers.map((number, at) => number + [across, 0, down, 0][at % 4]!).join(', '),
    };
  });
  return moveShape({ ...shape, inner }, 'Row', 'Column', moves);
}

/** A pivot table counts its rows and columns itself, so it keeps its size. */
function moveLocation(range: string, moves: Moves): string {
  const { top, left, bottom, right } = parseArea(range);
  const place = moves.toOrNext({ row: top, column: left });
  const [down, across] = [place.row - top, place.column - left];
  return areaName({ top: top + down, left: left + across, bottom: bottom + down, right: right + across });
}

function changeRelated(
  archive: Archive,
  sheetPart: string,
  changes: Record<string, (xml: string) => string>,
) {
  for (const { kind, name } of archive.related(sheetPart)) {
    if (Object.hasOwn(changes, kind)) archive.change(name, changes[kind]!);
  }
}

/** Updates the notes and drawings of one sheet. */
export function moveRelatedParts(archive: Archive, sheetPart: string, moves: Moves): void {
  changeRelated(archive, sheetPart, {
    comments: (xml) => moveRangeIn(xml, 'comment', moves),
    threadedComment: (xml) => moveRangeIn(xml, 'threadedComment', moves),
    drawing: (xml) => moveAnchors(xml, moves),
    vmlDrawing: (xml) => replaceElements(xml, 'shape', (shape) => moveBox(shape, moves)),
    pivotTable: (xml) => changeAttributeIn(xml, 'location', 'ref', (range) => moveLocation(range, moves)),
  });
}

/** A check box, a slider or a list writes into the cell that it is linked to, which can be on any sheet. */
export function moveControlLinks(archive: Archive, sheet: Sheet, moves: SheetMoves): void {
  const move = (formula: string) => moveFormula(formula, sheet.name, moves);
  changeRelated(archive, sheet.part, {
    vmlDrawing: (xml) => changeFormulasIn(xml, 'FmlaLink|FmlaRange', move),
    ctrlProp: (xml) =>
      ['fmlaLink', 'fmlaRange'].reduce(
        (text, name) => changeAttributeIn(text, 'formControlPr', name, move),
        xml,
      ),
  });
}
