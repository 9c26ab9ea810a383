import { filledCells, isBlank, isValue } from '../layout/row-kinds';
import { tokenize } from './tokenize';

const SAMPLE_RECORDS = 200;
/** The earlier candidate wins a tie. The comma comes late because it is often just punctuation. */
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
  // Cells that hold lists can put a semicolon in every data row, but not in the header.
  const hasHeader = rows
    .slice(0, 30)
    .some((cells) => cells.length >= width && filledCells(cells).length > 1 && !cells.some(isValue));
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

/** Whether a cell contains a character that could be mistaken for the file's delimiter. */
export const holdsDelimiter = (cell: string): boolean =>
  CANDIDATES.some((candidate) => cell.includes(candidate));

export const defaultDelimiter = (extension: string): string => (extension === 'csv' ? ',' : '\t');

/** A file of one column gets the default for its extension. `runnerUp` is a delimiter that fits almost as well. */
export function detectDelimiter(text: string, extension: string): { delimiter: string; runnerUp?: string } {
  const stated = /^"?sep=([^"\r\n])"?[\r\n]/i.exec(text)?.[1];
  if (stated) return { delimiter: stated };
  const [best, second] = CANDIDATES.map((delimiter) => ({ delimiter, score: score(text, delimiter) })).sort(
    (a, b) => b.score - a.score,
  );
  if (best!.score <= 0) return { delimiter: defaultDelimiter(extension) };
  const isClose = best!.score - second!.score < 0.05;
  return { delimiter: best!.delimiter, runnerUp: isClose ? second!.delimiter : undefined };
}
