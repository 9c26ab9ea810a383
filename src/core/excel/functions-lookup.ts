import { cellName, LAST_COLUMN, LAST_ROW } from './addresses';
import { Ref, Refs, type Value } from './book';
import type { ExcelValue } from './cells';
import { Matrix } from './matrix';
import type { Reader } from './reader';
import { findDescending, findExact, findInOrder, findNearest, findSorted } from './search';
import { type Functions, pure, reading } from './signature';
import { fail, isError, NA, REF, Unsupported, VALUE } from './values';

type Table = Ref | Matrix;

function tableOf(value: Value): Table {
  if (value instanceof Refs || typeof value === 'string') throw VALUE;
  return value instanceof Ref ? value : isError(value) ? fail(value) : Matrix.of(value);
}

/** Part of a reference is a reference, so that only that part is read. */
function partOf(table: Table, row: number, column: number, height = 1, width = 1): Value {
  if (table instanceof Ref) return table.part(row, column, height, width);
  if (height * width === 1) return table.at(row, column);
  const stored = [Math.min(height, table.rows), Math.min(width, table.columns)];
  return Matrix.build({ height, width }, (down, across) => table.at(row + down, column + across), ...stored);
}

function firstLine(reader: Reader, table: Table, isDown: boolean): Matrix {
  const part = () => partOf(table, 0, 0, isDown ? table.height : 1, isDown ? 1 : table.width);
  if (table instanceof Ref) return reader.search(part() as Ref);
  return table.memo(isDown ? 'first column' : 'first row', () => reader.matrix(part()));
}

const found = (place: number) => (place < 0 ? fail(NA) : place);
const isLine = ({ height, width }: Table) => height === 1 || width === 1;

/** A blank is never found as such, but a search of sorted values takes it for 0. */
function find(line: Matrix, value: ExcelValue, order: number): number {
  if (order) return found((order > 0 ? findSorted : findDescending)(line, value ?? 0));
  return found(value === null ? -1 : findExact(line, value, true));
}

const lookUp = (isDown: boolean) =>
  reading('vxi?b', (reader, value: ExcelValue, source: Value, index: number, isSorted: boolean = true) => {
    const table = tableOf(source);
    const place = find(firstLine(reader, table, isDown), value, Number(isSorted));
    if (index < 1) return VALUE;
    if (index > (isDown ? table.width : table.height)) return REF;
    return reader.single(isDown ? partOf(table, place, index - 1) : partOf(table, index - 1, place));
  });

function findModern(reader: Reader, value: ExcelValue, table: Table, mode = 0, order = 1): number {
  // Mode 3 takes a regular expression.
  if (mode === 3) throw new Unsupported();
  if (!isLine(table) || ![-1, 0, 1, 2].includes(mode) || ![-2, -1, 1, 2].includes(order)) throw VALUE;
  const line = firstLine(reader, table, table.width === 1);
  if (Math.abs(order) === 1)
    return Math.abs(mode) === 1
      ? findNearest(line, value, mode, order < 0)
      : findExact(line, value, mode === 2, order < 0);
  return mode === 2 ? fail(VALUE) : findInOrder(line, value, mode, order / 2);
}

function index(source: Value, row: number, column?: number, area = 1): Value {
  const table =
    source instanceof Refs ? (source.parts[area - 1] ?? fail(REF)) : area === 1 ? tableOf(source) : fail(REF);
  if (Math.min(row, column ?? 0) < 0) return VALUE;
  if (column === undefined && table.height === 1) [row, column] = [1, row];
  if (column === undefined && table instanceof Ref && table.width > 1 && row) return REF;
  column ??= 0;

  if (row > table.height || column > table.width) return REF;
  return partOf(
    table,
    Math.max(row - 1, 0),
    Math.max(column - 1, 0),
    row ? 1 : table.height,
    column ? 1 : table.width,
  );
}

function offset(ref: Ref, down: number, across: number, height = ref.height, width = ref.width): Value {
  // A negative size reaches up, or to the left.
  const start = (size: number) => Math.min(size + 1, 0);
  const moved = ref.part(down + start(height), across + start(width), Math.abs(height), Math.abs(width));
  const fits = moved.top >= 0 && moved.left >= 0 && moved.bottom <= LAST_ROW && moved.right <= LAST_COLUMN;
  return height && width && fits ? moved : REF;
}

function address(row: number, column: number, kind = 1, isA1 = true, sheet?: string): Value {
  if (row < 1 || column < 1 || row > LAST_ROW + 1 || column > LAST_COLUMN + 1 || kind < 1 || kind > 4)
    return VALUE;
  const [rowIsFixed, columnIsFixed] = [kind < 3, kind % 2 === 1];
  const cell = isA1
    ? (columnIsFixed ? '$' : '') +
      cellName(row - 1, column - 1).replace(/\d/, (digit) => (rowIsFixed ? '$' : '') + digit)
    : `R${rowIsFixed ? row : `[${row}]`}C${columnIsFixed ? column : `[${column}]`}`;
  if (sheet === undefined) return cell;
  const isPlain = /^([\p{L}_][\p{L}\p{N}_.]*)?$/u.test(sheet) && !/^[a-z]{1,3}\d+$/i.test(sheet);
  return `${isPlain ? sheet : `'${sheet.replaceAll("'", "''")}'`}!${cell}`;
}

const counting = (height: number, width: number, first: number) =>
  height * width === 1 ? first : Matrix.build({ height, width }, (row, column) => first + row + column);

export const LOOKUP_FUNCTIONS: Functions = {
  VLOOKUP: lookUp(true),
  HLOOKUP: lookUp(false),
  LOOKUP: reading('va?a', (reader, value: ExcelValue, source: Value, results?: Value) => {
    const table = tableOf(source);
    const isDown = table.height >= table.width;
    const place = find(firstLine(reader, table, isDown), value, 1);
    if (results === undefined)
      return reader.single(
        isDown ? partOf(table, place, table.width - 1) : partOf(table, table.height - 1, place),
      );
    const line = tableOf(results);
    if (!isLine(line) || (line instanceof Matrix && place >= line.height * line.width)) return NA;
    return reader.single(line.width === 1 ? partOf(line, place, 0) : partOf(line, 0, place));
  }),
  MATCH: reading('vx?n', (reader, value: ExcelValue, source: Value, order: number = 1) => {
    const table = tableOf(source);
    return isLine(table) ? find(firstLine(reader, table, table.width === 1), value, order) + 1 : NA;
  }),
  XMATCH: reading(
    'va?II',
    (reader, value: ExcelValue, source: Value, mode?: number, order?: number) =>
      found(findModern(reader, value, tableOf(source), mode, order)) + 1,
  ),
  XLOOKUP: reading(
    'vaa?XII',
    (
      reader,
      value: ExcelValue,
      source: Value,
      results: Value,
      otherwise: Value = NA,
      mode?: number,
      order?: number,
    ) => {
      const [keys, table] = [tableOf(source), tableOf(results)];
      const isDown = keys.width === 1 && keys.height === table.height;
      if (!isDown && (keys.height > 1 || keys.width !== table.width)) return VALUE;
      const place = findModern(reader, value, keys, mode, order);
      if (place < 0) return otherwise;
      return isDown ? partOf(table, place, 0, 1, table.width) : partOf(table, 0, place, table.height, 1);
    },
  ),
  INDEX: pure('ai?iI', index),
  OFFSET: pure('rii?II', offset),
  ADDRESS: pure('ii?IBT', address),
  ROW: reading('?r', (reader, { height, top }: Ref = reader.here) => counting(height, 1, top + 1)),
  COLUMN: reading('?r', (reader, { width, left }: Ref = reader.here) => counting(1, width, left + 1)),
  ROWS: pure('a', (source: Value) => tableOf(source).height),
  COLUMNS: pure('a', (source: Value) => tableOf(source).width),
  SINGLE: reading('a', (reader, value: Value) => reader.single(value)),
  ANCHORARRAY: pure('r', ({ sheet, top, left }: Ref) => {
    const formula = sheet.find(top, left)?.formula;
    const isAnchor = formula?.source.array && formula.area.top === top && formula.area.left === left;
    return isAnchor ? formula.area : fail(new Unsupported());
  }),
};
