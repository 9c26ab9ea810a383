import { plainNumber } from './numbers';

/** A spreadsheet runs text that starts like a formula. An apostrophe in front keeps it text. */
export function inert(text: string): string {
  const isRisky = /^[\t\r]|^\s*[=+\-@]/.test(text) && !/^-+$/.test(text);
  return isRisky && plainNumber(text) === null && plainNumber(text, true) === null ? `'${text}` : text;
}

export function quoteCell(text: string, delimiter: string, always = false): string {
  const needed = text.includes(delimiter) || /["\r\n]/.test(text);
  return needed || always ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A new delimited file that Excel opens as it is meant: marked as UTF-8, and with no formula in it. */
export function spreadsheetText(rows: readonly (readonly string[])[], delimiter = ','): string {
  const lines = rows.map((cells) => cells.map((cell) => quoteCell(inert(cell), delimiter)).join(delimiter));
  return `\ufeff${lines.map((line) => `${line}\r\n`).join('')}`;
}
