// Asks how a column becomes numbers: which unit it counts, and in which order its words go.
import type { NumberField, Text } from '../../sdk';
import { problem, type Problem } from '../base/problems';
import type { Sheet } from '../formulas/book';
import { inEveryLanguage } from '../i18n/translator';
import type { ColumnUnit } from '../project/settings';
import { textOf, type Column, type Row } from '../tables/table';
import { isPlaceholder, isTbd } from '../tables/values';
import { guessOrder } from '../vocabulary/ranks';
import { describeUnit } from './describe-reading';
import type { ColumnFeed, Supply } from './feeds';
import { quantityIn } from './field-values';
import type { OpenQuestion } from './questions';
import { valuesIn } from './row-filter';
import { judgeUnit, takesUnit, unitsFor, type Judgement } from './units';

/** A unit is judged by this many rows, spread over the whole table. */
const SAMPLED_ROWS = 500;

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

export interface NumberFeed {
  input: string;
  name: string;
  field: NumberField;
  feed: ColumnFeed;
  supply: Supply;
}

export function reviewUnit({ input, name, field, feed, supply: { sheet, bound } }: NumberFeed) {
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
export function askWhichOrder(feeds: readonly NumberFeed[]): OpenQuestion[] {
  const unranked = feeds.filter(({ field, feed }) => field.rankedBy && feed.ranks!.length === 0);
  return [...Map.groupBy(unranked, ({ field }) => field.rankedBy!)].flatMap(([param, sharing]) => {
    const found = sharing.flatMap((one) => {
      const { sheet } = one.supply;
      const words = valuesIn(sheet, one.feed.column).filter((text) => !isTbd(text) && !isPlaceholder(text));
      // A word among numbers is a slip, which reading the rows names.
      if (words.some((text) => quantityIn(text, {}) !== null)) return [];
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
