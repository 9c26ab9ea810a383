import { plainNumber } from './numbers';

/** A spreadsheet runs text that starts like a formula. An apostrophe in front keeps it text. */
export function inert(text: string): string {
  const isRisky = /^[\t\r]|^\s*[=+\-@]/.test(text) && !/^-+$/.test(text);
  return isRisky && plainNumber(text) === null && plainNumber(text, true) === null ? `'${text}` : text;
}

/** Apostrophes that a text has already do not count, so that taking one off again always gives the same text. */
export function needsApostrophe(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  return inert(bare) !== bare;
}

export const hasApostrophe = (text: string): boolean => text.startsWith("'") && needsApostrophe(text);

export const withApostrophe = (text: string): string => (needsApostrophe(text) ? `'${text}` : text);

export const withoutApostrophe = (text: string): string => (hasApostrophe(text) ? text.slice(1) : text);

export function quoteCell(text: string, delimiter: string, always = false): string {
  const needed = text.includes(delimiter) || /["\r\n]/.test(text);
  return needed || always ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The lines as a file that Excel knows to be UTF-8. */
export const spreadsheetFile = (lines: readonly string[]): string =>
  `\ufeff${lines.map((line) => `${line}\r\n`).join('')}`;

/** A new CSV file that Excel opens as it is meant, with no formula in it. */
export const spreadsheetText = (rows: readonly (readonly string[])[]): string =>
  spreadsheetFile(rows.map((cells) => cells.map((cell) => quoteCell(withApostrophe(cell), ',')).join(',')));
