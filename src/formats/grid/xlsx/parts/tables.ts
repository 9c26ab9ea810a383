// Reads a sheet's Excel tables (Insert > Table).
import { parseArea } from '../../../../core/excel/addresses';
import type { Area } from '../../../../core/excel/cells';
import type { Archive } from './archive';
import { decodeString, element, elements, unescapeXml, type Element } from './xml';

/** Its area takes in its header and its totals row. */
export interface TablePart extends Area {
  part: string;
  name: string;
  names: string[];
  hasHeader: boolean;
  hasTotals: boolean;
  /** Whether a query fills it, which keeps its own list of the columns. */
  isQueried: boolean;
  /** The formulas that its columns give to new rows, as they read in its first row. */
  calculated: { row: number; column: number; text: string }[];
}

export const columnName = (column: Element): string => decodeString(column.attributes.name ?? '');

export function tablePartsOf(archive: Archive, sheetPart: string): TablePart[] {
  return archive.relatedNames(sheetPart, 'table').flatMap((part) => {
    const table = element(archive.read(part), 'table');
    if (!table?.attributes.ref) return [];
    const { ref, displayName, name = '', headerRowCount, totalsRowCount, tableType } = table.attributes;
    const [area, columns] = [parseArea(ref), elements(table.inner, 'tableColumn')];
    const row = area.top + Number(headerRowCount !== '0');
    return {
      ...area,
      part,
      name: displayName ?? name,
      names: columns.map(columnName),
      hasHeader: headerRowCount !== '0',
      hasTotals: Number(totalsRowCount) > 0,
      isQueried: tableType === 'queryTable',
      calculated: columns.flatMap((column, at) => {
        const text = unescapeXml(element(column.inner, 'calculatedColumnFormula')?.inner ?? '');
        return text === '' ? [] : { row, column: area.left + at, text };
      }),
    };
  });
}
