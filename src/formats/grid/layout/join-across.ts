// Decides which blocks side by side make one table. A blank column alone never parts a table: what lies beyond it must
// show that it is a table of its own.
import { areaOf, scanFormula } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { around, withoutOverlaps, type Block } from './blocks';
import { isFieldWord, isStepWord } from './field-words';
import { overlaps } from './region';
import { isBlank } from './row-kinds';
import { areDistinct, heightOf, isFigure, isWord, widthOf, type Survey } from './survey';

/** Tables that are longer than this do not end on the same row by chance. */
const SHORT_TABLE = 30;

/** How a block's first column tells its rows apart, if it has a header, such a column, and more beside it. */
export function keyOf(survey: Survey, block: Area): 'names' | 'count' | 'numbers' | undefined {
  const head = survey.firstWideLine(block);
  if (!head || widthOf(block) < 2) return undefined;
  const body = survey.lines({ ...block, top: head.row + 1 });
  const keys = body.map(({ cells }) => cells[0]!);
  // A row that is blank across the whole sheet is no gap in this block alone.
  const between = survey.sheet.records.slice(body[0]?.row, (body.at(-1)?.row ?? -1) + 1);
  const isDense = body.length > 0 && between.filter((cells) => !isBlank(cells)).length === body.length;
  if (!isDense || keys.some(({ column }) => column !== block.left) || !areDistinct(keys)) return undefined;
  if (!keys.some(isFigure)) return keys.some(({ text }) => text.split(' ').length > 4) ? undefined : 'names';
  const rises = keys.every(({ text }, at) => at === 0 || Number(text) > Number(keys[at - 1]!.text));
  if (!rises || keys.length < 2) return undefined;
  const [name, start] = [head.cells[0]!, Number(keys[0]!.text)];
  const counts = start <= 1 && keys.every(({ text }, at) => Number(text) === start + at);
  // A few values of a field such as `atk` may be 1, 2 and 3 by chance.
  const isCounter = isWord(name) && (isStepWord(name.text) || (keys.length > 2 && !isFieldWord(name.text)));
  return counts && isCounter ? 'count' : 'numbers';
}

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
  const isLong = Math.min(heightOf(left), heightOf(right)) > SHORT_TABLE;
  if (!endsLevel) return isLong && right.bottom < left.bottom && heightOf(right) > heightOf(left) * 0.9;
  const hasValues = (block: Area) =>
    [...survey.columnKinds(block)].some(([column, kind]) => column > block.left && kind === 'value');
  if (!own || !hasValues(left) || !(hasValues(right) || its === 'count')) return true;
  if (gap > 1 || hasTitle) return false;
  // After an id and a name, a column of words is one more field.
  const isNamed =
    own === 'count' && its === 'names' && [...survey.columnKinds(left).values()].includes('word');
  return isLong || isNamed || own === 'numbers' || its === 'numbers';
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
