// Parses and checks the values of a model's fields and parameters.
import type { ChoiceField, Field, ModelInfo, NumberField, Param } from '../../sdk';
import { withPlace, findNamed, nearest, UserError, refuse } from '../base/problems';
import type { ColumnUnit, Params } from '../project/settings';
import { withParentheses } from '../syntax/parse';
import { simplify } from '../tables/names';
import { parseNumber } from '../tables/numbers';
import { readQuantity, unclearQuantity, type Quantity } from '../tables/quantities';
import { quantityOf } from '../tables/quantity-columns';
import type { Column, Table } from '../tables/table';
import { isPlaceholder, isTbd, parseBoolean, parseJson } from '../tables/values';
import { compileParam } from './formula-params';
import type { KnownModel } from './models';
import { fromUnit, acceptsUnit } from './units';

export type FieldValue = Params[string] | string[];

/** What is needed, apart from the text itself, to parse a value. */
export interface ParseOptions {
  cell?: { table: Pick<Table, 'name' | 'rows'>; column: Column };
  /** The unit of a number that states none. */
  unit?: ColumnUnit;
  /** Which end of a range the field takes. */
  end?: 'value' | 'max';
  /** Words that stand for 1, 2, 3 and so on. */
  ranks?: readonly string[];
}

export function quantityIn(text: string, { cell }: ParseOptions): Quantity | 'unclear' | null {
  const value = parseNumber(text, cell?.column.decimalComma);
  if (value !== null) return /[%％]\s*$/.test(text) ? { value, unit: 'percent' } : { value };
  return cell ? quantityOf(cell.table, cell.column, text) : readQuantity(text);
}

/** Trims the texts, and drops those that hold no value: empty cells, TBDs and placeholders. */
export const filledTexts = (texts: readonly string[]): string[] =>
  texts.map((text) => text.trim()).filter((text) => text !== '' && !isTbd(text) && !isPlaceholder(text));

const sameWord = (word: string) => (other: string) =>
  other.normalize().toLowerCase() === word.normalize().toLowerCase();

function readAmount(field: NumberField, text: string, parsing: ParseOptions): number {
  const { cell, unit, end, ranks = [] } = parsing;
  const details = { label: field.label, text };
  const rank = ranks.findIndex(sameWord(text));
  if (rank >= 0) return rank + 1;
  const read = quantityIn(text, parsing);
  if (read === 'unclear' && cell)
    throw new UserError([unclearQuantity(cell.table.name, cell.column.name, text)]);
  if (!read || read === 'unclear')
    refuse(ranks.length > 0 ? 'notARank' : 'notANumber', { ...details, names: ranks.join(', ') });
  if (read.max !== undefined && !end) refuse('rangeForOne', details);
  if (read.unit && field.unit && !acceptsUnit('', field, read.unit))
    refuse(
      field.unit === 'seconds' ? 'notInSeconds' : read.unit === 'seconds' ? 'timeForOther' : 'notANumber',
      details,
    );
  const value = read[end ?? 'value'] ?? read.value;
  return read.unit ? value : fromUnit(value, unit);
}

function readNumber(field: NumberField, text: string, parsing: ParseOptions): number {
  const value = readAmount(field, text, parsing);
  const details = { label: field.label, text };
  if (field.whole && !Number.isInteger(value)) refuse('notWhole', details);
  if (field.above !== undefined && value <= field.above)
    refuse('notAbove', { ...details, bound: field.above });
  if (field.min !== undefined && value < field.min) refuse('belowMin', { ...details, bound: field.min });
  if (field.max !== undefined && value > field.max) {
    refuse(field.unit === 'share' ? 'notAShare' : 'aboveMax', { ...details, bound: field.max });
  }
  return value;
}

export function readList(text: string): string[] {
  const json = text.startsWith('[') ? parseJson(text) : undefined;
  const items = Array.isArray(json) ? json.map(String) : text.split(/[,;|]/);
  return items.map((item) => item.trim()).filter(Boolean);
}

/** Finds an option by its name, or by its label in any language. Case and punctuation are ignored. */
function readChoice({ label, options }: ChoiceField, text: string): string {
  if (Object.hasOwn(options, text)) return text;
  const [names, wanted] = [Object.keys(options), simplify(text)];
  const labelled = (name: string) =>
    Object.values(typeof options[name] === 'string' ? [options[name]] : options[name]!).map(simplify);
  return (
    names.find((name) => wanted && simplify(name) === wanted) ??
    names.find((name) => wanted && labelled(name).includes(wanted)) ??
    refuse('notAnOption', { label, text, options: names.join(', ') }, { suggestion: nearest(text, names) })
  );
}

/** Parses and checks one value for a model. Cells, constants and parameters all go through this function. */
export function readField(field: Field, typed: string, parsing: ParseOptions = {}): FieldValue {
  const text = typed.trim();
  const { label } = field;
  if (isTbd(text)) refuse('tbdInput', { label, text });
  if (field.kind === 'text') return text;
  if (field.kind === 'list') return readList(text);
  if (text === '') return (field.mayBeEmpty ? field.default : undefined) ?? refuse('emptyInput', { label });
  if (field.kind === 'number') return readNumber(field, text, parsing);
  if (field.kind === 'boolean') return parseBoolean(text) ?? refuse('notABoolean', { label, text });
  return readChoice(field, text);
}

/** Finds a model's declaration by name, or refuses and suggests the most similar name. */
export function findDeclared<T>(
  declarations: Readonly<Record<string, T>>,
  name: string,
  code: 'unknownParam' | 'unknownInput' | 'unknownField',
  owner: string,
): T {
  const entries = Object.entries(declarations).map(([name, declared]) => ({ name, declared }));
  return findNamed(entries, name, code, { owner }).declared;
}

export function findModel<Known extends KnownModel>(models: readonly Known[], name: string): Known {
  const model = findNamed(models, name, 'unknownModel');
  if (model.withheld) throw new UserError(model.withheld);
  return model;
}

function readParam(name: string, param: Param, value: Params[string]): Params[string] {
  if (param.kind === 'rows') return String(value).trim();
  if (param.kind !== 'formula') return readField(param, String(value)) as Params[string];
  compileParam(name, param, String(value));
  return withParentheses(String(value).trim());
}

export function checkParams(model: ModelInfo, params: Params): Params {
  return Object.fromEntries(
    Object.entries(params).map(([name, value]) => {
      const param = findDeclared(model.params, name, 'unknownParam', model.name);
      return [name, withPlace(`@${name}`, () => readParam(name, param, value))];
    }),
  );
}

/** Every parameter's value: its default, unless one of `layers` sets it. Later layers win. */
export function resolveParams(model: ModelInfo, layers: readonly Params[]): Params {
  const given = checkParams(model, Object.fromEntries(layers.flatMap((layer) => Object.entries(layer))));
  return Object.fromEntries(
    Object.entries(model.params).map(([name, param]) => {
      const value = given[name] ?? param.default ?? (param.kind === 'rows' ? '' : undefined);
      return [name, value ?? refuse('emptyInput', { label: param.label }, { place: `@${name}` })];
    }),
  );
}

/** Uses a file's content as a parameter. A blank file is refused, because it would look as if none had been given. */
export const fileParam = (file: string, content: string): string =>
  content.trim() === '' ? refuse('blankFile', {}, { place: file }) : content;
