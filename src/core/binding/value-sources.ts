// Resolves where each field of an input gets its value: a column, a formula, a constant or another field.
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
import { readField, readList, type FieldValue, type ParseOptions } from './field-values';
import { filterRows, paramsInFilter } from './row-filter';
import { statedUnit, type Heading } from './units';

export interface ColumnSource extends Omit<ParseOptions, 'cell'> {
  column: Column;
  /** In a table of settings, the one row that holds the value. */
  row?: Row;
  /** The path to the value inside a nested cell. */
  path?: string[];
  heading: Heading;
}

export const textIn = ({ column, path = [] }: ColumnSource, row: Row): string =>
  nestedText(textOf(row, column), path);

/** The options for parsing a source's texts. A value inside a nested cell does not use its column's notation. */
export const parseOptionsOf = (
  table: NonNullable<ParseOptions['cell']>['table'],
  { column, path, unit, end, ranks }: ColumnSource,
): ParseOptions => ({
  cell: path ? undefined : { table, column },
  unit,
  end,
  ranks,
});

/** `assumed` describes the default that is used if the field is unbound. */
export type ValueSource = { assumed?: Text } & (
  ColumnSource | { formula: Formula; text: string; book: Book } | { value: FieldValue } | { copyOf: string }
);

/** An input together with its binding, its table and the scenario's parameters. */
export interface InputContext {
  sheet: Sheet;
  input: Input;
  bound: BoundInput;
  params: Params;
  variables?: Scope['variables'];
  related?: Scope['related'];
}

/** Finds a field's cell in a table of settings, in the row whose key is the field's name or one of its aliases. */
function settingFor({ sheet, bound, params }: InputContext, name: string, { aliases = [] }: Field) {
  const { head } = sheet;
  const column =
    head.columns.find(({ id }) => id === head.constants) ??
    head.columns.find((other) => simplify(other.name) === 'value') ??
    head.columns.find(({ id }) => !head.key.includes(id));
  const names = [name, ...aliases].map(simplify);
  const [row, twin] = filterRows(sheet, bound, params)
    .map((index) => sheet.rows[index]!)
    // Any part of the key may match, because a key may also hold a mode that a filter selects by.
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

/** The name of the field that divides an input's rows into groups, such as loot pools, if it has one. */
export const groupField = ({ fields }: Input): string | undefined =>
  Object.entries(fields).find(([, field]) => field.kind === 'text' && field.isGroup)?.[0];

export const defaultSource = (field: Field): ValueSource => ({
  value: field.kind === 'list' ? [] : (field.default ?? ''),
});

/** A formula that only names a value inside a nested cell, such as `stats.cooldown`, is read like a column. */
function nestedSource(
  { sheet: { head }, bound }: InputContext,
  saved: FieldSource,
): ColumnSource | undefined {
  const node =
    typeof saved === 'object' && 'formula' in saved && unlessRefused(() => parseFormula(saved.formula));
  if (!node || node.kind !== 'path' || node.from) return undefined;
  const [outer, ...path] = node.names.map(({ text }) => text);
  const column = head.columns.find(({ name, type }) => name === outer && type === 'nested');
  if (!column || path.length === 0 || outer === bound.from?.scenario) return undefined;
  return { column, path, heading: { name: [outer, ...path].join('.'), description: '' } };
}

/** Finds the column that a field reads, if it reads one. */
export function findColumnSource(context: InputContext, name: string): ColumnSource | undefined {
  const { sheet, input, bound, params } = context;
  const field = input.fields[name]!;
  // With a filter such as `Banner = @pool`, an unbound group field named `pool` reads the `Banner` column.
  const compared =
    field.kind === 'text' && field.isGroup && paramsInFilter(bound).find((param) => param.name === name);
  const saved = bound.fields[name] ?? (compared ? compared.column : undefined);
  const column = typeof saved === 'string' && findColumn(sheet.head, saved);
  const source = column
    ? { column, heading: column }
    : input.settings
      ? !saved && settingFor(context, name, field)
      : saved && field.kind === 'number' && nestedSource(context, saved);
  if (!source || field.kind !== 'number') return source || undefined;
  return {
    ...source,
    unit: bound.units?.[name] ?? statedUnit(field, source.heading),
    ranks: ranksOf(field, params),
  };
}

const ranksOf = (field: Field, params: Params) =>
  field.kind === 'number' && field.rankedBy ? readList(String(params[field.rankedBy] ?? '')) : undefined;

/** If a minimum and a maximum field share a column of ranges such as `3~5`, each field reads its own end. */
function rangeSource(context: InputContext, name: string): ColumnSource | undefined {
  const { sheet, input, bound } = context;
  for (const [upper, field] of Object.entries(input.fields)) {
    const lower = field.kind === 'number' ? field.notBelow : undefined;
    if (field.kind !== 'number' || !lower || (name !== lower && name !== upper)) continue;
    const isCopy = !bound.fields[upper] && field.defaultFrom === lower;
    const source =
      (isCopy || bound.fields[upper] === bound.fields[lower]) && findColumnSource(context, lower);
    if (source && !source.row && sheet.rows.some((row) => RANGE_MARK.test(textIn(source, row))))
      return { ...source, end: name === lower ? 'value' : 'max' };
  }
  return undefined;
}

export function resolveSource(context: InputContext, name: string): ValueSource {
  const { sheet, input, bound, params, variables, related } = context;
  const [field, saved] = [input.fields[name]!, bound.fields[name]];
  const { head: table, book } = sheet;
  const fromColumn = rangeSource(context, name) ?? findColumnSource(context, name);
  if (fromColumn) return fromColumn;
  if (typeof saved === 'object' && 'formula' in saved) {
    const formula = compileFormula(saved.formula, {
      book,
      sheet: input.settings ? undefined : sheet,
      variables,
      related,
    });
    return { formula, text: saved.formula, book };
  }
  if (typeof saved === 'object')
    return { value: readField(field, saved.constant, { ranks: ranksOf(field, params) }) };
  if (field.kind === 'number' && field.defaultFrom)
    return { copyOf: field.defaultFrom, assumed: input.fields[field.defaultFrom]!.label };
  if (field.default === undefined) refuse('unboundField', { label: field.label, table: table.name });
  return { ...defaultSource(field), assumed: field.default === '' ? undefined : String(field.default) };
}
