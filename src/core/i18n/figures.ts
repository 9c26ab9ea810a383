// Numbers as a designer reads them: with a unit, and no more digits than the trials can support.
import type { FieldUnit, Unit } from '../../sdk';
import type { Interval } from '../stats/intervals';
import { roundEndless } from '../tables/numbers';
import type { Translator } from './translator';

const NONE = '–';
const MAX_DECIMALS = 6;
/** From here on, nobody counts the digits. */
const LONGEST = 1e21;
/** An interval narrower than this share of its size is the rounding of sums. */
const ROUNDING = 1e-9;

export const scaleOf = (unit: FieldUnit | undefined): number => (unit === 'share' ? 100 : 1);

export function unitSign(unit: FieldUnit | undefined, { t }: Translator): string {
  return unit ? { share: '%', seconds: t('common.seconds'), multiplier: '×' }[unit] : '';
}

function withUnit(digits: string, unit: FieldUnit | undefined, words: Translator): string {
  return digits + (unit === 'seconds' && words.language === 'en' ? ' ' : '') + unitSign(unit, words);
}

function spell(value: number, { language }: Translator, decimals: number, exactly: boolean): string {
  const vanishes =
    !exactly && value !== 0 && Math.abs(value) < 10 ** -MAX_DECIMALS && decimals === MAX_DECIMALS;
  if (vanishes || Math.abs(value) >= LONGEST)
    return value.toLocaleString(language, { notation: 'scientific' });
  return value.toLocaleString(language, {
    maximumFractionDigits: decimals,
    minimumFractionDigits: exactly ? decimals : 0,
    signDisplay: 'negative',
  });
}

/** To six digits however small it is, and with every digit before the point. */
const spellClosely = (value: number, words: Translator) =>
  Math.abs(value) < 1
    ? value.toLocaleString(words.language, { maximumSignificantDigits: 6, signDisplay: 'negative' })
    : spell(value, words, decimalsFor(Math.abs(value) / 1e5), false);

/** Decimals down to the first digit of `size`. */
const decimalsFor = (size: number) =>
  size > 0 ? Math.min(MAX_DECIMALS, Math.max(0, -Math.floor(Math.log10(size) + 0.02))) : 0;

const marginOf = ({ low, high }: Interval, unit: Unit | undefined) =>
  low === null || high === null || high - low <= Math.abs(high) * ROUNDING
    ? 0
    : ((high - low) / 2) * scaleOf(unit);

/** To the precision of its interval where it has one, and otherwise to about three digits. */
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
  // 99.97% must not pass for always.
  const nearEdge = unit === 'share' ? decimalsFor(100 - scaled) : 0;
  const decimals = Math.max(nearEdge, margin > 0 ? decimalsFor(margin) : decimalsFor(Math.abs(scaled) / 100));
  return withUnit(spell(scaled, words, decimals, margin > 0), unit, words);
}

/** A figure that is known without sampling, to about six digits. */
export const formatExact = (value: number, unit: FieldUnit | undefined, words: Translator): string =>
  withUnit(spellClosely(value * scaleOf(unit), words), unit, words);

export function formatRange(interval: Interval, unit: Unit | undefined, words: Translator): string {
  if (interval.low === null || interval.high === null) return NONE;
  return words.t('common.range', {
    from: formatValue(interval.low, unit, words, interval),
    to: formatValue(interval.high, unit, words, interval),
  });
}

/**
 * `± 0.3`, or nothing where every trial agrees. An interval that is widened on one side is given whole, and a share that
 * was never or always seen gets a bound: nothing is called impossible.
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
  return `± ${spell(margin, words, decimalsFor(margin), true)}`;
}

/** The `n` of "1 in n", to two digits. */
export const oddsAgainst = (chance: number): number => Number((1 / chance).toPrecision(2));

export function formatBand(
  { min, max }: { min: number | null; max: number | null },
  unit: Unit | undefined,
  words: Translator,
): string {
  const [from, to] = [min, max].map((bound) =>
    withUnit(spell(roundEndless((bound ?? 0) * scaleOf(unit)), words, 12, false), unit, words),
  );
  if (min === null) return words.t('common.atMost', { bound: to });
  return max === null ? words.t('common.atLeast', { bound: from }) : words.t('common.range', { from, to });
}

/** `63% ± 1`, or `0% (at most 0.4%)`. */
export function describeFigure(figure: Interval, unit: Unit | undefined, words: Translator): string {
  const margin = formatMargin(figure, unit, words);
  return [formatValue(figure.value, unit, words, figure), margin.replace(/^[^±].*/, '($&)')].join(' ').trim();
}
