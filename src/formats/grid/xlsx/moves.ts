// Rewrites formulas for the cells that have moved, on any sheet.
import {
  changeReferences,
  copyFormula,
  parseArea,
  type Corner,
  type Reference,
} from '../../../core/excel/addresses';
import type { Area, WorkbookCells } from '../../../core/excel/cells';
import type { Moves } from '../layout/moves';
import type { Place } from '../layout/region';
import { keepLookUps, soleReference, type SearchedRange } from './look-ups';
import { moveTableReferences, tableRange, type MovedTable } from './table-references';

export interface SheetMoves {
  /** By the sheet's name in upper case. Only sheets with moved cells or renamed table columns are listed. */
  sheets: Map<string, { cells: Moves; tables: MovedTable[] }>;
  names: WorkbookCells['names'];
}

export interface FormulaOwner {
  /** The cell that has the formula. */
  cell?: Place;
  /** Gives a reference's new corners instead of `follow`, which makes it follow its cells. */
  place?(reference: Reference, follow: (corners: Corner[]) => Corner[] | null): Corner[] | null;
}

function searchedRange(text: string, ownSheet: string, moves: SheetMoves): SearchedRange | undefined {
  const named = moves.names.filter(({ name }) => name.toUpperCase() === text.toUpperCase());
  const meaning =
    (named.find(({ sheet }) => sheet === ownSheet) ?? named.find(({ sheet }) => !sheet))?.text ?? text;
  const reference = soleReference(meaning);
  if (!reference)
    return tableRange(
      meaning,
      [...moves.sheets.values()].flatMap(({ tables }) => tables),
    );
  const target = moves.sheets.get((reference.sheet ?? ownSheet).toUpperCase());
  return target && { area: reference.area, moves: target.cells };
}

export function moveFormula(
  formula: string,
  ownSheet: string,
  moves: SheetMoves,
  { cell, place }: FormulaOwner = {},
): string {
  if (moves.sheets.size === 0 && !place) return formula;
  const own = moves.sheets.get(ownSheet.toUpperCase());
  let moved = changeReferences(formula, (reference) => {
    const target = moves.sheets.get((reference.sheet ?? ownSheet).toUpperCase());
    const use = { own: target === own ? cell : undefined, isStrict: cell !== undefined };
    const follow = (corners: Corner[]) => (target ? target.cells.corners(corners, use) : corners);
    return place ? place(reference, follow) : follow(reference.corners);
  });
  if (moved.includes('[')) {
    const tables = [...moves.sheets.values()].flatMap((sheet) => sheet.tables);
    moved = moveTableReferences(moved, tables, own?.tables ?? []);
  }
  return keepLookUps(formula, moved, (text) => searchedRange(text, ownSheet, moves));
}

const boundsOf = (areas: Area[]): Area =>
  areas.reduce((a, b) => ({
    top: Math.min(a.top, b.top),
    left: Math.min(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
  }));

const areasOf = (ranges: string) => ranges.split(' ').map(parseArea);

/**
 * A conditional format, a validation or a table column has one formula for all of `ranges`, written as for their first
 * cell. This rewrites it for the cell that comes first after the move.
 */
export function moveRule(formula: string, ranges: string, sheet: string, moves: SheetMoves): string {
  const own = moves.sheets.get(sheet.toUpperCase())?.cells;
  const pieces = own ? areasOf(ranges).flatMap((area) => own.pieces(area)) : [];
  const [first] = pieces
    .map(({ top, left }) => ({ row: top, column: left }))
    .filter((place) => own!.from(place))
    .sort((a, b) => a.row - b.row || a.column - b.column);
  if (!own || !first) return moveFormula(formula, sheet, moves);
  const [before, after] = [boundsOf(areasOf(ranges)), boundsOf(areasOf(own.ranges(ranges)))];
  const origin = own.from(first)!;
  const isReordered = own.some(
    before,
    (step, area) => step.direction === 'row' && step.lanesOf(area).some(({ axis }) => axis.isReordered),
  );
  // Over reordered rows, a row without `$` keeps its distance, so that "the row above" still means that in every row.
  const place: FormulaOwner['place'] = ({ sheet: other = sheet, corners }, follow) => {
    const isRelative = corners.some(({ row, rowIsFixed }) => row !== null && !rowIsFixed);
    if (!isRelative || other.toUpperCase() !== sheet.toUpperCase()) return follow(corners);
    const columns = follow(corners.map((corner) => ({ ...corner, row: origin.row })));
    const rowOf = ({ row, rowIsFixed }: Corner) => row! + after.top - (rowIsFixed ? before.top : origin.row);
    return columns?.map((corner, at) => ({ ...corner, row: Math.max(0, rowOf(corners[at]!)) })) ?? null;
  };
  const keepsDistances = isReordered && before.top < before.bottom;
  const forFirst = copyFormula(formula, origin.row - before.top, origin.column - before.left);
  const moved = moveFormula(forFirst, sheet, moves, keepsDistances ? { place } : {});
  return copyFormula(moved, keepsDistances ? 0 : after.top - first.row, after.left - first.column);
}
