// Edits the regions of a sheet, straight through its format.
import { cellName, parseArea } from '../../src/core/excel/addresses';
import { Calculation } from '../../src/core/excel/calculation';
import { formatFor } from '../../src/formats';
import { open } from '../../src/formats/grid/xlsx/open';
import { workbookCells } from '../../src/formats/grid/xlsx/workbook-cells';
import { workbookOf } from '../support/workbooks';

const asCell = (cell) =>
  typeof cell === 'string' && cell.startsWith('=') ? { formula: cell.slice(1), result: 1 } : cell;

/** A text that starts with `=` is a formula. */
export const bookOf = (sheets, finish?) =>
  workbookOf(
    Object.fromEntries(
      Object.entries(sheets).map(([name, rows]) => [
        name,
        Array.from(rows, (row = []) => Array.from(row, asCell)),
      ]),
    ),
    finish,
  );

/** `regions` is `{part: 'A1:C4 rows'}`. */
export const readingOf = (extension, regions) => ({
  ...(extension === 'csv' && { delimiter: ',' }),
  regions: Object.entries(regions).map(([part, text]) => {
    const [range, layout = 'rows'] = text.split(' ');
    return { sheet: extension === 'csv' ? '' : 'S', range, layout, part };
  }),
  parts: Object.entries(regions).flatMap(([part, text]) => {
    const { top, left } = parseArea(text.split(' ')[0]);
    const headerRow = (text.endsWith('columns') ? left : top) + 1;
    return /pairs|cells/.test(text) ? [] : { part, headerRow, dataRow: headerRow + 1 };
  }),
});

export const tablesIn = (bytes, extension, reading) =>
  Object.fromEntries(
    formatFor(extension)
      .read(bytes, extension, reading)
      .tables.map((table) => [table.part, table]),
  );

/**
 * `rows` and `columns` list old positions in their new order. A new row is its cells by old position, or `{copy}`, and
 * a new column is its name. `cells` is `[row, column, text]` by new position. Cells that are not typed in stand for
 * their formulas.
 */
export function editOf(
  read,
  { rows = [...read.rows.keys()], columns = [...read.columns.keys()], ...change },
) {
  const origins = columns.map((at) => (typeof at === 'number' ? at : null));
  const cells = rows.map((row) => origins.map((at) => (read.rows[row.copy ?? row] ?? row)[at] ?? ''));
  for (const [row, column, text] of change.cells ?? []) cells[row][column] = text;
  return {
    part: read.part,
    table: {
      name: read.part,
      columns: columns.map((at, id) => {
        const { name = at, description = '' } = read.columns[at] ?? {};
        return { id, name: change.names?.[name] ?? name, description, type: 'decimal' };
      }),
      rows: cells.map((own, id) => ({ id, cells: own })),
    },
    rowOrigins: rows.map((row) => (typeof row === 'number' ? row : null)),
    rowModels: rows.map((row) => row.copy),
    columnOrigins: origins,
    holdsResult: (row, column) =>
      !change.cells?.some(([down, across]) => down === row && across === column) &&
      !(Array.isArray(rows[row]) && rows[row][origins[column]] !== undefined),
  };
}

/** `changes` is `{part: change}`. */
export function written(bytes, extension, reading, changes) {
  const tables = tablesIn(bytes, extension, reading);
  const edits = Object.entries(changes).map(([part, change]) => editOf(tables[part], change));
  return { edits, bytes: formatFor(extension).patch(bytes, extension, reading, edits) };
}

/** Each sheet's rows, with formulas as `=…`, and the formulas' results. */
export function contentOf(bytes) {
  const opened = open(bytes);
  const cells = workbookCells(opened);
  const unsaved = (sheet) => ({
    ...sheet,
    formulas: sheet.formulas.map((one) => ({ ...one, hasValue: false })),
  });
  const calculation = new Calculation({ ...cells, sheets: cells.sheets.map(unsaved) });
  const sheets = opened.sheets.map(({ name, records, formulas }) => {
    const rows = records.map((row) => [...row]);
    for (const { row, column, text } of formulas) (rows[row] ??= [])[column] = `=${text}`;
    return [name, Array.from(rows, (row = []) => Array.from(row, (cell = '') => cell))];
  });
  const values = opened.sheets.flatMap(({ name, formulas }) =>
    formulas.map(({ row, column }) => [
      `${name}!${cellName(row, column)}`,
      calculation.valueAt({ sheet: name, row, column }),
    ]),
  );
  return { ...Object.fromEntries(sheets), values: Object.fromEntries(values) };
}
