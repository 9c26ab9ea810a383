// A delimited file stores a `Mark` as unnecessary quotes, which change nothing for other programs. A data row has them
// around one cell, as in `"#2 Fan",10`, and a row of descriptions has them around every cell.
import { quoteCell } from '../../../core/tables/spreadsheet-text';
import { isNumber, looksLikeComment, type Cells, type Mark } from '../layout/row-kinds';
import { scanRecord, type Tokens } from './tokenize';

const SAMPLE_RECORDS = 200;

/** In a tab-separated file, Excel also quotes cells with a comma, and in some locales comments with a semicolon. */
const needsQuotes = (text: string, delimiter: string) =>
  quoteCell(text, delimiter) !== text ||
  (delimiter === '\t' && (looksLikeComment(text) ? /[,;]/ : /,/).test(text));

const isQuoted = (raw: string) => raw.startsWith('"') && raw.endsWith('"') && raw.length > 1;

/** The cell that makes a record look like a comment, or -1. */
function commentCell(cells: Cells): number {
  const first = cells.findIndex((cell) => cell.trim() !== '');
  return looksLikeComment(cells[first] ?? '') ? first : -1;
}

/** Returns a function that reads a record's mark. Quotes are not a mark if the file usually quotes such cells. */
export function markReader(text: string, delimiter: string, { records, starts }: Tokens) {
  /** The cells of a record that do not need quotes. */
  const plainCells = (record: number) => {
    const { cells, raw } = scanRecord(text, starts[record]!, delimiter);
    const all = cells.map((cell, column) => ({ record, column, cell, isQuoted: isQuoted(raw[column]!) }));
    return all.filter(({ cell }) => !needsQuotes(cell, delimiter));
  };
  type Plain = ReturnType<typeof plainCells>[number];
  // Some writers quote all text, some only text with a space in it, and some numbers too.
  const kindOf = (cell: string) => (isNumber(cell) ? 'number' : /\S \S/.test(cell) ? 'words' : 'word');
  let samples: Map<string, Plain[]> | undefined;
  const isUsuallyQuoted = ({ record, cell }: Plain) => {
    samples ??= Map.groupBy(
      [...records.slice(0, SAMPLE_RECORDS).keys()]
        .flatMap(plainCells)
        .filter((other) => other.cell.trim() !== '' && !looksLikeComment(other.cell)),
      (other) => kindOf(other.cell),
    );
    const others = (kind: string) => samples!.get(kind)?.filter((other) => other.record !== record) ?? [];
    // One other cell is too little evidence, because it may be a mark itself.
    const alike = others(kindOf(cell)).length > 1 ? others(kindOf(cell)) : others('word');
    return alike.filter((other) => other.isQuoted).length * 2 > alike.length;
  };

  return (record: number): Mark | undefined => {
    const cells = records[record];
    if (!cells || !text.slice(starts[record], starts[record + 1]).includes('"')) return undefined;
    const plain = plainCells(record);
    const marking = plain.filter((cell) => cell.isQuoted && !isUsuallyQuoted(cell));
    if (marking.length === 0) return undefined;
    if (plain.length > 1 && plain.every((cell) => cell.isQuoted)) return 'descriptions';
    const comment = commentCell(cells);
    return comment < 0 || marking.some(({ column }) => column === comment) ? 'row' : undefined;
  };
}

/** The positions of the cells to quote for a mark. An edited cell is preferred, to keep the diff small. */
export function cellsToQuote(cells: Cells, delimiter: string, mark?: Mark, edited: number[] = []): number[] {
  if (mark !== 'row') return mark ? [...cells.keys()] : [];
  const comment = commentCell(cells);
  if (comment >= 0) return [comment];
  return [...edited, ...cells.keys()].filter((at) => !needsQuotes(cells[at]!, delimiter)).slice(0, 1);
}
