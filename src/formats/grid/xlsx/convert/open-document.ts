// Reads an OpenDocument spreadsheet. SheetJS is not used for it, because that changes the texts inside formulas, leaves
// references to other sheets unconverted, and expands repeated cells without a limit.
import { refuse } from '../../../../core/base/problems';
import { LAST_COLUMN, LAST_ROW } from '../../../../core/excel/addresses';
import type { Area } from '../../../../core/excel/cells';
import { freeName } from '../../../../core/tables/names';
import { checkSize, LIMITS } from '../../../common/limits';
import { sheetName } from '../parts/package';
import { descendants, parseTree, type Tree } from '../parts/tree';
import { valueOfCell } from './open-cells';
import { countedFromFirstCell, excelFormula, excelRange } from './open-formula';
import { stylesIn } from './open-styles';
import type { PlainBook, PlainCell, PlainSheet } from './plain-book';

/** A sheet as far as it has been read. */
interface Reading extends PlainSheet {
  nextRow: number;
  /** The style of the cells that name none, by column. */
  columnStyles: (string | undefined)[];
}

const countOf = ({ attributes }: Tree, name: string) =>
  Math.max(1, Math.floor(Number(attributes[`table:number-${name}`])) || 1);

/** The area that a cell spans, if it says so. */
function spanOf(cell: Tree, kind: '' | 'matrix-', top: number, left: number): Area | undefined {
  const names = [`${kind}rows-spanned`, `${kind}columns-spanned`];
  if (!names.some((name) => cell.attributes[`table:number-${name}`])) return undefined;
  const [rows, columns] = names.map((name) => countOf(cell, name));
  return {
    top,
    left,
    bottom: Math.min(top + rows! - 1, LAST_ROW),
    right: Math.min(left + columns! - 1, LAST_COLUMN),
  };
}

/** Each sheet's name as Excel allows it, by its own. */
function excelNames(names: string[]): Map<string, string> {
  const given = new Set<string>();
  const isTaken = (name: string) => given.has(name.toUpperCase());
  return new Map(
    names.map((own) => {
      const name = isTaken(sheetName(own)) ? freeName(sheetName(own.slice(0, 26)), isTaken) : sheetName(own);
      given.add(name.toUpperCase());
      return [own, name];
    }),
  );
}

/** `styles` is the part that holds the named styles, if the file has several parts. */
export function readOpenDocument(content: string, styles = ''): PlainBook {
  // A chart in a flat file has a table of its own.
  const xml = content.replace(/<draw:object[\s>](?:[^>]*(?<!\/)>)?.*?<\/draw:object>/gs, '');
  const head = parseTree(xml.slice(0, Math.max(0, xml.indexOf('<office:body'))));
  const { ofCell, widthOf } = stylesIn([parseTree(styles), head]);
  const from1904 = /<table:null-date [^>]*date-value="1904-/.test(xml);
  const readings = new Map<Tree, Reading>();
  const formulas: PlainCell[] = [];
  const names: { tree: Tree; sheet?: string }[] = [];
  let cellCount = 0;

  function readRow(line: Tree, sheet: Reading): void {
    const [top, height] = [sheet.nextRow, countOf(line, 'rows-repeated')];
    sheet.nextRow += height;
    const cells: PlainCell[] = [];
    let next = 0;
    for (const tree of line.children) {
      const [left, width] = [next, countOf(tree, 'columns-repeated')];
      next += width;
      const formula = tree.attributes['table:formula'];
      const style =
        tree.attributes['table:style-name'] ??
        line.attributes['table:default-cell-style-name'] ??
        sheet.columnStyles[left];
      const { format, isBold } = ofCell(style);
      const cell: PlainCell = { ...valueOfCell(xml, tree, format, from1904), isBold };
      const merge = spanOf(tree, '', top, left);
      if (merge && (merge.bottom > top || merge.right > left)) sheet.merges.push(merge);
      if (cell.value === null && !formula) continue;
      // Blank cells are often repeated to the end of the sheet, so only filled ones count, before they are expanded.
      checkSize(1, next);
      checkSize((cellCount += height * (next - cells.length)), 1);
      if (formula) formulas.push(Object.assign(cell, { formula, array: spanOf(tree, 'matrix-', top, left) }));
      for (let column = left; column < next; column++) cells[column] = cell;
    }
    if (cells.length === 0) return;
    if (sheet.nextRow > LAST_ROW + 1) refuse('tooManyRows', { limit: LAST_ROW + 1 }, { place: sheet.name });
    for (let row = top; row < sheet.nextRow; row++) {
      sheet.rows[row] = cells;
      if ((line.attributes['table:visibility'] ?? 'visible') !== 'visible') sheet.hiddenRows.add(row);
    }
  }

  function visit(item: Tree, table: Tree): void {
    const name = table.attributes['table:name'];
    if (name === undefined) return;
    if (!readings.has(table))
      readings.set(table, {
        name,
        rows: [],
        merges: [],
        hiddenRows: new Set(),
        widths: [],
        nextRow: 0,
        columnStyles: [],
      });
    const sheet = readings.get(table)!;
    if (item.name === 'table-row') readRow(item, sheet);
    else if (item.name === 'table-column') {
      const count = Math.min(countOf(item, 'columns-repeated'), LIMITS.columns - sheet.columnStyles.length);
      sheet.widths.push(
        ...Array<number | undefined>(count).fill(widthOf(item.attributes['table:style-name'])),
      );
      sheet.columnStyles.push(
        ...Array<string | undefined>(count).fill(item.attributes['table:default-cell-style-name']),
      );
    } else if (item.name === 'named-expressions')
      names.push(...item.children.map((tree) => ({ tree, sheet: name })));
    // Rows and columns may stand in groups.
    else if (item.name.startsWith('table-')) for (const child of item.children) visit(child, table);
  }

  const [body] = descendants(parseTree(xml, { name: 'table', visit }), 'spreadsheet');
  if (!body) refuse('damagedWorkbook');
  names.push(...descendants(body, 'named-range', 'named-expression').map((tree) => ({ tree })));
  const sheets = [...readings.values()];
  const renamed = excelNames(sheets.map(({ name }) => name));
  for (const cell of formulas) cell.formula = excelFormula(cell.formula!, renamed);
  return {
    sheets: sheets.map((sheet) => ({ ...sheet, name: renamed.get(sheet.name)! })),
    names: names.map(({ tree: { attributes }, sheet }) => {
      const [range, expression = '#REF!'] = [
        attributes['table:cell-range-address'],
        attributes['table:expression'],
      ];
      const own = range ? excelRange(range, renamed) : excelFormula(expression, renamed);
      const text = countedFromFirstCell(own, attributes['table:base-cell-address'] ?? '');
      return { name: attributes['table:name'] ?? '', sheet: sheet && renamed.get(sheet), text };
    }),
    from1904,
  };
}
