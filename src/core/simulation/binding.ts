// Reads a model's inputs from the tables, and checks every value before the first trial.
import { Book } from '../formulas/book';
import { writeResult } from '../formulas/results';
import type { Input, ModelInfo, RowsParam, Text } from '../model';
import { at, problem, Refusal, refuse, type Problem } from '../problems';
import { OBSERVED, type Binding, type Link, type Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { linkedNames, type Measure } from '../studies/measures';
import { findRow, formatAddress, nameRow, parseRowNames } from '../tables/address';
import { textOf, type Column, type Row, type Table } from '../tables/table';
import { applying } from './applies';
import { defaultFeed, feedOf, type Feed } from './feeds';
import { findDeclared, readField, type FieldValue } from './field-values';
import { linkRows } from './links';
import type { ReadCell } from './places';
import type { ModelInput } from './player';

/** A field that no column feeds, and what stands in for it. */
interface AssumedValue {
  input: Text;
  field: Text;
  value: Text;
}

export interface BoundInput extends ModelInput {
  cells: ReadCell[];
  assumed: AssumedValue[];
  /** What other scenarios gave. */
  notes: Text[];
}

/** Plays the scenario that an input takes figures from. */
export type PlayLink = (link: Link, measures: readonly Measure[]) => { figures: number[]; note: Text };

/** Gathers problems, so that one run names every cell that needs attention. */
class Findings {
  readonly problems: Problem[] = [];
  readonly cells: ReadCell[] = [];
  readonly assumed: AssumedValue[] = [];
  readonly notes: Text[] = [];

  attempt<T>(work: () => T, more: Partial<Problem> = {}): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.problems.push(...error.problems.map((found) => ({ ...found, ...more })));
      return undefined;
    }
  }

  throwAny(): void {
    if (this.problems.length > 0) throw new Refusal(this.problems);
  }
}

function namedRows(table: Table, name: string, param: RowsParam, params: Params): number[] {
  return at(`@${name}`, () => {
    const indexes = parseRowNames(String(params[name]), table).map((row) => findRow(table, row));
    if (indexes.length > (param.max ?? Infinity))
      refuse('tooManyPicked', { label: param.label, bound: param.max });
    return indexes;
  });
}

const rowsParams = (model: ModelInfo, params: Params) =>
  applying(model, model.params, params).filter(
    (entry): entry is [string, RowsParam] => entry[1].kind === 'rows',
  );

/** The rows that a parameter narrows an input to, or all of them where none does. */
function pickRows(model: ModelInfo, inputName: string, table: Table, params: Params): number[] {
  const picker = rowsParams(model, params).find(
    ([, { input, keepsAll }]) => input === inputName && !keepsAll,
  );
  if (!picker) return model.inputs[inputName]!.settings ? [0] : table.rows.map((_, index) => index);
  if (table.rows.length === 0) refuse('emptyTable', { table: table.name }, { place: `@${picker[0]}` });
  const indexes = namedRows(table, ...picker, params);
  return indexes.length > 0 ? indexes : [0];
}

/** The keys for each parameter that names rows without narrowing. One whose input is not bound names none. */
function namedKeys(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  params: Params,
  findings: Findings,
) {
  const named = rowsParams(model, params).flatMap(([name, param]) => {
    const bound = binding[param.input];
    if (!param.keepsAll || !bound) return [];
    const table = snapshot.table(bound.table);
    const indexes = findings.attempt(() => namedRows(table, name, param, params)) ?? [];
    return [[name, indexes.map((index) => nameRow(table, table.rows[index]!, index))] as const];
  });
  return Object.fromEntries(named);
}

function readRow(
  table: Table,
  index: number,
  inputName: string,
  input: Input,
  feeds: Map<string, Feed>,
  findings: Findings,
) {
  const row = table.rows[index] ?? { id: 0, cells: [] };
  const key = input.settings ? '' : nameRow(table, row, index);
  const values: Record<string, FieldValue | undefined> = {};
  const places = new Map<string, Pick<Problem, 'place' | 'cell'>>();
  for (const [fieldName, feed] of feeds) {
    const field = input.fields[fieldName]!;
    const noteCell = (from: Pick<Table, 'id' | 'name'>, name: string, read: Row, column: Column) => {
      const cell = { table: from.id, row: read.id, column: column.id };
      const [address, text] = [formatAddress(from.name, name, column.name), textOf(read, column)];
      findings.cells.push({ cell, address, text, input: inputName, row: key, field: fieldName });
      return { place: address, cell };
    };
    const read = (text: string, place: Pick<Problem, 'place' | 'cell'>, decimalComma?: boolean) => {
      places.set(fieldName, place);
      return findings.attempt(() => readField(field, text, decimalComma), place);
    };
    if ('column' in feed) {
      const { column, row: own = row } = feed;
      const place = noteCell(table, own === row ? key : nameRow(table, own, 0), own, column);
      values[fieldName] = read(textOf(own, column), place, column.decimalComma);
    } else if ('formula' in feed) {
      feed.book.onRead = (sheet, other, column) => noteCell(sheet.head, sheet.nameOf(other), other, column);
      const text = writeResult(feed.formula.evaluate(row, index));
      values[fieldName] = read(text, { place: `${table.name}[${key}]: ${feed.text}` });
    } else values[fieldName] = 'value' in feed ? feed.value : values[feed.copyOf];

    const floor = field.kind === 'number' ? field.notBelow : undefined;
    if (floor && values[fieldName] !== '' && Number(values[floor]) > Number(values[fieldName])) {
      const details = {
        label: input.fields[floor]!.label,
        text: String(values[floor]),
        other: places.get(fieldName)?.place ?? field.label,
        bound: Number(values[fieldName]),
      };
      findings.problems.push(problem('minAboveMax', details, places.get(floor) ?? places.get(fieldName)));
    }
  }
  return { ...(values as Record<string, FieldValue>), key };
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
    const head = snapshot.head(bound.table);
    for (const field of Object.keys(bound.fields)) findDeclared(input.fields, field, 'unknownField', name);
    if (bound.from) snapshot.scenario(bound.from.scenario);
    const linked = linkedNames(bound);
    const wanted = new Map(applying(model, input.fields, params));
    const feeds = Object.entries(input.fields).flatMap(([fieldName, field]) => {
      const find = (): Feed =>
        wanted.has(fieldName)
          ? feedOf(book.sheet(head.id), input, fieldName, bound.fields, linked)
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
    return { name, input, head, linked, feeds: new Map(feeds) };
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
  const inputs = resolveFeeds(snapshot, model, binding, params, findings).map(
    ({ name, input, head, feeds, linked }) => {
      if (linked && linked.measures.length > 0 && playLink) {
        const { figures, note } = at(`${name}: ${binding[name]!.from!.scenario}`, () =>
          playLink(binding[name]!.from!, linked.measures),
        );
        linked.figures = figures;
        findings.notes.push(note);
      }
      const table = snapshot.table(head.name);
      const picked = findings.attempt(() => pickRows(model, name, table, params)) ?? [];
      // A row that is picked twice is read, and complained about, once.
      const rows = new Map(
        [...new Set(picked)].map((at) => [at, readRow(table, at, name, input, feeds, findings)]),
      );
      return [name, picked.map((index) => rows.get(index)!)] as const;
    },
  );
  const unread = Object.keys(model.inputs).map((name) => [name, []]);
  return Object.assign(findings, {
    inputs: Object.fromEntries([...unread, ...inputs]) as ModelInput['inputs'],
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
