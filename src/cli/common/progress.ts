import { Presets, SingleBar } from 'cli-progress';
import { describeTimeLeft, timeLeftEstimator } from '../../core/i18n/time-left';
import { english } from './output';

const QUIET_MILLISECONDS = 300;
/** When standard error is not a terminal, work that will take longer than this prints a one-line estimate. */
const LONG_SECONDS = 600;

/** Runs `work`, with a bar on standard error if that is a terminal and the work turns out to be long. */
export async function withProgress<T>(work: (update: (share: number) => void) => Promise<T>): Promise<T> {
  const bar = new SingleBar(
    { format: '{bar} {percentage}%{left}', clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  const start = performance.now();
  const estimate = timeLeftEstimator();
  let hasTold = false;
  try {
    return await work((share) => {
      const seconds = estimate(share, performance.now());
      const left = seconds === undefined ? '' : `, ${describeTimeLeft(seconds, english)}. Ctrl+C stops it.`;
      if (process.stderr.isTTY) {
        if (bar.isActive) bar.update(share * 1000, { left });
        else if (performance.now() - start >= QUIET_MILLISECONDS) bar.start(1000, share * 1000, { left });
      } else if (!hasTold && (seconds ?? 0) > LONG_SECONDS) {
        process.stderr.write(`This is a long job${left}\n`);
        hasTold = true;
      }
    });
  } finally {
    bar.stop();
  }
}
