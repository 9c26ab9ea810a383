// Puts the results of studies into words, for the screens, the command line and reports alike.
import type { Unit } from '../../sdk';
import { formatExact, formatMargin, formatValue, scaleOf } from '../i18n/figures';
import type { Translator } from '../i18n/translator';
import type { Interval } from '../stats/intervals';
import { describeCase } from '../targets/case';
import { writeTime } from './describe-results';
import { verifyingTrials, type Difference, type Limit, type TargetResult, type Tuning } from './results';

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

/** A cell's change is written as the cell is, and goes without the word that it is exact. */
export function describeChange(
  { delta, unit, isDetectable, texts }: Pick<Difference, 'delta' | 'unit' | 'isDetectable' | 'texts'>,
  words: Translator,
): string {
  if (!isDetectable) return words.t(delta.isExact ? 'study.same' : 'study.noChange');
  if (!texts || delta.value === null) return describeDelta(delta, unit, words);
  const [sign, size] = [delta.value < 0 ? '−' : '+', Math.abs(delta.value)];
  const amount = formatExact(size * scaleOf(unit), undefined, words);
  return (
    sign + (writeTime(size, unit, texts.after) ?? (unit ? words.t(`study.${unit}Delta`, { amount }) : amount))
  );
}

/** Says in a few words why a verdict is unsure. It is empty if only chance is to blame. */
export const describeDoubt = (
  { verdict, doubt }: Pick<TargetResult, 'verdict' | 'doubt'>,
  { t }: Translator,
): string => (verdict === 'unsure' && doubt ? t(`doubt.${doubt}`) : '');

/** Names the metric, formula or cells that a target measures, and its scenario, segment and parameters. */
export function describeTarget(
  { target, label }: Pick<TargetResult, 'target' | 'label'>,
  { t, text }: Translator,
): string {
  const metric = target.cells ?? target.formula ?? text(label ?? target.metric ?? '');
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

export function describeVerifying(tuning: Tuning, { t }: Translator): string {
  const [trials, seed] = [verifyingTrials(tuning), String(tuning.seed)];
  return trials > 0 ? t('study.verified', { trials, seed, searched: tuning.searchTrials }) : t('study.exact');
}

/** Says what the figures of a sweep or a sensitivity study rest on. */
export const describePoints = (
  { trials, seed }: { trials: number; seed: number },
  { t }: Translator,
): string => (trials > 0 ? t('study.eachPoint', { trials, seed: String(seed) }) : t('study.exact'));

export function describeLimit(limit: Limit, { t }: Translator): string {
  if ('constraint' in limit) return t('study.heldBy', limit);
  if ('rule' in limit) return t('study.heldByRule', limit);
  const { address, side, bound, isShort } = limit;
  if (isShort) return t(side === 'min' ? 'study.shortOfMin' : 'study.shortOfMax', { address, bound });
  return t(side === 'min' ? 'study.atMin' : 'study.atMax', { address, bound });
}
