// What a sheet holds, as blocks that an edit to one table must leave whole.
import { areaOf, scanFormula } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { byPlace } from './cell-map';
import { cellsOutside } from './loose-cells';
import type { Grid } from './read-grid';
import { contains, overlaps, type Frame } from './region';
import { isValue } from './row-kinds';
import { textAt, type SheetText } from './sheet-text';
import { cellArea, turned, type Block, type Direction } from './step';
import { isSummaryWord } from './totals';

/** The way in which a table's records follow each other. */
export const recordDirection = (frame?: Frame): Direction => (frame?.layout === 'columns' ? 'column' : 'row');

/** A table with the totals after it. */
export interface Unit extends Area {
  /** Whether a title sits on it, which must not be left behind. */
  hasTitle: boolean;
}

/** `others` are the cells outside the tables, and the merges and array formulas. */
export function blocksOf(sheet: SheetText, grids: Grid[]): { units: Map<Grid, Unit>; others: Block[] } {
  const { records, formulas = [], merges = [] } = sheet;
  const whole = grids.find(({ frame }) => !frame);
  if (whole) {
    const right = whole.placement.firstColumn + whole.table.columns.length - 1;
    const unit = { top: 0, left: 0, bottom: records.length - 1, right, hasTitle: false };
    return { units: new Map([[whole, unit]]), others: [] };
  }

  const bottom = formulas.reduce((last, { row }) => Math.max(last, row), records.length - 1);
  const width = records.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  const right = formulas.reduce((last, { column }) => Math.max(last, column), width - 1);
  const units = new Map<Grid, Unit>();
  for (const grid of grids) {
    const { top, left, layout, ...frame } = grid.frame!;
    const ends = { bottom: Math.min(bottom, frame.bottom), right: Math.min(right, frame.right) };
    if (layout !== 'cells') units.set(grid, { top, left, ...ends, hasTitle: false });
  }
  const tables = [...units.values()];
  const formulaAt = byPlace(formulas);
  const cellsIn = (area: Area) => {
    const cells = [];
    for (let row = area.top; row <= area.bottom; row++)
      for (let column = area.left; column <= area.right; column++)
        cells.push({ text: textAt(sheet, row, column), formula: formulaAt.get({ row, column })?.text });
    return tables.some((table) => overlaps(table, area)) ? null : cells;
  };

  const takeTotals = ({ frame }: Grid, unit: Unit, reach: number) => {
    const direction = recordDirection(frame);
    const readsTable = (formula = '') =>
      scanFormula(formula).references.some(
        ({ sheet, corners }) => !sheet && corners.length > 1 && overlaps(areaOf(corners), unit),
      );
    const own = turned({ ...unit }, direction);
    for (let line = own.bottom + 1; line <= own.bottom + reach; line++) {
      const cells = cellsIn(turned({ ...own, top: line, bottom: line }, direction));
      const filled = cells?.filter(({ text, formula }) => text !== '' || formula !== undefined);
      if (filled?.length === 0) continue;
      const isOfExcelTable = sheet.tables?.some(
        ({ area, hasTotals }) =>
          hasTotals && direction === 'row' && area.bottom === line && overlaps(area, unit),
      );
      if (!filled?.some(({ text, formula }) => isOfExcelTable || isSummaryWord(text) || readsTable(formula)))
        break;
      own.bottom = line;
    }
    Object.assign(unit, turned(own, direction));
  };
  // One blank line may lie before the totals, but a table that they touch has the first claim.
  for (const reach of [1, 2]) for (const [grid, unit] of units) takeTotals(grid, unit, reach);
  for (const unit of tables)
    unit.hasTitle = !!cellsIn({ ...unit, top: unit.top - 1, bottom: unit.top - 1 })?.some(({ text }) => text);

  const unwritten = [...formulas, ...grids.flatMap(({ frame }) => frame!.cells ?? [])].filter(
    (place) => textAt(sheet, place.row, place.column) === '' && !tables.some((area) => contains(area, place)),
  );
  const loose = [...cellsOutside(sheet, tables), ...unwritten].map((place): Block => {
    const text = textAt(sheet, place.row, place.column);
    return {
      ...cellArea(place),
      kind: text === '' || isValue(text) || formulaAt.has(place) ? 'value' : 'text',
    };
  });
  const excelTables = sheet.tables?.map(({ area }) => area) ?? [];
  const joined = [...merges, ...excelTables, ...new Set(formulas.flatMap(({ array }) => array ?? []))].filter(
    ({ top, left, bottom, right }) =>
      !tables.some(
        (area) =>
          contains(area, { row: top, column: left }) && contains(area, { row: bottom, column: right }),
      ),
  );
  return { units, others: [...loose, ...joined.map((area): Block => ({ ...area, kind: 'joined' }))] };
}
