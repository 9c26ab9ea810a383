import type { Metric } from '../../core/simulation/result';
import { t } from '../state/words.svelte';

/** `12 of 400 trials`, for a share. */
export const counted = ({ hits, count: trials, of }: Metric): string | undefined =>
  hits === undefined ? undefined : t(of ? 'result.hitsAmong' : 'result.hitsOf', { hits, trials, of });
