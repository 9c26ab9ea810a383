// A row filter is a formula that selects the rows which an input reads. It may use parameters, as in `@stage`.
import type { ModelInfo, Param } from '../../sdk';
import { refuse, unlessRefused } from '../base/problems';
import type { Sheet } from '../formulas/book';
import { childrenOf } from '../formulas/comparisons';
import { compileFormula } from '../formulas/compile';
import { identityOf, UnknownValue, toBoolean, writeResult } from '../formulas/results';
import { placeOf } from '../project/areas';
import { ROW_FILTER, type Binding, type BoundInput, type Params } from '../project/settings';
import { parseFormula, type Node } from '../syntax/parse';
import { spellKey, spellName } from '../syntax/tokens';
import { parseNumber } from '../tables/numbers';
import { isNumeric, textOf, type Column, type Row } from '../tables/table';
import { valueOf } from '../tables/values';
import { withGroupsFilled } from './groups';
import { withCountFields } from './timeline-fields';

/** The filter that is saved when the user was asked which rows to read and chose the whole table. */
export const ALL_ROWS = 'true';

const LISTED_VALUES = 12;
const COMPARISONS = ['=', '<>', '<', '<=', '>', '>='];

export function filterOf({ fields }: BoundInput): string | undefined {
  const source = fields[ROW_FILTER];
  return typeof source === 'object' && 'formula' in source ? source.formula : undefined;
}

export function withFilter(bound: BoundInput, formula: string | undefined): BoundInput {
  const { [ROW_FILTER]: earlier, ...fields } = bound.fields;
  return { ...bound, fields: formula === undefined ? fields : { ...fields, [ROW_FILTER]: { formula } } };
}

/** Parses the filter. A syntax error gives undefined here, and is reported when the filter is compiled. */
function parseFilter(bound: BoundInput): Node | undefined {
  const filter = filterOf(bound);
  return filter === undefined ? undefined : unlessRefused(() => parseFormula(filter));
}

const nameIn = (node: Node) =>
  node.kind === 'path' && !node.from ? node.names.map(({ text }) => text).join('.') : undefined;
const paramIn = (node: Node) => (nameIn(node)?.startsWith('@') ? nameIn(node)!.slice(1) : undefined);
const columnIn = (nodes: Node[]) => nodes.map(nameIn).find((name) => name && !name.startsWith('@'));

export interface FilterParam {
  name: string;
  /** The column that the parameter is compared with. That column's values are the parameter's choices. */
  column?: string;
  /** The parameter's position in the filter's text. */
  start: number;
  end: number;
}

/** Each use of a parameter in an input's filter. */
export function paramsInFilter(bound: BoundInput): FilterParam[] {
  const walk = (node: Node, column?: string): FilterParam[] => {
    const name = paramIn(node);
    if (name) return [{ name, column, start: node.start, end: node.end }];
    const isComparison = node.kind === 'operation' && COMPARISONS.includes(node.operator);
    return childrenOf(node).flatMap((child) => walk(child, isComparison ? columnIn(node.args) : undefined));
  };
  const tree = parseFilter(bound);
  return tree ? walk(tree) : [];
}

/** The parameters of all of a scenario's filters, each with the first column that it is compared with. */
export function filterParams(binding: Binding): Map<string, { table: string; column?: string }> {
  const found = new Map<string, { table: string; column?: string }>();
  for (const bound of Object.values(binding))
    for (const { name, column } of paramsInFilter(bound))
      if (!found.get(name)?.column) found.set(name, { table: bound.table, column });
  return found;
}

/**
 * The model with what a binding adds to its declarations: a text parameter for each `@name` in the filters, and a
 * timeline's columns of counts.
 */
export function modelAsBound<Model extends ModelInfo>(declared: Model, binding: Binding): Model {
  const model = withCountFields(declared, binding);
  const added = [...filterParams(binding)]
    .filter(([name]) => !Object.hasOwn(model.params, name))
    .map(([name, { column = name }]): [string, Param] => [
      name,
      { kind: 'text', label: column, default: '' },
    ]);
  return added.length > 0 ? { ...model, params: { ...Object.fromEntries(added), ...model.params } } : model;
}

/**
 * Finds the column that lists a parameter's choices: the one a filter compares it with, or else the one bound to the
 * group field of the same name.
 */
export function choiceColumnOf(model: ModelInfo, binding: Binding, param: string) {
  const { table, column } = filterParams(binding).get(param) ?? {};
  if (table !== undefined && column !== undefined) return { table, column, isGroup: false };
  return Object.entries(model.inputs).flatMap(([input, { fields }]) => {
    const [field, source] = [fields[param], binding[input]?.fields[param]];
    return field?.kind === 'text' && field.isGroup && typeof source === 'string'
      ? { table: binding[input]!.table, column: source, isGroup: true }
      : [];
  })[0];
}

/** Writes a filter that compares each column with its parameter, as in `Stage = @stage`. */
export const filterByParams = (columns: readonly (readonly [column: string, param: string])[]): string =>
  columns.map(([column, param]) => `${spellName(column)} = @${param}`).join(' and ');

/** Returns the filter with each parameter replaced by its value, for showing to the user or for use in a rule. */
export function spellFilter(bound: BoundInput, params: Params): string | undefined {
  return paramsInFilter(bound).reduceRight(
    (text, { name, start, end }) => text!.slice(0, start) + spellKey(String(params[name])) + text!.slice(end),
    filterOf(bound),
  );
}

/** The values that a new row needs in order to pass the filter's `=` comparisons, by column name. */
export function requiredValues(bound: BoundInput, params: Params): Map<string, string> {
  const walk = (node: Node): [string, string][] => {
    if (node.kind !== 'operation') return [];
    if (node.operator === 'and') return node.args.flatMap(walk);
    const column = node.operator === '=' && columnIn(node.args);
    const [value] = node.args.flatMap((arg) =>
      arg.kind === 'literal' ? writeResult(arg.value) : paramIn(arg) ? String(params[paramIn(arg)!]) : [],
    );
    return column && value !== undefined ? [[column, value]] : [];
  };
  const tree = parseFilter(bound);
  return new Map(tree && walk(tree));
}

/** Compiles the filter, or refuses an invalid one. `columns` are the columns of its own table that it reads. */
export function compileFilter(sheet: Sheet, bound: BoundInput, params: Params) {
  const { head, book } = sheet;
  const variables = paramsInFilter(bound).map(({ name, column: compared }) => {
    const [text, column] = [String(params[name] ?? ''), head.columns.find((any) => any.name === compared)];
    // The value is read as the column's type, so that an id such as 007 stays text in a text column.
    const value = column && column.type !== 'list' ? valueOf(text, column) : (parseNumber(text) ?? text);
    return [`@${name}`, () => value] as const;
  });
  const formula = compileFormula(filterOf(bound) ?? ALL_ROWS, { book, sheet, variables: new Map(variables) });
  const columns = head.columns.filter(({ id }) =>
    formula.reads.some(({ table, column, reach }) => table === head.id && column === id && reach === 'row'),
  );
  return { formula, columns };
}

/** A column's distinct, non-empty values, in order of first appearance. */
export const distinctValues = ({ rows }: Pick<Sheet, 'rows'>, column: Column): string[] =>
  [...new Set(rows.map((row) => textOf(row, column).trim()))].filter(Boolean);

export const listValues = (values: readonly string[]): string =>
  values.slice(0, LISTED_VALUES).join(', ') + (values.length > LISTED_VALUES ? ', …' : '');

/** Applies one input's filter for any number of parameter values, without going through the whole table for each. */
export class RowFilter {
  readonly #sheet: Sheet;
  readonly #bound: BoundInput;
  readonly #names: string[];
  /** The same values give the same list, so that what is worked out from it can be kept too. */
  readonly #found = new Map<string, number[]>();
  #calls = 0;
  #filled?: readonly Row[];
  #byValues?: Map<string, number[]>;
  #listed?: string;

  constructor(sheet: Sheet, bound: BoundInput) {
    [this.#sheet, this.#bound] = [sheet, bound];
    this.#names = paramsInFilter(bound).map(({ name }) => name);
  }

  /** The rows that agree with the filter's `=` comparisons of a column with a parameter. No other can pass. */
  #candidates(rows: readonly Row[], params: Params): number[] {
    // An index pays only from the second use on.
    if (this.#calls++ === 0) return [...rows.keys()];
    const marks = Object.fromEntries(this.#names.map((name) => [name, `\0${name}`]));
    const compared = [...requiredValues(this.#bound, marks)].flatMap(([name, mark]) => {
      const column = this.#sheet.head.columns.find((any) => any.name === name);
      // In a column of amounts, texts as unlike as `1:00` and `60` are equal.
      const isPlain =
        column && column.type !== 'list' && (isNumeric(column) || !this.#sheet.holdsQuantities(column));
      return isPlain && mark.startsWith('\0') ? { column, param: mark.slice(1) } : [];
    });
    const identify = (textIn: (pair: (typeof compared)[number]) => string) =>
      JSON.stringify(compared.map((pair) => identityOf(valueOf(textIn(pair), pair.column))));
    this.#byValues ??= Map.groupBy(rows.keys(), (at) => identify(({ column }) => textOf(rows[at]!, column)));
    return this.#byValues.get(identify(({ param }) => String(params[param]))) ?? [];
  }

  /** The indexes of the rows that pass. It refuses a filter that none of the table's rows passes. */
  rowsFor(params: Params): number[] {
    const key = JSON.stringify(this.#names.map((name) => params[name]));
    if (!this.#found.has(key)) this.#found.set(key, this.#apply(params));
    return this.#found.get(key)!;
  }

  #apply(params: Params): number[] {
    const [sheet, bound] = [this.#sheet, this.#bound];
    const { head, rows } = sheet;
    const filter = filterOf(bound);
    if (filter === undefined) return [...rows.keys()];
    for (const name of this.#names)
      if (String(params[name] ?? '') === '') refuse('filterParamEmpty', { name }, { place: `@${name}` });
    const { formula, columns } = compileFilter(sheet, bound, params);
    // The cells that a filter reads are not given to the model, so they are not recorded as its inputs.
    sheet.book.onRead = undefined;
    const filled = (this.#filled ??= withGroupsFilled(head, rows, columns));
    const passing = this.#candidates(filled, params).filter((index) => {
      const row = filled[index]!;
      const result = formula.evaluate(row, index);
      const passes = toBoolean(result);
      if (!(passes instanceof UnknownValue)) return passes;
      const [column = head.columns[0]!] = columns;
      const details = { formula: filter, text: writeResult(result) };
      return refuse('filterFails', details, placeOf(head, { row, index, column }));
    });
    if (passing.length > 0 || rows.length === 0) return passing;
    const details = { table: head.name, formula: spellFilter(bound, params) };
    const [column] = columns;
    if (!column) refuse('noRowPasses', details);
    this.#listed ??= listValues(distinctValues(sheet, column));
    return refuse('noRowHasValue', { ...details, column: column.name, names: this.#listed });
  }
}

/** The indexes of the rows that pass the filter. It refuses a filter that none of the table's rows passes. */
export const filterRows = (sheet: Sheet, bound: BoundInput, params: Params): number[] =>
  new RowFilter(sheet, bound).rowsFor(params);
