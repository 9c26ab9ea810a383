// The steps that all formats share: from the tables found in a file to typed columns and a key.
import { problem, refuse } from '../core/base/problems';
import { assignIds, type ParsedTable } from '../core/sources/assign-ids';
import { choicesFor, choicesForTable, type Choices } from '../core/sources/choices';
import { decideMarks, type MarkDecision } from '../core/sources/decimal-mark';
import { prefixType, usesPrefixes } from '../core/sources/declared-types';
import { inferKey, keyTexts } from '../core/sources/infer-key';
import { firstListOrNumber, inferNotation, typicalNumbers } from '../core/sources/infer-type';
import { firstPositions } from '../core/base/repeats';
import { rowPaths, withAncestorTypes } from '../core/tables/family';
import { parseNumber } from '../core/tables/numbers';
import { holdsQuantities } from '../core/tables/quantity-columns';
import { isNumeric, type ColumnSpec, type Notation } from '../core/tables/table';
import { firstInvalid, isExcelError, isMeantInWorkbook } from '../core/tables/values';
import { extensionOf, formatFor, isReadOnly } from '.';
import { stemOf } from './common/file-set';
import type { FoundFile, FoundTable, ReadChoices, Remark } from './common/format';
import { LIMITS, MEGABYTE } from './common/limits';

export interface ReadTable extends ParsedTable, Omit<FoundTable, 'columns' | 'key'> {
  /** Whether each column's type was declared or chosen, rather than inferred. */
  typed: boolean[];
}

export interface ReadFile {
  /** Choices that give this same reading again. */
  reading: Choices;
  tables: ReadTable[];
  remarks: Remark[];
}

export function checkFileSize(size: number): void {
  if (size > LIMITS.fileBytes) refuse('fileTooLarge', { limit: LIMITS.fileBytes / MEGABYTE });
}

function remarksOn(
  found: FoundTable,
  at: number,
  texts: string[],
  notation: Notation,
  isTyped: boolean,
  markDoubt?: MarkDecision['doubt'],
): Remark[] {
  const { name } = found.columns[at]!;
  const remarks: Remark[] = [];
  const more = (row: number) => ({ part: found.part, place: found.locate(row, at) });

  const doubt = isNumeric(notation) ? markDoubt : null;
  if (doubt) {
    const details = {
      column: name,
      text: doubt.text,
      value: String(parseNumber(doubt.text, notation.decimalComma)),
    };
    remarks.push({ ...problem('ambiguousNumber', details), ...more(doubt.row), choice: 'decimal' });
  }
  const pair = notation.type === 'list' ? markDoubt?.row : undefined;
  const listOrNumber = isTyped ? -1 : (pair ?? firstListOrNumber(texts));
  if (listOrNumber >= 0 && !doubt) {
    const details = { column: name, text: texts[listOrNumber]!, type: notation.type };
    remarks.push({ ...problem('listOrNumber', details), ...more(listOrNumber), choice: 'types' });
  }
  const isMeant = (text: string, row: number) =>
    isMeantInWorkbook(text, found.isComputed!(row, at)) || isExcelError(text);
  const invalid = firstInvalid(
    found.isComputed && !isTyped ? texts.map((text, row) => (isMeant(text, row) ? '' : text)) : texts,
    notation,
  );
  if (invalid >= 0) {
    const details = { column: name, text: texts[invalid]!.slice(0, 60), type: notation.type };
    remarks.push({
      ...problem('cellOfOtherType', details),
      ...more(invalid),
      choice: isTyped ? undefined : 'types',
    });
  }
  return remarks;
}

function typeColumns(
  found: FoundTable,
  file: FoundFile,
  choices: ReturnType<typeof choicesFor>,
  remarks: Remark[],
) {
  const decimal = file.settled.decimal ?? choices.decimal;
  const prefixed = usesPrefixes(found.columns.map(({ name }) => name));
  const types = found.columns.map(({ name, type: stated }) => {
    const chosen = choices.types?.find(({ column }) => column === name)?.type;
    return chosen ?? stated ?? (prefixed ? prefixType(name) : undefined);
  });
  const typical = decimal === 'comma' ? [] : typicalNumbers(found.rows, types.length);
  const texts = types.map((type, at) =>
    type === undefined && typical[at] ? [typical[at]] : found.rows.map((row) => row[at]!),
  );
  const marks = decimal ? null : decideMarks(texts, file.settled.delimiter, found.exactColumns);
  const columns = found.columns.map(({ name, description, padded, role, references }, at): ColumnSpec => {
    const type = types[at];
    const decimalComma = marks?.[at]!.decimalComma ?? (decimal === 'comma' && !found.exactColumns?.has(at));
    const inferred = inferNotation(texts[at]!, decimalComma, type);
    // Each of a sheet's loose cells is a thing of its own, so a text among numbers is no mistake.
    const isMixed = !type && found.region?.layout === 'cells' && firstInvalid(texts[at]!, inferred) >= 0;
    const notation: Notation = isMixed ? { type: 'text' } : inferred;
    remarks.push(...remarksOn(found, at, texts[at]!, notation, type !== undefined, marks?.[at]!.doubt));
    const column = {
      name,
      description,
      ...notation,
      ...(padded && { padded }),
      ...(role && { role }),
      ...(references !== undefined && { references }),
    };
    // `1,250s` goes by the file's decimal mark, as a number does.
    const takesComma =
      decimalComma &&
      notation.type === 'text' &&
      holdsQuantities({ ...column, decimalComma, id: at }, texts[at]!);
    return takesComma ? { ...column, decimalComma } : column;
  });
  return { columns, typed: types.map((type) => type !== undefined) };
}

function firstRepeat(rows: string[][], key: number[]): { row: number; text: string } | null {
  if (key.length === 0) return null;
  const texts = keyTexts(rows, key, ',');
  const row = firstPositions(texts).findIndex((first, at) => first !== at && texts[at] !== '');
  return row < 0 ? null : { row, text: texts[row]! };
}

function settleKey(
  found: FoundTable,
  columns: ColumnSpec[],
  choices: ReturnType<typeof choicesFor>,
  remarks: Remark[],
): number[] {
  const chosen = choices.key?.map((name) => columns.findIndex((column) => column.name === name));
  const usable = chosen?.every((at) => at >= 0) ? chosen : undefined;
  const ancestors = [...columns.keys()].filter((at) => columns[at]!.role === 'ancestor');
  const given = usable ? [...new Set([...ancestors, ...usable])] : found.key;
  const { key, isUnique } = given
    ? { key: given, isUnique: false }
    : inferKey(columns, found.rows, choices.nested === 'tables', found.isComputed);
  const { part } = found;
  if (chosen && !usable)
    remarks.push({ ...problem('keyNotHere', { name: choices.key!.join(',') }), part, choice: 'key' });
  const repeat = isUnique ? null : firstRepeat(found.rows, key);
  if (repeat) {
    const place = found.locate(repeat.row, key[0]!);
    remarks.push({ ...problem('keyRepeats', { text: repeat.text }), part, place, choice: 'key' });
  }
  return key;
}

/** Fills in a child table's ancestor columns, which name its parents by their keys. */
function underParent(table: ReadTable, earlier: readonly ReadTable[]): ReadTable {
  const parent = table.parent && earlier.find(({ part }) => part === table.parent!.part);
  if (!parent) return table;
  const [above, own] = [parent, table].map((read) => ({ id: 0, name: '', ...assignIds(read) }));
  const paths = rowPaths(above!);
  return {
    ...table,
    columns: withAncestorTypes(above!, own!).map(({ id, ...column }) => column),
    rows: table.rows.map((row, at) => {
      const path = paths[table.parent!.rows[at]!]!;
      return row.toSpliced(0, path.length, ...path);
    }),
  };
}

/** The tables with other keys, where `keyOf` gives one. Their children then name them by those. */
export function withKeys(
  tables: readonly ReadTable[],
  keyOf: (table: ReadTable) => number[] | undefined,
): ReadTable[] {
  const keyed: ReadTable[] = [];
  for (const table of tables) keyed.push(underParent({ ...table, key: keyOf(table) ?? table.key }, keyed));
  return keyed;
}

export function readFile(
  bytes: Buffer,
  fileName: string,
  choices: ReadChoices,
  onProgress?: (share: number) => void,
): ReadFile {
  const extension = extensionOf(fileName);
  const file = formatFor(extension).read(bytes, extension, { stem: stemOf(fileName), ...choices });
  onProgress?.(0.4);
  const remarks = [...file.remarks];
  if (isReadOnly(fileName, () => bytes)) remarks.unshift(problem('readOnlyFormat'));
  const tables: ReadTable[] = [];
  for (const found of file.tables) {
    const own = choicesForTable(choices, found);
    const table = underParent({ ...found, ...typeColumns(found, file, own, remarks), key: [] }, tables);
    tables.push({ ...table, key: settleKey({ ...found, rows: table.rows }, table.columns, own, remarks) });
  }
  onProgress?.(0.7);
  const reading = {
    ...file.settled,
    decimal: choices.decimal,
    parts: tables.map(({ part, layout }) => ({ part, ...layout })),
  };
  return { reading, tables, remarks };
}
