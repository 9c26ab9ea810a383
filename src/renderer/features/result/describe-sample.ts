import { oddsAgainst } from '../../../core/i18n/figures';
import type { Metric } from '../../../core/runner/result';
import { t } from '../../state/words.svelte';

/** Describes a metric's sample: "12 of 400 trials" for a share, or how rare an outcome a mean may have missed. */
export function describeSample({ hits, count, of, missable }: Metric): string | undefined {
  if (hits !== undefined) return t(of ? 'result.hitsAmong' : 'result.hitsOf', { hits, trials: count, of });
  return missable === undefined ? undefined : t('sampling.missable', { count, odds: oddsAgainst(missable) });
}
