// Turns rows of cells, from a delimited file or a sheet, into a table.
import { problem, refuse, type Details, type ProblemCode } from '../../../core/problems';
import type { ChoiceName, PartChoices } from '../../../core/sources/choices';
import { typeWord } from '../../../core/sources/declared-types';
import { columnLetters, distinctNames } from '../../../core/tables/names';
import type { FoundTable, Remark } from '../format';
import { checkSize } from '../limits';
import { detectCommentMarker, detectHead } from './detect-layout';
import { filled, isBlank, isComment, isTypeRow, unmarked, type Cells } from './row-kinds';

/** Where a table stands among the records of its file. Indexes are from 0, and -1 where there is no such row. */
export interface Placement {
  header: number;
  typeRow: number;
  descriptionRow: number;
  /** The first record that may be data. */
  data: number;
  firstColumn: number;
  /** The record of each data row. */
  records: number[];
}

export interface Grid {
  table: FoundTable;
  placement: Placement;
  remarks: Remark[];
}

const listRows = (indexes: number[]) =>
  indexes
    .slice(0, 5)
    .map((index) => index + 1)
    .join(', ') + (indexes.length > 5 ? ', …' : '');

/** Not one title, and not a sentence that its commas have cut up. */
const isLabels = (cells: Cells) => unmarked(cells).length > 1 && !cells.some((cell) => /^ \S/.test(cell));

/** The columns that anything from the header on uses. */
function extent(records: readonly Cells[], from: number): { firstColumn: number; end: number } {
  let [firstColumn, end] = [Infinity, 0];
  for (let index = from; index < records.length; index++) {
    const cells = records[index]!;
    for (let at = 0; at < Math.min(firstColumn, cells.length); at++)
      if (cells[at]!.trim() !== '') firstColumn = at;
    for (let at = cells.length; at > end; at--) if (cells[at - 1]!.trim() !== '') end = at;
  }
  return { firstColumn: Math.min(firstColumn, end), end };
}

export function readGrid(records: readonly string[][], choices: PartChoices): Grid {
  const remarks: Remark[] = [];
  const remark = (code: ProblemCode, details: Details, choice?: ChoiceName) =>
    remarks.push({ ...problem(code, details), choice, part: choices.part });

  if ((choices.headerRow ?? 0) > records.length)
    refuse('noSuchRow', { row: choices.headerRow, rows: records.length });
  const head = detectHead(records, choices.headerRow === undefined ? undefined : choices.headerRow - 1);
  const { header } = head;
  const data = choices.dataRow === undefined ? head.data : choices.dataRow - 1;
  if (data <= header) refuse('dataAboveHeader', { header: header + 1, data: data + 1 });

  const start = extent(records, header < 0 ? data : header).firstColumn;
  const comment = choices.comment ?? detectCommentMarker(records, data, start);
  const markers = comment.split(' ').filter((marker) => marker !== '');
  const [rowRecords, comments]: [number[], number[]] = [[], []];
  for (let index = data; index < records.length; index++) {
    const cells = records[index]!;
    if (markers.some((marker) => isComment(cells, marker, start))) comments.push(index);
    else if (!isBlank(cells)) rowRecords.push(index);
  }

  const before = [...Array(Math.min(data, records.length)).keys()].filter(
    (index) => index !== header && !isBlank(records[index]!),
  );
  const headerCells = records[header] ?? [];
  const used = [headerCells, ...before.filter((index) => index > header).map((index) => records[index]!)];
  const { firstColumn, end } = extent(used.concat(rowRecords.map((index) => records[index]!)), 0);
  checkSize(rowRecords.length, end - firstColumn);
  const slice = (cells: Cells = []) =>
    Array.from({ length: end - firstColumn }, (_, at) => cells[firstColumn + at] ?? '');

  const written = slice(headerCells).map((name) => name.trim());
  const wide = before.filter((index) => unmarked(records[index]!).length * 2 > unmarked(written).length);
  const typeRow = before.find((index) => isTypeRow(records[index]!)) ?? -1;
  const worded = (index: number) => index !== typeRow && !/^##(?:var|group)/.test(records[index]![0] ?? '');
  const under = before.filter((index) => index > header && worded(index));
  const above = wide.findLast((index) => index >= header - 2 && worded(index) && isLabels(records[index]!));
  const descriptionRow = under.find((index) => wide.includes(index)) ?? above ?? under[0] ?? -1;

  const names = distinctNames(written, firstColumn);
  const [types, descriptions] = [slice(records[typeRow]), slice(records[descriptionRow])];
  const columns = names.map((name, at) => ({
    name,
    description: /^(?:#+\w*|\/\/)$/.test(descriptions[at]!.trim()) ? '' : descriptions[at]!.trim(),
    type: typeWord(types[at]!),
  }));
  const rows = rowRecords.map((index) => {
    const cells = records[index]!;
    return firstColumn === 0 && cells.length === end ? cells : slice(cells);
  });

  if (choices.headerRow === undefined) {
    const titles = before.filter((index) => index < header && index !== typeRow);
    if (header < 0 && rows.length > 0) remark('guessedNoHeader', {}, 'headerRow');
    else if (titles.length > 0 || (!head.sure && before.length === 0))
      remark('guessedHeader', { row: header + 1 }, 'headerRow');
  }
  if (choices.dataRow === undefined && !head.sure && before.some((index) => index > header)) {
    const index = descriptionRow < header ? before.at(-1)! : descriptionRow;
    remark(
      'guessedDescription',
      { row: index + 1, text: filled(records[index]!).slice(0, 3).join(', ') },
      'dataRow',
    );
  }
  if (choices.comment === undefined && comments.length > 0) {
    remark('skippedComments', { rows: listRows(comments), marker: comment }, 'comment');
  }
  const named = written.findLastIndex((name) => name !== '') + 1;
  const overflowing =
    header < 0 ? [] : rowRecords.filter((index) => !isBlank(records[index]!.slice(firstColumn + named)));
  if (overflowing.length > 0) remark('cellsPastHeader', { rows: listRows(overflowing) });
  const repeated = names.filter((name, at) => written[at] !== '' && written[at] !== name);
  if (repeated.length > 0) remark('repeatedHeaders', { names: repeated.join(', ') });

  return {
    table: {
      part: choices.part,
      columns,
      rows,
      locate: (row, column) => `${columnLetters(firstColumn + column)}${rowRecords[row]! + 1}`,
      layout: { headerRow: header + 1, dataRow: data + 1, comment },
    },
    placement: { header, typeRow, descriptionRow, data, firstColumn, records: rowRecords },
    remarks,
  };
}
