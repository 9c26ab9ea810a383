// When to look at a growing run.
const MOST_CHECKPOINTS = 5;
const GROWTH = 4;
const LEAST_TRIALS = 200;

/** The trial counts to stop at, on the way to `budget`. They are fixed beforehand, which the error rate depends on. */
export function checkpointsUpTo(budget: number): number[] {
  const counts = Array.from({ length: MOST_CHECKPOINTS }, (_, at) =>
    Math.ceil(budget / GROWTH ** (MOST_CHECKPOINTS - 1 - at)),
  );
  return counts
    .filter((count) => count >= LEAST_TRIALS || count === budget)
    .filter((count, at, all) => count !== all[at - 1]);
}
