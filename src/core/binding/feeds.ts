// Where each field of a model's input gets its value.
import type { Field, Input, Text } from '../../sdk';
import { refuse, unlessRefused } from '../base/problems';
import type { Book, Sheet } from '../formulas/book';
import { compileFormula, type Formula } from '../formulas/compile';
import type { Scope } from '../formulas/compiler';
import type { BoundInput, FieldSource, Params } from '../project/settings';
import { parseFormula } from '../syntax/parse';
import { findColumn } from '../tables/address';
import { simplify } from '../tables/names';
import { nestedText } from '../tables/nested';
import { RANGE_MARK } from '../tables/quantities';
import { keyOf, textOf, type Column, type Row } from '../tables/table';
import { readField, readList, type FieldValue, type Reading } from './field-values';
import { filterRows, paramsInFilter } from './row-filter';
import { statedUnit, type Heading } from './units';

export interface ColumnFeed extends Omit<Reading, 'cell'> {
  column: Column;
  /** In a table of settings. */
  row?: Row;
  /** The way to the value inside a nested cell. */
  path?: string[];
  heading: Heading;
}

export const textIn = ({ column, path = [] }: ColumnFeed, row: Row): string =>
  nestedText(textOf(row, column), path);

/** How a feed's texts are read. A value inside a nested cell does not take the style of its column. */
export const readingOf = (
  table: NonNullable<Reading['cell']>['table'],
  { column, path, unit, end, ranks }: ColumnFeed,
): Reading => ({
  cell: path ? undefined : { table, column },
  unit,
  end,
  ranks,
});

/** `assumed` says what stands in where nothing is bound. */
export type Feed = { assumed?: Text } & (
  ColumnFeed | { formula: Formula; text: string; book: Book } | { value: FieldValue } | { copyOf: string }
);

/** What an input's fields are fed from. */
export interface Supply {
  sheet: Sheet;
  input: Input;
  bound: BoundInput;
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

/** The field by which an input's rows belong to pools, if it has one. */
export const groupField = ({ fields }: Input): string | undefined =>
  Object.entries(fields).find(([, field]) => field.kind === 'text' && field.isGroup)?.[0];

export const defaultFeed = (field: Field): Feed => ({
  value: field.kind === 'list' ? [] : (field.default ?? ''),
});

/** A formula that only names a value inside a nested cell, such as `stats.cooldown`, is read like a column. */
function nestedFeed({ sheet: { head }, bound }: Supply, source: FieldSource): ColumnFeed | undefined {
  const node =
    typeof source === 'object' && 'formula' in source && unlessRefused(() => parseFormula(source.formula));
  if (!node || node.kind !== 'path' || node.from) return undefined;
  const [outer, ...path] = node.names.map(({ text }) => text);
  const column = head.columns.find(({ name, type }) => name === outer && type === 'nested');
  if (!column || path.length === 0 || outer === bound.from?.scenario) return undefined;
  return { column, path, heading: { name: [outer, ...path].join('.'), description: '' } };
}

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
    : input.settings
      ? !source && settingFor(supply, name, field)
      : source && field.kind === 'number' && nestedFeed(supply, source);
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
    if (feed && !feed.row && sheet.rows.some((row) => RANGE_MARK.test(textIn(feed, row))))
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
