// Workbooks are made and checked with exceljs, which shares no code with Steelyard's own reader and writer.
import ExcelJS from 'exceljs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

/** `sheets` is `{name: rows}`. `finish` can add anything else. */
export async function workbookOf(sheets, finish = () => {}) {
  const book = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) book.addWorksheet(name).addRows(rows);
  finish(book.worksheets[0], book);
  return Buffer.from(await book.xlsx.writeBuffer());
}

export const loadWorkbook = (bytes) => new ExcelJS.Workbook().xlsx.load(bytes);

export const partsOf = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part, true)]));

/** `changes` is `{part: (text) => text}`. */
export function withParts(bytes, changes) {
  const parts = unzipSync(bytes);
  for (const [name, change] of Object.entries(changes))
    parts[name] = strToU8(change(strFromU8(parts[name] ?? new Uint8Array())));
  return Buffer.from(zipSync(parts));
}
