// Reads one sheet: its text by row and column, its formulas and its merged cells.
import { refuse } from '../../../../core/base/problems';
import { checkSize } from '../../../common/limits';
import type { Mark } from '../../layout/sort-records';
import { dateText } from './dates';
import { markOf } from './marks';
import { columnIndex, copyFormula, LAST_COLUMN, LAST_ROW, parseArea, type Area } from './references';
import { richText, type Workbook } from './workbook';
import { attribute, decodeString, element, elements, unescapeXml, type Element } from './xml';

export interface SheetFormula {
  row: number;
  column: number;
  text: string;
  /** Whether the file holds its result. */
  hasValue: boolean;
  /** Where it is one of several cells that one formula fills. */
  array?: Area;
}

export interface Sheet {
  name: string;
  part: string;
  xml: string;
  records: string[][];
  marks: Map<number, Mark>;
  formulas: SheetFormula[];
  merges: Area[];
  /** The columns that hold a decimal as a number. */
  decimalColumns: Set<number>;
}

/** Rows and cells may leave out their place, and then follow the one before. */
export function placed(list: Element[], kind: 'row' | 'cell'): [index: number, Element][] {
  let index = -1;
  return list.map((item) => {
    const place = attribute(item, 'r');
    index =
      place === undefined
        ? index + 1
        : kind === 'row'
          ? Number(place) - 1
          : columnIndex(place.replace(/\d+$/, ''));
    if (!(Number.isInteger(index) && index >= 0 && index <= (kind === 'row' ? LAST_ROW : LAST_COLUMN)))
      refuse('damagedWorkbook');
    return [index, item];
  });
}

export const dateKindOf = (workbook: Workbook, cell: Pick<Element, 'attributes'>) =>
  workbook.dateKinds[Number(attribute(cell, 's') ?? 0)];

function cellText(workbook: Workbook, cell: Element, value: string | undefined): string {
  const type = attribute(cell, 't') ?? 'n';
  if (type === 'inlineStr' && value === undefined) return richText(cell.inner);
  if (!value) return '';
  if (type === 's') return workbook.strings[Number(value)] ?? refuse('damagedWorkbook');
  if (type === 'b') return value === '1' || value === 'true' ? 'TRUE' : 'FALSE';
  if (type !== 'n' || Number.isNaN(Number(value))) return decodeString(value);
  const kind = dateKindOf(workbook, cell);
  // Excel writes 2.3 as 2.2999999999999998. A long whole number keeps its digits.
  return (
    (kind && dateText(Number(value), kind, workbook.from1904)) ||
    (/^-?\d+$/.test(value) ? value : String(Number(value)))
  );
}

export function readSheet(workbook: Workbook, { name, part }: Workbook['sheets'][number]): Sheet {
  const xml = workbook.archive.read(part);
  const data = element(xml, 'sheetData') ?? refuse('damagedWorkbook');
  const records: string[][] = [];
  const formulas: SheetFormula[] = [];
  const shared = new Map<string | undefined, SheetFormula>();
  const decimalColumns = new Set<number>();
  const marks = new Map<number, Mark>();
  let cellCount = 0;
  const put = (row: number, column: number, text: string) => {
    while (records.length <= row) records.push([]);
    const cells = records[row]!;
    checkSize((cellCount += Math.max(1, column + 1 - cells.length)), 1);
    while (cells.length < column) cells.push('');
    cells[column] = text;
  };

  for (const [row, line] of placed(elements(data.inner, 'row'), 'row')) {
    const mark = markOf(line);
    if (mark) {
      marks.set(row, mark);
      // A row with nothing in it is a record all the same.
      put(row, 0, '');
    }
    for (const [column, cell] of placed(elements(line.inner, 'c'), 'cell')) {
      if (cell.inner === '') continue;
      const parts = elements(cell.inner, 'v|f');
      const [value, formula] = ['v', 'f'].map((tag) => parts.find((found) => found.tag.endsWith(tag)));
      const text = cellText(workbook, cell, value?.inner);
      if (text !== '') put(row, column, text);
      if (text.includes('.') && (attribute(cell, 't') ?? 'n') === 'n') decimalColumns.add(column);
      if (!formula) continue;

      const hasValue = value !== undefined && (text !== '' || attribute(cell, 't') === 'str');
      const found: SheetFormula = { row, column, text: unescapeXml(formula.inner), hasValue };
      const [type, id, range] = ['t', 'si', 'ref'].map((key) => attribute(formula, key));
      const first = type === 'shared' && found.text === '' ? shared.get(id) : undefined;
      if (first) found.text = copyFormula(first.text, row - first.row, column - first.column);
      else if (type === 'shared') shared.set(id, found);
      if (type !== 'shared' && range?.includes(':')) found.array = parseArea(range);
      formulas.push(found);
    }
  }

  const filledBy = ({ array, ...formula }: SheetFormula) =>
    records
      .slice(array!.top, array!.bottom + 1)
      .flatMap((cells, down) =>
        cells
          .slice(array!.left, array!.right + 1)
          .map((_, across) => ({ ...formula, array, row: array!.top + down, column: array!.left + across })),
      );
  const spread = formulas.flatMap((formula) => {
    const others = formula.array
      ? filledBy(formula).filter(({ row, column }) => row !== formula.row || column !== formula.column)
      : [];
    checkSize((cellCount += others.length), 1);
    return [formula, ...others];
  });

  // A cell merged downwards belongs to each of its rows. One merged sideways stays one cell of one column.
  const merges = elements(xml.slice(data.end), 'mergeCell').map((merge) =>
    parseArea(attribute(merge, 'ref') ?? 'A1'),
  );
  for (const { top, bottom, left } of merges) {
    const text = records[top]?.[left];
    for (let row = top + 1; text && row <= Math.min(bottom, records.length - 1); row++) put(row, left, text);
  }
  return { name, part, xml, records, marks, formulas: spread, merges, decimalColumns };
}
