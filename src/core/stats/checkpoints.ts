// A growing sample is judged at a few checkpoints, each with four times the trials of the one before.
const MOST_CHECKPOINTS = 5;
const GROWTH = 4;
const LEAST_TRIALS = 200;

/** The trial counts to stop at on the way to `budget`. The error rate relies on their being fixed ahead. */
export function checkpointsUpTo(budget: number): number[] {
  const counts = Array.from({ length: MOST_CHECKPOINTS }, (_, at) =>
    Math.ceil(budget / GROWTH ** (MOST_CHECKPOINTS - 1 - at)),
  );
  return counts
    .filter((count) => count >= LEAST_TRIALS || count === budget)
    .filter((count, at, all) => count !== all[at - 1]);
}
