import type { Translator } from './translator';

/** No estimate is made before this much time has passed, because a job is slow while it starts up. */
const WARM_UP_MILLISECONDS = 1000;
const MIN_SECONDS_SHOWN = 10;
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** Returns a function that turns each progress report of a job into its seconds left, if worth showing. */
export function timeLeftEstimator(): (share: number, milliseconds: number) => number | undefined {
  let first = { share: Infinity, milliseconds: 0 };
  let lastShare = Infinity;
  return (share, milliseconds) => {
    // Progress only goes down when a new job has started, so the measurement starts again.
    if (share < lastShare) first = { share, milliseconds };
    lastShare = share;
    const elapsed = milliseconds - first.milliseconds;
    if (elapsed < WARM_UP_MILLISECONDS || share === first.share) return undefined;
    const seconds = ((1 - share) / (share - first.share)) * (elapsed / 1000);
    return seconds < MIN_SECONDS_SHOWN ? undefined : seconds;
  };
}

/** Formats a duration as a round number of one unit: `about 50 minutes left`. */
export function describeTimeLeft(seconds: number, { t, language }: Translator): string {
  const [unit, size] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ['second', 1];
  const style = { style: 'unit', unit, unitDisplay: 'long', maximumSignificantDigits: 2 } as const;
  return t('common.timeLeft', { time: Math.round(seconds / size).toLocaleString(language, style) });
}
