// Finds the tables in what is left of a region, once the user has drawn a smaller one in it.
import type { Area } from '../../../core/excel/cells';
import type { FoundSheet } from '../../common/format';
import { findRegions, type Found } from './find-regions';
import { hasOwnHeader } from './join-down';
import { overlaps, type Frame } from './region';
import { textAt, type SheetText } from './sheet-text';
import { heightOf, isWord, Survey, widthOf } from './survey';

/** The rest of an area as rectangles, cut in whichever direction parts fewer cells that touch. */
function restOf(sheet: SheetText, old: Area, drawn: Area): Area[] {
  const rows = { top: Math.max(old.top, drawn.top), bottom: Math.min(old.bottom, drawn.bottom) };
  const columns = { left: Math.max(old.left, drawn.left), right: Math.min(old.right, drawn.right) };
  const touch = (row: number, column: number, down: number, across: number) =>
    Number(textAt(sheet, row, column) !== '' && textAt(sheet, row + down, column + across) !== '');
  let [byRows, byColumns] = [0, 0];
  for (let column = old.left; column <= old.right; column++)
    if (column < drawn.left || column > drawn.right)
      byRows += touch(rows.top, column, -1, 0) + touch(rows.bottom, column, 1, 0);
  for (let row = old.top; row <= old.bottom; row++)
    if (row < drawn.top || row > drawn.bottom)
      byColumns += touch(row, columns.left, 0, -1) + touch(row, columns.right, 0, 1);
  const [stacked, beside] = byRows <= byColumns ? [old, { ...old, ...rows }] : [{ ...old, ...columns }, old];
  return [
    { ...stacked, bottom: rows.top - 1 },
    { ...beside, right: columns.left - 1 },
    { ...beside, left: columns.right + 1 },
    { ...stacked, top: rows.bottom + 1 },
  ].filter((area) => widthOf(area) > 0 && heightOf(area) > 0);
}

function findLeftOver(sheet: SheetText, old: Area, drawn: Frame): Found[] {
  const survey = new Survey(sheet);
  /** Records or a column that the user has trimmed off make no table. */
  const isTrimmed = (table: Found) => {
    if (widthOf(table) === 1) return true;
    if (drawn.layout === 'columns' && table.top === drawn.top)
      return !survey.lines({ ...table, right: table.left }).every(({ cells }) => isWord(cells[0]!));
    if (table.top <= drawn.bottom || table.right < drawn.left || table.left > drawn.right) return false;
    if (table.layout === 'pairs' && widthOf(table) < widthOf(drawn)) return false;
    return !hasOwnHeader(survey, table, drawn, () => survey.columnKinds(drawn));
  };
  const rest = overlaps(old, drawn) ? restOf(sheet, old, drawn) : [old];
  return rest.flatMap((area) => findRegions(survey, [drawn], area)).filter((table) => !isTrimmed(table));
}

/** A sheet as the import screen needs it. */
export const pictured = (sheet: SheetText): FoundSheet => ({
  name: sheet.name,
  records: sheet.records,
  findLeftOver: (old, drawn) => findLeftOver(sheet, old, drawn),
});
