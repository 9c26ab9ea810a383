// Works out which unit a column's bare numbers are in. A cell such as `2s` or `25%` states its own unit.
import { likeField, type NumberField } from '../../sdk';
import type { ColumnUnit } from '../project/settings';
import { medianOf, tidy } from '../tables/numbers';
import type { Quantity } from '../tables/quantities';
import { meaningsOf, wordsOf } from '../vocabulary/vocabulary';

const CONVERSIONS: Record<ColumnUnit, [times: number, over: number]> = {
  seconds: [1, 1],
  ms: [1, 1000],
  minutes: [60, 1],
  frames60: [1, 60],
  frames30: [1, 30],
  perSecond: [1, 1],
  perMinute: [1, 60],
  fraction: [1, 1],
  times: [1, 1],
  plain: [1, 1],
  percent: [1, 100],
  per1000: [1, 1000],
  per10000: [1, 10_000],
};

export function fromUnit(value: number, unit: ColumnUnit = 'plain'): number {
  const [times, over] = CONVERSIONS[unit];
  // Sixtieths are not rounded to 15 digits, because 60 rounded sixths of a second would not add up to exactly 10 s.
  return times === over || over % 3 === 0 ? (value * times) / over : tidy((value * times) / over);
}

export const toUnit = (value: number, unit: ColumnUnit = 'plain'): number =>
  fromUnit(1, unit) === 1 ? value : tidy(value / fromUnit(1, unit));

const UNITS = {
  seconds: ['seconds', 'ms', 'minutes', 'frames60', 'frames30'],
  perSecond: ['perSecond', 'perMinute'],
  share: ['fraction', 'percent', 'per1000', 'per10000'],
  multiplier: ['times', 'percent', 'per1000', 'per10000'],
} as const;

/** The units that a column bound to this field may be in. The field's own unit comes first. */
export const unitsFor = ({ unit }: NumberField): readonly ColumnUnit[] => (unit ? UNITS[unit] : ['plain']);

const UNIT_WORDS: [ColumnUnit, RegExp][] = [
  ['ms', /^(?:ms|msecs?|millis(?:econds?)?)$|밀리초|毫秒|ミリ秒/],
  ['seconds', /^(?:secs?|seconds?|초|秒)$/],
  ['minutes', /^(?:minutes|분|分)$/],
  ['fraction', /^fractions?$/],
  ['per10000', /^(?:bp|bps|permyriad)$|만분[율률]|万分[比率]/],
  ['per1000', /^permille?$|천분[율률]|千分[比率]/],
  ['percent', /^(?:pct|percent(?:age)?)$|퍼센트|백분[율률]|百分[比率]/],
];

/** Matches a heading such as `Chance (0-1)`, whose range shows that it holds fractions. */
const UP_TO_ONE = /(?<![\d.])0(?:\.0+)?\s*(?:[-–~～]|\.\.|to)\s*1(?:\.0+)?(?![\d%]|\.\d)/;
/** Matches `Spawns per minute` and `Enemies/min`, but not `minRate`. */
const PER_MINUTE = /(?:per[ _]?|\/\s*)(?:min(?:ute)?s?(?![a-z])|[분分])|분 ?당|[每毎]分/i;
const FRAMES = /^(?:frames?|ticks?|프레임|틱|フレーム|帧)$/;
/** A final `min` is ambiguous: it may mean minutes or minimum. */
const ENDS_IN_MIN = /(?:[(_]mins?\)?|(?<=[a-z])Mins?)$/;

/** A column's name without the words that only say which of the field's units it is in. */
export function withoutUnit(field: NumberField, name: string): string {
  const isTime = field.unit === 'seconds';
  const patterns = UNIT_WORDS.flatMap(([unit, pattern]) => (unitsFor(field).includes(unit) ? pattern : []));
  return wordsOf(isTime ? name.replace(ENDS_IN_MIN, '') : name)
    .filter((word) => ![...patterns, ...(isTime ? [FRAMES] : [])].some((pattern) => pattern.test(word)))
    .join(' ');
}

/** A column's name and description. In a table of settings, the name is the row's key. */
export interface Heading {
  name: string;
  description: string;
}

/** The unit that a heading states in its name or, failing that, in its description. */
export function statedUnit(field: NumberField, { name, description }: Heading): ColumnUnit | undefined {
  if (field.unit === 'perSecond') return PER_MINUTE.test(`${name} ${description}`) ? 'perMinute' : undefined;
  const named = (text: string) => {
    const words = wordsOf(text.replace(/(?<=[_(])s\)?$/, 'sec'));
    const found = UNIT_WORDS.filter(
      ([unit, pattern]) => unitsFor(field).includes(unit) && words.some((word) => pattern.test(word)),
    );
    return found.length === 1 ? found[0]![0] : undefined;
  };
  if (field.unit === 'share' && UP_TO_ONE.test(name)) return 'fraction';
  // Descriptions with digits are ignored, since `10000 is 100%` mentions a unit that the column is not in. So is a `%`
  // that closes no bracket, since `Attack% bonus` says only that the bonus is a share.
  const described = /\d/.test(description) ? undefined : named(description.replace(/%(?!\))/g, ''));
  const isFraction = field.unit === 'share' && UP_TO_ONE.test(description);
  return named(name) ?? (isFraction ? 'fraction' : described);
}

const MEANINGS: Record<NonNullable<Quantity['unit']>, string[]> = {
  seconds: ['time', 'cooldown', 'interval', 'delay', 'duration'],
  percent: ['weight', 'chance', 'percent', 'multiplier', 'bonus'],
  times: ['multiplier'],
};

export const meansTime = (meanings: readonly string[]): boolean =>
  meanings.some((meaning) => MEANINGS.seconds.includes(meaning));

/** Whether the field accepts a cell that states this unit. For a field with no declared unit, its name decides. */
export function acceptsUnit(name: string, field: NumberField, unit: NonNullable<Quantity['unit']>): boolean {
  if (field.unit === 'perSecond') return false;
  if (field.unit) return (field.unit === 'seconds') === (unit === 'seconds');
  return (
    (unit === 'percent' && field.max === 1) ||
    (unit === 'times' && ['density', 'batch', 'repeats'].includes(likeField(name) ?? name)) ||
    meaningsOf(name).some((meaning) => MEANINGS[unit].includes(meaning))
  );
}

export interface InferredUnit {
  /** The unit, or undefined if the user has to choose it. */
  unit?: ColumnUnit;
  /** The units to choose from, the likeliest first. */
  options: readonly ColumnUnit[];
  /** Whether the values fit only the first option, even though the heading does not state it. */
  isEvident?: boolean;
}

/** Infers a column's unit from its heading and its bare numbers. `values` must not include zeros, which fit any unit. */
export function inferUnit(field: NumberField, heading: Heading, values: readonly number[]): InferredUnit {
  const [units, stated] = [unitsFor(field), statedUnit(field, heading)];
  const [own] = units as [ColumnUnit];
  const sizes = values.map(Math.abs);
  const [most, usual] = [Math.max(...sizes), medianOf(sizes)];
  const isUnusual = usual > (field.usualMax ?? Infinity);
  const limit = field.unit === 'share' ? Math.max(1, field.max ?? Infinity) : Infinity;
  if (stated) {
    // A percent column with small values may hold fractions: programmers call 0.25 a percentage too, and Excel stores
    // 25% as 0.25.
    const mayBeOwn =
      stated === 'percent' && most <= (field.unit === 'share' ? 1 : 10) && !values.every(Number.isInteger);
    return mayBeOwn ? { options: [stated, own] } : { unit: stated, options: units };
  }
  if (field.unit === 'seconds' && wordsOf(heading.name).some((word) => FRAMES.test(word)))
    return { options: ['frames60', 'frames30'] };
  if (field.unit === 'seconds' && ENDS_IN_MIN.test(heading.name) && !isUnusual)
    return { options: ['minutes', own] };
  // A single 25 among fractions is a typo in that cell, so it does not decide the column's unit.
  const isTooLarge = most > limit && (usual >= 1 || sizes.filter((size) => size > limit).length > 1);
  if (!isUnusual && !isTooLarge) return { unit: own, options: units };
  const fitting = units.slice(1).filter((unit) => fromUnit(most, unit) <= limit && unit !== 'minutes');
  return {
    options: isTooLarge ? fitting : [...fitting, own],
    isEvident: isTooLarge && usual >= 1 && fitting[0] === 'percent',
  };
}
