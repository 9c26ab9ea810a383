import { UserError, type Outcome } from '../../core/base/problems';

const UPDATE_MILLISECONDS = 100;

/** Lets the first call through, and then at most one in each tenth of a second. The others are dropped. */
export function throttled(report: () => void): () => void {
  let lastReport = -Infinity;
  return () => {
    if (performance.now() - lastReport < UPDATE_MILLISECONDS) return;
    report();
    lastReport = performance.now();
  };
}

/** Keeps a promise's failure from counting as unhandled before the caller gets round to awaiting it. */
export const awaitLater = <T>(task: Promise<T>): Promise<T> => (task.catch(() => {}), task);

/** Returns bad input as problems, so that the rest of a study can go on. A cancellation is still thrown. */
export async function catchUserError<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof UserError) || error.is('cancelled')) throw error;
    return { problems: error.problems };
  }
}
