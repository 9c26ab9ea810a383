// Keeps references such as `Units[hp]` and `Units[[#This Row],[hp]:[mp]]` on their columns.
import { BRACKETS } from '../../../core/excel/addresses';
import type { Moves } from '../layout/moves';
import type { SearchedRange } from './look-ups';
import type { TablePart } from './parts/tables';

/** An Excel table's area and column names, before and after an edit. */
export interface MovedTable {
  part: string;
  name: string;
  moves: Moves;
  /** For the new place of each column that it keeps, its old position in the table. */
  origins: Map<number, number>;
  before: TablePart;
  /** Null if all its cells were deleted. */
  after: TablePart | null;
  /** What was typed into its totals row, by column. */
  totalsEdits?: ReadonlyMap<number, string>;
}

// Strings, quoted sheet names and references to other workbooks are matched first, so that they are skipped.
const REFERENCE = new RegExp(
  String.raw`"(?:[^"]|"")*"|'(?:[^']|'')*'|\[\d+\][\p{L}\p{N}_.]*![\p{L}\p{N}_.]*(?:${BRACKETS})?|([\p{L}_\\][\p{L}\p{N}_.]*)?(${BRACKETS})`,
  'gu',
);
const NAME = String.raw`(?!#)(?:'.|[^\[\]'])+`;
const ONE_COLUMN = new RegExp(String.raw`^\[(@?)(${NAME})\]$`, 'u');
const COLUMNS = new RegExp(String.raw`\[(${NAME})\](?::\[(${NAME})\])?`, 'u');

const escapeName = (name: string) => name.replace(/[[\]#'@]/g, "'$&");
const same = (a: string, b: string) => a.toUpperCase() === b.toUpperCase();

const indexIn = ({ before }: MovedTable, written: string) =>
  before.names.findIndex((name) => same(name, written.replace(/'(.)/g, '$1')));

/** The escaped names of the first and last columns of a moved range, or null if the range has left the table. */
function movedNames(table: MovedTable, written: string[]): string[] | null {
  const { before, after, moves } = table;
  const origins = written.map((name) => before.left + indexIn(table, name));
  const span = moves.columnsIn(before, Math.min(...origins), Math.max(...origins));
  if (!after || !span || span.right < after.left || span.left > after.right) return null;
  const ends = [Math.max(span.left, after.left), Math.min(span.right, after.right)];
  return written.map((_, at) => escapeName(after.names[ends[at]! - after.left]!));
}

/** What a look-up searches, if it is given a table's name or some of its columns. */
export function tableRange(text: string, tables: MovedTable[]): SearchedRange | undefined {
  const [, name = '', brackets = ''] = /^([^[]+)(\[.*\])?$/s.exec(text) ?? [];
  const table = tables.find((other) => same(other.name, name));
  if (!table?.after) return undefined;
  const { before, after, moves } = table;
  const written = COLUMNS.exec(brackets)?.slice(1).filter(Boolean) ?? [];
  const origins = written.map((column) => before.left + indexIn(table, column));
  const hasHeader = /#All|#Headers/i.test(brackets);
  const rowsOf = (part: TablePart) => ({ ...part, top: part.top + Number(part.hasHeader && !hasHeader) });
  if (origins.length === 0) return { area: rowsOf(before), moves, after: rowsOf(after) };
  return { area: { ...rowsOf(before), left: Math.min(...origins), right: Math.max(...origins) }, moves };
}

/** `own` are the tables on the formula's sheet, whose columns it may name without their table. */
export function moveTableReferences(formula: string, tables: MovedTable[], own: MovedTable[]): string {
  return formula.replace(REFERENCE, (token, name: string | undefined, brackets: string | undefined) => {
    if (!brackets) return token;
    const single = ONE_COLUMN.exec(brackets);
    const found = single ? null : COLUMNS.exec(brackets);
    const written = (single?.slice(2) ?? found?.slice(1) ?? []).filter((column) => column !== undefined);
    const table = (name ? tables.filter((other) => same(other.name, name)) : own).find((other) =>
      written.every((column) => indexIn(other, column) >= 0),
    );
    if (name && table?.after === null) return '#REF!';
    if (!table || written.length === 0) return token;
    const names = movedNames(table, written);
    if (!names) return '#REF!';
    if (names.every((column, at) => column === written[at])) return token;
    const columns = names.map((column) => `[${column}]`).join(':');
    if (!single) return (name ?? '') + brackets.replace(COLUMNS, () => columns);
    return `${name ?? ''}[${single[1]}${/^[\p{L}\p{N}_]+$/u.test(names[0]!) ? names[0] : columns}]`;
  });
}
