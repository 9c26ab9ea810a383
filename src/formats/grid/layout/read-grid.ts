// Turns rows of cells, from a delimited file or a sheet, into a table.
import { cellName } from '../../../core/excel/addresses';
import { toIdRanges } from '../../../core/project/source';
import type { PartChoices } from '../../../core/sources/choices';
import { typeWord } from '../../../core/sources/declared-types';
import { distinctNames } from '../../../core/tables/names';
import { SAMPLE_ROWS, type FoundTable, type Remark } from '../../common/format';
import { checkSize } from '../../common/limits';
import { gridRemarks } from './grid-remarks';
import type { Placement } from './placement';
import { isBlank, isSentence, isTypeRow, withoutMarker, type Cells } from './row-kinds';
import { stackedNames } from './stacked-names';
import { usedColumns, classifyRecords } from './classify-records';
import type { LayoutHints } from './hints';
import { placeInSheet, recordNumber, unnamedColumn, type Frame } from './region';

export interface Grid {
  table: FoundTable;
  /** The cells that the table was read from, to which `placement` refers. */
  records: readonly string[][];
  /** Set unless those are the whole sheet. */
  frame?: Frame;
  placement: Placement;
  /** The positions of the columns whose headings are formulas. */
  computedHeadings?: Set<number>;
  remarks: Remark[];
}

/** Whether a row has several labels, as opposed to one title or a sentence. */
const isLabels = (cells: Cells) => withoutMarker(cells).length > 1 && !isSentence(cells);

/**
 * Joins a header of two rows: "Base" over "hp" and "atk" gives `Base hp` and `Base atk`. Returns null if the row below
 * is something else, such as a description of every column.
 */
function groupedNames(header: Cells, below: Cells): string[] | null {
  const labels = below.map((cell) => cell.trim());
  const spans = (at: number) => header[at] === '' && Boolean(labels[at]) && Boolean(labels[at - 1]);
  const isGrouped = (at: number) => spans(at) || spans(at + 1);
  const standsAlone = (name: string, at: number) => isGrouped(at) || !labels[at] || labels[at] === name;
  if (!header.some((_, at) => spans(at)) || !header.every(standsAlone)) return null;
  const groupOf = (at: number) => header.findLast((name, other) => other <= at && name !== '') ?? '';
  return header.map((name, at) => (isGrouped(at) ? `${groupOf(at)} ${labels[at]}`.trim() : name));
}

export function readGrid(records: readonly string[][], choices: PartChoices, hints?: LayoutHints): Grid {
  const classified = classifyRecords(records, choices, hints);
  const { head, rowRecords, layout } = classified;
  const { header, data } = head;
  const frame = hints?.frame;

  const before = [...Array(Math.min(data, records.length)).keys()].filter(
    (index) => index !== header && !isBlank(records[index]!),
  );
  const headerCells = records[header] ?? [];
  const used = [headerCells, ...before.filter((index) => index > header).map((index) => records[index]!)];
  const { firstColumn, end } = usedColumns(used.concat(rowRecords.map((index) => records[index]!)), 0);
  checkSize(rowRecords.length, end - firstColumn);
  const slice = (cells: Cells = []) =>
    Array.from({ length: end - firstColumn }, (_, at) => cells[firstColumn + at] ?? '');

  const typed = slice(headerCells).map((name) => name.trim());
  const stacked = layout.nameRows && stackedNames(records.slice(header, header + layout.nameRows).map(slice));
  const grouped =
    stacked ||
    (before.includes(header + 1) && header >= 0 ? groupedNames(typed, slice(records[header + 1])) : null);
  const nameRows = layout.nameRows ?? (grouped ? 2 : 1);
  const written = grouped ?? typed;
  const wide = before.filter(
    (index) => withoutMarker(records[index]!).length * 2 > withoutMarker(written).length,
  );
  const typeRow = before.find((index) => isTypeRow(records[index]!)) ?? -1;
  const mayDescribe = (index: number) =>
    index !== typeRow && !/^##(?:var|group)/.test(records[index]![0] ?? '');
  const under = before.filter((index) => index >= header + nameRows && mayDescribe(index));
  const above = wide.findLast(
    (index) =>
      index >= header - 2 && !(stacked && index > header) && mayDescribe(index) && isLabels(records[index]!),
  );
  const descriptionRow = under.find((index) => wide.includes(index)) ?? above ?? under[0] ?? -1;

  const names = distinctNames(written, (at) => unnamedColumn(frame, firstColumn + at, header >= 0));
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
  const withHeader = (indexes: number[]) =>
    header < 0 ? indexes : [...indexes, header].sort((a, b) => a - b);
  const placement = {
    header,
    nameRows,
    typeRow,
    descriptionRow,
    headRows: withHeader(before.filter(isHead)),
    data,
    firstColumn,
    records: rowRecords,
  };

  return {
    table: {
      part: choices.part,
      columns,
      rows,
      locate(row, column) {
        const place = placeInSheet(frame, rowRecords[row]!, firstColumn + column);
        return cellName(place.row, place.column);
      },
      rowNumbers: rowRecords.slice(0, SAMPLE_ROWS).map((index) => recordNumber(frame, index)),
      above: withHeader(before)
        .slice(-SAMPLE_ROWS)
        .map((index) => ({ row: recordNumber(frame, index), cells: slice(records[index]) })),
      lines: { head: placement.headRows, records: toIdRanges(rowRecords) },
      layout,
    },
    records,
    ...(frame && { frame }),
    placement,
    remarks: gridRemarks(records, choices, placement, { ...classified, before, written, names, frame }),
  };
}
