import { problem, type Details, type ProblemCode } from '../../../core/base/problems';
import { cellName } from '../../../core/excel/addresses';
import type { ChoiceName, PartChoices } from '../../../core/sources/choices';
import type { Remark } from '../../common/format';
import type { Placement } from './placement';
import { placeInSheet, recordNumber, type Frame } from './region';
import { filledCells, isBlank, type Cells } from './row-kinds';
import type { classifyRecords } from './classify-records';

interface GridFindings extends ReturnType<typeof classifyRecords> {
  /** The rows above the data, except the header and blank rows. */
  before: number[];
  /** The header as it is written, and the names that the columns got. */
  written: string[];
  names: string[];
  frame?: Frame;
}

export const listSome = (items: (string | number)[]): string =>
  items.slice(0, 5).join(', ') + (items.length > 5 ? ', …' : '');

/** Lists the guesses that were made in reading a grid, and warnings about its shape. */
export function gridRemarks(
  records: readonly Cells[],
  choices: PartChoices,
  placement: Placement,
  seen: GridFindings,
): Remark[] {
  const { header, typeRow, descriptionRow, firstColumn, records: rows } = placement;
  const { head, before, comments, headings, layout, written, names, frame } = seen;
  const numberOf = (index: number) => recordNumber(frame, index);
  const listRows = (indexes: number[]) => listSome(indexes.map(numberOf));
  const remarks: Remark[] = [];
  const remark = (code: ProblemCode, details: Details, choice?: ChoiceName) =>
    remarks.push({ ...problem(code, details), choice, part: choices.part });

  const placeOf = (index: number) => {
    const { row, column } = placeInSheet(
      frame,
      index,
      Math.max(
        0,
        records[index]!.findIndex((cell) => cell.trim()),
      ),
    );
    return `${cellName(row, column)} (${filledCells(records[index]!)[0]!.slice(0, 30)})`;
  };
  if (layout.notRows && !choices.notRows)
    remark(
      'rowsSetAside',
      { places: listSome(layout.notRows.slice(0, 6).map(([row]) => placeOf(row - 1))) },
      frame ? undefined : 'whole',
    );
  if (headings.length > 0) remark('headingsKept', { places: listSome(headings.slice(0, 6).map(placeOf)) });
  // The other remarks speak of the sheet's rows.
  if (frame && frame.layout !== 'rows') return remarks;

  if (choices.headerRow === undefined) {
    const titles = before.filter((index) => index < header && index !== typeRow);
    if (header < 0 && rows.length > 0) remark('guessedNoHeader', {}, 'headerRow');
    else if (titles.length > 0 || (!head.sure && before.length === 0))
      remark('guessedHeader', { row: numberOf(header) }, 'headerRow');
  }
  const isUnsure = !head.sure || rows.length === 0;
  if (
    choices.dataRow === undefined &&
    isUnsure &&
    before.some((index) => index >= header + (layout.nameRows ?? 1))
  ) {
    const index = descriptionRow < header ? before.at(-1)! : descriptionRow;
    const text = filledCells(records[index]!).slice(0, 3).join(', ');
    remark('guessedDescription', { row: numberOf(index), text }, 'dataRow');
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
