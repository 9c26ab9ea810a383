// Splits delimited text into records, and remembers where each lies, so that one cell can be replaced in place.
import { refuse } from '../../../core/problems';
import { checkSize, LIMITS } from '../limits';
import { lineAt } from '../text/encoding';

const [QUOTE, SPACE, CR, LF] = [34, 32, 13, 10];

export interface Tokens {
  records: string[][];
  /** Where each record starts, and last where the text ends. A record's stretch includes its line end. */
  starts: number[];
  /** Offsets of quotes that opened a cell but did not close it, and so were read as plain characters. */
  strayQuotes: number[];
  /** The offset of a quote that nothing follows to close. */
  unclosed: number | null;
}

/** One record, cell by cell. `raw` is each cell as written. */
export function scanRecord(text: string, start: number, delimiter: string) {
  const separator = delimiter.charCodeAt(0);
  const endsCell = (at: number) => {
    const code = text.charCodeAt(at);
    return at >= text.length || code === separator || code === LF || code === CR;
  };
  const skipSpaces = (from: number) => {
    let at = from;
    while (separator !== SPACE && text.charCodeAt(at) === SPACE) at++;
    return at;
  };
  const record = {
    cells: [] as string[],
    raw: [] as string[],
    end: start,
    strayQuotes: [] as number[],
    unclosed: null as number | null,
  };
  for (let at = start; ; at = record.end + 1) {
    const open = skipSpaces(at);
    let cell: string | null = null;
    let end = at;
    if (text.charCodeAt(open) === QUOTE) {
      let close = text.indexOf('"', open + 1);
      while (close >= 0 && text.charCodeAt(close + 1) === QUOTE) close = text.indexOf('"', close + 2);
      if (close < 0) record.unclosed ??= open;
      else if (!endsCell(skipSpaces(close + 1))) record.strayQuotes.push(open);
      else [cell, end] = [text.slice(open + 1, close).replaceAll('""', '"'), skipSpaces(close + 1)];
    }
    while (!endsCell(end)) end++;
    record.raw.push(text.slice(at, end));
    record.cells.push(cell ?? record.raw.at(-1)!);
    record.end = end;
    if (text.charCodeAt(end) !== separator || record.unclosed !== null) return record;
    checkSize(1, record.cells.length);
  }
}

export function tokenize(text: string, delimiter: string, maxRecords = Infinity): Tokens {
  const tokens: Tokens = { records: [], starts: [], strayQuotes: [], unclosed: null };
  const special = /["\r\n]/g;
  let cellCount = 0;
  let at = 0;
  while (at < text.length && tokens.records.length < maxRecords && tokens.unclosed === null) {
    tokens.starts.push(at);
    special.lastIndex = at;
    let end = special.test(text) ? special.lastIndex - 1 : text.length;
    // Most lines have no quote, and need no more than a split.
    if (text.charCodeAt(end) !== QUOTE)
      tokens.records.push(text.slice(at, end).split(delimiter, LIMITS.columns + 1));
    else {
      const record = scanRecord(text, at, delimiter);
      tokens.records.push(record.cells);
      tokens.strayQuotes.push(...record.strayQuotes);
      tokens.unclosed = record.unclosed;
      end = record.end;
    }
    const width = tokens.records.at(-1)!.length;
    checkSize((cellCount += width) / width, width);
    at = end + (text.charCodeAt(end) === CR && text.charCodeAt(end + 1) === LF ? 2 : 1);
  }
  tokens.starts.push(Math.min(at, text.length));
  return tokens;
}

export function tokenizeWhole(text: string, delimiter: string): Tokens {
  const tokens = tokenize(text, delimiter);
  if (tokens.unclosed !== null) {
    refuse('unclosedQuote', { line: lineAt(text, tokens.unclosed), column: tokens.records.at(-1)!.length });
  }
  return tokens;
}
