// Reads Excel's other formats with SheetJS: .xls, .xlsb and the XML of Excel 2003.
import { createRequire } from 'node:module';
import type * as SheetJs from '@e965/xlsx';
import iconv from 'iconv-lite';
import { refuse } from '../../../../core/base/problems';
import { changeReferences, LAST_ROW, parseArea } from '../../../../core/excel/addresses';
import type { ExcelValue } from '../../../../core/excel/cells';
import { checkSize } from '../../../common/limits';
import { sheetPrefix, type PlainBook, type PlainCell, type PlainSheet } from './plain-book';

/** Set by the build, which makes the library a file of its own. */
declare const SHEETJS_FILE: string | undefined;

const LAST_XLS_ROW = 65_535;
const ERRORS: Record<number, string> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
};
const UNICODE_PAGES: Record<number, string> = { 1200: 'utf16le', 65001: 'utf8', 10000: 'macintosh' };
/** The library does not know the built-in formats of East Asian dates and times, and would give plain numbers. */
const EAST_ASIAN_FORMATS = {
  'yyyy-mm-dd': [27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58],
  'h:mm:ss': [32, 33],
};

function decode(page: number, data: string | number[]): string {
  const bytes = typeof data === 'string' ? Buffer.from(data, 'latin1') : Buffer.from(data);
  return iconv.decode(bytes, UNICODE_PAGES[page] ?? `cp${page}`);
}

/** The library is large and few projects need it, so it is loaded on first use. */
function loadLibrary(): typeof SheetJs {
  const library = createRequire(import.meta.url)(
    typeof SHEETJS_FILE === 'string' ? SHEETJS_FILE : '@e965/xlsx',
  );
  library.set_cptable({ utils: { decode } });
  for (const [code, ids] of Object.entries(EAST_ASIAN_FORMATS))
    for (const id of ids) library.SSF.load(code, id);
  return library;
}

function valueOf({ t: type, v: value }: SheetJs.CellObject): ExcelValue {
  if (type === 'e') return { error: ERRORS[value as number] ?? '#N/A' };
  return type === 'z' ? null : ((value as ExcelValue | undefined) ?? null);
}

/** The library leaves out the quotes of a sheet such as 2026, and spells a whole column out to the last row of an .xls. */
function respelled(formula: string): string {
  const quoted = formula.replace(
    /"(?:[^"]|"")*"|'(?:[^']|'')*'|#[A-Z/\d]+!|(?<!\w)(\w+)!/g,
    (token, sheet?: string) => (sheet ? sheetPrefix([sheet]) : token),
  );
  return changeReferences(quoted, ({ corners }) => {
    const isWhole = corners[0]!.row === 0 && corners[1]?.row === LAST_XLS_ROW;
    return isWhole ? corners.map((corner) => ({ ...corner, row: null })) : corners;
  });
}

function cellOf(cell: SheetJs.CellObject): PlainCell {
  const format = typeof cell.z === 'string' ? cell.z : undefined;
  return {
    value: valueOf(cell),
    format,
    formula: cell.f && respelled(cell.f),
    array: cell.F ? parseArea(cell.F) : undefined,
  };
}

/** The library gives widths only along with styles, and then also gives the blank cells that have a style. */
function filledCells(cells: SheetJs.CellObject[]): PlainCell[] {
  const filled: PlainCell[] = [];
  cells.forEach((cell, at) => (cell.t !== 'z' || cell.f) && (filled[at] = cellOf(cell)));
  return filled;
}

function sheetOf(name: string, sheet: SheetJs.WorkSheet): PlainSheet {
  const rows = (sheet as Partial<SheetJs.DenseWorkSheet>)['!data'] ?? [];
  if (rows.length > LAST_ROW + 1) refuse('tooManyRows', { limit: LAST_ROW + 1 }, { place: name });
  return {
    name,
    rows: rows.map(filledCells),
    widths: (sheet['!cols'] ?? []).map((column) => column?.width),
    merges: (sheet['!merges'] ?? []).map(({ s, e }) => ({ top: s.r, left: s.c, bottom: e.r, right: e.c })),
    hiddenRows: new Set((sheet['!rows'] ?? []).flatMap((row, at) => (row?.hidden ? at : []))),
  };
}

function parse(bytes: Buffer): SheetJs.WorkBook {
  const library = loadLibrary();
  // The library prints a line for each kind of record that it passes over, which means nothing to a user.
  const { error: printError } = console;
  console.error = () => {};
  try {
    // The library changes the buffer that it is given.
    return library.read(Buffer.from(bytes), {
      dense: true,
      cellNF: true,
      cellStyles: true,
      cellText: false,
      cellHTML: false,
      xlfn: true,
    });
  } catch (error) {
    return refuse(/password|encrypt/i.test(String(error)) ? 'lockedWorkbook' : 'damagedWorkbook');
  } finally {
    console.error = printError;
  }
}

export function readExcelBinary(bytes: Buffer): PlainBook {
  const { SheetNames, Sheets, Workbook = {} } = parse(bytes);
  const sheets = SheetNames.flatMap((name) =>
    Sheets[name] && Sheets[name]['!type'] !== 'chart' ? sheetOf(name, Sheets[name]) : [],
  );
  checkSize(
    sheets.flatMap(({ rows }) => rows).reduce((sum, cells) => sum + cells.length, 0),
    1,
  );
  // Excel's own names stand for filters, print areas and newer functions.
  const names = (Workbook.Names ?? [])
    .filter(({ Name, Ref }) => Ref && !/^_xl|^_FilterDatabase$|^Print_(?:Area|Titles)$/i.test(Name))
    .map(({ Name, Ref, Sheet }) => ({ name: Name, sheet: SheetNames[Sheet ?? -1], text: respelled(Ref) }));
  return { sheets, names, from1904: !!Workbook.WBProps?.date1904 };
}
