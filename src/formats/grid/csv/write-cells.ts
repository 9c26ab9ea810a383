import { refuse } from '../../../core/base/problems';
import { quoteCell, withApostrophe } from '../../../core/tables/spreadsheet-text';
import { detectDelimiter, holdsDelimiter } from './detect-delimiter';

export type CellWriter = (cell: string, isQuoted: boolean) => string;

/**
 * The text that `compose` makes of cells in this style. Where a cell's semicolons or tabs would pass for the file's
 * delimiter, it is composed again with such cells in quotes.
 */
export function writeCells(
  style: { extension: string; delimiter: string; apostrophes?: boolean },
  compose: (write: CellWriter) => string,
): string {
  const { extension, delimiter, apostrophes } = style;
  let mayMislead = false;
  const write: CellWriter = (cell, isQuoted) => {
    // A file with this character in it is not read as text.
    if (cell.includes('\0')) refuse('nullCharacter', { text: cell.replaceAll('\0', '␀').slice(0, 60) });
    mayMislead ||= holdsDelimiter(cell);
    return quoteCell(apostrophes ? withApostrophe(cell) : cell, delimiter, isQuoted);
  };
  const text = compose(write);
  if (!mayMislead || detectDelimiter(text.replace(/^\ufeff/, ''), extension).delimiter === delimiter)
    return text;
  return compose((cell, isQuoted) => write(cell, isQuoted || holdsDelimiter(cell)));
}
