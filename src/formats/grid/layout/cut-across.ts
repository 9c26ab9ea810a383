// Parts tables that stand side by side with no blank column between them. Columns that end early may as well be optional
// ones, so their length alone never parts a table.
import { areaOf, scanFormula } from '../../../core/excel/addresses';
import { covers } from '../../../core/excel/areas';
import type { Area } from '../../../core/excel/cells';
import { keyOf } from './side-by-side';
import { overlaps } from './region';
import { textAt } from './sheet-text';
import { isWord, widthOf, type Survey } from './survey';

const MEASURED_ROWS = 200;

/** Whether the rows past a short table's end show that it is no part of the long one's records. */
function standsApart(survey: Survey, short: Area, long: Area): boolean {
  const key = keyOf(survey, short);
  if (!key || !keyOf(survey, long)) return false;
  const reads = survey.lines({ ...long, top: short.bottom + 1 }).flatMap(({ row, cells }) =>
    cells
      .flatMap(({ column }) => scanFormula(survey.formulaAt(row, column) ?? '').references)
      .filter(({ sheet }) => sheet === undefined)
      .map(({ corners }) => ({ row, area: areaOf(corners) })),
  );
  const ofOwnRow = reads.filter(
    ({ row, area }) => area.top === row && area.bottom === row && overlaps(area, { ...short, bottom: row }),
  );
  // One row may lie beside a constant that all of them read.
  if (new Set(ofOwnRow.map(({ row }) => row)).size > 2) return false;
  const columns = { ...short, top: 0, bottom: Infinity };
  if (reads.some(({ area }) => covers(short, area) || (covers(columns, area) && area.bottom > long.bottom)))
    return true;
  // Named records with several fields are no part of a curve, which is all numbers.
  const below = survey.lines({ ...short, top: short.bottom + 1, bottom: long.bottom });
  return (
    key === 'names' &&
    widthOf(short) > 2 &&
    below.every(({ cells }) => cells.length <= 2) &&
    [...survey.columnKinds(long).values()].every((kind) => kind === 'value')
  );
}

/** Cuts a short table off either side of a long one. All that a row of a delimited file holds belongs together. */
export function cutAcross(survey: Survey, block: Area): Area[] {
  const head = survey.sheet.name !== '' && widthOf(block) > 3 && survey.firstWideLine(block);
  if (!head || !head.cells.every(isWord)) return [block];
  const depths = Array.from({ length: widthOf(block) }, (_, at) => {
    const most = Math.min(MEASURED_ROWS, block.bottom - head.row);
    let depth = 0;
    while (depth < most && textAt(survey.sheet, head.row + depth + 1, block.left + at)) depth++;
    return depth;
  });
  const longest = Math.max(...depths);
  const isLong = (depth: number) => depth * 2 > longest;
  const [first, last] = [depths.findIndex(isLong), depths.findLastIndex(isLong)];
  // The long table may end with optional columns of its own.
  for (const at of [depths.findIndex((depth, at) => at > last && depth > 1), first]) {
    if (at < 2) continue;
    const sides = [
      { ...block, right: block.left + at - 1 },
      { ...block, left: block.left + at },
    ];
    const [short, long] = at === first ? sides : sides.toReversed();
    const bottom = head.row + depths[short!.left - block.left]!;
    const ends = bottom > head.row + 1 && survey.line(short!, bottom + 1).length === 0;
    if (ends && standsApart(survey, { ...short!, top: head.row, bottom }, { ...long!, top: head.row }))
      return sides.flatMap((side) => (side === long ? cutAcross(survey, side) : side));
  }
  return [block];
}
