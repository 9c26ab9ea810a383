// Decides which stacked blocks make one table. A blank row alone never parts a table: what lies below it must show that
// it is something else.
import type { Area } from '../../../core/excel/cells';
import { around, inReadingOrder, withoutOverlaps, type Block } from './blocks';
import { isFieldWord } from './field-words';
import {
  areDistinct,
  heightOf,
  isFigure,
  isWord,
  widthOf,
  type Kind,
  type Seen,
  type Survey,
} from './survey';

/** More rows than this say nothing new of what a table's columns hold. */
const TELLING_ROWS = 30;

export type Kinds = Map<number, Kind>;

/** Whether numbers rise in equal steps, as the levels over a curve do. */
function isScale(cells: Seen[]): boolean {
  const steps = cells.slice(1).map(({ text }, at) => Number(text) - Number(cells[at]!.text));
  return steps.length > 1 && steps.every((step) => step > 0 && Math.abs(step - steps[0]!) < 1e-9);
}

/** Whether a row has most of a header's names again. The corner is apart, as it may say which table this is. */
export function repeatsNames(header: Seen[], cells: Seen[]): boolean {
  const names = new Set(header.slice(1).flatMap((cell) => (isWord(cell) ? cell.text : [])));
  const repeated = new Set(cells.slice(1).flatMap(({ text }) => (names.has(text) ? text : [])));
  return repeated.size > 1 && repeated.size * 2 > cells.length - 1;
}

/** Whether a block starts with names for its own columns. `above` is the table that it might otherwise continue. */
export function hasOwnHeader(survey: Survey, block: Area, above: Area, kinds: () => Kinds): boolean {
  const first = survey.firstWideLine(block);
  if (!first || first.cells.length < 2 || survey.sheet.markOf?.(first.row) === 'row') return false;
  const { row, cells } = first;
  const hasTitle = row > block.top;
  if (cells.some(isFigure)) {
    const hasCorner = cells[0]!.column === block.left;
    return row < block.bottom && (hasCorner ? hasTitle && isScale(cells.slice(1)) : isScale(cells));
  }
  const header = survey.firstWideLine(above)?.cells ?? [];
  if (header[0]?.text === cells[0]!.text && header[1]?.text === cells[1]!.text) return true;
  if (repeatsNames(header, cells)) return true;
  // In a table that lies on its side, a field of text looks like a header.
  const namesField = (line: Seen[]) => line.slice(1).some(({ text }) => isFieldWord(text));
  const isOnSide = survey.lines(above).filter((line) => isFieldWord(line.cells[0]!.text)).length > 2;
  if (isOnSide && block.right === above.right && !namesField(header) && !namesField(cells)) return false;
  const own = survey.columnKinds({ ...block, top: row });
  const labels = cells.filter(
    (cell) => isWord(cell) && [kinds(), own].some((all) => all.get(cell.column) === 'value'),
  );
  if (labels.length > 0) return areDistinct(labels) || !areDistinct(header) || labels.length > 3;
  const isFull = cells.length === widthOf(block) && areDistinct(cells) && row < block.bottom;
  return (
    isFull &&
    (block.left < above.left || block.right > above.right || (hasTitle && block.right < above.right))
  );
}

function continues(survey: Survey, block: Area, above: Area, kinds: () => Kinds): boolean {
  if (widthOf(above) === 1) return widthOf(block) === 1;
  // A long table with a gap after each record is settled without a closer look.
  const start = survey.sheet.records[block.top]![above.left] ?? '';
  const isNumbered = heightOf(block) === 1 && heightOf(above) > TELLING_ROWS && /^\d+$/.test(start);
  if (isNumbered && kinds().get(above.left) === 'value') return true;
  if (hasOwnHeader(survey, block, above, kinds)) return false;
  const lines = survey.lines(block, 5);
  const cells = lines.flatMap((line) => line.cells);
  if (widthOf(block) === 1 && !cells.some(isFigure) && block.left === above.left) return false;
  const isHeadOnly = heightOf(above) < 6 && !survey.lines(above).some((line) => line.cells.some(isFigure));
  const isAsWide =
    widthOf(block) * 2 > widthOf(above) && block.left >= above.left && block.right <= above.right;
  if (isHeadOnly || (isAsWide && !survey.sheet.inputs)) return true;
  const misfits = cells.filter(
    ({ column, kind }) => kind !== 'neither' && (kinds().get(column) ?? kind) !== kind,
  );
  if (misfits.length * 3 > cells.length) return false;
  // A few names and values under a wide table are its constants or its summary, if formulas or a title say so.
  const isNarrow = widthOf(block) * 2 <= widthOf(above);
  const hasTitle = widthOf(block) === 2 && lines.length > 2 && lines[0]!.cells.length === 1;
  const isLive = () => lines.some(({ row, cells }) => cells.some(({ column }) => survey.isLive(row, column)));
  const isConstant =
    cells.length === 2 &&
    widthOf(above) > 2 &&
    block.top > above.bottom + 2 &&
    survey.isLive(block.top, block.right) &&
    survey.formulaAt(block.top, block.right) === undefined;
  return !isConstant && !(isNarrow && (hasTitle || isLive()));
}

/** Joins each block to the table above it, unless it starts something else. */
export function joinDown(survey: Survey, blocks: readonly Block[]): Block[] {
  const joined: Block[] = [];
  const lowest: (Block | undefined)[] = [];
  const kindsOf = new Map<Block, Kinds>();
  for (const block of blocks.toSorted(inReadingOrder)) {
    const above = lowest
      .slice(block.left, block.right + 1)
      .reduce((best, other) => (other && (!best || other.bottom > best.bottom) ? other : best), undefined);
    const kinds = () => {
      if (!kindsOf.has(above!) || heightOf(above!) < TELLING_ROWS)
        kindsOf.set(above!, survey.columnKinds(above!));
      return kindsOf.get(above!)!;
    };
    const mayJoin =
      above &&
      block.excelName === undefined &&
      (above.excelName === undefined || block.top === above.bottom + 1);
    const isJoined = mayJoin && continues(survey, block, above, kinds);
    const table = isJoined ? Object.assign(above, around(above, block)) : { ...block };
    if (!isJoined) joined.push(table);
    // The table may go on after a line of text.
    if (!isJoined && above && widthOf(block) === 1) continue;
    for (let column = table.left; column <= table.right; column++) lowest[column] = table;
  }
  return withoutOverlaps(joined);
}
