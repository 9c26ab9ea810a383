// Reads a model's inputs from the tables, and checks every value before the first trial.
import type { Input, ModelInfo, RowsParam, Text } from '../../sdk';
import { withPlace, refuse } from '../base/problems';
import { Book } from '../formulas/book';
import { OBSERVED, ROW_FILTER, type Binding, type Link, type Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { findRow, nameRow, parseRowNames } from '../tables/address';
import type { Table } from '../tables/table';
import { linkedNames, type Measure } from '../targets/measures';
import { describeReading } from './describe-reading';
import { findDeclared } from './field-values';
import type { ModelInput, ReadCell } from './model-input';
import { applicable } from './models';
import { ReadReport, resolveRowReferences, rowReader, type AssumedValue } from './read-rows';
import { compileFilter, filterRows, spellFilter } from './row-filter';
import { spawnScopeOf } from './spawn-scope';
import { isTimelineField } from './timeline-fields';
import { defaultSource, resolveSource, type ValueSource } from './value-sources';

export interface CheckedInput extends ModelInput {
  cells: ReadCell[];
  assumed: AssumedValue[];
  /** Sentences that say how the tables were read, and which figures came from linked scenarios. */
  notes: Text[];
}

/** Plays the scenario that an input takes figures from. */
export type PlayLink = (link: Link, measures: readonly Measure[]) => { figures: number[]; note: Text };

/** The indexes of the rows that a parameter names. It refuses a row that is not `passing` the input's filter. */
function namedRows(
  table: Table,
  passing: number[],
  name: string,
  param: RowsParam,
  params: Params,
): number[] {
  return withPlace(`@${name}`, () => {
    const indexes = parseRowNames(String(params[name]), table).map((row) => findRow(table, row));
    const allowed = new Set(passing);
    const left = indexes.find((index) => !allowed.has(index));
    if (left !== undefined)
      refuse('rowFilteredOut', { table: table.name, name: nameRow(table, table.rows[left]!, left) });
    if (indexes.length > (param.max ?? Infinity))
      refuse('tooManyPicked', { label: param.label, bound: param.max });
    return indexes;
  });
}

const rowsParams = (model: ModelInfo, params: Params) =>
  applicable(model, model.params, params).filter(
    (entry): entry is [string, RowsParam] => entry[1].kind === 'rows',
  );

/** The rows that the model gets for an input: those that a parameter picks, or else all that pass the filter. */
export function pickRows(
  model: ModelInfo,
  inputName: string,
  table: Table,
  passing: number[],
  params: Params,
): number[] {
  const picker = rowsParams(model, params).find(
    ([, { input, keepsAll }]) => input === inputName && !keepsAll,
  );
  if (!picker) return model.inputs[inputName]!.settings ? [0] : passing;
  if (table.rows.length === 0) refuse('emptyTable', { table: table.name }, { place: `@${picker[0]}` });
  const indexes = namedRows(table, passing, ...picker, params);
  return indexes.length > 0 ? indexes : passing.slice(0, 1);
}

/** The row keys that each `keepsAll` parameter names. A parameter whose input is unbound is left out. */
function namedKeys(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  report: ReturnType<typeof readInputs>,
) {
  const named = rowsParams(model, params).flatMap(([name, param]) => {
    const bound = binding[param.input];
    if (!param.keepsAll || !bound) return [];
    const table = snapshot.table(bound.table);
    const indexes =
      report.attempt(() =>
        namedRows(table, report.rows[param.input] ?? [...table.rows.keys()], name, param, params),
      ) ?? [];
    return [[name, indexes.map((index) => nameRow(table, table.rows[index]!, index))] as const];
  });
  return Object.fromEntries(named);
}

/** Resolves the source of every field. Inputs that do not apply, and unbound optional ones, are left out. */
export type ResolvedInput = ReturnType<typeof resolveSources>[number];

/** Finds where each field of each bound input gets its value. */
export function resolveSources(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  report: ReadReport,
) {
  for (const name of Object.keys(binding))
    if (name !== OBSERVED) findDeclared(model.inputs, name, 'unknownInput', model.name);
  const book = new Book(snapshot);
  const resolveInput = (name: string, input: Input) => {
    const bound = binding[name] ?? refuse('unboundInput', { label: input.label, name });
    const sheet = book.sheet(bound.table);
    for (const field of Object.keys(bound.fields))
      if (field !== ROW_FILTER) findDeclared(input.fields, field, 'unknownField', name);
    withPlace(`${name}.${ROW_FILTER}`, () => compileFilter(sheet, bound, params));
    if (bound.from) snapshot.scenario(bound.from.scenario);
    const linked = linkedNames(bound);
    const spawnScope = model.timeline && spawnScopeOf(book, binding, name);
    const variables = linked ?? spawnScope?.variables;
    const context = { sheet, input, bound, params, variables, related: spawnScope?.related };
    const wanted = new Map(applicable(model, input.fields, params));
    const sources = Object.entries(input.fields).flatMap(([fieldName, field]) => {
      const find = (): ValueSource =>
        wanted.has(fieldName) ? resolveSource(context, fieldName) : defaultSource(field);
      const source = report.attempt(find, { place: `${name}.${fieldName}` });
      if (source?.assumed !== undefined && !isTimelineField(model, name, fieldName))
        report.assumed.push({ input: input.label, field: field.label, value: source.assumed });
      return source ? [[fieldName, source] as const] : [];
    });
    return { name, input, bound, sheet, linked, spawnScope, sources: new Map(sources) };
  };
  return applicable(model, model.inputs, params)
    .filter(([name, { optional }]) => !optional || binding[name])
    .flatMap(([name, input]) => report.attempt(() => resolveInput(name, input)) ?? []);
}

/** Checks that a binding is complete and that all it names exists. The cells' values are not checked. */
export function checkBinding(snapshot: Snapshot, model: ModelInfo, binding: Binding, params: Params): void {
  const report = new ReadReport();
  resolveSources(snapshot, model, binding, params, report);
  report.throwAny();
}

/** Reads as much as it can. A bad cell is added to `problems`, and its value is left undefined. */
export function readInputs(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  playLink?: PlayLink,
) {
  const report = new ReadReport();
  const rows: Record<string, number[]> = {};
  const inputs = resolveSources(snapshot, model, binding, params, report).map(
    ({ name, input, bound, sheet, sources, linked }) => {
      if (linked && linked.measures.length > 0 && playLink) {
        const { figures, note } = withPlace(`${name}: ${bound.from!.scenario}`, () =>
          playLink(bound.from!, linked.measures),
        );
        linked.figures = figures;
        report.notes.push(note);
      }
      const table = { ...sheet.head, rows: sheet.rows };
      const passing = report.attempt(() => filterRows(sheet, bound, params));
      const picked = (passing && report.attempt(() => pickRows(model, name, table, passing, params))) ?? [];
      const read = rowReader(table, name, input, sources, report);
      // A row that is picked twice is read once, so that its problems are reported once.
      const values = new Map([...new Set(picked)].map((index) => [index, read(index)]));
      rows[name] = picked;
      report.notes.push(
        ...describeReading(table, input, sources, picked, spellFilter(bound, params), passing?.length),
      );
      return [name, picked.map((index) => values.get(index)!)] as const;
    },
  );
  const unread = Object.keys(model.inputs).map((name) => [name, []]);
  return Object.assign(report, {
    inputs: Object.fromEntries([...unread, ...inputs]) as ModelInput['inputs'],
    /** For each input, the index in its table of each row that was read. */
    rows,
  });
}

/** Reads and checks all of a model's input, or refuses with every problem that it found. */
export function bindInputs(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  playLink?: PlayLink,
): CheckedInput {
  const read = readInputs(snapshot, model, binding, params, playLink);
  read.throwAny();
  read.problems.push(...resolveRowReferences(model, binding, params, read));
  const named = namedKeys(snapshot, model, binding, params, read);
  read.throwAny();
  return { inputs: read.inputs, params, named, cells: read.cells, assumed: read.assumed, notes: read.notes };
}
