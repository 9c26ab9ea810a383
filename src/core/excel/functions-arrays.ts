// The functions that give arrays.
import type { Value } from './book';
import type { ExcelValue } from './cells';
import { Matrix } from './matrix';
import { keyOf, sortOrder } from './search';
import { type Functions, pure, reading } from './signature';
import { fail, finite, isError, isNumber, NA, toBoolean, VALUE } from './values';

/** Excel shows an empty array as #CALC!, but saves that as #VALUE!. */
const EMPTY = VALUE;

const indexes = (count: number) => Array.from({ length: count }, (_, index) => index);

const pickRows = (matrix: Matrix, rows: number[]) =>
  rows.length
    ? Matrix.build({ height: rows.length, width: matrix.width }, (row, column) =>
        matrix.at(rows[row]!, column),
      )
    : fail(EMPTY);

/** Does to columns what `change` does to rows. */
const along = (isByColumn: boolean, matrix: Matrix, change: (matrix: Matrix) => Matrix) =>
  isByColumn ? change(matrix.transposed()).transposed() : change(matrix);

function sortRows(matrix: Matrix, keys: { at: (row: number) => ExcelValue; direction: number }[]): Matrix {
  if (keys.some(({ direction }) => Math.abs(direction) !== 1)) throw VALUE;
  const byKeys = (a: number, b: number) =>
    keys.reduce((order, { at, direction }) => order || sortOrder(at(a), at(b), direction), 0);
  return pickRows(matrix, indexes(matrix.height).sort(byKeys));
}

/** Whether a line of values goes with an array's columns. It is an error if it goes with neither them nor its rows. */
const fitsColumns = (line: Matrix, { height, width }: Matrix) =>
  line.width === 1 && line.height === height
    ? false
    : (line.height === 1 && line.width === width) || fail(VALUE);

function sortBy(matrix: Matrix, ...args: (Matrix | number | undefined)[]): Matrix {
  const isByColumn = fitsColumns(args[0] as Matrix, matrix);
  const keys = indexes(Math.ceil(args.length / 2)).map((index) => {
    const line = args[index * 2] as Matrix;
    if (fitsColumns(line, matrix) !== isByColumn) throw VALUE;
    return { at: (place: number) => line.at(place, place), direction: (args[index * 2 + 1] ?? 1) as number };
  });
  return along(isByColumn, matrix, (rows) => sortRows(rows, keys));
}

function filter(matrix: Matrix, tests: Matrix, otherwise: Value = EMPTY): Value {
  const isByColumn = fitsColumns(tests, matrix);
  const count = toBoolean(tests.values.at(-1)!) ? tests.height * tests.width : tests.values.length;
  const kept = indexes(count).filter((place) => toBoolean(tests.at(place, place)));
  return kept.length ? along(isByColumn, matrix, (rows) => pickRows(rows, kept)) : otherwise;
}

function uniqueRows(matrix: Matrix, isOnlyOnce: boolean): Matrix {
  const groups = Map.groupBy(indexes(Math.min(matrix.height, matrix.rows + 1)), (row) =>
    JSON.stringify(indexes(matrix.columns).map((column) => keyOf(matrix.at(row, column)))),
  );
  return pickRows(
    matrix,
    [...groups.values()].flatMap((rows) => (isOnlyOnce && rows.length > 1 ? [] : rows[0]!)),
  );
}

function stack(arrays: Matrix[]): Matrix {
  const width = Math.max(...arrays.map((array) => array.width));
  const height = arrays.reduce((sum, array) => sum + array.height, 0);
  return Matrix.build({ height, width }, (row, column) => {
    let index = 0;
    while (row >= arrays[index]!.height) row -= arrays[index++]!.height;
    return column < arrays[index]!.width ? arrays[index]!.at(row, column) : NA;
  });
}

export const ARRAY_FUNCTIONS: Functions = {
  TRANSPOSE: pure('m', (matrix: Matrix) => matrix.transposed()),
  MMULT: reading('yy', (reader, a: Matrix, b: Matrix) => {
    const wrong = a.values.concat(b.values).find((value) => !isNumber(value));
    if (wrong !== undefined || a.width !== b.height) return isError(wrong) ? wrong : VALUE;
    reader.spend(a.height * a.width * b.width);
    return Matrix.build({ height: a.height, width: b.width }, (row, column) => {
      let sum = 0;
      for (let index = 0; index < a.width; index++)
        sum += (a.at(row, index) as number) * (b.at(index, column) as number);
      return finite(sum);
    });
  }),
  SEQUENCE: pure('I?INN', (height: number = 1, width: number = 1, start: number = 1, step: number = 1) => {
    if (height < 1 || width < 1) return EMPTY;
    return Matrix.build({ height, width }, (row, column) => finite(start + (row * width + column) * step));
  }),
  FILTER: pure('yy?A', filter),
  SORT: pure('y?IIb', (matrix: Matrix, by: number = 1, direction: number = 1, isByColumn: boolean = false) =>
    along(isByColumn, matrix, (rows) =>
      by < 1 || by > rows.width
        ? fail(VALUE)
        : sortRows(rows, [{ at: (row) => rows.at(row, by - 1), direction }]),
    ),
  ),
  SORTBY: pure('yy?IyIyIyI', sortBy),
  UNIQUE: pure('y?bb', (matrix: Matrix, isByColumn: boolean = false, isOnlyOnce: boolean = false) =>
    along(isByColumn, matrix, (rows) => uniqueRows(rows, isOnlyOnce)),
  ),
  VSTACK: pure('y*y', (...arrays: Matrix[]) => stack(arrays)),
  HSTACK: pure('y*y', (...arrays: Matrix[]) => stack(arrays.map((array) => array.transposed())).transposed()),
};
