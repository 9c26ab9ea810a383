// Turns a written reference into the cells that it means from a given place.
import {
  parseA1Ref,
  parseR1C1Ref,
  parseStructRef,
  type RangeA1,
  type ReferenceStructXlsx,
} from '@borgar/fx/xlsx';
import { LAST_COLUMN, LAST_ROW } from './addresses';
import { type Book, Ref, Refs, type Sheet } from './book';
import type { ExcelError, ExcelTable } from './cells';
import { NAME, REF, Unsupported, VALUE } from './values';

export type Locate = (here: Ref) => Ref | Refs | ExcelError;

/** A defined name, and the sheet from which it is looked up. */
export interface Named {
  name: string;
  sheet: Sheet;
}

export const refsIn = (value: unknown): Ref[] =>
  value instanceof Refs ? value.parts : value instanceof Ref ? [value] : [];

/** One edge of a range. A relative one wraps around the sheet, as those of defined names must. */
function edge(
  index: number | null | undefined,
  isFixed: unknown,
  anchor: number,
  last: number,
  open: number,
) {
  if (index === null || index === undefined) return () => open;
  return isFixed ? () => index : (at: number) => (index - anchor + at) & last;
}

function locateRange(range: RangeA1, sheets: Sheet[], anchor: Ref): Locate {
  const top = edge(range.top, range.$top, anchor.top, LAST_ROW, 0);
  const bottom = edge(range.bottom, range.$bottom, anchor.top, LAST_ROW, LAST_ROW);
  const left = edge(range.left, range.$left, anchor.left, LAST_COLUMN, 0);
  const right = edge(range.right, range.$right, anchor.left, LAST_COLUMN, LAST_COLUMN);
  const on = (sheet: Sheet, here: Ref) => {
    const [a, b, c, d] = [top(here.top), left(here.left), bottom(here.top), right(here.left)];
    return new Ref(sheet, Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d));
  };
  if (sheets.length === 1) return (here) => on(sheets[0]!, here);
  return (here) => new Refs(sheets.map((sheet) => on(sheet, here)));
}

function tableRows({ area, hasHeader, hasTotals }: ExcelTable, section: string, here: Ref): number[] {
  const [first, last] = [area.top + Number(hasHeader), area.bottom - Number(hasTotals)];
  if (section === 'all') return [area.top, area.bottom];
  if (section === 'headers') return hasHeader ? [area.top] : [];
  if (section === 'totals') return hasTotals ? [area.bottom] : [];
  if (section === 'this row') return here.top >= first && here.top <= last ? [here.top] : [];
  return first <= last ? [first, last] : [];
}

function tableAround({ sheet, top, left }: Ref) {
  const table = sheet.source.tables.find(
    ({ area }) => top >= area.top && top <= area.bottom && left >= area.left && left <= area.right,
  );
  return table && { sheet, table };
}

function locateInTable(
  book: Book,
  { table: name, columns = [], sections = [] }: ReferenceStructXlsx,
): Locate {
  const named = name ? book.table(name) : undefined;
  const indexesIn = (table: ExcelTable) =>
    columns.map((column) => table.columns.findIndex((each) => each.toLowerCase() === column.toLowerCase()));
  const namedIndexes = named && indexesIn(named.table);
  return (here) => {
    const found = name ? named : tableAround(here);
    if (!found) return NAME;
    const { sheet, table } = found;
    const indexes = namedIndexes ?? indexesIn(table);
    const rows = (sections.length ? sections : ['data']).flatMap((section) =>
      tableRows(table, section, here),
    );
    if (indexes.includes(-1)) return REF;
    if (!rows.length) return sections.includes('this row') ? VALUE : REF;
    const { left, right } = table.area;
    const across = indexes.length ? indexes.map((index) => left + index) : [left, right];
    return new Ref(sheet, Math.min(...rows), Math.min(...across), Math.max(...rows), Math.max(...across));
  };
}

function sheetsNamed(book: Book, names: string | undefined, own: Sheet): Sheet[] {
  if (!names) return [own];
  const ends = names.split(':').map((name) => book.sheet(name));
  if (ends.length === 1 && ends[0]) return [ends[0]];
  const places = ends.map((sheet) => book.sheets.indexOf(sheet!));
  return places.includes(-1) ? [] : book.sheets.slice(Math.min(...places), Math.max(...places) + 1);
}

function parseR1C1(text: string, { top, left }: Ref): ReturnType<typeof parseA1Ref> {
  const parsed = parseR1C1Ref(text);
  if (!parsed || !('range' in parsed)) return parsed;
  const { r0, r1, c0, c1, $r0, $r1, $c0, $c1 } = parsed.range;
  const at = (index: number | null | undefined, isFixed: unknown, from: number) =>
    typeof index === 'number' ? index + (isFixed ? 0 : from) : null;
  const range = {
    top: at(r0, $r0, top),
    bottom: at(r1, $r1, top),
    left: at(c0, $c0, left),
    right: at(c1, $c1, left),
  };
  return { ...parsed, range };
}

/** Reads a reference that was written at `anchor`. It gives nothing for other text, or for a sheet that is not there. */
export function readReference(
  book: Book,
  text: string,
  anchor: Ref,
  isA1 = true,
): Locate | Named | Unsupported | undefined {
  // The reader of A1 addresses would take a table's column for the whole table.
  const parsed = isA1
    ? (parseStructRef(text) ?? parseA1Ref(text))
    : (parseR1C1(text, anchor) ?? parseStructRef(text));
  if (!parsed) return undefined;
  // In a file, workbook 0 is the file itself.
  if (parsed.workbookName && parsed.workbookName !== '0') return new Unsupported('otherWorkbook');
  const sheets = sheetsNamed(book, parsed.sheetName, anchor.sheet);
  if (!sheets[0]) return undefined;
  if ('range' in parsed) return parsed.range.trim ? undefined : locateRange(parsed.range, sheets, anchor);
  if (!('name' in parsed)) return locateInTable(book, parsed);
  return book.table(parsed.name)
    ? locateInTable(book, { table: parsed.name })
    : { name: parsed.name, sheet: sheets[0] };
}
