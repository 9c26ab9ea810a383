import type { Translator } from './translator';

/** The pace of a shorter stretch is mostly that of starting up. */
const WATCHED_MILLISECONDS = 1000;
const LEAST_SECONDS_TOLD = 10;
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** Returns a function that takes each report of a job's progress, and gives the seconds left once they are worth telling. */
export function timeLeftEstimator(): (share: number, milliseconds: number) => number | undefined {
  let first = { share: Infinity, milliseconds: 0 };
  let lastShare = Infinity;
  return (share, milliseconds) => {
    // Progress that falls back is that of a new job.
    if (share < lastShare) first = { share, milliseconds };
    lastShare = share;
    const watched = milliseconds - first.milliseconds;
    if (watched < WATCHED_MILLISECONDS || share === first.share) return undefined;
    const seconds = ((1 - share) / (share - first.share)) * (watched / 1000);
    return seconds < LEAST_SECONDS_TOLD ? undefined : seconds;
  };
}

/** `about 50 minutes left` */
export function describeTimeLeft(seconds: number, { t, language }: Translator): string {
  const [unit, size] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ['second', 1];
  const style = { style: 'unit', unit, unitDisplay: 'long', maximumSignificantDigits: 2 } as const;
  return t('common.timeLeft', { time: Math.round(seconds / size).toLocaleString(language, style) });
}
