import { oddsAgainst } from '../../../core/i18n/figures';
import type { Metric } from '../../../core/runner/result';
import { t } from '../../state/words.svelte';

/** What a figure rests on: `12 of 400 trials` for a share, and for a mean how rare an outcome it may have missed. */
export function describeSample({ hits, count, of, missable }: Metric): string | undefined {
  if (hits !== undefined) return t(of ? 'result.hitsAmong' : 'result.hitsOf', { hits, trials: count, of });
  return missable === undefined ? undefined : t('sampling.missable', { count, odds: oddsAgainst(missable) });
}
