import { Presets, SingleBar } from 'cli-progress';

const QUIET_MILLISECONDS = 300;

/** Runs `work`, with a bar on standard error if that is a terminal and the work turns out to be long. */
export async function withProgress<T>(work: (update: (share: number) => void) => Promise<T>): Promise<T> {
  const bar = new SingleBar(
    { format: '{bar} {percentage}%', clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  const start = performance.now();
  try {
    return await work((share) => {
      if (!process.stderr.isTTY || performance.now() - start < QUIET_MILLISECONDS) return;
      if (bar.isActive) bar.update(share * 1000);
      else bar.start(1000, share * 1000);
    });
  } finally {
    bar.stop();
  }
}
