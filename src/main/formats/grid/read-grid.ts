// Turns rows of cells, from a delimited file or a sheet, into a table.
import { refuse } from '../../../core/problems';
import type { PartChoices } from '../../../core/sources/choices';
import { typeWord } from '../../../core/sources/declared-types';
import { columnLetters, distinctNames } from '../../../core/tables/names';
import { SAMPLE_ROWS, type FoundTable, type Remark } from '../format';
import { checkSize } from '../limits';
import { detectCommentMarker, detectHead } from './detect-layout';
import { gridRemarks } from './grid-remarks';
import type { Placement } from './placement';
import { groupedNames } from './head-names';
import { isBlank, isComment, isSentence, isTypeRow, unmarked, type Cells } from './row-kinds';

export interface Grid {
  table: FoundTable;
  placement: Placement;
  remarks: Remark[];
}

/** Not one title, and not a sentence. */
const isLabels = (cells: Cells) => unmarked(cells).length > 1 && !isSentence(cells);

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

/** Which records from `data` on are rows, and which are comments. */
function sortBody(records: readonly Cells[], data: number, markers: string[], firstColumn: number) {
  const rowRecords: number[] = [];
  const comments: number[] = [];
  const isMarked = (cells: Cells) => markers.some((marker) => isComment(cells, marker, firstColumn));
  for (let index = data; index < records.length; index++) {
    if (markers.length > 0 && isMarked(records[index]!)) comments.push(index);
    else if (!isBlank(records[index]!)) rowRecords.push(index);
  }
  return { rowRecords, comments };
}

export function readGrid(records: readonly string[][], choices: PartChoices): Grid {
  if ((choices.headerRow ?? 0) > records.length)
    refuse('noSuchRow', { row: choices.headerRow, rows: records.length });
  const head = detectHead(records, choices.headerRow === undefined ? undefined : choices.headerRow - 1);
  const { header } = head;
  const data = choices.dataRow === undefined ? head.data : choices.dataRow - 1;
  if (data <= header) refuse('dataAboveHeader', { header: header + 1, data: data + 1 });

  const start = extent(records, header < 0 ? data : header).firstColumn;
  const comment = choices.comment ?? detectCommentMarker(records, data, start);
  const markers = comment.split(' ').filter((marker) => marker !== '');
  const { rowRecords, comments } = sortBody(records, data, markers, start);

  const before = [...Array(Math.min(data, records.length)).keys()].filter(
    (index) => index !== header && !isBlank(records[index]!),
  );
  const headerCells = records[header] ?? [];
  const used = [headerCells, ...before.filter((index) => index > header).map((index) => records[index]!)];
  const { firstColumn, end } = extent(used.concat(rowRecords.map((index) => records[index]!)), 0);
  checkSize(rowRecords.length, end - firstColumn);
  const slice = (cells: Cells = []) =>
    Array.from({ length: end - firstColumn }, (_, at) => cells[firstColumn + at] ?? '');

  const typed = slice(headerCells).map((name) => name.trim());
  const grouped =
    before.includes(header + 1) && header >= 0 ? groupedNames(typed, slice(records[header + 1])) : null;
  const written = grouped ?? typed;
  const wide = before.filter((index) => unmarked(records[index]!).length * 2 > unmarked(written).length);
  const typeRow = before.find((index) => isTypeRow(records[index]!)) ?? -1;
  const worded = (index: number) => index !== typeRow && !/^##(?:var|group)/.test(records[index]![0] ?? '');
  const under = before.filter((index) => index > header + Number(grouped !== null) && worded(index));
  const above = wide.findLast((index) => index >= header - 2 && worded(index) && isLabels(records[index]!));
  const descriptionRow = under.find((index) => wide.includes(index)) ?? above ?? under[0] ?? -1;

  const names = distinctNames(written, firstColumn);
  const [types, descriptions] = [slice(records[typeRow]), slice(records[descriptionRow])];
  const columns = names.map((name, at) => ({
    name,
    description: /^(?:#+\w*|\/\/)$/.test(descriptions[at]!.trim()) ? '' : descriptions[at]!.trim(),
    type: typeWord(types[at]!),
    padded: [headerCells, records[rowRecords[0] ?? -1]].every((cells) =>
      /^ +\S/.test(cells?.[firstColumn + at] ?? ''),
    ),
  }));
  const rows = rowRecords.map((index) => {
    const cells = records[index]!;
    return firstColumn === 0 && cells.length === end ? cells : slice(cells);
  });

  const isHead = (index: number) =>
    index > header ||
    index === typeRow ||
    index === descriptionRow ||
    (wide.includes(index) && isLabels(records[index]!));
  const headRows = [...before.filter(isHead), ...(header < 0 ? [] : [header])].sort((a, b) => a - b);
  const placement = {
    header,
    isGrouped: grouped !== null,
    typeRow,
    descriptionRow,
    headRows,
    data,
    firstColumn,
    records: rowRecords,
  };

  return {
    table: {
      part: choices.part,
      columns,
      rows,
      locate: (row, column) => `${columnLetters(firstColumn + column)}${rowRecords[row]! + 1}`,
      rowNumbers: rowRecords.slice(0, SAMPLE_ROWS).map((index) => index + 1),
      above: [...before, ...(header < 0 ? [] : [header])]
        .sort((a, b) => a - b)
        .slice(-SAMPLE_ROWS)
        .map((index) => ({ row: index + 1, cells: slice(records[index]) })),
      layout: { headerRow: header + 1, dataRow: data + 1, comment },
    },
    placement,
    remarks: gridRemarks(records, choices, placement, {
      sure: head.sure,
      before,
      comments,
      comment,
      written,
      names,
    }),
  };
}
