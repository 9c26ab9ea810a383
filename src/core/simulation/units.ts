// Which unit a column's bare numbers are in, as far as its table says. A cell such as `2s` or `25%` says so itself.
import { meaningsOf, wordsOf } from '../matching/vocabulary';
import type { NumberField } from '../model';
import type { ColumnUnit } from '../project/settings';
import { medianOf, tidy } from '../tables/numbers';
import type { Quantity } from '../tables/quantities';

/** A power of ten is a divisor, which keeps 2.6% at 0.026. */
const SIZES: Record<ColumnUnit, [times: number, over: number]> = {
  seconds: [1, 1],
  ms: [1, 1000],
  minutes: [60, 1],
  fraction: [1, 1],
  times: [1, 1],
  plain: [1, 1],
  percent: [1, 100],
  per1000: [1, 1000],
  per10000: [1, 10_000],
};

export const fromUnit = (value: number, unit: ColumnUnit = 'plain'): number =>
  SIZES[unit][0] === SIZES[unit][1] ? value : tidy((value * SIZES[unit][0]) / SIZES[unit][1]);

export const toUnit = (value: number, unit: ColumnUnit = 'plain'): number =>
  fromUnit(1, unit) === 1 ? value : tidy(value / fromUnit(1, unit));

const UNITS = {
  seconds: ['seconds', 'ms', 'minutes'],
  share: ['fraction', 'percent', 'per1000', 'per10000'],
  multiplier: ['times', 'percent', 'per1000', 'per10000'],
} as const;

/** The field's own unit comes first. */
export const unitsFor = ({ unit }: NumberField): readonly ColumnUnit[] => (unit ? UNITS[unit] : ['plain']);

const WORDS: [ColumnUnit, RegExp][] = [
  ['ms', /^(?:ms|msecs?|millis(?:econds?)?)$|밀리초|毫秒|ミリ秒/],
  ['seconds', /^(?:secs?|seconds?|초|秒)$/],
  ['minutes', /^(?:minutes|분|分)$/],
  ['per10000', /^(?:bp|bps|permyriad)$|만분[율률]|万分[比率]/],
  ['per1000', /^permille?$|천분[율률]|千分[比率]/],
  ['percent', /^(?:pct|percent(?:age)?)$|퍼센트|백분[율률]|百分[比率]/],
];

/** What a column is called, or a setting's row. */
export interface Heading {
  name: string;
  description: string;
}

/** The unit that a heading names. Its description counts where its name says none. */
export function statedUnit(field: NumberField, { name, description }: Heading): ColumnUnit | undefined {
  const named = (text: string) => {
    const words = wordsOf(text.replace(/(?<=[_(])s\)?$/, 'sec'));
    const found = WORDS.filter(
      ([unit, pattern]) => unitsFor(field).includes(unit) && words.some((word) => pattern.test(word)),
    );
    return found.length === 1 ? found[0]![0] : undefined;
  };
  // A description such as `10000 is 100%` explains one unit by another.
  return named(name) ?? (/\d/.test(description) ? undefined : named(description));
}

const MEANINGS: Record<NonNullable<Quantity['unit']>, string[]> = {
  seconds: ['time', 'cooldown', 'interval', 'delay', 'duration'],
  percent: ['weight', 'chance', 'percent', 'multiplier', 'bonus'],
  times: ['multiplier'],
};

export const meansTime = (meanings: readonly string[]): boolean =>
  meanings.some((meaning) => MEANINGS.seconds.includes(meaning));

/** Whether a cell with this unit of its own makes sense in the field. One that declares no unit goes by its name. */
export function takesUnit(name: string, field: NumberField, unit: NonNullable<Quantity['unit']>): boolean {
  if (field.unit) return (field.unit === 'seconds') === (unit === 'seconds');
  return (
    (unit === 'percent' && field.max === 1) ||
    meaningsOf(name).some((meaning) => MEANINGS[unit].includes(meaning))
  );
}

export interface Judgement {
  /** Missing where somebody has to say. */
  unit?: ColumnUnit;
  /** What it may be then, the likeliest first. */
  options: readonly ColumnUnit[];
  /** The values fit no other unit, though the heading does not name it. */
  isEvident?: boolean;
}

/** `values` are the column's bare numbers, without zeros, which are the same in any unit. */
export function judgeUnit(field: NumberField, heading: Heading, values: readonly number[]): Judgement {
  const [units, stated] = [unitsFor(field), statedUnit(field, heading)];
  const [own] = units as [ColumnUnit];
  const sizes = values.map(Math.abs);
  const [most, usual] = [Math.max(...sizes), medianOf(sizes)];
  const isUnusual = usual > (field.usualMax ?? Infinity);
  const limit = field.unit === 'share' ? Math.max(1, field.max ?? Infinity) : Infinity;
  if (stated) {
    // Programmers call 0.25 a percentage too, and Excel keeps 25% as 0.25.
    const mayBeOwn =
      stated === 'percent' && most <= (field.unit === 'share' ? 1 : 10) && !values.every(Number.isInteger);
    return mayBeOwn ? { options: [stated, own] } : { unit: stated, options: units };
  }
  // It may stand for minutes, or for a minimum.
  if (field.unit === 'seconds' && /[(_]mins?\)?$|[a-z]Mins?$/.test(heading.name) && !isUnusual)
    return { options: ['minutes', own] };
  // One cell of 25 among fractions is a slip in that cell, and not the column's unit.
  const isTooLarge = most > limit && (usual >= 1 || sizes.filter((size) => size > limit).length > 1);
  if (!isUnusual && !isTooLarge) return { unit: own, options: units };
  const fitting = units.slice(1).filter((unit) => fromUnit(most, unit) <= limit && unit !== 'minutes');
  return {
    options: isTooLarge ? fitting : [...fitting, own],
    isEvident: isTooLarge && usual >= 1 && fitting[0] === 'percent',
  };
}
