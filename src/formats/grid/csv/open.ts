// Opens a delimited file: its encoding, its delimiter, its apostrophes, and the table in its records.
import { refuse } from '../../../core/base/problems';
import type { Choices } from '../../../core/sources/choices';
import { hasApostrophe, needsApostrophe, withoutApostrophe } from '../../../core/tables/spreadsheet-text';
import type { KnownFile, ReadChoices } from '../../common/format';
import { decodeText, lineAt, type TextFile } from '../../text/encoding';
import { detectHead } from '../layout/detect-layout';
import { hasStoredLayout, knownHead, knownTable, type KnownTable } from '../layout/known-table';
import type { Grid } from '../layout/read-grid';
import { readRegions } from '../layout/read-regions';
import { detectDelimiter } from './detect-delimiter';
import { markReader } from './marks';
import { tokenize } from './tokenize';

const HEAD_RECORDS = 200;

/** A reading that a project has stored is complete, so an option that it omits is off and must not be detected. */
const isStoredReading = ({ encoding, delimiter, parts }: Choices): boolean =>
  encoding !== undefined && delimiter !== undefined && parts?.[0] !== undefined && hasStoredLayout(parts[0]);

function findDelimiter(text: string, extension: string, earlier?: string, known?: KnownTable) {
  const detected = detectDelimiter(text, extension);
  if (!known || !earlier || earlier === detected.delimiter) return detected;
  const { records } = tokenize(text, earlier, HEAD_RECORDS);
  return knownHead(records, known, detectHead(records)) ? { delimiter: earlier } : detected;
}

/** Steelyard's exports have a UTF-8 byte order mark, and an apostrophe before text that a spreadsheet would run. */
function detectApostrophes(file: TextFile, records: readonly string[][], known?: KnownFile): boolean {
  if (known?.reading.apostrophes) return true;
  if (file.encoding !== 'utf-8' || !file.hasMark || !file.text.includes("'")) return false;
  // If the project's cells have such apostrophes, they were read as text or typed, so they are data.
  if (known?.tables.get('')?.rows.some(({ cells }) => cells.some((cell) => cell && hasApostrophe(cell))))
    return false;
  const risky = records.flatMap((cells) => cells.filter(needsApostrophe));
  return risky.length > 0 && risky.every(hasApostrophe);
}

const readsMarks = ({ parts = [] }: Choices) => parts.some(({ marks }) => marks);
const hasMarks = ({ table }: Grid) => table.layout.marks === true;

/** Whether the project's stored reading ignored quotes that look like marks. If so, later reads must too. */
function ignoresMarks({ bytes, reading }: KnownFile, extension: string): boolean {
  if (readsMarks(reading) || !isStoredReading(reading)) return false;
  const heeding = { ...reading, parts: reading.parts!.map((part) => ({ ...part, marks: true })) };
  return openDelimited(bytes(), extension, heeding).grids.some(hasMarks);
}

/** The cells in `tokens` have had their protective apostrophes removed. */
export function openDelimited(bytes: Buffer, extension: string, { known, ...choices }: ReadChoices) {
  const file = decodeText(bytes, choices.encoding);
  const [isStored, table] = [isStoredReading(choices), knownTable(known, '')];
  const { delimiter, runnerUp } = choices.delimiter
    ? { delimiter: choices.delimiter }
    : findDelimiter(file.text, extension, known?.reading.delimiter, table);
  const tokens = tokenize(file.text, delimiter);
  const { unclosed, records } = tokens;
  if (unclosed !== null)
    refuse('unclosedQuote', { line: lineAt(file.text, unclosed), column: records.at(-1)!.length });
  const apostrophes = choices.apostrophes ?? (!isStored && detectApostrophes(file, records, known));
  if (apostrophes) tokens.records = records.map((cells) => cells.map(withoutApostrophe));

  const markOf = isStored && !readsMarks(choices) ? undefined : markReader(file.text, delimiter, tokens);
  const earlier =
    known &&
    (() => ({ name: '', records: openDelimited(known.bytes(), extension, known.reading).tokens.records }));
  const sheet = { name: '', records: tokens.records, earlier };
  let grids = readRegions({ ...sheet, markOf }, { ...choices, known });
  if (grids.some(hasMarks) && known && ignoresMarks(known, extension))
    grids = readRegions(sheet, { ...choices, known });
  return { file, delimiter, runnerUp, apostrophes, tokens, grids };
}
