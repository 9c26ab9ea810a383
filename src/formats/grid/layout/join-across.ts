// Decides which blocks side by side make one table. A blank column alone never parts a table: what lies beyond it must
// show that it is a table of its own.
import { areaOf, scanFormula } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { around, withoutOverlaps, type Block } from './blocks';
import { overlaps } from './region';
import { hasValues, keyOf, weighSides } from './side-by-side';
import { heightOf, isWord, widthOf, type Survey } from './survey';

/** In a table that is longer than this, the last few records may be unfinished. */
const SHORT_TABLE = 30;

/** Whether a block's formulas are copied down beside a table, and work with the record in their own row. */
function isWorkedOutFrom(survey: Survey, table: Area, block: Area): boolean {
  const row = block.top + 1;
  if (block.top < table.top || block.bottom > table.bottom || !survey.isCopied(row, block.left, 1, 0))
    return false;
  return scanFormula(survey.formulaAt(row, block.left)!).references.some(({ sheet, corners }) => {
    const read = areaOf(corners);
    return sheet === undefined && read.top === row && read.bottom === row && overlaps(read, table);
  });
}

function areOneTable(survey: Survey, left: Block, right: Block): boolean {
  if (left.excelName !== undefined && right.excelName !== undefined) return false;
  const gap = right.left - left.right - 1;
  if ((left.excelName ?? right.excelName) !== undefined) return gap === 0 && left.top === right.top;
  if (isWorkedOutFrom(survey, left, right)) return true;
  const [one, other] = [left, right].map((block) => survey.firstWideLine(block));
  if (!one || !other || Math.max(heightOf(left), heightOf(right)) < 2) return false;
  const isLevel =
    one.row === other.row || left.top === right.top || survey.line(right, one.row).length === widthOf(right);
  if (!isLevel || heightOf(right) === 1 || heightOf(left) === 1) return false;
  const [own, its] = [keyOf(survey, left), keyOf(survey, right)];
  const endsLevel = left.bottom === right.bottom;
  const hasTitle = other.row > right.top;
  const areWide = Math.min(widthOf(left), widthOf(right)) > 1;
  if (areWide && isWord(one.cells[0]!) && one.cells[0]!.text === other.cells[0]!.text) return false;
  if (!endsLevel && areWide && other.cells.every(isWord) && (gap > 1 || hasTitle)) return false;
  if (!its) {
    if (endsLevel) return true;
    return right.bottom < left.bottom
      ? gap < 2 || widthOf(right) > 1
      : !own && heightOf(left) * 2 > heightOf(right);
  }
  if (!endsLevel) {
    const isNearlyLevel =
      heightOf(right) > Math.max(SHORT_TABLE, heightOf(left) * 0.9) && right.bottom < left.bottom;
    if (!isNearlyLevel) return false;
  }
  const standAlone = own && hasValues(survey, left) && (hasValues(survey, right) || its === 'count');
  if (standAlone && (gap > 1 || hasTitle)) return false;
  return weighSides(survey, left, right).areOne;
}

/** Joins blocks that are only parted by blank columns. */
export function joinAcross(survey: Survey, blocks: readonly Block[]): Block[] {
  const joined: Block[] = [];
  /** The rightmost block so far in each row. */
  const last: (Block | undefined)[] = [];
  for (const block of blocks.toSorted((a, b) => a.left - b.left)) {
    const left = last[survey.firstWideLine(block)?.row ?? block.top];
    const isJoined = left && areOneTable(survey, left, block);
    const table = isJoined ? Object.assign(left, block, around(left, block)) : { ...block };
    if (!isJoined) joined.push(table);
    for (let row = table.top; row <= table.bottom; row++) last[row] = table;
  }
  return withoutOverlaps(joined);
}
