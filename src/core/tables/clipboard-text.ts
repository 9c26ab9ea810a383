// Blocks of cells as Excel and Sheets put them on the clipboard. Unlike a file's, a quote there may be plain text.
import { quoteCell, withApostrophe, withoutApostrophe } from './spreadsheet-text';

const QUOTED = /"((?:[^"]|"")*)"(?=[\t\r\n]|$)/y;
const PLAIN = /[^\t\r\n]*/y;
const LINE_END = /\r\n|[\r\n]/y;

export function writeBlock(rows: readonly (readonly string[])[]): string {
  const write = (text: string) => (/^"|[\t\r\n]/.test(text) ? quoteCell(text, '\t') : text);
  const lines = rows.map((cells) => cells.map((text) => write(withApostrophe(text))).join('\t'));
  // One cell goes without a line end, so that it can be pasted into the middle of a sentence.
  return lines.length === 1 && rows[0]!.length === 1
    ? lines[0]!
    : lines.map((line) => `${line}\r\n`).join('');
}

/** Reads clipboard text as a rectangle of at least one cell. Short rows are padded with empty cells. */
export function readBlock(text: string): string[][] {
  const rows: string[][] = [[]];
  const match = (pattern: RegExp, at: number) => ((pattern.lastIndex = at), pattern.exec(text));
  for (let at = 0; ;) {
    const quoted = match(QUOTED, at);
    // Excel quotes a cell only where it has to, so "Boss" on the clipboard has its quotes in the cell too.
    const isQuoted = quoted !== null && /[\t\r\n"]/.test(quoted[1]!);
    const written = isQuoted ? quoted[0] : match(PLAIN, at)![0];
    const cell = isQuoted ? quoted[1]!.replaceAll('""', '"') : written;
    rows.at(-1)!.push(withoutApostrophe(cell));
    at += written.length;
    const lineEnd = match(LINE_END, at)?.[0] ?? '';
    if (at + lineEnd.length >= text.length) break;
    if (lineEnd) rows.push([]);
    at += lineEnd.length || 1;
  }
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  return rows.map((cells) => cells.concat(new Array<string>(width - cells.length).fill('')));
}
