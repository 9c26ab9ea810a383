// The cells of a sheet that lie in no table, such as constants above a header, or a calculator's form.
import { cellName, LAST_ROW, parseArea } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { SAMPLE_ROWS } from '../../common/format';
import type { Grid } from './read-grid';
import { contains, overlaps, type Frame, type Place } from './region';
import { textAt, type SheetText } from './sheet-text';
import { kindOf, type Survey } from './survey';
import { sumsUp } from './totals';

const COLUMNS = ['cell', 'label', 'value'];
const TOTALS_ROWS = 4;
const LABEL_REACH = 12;

/** The filled cells that lie in none of the areas, row by row. */
export function cellsOutside({ records }: SheetText, areas: readonly Area[]): Place[] {
  const ordered = areas.toSorted((a, b) => a.left - b.left);
  return records.flatMap((cells, row) => {
    const places: Place[] = [];
    let column = 0;
    const takeUpTo = (end: number) => {
      for (; column < Math.min(end, cells.length); column++)
        if (cells[column]!.trim() !== '') places.push({ row, column });
    };
    for (const { top, bottom, left, right } of ordered) {
      if (row < top || row > bottom) continue;
      takeUpTo(left);
      column = Math.max(column, right + 1);
    }
    takeUpTo(cells.length);
    return places;
  });
}

/** Whether a cell is in the totals of a table, which lie just past its last record. */
function isInTotals(survey: Survey, place: Place, table: Frame): boolean {
  const isSideways = table.layout === 'columns';
  const [past, along, first, last] = isSideways
    ? [place.column - table.right, place.row, table.top, table.bottom]
    : [place.row - table.bottom, place.column, table.left, table.right];
  if (past < 1 || past > TOTALS_ROWS || along < first || along > last) return false;
  return Array.from({ length: last - first + 1 }, (_, at) => first + at).some((at) =>
    sumsUp(survey, isSideways ? { ...place, row: at } : { ...place, column: at }, table.layout),
  );
}

/**
 * The inputs and results of formulas that lie in no table, with any other loose numbers of the sheet. There are none if
 * formulas only sum up the tables, unless the user has `drawn` an area for them.
 */
export function findLooseCells(survey: Survey, tables: readonly Frame[], drawn?: Area): Place[] {
  const { sheet } = survey;
  if (!sheet.inputs && !drawn) return [];
  const isLoose = (place: Place) => !tables.some((table) => contains(table, place));
  // A formula with no saved result under a table is more likely a row that waits to be filled.
  const unsaved = (sheet.formulas ?? []).filter(
    (cell) =>
      !cell.hasValue &&
      isLoose(cell) &&
      !tables.some((table) => contains(table, { ...cell, row: table.top })),
  );
  const outside = [...cellsOutside(sheet, tables), ...unsaved.map(({ row, column }) => ({ row, column }))];
  if (outside.length === 0) return [];
  const { ranges = [], isOpen = false } = sheet.inputs?.() ?? {};
  const wide = ranges.filter(({ top, left, bottom, right }) => top < bottom || left < right);
  const apart = wide.filter(
    (range) => range.bottom < LAST_ROW && !tables.some((table) => overlaps(table, range)),
  );
  const isNumber = ({ row, column }: Place) => kindOf(textAt(sheet, row, column)) === 'value';
  const isUsed = (place: Place) =>
    survey.isLive(place.row, place.column) ||
    (isNumber(place) ? wide : apart).some((range) => contains(range, place)) ||
    (isNumber(place) && (isOpen || (drawn !== undefined && contains(drawn, place))));
  if (!outside.some((place) => isUsed(place) && !tables.some((table) => isInTotals(survey, place, table))))
    return [];
  return outside
    .filter((place) => isNumber(place) || isUsed(place))
    .sort((a, b) => a.row - b.row || a.column - b.column);
}

/** Each cell's address, followed by those of the texts that name it: to its left, above it, or both. */
export function withLabels(sheet: SheetText, places: Place[], tables: readonly Area[]): string[][] {
  const taken = new Set(places.map(({ row, column }) => cellName(row, column)));
  /** The label that is reached over other loose cells, and over one blank cell on the left. */
  const seek = ({ row, column }: Place, down: number, across: number) => {
    for (let step = 1, blanks = 0; step <= LABEL_REACH && blanks <= across; step++) {
      const place = { row: row - step * down, column: column - step * across };
      const [text, address] = [
        textAt(sheet, place.row, place.column),
        cellName(place.row, Math.max(0, place.column)),
      ];
      if (tables.some((area) => contains(area, place))) break;
      if (text === '') blanks++;
      else if (!taken.has(address)) return kindOf(text) === 'word' ? { address, step, blanks } : undefined;
    }
    return undefined;
  };
  return places.map((place) => {
    const [left, above] = [seek(place, 0, 1), seek(place, 1, 0)];
    const isBeside = left?.step === 1 && above?.step !== 1;
    const labels = isBeside ? [left] : [above && left?.blanks ? undefined : left, above];
    return [cellName(place.row, place.column), ...labels.flatMap((label) => label?.address ?? [])];
  });
}

function placeOf(address: string): Place {
  const { top, left } = parseArea(address);
  return { row: top, column: left };
}

/** A table with a row for each of the `cells`, which are as `withLabels` gives them. */
export function readLooseCells(
  sheet: SheetText,
  area: Area,
  part: string,
  cells: string[][],
  nameCells: (records: string[][]) => string[],
): Grid {
  const textOf = (address: string) => {
    const { row, column } = placeOf(address);
    return sheet.records[row]?.[column] ?? '';
  };
  const records = cells.map(([cell, ...labels]) => [
    cell!,
    labels.map((label) => textOf(label).trim()).join(' · '),
    textOf(cell!),
  ]);
  const names = nameCells(records);
  const haveMoved = names.some((name, at) => name !== cells[at]![0]);
  names.forEach((name, at) => (records[at]![0] = name));
  const frame: Frame = { ...area, layout: 'cells', cells: cells.map(([cell]) => placeOf(cell!)) };
  return {
    table: {
      part,
      columns: COLUMNS.map((name) => ({ name, description: '' })),
      rows: records,
      key: [0],
      locate: (row) => cells[row]![0]!,
      rowNumbers: frame.cells!.slice(0, SAMPLE_ROWS).map(({ row }) => row + 1),
      layout: { headerRow: 0, dataRow: 1, comment: '', cells, ...(haveMoved && { cellNames: names }) },
    },
    records,
    frame,
    placement: {
      header: -1,
      nameRows: 1,
      typeRow: -1,
      descriptionRow: -1,
      headRows: [],
      data: 0,
      firstColumn: 0,
      records: [...records.keys()],
    },
    remarks: [],
  };
}
