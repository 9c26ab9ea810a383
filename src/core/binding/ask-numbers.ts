// Asks how to turn a column into numbers: which unit it is in, or how to rank the words that it holds.
import type { NumberField, Text } from '../../sdk';
import { problem, unlessRefused, type ProblemCode, type Problem } from '../base/problems';
import type { Sheet } from '../formulas/book';
import { inEveryLanguage } from '../i18n/translator';
import type { ColumnUnit } from '../project/settings';
import { textOf, type Row } from '../tables/table';
import { guessOrder } from '../vocabulary/ranks';
import { describeUnit } from './describe-reading';
import { filledTexts, quantityIn } from './field-values';
import { withGroupsFilled } from './groups';
import type { OpenQuestion } from './questions';
import { filterRows } from './row-filter';
import { isStarterTable } from './sample-table';
import { inferUnit, acceptsUnit, unitsFor, type InferredUnit } from './units';
import {
  findColumnSource,
  groupField,
  parseOptionsOf,
  textIn,
  type ColumnSource,
  type InputContext,
} from './value-sources';

/** A unit is inferred from at most this many rows, spread over the whole table. */
const SAMPLED_ROWS = 500;

const evenSample = (rows: readonly Row[]) =>
  rows.filter((_, at) => at % Math.ceil(rows.length / SAMPLED_ROWS) === 0);

function quantitiesIn({ head, rows }: Sheet, source: ColumnSource, sample: readonly Row[]) {
  const parsing = parseOptionsOf({ name: head.name, rows }, source);
  return filledTexts(sample.map((row) => textIn(source, row))).flatMap((text) => {
    const read = quantityIn(text, parsing);
    return read && read !== 'unclear' ? { text, ...read } : [];
  });
}

/** How far a sum may be off, as a share of the total, so that three rows of 0.333 count as 1. */
const SUM_TOLERANCE = 0.0011;

/** Infers the unit from the pools' totals: fractions if the chances in every pool add up to 1, percent if to 100. */
function unitBySums({ source, context }: NumberColumn, group: string): ColumnUnit | undefined {
  const { sheet, bound, params } = context;
  const named = unlessRefused(() => findColumnSource(context, group))?.column;
  const rows = named ? withGroupsFilled(sheet.head, sheet.rows, [named]) : sheet.rows;
  const passing = unlessRefused(() => filterRows(sheet, bound, params))?.map((at) => rows[at]!) ?? rows;
  const pools = [...Map.groupBy(passing, (row) => named && textOf(row, named).trim()).values()]
    .map((pool) => quantitiesIn(sheet, source, pool).flatMap(({ value }) => value || []))
    .filter((pool) => pool.length > 0);
  const addUpTo = (whole: number) =>
    pools.every((pool) => Math.abs(pool.reduce((sum, value) => sum + value) / whole - 1) <= SUM_TOLERANCE);
  if (!pools.some((pool) => pool.length > 1)) return undefined;
  return addUpTo(1) ? 'fraction' : addUpTo(100) ? 'percent' : undefined;
}

/** The unit that the user gave this column in a saved scenario, if all such scenarios agree. It is not asked again. */
function answeredUnit({ name, context: { sheet, bound } }: NumberColumn): ColumnUnit | undefined {
  const readers = sheet.book.snapshot
    .all('scenarios')
    .flatMap(({ binding }) => Object.values(binding))
    .filter(({ table, fields }) => table === bound.table && fields[name] === bound.fields[name]);
  const [unit, other] = new Set(readers.flatMap(({ units }) => units?.[name] ?? []));
  return other ? undefined : unit;
}

/** The unit of a column that is bound to a number field, and the alternatives to it. */
export interface UnitChoice extends InferredUnit {
  input: string;
  field: string;
  /** The largest bare number. */
  example: number;
}

export interface NumberColumn {
  input: string;
  name: string;
  field: NumberField;
  source: ColumnSource;
  context: InputContext;
}

/** A `question` must be answered before any run. A `confirmation` is asked only when the column is being bound. */
interface UnitReview {
  choice?: UnitChoice;
  question?: OpenQuestion;
  confirmation?: OpenQuestion;
}

export function reviewUnit(numberColumn: NumberColumn): UnitReview {
  const { input, name, field, source, context } = numberColumn;
  const [{ sheet, bound }, { row, heading }] = [context, source];
  const quantities = quantitiesIn(sheet, source, row ? [row] : evenSample(sheet.rows));
  const given = bound.units?.[name];
  const place = { place: row ? `${sheet.head.name}[${heading.name}]` : `${sheet.head.name}.${heading.name}` };
  const ask = (found: Problem, answers: [ColumnUnit, Text][]): OpenQuestion => ({
    input,
    field: name,
    problem: found,
    answers: answers.map(([unit, label]) => ({ label, units: { [name]: unit } })),
  });
  const about = { input, field: name, label: field.label };
  if (!field.unit) {
    const odd = !given && quantities.find(({ unit }) => unit && !acceptsUnit(name, field, unit));
    if (!odd) return {};
    const details = { ...about, text: odd.text, value: odd.value, units: 'plain' };
    const label = inEveryLanguage(({ t }) => t('reading.asPlain', details));
    return { question: ask(problem('notPlain', details, place), [['plain', label]]) };
  }
  const values = quantities.flatMap(({ value, max = value, unit }) => (unit || max === 0 ? [] : max));
  if (values.length === 0) return {};
  const example = Math.max(...values);
  const inferred = given ? { unit: given, options: unitsFor(field) } : inferUnit(field, heading, values);
  const choice: UnitChoice = { ...inferred, input, field: name, example };
  const askAmong = (code: ProblemCode, options: readonly ColumnUnit[]) =>
    ask(
      problem(code, { ...about, value: example, units: options.join(' ') }, place),
      options.map((unit) => [unit, inEveryLanguage((words) => describeUnit(field, unit, example, words))]),
    );
  if (!inferred.unit && inferred.options.length > 0)
    return {
      choice,
      question: { ...askAmong('whichUnit', inferred.options), isEvident: inferred.isEvident },
    };
  // With no other evidence, small shares are read as fractions. That is an assumption, since 0.2 could mean 0.2%.
  const isAssumed =
    inferred.unit === 'fraction' && !source.unit && !row && !isStarterTable(sheet.book.snapshot, sheet.head);
  if (!isAssumed) return { choice };
  const group = groupField(context.input);
  const known =
    answeredUnit(numberColumn) ?? (group === undefined ? undefined : unitBySums(numberColumn, group));
  if (known === 'fraction') return { choice };
  if (known) return { choice, question: { ...askAmong('whichUnit', [known]), isEvident: true } };
  // The assumption is risky only for pools, because drop rates are often below 1% and critical-hit rates are not. A
  // column with exactly the field's name is taken to follow the manual.
  const isSlight = group === undefined || heading.name === name || values.every((value) => value === 1);
  return { choice, confirmation: { ...askAmong('fractionOrPercent', ['fraction', 'percent']), isSlight } };
}

/** Asks for the order of the words in ranked columns, once for each `rankedBy` parameter that is still empty. */
export function askWhichOrder(sources: readonly NumberColumn[]): OpenQuestion[] {
  const unranked = sources.filter(({ field, source }) => field.rankedBy && source.ranks!.length === 0);
  return [...Map.groupBy(unranked, ({ field }) => field.rankedBy!)].flatMap(([param, sharing]) => {
    const found = sharing.flatMap((one) => {
      const words = [...new Set(filledTexts(one.context.sheet.rows.map((row) => textIn(one.source, row))))];
      // A word in a column of numbers is a typo, which is reported when the rows are read.
      if (words.some((text) => quantityIn(text, {}) !== null)) return [];
      return words.map((word) => ({ word, ...one }));
    });
    if (found.length === 0) return [];
    const { input, name, field, source, context } = found[0]!;
    const { order, isKnown } = guessOrder([...new Set(found.map(({ word }) => word))]);
    const details = { label: field.label, param, names: order.join(', ') };
    return {
      input,
      field: name,
      problem: problem('whichOrder', details, { place: `${context.sheet.head.name}.${source.heading.name}` }),
      answers: [order, order.toReversed()].map((words) => ({
        label: words.join(' < '),
        params: { [param]: words.join(', ') },
      })),
      isEvident: isKnown,
    };
  });
}
