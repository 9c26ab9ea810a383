// Formats numbers for a designer: with a unit, and with no more digits than the trials can support.
import type { FieldUnit, Unit } from '../../sdk';
import type { Interval } from '../stats/intervals';
import { roundEndless } from '../tables/numbers';
import type { Translator } from './translator';

const NONE = '–';
const MAX_DECIMALS = 6;
/** Numbers of this size and more have too many digits to read, so they get an exponent. */
const EXPONENT_FROM = 1e21;
/** An interval narrower than this share of its value is only floating-point error, and gets no margin. */
const FLOAT_ERROR = 1e-9;

export const scaleOf = (unit: FieldUnit | undefined): number => (unit === 'share' ? 100 : 1);

export function unitSign(unit: FieldUnit | undefined, { t }: Translator): string {
  return unit ? { share: '%', seconds: t('common.seconds'), multiplier: '×', perSecond: '' }[unit] : '';
}

function withUnit(digits: string, unit: FieldUnit | undefined, words: Translator): string {
  return digits + (unit === 'seconds' && words.language === 'en' ? ' ' : '') + unitSign(unit, words);
}

/** Making a formatter costs far more than using one. */
const formatters = new Map<string, Intl.NumberFormat>();

function formatDigits(value: number, { language }: Translator, decimals: number, keepZeros: boolean): string {
  const roundsToZero =
    !keepZeros && value !== 0 && Math.abs(value) < 10 ** -MAX_DECIMALS && decimals === MAX_DECIMALS;
  if (roundsToZero || Math.abs(value) >= EXPONENT_FROM)
    return value.toLocaleString(language, { notation: 'scientific' });
  const key = `${language} ${decimals} ${keepZeros}`;
  if (!formatters.has(key))
    formatters.set(
      key,
      new Intl.NumberFormat(language, {
        maximumFractionDigits: decimals,
        minimumFractionDigits: keepZeros ? decimals : 0,
        signDisplay: 'negative',
      }),
    );
  return formatters.get(key)!.format(value);
}

/** Writes six significant digits, but never rounds away a digit before the decimal point. */
const formatSixDigits = (value: number, words: Translator) =>
  Math.abs(value) < 1
    ? value.toLocaleString(words.language, { maximumSignificantDigits: 6, signDisplay: 'negative' })
    : formatDigits(value, words, decimalsFor(Math.abs(value) / 1e5), false);

/** The number of decimals that shows the first significant digit of `size`: 2 for 0.03. */
const decimalsFor = (size: number) =>
  size > 0 ? Math.min(MAX_DECIMALS, Math.max(0, -Math.floor(Math.log10(size) + 0.02))) : 0;

const marginOf = ({ low, high }: Interval, unit: Unit | undefined) =>
  low === null || high === null || high - low <= Math.abs(high) * FLOAT_ERROR
    ? 0
    : ((high - low) / 2) * scaleOf(unit);

/** Formats a value to the precision of its interval, or to about three digits if it has none. */
export function formatValue(
  value: number | null,
  unit: Unit | undefined,
  words: Translator,
  interval?: Interval,
): string {
  if (value === null) return NONE;
  if (interval?.isExact) return formatExact(value, unit, words);
  const scaled = value * scaleOf(unit);
  const margin =
    interval && !(unit === 'share' && (value === 0 || value === 1)) ? marginOf(interval, unit) : 0;
  // A share such as 99.97% gets enough decimals not to be rounded to 100%.
  const minDecimals = unit === 'share' ? decimalsFor(100 - scaled) : 0;
  const decimals = Math.max(minDecimals, decimalsFor(margin > 0 ? margin : Math.abs(scaled) / 100));
  return withUnit(formatDigits(scaled, words, decimals, margin > 0), unit, words);
}

/** Formats a figure that was calculated without sampling, to about six digits. */
export const formatExact = (value: number, unit: FieldUnit | undefined, words: Translator): string =>
  withUnit(formatSixDigits(value * scaleOf(unit), words), unit, words);

export function formatRange(interval: Interval, unit: Unit | undefined, words: Translator): string {
  if (interval.low === null || interval.high === null) return NONE;
  return words.t('common.range', {
    from: formatValue(interval.low, unit, words, interval),
    to: formatValue(interval.high, unit, words, interval),
  });
}

/**
 * Formats a figure's uncertainty as `± 0.3`, or as '' if every trial agrees. A doubtful interval is lopsided, so
 * it is shown as a range. A share of 0% or 100% gets a bound, because no sample proves an outcome impossible.
 */
export function formatMargin(interval: Interval, unit: Unit | undefined, words: Translator): string {
  const { value, low, high, isExact, doubt } = interval;
  if (value === null) return '';
  if (isExact) return words.t('sampling.exact');
  if (low === null || high === null)
    return words.t(doubt && doubt !== 'fewValues' ? `doubt.${doubt}` : 'common.tooFewTrials');
  const margin = marginOf(interval, unit);
  if (margin === 0) return '';
  if (doubt) return formatRange(interval, unit, words);
  if (unit === 'share' && value === 0)
    return words.t('common.atMost', { bound: formatValue(high, unit, words, interval) });
  if (unit === 'share' && value === 1)
    return words.t('common.atLeast', { bound: formatValue(low, unit, words, interval) });
  return `± ${formatDigits(margin, words, decimalsFor(margin), true)}`;
}

/** Turns a chance into the `n` of "1 in n", rounded to two significant digits. */
export const oddsAgainst = (chance: number): number => Number((1 / chance).toPrecision(2));

export function formatBand(
  { min, max }: { min: number | null; max: number | null },
  unit: Unit | undefined,
  words: Translator,
): string {
  const [from, to] = [min, max].map((bound) =>
    withUnit(formatDigits(roundEndless((bound ?? 0) * scaleOf(unit)), words, 12, false), unit, words),
  );
  if (min === null) return words.t('common.atMost', { bound: to });
  return max === null ? words.t('common.atLeast', { bound: from }) : words.t('common.range', { from, to });
}

/** Formats a figure with its uncertainty, as `63% ± 1` or `0% (at most 0.4%)`. */
export function describeFigure(figure: Interval, unit: Unit | undefined, words: Translator): string {
  const margin = formatMargin(figure, unit, words);
  return [formatValue(figure.value, unit, words, figure), margin.replace(/^[^±].*/, '($&)')].join(' ').trim();
}
