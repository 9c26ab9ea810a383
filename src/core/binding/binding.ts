// Reads a model's inputs from the tables, and checks every value before the first trial.
import type { Input, ModelInfo, RowsParam, Text } from '../../sdk';
import { withPlace, refuse } from '../base/problems';
import { Book } from '../formulas/book';
import { OBSERVED, ROW_FILTER, type Binding, type Link, type Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { findRow, nameRow, parseRowNames } from '../tables/address';
import type { Table } from '../tables/table';
import { linkedNames, type Measure } from '../targets/measures';
import { applying } from './applies';
import { describeReading } from './describe-reading';
import { defaultFeed, feedOf, type Feed } from './feeds';
import { findDeclared } from './field-values';
import { Findings, type AssumedValue } from './input-problems';
import { linkRows } from './links';
import type { ModelInput } from './model-input';
import type { ReadCell } from './places';
import { rowReader } from './read-rows';
import { compileFilter, filterRows, spellFilter } from './row-filter';

export interface BoundInput extends ModelInput {
  cells: ReadCell[];
  assumed: AssumedValue[];
  /** How the tables were read, and what other scenarios gave. */
  notes: Text[];
}

/** Plays the scenario that an input takes figures from. */
export type PlayLink = (link: Link, measures: readonly Measure[]) => { figures: number[]; note: Text };

/** `passing` are the rows that the input's filter leaves. */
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
  applying(model, model.params, params).filter(
    (entry): entry is [string, RowsParam] => entry[1].kind === 'rows',
  );

/** The rows that a parameter narrows an input to, or all that are `passing` where none does. */
function pickRows(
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

/** The keys for each parameter that names rows without narrowing. One whose input is not bound names none. */
function namedKeys(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  findings: ReturnType<typeof readInputs>,
) {
  const named = rowsParams(model, params).flatMap(([name, param]) => {
    const bound = binding[param.input];
    if (!param.keepsAll || !bound) return [];
    const table = snapshot.table(bound.table);
    const indexes =
      findings.attempt(() =>
        namedRows(table, findings.rows[param.input] ?? [...table.rows.keys()], name, param, params),
      ) ?? [];
    return [[name, indexes.map((index) => nameRow(table, table.rows[index]!, index))] as const];
  });
  return Object.fromEntries(named);
}

/** Where each field of each input comes from. An input that has no table, or does not apply, is left out. */
function resolveFeeds(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  findings: Findings,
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
    const wanted = new Map(applying(model, input.fields, params));
    const feeds = Object.entries(input.fields).flatMap(([fieldName, field]) => {
      const find = (): Feed =>
        wanted.has(fieldName)
          ? feedOf({ sheet, input, bound, params, variables: linked }, fieldName)
          : defaultFeed(field);
      const feed = findings.attempt(find, { place: `${name}.${fieldName}` });
      if (feed?.assumed !== undefined)
        findings.assumed.push({
          input: input.label,
          field: input.fields[fieldName]!.label,
          value: feed.assumed,
        });
      return feed ? [[fieldName, feed] as const] : [];
    });
    return { name, input, bound, sheet, linked, feeds: new Map(feeds) };
  };
  return applying(model, model.inputs, params)
    .filter(([name, { optional }]) => !optional || binding[name])
    .flatMap(([name, input]) => findings.attempt(() => resolveInput(name, input)) ?? []);
}

/** Checks that a binding is complete and names what exists. Its cells may still be unfinished. */
export function checkBinding(snapshot: Snapshot, model: ModelInfo, binding: Binding, params: Params): void {
  const findings = new Findings();
  resolveFeeds(snapshot, model, binding, params, findings);
  findings.throwAny();
}

/** As far as it can be read: a value is missing where there is a problem. */
export function readInputs(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  playLink?: PlayLink,
) {
  const findings = new Findings();
  const rows: Record<string, number[]> = {};
  const inputs = resolveFeeds(snapshot, model, binding, params, findings).map(
    ({ name, input, bound, sheet, feeds, linked }) => {
      if (linked && linked.measures.length > 0 && playLink) {
        const { figures, note } = withPlace(`${name}: ${bound.from!.scenario}`, () =>
          playLink(bound.from!, linked.measures),
        );
        linked.figures = figures;
        findings.notes.push(note);
      }
      const table = { ...sheet.head, rows: sheet.rows };
      const passing = findings.attempt(() => filterRows(sheet, bound, params));
      const picked = (passing && findings.attempt(() => pickRows(model, name, table, passing, params))) ?? [];
      const read = rowReader(table, name, input, feeds, findings);
      // A row that is picked twice is read, and complained about, once.
      const values = new Map([...new Set(picked)].map((index) => [index, read(index)]));
      rows[name] = picked;
      findings.notes.push(
        ...describeReading(table, input, feeds, picked, spellFilter(bound, params), passing?.length),
      );
      return [name, picked.map((index) => values.get(index)!)] as const;
    },
  );
  const unread = Object.keys(model.inputs).map((name) => [name, []]);
  return Object.assign(findings, {
    inputs: Object.fromEntries([...unread, ...inputs]) as ModelInput['inputs'],
    /** By input: where in its table each of those rows stands. */
    rows,
  });
}

export function bindInputs(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  playLink?: PlayLink,
): BoundInput {
  const read = readInputs(snapshot, model, binding, params, playLink);
  read.throwAny();
  read.problems.push(...linkRows(model, binding, params, read));
  const named = namedKeys(snapshot, model, binding, params, read);
  read.throwAny();
  return { inputs: read.inputs, params, named, cells: read.cells, assumed: read.assumed, notes: read.notes };
}
