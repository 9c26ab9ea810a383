// What a binding's tables leave open, and a person has to say before any figure is shown.
import { Book, type Sheet } from '../formulas/book';
import { inEveryLanguage } from '../i18n/translator';
import { guessOrder } from '../matching/ranks';
import type { ModelInfo, NumberField, Text } from '../model';
import { problem, Refusal, unlessRefused, type Problem } from '../problems';
import { columnsNamedBy } from '../project/formula-holders';
import { ROW_FILTER, type Binding, type Bound, type ColumnUnit, type Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { freeName } from '../tables/names';
import { textOf, type Column, type Row } from '../tables/table';
import { isPlaceholder, isTbd } from '../tables/values';
import { applying } from './applies';
import { describeUnit } from './describe-reading';
import { columnFeed, type ColumnFeed, type Supply } from './feeds';
import { quantityIn } from './field-values';
import { groupingColumns, withGroupsFilled } from './groups';
import { isInvented } from './invented';
import { ALL_ROWS, filterOf, filterRows, listValues, oneAtATime, valuesIn } from './row-filter';
import { judgeUnit, takesUnit, unitsFor, type Judgement } from './units';

/** A unit is judged by this many rows, spread over the whole table. */
const SAMPLED_ROWS = 500;

/** What choosing it adds to the input's binding and to the parameters. */
export interface Answer extends Partial<Pick<Bound, 'fields' | 'units'>> {
  label: Text;
  params?: Params;
}

export interface OpenQuestion {
  input: string;
  field?: string;
  problem: Problem;
  answers: Answer[];
  /** The first answer is the only one that makes sense, so a proposal takes it unasked. */
  isEvident?: boolean;
}

export interface Draft {
  binding: Binding;
  params: Params;
}

export function answered({ binding, params }: Draft, { input }: OpenQuestion, answer: Answer): Draft {
  const bound = binding[input]!;
  const units = answer.units ? { units: { ...bound.units, ...answer.units } } : {};
  return {
    binding: { ...binding, [input]: { ...bound, fields: { ...bound.fields, ...answer.fields }, ...units } },
    params: { ...params, ...answer.params },
  };
}

/** The name of the parameter that picks a value of this column. */
export const paramFor = (model: ModelInfo, column: string): string =>
  freeName(column.normalize().replace(/[^\p{L}\p{N}_]/gu, '') || 'group', (name) =>
    Object.hasOwn(model.params, name),
  );

/** Whether all of an input's rows go into one play. Otherwise a parameter or another input names those that do. */
const isPlayedWhole = (model: ModelInfo, name: string) =>
  !model.inputs[name]!.settings &&
  !Object.values(model.params).some((param) => param.kind === 'rows' && param.input === name) &&
  !Object.values(model.inputs).some(({ fields }) =>
    Object.values(fields).some((field) => 'rowOf' in field && field.rowOf === name),
  );

function askWhichRows(model: ModelInfo, name: string, supply: Supply): OpenQuestion[] {
  const { sheet, input, bound } = supply;
  if (filterOf(bound) !== undefined || !isPlayedWhole(model, name)) return [];
  const { head, rows, book } = sheet;
  const used = columnsNamedBy(book.snapshot, bound);
  const [group] =
    Object.entries(input.fields).find(([, field]) => field.kind === 'text' && field.isGroup) ?? [];
  const within = group === undefined ? undefined : columnFeed(supply, group)?.column;
  const columns = groupingColumns(
    head,
    rows,
    head.columns.filter(({ id }) => !used.includes(id)),
    { within, expectsGroups: group !== undefined && !within },
  );
  if (columns.length === 0) return [];
  const params = columns.map((column) => paramFor(model, column.name));
  const formula = oneAtATime(columns.map((column, at) => [column.name, params[at]!]));
  const groups = Map.groupBy(
    withGroupsFilled(head, rows, columns)
      .map((row) => columns.map((column) => textOf(row, column).trim()))
      .filter((values) => !values.includes('')),
    (values) => values.join(' / '),
  );
  const answers = [...groups].map(([label, [values]]) => ({
    label,
    fields: { [ROW_FILTER]: { formula } },
    params: Object.fromEntries(params.map((param, at) => [param, values![at]!])),
  }));
  const details = {
    input: name,
    table: head.name,
    column: columns.map((column) => column.name).join(' / '),
    names: listValues([...groups.keys()]),
    formula,
    params: params.join(' '),
  };
  const together = {
    label: inEveryLanguage(({ t }) => t('rowFilter.together')),
    fields: { [ROW_FILTER]: { formula: ALL_ROWS } },
  };
  return [
    { input: name, problem: problem('whichRows', details, { place: name }), answers: [...answers, together] },
  ];
}

/** A model plays its first group unless a parameter names another. Only the form asks, since scripts rely on that. */
export function askWhichGroup(snapshot: Snapshot, model: ModelInfo, draft: Draft): OpenQuestion[] {
  return suppliesOf(snapshot, model, draft).flatMap(({ name: input, supply }) =>
    applying(model, model.params, draft.params).flatMap(([param, { kind }]) => {
      const { sheet, bound } = supply;
      const field = supply.input.fields[param];
      if (kind !== 'text' || draft.params[param] || field?.kind !== 'text' || !field.isGroup) return [];
      const column = sheet.head.columns.find(({ name }) => name === bound.fields[param]);
      const passing = column && unlessRefused(() => filterRows(sheet, bound, draft.params));
      const groups = passing ? valuesIn({ rows: passing.map((index) => sheet.rows[index]!) }, column) : [];
      if (groups.length < 2 || isInvented(snapshot, sheet.head)) return [];
      const details = { table: sheet.head.name, column: column!.name, names: listValues(groups) };
      const answers = groups.map((group) => ({ label: group, params: { [param]: group } }));
      return { input, problem: problem('whichGroup', details, { place: input }), answers };
    }),
  );
}

const spread = (rows: readonly Row[]) =>
  rows.filter((_, at) => at % Math.ceil(rows.length / SAMPLED_ROWS) === 0);

function cellsOf({ head, rows }: Sheet, column: Column, sample: readonly Row[]) {
  const cell = { table: { name: head.name, rows }, column };
  return sample
    .map((row) => textOf(row, column).trim())
    .filter((text) => text !== '' && !isTbd(text) && !isPlaceholder(text))
    .map((text) => ({ text, read: quantityIn(text, { cell }) }));
}

/** A field that a column of numbers feeds, and how that column is read. */
export interface UnitChoice extends Judgement {
  input: string;
  field: string;
  /** The largest bare number. */
  example: number;
}

/** Reading the inputs names what is missing or wrong, so that is left out here. */
function suppliesOf(snapshot: Snapshot, model: ModelInfo, { binding, params }: Draft) {
  const book = new Book(snapshot);
  return applying(model, model.inputs, params).flatMap(([name, input]) => {
    const bound = binding[name];
    const sheet = book.named(bound?.table);
    if (!bound || !sheet) return [];
    const supply = { sheet, input, bound, params };
    const feeds = applying(model, input.fields, params).flatMap(([fieldName, field]): NumberFeed[] => {
      const feed = field.kind === 'number' && unlessRefused(() => columnFeed(supply, fieldName));
      return feed ? [{ input: name, name: fieldName, field, feed, supply }] : [];
    });
    return { name, supply, feeds };
  });
}

interface NumberFeed {
  input: string;
  name: string;
  field: NumberField;
  feed: ColumnFeed;
  supply: Supply;
}

function reviewUnit({ input, name, field, feed, supply: { sheet, bound } }: NumberFeed) {
  const { column, row, heading } = feed;
  const cells = cellsOf(sheet, column, row ? [row] : spread(sheet.rows));
  const quantities = cells.flatMap(({ text, read }) => (read && read !== 'unclear' ? { text, ...read } : []));
  const given = bound.units?.[name];
  const place = { place: row ? `${sheet.head.name}[${heading.name}]` : `${sheet.head.name}.${column.name}` };
  const ask = (found: Problem, answers: [ColumnUnit, Text][], isEvident?: boolean): OpenQuestion => ({
    input,
    field: name,
    problem: found,
    answers: answers.map(([unit, label]) => ({ label, units: { [name]: unit } })),
    isEvident,
  });
  const about = { input, field: name, label: field.label };
  if (!field.unit) {
    const odd = !given && quantities.find(({ unit }) => unit && !takesUnit(name, field, unit));
    if (!odd) return {};
    const details = { ...about, text: odd.text, value: odd.value, units: 'plain' };
    const label = inEveryLanguage(({ t }) => t('reading.asPlain', details));
    return { question: ask(problem('notPlain', details, place), [['plain', label]]) };
  }
  const values = quantities.flatMap(({ value, max = value, unit }) => (unit || max === 0 ? [] : max));
  if (values.length === 0) return {};
  const example = Math.max(...values);
  const judged = given ? { unit: given, options: unitsFor(field) } : judgeUnit(field, heading, values);
  const choice: UnitChoice = { ...judged, input, field: name, example };
  if (judged.unit || judged.options.length === 0) return { choice };
  const details = { ...about, value: example, units: judged.options.join(' ') };
  const answers = judged.options.map((unit): [ColumnUnit, Text] => [
    unit,
    inEveryLanguage((words) => describeUnit(field, unit, example, words)),
  ]);
  return { choice, question: ask(problem('whichUnit', details, place), answers, judged.isEvident) };
}

/** One question for each parameter that should list the words in its columns, and lists none. */
function askWhichOrder(feeds: readonly NumberFeed[]): OpenQuestion[] {
  const unranked = feeds.filter(({ field, feed }) => field.rankedBy && feed.ranks!.length === 0);
  return [...Map.groupBy(unranked, ({ field }) => field.rankedBy!)].flatMap(([param, sharing]) => {
    const found = sharing.flatMap((one) => {
      const { sheet } = one.supply;
      const words = valuesIn(sheet, one.feed.column).filter(
        (text) => !isTbd(text) && !isPlaceholder(text) && quantityIn(text, {}) === null,
      );
      return words.map((word) => ({ word, ...one }));
    });
    if (found.length === 0) return [];
    const { input, name, field, feed, supply } = found[0]!;
    const { order, isKnown } = guessOrder([...new Set(found.map(({ word }) => word))]);
    const details = { label: field.label, param, names: order.join(', ') };
    return {
      input,
      field: name,
      problem: problem('whichOrder', details, { place: `${supply.sheet.head.name}.${feed.column.name}` }),
      answers: [order, order.toReversed()].map((words) => ({
        label: words.join(' < '),
        params: { [param]: words.join(', ') },
      })),
      isEvident: isKnown,
    };
  });
}

export function reviewTables(snapshot: Snapshot, model: ModelInfo, draft: Draft) {
  const inputs = suppliesOf(snapshot, model, draft);
  const feeds = inputs.flatMap((input) => input.feeds);
  const units = feeds.map(reviewUnit);
  return {
    questions: [
      ...inputs.flatMap(({ name, supply }) => unlessRefused(() => askWhichRows(model, name, supply)) ?? []),
      ...units.flatMap(({ question }) => question ?? []),
      ...askWhichOrder(feeds),
    ],
    units: units.flatMap(({ choice }) => choice ?? []),
  };
}

export const isQuestion = ({ code }: Problem): boolean =>
  ['whichRows', 'whichUnit', 'whichOrder', 'notPlain'].includes(code);

/** By a model's declarations: the drafts that were last found to leave nothing open. A drag or a study asks again and again. */
const settled = new WeakMap<ModelInfo['inputs'], Set<string>>();
const KEPT_DRAFTS = 64;

export function refuseWhileOpen(snapshot: Snapshot, model: ModelInfo, draft: Draft): void {
  const known = settled.get(model.inputs) ?? settled.set(model.inputs, new Set()).get(model.inputs)!;
  const key = JSON.stringify([snapshot.root.tables, draft]);
  if (known.has(key)) return;
  const { questions } = reviewTables(snapshot, model, draft);
  if (questions.length > 0) throw new Refusal(questions.map((question) => question.problem));
  if (known.add(key).size > KEPT_DRAFTS) known.delete(known.values().next().value!);
}
