import { plainNumber } from './numbers';

/** A spreadsheet runs text that starts like a formula. An apostrophe in front keeps it text. */
export function escapeFormula(text: string): string {
  const isRisky = /^[\t\r]|^\s*[=+\-@]/.test(text) && !/^-+$/.test(text);
  return isRisky && plainNumber(text) === null && plainNumber(text, true) === null ? `'${text}` : text;
}

/** Leading apostrophes are ignored here, so that adding one and then removing one always gives the same text back. */
export function needsApostrophe(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  return escapeFormula(bare) !== bare;
}

export const hasApostrophe = (text: string): boolean => text.startsWith("'") && needsApostrophe(text);

export const withApostrophe = (text: string): string => (needsApostrophe(text) ? `'${text}` : text);

export const withoutApostrophe = (text: string): string => (hasApostrophe(text) ? text.slice(1) : text);

export function quoteCell(text: string, delimiter: string, always = false): string {
  const needed = text.includes(delimiter) || /["\r\n]/.test(text);
  return needed || always ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Joins lines into a file with a byte order mark, by which Excel knows that it is UTF-8. */
export const spreadsheetFile = (lines: readonly string[]): string =>
  `\ufeff${lines.map((line) => `${line}\r\n`).join('')}`;

/** Writes a new CSV file in which Excel takes no cell for a formula. */
export const spreadsheetText = (rows: readonly (readonly string[])[]): string =>
  spreadsheetFile(rows.map((cells) => cells.map((cell) => quoteCell(withApostrophe(cell), ',')).join(',')));
