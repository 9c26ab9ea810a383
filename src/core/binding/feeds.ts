// Where each field of a model's input gets its value.
import type { Field, Input, Text } from '../../sdk';
import { refuse } from '../base/problems';
import type { Book, Sheet } from '../formulas/book';
import { compileFormula, type Formula } from '../formulas/compile';
import type { Scope } from '../formulas/compiler';
import type { Bound, Params } from '../project/settings';
import { findColumn } from '../tables/address';
import { simplify } from '../tables/names';
import { RANGE_MARK } from '../tables/quantities';
import { keyOf, textOf, type Column, type Row } from '../tables/table';
import { readField, readList, type FieldValue, type Reading } from './field-values';
import { filterRows, paramsInFilter } from './row-filter';
import { statedUnit, type Heading } from './units';

export interface ColumnFeed extends Omit<Reading, 'cell'> {
  column: Column;
  /** In a table of settings. */
  row?: Row;
  heading: Heading;
}

/** `assumed` says what stands in where nothing is bound. */
export type Feed = { assumed?: Text } & (
  ColumnFeed | { formula: Formula; text: string; book: Book } | { value: FieldValue } | { copyOf: string }
);

/** What an input's fields are fed from. */
export interface Supply {
  sheet: Sheet;
  input: Input;
  bound: Bound;
  params: Params;
  variables?: Scope['variables'];
}

/** In a table of settings: the row that has the field's name or one of its aliases, and the column of values. */
function settingFor({ sheet, bound, params }: Supply, name: string, { aliases = [] }: Field) {
  const { head } = sheet;
  const column =
    head.columns.find(({ id }) => id === head.constants) ??
    head.columns.find((other) => simplify(other.name) === 'value') ??
    head.columns.find(({ id }) => !head.key.includes(id));
  const names = [name, ...aliases].map(simplify);
  const [row, twin] = filterRows(sheet, bound, params)
    .map((index) => sheet.rows[index]!)
    // Beside its name, a setting's key may have the mode that a filter goes by.
    .filter((other) =>
      [keyOf(head, other).join(), ...keyOf(head, other)].some((part) => names.includes(simplify(part))),
    );
  if (twin)
    refuse('twoSettings', {
      table: head.name,
      first: keyOf(head, row!).join(),
      second: keyOf(head, twin).join(),
    });
  return column && row && { column, row, heading: { name: keyOf(head, row).join(), description: '' } };
}

export const defaultFeed = (field: Field): Feed => ({
  value: field.kind === 'list' ? [] : (field.default ?? ''),
});

/** The column that feeds a field, if one does. */
export function columnFeed(supply: Supply, name: string): ColumnFeed | undefined {
  const { sheet, input, bound, params } = supply;
  const field = input.fields[name]!;
  // With the filter `Banner = @pool`, that column is what the model's own parameter chooses among.
  const compared =
    field.kind === 'text' && field.isGroup && paramsInFilter(bound).find((param) => param.name === name);
  const source = bound.fields[name] ?? (compared ? compared.column : undefined);
  const column = typeof source === 'string' && findColumn(sheet.head, source);
  const feed = column
    ? { column, heading: column }
    : !source && input.settings && settingFor(supply, name, field);
  if (!feed || field.kind !== 'number') return feed || undefined;
  return {
    ...feed,
    unit: bound.units?.[name] ?? statedUnit(field, feed.heading),
    ranks: ranksOf(field, params),
  };
}

const ranksOf = (field: Field, params: Params) =>
  field.kind === 'number' && field.rankedBy ? readList(String(params[field.rankedBy] ?? '')) : undefined;

/** A field that is one end of a range takes its end from a column that the other end reads too, or copies. */
function rangeFeed(supply: Supply, name: string): ColumnFeed | undefined {
  const { sheet, input, bound } = supply;
  for (const [upper, field] of Object.entries(input.fields)) {
    const lower = field.kind === 'number' ? field.notBelow : undefined;
    if (field.kind !== 'number' || !lower || (name !== lower && name !== upper)) continue;
    const isCopy = !bound.fields[upper] && field.defaultFrom === lower;
    const feed = (isCopy || bound.fields[upper] === bound.fields[lower]) && columnFeed(supply, lower);
    if (feed && !feed.row && sheet.rows.some((row) => RANGE_MARK.test(textOf(row, feed.column))))
      return { ...feed, end: name === lower ? 'value' : 'max' };
  }
  return undefined;
}

export function feedOf(supply: Supply, name: string): Feed {
  const { sheet, input, bound, params, variables } = supply;
  const [field, source] = [input.fields[name]!, bound.fields[name]];
  const { head: table, book } = sheet;
  const fromColumn = rangeFeed(supply, name) ?? columnFeed(supply, name);
  if (fromColumn) return fromColumn;
  if (typeof source === 'object' && 'formula' in source) {
    const formula = compileFormula(source.formula, {
      book,
      sheet: input.settings ? undefined : sheet,
      variables,
    });
    return { formula, text: source.formula, book };
  }
  if (typeof source === 'object')
    return { value: readField(field, source.constant, { ranks: ranksOf(field, params) }) };
  if (field.kind === 'number' && field.defaultFrom)
    return { copyOf: field.defaultFrom, assumed: input.fields[field.defaultFrom]!.label };
  if (field.default === undefined) refuse('unboundField', { label: field.label, table: table.name });
  return { ...defaultFeed(field), assumed: field.default === '' ? undefined : String(field.default) };
}
