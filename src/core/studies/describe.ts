// Puts the results of studies into words, for the screens, the command line and reports alike.
import type { Unit } from '../../sdk';
import { formatMargin, formatValue } from '../i18n/figures';
import type { Translator } from '../i18n/translator';
import type { Interval } from '../stats/intervals';
import { describeCase } from '../targets/case';
import type { Difference, Limit, TargetResult, Tuning } from './results';

/** Describes a difference as in `+22 ± 1 points`. A difference of shares is in percentage points. */
export function describeDelta(delta: Interval, unit: Unit | undefined, words: Translator): string {
  const scale = (value: number | null) => (value !== null && unit === 'share' ? value * 100 : value);
  const scaled = { ...delta, value: scale(delta.value), low: scale(delta.low), high: scale(delta.high) };
  if (scaled.value === null) return '';
  const margin = formatMargin(scaled, undefined, words);
  const size = (scaled.value < 0 ? '−' : '+') + formatValue(Math.abs(scaled.value), undefined, words, scaled);
  const inUnit = (amount: string) => (unit ? words.t(`study.${unit}Delta`, { amount }) : amount);
  return margin === '' || margin.startsWith('±')
    ? inUnit(`${size} ${margin}`.trim())
    : `${inUnit(size)} (${margin})`;
}

export const describeChange = (
  { delta, unit, isDetectable }: Pick<Difference, 'delta' | 'unit' | 'isDetectable'>,
  words: Translator,
): string => (isDetectable ? describeDelta(delta, unit, words) : words.t('study.noChange'));

/** Says in a few words why a verdict is unsure. It is empty if only chance is to blame. */
export const describeDoubt = (
  { verdict, doubt }: Pick<TargetResult, 'verdict' | 'doubt'>,
  { t }: Translator,
): string => (verdict === 'unsure' && doubt ? t(`doubt.${doubt}`) : '');

/** Names the metric or formula that a target measures, and its scenario, segment and parameters. */
export function describeTarget(
  { target, label }: Pick<TargetResult, 'target' | 'label'>,
  { t, text }: Translator,
): string {
  const metric = target.formula ?? text(label ?? target.metric ?? '');
  const what =
    target.statistic === 'mean'
      ? metric
      : t('target.ofMetric', { statistic: t(`statistic.${target.statistic}`), label: metric });
  return [what, describeCase(target)].filter(Boolean).join(' · ');
}

/** The headline of a tuning's result. */
export function describeTuning({ met, changes, targets, wasStopped }: Tuning, { t }: Translator): string {
  const count = targets.length;
  if (met) return t(changes.length === 0 ? 'study.alreadyMet' : 'study.met', { count });
  if (wasStopped) return t('study.stoppedShort');
  return t(targets.some(({ after }) => after.verdict === 'missed') ? 'study.notMet' : 'study.nearlyMet', {
    count,
  });
}

export function describeLimit(limit: Limit, { t }: Translator): string {
  if ('constraint' in limit) return t('study.heldBy', limit);
  if ('rule' in limit) return t('study.heldByRule', limit);
  const { address, side, bound, isShort } = limit;
  if (isShort) return t(side === 'min' ? 'study.shortOfMin' : 'study.shortOfMax', { address, bound });
  return t(side === 'min' ? 'study.atMin' : 'study.atMax', { address, bound });
}
