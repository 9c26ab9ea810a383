import { problem, type Details, type ProblemCode } from '../../../core/base/problems';
import type { ChoiceName, PartChoices } from '../../../core/sources/choices';
import type { Remark } from '../../common/format';
import type { Placement } from './placement';
import { filledCells, isBlank, type Cells } from './row-kinds';
import type { classifyRecords } from './classify-records';

interface GridFindings extends ReturnType<typeof classifyRecords> {
  /** The rows above the data, except the header and blank rows. */
  before: number[];
  /** The header as it is written, and the names that the columns got. */
  written: string[];
  names: string[];
}

const listRows = (indexes: number[]) =>
  indexes
    .slice(0, 5)
    .map((index) => index + 1)
    .join(', ') + (indexes.length > 5 ? ', …' : '');

/** Lists the guesses that were made in reading a grid, and warnings about its shape. */
export function gridRemarks(
  records: readonly Cells[],
  choices: PartChoices,
  placement: Placement,
  seen: GridFindings,
): Remark[] {
  const { header, typeRow, descriptionRow, firstColumn, records: rows } = placement;
  const { head, before, comments, layout, written, names } = seen;
  const remarks: Remark[] = [];
  const remark = (code: ProblemCode, details: Details, choice?: ChoiceName) =>
    remarks.push({ ...problem(code, details), choice, part: choices.part });

  if (choices.headerRow === undefined) {
    const titles = before.filter((index) => index < header && index !== typeRow);
    if (header < 0 && rows.length > 0) remark('guessedNoHeader', {}, 'headerRow');
    else if (titles.length > 0 || (!head.sure && before.length === 0))
      remark('guessedHeader', { row: header + 1 }, 'headerRow');
  }
  const isUnsure = !head.sure || rows.length === 0;
  if (choices.dataRow === undefined && isUnsure && before.some((index) => index > header)) {
    const index = descriptionRow < header ? before.at(-1)! : descriptionRow;
    const text = filledCells(records[index]!).slice(0, 3).join(', ');
    remark('guessedDescription', { row: index + 1, text }, 'dataRow');
  }
  if (choices.comment === undefined && comments.length > 0) {
    remark('skippedComments', { rows: listRows(comments), marker: layout.comment }, 'comment');
  }
  const named = written.findLastIndex((name) => name !== '') + 1;
  const end = firstColumn + named;
  const overflows = (cells: Cells) => cells.length > end && !isBlank(cells.slice(end));
  const overflowing = header < 0 ? [] : rows.filter((index) => overflows(records[index]!));
  if (overflowing.length > 0) remark('cellsPastHeader', { rows: listRows(overflowing) });
  const repeated = names.filter((name, at) => written[at] !== '' && written[at] !== name);
  if (repeated.length > 0) remark('repeatedHeaders', { names: repeated.join(', ') });

  return remarks;
}
