// Where each field of a model's input gets its value.
import type { Book, Sheet } from '../formulas/book';
import { compileFormula, type Formula } from '../formulas/compile';
import type { Scope } from '../formulas/compiler';
import type { Field, Input, Text } from '../model';
import { refuse } from '../problems';
import type { FieldSource } from '../project/settings';
import { findColumn } from '../tables/address';
import { simplify } from '../tables/names';
import { keyOf, type Column, type Row } from '../tables/table';
import { readField, type FieldValue } from './field-values';

/** `assumed` says what stands in where nothing is bound. */
export type Feed = { assumed?: Text } & (
  | { column: Column; row?: Row }
  | { formula: Formula; text: string; book: Book }
  | { value: FieldValue }
  | { copyOf: string }
);

/** In a table of settings: the row that has the field's name or one of its aliases, and the column of values. */
function settingFor({ head, rows }: Sheet, name: string, { aliases = [] }: Field): Feed | undefined {
  const column =
    head.columns.find(({ id }) => id === head.constants) ??
    head.columns.find((other) => simplify(other.name) === 'value') ??
    head.columns.find(({ id }) => !head.key.includes(id));
  const names = [name, ...aliases].map(simplify);
  const [row, twin] = rows.filter((other) => names.includes(simplify(keyOf(head, other).join())));
  if (twin)
    refuse('twoSettings', {
      table: head.name,
      first: keyOf(head, row!).join(),
      second: keyOf(head, twin).join(),
    });
  return column && row && { column, row };
}

export const defaultFeed = (field: Field): Feed => ({
  value: field.kind === 'list' ? [] : (field.default ?? ''),
});

export function feedOf(
  sheet: Sheet,
  input: Input,
  name: string,
  sources: Record<string, FieldSource>,
  variables?: Scope['variables'],
): Feed {
  const [field, source] = [input.fields[name]!, sources[name]];
  const { head: table, book } = sheet;
  if (typeof source === 'string') return { column: findColumn(table, source) };
  if (source && 'formula' in source) {
    const formula = compileFormula(source.formula, {
      book,
      sheet: input.settings ? undefined : sheet,
      variables,
    });
    return { formula, text: source.formula, book };
  }
  if (source) return { value: readField(field, source.constant) };
  const setting = input.settings && settingFor(sheet, name, field);
  if (setting) return setting;
  if (field.kind === 'number' && field.defaultFrom) {
    const assumed =
      field.defaultFrom in sources ? input.fields[field.defaultFrom]!.label : String(field.default ?? '');
    return { copyOf: field.defaultFrom, assumed };
  }
  if (field.default === undefined) refuse('unboundField', { label: field.label, table: table.name });
  return { ...defaultFeed(field), assumed: field.default === '' ? undefined : String(field.default) };
}
