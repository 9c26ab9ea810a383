// Describes an open workbook for the calculation of its formulas.
import { parseArea } from '../../../core/excel/addresses';
import type { ExcelTable, SheetCells, WorkbookCells } from '../../../core/excel/cells';
import type { Archive } from './parts/archive';
import type { Sheet } from './parts/sheet';
import { descendants, isOn, parseTree, type Tree } from './parts/tree';
import { decodeString } from './parts/xml';
import type { Workbook } from './parts/workbook';

function describeTable(table: Tree): ExcelTable {
  const { displayName, name, ref, headerRowCount, totalsRowCount } = table.attributes;
  return {
    name: displayName ?? name ?? '',
    area: parseArea(ref ?? 'A1'),
    columns: descendants(table, 'tableColumn').map(({ attributes }) => decodeString(attributes.name ?? '')),
    hasHeader: headerRowCount !== '0',
    hasTotals: Number(totalsRowCount) > 0,
  };
}

function sheetCells(archive: Archive, { name, part, frame, rows, values, formulas }: Sheet): SheetCells {
  const tables = archive
    .relatedNames(part, 'table')
    .flatMap((table) => descendants(parseTree(archive.read(table)), 'table'));
  return {
    name,
    values,
    formulas: formulas.map(({ row, column, text, hasValue, array, isArray }) => ({
      row,
      column,
      text,
      hasValue,
      array: array ?? (isArray ? { top: row, bottom: row, left: column, right: column } : undefined),
    })),
    tables: tables.map(describeTable),
    hiddenRows: new Set([...rows].flatMap(([row, { attributes }]) => (isOn(attributes.hidden) ? row : []))),
    isFiltered: [frame, ...tables].some((tree) => descendants(tree, 'filterColumn').length > 0),
  };
}

export const workbookCells = ({
  workbook,
  sheets,
}: {
  workbook: Workbook;
  sheets: Sheet[];
}): WorkbookCells => ({
  sheets: sheets.map((sheet) => sheetCells(workbook.archive, sheet)),
  names: workbook.definedNames,
  from1904: workbook.from1904,
});
