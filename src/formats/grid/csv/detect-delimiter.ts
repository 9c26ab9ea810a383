import { filled, isBlank, isValue } from '../layout/row-kinds';
import { tokenize } from './tokenize';

const SAMPLE_RECORDS = 200;
/** On a tie the earlier wins: a comma is the likeliest to be mere punctuation. */
const CANDIDATES = ['\t', ';', ',', '|'];

function score(text: string, delimiter: string): number {
  const { records, strayQuotes, unclosed } = tokenize(text, delimiter, SAMPLE_RECORDS);
  const rows = records.filter(
    (cells) => !isBlank(cells) && (cells.length > 1 || !/^(?:#|\/\/)/.test(cells[0]!)),
  );
  const split = rows.filter((cells) => cells.length > 1);
  if (split.length === 0) return 0;
  const byWidth = [...Map.groupBy(split, (cells) => cells.length).values()];
  const usual = byWidth.reduce((most, group) => (group.length > most.length ? group : most));
  const width = usual[0]!.length;
  // List cells can give every row a semicolon, but they give the header none.
  const hasHeader = rows
    .slice(0, 30)
    .some((cells) => cells.length >= width && filled(cells).length > 1 && !cells.some(isValue));
  if (rows[0]!.length === 1 && !hasHeader && split.length < rows.length * 0.7) return 0;
  const broken = strayQuotes.length + Number(unclosed !== null);
  return (
    split.length / rows.length +
    (usual.length / rows.length) * 0.5 +
    Number(hasHeader) * 0.6 +
    Number(rows[0]!.length === width) * 0.3 +
    Math.min(width, 20) * 0.005 -
    Math.min(1, broken / rows.length) * 0.5
  );
}

/** Whether a cell has a character in it that could pass for the file's delimiter. */
export const holdsDelimiter = (cell: string): boolean =>
  CANDIDATES.some((candidate) => cell.includes(candidate));

export const defaultDelimiter = (extension: string): string => (extension === 'csv' ? ',' : '\t');

/** A file of one column has no delimiter to find, and gets the usual one for its extension. */
export function detectDelimiter(text: string, extension: string): { delimiter: string; rival?: string } {
  const stated = /^"?sep=([^"\r\n])"?[\r\n]/i.exec(text)?.[1];
  if (stated) return { delimiter: stated };
  const [best, second] = CANDIDATES.map((delimiter) => ({ delimiter, score: score(text, delimiter) })).sort(
    (a, b) => b.score - a.score,
  );
  if (best!.score <= 0) return { delimiter: defaultDelimiter(extension) };
  const isClose = best!.score - second!.score < 0.05;
  return { delimiter: best!.delimiter, rival: isClose ? second!.delimiter : undefined };
}
