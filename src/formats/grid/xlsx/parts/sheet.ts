// Reads one sheet: its text by row and column, its formulas and its merged cells.
import { refuse } from '../../../../core/base/problems';
import { checkSize } from '../../../common/limits';
import type { Mark } from '../../layout/row-kinds';
import type { SheetText } from '../../layout/sheet-text';
import { dateSerial, dateText } from './dates';
import { columnIndex, copyFormula, LAST_COLUMN, LAST_ROW, parseArea } from '../../../../core/excel/addresses';
import type { Area, ExcelValue } from '../../../../core/excel/cells';
import { MAX_DIGITS } from './cells';
import { childOf, descendants, parseTree, type Tree } from './tree';
import { richText, type Workbook } from './workbook';
import { decodeString, elementOf, elements, withAttributes, type Element, type FoundElement } from './xml';

export interface SheetFormula {
  row: number;
  column: number;
  text: string;
  /** Whether the file holds its result. */
  hasValue: boolean;
  /** The area that the formula fills, if it is an array formula of several cells. */
  array?: Area;
  /** Whether it was entered as an array formula, even in one cell. */
  isArray?: boolean;
}

export interface Sheet {
  name: string;
  part: string;
  xml: string;
  /** The `worksheet` element without its rows. */
  frame: Tree;
  /** The `sheetData` element, which holds the rows. */
  data: FoundElement;
  rows: Map<number, FoundElement>;
  records: string[][];
  /** The same cells as Excel's formulas see them, with holes for blanks. */
  values: ExcelValue[][];
  marks: Map<number, Mark>;
  formulas: SheetFormula[];
  merges: Area[];
  /** The columns that hold a decimal as a number. */
  decimalColumns: Set<number>;
  /** What the rest of the workbook says about where the sheet's tables are. */
  evidence?: Pick<SheetText, 'tables' | 'inputs' | 'earlier'>;
}

type Attributed = Pick<Element, 'attributes'>;

/** The index of a row or a cell. One that has no `r` attribute follows the previous one. */
function indexOf({ attributes: { r: place } }: Attributed, previous: number, kind: 'row' | 'cell'): number {
  let index = previous + 1;
  if (place !== undefined)
    index = kind === 'row' ? Number(place) - 1 : columnIndex(place.replace(/\d+$/, ''));
  const isValid = Number.isInteger(index) && index >= 0 && index <= (kind === 'row' ? LAST_ROW : LAST_COLUMN);
  return isValid ? index : refuse('damagedWorkbook');
}

export function byColumn<T extends Attributed>(cells: T[]): [column: number, T][] {
  let column = -1;
  return cells.map((cell) => [(column = indexOf(cell, column, 'cell')), cell]);
}

export const cellsOfRow = (row: Element | undefined): Map<number, Element> =>
  new Map(byColumn(elements(row?.inner ?? '', 'c')));

/** A row stores its mark as the declaration of a namespace that nothing uses, which other programs ignore. */
const MARK_ATTRIBUTE = 'xmlns:steelyard';
const MARKS: Mark[] = ['row', 'descriptions'];
const namespaceOf = (mark: Mark) => `urn:steelyard:${mark}`;

/** Sets a row's mark, or removes it if `mark` is undefined. */
export const withMark = (row: Element, mark: Mark | undefined): Element =>
  withAttributes(row, { [MARK_ATTRIBUTE]: mark ? namespaceOf(mark) : null });

export const dateKindOf = (workbook: Workbook, cell: Attributed) =>
  workbook.dateKinds[Number(cell.attributes.s ?? 0)];

/** `text` is the cell's text, and `saved` what its `v` element holds. */
function cellValue(
  workbook: Workbook,
  cell: Attributed,
  saved: string | undefined,
  text: string,
): ExcelValue {
  const type = cell.attributes.t ?? 'n';
  if (type === 'b') return text === 'TRUE';
  if (type === 'e') return { error: text };
  if (type === 'd') return dateSerial(text.replace(/Z$/, ''), 'date', workbook.from1904) ?? text;
  return type === 'n' && !Number.isNaN(Number(saved)) ? Number(saved) : text;
}

function numberText(workbook: Workbook, cell: Attributed | undefined, value: string): string {
  const kind = cell && dateKindOf(workbook, cell);
  const date = kind && dateText(Number(value), kind, workbook.from1904);
  // Excel writes 2.3 as 2.2999999999999998, and shows 3960.0000000000005 as 3960. A long whole number keeps its digits.
  if (date || /^-?\d+$/.test(value)) return date || value;
  const isCut = workbook.shortNumbers && value.length > MAX_DIGITS;
  return String(Number(isCut ? Number(value).toPrecision(MAX_DIGITS) : value));
}

/** The text that a cell is read with, once this result is saved in it. */
export function resultText(workbook: Workbook, cell: Attributed | undefined, value: ExcelValue): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'string') return value;
  return value !== null && typeof value === 'object'
    ? value.error
    : numberText(workbook, cell, String(value ?? 0));
}

function cellText(workbook: Workbook, cell: Tree, value: string | undefined): string {
  const type = cell.attributes.t ?? 'n';
  if (type === 'inlineStr' && value === undefined) return richText(cell);
  if (!value) return '';
  if (type === 's') return workbook.strings[Number(value)] ?? refuse('damagedWorkbook');
  if (type === 'b') return value === '1' || value === 'true' ? 'TRUE' : 'FALSE';
  if (type !== 'n' || Number.isNaN(Number(value))) return decodeString(value);
  return numberText(workbook, cell, value);
}

/** The file stores an array formula only in its first cell. This returns a copy for each other cell that it fills. */
function otherCellsOfArray(formula: SheetFormula, records: string[][]): SheetFormula[] {
  if (!formula.array) return [];
  const { top, bottom, left, right } = formula.array;
  return records
    .slice(top, bottom + 1)
    .flatMap((cells, down) =>
      cells
        .slice(left, right + 1)
        .map((_, across) => ({ ...formula, row: top + down, column: left + across })),
    )
    .filter(({ row, column }) => row !== formula.row || column !== formula.column);
}

export function readSheet(workbook: Workbook, { name, part }: Workbook['sheets'][number]): Sheet {
  const xml = workbook.archive.read(part);
  const rows: Sheet['rows'] = new Map();
  const records: string[][] = [];
  const values: Sheet['values'] = [];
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

  let row = -1;
  function readRow(line: Tree): void {
    if (line.name !== 'row') return;
    row = indexOf(line, row, 'row');
    rows.set(row, elementOf(xml, line));
    const namespace = line.attributes[MARK_ATTRIBUTE];
    const mark = namespace && MARKS.find((candidate) => namespaceOf(candidate) === namespace);
    if (mark) {
      marks.set(row, mark);
      // A marked row is a record even if it is empty.
      put(row, 0, '');
    }
    for (const [column, cell] of byColumn(line.children.filter(({ name }) => name === 'c'))) {
      const [value, formula] = [childOf(cell, 'v'), childOf(cell, 'f')];
      const text = cellText(workbook, cell, value?.text);
      if (text !== '') put(row, column, text);
      if (text !== '' || (value && ['s', 'str'].includes(cell.attributes.t!)))
        (values[row] ??= [])[column] = cellValue(workbook, cell, value?.text, text);
      if (text.includes('.') && (cell.attributes.t ?? 'n') === 'n') decimalColumns.add(column);
      if (!formula) continue;

      const hasValue = value !== undefined && (text !== '' || cell.attributes.t === 'str');
      const found: SheetFormula = { row, column, text: formula.text, hasValue };
      const { t: type, si: id, ref: range } = formula.attributes;
      const first = type === 'shared' && found.text === '' ? shared.get(id) : undefined;
      if (first) found.text = copyFormula(first.text, row - first.row, column - first.column);
      else if (type === 'shared') shared.set(id, found);
      if (type !== 'shared' && range?.includes(':')) found.array = parseArea(range);
      if (type === 'array') found.isArray = true;
      formulas.push(found);
    }
  }
  const frame =
    parseTree(xml, { name: 'sheetData', visit: readRow }).children[0] ?? refuse('damagedWorkbook');
  const data = elementOf(xml, childOf(frame, 'sheetData') ?? refuse('damagedWorkbook'));

  // Excel gives the other cells of some arrays an empty formula, which is not one of their own.
  const inArrays = new Set<string>();
  const allFormulas = formulas.flatMap((formula) => {
    if (!formula.text && inArrays.has(`${formula.row},${formula.column}`)) return [];
    const others = otherCellsOfArray(formula, records);
    for (const { row, column } of others) inArrays.add(`${row},${column}`);
    checkSize((cellCount += others.length), 1);
    return [formula, ...others];
  });

  // A vertical merge repeats its text in each row. A horizontal merge keeps its text in the first column only.
  const merges = descendants(frame, 'mergeCell').map((merge) => parseArea(merge.attributes.ref ?? 'A1'));
  for (const { top, bottom, left } of merges) {
    const text = records[top]?.[left];
    for (let row = top + 1; text && row <= Math.min(bottom, records.length - 1); row++) put(row, left, text);
  }
  return {
    name,
    part,
    xml,
    frame,
    data,
    rows,
    records,
    values,
    marks,
    formulas: allFormulas,
    merges,
    decimalColumns,
  };
}
