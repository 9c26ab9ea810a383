// Asks how a column becomes numbers: which unit it counts, and in which order its words go.
import type { NumberField, Text } from '../../sdk';
import { problem, unlessRefused, type Problem } from '../base/problems';
import type { Sheet } from '../formulas/book';
import { inEveryLanguage } from '../i18n/translator';
import type { ColumnUnit } from '../project/settings';
import { textOf, type Row } from '../tables/table';
import { isPlaceholder, isTbd } from '../tables/values';
import { guessOrder } from '../vocabulary/ranks';
import { describeUnit } from './describe-reading';
import { columnFeed, groupField, readingOf, textIn, type ColumnFeed, type Supply } from './feeds';
import { quantityIn } from './field-values';
import { withGroupsFilled } from './groups';
import { isInvented } from './invented';
import type { OpenQuestion } from './questions';
import { filterRows } from './row-filter';
import { judgeUnit, takesUnit, unitsFor, type Judgement } from './units';

/** A unit is judged by this many rows, spread over the whole table. */
const SAMPLED_ROWS = 500;

const spread = (rows: readonly Row[]) =>
  rows.filter((_, at) => at % Math.ceil(rows.length / SAMPLED_ROWS) === 0);

function cellsOf({ head, rows }: Sheet, feed: ColumnFeed, sample: readonly Row[]) {
  const reading = readingOf({ name: head.name, rows }, feed);
  return sample
    .map((row) => textIn(feed, row).trim())
    .filter((text) => text !== '' && !isTbd(text) && !isPlaceholder(text))
    .map((text) => ({ text, read: quantityIn(text, reading) }));
}

/** Three rows of 0.333 make a whole. */
const ROUNDING = 0.0011;

/** What the chances of every pool add up to, where that is 1 or 100 and so gives their unit away. */
function unitBySums({ feed, supply }: NumberFeed, group: string): ColumnUnit | undefined {
  const { sheet, bound, params } = supply;
  const named = unlessRefused(() => columnFeed(supply, group))?.column;
  const rows = named ? withGroupsFilled(sheet.head, sheet.rows, [named]) : sheet.rows;
  const passing = unlessRefused(() => filterRows(sheet, bound, params))?.map((at) => rows[at]!) ?? rows;
  const pools = [...Map.groupBy(passing, (row) => named && textOf(row, named).trim()).values()]
    .map((pool) =>
      cellsOf(sheet, feed, pool).flatMap(({ read }) =>
        read && read !== 'unclear' && read.value ? read.value : [],
      ),
    )
    .filter((pool) => pool.length > 0);
  const addUpTo = (whole: number) =>
    pools.every((pool) => Math.abs(pool.reduce((sum, value) => sum + value) / whole - 1) <= ROUNDING);
  if (!pools.some((pool) => pool.length > 1)) return undefined;
  return addUpTo(1) ? 'fraction' : addUpTo(100) ? 'percent' : undefined;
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

/** A run refuses while a `question` is open. A `confirmation` is asked only of somebody who binds the column. */
interface UnitReview {
  choice?: UnitChoice;
  question?: OpenQuestion;
  confirmation?: OpenQuestion;
}

export function reviewUnit(fed: NumberFeed): UnitReview {
  const { input, name, field, feed, supply } = fed;
  const [{ sheet, bound }, { row, heading }] = [supply, feed];
  const cells = cellsOf(sheet, feed, row ? [row] : spread(sheet.rows));
  const quantities = cells.flatMap(({ text, read }) => (read && read !== 'unclear' ? { text, ...read } : []));
  const given = bound.units?.[name];
  const place = { place: row ? `${sheet.head.name}[${heading.name}]` : `${sheet.head.name}.${heading.name}` };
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
  const askAmong = (
    code: 'whichUnit' | 'fractionOrPercent',
    options: readonly ColumnUnit[],
    isEvident?: boolean,
  ) =>
    ask(
      problem(code, { ...about, value: example, units: options.join(' ') }, place),
      options.map((unit) => [unit, inEveryLanguage((words) => describeUnit(field, unit, example, words))]),
      isEvident,
    );
  if (!judged.unit && judged.options.length > 0)
    return { choice, question: askAmong('whichUnit', judged.options, judged.isEvident) };
  // Small shares are read as fractions for want of anything else, but 0.2 may as well be 0.2%.
  const isAssumed =
    judged.unit === 'fraction' && !feed.unit && !row && !isInvented(sheet.book.snapshot, sheet.head);
  if (!isAssumed) return { choice };
  const group = groupField(supply.input);
  const summed = group === undefined ? undefined : unitBySums(fed, group);
  if (summed === 'fraction') return { choice };
  if (summed) return { choice, question: askAmong('whichUnit', [summed], true) };
  // Drops are often rarer than 1%, and critical hits are not. A column that is spelled as its field follows the manual.
  const isSlight = group === undefined || heading.name === name || values.every((value) => value === 1);
  return { choice, confirmation: { ...askAmong('fractionOrPercent', ['fraction', 'percent']), isSlight } };
}

/** One question for each parameter that should list the words in its columns, and lists none. */
export function askWhichOrder(feeds: readonly NumberFeed[]): OpenQuestion[] {
  const unranked = feeds.filter(({ field, feed }) => field.rankedBy && feed.ranks!.length === 0);
  return [...Map.groupBy(unranked, ({ field }) => field.rankedBy!)].flatMap(([param, sharing]) => {
    const found = sharing.flatMap((one) => {
      const { sheet } = one.supply;
      const words = [...new Set(sheet.rows.map((row) => textIn(one.feed, row).trim()))].filter(
        (text) => text !== '' && !isTbd(text) && !isPlaceholder(text),
      );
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
      problem: problem('whichOrder', details, { place: `${supply.sheet.head.name}.${feed.heading.name}` }),
      answers: [order, order.toReversed()].map((words) => ({
        label: words.join(' < '),
        params: { [param]: words.join(', ') },
      })),
      isEvident: isKnown,
    };
  });
}
