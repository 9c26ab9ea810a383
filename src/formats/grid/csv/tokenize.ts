// Splits delimited text into records, and remembers where each lies, so that one cell can be replaced in place.
import { checkSize, LIMITS } from '../../common/limits';

const QUOTE = 34;
const SPACE = 32;
const CR = 13;
const LF = 10;
/** This many ASCII characters fit in one small integer. */
const SHORT_CELL = 4;
const SHARED_BITS = 16;

/** Matches the line end that a text finishes with. */
export const LINE_END = /\r\n$|[\r\n]$/;

export interface Tokens {
  records: string[][];
  /** The offset of each record, and then that of the end of the text. A record includes its line end. */
  starts: number[];
  /** Offsets of quotes that opened a cell but did not close it, and so were read as plain characters. */
  strayQuotes: number[];
  /** The offset of an opening quote that is never closed. */
  unclosed: number | null;
}

/** Parses the record at `start`. `raw` has each cell as it is written, with its quotes. */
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

/** Splits lines that have no quote. Short cells repeat, and sharing their strings spares most of the memory. */
class UnquotedLineSplitter {
  /** Where the last line that was split ends. */
  end = 0;
  readonly #text: string;
  readonly #separator: number;
  readonly #bits: number;
  readonly #codes: Int32Array;
  readonly #shared: string[];
  #width = 1;

  constructor(text: string, delimiter: string) {
    this.#text = text;
    this.#separator = delimiter.charCodeAt(0);
    // Making the full table would take far longer than reading a small file.
    this.#bits = Math.min(SHARED_BITS, Math.max(1, Math.floor(Math.log2(text.length / 8))));
    this.#codes = new Int32Array(1 << this.#bits);
    this.#shared = new Array<string>(1 << this.#bits).fill('');
  }

  /** Returns null if the line contains a quote. */
  split(start: number): string[] | null {
    const text = this.#text;
    const separator = this.#separator;
    // Most lines are as wide as the previous one, so the array is allocated at that size.
    const cells = new Array<string>(this.#width);
    let count = 0;
    let from = start;
    // The cell's characters as one number, or -1 where they do not fit.
    let packed = 0;
    for (let at = start; ; at++) {
      const code = at < text.length ? text.charCodeAt(at) : LF;
      if (code === QUOTE) {
        this.#width = 1;
        return null;
      }
      if (code !== separator && code !== LF && code !== CR) {
        packed = packed >= 0 && at - from < SHORT_CELL && code > 0 && code < 128 ? (packed << 7) | code : -1;
        continue;
      }
      cells[count++] = packed < 0 ? text.slice(from, at) : this.#share(packed, from, at);
      if (code !== separator || count > LIMITS.columns) {
        this.end = at;
        this.#width = count;
        return count < cells.length ? cells.slice(0, count) : cells;
      }
      from = at + 1;
      packed = 0;
    }
  }

  #share(packed: number, from: number, to: number): string {
    const slot = Math.imul(packed, 0x9e3779b1) >>> (32 - this.#bits);
    if (this.#codes[slot] !== packed) {
      this.#codes[slot] = packed;
      this.#shared[slot] = this.#text.slice(from, to);
    }
    return this.#shared[slot]!;
  }
}

export function tokenize(text: string, delimiter: string, maxRecords = Infinity): Tokens {
  const tokens: Tokens = { records: [], starts: [], strayQuotes: [], unclosed: null };
  const lines = new UnquotedLineSplitter(text, delimiter);
  let cellCount = 0;
  let at = 0;
  while (at < text.length && tokens.records.length < maxRecords && tokens.unclosed === null) {
    tokens.starts.push(at);
    const cells = lines.split(at);
    let { end } = lines;
    if (cells) tokens.records.push(cells);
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
